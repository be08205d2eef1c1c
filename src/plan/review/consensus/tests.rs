use serde_json::json;

use super::{Context, Part, Tally, Verdict, read};
use crate::plan::review::steps::StepPlan;

/// `expected` has a letter for each of three steps: its one verdict, or `?` for a step that stays open.
#[track_caller]
fn check(text: &str, expected: &str) {
    let titles = ["Modify the parser", "Reject bad rows", "Add a cache"].into_iter().zip(1..);
    let steps: Vec<_> = titles.map(|(title, id)| json!({"id": id, "title": title})).collect();
    let plan: StepPlan = serde_json::from_value(json!({"steps": steps})).unwrap();
    let context = Context::new(Some(&plan), 1);
    let mut tally = Tally::default();
    read(text, Part::Whole, &context, &mut tally).unwrap();
    let review = tally.finish(&context);
    let letter = |id| match (&review.steps[&id].verdicts[..], &review.steps[&id].objection) {
        ([Verdict::Accept], None) => 'A',
        ([Verdict::Modify], None) => 'M',
        ([Verdict::Reject], None) => 'R',
        _ => '?',
    };
    assert_eq!((1..=3).map(letter).collect::<String>(), expected, "{text}");
    assert!(expected.contains('?') || review.leftover.is_none(), "{text}: {:?}", review.leftover);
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
        "Step one: ACCEPT\nStep two: ACCEPT with changes\nStep three: ~~ACCEPT~~ REJECT",
        "### 1/3 · Parser\n**Accepted**\n### 2/3 · Rows\n**Modify**\n### 3/3 · Cache\n**Rejected**",
        "- `a.rs` (step 1)\n  - ACCEPT\n- `b.rs` (step 2)\n  - MODIFY\n- `c.rs` (step 3)\n  - REJECT",
        "## Overall\nVerdict: MODIFY\n## Step 1\nACCEPT\n## Step 2\nMODIFY\n## Step 3\nREJECT",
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
        ("All accepted except:\n- Step 2: MODIFY\n- Step 3: unsure", "?M?"),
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
    check("This one is REJECTED.\n\nThe rest are accepted.\n\nStep 2: REJECT", "?R?");
    check("The rest are accepted.\n- Step 2: unsure", "A?A");
    check("Verdict: ACCEPT\n## Step 1\nUnsure.", "???");
    check("Step 1: MODIFY\n- Empty rows: fail\n- Everything else: accept", "M??");
    check("All steps: ACCEPT\n\nExcept step 3.", "AA?");
    check("## ACCEPT\n- Step 1\n\nThere is one more that I could not settle.\n\n- Step 2", "A??");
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
    check("Step 1: ACCEPT\n\nMODIFY\n\nStep 2: ACCEPT\n\nStep 3: MODIFY", "?AM");
    check("**ACCEPT**\n- Step 1\n- Step 3\n**Undecided**\n- Step 2", "A?A");
    check("| Step | Accept | Reject |\n|-|-|-|\n| 1 | x | |\n| 2 | x | |\n| 3 | | x |", "???");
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
