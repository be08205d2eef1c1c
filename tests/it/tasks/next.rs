use serde_json::{Value, json};

use crate::support::{Sandbox, column};

fn ready(path: &str, text: &str) -> Value {
    column(
        &Sandbox::new().file(path, text).planc(&format!("next {path} --all --json")).succeeds().json(),
        "/id",
    )
}

#[test]
fn a_unit_comes_with_all_that_an_agent_needs() {
    let sandbox = Sandbox::new();
    let task = "- [ ] 1.2 [P] Parse\n  - **Files**: src/a.rs\n  - **Verify**: `cargo test a`";
    let next = sandbox
        .file("specs/a/tasks.md", format!("- [x] 1.1 Start\n{task}\n"))
        .planc("next --json")
        .succeeds()
        .json();
    let expected = json!({"plan": "specs/a/tasks.md", "id": "1.2", "title": "Parse", "body": task, "files": ["src/a.rs"], "verify": ["cargo test a"]});
    assert_eq!(next, expected);
    sandbox.assert_schema("next", &next);
}

#[test]
fn dependencies_and_parallel_marks_decide_what_can_start() {
    assert_eq!(
        ready("t.md", "- [ ] T001 a (depends on T002–T003)\n- [x] T002 b\n- [ ] T003 c\n"),
        json!(["T003"])
    );
    assert_eq!(ready("t.md", "- [ ] T001 [P] a\n- [ ] T002 [P] b\n- [ ] T003 c\n"), json!(["T001", "T002"]));
    assert_eq!(
        ready("t.md", "## Task 1: A\nDepends on: Task 2\n- [ ] a\n## Task 2: B\n- [ ] b\n- [ ] c\n"),
        json!(["2"])
    );
    assert_eq!(ready("t.md", "- [ ] 1.1 It depends on 2.0 of the library\n"), json!(["1.1"]));
}

#[test]
fn nested_units_come_before_their_parent_and_optional_ones_last() {
    let plan = "- [ ] 1. A\n  - [ ]* 1.1 B\n  - [ ] 1.2 C\n    - _Requirements: 9.9_\n- [ ] 2. D\n";
    assert_eq!(ready(".kiro/specs/a/tasks.md", plan), json!(["1.2"]));
    assert_eq!(ready(".kiro/specs/a/tasks.md", &plan.replacen("[ ] ", "[x] ", 2)), json!(["2"]));
}

#[test]
fn work_that_awaits_a_person_holds_nothing_up() {
    let plan = "## Phase 1\n- [x] a\n#### Manual Verification:\n- [ ] b\n## Phase 2\nDepends on: Phase 1\n- [ ] c\n## Post-Completion\n- [ ] d\n";
    assert_eq!(ready("t.md", plan), json!(["2"]));
}

#[test]
fn a_plan_that_cannot_be_worked_says_where() {
    let next = |text: &str| Sandbox::new().file("t.md", text).planc("next t.md").exits(2);
    next("# Nothing\n").says("t.md:1: the plan has no task");
    next("- [ ] T001 a\n- [ ] T002 b (depends on T009)\n").says("t.md:2: task T002 depends on T009");
    next("\n- [ ] T001 a (depends on T002)\n- [ ] T002 b (depends on T001)\n")
        .says("t.md:2: the dependencies form a cycle: T001 → T002 → T001");
}

#[test]
fn ids_may_have_several_parts() {
    for (first, second) in [("T1-001", "T1-002"), ("T1.1", "T1.2"), ("T-1", "T-2"), ("TASK-01", "TASK-02")] {
        let plan = format!("- [ ] {first} a (depends on {second})\n- [ ] **{second}** b\n");
        assert_eq!(ready("t.md", &plan), json!([second]));
    }
    assert_eq!(
        ready("t.md", "## T01: A\nNeeds time. Depends on T02\n- [ ] a\n## T02: B\n- [ ] b\n- [ ] c\n"),
        json!(["T02"])
    );
    assert_eq!(ready("t.md", "## Task 3：解析\n- [ ] a\n- [ ] b\n"), json!(["3"]));
}

#[test]
fn a_number_from_another_document_is_no_unknown_dependency() {
    assert_eq!(ready("t.md", "## Task 1: A\nDependencies: T009\n- [ ] a\n"), json!(["1"]));
    assert_eq!(
        ready("t.md", "- [ ] T001 [P] a (depends on 4.2)\n- [ ] T002 [P] b (depends on Phase 1)\n"),
        json!(["T001", "T002"])
    );
}

#[test]
fn boxes_without_ids_are_steps_of_their_task_in_any_folder() {
    assert_eq!(ready(".kiro/specs/a/tasks.md", "# P\n## Task 4: A\n- [ ] a\n- [ ] b\n"), json!(["4"]));
}

#[test]
fn a_task_with_its_own_id_is_a_task_at_any_heading_level() {
    let plan = "### T001: A\n- [x] a\n\n#### T002: B\nDependencies: T001\n- [ ] b\n";
    assert_eq!(ready("t.md", plan), json!(["T002"]));
}

#[test]
fn a_cycle_through_a_range_is_found() {
    let plan = "- [ ] T1 a\n- [ ] T2 b (depends on T4)\n- [ ] T3 c\n- [ ] T4 d (depends on T1-T3)\n";
    Sandbox::new().file("t.md", plan).planc("next t.md").exits(2).says("cycle: T2 → T4 → T2");
}
