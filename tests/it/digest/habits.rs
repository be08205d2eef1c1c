//! Findings follow the habits of a plan's folder, and its lifecycle.

use super::{PLAN, digest_in, digest_of, findings, plan};
use crate::support::Sandbox;

const OPEN: (&str, &str) = ("[x] Search them (2026-02-26)", "[ ] Search them");

/// The findings of a plan with `edits`, among three siblings with `habit`.
fn among(habit: &[(&str, &str)], edits: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for number in 2..5 {
        sandbox.file(&format!("docs/plans/completed/{number}-old.md"), plan(habit));
    }
    let alone = digest_in(sandbox.file(PLAN, plan(edits)), PLAN);
    assert_eq!(alone, sandbox.planc("digest --all --today 2026-03-01").json()["plans"][0]);
    findings(&alone)
}

#[test]
fn a_part_is_due_only_where_the_siblings_have_it() {
    for (lack, finding) in [
        (("## Concrete Steps", "## Other"), "MISSING_SECTION:warn"),
        (("## Outcomes & Retrospective", "## Other"), "MISSING_SECTION:error"),
        (("`notes search`", "search"), "PURPOSE_MISSING_OBSERVABLE:warn"),
        (("  Rationale: It is small.\n", ""), "DECISION_NO_RATIONALE:warn"),
        (("  Date: 2026-02-01\n", ""), "DECISION_NO_DATE:info"),
    ] {
        assert_eq!(among(&[], &[lack])[0], finding);
        assert_eq!(among(&[lack], &[lack]), [""; 0]);
    }
}

#[test]
fn a_parked_plan_is_not_stale() {
    let (path, text) = ("docs/plans/deferred/1-search.md", plan(&[OPEN, ("2026-02-25", "2026-01-01")]));
    let digest = digest_in(Sandbox::new().file(path, text), path);
    assert!(digest["status"]["state"] == "active" && findings(&digest).is_empty());
}

#[test]
fn a_deadline_or_a_day_to_come_is_no_activity() {
    for edit in [
        (OPEN.0, "[ ] Search them by 2026-02-28"),
        (OPEN.0, "[x] (2026-02-25) Search them, due 2026-02-28"),
        (OPEN.0, "[x] Search them (2026-02-25), until 2026-09-01"),
        (OPEN.0, "[ ] (2026-09-01) Search them"),
    ] {
        assert_eq!(digest_of(&plan(&[edit]))["status"]["last_activity_date"], "2026-02-25", "{}", edit.1);
    }
}

#[test]
fn a_replaced_commit_counts_once() {
    let sandbox = Sandbox::repository();
    sandbox
        .file(PLAN, plan(&[]))
        .commit_on("2026-02-01", "Plan")
        .commit_on("2026-02-02", &format!("Work\n\nExecPlan: {PLAN}"));
    sandbox.shell("git replace --graft HEAD").succeeds();
    assert_eq!(digest_in(&sandbox, PLAN)["commits"]["trailer_count"], 1);
}
