//! The commit fields, and the findings that need history.

use super::{PLAN, digest_in, findings, plan};
use crate::support::Sandbox;

const TRAILER: &str = "ExecPlan: docs/plans/1-search.md";
const UNSTARTED: [(&str, &str); 2] =
    [("[x] Index the words (2026-02-25)", "[ ] A"), ("[x] Search them (2026-02-26)", "[ ] B")];

fn committed(edits: &[(&str, &str)], date: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("src/index.rs", "older than the plan").commit_on("2026-01-01", "Start");
    sandbox.file(PLAN, plan(edits)).commit_on(date, &format!("Plan\n\n{TRAILER}"));
    sandbox
}

#[test]
fn work_without_trailer() {
    let sandbox = committed(&[], "2026-02-20");
    sandbox
        .file("src/index.rs", "a")
        .commit_on("2026-02-21", "Other work\n\nExecPlan: docs/plans/2-other.md");
    assert!(findings(&digest_in(&sandbox, PLAN)).is_empty());
    sandbox.file("src/index.rs", "b").commit_on("2026-02-22", "Index");
    sandbox.file("src/index.rs", "c").commit_on("2026-02-28", "After the plan was finished");
    let digest = digest_in(&sandbox, PLAN);
    assert_eq!(findings(&digest), ["WORK_WITHOUT_TRAILER:warn"]);
    assert_eq!(digest["commits"]["suspected_unlinked"].as_array().unwrap().len(), 1);
    assert_eq!(digest["commits"]["suspected_unlinked"][0]["subject"], "Index");
}

#[test]
fn milestones_at_the_level_of_plan_of_work_name_its_files() {
    let sandbox = committed(&[("Edit `src", "## Milestone 1: Index\n\nEdit `src")], "2026-02-20");
    sandbox.file("src/index.rs", "a").commit_on("2026-02-22", "Index");
    assert_eq!(findings(&digest_in(&sandbox, PLAN)), ["WORK_WITHOUT_TRAILER:warn"]);
}

#[test]
fn intention_trailer_gap() {
    let sandbox = committed(&[("# Search\n", "---\nintention: 007\n---\n# Search\n")], "2026-02-20");
    let digest = digest_in(&sandbox, PLAN);
    assert_eq!(findings(&digest), ["INTENTION_TRAILER_GAP:warn"]);
    assert_eq!(digest["identity"]["intention_id"], "007");
    sandbox.shell(&format!("git commit -q --amend -m Plan -m '{TRAILER}' -m 'Intention: 007'")).succeeds();
    assert!(findings(&digest_in(&sandbox, PLAN)).is_empty());
}

#[test]
fn never_started() {
    assert_eq!(findings(&digest_in(&committed(&UNSTARTED, "2026-01-30"), PLAN)), ["NEVER_STARTED:info"]);
    assert!(findings(&digest_in(&committed(&UNSTARTED, "2026-01-31"), PLAN)).is_empty());
}

#[test]
fn a_linked_commit_starts_a_plan_unless_it_only_adds_it() {
    let sandbox = committed(&UNSTARTED, "2026-02-20");
    assert_eq!(digest_in(&sandbox, PLAN)["status"]["state"], "not_started");
    sandbox.file("src/index.rs", "a").commit_on("2026-02-21", &format!("Work\\n\\n{TRAILER}"));
    assert_eq!(digest_in(&sandbox, PLAN)["status"]["state"], "active");
}

#[test]
fn a_moved_plan_keeps_its_commits_and_its_age() {
    let sandbox = committed(&UNSTARTED, "2026-01-10");
    sandbox.shell("mkdir docs/plans/later && mv docs/plans/1-search.md docs/plans/later").succeeds();
    for _ in ["before the move is committed", "after"] {
        let digest = digest_in(&sandbox, "docs/plans/later/1-search.md");
        assert_eq!(digest["commits"]["trailer_count"], 1);
        assert_eq!(digest["health"]["findings"][0]["evidence"]["created_date"], "2026-01-10");
        sandbox.commit_on("2026-02-27", "Move");
    }
}

#[test]
fn a_shallow_clone_does_not_know_when_a_plan_was_created() {
    let sandbox = committed(&UNSTARTED, "2026-01-10");
    sandbox.commit_on("2026-01-11", "Later").shell("git clone -q --depth 1 file://$PWD shallow").succeeds();
    let digest = sandbox.planc(&format!("digest --root shallow shallow/{PLAN}")).succeeds().json();
    assert!(findings(&digest["plans"][0]).is_empty());
}

#[test]
fn the_commit_at_a_shallow_cut_is_no_proof_of_work() {
    let sandbox = committed(&UNSTARTED, "2026-01-10");
    sandbox.shell("git clone -q --depth 1 file://$PWD shallow").succeeds();
    let digest = sandbox.planc(&format!("digest --root shallow shallow/{PLAN}")).succeeds().json();
    assert_eq!(digest["plans"][0]["status"]["state"], "not_started");
    assert_eq!(digest["plans"][0]["commits"]["trailer_count"], 1);

    sandbox.shell(&format!("git commit -q --allow-empty -m Work -m '{TRAILER}'")).succeeds();
    assert_eq!(digest_in(&sandbox, PLAN)["status"]["state"], "active");
}

#[test]
fn a_repository_without_commits_is_no_error() {
    let digest = Sandbox::repository().file(PLAN, plan(&[])).planc("digest --all").succeeds().json();
    assert_eq!(digest["errors"], serde_json::json!([]));
    assert_eq!(digest["source"]["git_scan_enabled"], true);
}

#[test]
fn a_suspect_needs_more_than_one_file_in_common() {
    let suspects = |subject: &str, other_files: &[&str]| {
        let sandbox = committed(&[], "2026-02-20");
        for file in other_files {
            sandbox.file(file, if *file == PLAN { plan(&[("Try it", "Try")]) } else { "a".to_owned() });
        }
        sandbox.file("src/index.rs", "a").commit_on("2026-02-22", subject);
        digest_in(&sandbox, PLAN)["commits"]["suspected_unlinked"].as_array().unwrap().len()
    };
    assert_eq!(suspects("Index", &["a.rs"]), 1);
    assert_eq!(suspects("Index", &["a.rs", "b.rs", "c.rs"]), 0);
    assert_eq!(suspects("Index", &["a.rs", "b.rs", "c.rs", PLAN]), 1);
    assert_eq!(suspects("Index", &["docs/plans/2-other.md"]), 0);
    assert_eq!(suspects("chore: bump", &[]), 0);
}

#[test]
fn writing_the_plan_is_not_work() {
    let sandbox = Sandbox::repository();
    sandbox.file(PLAN, plan(&[("src/index.rs", "docs/map.md")])).file("docs/map.md", "a");
    sandbox.commit_on("2026-02-22", "Plan");
    assert!(findings(&digest_in(&sandbox, PLAN)).is_empty());
}

#[test]
fn a_file_that_other_plans_keep_changing_says_nothing() {
    let sandbox = committed(&[], "2026-02-20");
    for text in ["a", "b", "c"] {
        sandbox.file("src/index.rs", text).commit_on("2026-02-21", "Work\n\nExecPlan: docs/plans/2-other.md");
    }
    sandbox.file("src/index.rs", "d").commit_on("2026-02-22", "Tidy");
    assert!(findings(&digest_in(&sandbox, PLAN)).is_empty());
}

#[test]
fn a_new_plan_takes_no_past_from_a_namesake_that_was_archived_beside_it() {
    let sandbox = committed(&UNSTARTED, "2026-01-10");
    sandbox.shell("mkdir -p docs/old/plans docs/next && cp docs/plans/* docs/next && mv docs/plans/* docs/old/plans").succeeds();
    sandbox.commit_on("2026-02-28", "Archive one, start another");
    let count = |plan: &str| digest_in(&sandbox, plan)["commits"]["trailer_count"].clone();
    assert_eq!([count("docs/old/plans/1-search.md"), count("docs/next/1-search.md")], [1, 0]);
}

#[test]
fn many_plans_have_the_commits_that_each_has_alone() {
    // With few older commits the pass over paths reads on to the first; with many it stops short.
    for older in [0, 20] {
        let sandbox = Sandbox::repository();
        sandbox.file("src/index.rs", "a").commit_on("2026-01-01", &format!("Early work\n\n{TRAILER}"));
        sandbox
            .shell(&format!("for n in $(seq {older}); do git commit -q --allow-empty -m $n; done"))
            .succeeds();
        for number in 2..40 {
            sandbox.file(&format!("docs/plans/{number}-other.md"), plan(&[]));
        }
        sandbox.file(PLAN, plan(&[])).commit_on("2026-02-20", &format!("Plans\n\n{TRAILER}"));
        sandbox.shell("for n in $(seq 20); do git commit -q --allow-empty -m $n; done").succeeds();
        let among_many = digest_in(&sandbox, "--all");
        assert_eq!(among_many["commits"]["trailer_count"], 2);
        assert_eq!(among_many, digest_in(&sandbox, PLAN));
    }
}
