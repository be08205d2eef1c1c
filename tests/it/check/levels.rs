//! What `check` lists by default, with `--all` and with `--since`.

use super::findings;
use crate::support::Sandbox;

const EXECPLAN: &str = "# Export\n\n## Progress\n\n- [x] (2026-03-02) Export\n- [ ] Mail it\n\n\
    ## Surprises & Discoveries\n\n## Decision Log\n\n## Outcomes & Retrospective\n";

#[test]
fn the_calendar_brings_no_error_and_form_is_a_note() {
    let sandbox = Sandbox::new();
    sandbox.file("plans/p.md", EXECPLAN);
    assert_eq!(findings(&sandbox, "--today 2026-03-03"), [""; 0]);
    sandbox.planc("check --today 2026-03-03").succeeds().says("1 note (--all lists them)");
    assert_eq!(findings(&sandbox, "--today 2026-03-03 --all"), ["MISSING_SECTION:1"]);
    sandbox.planc("check --today 2030-01-01").succeeds().says("warning[STALE_ACTIVE_PLAN]");
    sandbox
        .file("planc.toml", "[rules]\nMISSING_SECTION = 'error'")
        .planc("check")
        .exits(1)
        .says("error[MISSING_SECTION]");
}

#[test]
fn a_plan_that_is_not_live_keeps_only_what_hides_its_content() {
    let sandbox = Sandbox::new();
    sandbox.file("plans/deferred/p.md", EXECPLAN).file("plans/done/q.md", "- [ ] T001 a\n- [ ] T001 b");
    assert_eq!(findings(&sandbox, "--all --today 2030-01-01"), [""; 0]);
    assert_eq!(findings(sandbox.file("plans/done/q.md", "<!--\n- [ ] a"), ""), ["UNCLOSED_BLOCK:1"]);
}

#[test]
fn a_shipped_plan_gets_one_finding_unless_nobody_ticks() {
    let sandbox = Sandbox::repository();
    let ship = |name: &str| {
        let plan = format!("- [ ] Create `src/{name}_a.rs`\n- [ ] Create `src/{name}_b.rs`");
        sandbox.file(&format!("plans/{name}.md"), plan).commit_on("2026-01-01", "Plan");
        sandbox
            .file(&format!("src/{name}_a.rs"), "")
            .file(&format!("src/{name}_b.rs"), "")
            .commit_on("2026-01-01", "Work");
    };
    ship("one");
    assert_eq!(findings(&sandbox, ""), ["WORK_DONE_BUT_UNTICKED:1"]);
    ship("two");
    ship("three");
    assert_eq!((findings(&sandbox, "").len(), findings(&sandbox, "--all").len()), (0, 3));
}

#[test]
fn a_stale_path_is_a_note_once_the_owner_has_moved_on() {
    let sandbox = Sandbox::repository();
    sandbox
        .file("plans/p.md", "- [x] Create `lib/quota.ts`")
        .file("app/quota.ts", "")
        .commit_on("2026-01-01", "Work");
    assert_eq!(findings(&sandbox, ""), ["TICKED_PATH_STALE:1"]);
    sandbox.file("more.c", "").commit_on("2026-03-01", "More");
    assert_eq!((findings(&sandbox, "").len(), findings(&sandbox, "--all").len()), (0, 1));
}

#[test]
fn an_edit_plan_that_was_carried_out_is_closed() {
    let plan = "[[tasks.TASK-1.changes]]\nfile = 'f'\nbefore = 'old'\nafter = 'new'";
    for (middle, expected) in [("new", 0), ("drifted", 1)] {
        let sandbox = Sandbox::repository();
        sandbox.file("f", "old").file("plans/p.toml", plan).commit_on("2026-01-01", "Plan");
        sandbox
            .file("f", middle)
            .commit_on("2026-01-02", "Change")
            .file("f", "later")
            .commit_on("2026-01-03", "More");
        assert_eq!(findings(&sandbox, "").len(), expected, "{middle}");
    }
}

#[test]
fn since_reports_only_what_is_new() {
    let sandbox = Sandbox::repository();
    let old = "- [x] Create `src/a.rs`\n- [ ] Create `src/b.rs`\n";
    sandbox.file("plans/p.md", old).file("plans/bytes.md", b"\xff").commit_on("2026-01-01", "Old");
    sandbox.planc("check").exits(1);
    sandbox.planc("check --since HEAD --fail-on warn").succeeds();
    sandbox.shell("mkdir plans/done; git mv plans/p.md plans/done").succeeds();
    sandbox
        .file("plans/done/p.md", format!("# Moved\n\n{}", old.replace("[ ]", "[x]")))
        .commit_on("2026-01-02", "Tick");
    sandbox.file("plans/q.md", "- [ ] T001 a\n- [ ] T001 b");
    assert_eq!(findings(&sandbox, "--since HEAD~"), ["TICKED_FILE_NEVER_EXISTED:4", "DUPLICATE_TASK_ID:2"]);
    sandbox.planc("check --since nowhere").exits(2).says("git knows no commit nowhere");
}

#[test]
fn a_stale_path_in_an_archive_is_a_note() {
    let sandbox = Sandbox::repository();
    sandbox
        .file("plans/archive/p.md", "- [x] Create `lib/quota.ts`")
        .file("app/quota.ts", "")
        .commit_on("2026-01-01", "Work");
    assert_eq!(findings(&sandbox, ""), [""; 0]);
    assert_eq!(findings(&sandbox, "--all"), ["TICKED_PATH_STALE:1"]);
}

#[test]
fn a_plan_is_not_stale_while_its_whole_repository_rests() {
    let sandbox = Sandbox::repository();
    sandbox.file("docs/plans/p.md", EXECPLAN).commit_on("2026-01-01", "Plan");
    assert_eq!(findings(&sandbox, "--today 2030-01-01"), [""; 0]);
    sandbox
        .file("a.c", "")
        .commit_on("2026-03-01", "Other")
        .planc("check --today 2030-01-01")
        .says("warning[STALE_ACTIVE_PLAN]");
}

#[test]
fn committed_work_is_a_warning_only_where_there_is_a_box_to_tick_for_it() {
    for (task, expected) in [
        ("- [ ] Create `src/a.rs`\n## Task 2: Tell\n- [ ] Create `src/b.rs`", 1),
        ("- [x] Create `src/a.rs`\n- [ ] Deploy it\n## Task 2: Tell\n- [ ] Create `src/b.rs`", 0),
        ("Create `src/a.rs`.\n## Task 2: Tell\nWrite to the users.", 0),
    ] {
        let sandbox = Sandbox::repository();
        sandbox.file("README.md", "").commit_on("2026-01-01", "Start");
        sandbox.file("plans/p.md", format!("## Task 1: Add\n\n{task}\n")).commit_on("2026-01-01", "Plan");
        sandbox.file("src/a.rs", "").commit_on("2026-01-02", "Work");
        assert_eq!(findings(&sandbox, "").len(), expected, "{task}");
    }
}
