use serde_json::Value;

use super::consensus::letters;
use crate::support::shared;

fn check_content(name: &str, digest: &str, expected: &Value) {
    for (key, is_kept) in [("mustKeep", true), ("mustDrop", false)] {
        for text in expected[key].as_array().into_iter().flatten() {
            assert_eq!(digest.contains(text.as_str().unwrap()), is_kept, "{name}: {text}\n{digest}");
        }
    }
}

#[test]
#[ignore = "needs PLANC_SHARED"]
fn every_consensus_case_gives_its_verdicts() {
    for (name, sandbox) in shared::copies("cases/consensus") {
        let expected: Value = serde_json::from_str(&sandbox.read("expected.json")).unwrap();
        let (round, verdicts) = (&expected["round"], expected["verdicts"].as_object().unwrap());
        let payload = sandbox.planc(&format!("review consensus . {round}")).json();
        let wanted: String = verdicts
            .values()
            .map(|verdict| {
                if verdict == "MISSING" || verdict == "ESCALATE" {
                    "?"
                } else {
                    &verdict.as_str().unwrap()[..1]
                }
            })
            .collect();
        assert_eq!(letters(&payload, verdicts.keys().map(|id| id.parse().unwrap())), wanted, "{name}");
        let open = payload["openDisagreements"].as_array().unwrap();
        assert!(open.iter().all(|it| it["stepId"] != 0), "{name}: {open:#?}");
        check_content(&name, &sandbox.read(&format!("consensus-round-{round}-digest.md")), &expected);
    }
}

#[test]
#[ignore = "needs PLANC_SHARED"]
fn every_exploration_case_keeps_its_substance() {
    for (name, sandbox) in shared::copies("cases/exploration") {
        let expected: Value = serde_json::from_str(&sandbox.read("expected.json")).unwrap();
        assert_eq!(
            sandbox.planc("review exploration .").succeeds().json()["openQuestionsCount"],
            expected["openQuestions"],
            "{name}"
        );
        check_content(&name, &sandbox.read("discovery-digest.md"), &expected);
    }
}
