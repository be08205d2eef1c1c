//! Each finding that the text alone decides: a plan that fires it, and a near miss.

use super::{digest_of, findings, plan};

const OPEN: (&str, &str) = ("[x] Search them (2026-02-26)", "[ ] Search them");

#[track_caller]
fn check(edits: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(findings(&digest_of(&plan(edits))), expected);
}

#[test]
fn progress_complete_outcomes_empty() {
    let placeholder = ("Search shipped.", "(To be filled during and after implementation.)");
    check(&[placeholder], &["PROGRESS_COMPLETE_OUTCOMES_EMPTY:error"]);
    check(&[placeholder, OPEN], &[]);
}

#[test]
fn unresolved_discovery() {
    check(&[("Fixed by a counter", "Not yet fixed")], &["UNRESOLVED_DISCOVERY:error"]);
    check(&[("Fixed by a counter", "Not yet fixed"), OPEN], &[]);
    check(&[("Fixed by a counter", "An unresolved name is printed")], &[]);
}

#[test]
fn blocked_without_decision() {
    let blocked = (OPEN.0, "[ ] Search them (blocked on the parser)");
    check(&[blocked], &["BLOCKED_WITHOUT_DECISION:error"]);
    check(&[blocked, ("Use JSON", "Wait, as the parser blocks us"), ("2026-02-01", "2026-02-15")], &[]);
    check(&[(OPEN.0, "[ ] List blocked users")], &[]);
}

#[test]
fn missing_section() {
    check(&[("## Concrete Steps", "## Other")], &["MISSING_SECTION:warn"]);
    check(&[("## Decision Log", "## Other")], &["MISSING_SECTION:error"]);
    check(&[("## Decision Log", "## 4. **Decisions** (so far)")], &[]);
}

#[test]
fn stale_active_plan() {
    check(&[OPEN, ("2026-02-25", "2026-02-15")], &["STALE_ACTIVE_PLAN:warn"]);
    check(&[OPEN, ("2026-02-25", "2026-01-15")], &["STALE_ACTIVE_PLAN:error"]);
    check(&[OPEN, ("2026-02-25", "2026-02-16")], &[]);
    check(&[OPEN, ("2026-02-25", "2026-01-15"), ("# Search\n", "# Search\n\nStatus: abandoned\n")], &[]);
}

#[test]
fn orphaned_discovery() {
    check(&[("Fixed by a counter", "Known limitation")], &["ORPHANED_DISCOVERY:warn"]);
    check(
        &[("Fixed by a counter", "They are prefixed after a fixed delay"), OPEN],
        &["ORPHANED_DISCOVERY:info"],
    );
    check(&[("Fixed by a counter", "Rarely")], &[]);
    check(&[("Fixed by a counter", "Known limitation; see the Decision Log")], &[]);
}

#[test]
fn decision_no_rationale() {
    check(&[("  Rationale: It is small.\n", "")], &["DECISION_NO_RATIONALE:warn"]);
    let second = ("  Date: 2026-02-01\n", "  Date: 2026-02-01\n- Decision: Use UTF-8.\n  Date: 2026-02-02\n");
    check(&[second], &["DECISION_NO_RATIONALE:warn"]);
    check(&[second, (".\n  Rationale: It is small.", ", weil es klein ist.")], &[]);
}

#[test]
fn purpose_missing_observable() {
    check(&[("`notes search`", "search")], &["PURPOSE_MISSING_OBSERVABLE:warn"]);
    check(&[("`notes search`", "search"), OPEN, ("[x]", "[ ]")], &[]);
}

#[test]
fn milestone_acceptance_unverified() {
    let milestones = ("Edit `src", "### Milestone 1: Index\n\n### Milestone 10: Search\n\nEdit `src");
    check(&[milestones, OPEN, ("Index the", "M1: Index the")], &["MILESTONE_ACCEPTANCE_UNVERIFIED:warn"]);
    check(&[milestones, OPEN, ("Index the", "M1: Tests pass. Index the")], &[]);
}

#[test]
fn decision_no_date() {
    check(&[("  Date: 2026-02-01\n", "")], &["DECISION_NO_DATE:info"]);
    check(&[("  Date: 2026-02-01\n", ""), ("- Decision:", "- 2026-02-01:")], &[]);
}

#[test]
fn revision_without_note() {
    check(&[("2026-02-25", "2026-01-26")], &["REVISION_WITHOUT_NOTE:info"]);
    check(&[("2026-02-25", "2026-01-27")], &[]);
    check(
        &[("2026-02-25", "2026-01-26"), ("Try it.", "Try it.\n\nRevision note (2026-02-01): shorter.")],
        &[],
    );
}

#[test]
fn split_item_orphan() {
    check(&[("Index the words", "Remaining: the words")], &["SPLIT_ITEM_ORPHAN:info"]);
    check(&[("Search them", "Remaining: search them")], &[]);
}
