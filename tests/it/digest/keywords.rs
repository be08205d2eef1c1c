//! Keywords that are denied, supposed, set in code or part of a feature's description.

use serde_json::json;

use super::{check, digest_of, findings, plan};

const OPEN: (&str, &str) = ("[x] Search them (2026-02-26)", "[ ] Search them");
const MILESTONE: (&str, &str) = ("Edit `src", "### M1\n\nEdit `src");
const FIX: &str = "Fixed by a counter.";
const STATE: &str = "/status/state";

#[test]
fn a_discovery_that_is_stated_as_open() {
    let texts = [
        "The crash has not been fixed.",
        "It hasn't been fixed.",
        "It hasn’t been resolved.",
        "The crash is not fixed.",
        "The crash is not resolved.",
        "The crash is still open.",
        "It hasn't been fixed yet.",
        "We haven't fixed the crash.",
        "It was never fixed.",
        "Still open.",
        "This remains an open question.",
        "Open question: why?",
        "Fix: TBD",
        "Resolved: no.",
        "It has yet to be fixed.",
        "One case was fixed. The other isn't fixed.",
        "It won't be fixed in this plan.",
    ];
    check(&[], FIX, "/discoveries/0/resolved", json!(false), &texts);
    assert_eq!(findings(&digest_of(&plan(&[(FIX, texts[0])]))), ["UNRESOLVED_DISCOVERY:error"]);
}

#[test]
fn a_discovery_that_is_stated_as_fixed() {
    check(
        &[],
        FIX,
        "/discoveries/0/resolved",
        json!(true),
        &[
            "The crash is fixed.",
            "We fixed a race.",
            "Issue resolved.",
            "The 2026-02-01 decision covers it.",
            "It was not fixed, but is now fixed.",
            "It did not work and was fixed in review.",
            "This has since been resolved.",
            "Resolution: a counter.",
        ],
    );
}

#[test]
fn a_discovery_that_says_neither() {
    check(
        &[],
        FIX,
        "/discoveries/0/resolved",
        json!(null),
        &[
            "Symlinks are not resolved.",
            "The width is not fixed.",
            "The width is fixed.",
            "The socket is still open.",
            "It prints `not fixed`.",
            "It prints `was fixed`.",
            "Retry once it has been fixed.",
            "Nothing was fixed.",
            "Nothing remains unresolved.",
            "Proposed fix: a counter.",
            "The fix is not known.",
            "It is not in the Decision Log.",
            "We use this screen resolution: 800 by 600.",
        ],
    );
}

#[test]
fn loose_ends() {
    let severity = "/health/findings/0/severity";
    check(
        &[OPEN],
        FIX,
        severity,
        json!("warn"),
        &["TODO find out why.", "Needs a follow-up.", "Follow up later."],
    );
    check(
        &[OPEN],
        FIX,
        severity,
        json!("info"),
        &["No follow-up needed.", "It is not a known issue.", "Follow-up: none.", "The todo list shows it."],
    );
}

#[test]
fn evidence() {
    let pointer = "/discoveries/0/has_evidence";
    check(
        &[],
        FIX,
        pointer,
        json!(true),
        &[
            "It logs \"error: id taken\".",
            "See \"cargo test ids\".",
            "It prints:\n\n    id taken",
            "\n  Evidence:\n  two runs of five",
        ],
    );
    check(
        &[],
        FIX,
        pointer,
        json!(false),
        &["\n  Evidence: none.", "\n  Evidence:", "There is no evidence: we guess.", "They are \"unique\"."],
    );
}

#[test]
fn acceptance() {
    let edits = [MILESTONE, OPEN, ("Index the words", "M1: built; WORDS")];
    let pointer = "/milestones/0/acceptance_met";
    let unmet = [
        "acceptance failed",
        "not yet verified",
        "tests are not green",
        "acceptance: pending",
        "tests don't pass",
        "to be verified",
        "tests pass, but acceptance was not run",
        "needs verification",
        "add input validation",
        "pass the flag on",
        "clean up the cache",
        "prints `verified`",
        "未通过",
    ];
    check(&edits, "WORDS", pointer, json!(null), &unmet);
    check(&edits, "WORDS", "/health/findings/0/code", json!("MILESTONE_ACCEPTANCE_UNVERIFIED"), &unmet);
    check(
        &edits,
        "WORDS",
        pointer,
        json!(true),
        &[
            "verified",
            "acceptance: no row is lost",
            "acceptance: failed saves are retried",
            "acceptance failed, then verified",
            "no warnings and tests pass",
            "12 passed, 0 failed",
            "verified that it does not pass the flag",
            "it passes the tests",
        ],
    );
}

#[test]
fn a_complete_plan_does_not_cover_a_failed_acceptance() {
    let failed = ("Index the words", "M1: acceptance failed");
    assert_eq!(findings(&digest_of(&plan(&[MILESTONE, failed]))), ["MILESTONE_ACCEPTANCE_UNVERIFIED:warn"]);
    assert!(findings(&digest_of(&plan(&[MILESTONE, failed, ("shipped", "was verified")]))).is_empty());
}

#[test]
fn outcomes_cover_no_milestone_while_another_is_open() {
    let edits = [
        ("Edit `src", "### M1\n\n### M2\n\nEdit `src"),
        OPEN,
        ("Index", "M1: Index"),
        ("shipped", "was verified"),
    ];
    assert_eq!(findings(&digest_of(&plan(&edits))), ["MILESTONE_ACCEPTANCE_UNVERIFIED:warn"]);
}

#[test]
fn an_item_that_is_blocked() {
    check(
        &[OPEN],
        "Search them",
        STATE,
        json!("blocked"),
        &[
            "Ship it (blocked)",
            "[blocked] Ship it",
            "Ship it — blocked",
            "Ship it - blocked.",
            "BLOCKED Ship it",
            "Ship it BLOCKED",
            "**Blocked:** ship it",
            "Ship it, blocked by the API",
            "Ship it blocked until May",
            "The release is blocked by CI",
            "Test run is blocked by CI",
            "Show the list, which is blocked on review",
            "Show a toast when a call is blocked by CORS (blocked on design)",
            "Ship it. This is blocked.",
            "Ship it (was blocked on keys; now blocked on review)",
            "Ship it (blocked on keys until CI is unblocked)",
            "Add search blocked by #12",
            "Fix the tests blocked by the outage",
            "Status: BLOCKED",
            "Check that it works - BLOCKED",
            "Test that it works blocked: no device",
        ],
    );
}

#[test]
fn an_item_that_describes_something_blocked() {
    check(
        &[OPEN],
        "Search them",
        STATE,
        json!("active"),
        &[
            "Show a toast when a request is blocked by CORS",
            "Test that uploads are blocked until login",
            "Add the BLOCKED status to the enum",
            "Ensure uploads are blocked until login",
            "Log requests blocked by CORS",
            "Add a page for users blocked by an admin",
            "Add OPEN, BLOCKED, DONE",
            "Ship it (isn't blocked on keys)",
            "Ship it (blocked on keys; now unblocked)",
            "Print `blocked: x`",
            "Show \"Blocked by admin\"",
            "Ship it (blocked by: none)",
            "Add states: ready, blocked, done",
            "Add STATUS_BLOCKED",
            "Ship it (no longer blocked)",
        ],
    );
}

#[test]
fn a_decision_that_blocks_or_lifts() {
    check(
        &[OPEN],
        "Use JSON.",
        STATE,
        json!("blocked"),
        &["Blocked waiting for keys.", "The plan is blocked."],
    );
    check(
        &[OPEN],
        "Use JSON.",
        STATE,
        json!("active"),
        &[
            "Blocked users see an error.",
            "If keys are late, this plan is blocked.",
            "Don't mark the plan as blocked.",
        ],
    );
    let edits = [OPEN, ("Use JSON.", "Blocked on keys.\n- Decision: LATER")];
    check(
        &edits,
        "LATER",
        STATE,
        json!("active"),
        &["Unblocked.", "Resume work.", "The plan isn't blocked any more.", "Keys arrived, so we resume."],
    );
    check(
        &edits,
        "LATER",
        STATE,
        json!("blocked"),
        &["We are not unblocked yet.", "Resume work once keys arrive.", "Resume broken uploads."],
    );
}

#[test]
fn a_code_block_explains_no_block() {
    let edits = [(OPEN.0, "[ ] Ship (blocked)"), ("2026-02-01", "2026-02-27"), ("JSON", "a code block")];
    assert_eq!(findings(&digest_of(&plan(&edits))), ["BLOCKED_WITHOUT_DECISION:error"]);
}

#[test]
fn abandonment() {
    check(
        &[],
        "Use JSON.",
        STATE,
        json!("abandoned"),
        &["The plan is abandoned.", "Plan superseded by plan 9.", "We are abandoning this plan."],
    );
    check(
        &[],
        "Use JSON.",
        STATE,
        json!("complete"),
        &[
            "Do not mark this plan as abandoned.",
            "If it is slow, this plan is abandoned.",
            "This plan is superseded in part.",
            "The plan is cancelled when a payment fails.",
            "This plan isn't abandoned.",
            "Print `this plan is abandoned`.",
        ],
    );
    let header = [("# Search\n", "# Search\n\nNOTICE\n")];
    check(
        &header,
        "NOTICE",
        STATE,
        json!("abandoned"),
        &[
            "This plan has been superseded.",
            "This plan was abandoned for lack of time.",
            "Superseded by: plan 9",
        ],
    );
    check(
        &header,
        "NOTICE",
        STATE,
        json!("complete"),
        &["Superseded by: none", "Status: not abandoned", "This plan is abandoned if it is slow."],
    );
}

#[test]
fn revision_notes() {
    let pointer = "/spec_compliance/revision_note_present";
    check(
        &[],
        "Try it.",
        pointer,
        json!(true),
        &[
            "Revised: shorter.",
            "Revised on 2026-02-03 to be shorter.",
            "## Revision Notes\n\n- Shorter.",
            "Revision 2: shorter.",
        ],
    );
    check(
        &[],
        "Try it.",
        pointer,
        json!(null),
        &[
            "Update note titles.",
            "## Changelog generator\n\nWrite it.",
            "Revision notes: none.",
            "Revision 3 of the API is slow.",
            "`Revised: x`",
        ],
    );
}

#[test]
fn continuations() {
    let pointer = "/progress_items/1/split_from";
    check(&[], "Search them", pointer, json!("remaining work"), &["Remaining work: search"]);
    check(
        &[],
        "Search them",
        pointer,
        json!("continued from the index"),
        &["Continued from the index: search"],
    );
    check(
        &[],
        "Search them",
        pointer,
        json!(null),
        &["Show remaining: 3", "`remaining:` is parsed", "Remaining time"],
    );
}

#[test]
fn a_statement_is_no_placeholder() {
    check(
        &[],
        "Observation: Ids clash.",
        "/discoveries/0/resolved",
        json!(true),
        &[
            "Log entries are lost.",
            "TODO: parse long dates.",
            "Update in place fails.",
            "No decisions are cached.",
        ],
    );
}

#[test]
fn a_blank_rationale_and_a_deadline_do_not_count() {
    assert_eq!(findings(&digest_of(&plan(&[(" It is small.", "")]))), ["DECISION_NO_RATIONALE:warn"]);
    let deadline = [("  Date: 2026-02-01\n", ""), ("JSON", "JSON until 2026-06-01")];
    assert_eq!(findings(&digest_of(&plan(&deadline))), ["DECISION_NO_DATE:info"]);
    let sunset = [("  Date: 2026-02-01\n", ""), ("JSON", "JSON. Sunset date 2026-06-01")];
    assert_eq!(findings(&digest_of(&plan(&sunset))), ["DECISION_NO_DATE:info"]);
    let on_its_own_line = [("small.", "small"), ("Date: 2026-02-01", "2026-02-01")];
    assert_eq!(findings(&digest_of(&plan(&on_its_own_line))), [""; 0]);
}
