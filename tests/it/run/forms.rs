//! Each kind of plan, run to its end.

use serde_json::json;

use super::{HONEST, planned, run, subjects, task, with_agent};
use crate::support::{Sandbox, column};

#[test]
fn each_task_is_committed_with_its_trailers_and_the_companions_follow() {
    let sandbox = planned(0);
    sandbox
        .file("p.md", format!("## A\n{}## B\n{}- [ ] 1.3 Create PR\n", task("1.1"), task("1.2")))
        .planc("spec p.md")
        .succeeds();
    sandbox
        .file(".ralph-state.json", r#"{"mine": 1, "taskIndex": 0}"#)
        .file(".progress.md", "## Completed Tasks\n\nNone yet.\n\n## Learnings\n- Kept\n");
    run(&sandbox, "exit 1", "--dry-run").succeeds().says("$ grep -q done work-1.2.txt");
    let report = run(&sandbox, HONEST, "--json").succeeds().json();
    sandbox.assert_schema("run", &report);
    assert_eq!(column(&report["tasks"], "/outcome"), json!(["done", "done", "awaits_person"]));
    assert_eq!(
        sandbox.shell("git log -1 --format=%B; git status --short").stdout,
        "feat: work 1.2\n\nPlan: p.md\nTask: 1.2\nEvidence: proven\n\n"
    );
    assert_eq!(
        column(&sandbox.shell("cat p.spec.json").json()["sections"], "/state"),
        json!(["validated", "implemented"])
    );
    assert_eq!(
        sandbox.shell("cat .ralph-state.json").json(),
        json!({"mine": 1, "taskIndex": 2, "totalTasks": 3, "taskIteration": 1})
    );
    assert!(sandbox.read(".progress.md").starts_with("## Completed Tasks\n\n- [x] 1.1 Create `work-1.1.txt`\n- [x] 1.2 Create `work-1.2.txt`\n\n## Learnings\n- Kept\n"));
    assert!(
        sandbox
            .shell("cat .planc/run/attempts/*-1.2-1/*")
            .succeeds()
            .says("Task: 1.2")
            .stdout
            .contains("\"passed\": true")
    );
}

#[test]
fn an_execplan_gets_dates_and_shows_its_commits_in_the_digest() {
    let sandbox = Sandbox::repository();
    let plan =
        include_str!("../../../examples/1-search-notes.md").replace("Run `cargo test`", "Run `make check`");
    sandbox
        .file("docs/plans/1.md", plan)
        .file("Makefile", "test:\n\ttrue\ncheck:\n\ttest -e work-4.txt\n")
        .commit_on("2026-01-01", "Plan");
    let report =
        sandbox.planc(&(with_agent(&sandbox, "docs/plans/1.md", HONEST) + " --json")).succeeds().json();
    assert_eq!(column(&report["tasks"], "/checks"), json!([["make test"], ["make check"]]));
    let digest = sandbox.planc("digest --all").json()["plans"][0].take();
    assert_eq!(
        (&digest["commits"]["trailer_count"], &digest["spec_compliance"]["intention_trailer_coverage"]),
        (&json!(2), &json!(1.0))
    );
    assert_eq!(digest["progress_items"][3]["date"], digest["status"]["last_activity_date"]);
}

#[test]
fn a_spec_is_run_by_its_sections() {
    let sandbox = planned(0);
    sandbox.file("p.md", format!("## Task 1: A\n{}", task("1"))).planc("spec p.md").succeeds();
    sandbox.planc(&with_agent(&sandbox, "p.spec.json", HONEST)).succeeds();
    assert!(sandbox.read("p.spec.json").contains("validated") && sandbox.read("p.md").contains("[x]"));
    sandbox.planc("run p.spec.json").succeeds().says("is complete");
}

#[test]
fn only_an_edit_plans_manual_tasks_go_to_the_agent() {
    let sandbox = planned(0);
    let plan = "[tasks.TASK-1]\ndescription = 'Exact'\n[[tasks.TASK-1.changes]]\nfile = 'f'\nafter = 'x'\n\
        [tasks.TASK-2]\ndescription = 'By hand'\ntype = 'manual'\nacceptance = ['test -e work-TASK-2.txt']\n";
    sandbox.file("p.toml", plan).planc("run p.toml").exits(1).says("task TASK-2 needs an agent");
    for _ in 0..2 {
        sandbox.planc(&with_agent(&sandbox, "p.toml", HONEST)).succeeds().says("already applied");
        assert_eq!(subjects(&sandbox), ["Exact", "By hand"]);
    }
}

#[test]
fn with_no_check_anywhere_nothing_is_ticked() {
    let sandbox = planned(0);
    run(sandbox.file("p.md", "- [ ] a\n"), HONEST, "").exits(1).says("cannot be verified");
    assert_eq!(sandbox.read("p.md"), "- [ ] a\n");
}

#[test]
fn a_spec_with_sections_of_its_own_changes_only_in_its_states_and_leaves_manual_ones() {
    let plan = "## Phase 1: A\n#### Automated Verification\n- [ ] It **builds**\n#### Manual Verification\n- [ ] It looks right\n";
    let spec = r#"{"version":1, "plan":"p.md", "title":"", "sections":[
        {"id":"auto", "title":"A", "tasks":["It builds"], "verify":["true"], "state":"pending"},
        {"id":"manual", "title":"B", "tasks":["It looks right"], "verify":["true"], "state":"pending"}]}"#;
    for name in ["p.spec.json", "p.md"] {
        let sandbox = planned(0);
        sandbox.file("planc.toml", "default_verify = ['true']").commit_on("2026-01-02", "Settings");
        sandbox.file("p.md", plan).file("p.spec.json", spec);
        assert_eq!(sandbox.planc("next p.spec.json --json").json()["id"], "auto");
        sandbox.planc(&with_agent(&sandbox, name, HONEST)).succeeds().says("awaits a person");
        assert_eq!(sandbox.read("p.md"), plan.replacen("[ ]", "[x]", 1));
        assert_eq!(sandbox.read("p.spec.json"), spec.replacen("pending", "validated", 1));
    }
}

#[test]
fn a_parent_is_not_ticked_over_a_subtask_that_was_passed_over() {
    let sandbox = planned(0);
    sandbox.file("planc.toml", "default_verify = ['true']").commit_on("2026-01-02", "Settings");
    sandbox.file("p.md", "- [ ] 1. A\n  - [ ] 1.1 B\n    - **Verify**: looks right\n");
    run(&sandbox, HONEST, "").succeeds().says("its subtask 1.1 must be done first");
    assert!(!sandbox.read("p.md").contains("[x]"));
}

#[test]
fn a_task_may_change_only_the_progress_file() {
    let sandbox = planned(0);
    sandbox
        .file("p.md", "- [ ] 1.1 Create `./.progress.md`\n  - **Verify**: `grep -q Learned .progress.md`\n");
    run(&sandbox, "echo Learned > .progress.md", "").succeeds();
}

#[test]
fn a_broken_companion_is_named_before_any_work() {
    let sandbox = planned(1);
    run(sandbox.file(".ralph-state.json", "{"), HONEST, "").exits(2).says(".ralph-state.json");
    assert!(!sandbox.has("work-1.1.txt"));
}

#[test]
fn with_no_agent_named_no_check_is_run() {
    let sandbox = planned(1);
    sandbox.planc("run p.md --verify 'touch ../ran'").exits(2).says("task 1.1 needs an agent");
    assert!(!sandbox.has("../ran"));
}
