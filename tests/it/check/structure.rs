use super::findings;
use crate::support::Sandbox;

/// The plan fires the finding, and no longer does once `from` is replaced by `to`.
#[track_caller]
fn check(name: &str, plan: &str, expected: &str, (from, to): (&str, &str)) {
    let sandbox = Sandbox::new();
    assert_eq!(findings(sandbox.file("f", "a").file(name, plan), "--no-git --all"), [expected]);
    assert_eq!(findings(sandbox.file(name, plan.replacen(from, to, 1)), "--no-git --all"), [""; 0]);
}

#[test]
fn each_rule_of_a_task_plan() {
    let check = |plan, expected, repair| check("plans/p.md", plan, expected, repair);
    check("- [ ] T001 a\n- [ ] T001 b", "DUPLICATE_TASK_ID:2", ("T001", "T002"));
    check("- [ ] T001 a (depends on T009)\n- [ ] T002 b", "UNKNOWN_DEPENDENCY:1", ("T009", "T002"));
    check(
        "- [ ] T001 a (depends on T002)\n- [ ] T002 b (depends on T001)",
        "DEPENDENCY_CYCLE:1",
        ("depends on", "like"),
    );
    check("- [ ] T001 a\n- [x] T002 b (depends on T001)", "TICKED_WITH_OPEN_DEPENDENCY:2", ("[ ]", "[x]"));
    check("- [x] 1. a\n  - [ ] 1.1 b", "TICKED_WITH_OPEN_SUBTASK:1", ("[ ]", "[ ]*"));
    check(
        "- [ ] T001 [P] Add a in src/a.py\n- [ ] T002 [P] Add b in src/a.py",
        "PARALLEL_TASKS_SHARE_FILE:2",
        ("[P] ", ""),
    );
    check("---\ntotal_tasks: 3\n---\n- [ ] a", "TASK_COUNT_WRONG:2", ("3", "1"));
    check("---\ntitle: a: b\n---\n- [ ] a", "FRONTMATTER_INVALID:2", ("a: b", "a"));
    check("# Idea", "PLAN_HAS_NO_TASKS:1", ("#", "- [ ]"));
    check("- [ ] \0", "PLAN_UNREADABLE:1", ("\0", "a"));
}

#[test]
fn each_rule_of_an_edit_plan() {
    let plan = "[[tasks.TASK-1.changes]]\nfile = 'f'\nbefore = 'x'\nafter = 'y'";
    check("plans/p.toml", plan, "EDIT_DOES_NOT_MATCH:1", ("'x'", "'a'"));
    check(
        "plans/p.toml",
        &plan.replace("before = 'x'", "befor = 'a'"),
        "EDIT_PLAN_MALFORMED:3",
        ("befor", "before"),
    );
}

#[test]
fn a_spec_is_out_of_date_after_an_edit_but_not_after_a_tick() {
    let sandbox = Sandbox::new();
    sandbox.file("plans/p.md", "- [ ] a\n- [ ] b").planc("spec plans/p.md").succeeds();
    assert!(findings(sandbox.file("plans/p.md", "- [x] a\n- [ ] b"), "").is_empty());
    assert_eq!(findings(sandbox.file("plans/p.md", "- [x] a\n- [ ] c"), ""), ["SPEC_OUT_OF_DATE:1"]);
}

#[test]
fn settings_and_comments_silence_a_finding() {
    let sandbox = Sandbox::new();
    let plan = "- [ ] T001 a\n- [ ] T001 b <!-- planc-ignore DUPLICATE_TASK_ID -->\n- [ ] T001 c\n\n<!-- planc-ignore DUPLICATE_TASK_ID -->\n\n- [ ] T001 d\n";
    assert_eq!(findings(sandbox.file("plans/p.md", plan), ""), ["DUPLICATE_TASK_ID:3"]);
    sandbox.planc("check").exits(1);
    sandbox.file("planc.toml", "[rules]\nDUPLICATE_TASK_ID = 'warn'").planc("check").succeeds();
    sandbox.planc("check --fail-on warn").exits(1);
    sandbox
        .file("planc.toml", "[rules]\nDUPLICATE_ID = 'off'")
        .planc("check")
        .exits(2)
        .says("planc.toml: there is no rule");
}

#[test]
fn an_execplan_gets_the_findings_of_its_digest() {
    let sandbox = Sandbox::new();
    sandbox.file("docs/plans/1.md", include_str!("../../../examples/1-search-notes.md"));
    let digest = sandbox.planc("digest --all --today 2027-01-01").json();
    let mut expected: Vec<&str> = digest["plans"][0]["health"]["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["code"].as_str().unwrap())
        .collect();
    let mut found: Vec<String> = findings(&sandbox, "--all --today 2027-01-01")
        .iter()
        .map(|finding| finding.split(':').next().unwrap().to_owned())
        .collect();
    found.sort();
    expected.sort_unstable();
    assert!(found == expected && found.len() > 2, "{found:?}");
}

#[test]
fn a_range_repeats_no_id_and_a_plan_without_boxes_has_no_count() {
    let sandbox = Sandbox::new();
    sandbox.file("plans/p.md", "- [ ] T001 a\n- [ ] T002 b\n- [ ] T001–T002 are reviewed");
    sandbox.file("plans/q.md", "---\ntotal_tasks: 1\n---\n## Notes");
    assert_eq!(findings(&sandbox, "--all"), ["PLAN_HAS_NO_TASKS:1"]);
}

#[test]
fn a_plan_is_found_by_its_name() {
    for (name, expected) in [
        ("docs/login/ExecPlan.md", 1),
        ("docs/LoginPlan.md", 1),
        ("notes/tasks-login.md", 1),
        ("specs/workflows/tasks.md", 1),
        ("docs/floorplan.md", 0),
        ("fixtures/specs/login/tasks.md", 0),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.file(name, "- [ ] a").planc("check --json").json()["plans"], expected, "{name}");
    }
}
