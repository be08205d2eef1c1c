use serde_json::{Value, json};

use crate::support::Sandbox;

fn folder(review: &str) -> Sandbox {
    let steps: Vec<Value> = ["Modify the parser", "Reject bad rows", "Add a cache"]
        .iter()
        .zip(1..)
        .map(|(title, id)| json!({"id": id, "title": title}))
        .collect();
    let sandbox = Sandbox::new();
    sandbox
        .file("plan.json", json!({"name": "p", "steps": steps}).to_string())
        .file("codex-consensus-round1.md", review);
    sandbox
}

/// A letter for each step: its verdict, or `?` for an open one without. The payload names no accepted step, so
/// the others count as accepted only if their number is the payload's count, and else show as `-`.
pub fn letters(payload: &Value, steps: impl Iterator<Item = u64>) -> String {
    let entry = |list: &str, id: u64| {
        payload[list].as_array().unwrap().iter().find(|entry| entry["stepId"] == id).cloned()
    };
    let letter = |id| match (entry("decisions", id), entry("openDisagreements", id)) {
        (Some(decision), _) => decision["verdict"].as_str().unwrap()[..1].to_owned(),
        (None, open) => if open.is_some() { "?" } else { "-" }.to_owned(),
    };
    let letters: String = steps.map(letter).collect();
    let counts = &payload["counts"];
    if counts["accept"] == letters.matches('-').count() && counts["total"] == letters.replace('?', "").len() {
        letters.replace('-', "A")
    } else {
        letters
    }
}

#[test]
fn a_verdict_that_no_step_accounts_for_keeps_the_round_open() {
    for order in [
        "Should reject table drop.",
        "_reject table drop_",
        "Reject table drop.",
        "Please reject table drop.",
        "Rejecting table drop.",
    ] {
        let review = folder(&format!("Steps 1-3: ACCEPT\n\n{order}")).planc("review consensus . 1");
        review.exits(1).says(&format!("No step accounts for this verdict: {order}"));
    }
    let review = folder("Steps 1-3: ACCEPT\n\nOverall: MODIFY").planc("review consensus . 1");
    review.exits(1).says("No step accounts for this verdict: Overall: MODIFY");
    for remark in ["I have doubts about step 3.", "I remain unconvinced about step 3."] {
        let sandbox = folder("");
        sandbox.file("codex-consensus-round2.md", format!("Step 2: ACCEPT\n\n{remark}"));
        assert_eq!(letters(&sandbox.planc("review consensus . 2").exits(1).json(), 2..=3), "A?");
    }
}

#[test]
fn all_of_a_batch_is_its_five_steps() {
    let steps: Vec<Value> = (1..=7).map(|id| json!({"id": id, "title": "T"})).collect();
    let sandbox = Sandbox::new();
    sandbox.file("plan.json", json!({"name": "p", "steps": steps}).to_string());
    sandbox.file("codex-consensus-batch-1.md", "All five: ACCEPT");
    let read = || letters(&sandbox.planc("review consensus . 1").json(), 1..=7);
    assert_eq!(read(), "???????");
    sandbox.file("codex-consensus-batch-2.md", "Step 6: MODIFY");
    assert_eq!(read(), "AAAAAM?");
}

#[test]
fn the_payload_has_a_line_and_the_file_has_the_whole_request() {
    let sandbox =
        folder(&format!("Steps 1, 3: ACCEPT\n\nStep 2: MODIFY. {} See `a.rs:9`.", "Log it. ".repeat(99)));
    let payload = sandbox.planc("review consensus . 1").succeeds().json();
    sandbox.assert_schema("consensus", &payload);
    assert!(payload["decisions"][0]["request"].as_str().unwrap().len() < 410);
    assert!(sandbox.read("consensus-round-1-digest.md").contains("See `a.rs:9`. Conductor action: accept."));
}

#[test]
fn batches_from_an_earlier_round_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.file("codex-consensus-batch-1.md", "Step 1: MODIFY").planc("review consensus . 1").succeeds();
    sandbox.planc("review consensus . 2").exits(2).says("older than the digest of round 1");
    sandbox.shell("touch -t 202001010000 consensus-round-1-digest.md").succeeds();
    sandbox.planc("review consensus . 2").exits(1).says("1 open disagreement");
}

#[test]
fn an_agent_settles_only_what_it_can_quote() {
    let sandbox = folder("Steps 1-2: ACCEPT\n\nThe cache is a mistake.");
    for (quote, expected) in [("The cache is a mistake.", "AAR"), ("The cache is slow.", "AA?")] {
        sandbox.file(
            "answer",
            json!({"steps": [{"stepId": 3, "verdict": "REJECT", "quote": quote}]}).to_string(),
        );
        assert_eq!(
            letters(
                &sandbox.planc("review consensus . 1 --agent-command 'cat answer'").exits(1).json(),
                1..=3
            ),
            expected
        );
    }
}

#[test]
fn an_acceptance_that_is_taken_back_keeps_the_round_open() {
    let others = "Step 1: ACCEPT\n\nStep 2: ACCEPT\n\n";
    for (review, status) in [
        (format!("{others}### Step 3\nApproved: No"), 1),
        (format!("{others}### Step 3\nAccept: not yet"), 1),
        (format!("{others}### Step 3\nACCEPT: no test is needed"), 0),
        (format!("{others}Step 3: Claude says **ACCEPT**; I disagree."), 1),
        (format!("{others}Step 3: ACCEPT. Only if a backup is taken."), 1),
        (format!("{others}### Step 3\nACCEPT\n\n**Blocker:** none"), 0),
        (format!("{others}Step 3: ACCEPT\n\nOverall verdict: NO-GO"), 1),
        (r#"[{"step": 1, "approved": true}, {"step": 2, "approved": true}, {"step": 3, "approved": false}]"#.to_owned(), 1),
        ("The second step has to go. All other steps: ACCEPT".to_owned(), 1),
        ("The cache will lose data. Everything else: ACCEPT".to_owned(), 1),
    ] {
        let payload = folder(&review).planc("review consensus . 1").exits(status).json();
        assert_eq!(letters(&payload, 1..=3) == "AAA" && payload["openDisagreements"] == json!([]), status == 0, "{review}");
    }
}
