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
    if payload["counts"]["accept"] == letters.matches('-').count() {
        letters.replace('-', "A")
    } else {
        letters
    }
}

#[track_caller]
fn check(review: &str, expected: &str) {
    let run = folder(review).planc("review consensus . 1");
    assert_eq!(letters(&run.json(), 1..=3), expected, "{review}");
    assert_eq!(run.code, Some(expected.contains(['R', '?']).into()), "{review}\n{}", run.stdout);
}

#[test]
fn verdicts_are_read_in_many_layouts() {
    for review in [
        "Step 1: ACCEPT. Step 2: MODIFY, add a test. Step 3: REJECT.",
        "## Step 1: Modify the parser — ✅ Accept\n## Step 2: Reject bad rows\n### Verdict\nMODIFY\n## 3. Add a cache\nToo early. **REJECT**",
        "| # | Step | Decision |\n|-|-|-|\n| 1 | Modify the parser | accept |\n| 2 | Rows | `MODIFY` |\n| 3 | Cache | ❌ REJECT (slow) |",
        "## Accepted (1)\n- Step 1\n## Needs changes\n- Step 2: log them\n## Rejected\n- Step 3",
        "[ACCEPT] Step 1\n[MODIFY] Step 2 - log them\n[REJECT] Step 3 - slow",
        "1) Parser\n   - Verdict: ACCEPT\n2) Rows\n   - Verdict: MODIFY\n     1. Log them\n3) Cache\n   - Verdict: REJECT",
        "Step 2: MODIFY\n\nStep 3: REJECT\n\nAll other steps: ACCEPT",
        "```text\nSTEP 1 ACCEPT\nSTEP 2 MODIFY\nSTEP 3 REJECT\n```",
        r#"[{"step": 1, "verdict": "ACCEPT"}, {"step": 2, "verdict": "MODIFY"}, {"step": 3, "verdict": "REJECT"}]"#,
        "- step: 1\n  verdict: ACCEPT\n- step: 2\n  verdict: MODIFY\n- step: 3\n  verdict: REJECT",
        "### Modify the parser\nACCEPT\n### Reject bad rows\nMODIFY\n### Add a cache\nREJECT",
        "| Step | Accept | Modify | Reject |\n|-|-|-|-|\n| 1 | x | | |\n| 2 | | x | |\n| 3 | | | x |",
        "Step one: ACCEPT\nStep two: ACCEPT with changes\nStep three: ~~ACCEPT~~ REJECT",
        "[ACCEPT] #1\n[MODIFY] #2\n[REJECT] #3",
        "Step 1/3: ACCEPT\nStep 2/3: MODIFY\nStep 3/3: REJECT\n\nTotals: 1 ACCEPT, 1 MODIFY, 1 REJECT",
        "For step 1, my verdict is ACCEPT.\n\nStep 2: I maintain MODIFY.\n\nI REJECT step 3.",
        "## ACCEPT\n**1**\n## MODIFY\n**2** Log them\n## REJECT\n**3**",
        "**Accept**\n- **1** Fine\n\n**Modify**\n- **2** Log them\n\n**Reject**\n- 3",
        "**Accepted without changes**\n\n**1.** Parser\n\n**Accepted with changes**\n\n**2.** Rows\n\n**Rejected**\n\n**3.** Cache",
        "Step 1 of 3\nDecision: ACCEPT\n\nStep 2 of 3\nDecision: MODIFY\n\nStep 3 of 3\nDecision: REJECT",
        "I read all of it. Step 1: ACCEPT. Step 2: MODIFY. Step 3: REJECT.",
        "1=ACCEPT · 2=MODIFY · 3=REJECT",
        "Step 1: Approved. Step 2 is a MODIFY.\n\nStep 3: it is still slow, so my REJECT stands.",
        "I accept step 1 as written.\n\nStep 2 needs changes: log them.\n\nStep 3 should be REJECTED.",
        "- Parsing (step 1) stops if a row is empty → `ACCEPT`\n- Rows (step 2) need step 1 → `MODIFY`\n- Cache [step 3] -> `REJECT`",
        "ACCEPT: step 1\n\nThe log in step 2 is too thin, so **MODIFY**.\n\n### On the cache (step 3)\nToo early.\n\n**Reject**",
    ] {
        check(review, "AMR");
    }
}

#[test]
fn one_verdict_can_cover_steps_that_are_not_listed() {
    for (review, expected) in [
        ("All three: ACCEPT", "AAA"),
        ("I read the code. All 3 are ACCEPT.\n\nStep 2 could have a test.", "AAA"),
        ("**Verdict: ACCEPT for all steps.**", "AAA"),
        ("All accepted except step 3, which is MODIFY: bound it.", "AAM"),
        ("All ACCEPT except step 2 (MODIFY) and step 3 (REJECT).", "AMR"),
        ("All accepted except:\n- Step 2: MODIFY\n- Step 3: unsure", "AM?"),
        ("I reviewed steps 1–3 against the code. My verdict is **ACCEPT** for all.", "AAA"),
        ("## Batch 1 (steps 1-3)\nEach is small.\n\nVerdict for all three: `ACCEPT`", "AAA"),
        ("Steps 1–3 are mechanical. All of them: **ACCEPT**.", "AAA"),
        ("Step 1: REJECT. The other two: ACCEPT.", "RAA"),
    ] {
        check(review, expected);
    }
}

#[test]
fn a_verdict_on_an_unclear_set_of_steps_accepts_none() {
    for review in [
        "All five: ACCEPT",
        "ACCEPT all but 2.",
        "I would accept all steps. First, add a lock.",
        "ACCEPT step 3? No.",
        "All three: ACCEPT if the tests pass",
        "All steps before the cache: ACCEPT",
        "All steps are accepted, though not step 3.",
        "All accepted except step 2 and the cache.",
        "All accepted except:\n- the cache",
        "## Steps 1-3\n- The parser: ACCEPT",
    ] {
        check(review, "???");
    }
    check("## Step 1\nI checked the criteria. All accepted.", "A??");
    check("Steps 2 and 3 worry me. The rest are accepted.", "A??");
    check("The second step is REJECTED: it is slow.\n\nThe rest are accepted.", "A?A");
    check("This one is REJECTED.\n\nThe rest are accepted.", "???");
    check("Step 1: MODIFY\n- Empty rows: fail\n- Everything else: accept", "M??");
    check("All steps: ACCEPT\n\nExcept step 3.", "AA?");
    check("## ACCEPT\n- Step 1\n\nThere is one more that I could not settle.\n\n- Step 2", "A??");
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
fn a_count_is_not_a_step() {
    check("1 ACCEPT, 2 MODIFY", "???");
    check("**ACCEPT**\n2\n\n**MODIFY**\n1", "???");
    check("ACCEPT: 1, 3\n\nMODIFY: #2\n\n2 ACCEPT, 1 MODIFY, 0 REJECT", "AMA");
    check("| ACCEPT | MODIFY |\n|-|-|\n| 2 | 1 |", "???");
}

#[test]
fn what_cannot_be_read_stays_open() {
    check("It all looks fine to me.", "???");
    check("**ACCEPT**\n- Step 1\n- Step 3\n\n**Undecided**\n- Step 2", "A?A");
    check(
        "Step 1: Accept unknown keys\n\nStep 2: I cannot ACCEPT this.\n\nStep 3: ACCEPT if it is bounded",
        "???",
    );
    check("Step 1: ACCEPT\n\nStep 2: ACCEPT / MODIFY\n\nStep 3: ACCEPT\n\n## Summary\nREJECT: step 3", "A??");
}

#[test]
fn a_step_that_is_spoken_against_is_not_accepted() {
    for objection in [
        "Correction: I am changing step 2 to MODIFY.",
        "I reviewed it again and would reject step 2.",
        "On reflection I must reject the second step.",
        "Sadly, step 2 should be rejected.",
        "## Changing step 2 to MODIFY",
        "Make #2 a REJECT.",
        "However, I can't accept step 2.",
        "I still object to step 2.",
    ] {
        check(&format!("Step 1: ACCEPT\n\nStep 2: ACCEPT\n\nStep 3: ACCEPT\n\n{objection}"), "A?A");
        check(&format!("Steps 1-2: ACCEPT\n\n## Step 3\nACCEPT\n\n{objection}"), "A?A");
    }
    for order in ["Should reject table drop.", "Reject table drop."] {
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
fn naming_a_step_near_a_verdict_word_is_not_always_an_objection() {
    for third in [
        "MODIFY, since step 1 must come first.",
        "MODIFY. The code from step 2 will reject empty rows.",
        "MODIFY. Reject the request if it is too long. Otherwise it is unacceptable.",
        "MODIFY\n\nLong keys are rejected, and it rejects the rest.\n\n## Rejected\nNone.",
        "MODIFY\n\nI see no reason to reject step 2.",
        "MODIFY\n\nIn short, I ACCEPT steps 1 and 2 and MODIFY step 3.",
    ] {
        check(&format!("Step 1: ACCEPT (was MODIFY)\n\nStep 2: ACCEPT\n\nStep 3: {third}"), "AAM");
    }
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
