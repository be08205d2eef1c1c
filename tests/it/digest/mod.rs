mod corpus;
mod envelope;
mod findings;
mod habits;
mod history;
mod keywords;
mod reading;
mod variety;

use serde_json::Value;

use crate::support::Sandbox;

const PLAN: &str = "docs/plans/1-search.md";
const TODAY: &str = "2026-03-01";
const DISCOVERY: &str = "- Observation: Ids clash. Fixed by a counter.";
const DECISION: &str = "- Decision: Use JSON.\n  Rationale: It is small.\n  Date: 2026-02-01";
const OUTCOME: &str = "Search shipped.";

/// A finished plan with no finding, in which each of `edits` is then replaced.
fn plan(edits: &[(&str, &str)]) -> String {
    let healthy = "# Search\n\n## Purpose / Big Picture\n\nAfter this change `notes search` works.\n\n\
        ## Progress\n\n- [x] Index the words (2026-02-25)\n- [x] Search them (2026-02-26)\n\n\
        ## Surprises & Discoveries\n\n- Observation: Ids clash. Fixed by a counter.\n\n\
        ## Decision Log\n\n- Decision: Use JSON.\n  Rationale: It is small.\n  Date: 2026-02-01\n\n\
        ## Outcomes & Retrospective\n\nSearch shipped.\n\n## Context and Orientation\n\nNotes are files.\n\n\
        ## Plan of Work\n\nEdit `src/index.rs`.\n\n## Concrete Steps\n\nWrite it.\n\n\
        ## Validation and Acceptance\n\nTry it.\n";
    edits.iter().fold(healthy.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn digest_in(sandbox: &Sandbox, path: &str) -> Value {
    sandbox.planc(&format!("digest {path} --today {TODAY}")).succeeds().json()["plans"][0].take()
}

fn digest_of(text: &str) -> Value {
    digest_in(Sandbox::new().file(PLAN, text), PLAN)
}

/// Each finding as `CODE:severity`.
fn findings(digest: &Value) -> Vec<String> {
    let name = |finding: &Value| format!("{}:{}", finding["code"], finding["severity"]).replace('"', "");
    digest["health"]["findings"].as_array().unwrap().iter().map(name).collect()
}

/// After `edits`, puts each text in the place of `original`, and expects one value at `pointer` for all.
#[track_caller]
fn check(edits: &[(&str, &str)], original: &str, pointer: &str, expected: Value, texts: &[&str]) {
    let sandbox = Sandbox::new();
    for (index, text) in texts.iter().enumerate() {
        sandbox.file(&format!("docs/plans/{index}-case.md"), plan(&[edits, &[(original, text)]].concat()));
    }
    let digest = sandbox.planc(&format!("digest --all --no-git --today {TODAY}")).succeeds().json();
    let is_wrong = |(index, _): &(usize, _)| digest["plans"][*index].pointer(pointer) != Some(&expected);
    let wrong: Vec<_> = texts.iter().enumerate().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{pointer} is not {expected} for {wrong:?}");
}
