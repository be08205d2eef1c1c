use super::{planned, task};
use crate::support::Sandbox;

#[test]
fn a_task_is_ticked_only_when_its_check_passes_and_no_other_byte_changes() {
    let sandbox = planned(0);
    let plan = format!("\u{feff}{}{}", task("1.1"), task("1.2")).replace('\n', "\r\n");
    sandbox
        .file("p.md", &plan)
        .commit_on("2026-01-02", "Tasks")
        .planc("done p.md 1.2")
        .exits(1)
        .says("nothing has changed");
    sandbox
        .file("work-1.2.txt", "not yet")
        .planc("done p.md 1.2")
        .exits(1)
        .says("`grep -q done work-1.2.txt` exited with 1");
    assert_eq!(sandbox.read("p.md"), plan);
    sandbox.file("work-1.2.txt", "done").commit_on("2026-01-03", "Work");
    sandbox.assert_schema("done", &sandbox.planc("done p.md 1.2 --json").succeeds().json());
    assert_eq!(sandbox.read("p.md"), plan.replace("[ ] 1.2", "[x] 1.2"));
    sandbox.planc("done p.md 9").exits(2).says("no task 9");
}

#[test]
fn only_a_person_ticks_what_no_command_can_check() {
    let sandbox = with_work(
        "## Phase 1\n- [ ] a\n#### Manual Verification\n- [ ] b\n## Phase 2\n- [ ] c\n\nVerify: looks right\n",
    );
    sandbox.planc("done p.md 1").succeeds().says("await a person");
    sandbox.planc("done p.md 2").exits(1).says("--manual");
    assert_eq!(sandbox.read("p.md").matches("[x]").count(), 1);
    sandbox.shell("planc done p.md 1 --manual && planc done p.md 2 --manual").succeeds();
    assert!(!sandbox.read("p.md").contains("[ ]"));
}

#[test]
fn a_parent_is_ticked_with_its_last_subtask() {
    let sandbox = with_work("- [ ] 1. A\n  - [x] 1.1 B\n  - [-] 1.2 C\n");
    sandbox.planc("done p.md 1").exits(1).says("task 1.2 must be done first");
    sandbox.planc("done p.md 1.2").succeeds();
    assert_eq!(sandbox.read("p.md").matches("[x]").count(), 3);
}

#[test]
fn an_execplan_item_gets_the_date_once() {
    let plan = include_str!("../../../examples/1-search-notes.md");
    let sandbox = with_work(plan);
    sandbox.planc("done p.md 3").succeeds();
    let dated = sandbox.read("p.md");
    assert_eq!(dated.len(), plan.len() + " (2026-01-01)".len());
    let mut reopened = dated.clone();
    let mark = dated.rfind("- [x]").unwrap();
    reopened.replace_range(mark..mark + 5, "- [ ]");
    sandbox.file("p.md", reopened).planc("done p.md 3").succeeds();
    assert_eq!(sandbox.read("p.md"), dated);
}

#[test]
fn a_criterion_whose_command_was_not_run_stays_open() {
    let sandbox = Sandbox::new();
    let plan =
        "## Phase 1\n#### Automated Verification\n- [ ] `test -f p.md`\n- [ ] Healthy: `curl localhost:1`\n";
    sandbox.file("p.md", plan).planc("done p.md 1").succeeds().says("await a person");
    assert_eq!(sandbox.read("p.md"), plan.replacen("[ ]", "[x]", 1));
    sandbox.planc("spec p.md --stdout").succeeds().says("curl localhost:1");
}

#[test]
fn an_execplans_last_item_gets_no_check_in_place_of_the_stated_one() {
    let plan = include_str!("../../../examples/1-search-notes.md").replace("[ ] M2: Add", "[x] M2: Add");
    for (validation, code, said) in [
        ("Run `sh accept.sh` and expect it to pass.", 1, "`sh accept.sh` exited"),
        ("Run:\n\n    sh accept.sh", 1, "`sh accept.sh` exited"),
        ("Run `sh accept.sh`; it fails before the change and passes after.", 1, "`sh accept.sh` exited"),
        ("Run `curl -f localhost:3000/search`.", 1, "--manual"),
        ("Run `pytest <file>` and expect it to pass.", 1, "--manual"),
        ("Run `npm install`. The page does what `curl localhost:1` does.", 0, "is ticked"),
    ] {
        with_work(&plan.replace("Run `cargo test` and expect it to pass.", validation))
            .file("accept.sh", "exit 1")
            .planc("done p.md 4")
            .exits(code)
            .says(said);
    }
}

#[test]
fn half_of_a_verify_field_ticks_nothing() {
    for other in
        ["`curl -f localhost:3000/health`", "`pytest <file>`", "`rg old src` finds nothing outside the docs"]
    {
        let sandbox = Sandbox::new();
        sandbox.file("p.md", format!("- [ ] 1.1 A\n  - **Verify**: `test -f p.md` and {other}\n"));
        sandbox.planc("done p.md 1.1").exits(1).says("--manual");
        sandbox.planc("run p.md --dry-run").succeeds().says("For a person");
        assert_eq!(sandbox.planc("spec p.md --stdout").json()["sections"][0]["verify"][0], "test -f p.md");
        sandbox.planc("done p.md 1.1 --manual").succeeds();
    }
}

#[test]
fn a_persons_word_gets_past_a_failing_check_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.file("p.md", "- [ ] 1.1 A\n  - **Verify**: `test -f a`\n");
    sandbox.planc("done p.md 1.1 --manual").succeeds().says("although `test -f a` exited").says("vouched");
}

#[test]
fn outside_git_only_a_stated_check_can_tick() {
    let sandbox = Sandbox::new();
    sandbox.file("planc.toml", "default_verify = ['true']").file("p.md", "- [ ] Add a limit\n");
    sandbox.planc("done p.md 1").exits(1).says("outside git");
    sandbox.planc("done p.md 1 --verify 'test -f p.md'").succeeds().says("checked");
}

#[test]
fn the_work_is_measured_from_the_last_committed_tick() {
    let sandbox = with_work("- [ ] Add a limit\n- [ ] Add a quota\n");
    sandbox.commit_on("2026-01-02", "Work").planc("done p.md 1").succeeds().says("checked");
    sandbox.commit_on("2026-01-03", "Tick").planc("done p.md 2").exits(1).says("nothing has changed");
    sandbox.planc("done p.md 2 --base HEAD~2").succeeds();
}

#[test]
fn one_uncommitted_change_earns_one_tick() {
    let sandbox = with_work("- [ ] Add a limit\n- [ ] Add a quota\n");
    sandbox.planc("done p.md 1").succeeds();
    sandbox.planc("done p.md 2").exits(1).says("nothing has changed since task 1");
    sandbox.file("code.sh", "echo more").planc("done p.md 2").succeeds();
}

/// A committed plan whose default check passes, and an uncommitted change to some code.
fn with_work(plan: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox
        .file("planc.toml", "default_verify = ['true']")
        .file("p.md", plan)
        .commit_on("2026-01-01", "Plan");
    sandbox.file("code.sh", "echo work");
    sandbox
}
