//! What real plans hold: subtasks by number, projects with no test yet, and code that is no check.

use super::{FIX, by_task, calculator, calls, run, subjects, ticks, with_agent};
use crate::support::Sandbox;

const DOUBLING: &str = "echo 'twice() { echo $(($1 * 2)); }' >> calc.sh";
const HALVING: &str = "echo 'half() { expr $1 / 2; }' >> calc.sh";
const TEST: &str = "mkdir -p tests; echo '. ./calc.sh; test $(twice 2) = 4' > tests/twice.sh";
const KIRO: &str = ".kiro/specs/calc/tasks.md";

fn without_tests(plan: &str) -> Sandbox {
    let sandbox = calculator(plan);
    sandbox.shell("git rm -qr tests; git commit -q --amend -m Plan").succeeds();
    sandbox
}

/// Runs a Kiro plan to its end, and returns the tasks that the agent was given.
fn asked_in(plan: &str, scripts: &[(&str, &str)]) -> String {
    let sandbox = calculator("");
    sandbox.shell(FIX).succeeds();
    sandbox.file(KIRO, plan).commit_on("2026-01-02", "Spec");
    sandbox.planc(&with_agent(&sandbox, KIRO, &by_task(scripts))).succeeds();
    assert!(!sandbox.read(KIRO).contains("[ ]"));
    calls(&sandbox)
}

#[test]
fn a_box_is_finished_by_the_boxes_numbered_under_it() {
    let plan = "- [ ] 1. Arithmetic\n  - All of it\n\n- [ ] 1.1 Add doubling\n\n- [ ] 1.2 Write tests\n\n- [ ] 11. Add halving\n";
    assert_eq!(asked_in(plan, &[("1.1", DOUBLING), ("1.2", TEST), ("11", HALVING)]), "1.1 1.2 11");
}

#[test]
fn a_box_with_only_tests_or_options_under_it_is_work_of_its_own() {
    for subtask in ["- [ ] 1.1 Write a test", "  - [ ] 1.1 Write a test", "  - [ ]* 1.1 Cover it"] {
        let plan = format!("- [ ] 1. Add doubling\n{subtask}\n");
        assert_eq!(asked_in(&plan, &[("1", DOUBLING), ("1.1", TEST)]), "1 1.1", "{subtask}");
    }
}

#[test]
fn tasks_may_come_before_a_projects_first_test() {
    let sandbox = without_tests("- [ ] T1 Add doubling\n- [ ] T2 Cover it\n");
    run(&sandbox, &by_task(&[("T1", DOUBLING), ("T2", TEST)]), "")
        .succeeds()
        .says("with no test to run yet: sh test.sh")
        .says("also proves: T1");
}

#[test]
fn no_test_is_no_pass_for_the_last_task_a_stated_check_or_a_new_test() {
    for (plan, agent) in [
        ("- [ ] T1 Add doubling\n", DOUBLING),
        ("- [ ] T1 Add doubling\n  - Verify: `sh test.sh`\n- [ ] T2 Cover it\n", DOUBLING),
        ("- [ ] T1 Cover adding\n- [ ] T2 Add doubling\n", "echo 'assert 2 + 2 == 4' > test_calc.py"),
    ] {
        let sandbox = without_tests(plan);
        run(&sandbox, agent, "--max-attempts 1").exits(1).says("ran no test");
        assert_eq!(ticks(&sandbox), 0, "{plan}");
    }
}

#[test]
fn a_suite_that_could_not_run_before_says_nothing_of_new_red_tests() {
    let sandbox = calculator("- [ ] T1 Write failing tests for doubling\n- [ ] T2 Add doubling\n");
    sandbox.file("test.sh", "echo 'cannot load the loader'; exit 1\n").commit_on("2026-01-02", "Break");
    run(&sandbox, TEST, "--max-attempts 1").exits(1).says("cannot load the loader");
    assert_eq!(ticks(&sandbox), 0);
}

#[test]
fn a_commits_subject_leaves_out_the_time_of_its_item() {
    let sandbox = calculator("- [ ] (2026-01-01 09:30Z) Fix the sign error\n");
    run(&sandbox, FIX, "").succeeds();
    assert_eq!(subjects(&sandbox), ["Fix the sign error"]);
}

#[test]
fn code_that_a_task_says_to_write_is_none_of_its_checks() {
    let plan = "- [ ] T1 Fix the sign error\n  - **Do**: Mend it, add validation: `if [ -n \"$ID\" ] && ! grep -q x ids; \
                then ID=; fi`. Test that `make nothing` and `npm test` still pass.\n  - **Verify**: `sh test.sh`\n";
    let report = run(&calculator(plan), FIX, "--json").succeeds().json();
    assert_eq!(report["tasks"][0]["checks"], serde_json::json!(["sh test.sh"]));
}

#[test]
fn a_lanes_setup_may_copy_from_the_checkout() {
    let sandbox = calculator("- [ ] 1. Arithmetic\n- [ ] 1.1 Fix the sign error\n");
    let checkout = sandbox.shell("pwd").stdout.trim().to_owned();
    let setup = format!("default_verify = ['sh test.sh']\nsetup = 'cp \"{checkout}/deps\" deps'\n");
    sandbox.file("planc.toml", setup).file(".gitignore", "deps\n").commit_on("2026-01-02", "Set up");
    let stopped = run(&sandbox, FIX, "--worktree").exits(2).says("could not be set up");
    assert!(!stopped.stdout.contains("awaits a person"));
    run(sandbox.file("deps", ""), FIX, "--worktree").succeeds();
    assert_eq!(ticks(&sandbox), 2);
}

#[test]
fn a_gate_needs_no_change_where_it_is_plainly_to_be_run() {
    for (title, order, status) in [
        ("Run full test suite regression check", "Compare the counts", 0),
        ("Local quality check", "Run all the linters", 0),
        ("Local quality check", "Write one", 1),
        ("Speed up adding", "Run a profiler, and act on it", 1),
    ] {
        let plan = format!("- [ ] 1.1 {title}\n  - **Do**: {order}\n  - **Verify**: `sh tests/zero.sh`\n");
        let ended = run(&calculator(&plan), "true", "").exits(status);
        ended.says(if status == 0 { "done, checked" } else { "nothing has changed" });
    }
}

#[test]
fn a_test_alone_does_not_show_that_named_code_is_already_done() {
    for (cited, status) in [("tests/twice.sh:1", 1), ("tests/twice.sh:1 calc.sh:2", 0)] {
        let sandbox = calculator(
            "- [ ] T1 Add doubling\n- [ ] T2 Double again\n  - Modify: `calc.sh`\n  - Modify: `tests/twice.sh`\n",
        );
        let (first, second) = (format!("{FIX}; {DOUBLING}; {TEST}"), format!("echo ALREADY DONE: {cited}"));
        let ended = run(&sandbox, &by_task(&[("T1", &first), ("T2", &second)]), "").exits(status);
        ended.says(if status == 0 { "2 tasks done" } else { "nothing has changed" });
    }
}
