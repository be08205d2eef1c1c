//! Which plans are live, and which of them comes first.

use serde_json::json;

use crate::support::{Sandbox, column};

fn lifecycle(sandbox: &Sandbox) -> String {
    sandbox.planc("status --json").succeeds().json()["plans"][0]["lifecycle"].as_str().unwrap().to_owned()
}

#[test]
fn a_folder_or_a_status_line_settles_it() {
    for (path, opening, expected) in [
        ("plans/p.md", "", "live"),
        ("docs/Plans/On-Hold/p.md", "", "parked"),
        ("docs/masterplans/_Archive/p.md", "", "closed"),
        ("docs/tasks/active/p.md", "", "live"),
        ("docs/tasks/completed/p.md", "", "closed"),
        ("specs/backlog/tasks.md", "", "live"),
        ("plans/done/p.md", "Status: on hold", "parked"),
        ("plans/p.md", "**Status:** ✅ Completed (2026-01-02)", "closed"),
        ("plans/p.md", "---\nstatus: on-hold\n---", "parked"),
        ("plans/p.md", "---\nstate: DONE\n---", "closed"),
        ("plans/p.md", "---\nstate: {a: 1}\n---", "live"),
        ("plans/p.md", "## Status\n\n- Current: `Completed`\n\n## Work", "closed"),
        ("plans/p.md", "Superseded by plan 9", "closed"),
        ("plans/p.md", "Status: completed phase 1", "live"),
        ("plans/p.md", "Status: not done", "live"),
        ("plans/p.md", "This plan is complete when the tests pass.", "live"),
    ] {
        let plan = format!("{opening}\n\n- [ ] a\n  Status: done\n");
        assert_eq!(lifecycle(Sandbox::new().file(path, plan)), expected, "{path} {opening}");
    }
}

#[test]
fn ticked_or_struck_out_is_complete_with_or_without_outcomes() {
    let execplan = "## Progress\n- [x] a\n## Decision Log\n## Surprises & Discoveries\n";
    for plan in [execplan, "- [x] a\n- [ ] ~~Delete the old one~~ (still in use)\n- [ ] Port it (cancelled)"]
    {
        let status = Sandbox::new().file("plans/p.md", plan).planc("status --json").json();
        let plan = &status["plans"][0];
        assert_eq!(
            json!([plan["state"], plan["lifecycle"], plan["total"]]),
            json!(["complete", "closed", 1])
        );
    }
    assert_eq!(lifecycle(Sandbox::new().file("plans/p.md", "- [ ] ~~Use Redis~~ Use Postgres")), "live");
}

#[test]
fn a_plan_is_shipped_once_the_files_that_it_foretold_are_committed() {
    let sandbox = Sandbox::repository();
    sandbox.file("README.md", "").commit_on("2026-01-01", "Start");
    let plan = "- [ ] Create `src/a.rs`\n- [ ] 解析器 `src/b.rs`\n";
    sandbox.file("plans/p.md", plan).commit_on("2026-01-01", "Plan");
    sandbox.file("src/a.rs", "").commit_on("2026-01-02", "First");
    assert_eq!(lifecycle(&sandbox), "live");
    sandbox.planc("next").succeeds().says("already committed (src/a.rs)");
    sandbox.shell("git checkout -qb side").succeeds();
    sandbox.file("src/b.rs", "").commit_on("2026-01-03", "Second");
    assert_eq!(lifecycle(&sandbox), "shipped");
    sandbox.planc("status").says("1 shipped; --all lists them");
    assert_eq!(sandbox.planc("next --json").succeeds().says("already committed").json(), json!(null));
    sandbox.shell("git checkout -q main").succeeds();
    assert_eq!(lifecycle(&sandbox), "live", "the work is only on another branch");
}

#[test]
fn other_work_on_its_files_does_not_ship_a_plan() {
    let sandbox = Sandbox::repository();
    sandbox
        .file("src/a.rs", "")
        .file("plans/p.md", "- [ ] Speed up `src/a.rs`")
        .commit_on("2026-01-01", "Start");
    sandbox.file("src/a.rs", "changed").commit_on("2026-06-01", "Other").commit_on("2026-07-01", "More");
    assert_eq!(lifecycle(&sandbox), "live");
}

#[test]
fn leftovers_are_not_live_once_the_owner_has_moved_on() {
    let boxes = "- [x] a\n- [x] b\n- [x] c\n- [x] d\n- [ ] e\n";
    let execplan = |outcome: &str| {
        format!("## Progress\n{boxes}## Decision Log\n## Outcomes & Retrospective\n{outcome}")
    };
    for (plan, expected) in
        [(boxes.to_owned(), "shipped"), (execplan("It shipped."), "closed"), (execplan(""), "live")]
    {
        let sandbox = Sandbox::repository();
        sandbox.file("plans/p.md", &plan).commit_on("2026-01-01", "Work").commit_on("2026-03-01", "Other");
        assert_eq!(lifecycle(&sandbox), expected);
        assert_eq!(lifecycle(sandbox.file("plans/p.md", format!("# Taken up again\n{plan}"))), "live");
    }
}

#[test]
fn two_later_plans_show_that_the_owner_has_moved_on() {
    let sandbox = Sandbox::repository();
    sandbox.file("plans/a.md", "- [x] a\n- [x] b\n- [x] c\n- [ ] d").file("plans/a.progress.md", "A log.");
    for (name, expected) in [("b", "live"), ("c", "live"), ("d", "shipped")] {
        sandbox.file(&format!("plans/{name}.md"), "- [x] a").file(name, "").commit_on("2026-01-01", "Work");
        assert_eq!(lifecycle(&sandbox), expected);
    }
    assert!(!sandbox.planc("status --all").stdout.contains("a.progress"));
}

#[test]
fn the_plan_last_worked_on_comes_first() {
    let sandbox = Sandbox::repository();
    for (name, day) in [("b", "2026-01-01"), ("c", "2026-01-03"), ("a", "2026-01-02")] {
        sandbox.file(&format!("plans/{name}.md"), "- [x] a\n- [ ] b\n").commit_on(day, "Work");
    }
    sandbox.file("plans/deferred/d.md", "- [ ] a").commit_on("2026-01-04", "Park");
    let paths = column(&sandbox.planc("status --json").json()["plans"], "/path");
    assert_eq!(paths, json!(["plans/c.md", "plans/a.md", "plans/b.md", "plans/deferred/d.md"]));
    assert_eq!(sandbox.planc("next --json").json()["plan"], "plans/c.md");
    assert_eq!(
        sandbox.file("plans/b.md", "- [x] a\n- [ ] b\n- [ ] c").planc("next --json").json()["plan"],
        "plans/b.md"
    );
}

#[test]
fn next_takes_the_name_that_status_prints() {
    let sandbox = Sandbox::new();
    sandbox.file("specs/a/tasks.md", "- [ ] T001 a").planc("status").says("specs/a ");
    assert_eq!(sandbox.planc("next specs/a --json").json()["plan"], "specs/a/tasks.md");
    sandbox.planc("spec specs/a --stdout").succeeds();
}

/// Commits `plan` at `path` beside some old code, then `commits` changes to another file, on `day`.
fn left_alone(path: &str, plan: &str, commits: usize, day: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("src/old.rs", "").commit_on("2026-01-01", "Start");
    sandbox.file(path, plan).commit_on("2026-01-01", "Plan");
    for count in 0..commits {
        sandbox.file("other.c", count.to_string()).commit_on(day, "Other");
    }
    sandbox
}

#[test]
fn a_plan_that_nobody_came_back_to_has_lapsed() {
    let unbuilt = "- [ ] Create `src/a.rs`\n- [ ] Create `src/b.rs`";
    for (path, plan, expected) in [
        ("plans/p.md", unbuilt, "parked"),
        ("plans/p.md", &format!("- [x] a\n{unbuilt}"), "parked"),
        ("plans/p.md", "- [x] a\n- [ ] b\n- [ ] c", "shipped"),
        ("plans/p.md", "- [x] a\n- [ ] b", "shipped"),
        ("plans/p.md", "Rework `src/old.rs`.", "parked"),
        ("openspec/changes/p/tasks.md", unbuilt, "parked"),
    ] {
        assert_eq!(lifecycle(&left_alone(path, plan, 10, "2026-03-01")), expected, "{path} {plan}");
    }
    assert_eq!(lifecycle(&left_alone("plans/p.md", unbuilt, 10, "2026-01-10")), "live");
    let waiting_its_turn = left_alone("openspec/changes/p/tasks.md", unbuilt, 10, "2026-02-10");
    assert_eq!(lifecycle(&waiting_its_turn), "live");
    left_alone("plans/p.md", unbuilt, 10, "2026-03-01").planc("next").succeeds().says("1 plan is parked");
}

#[test]
fn a_lapsed_execplan_is_still_stale_in_the_digest() {
    let plan =
        "## Progress\n- [x] (2026-01-01) a\n- [ ] b\n- [ ] c\n## Decision Log\n## Outcomes & Retrospective\n";
    let sandbox = left_alone("docs/plans/p.md", plan, 10, "2026-03-01");
    assert_eq!(lifecycle(&sandbox), "parked");
    sandbox.planc("digest --all").says("STALE_ACTIVE_PLAN");
    sandbox.planc("check --fail-on warn").succeeds();
}

#[test]
fn a_clean_up_is_no_work_on_a_plan() {
    let sandbox = Sandbox::repository();
    let write_all = |text: &str| {
        for folder in ["a", "b", "c", "d", "e"] {
            sandbox.file(&format!("{folder}/README.md"), text);
        }
        sandbox.file("plans/p.md", format!("{text}\n\n- [x] a\n- [x] b\n- [x] c\n- [ ] d"))
    };
    write_all("Old name").commit_on("2026-01-01", "Work");
    assert_eq!(lifecycle(write_all("New name").commit_on("2026-03-01", "Rename the project")), "shipped");
}

#[test]
fn a_leftover_copy_of_an_archived_plan_is_closed() {
    let (sandbox, plan) = (Sandbox::repository(), "- [x] a\n- [ ] b");
    sandbox.file("specs/limit/tasks.md", plan).commit_on("2026-01-01", "Work");
    sandbox.file("specs/archive/2026-01-02-limit/tasks.md", plan).commit_on("2026-01-02", "Archive");
    assert_eq!(lifecycle(&sandbox), "closed");
    sandbox.file("specs/limit/tasks.md", "- [ ] c").commit_on("2026-01-03", "Begin anew");
    assert_eq!(lifecycle(&sandbox), "live");
}

#[test]
fn optional_tasks_keep_no_plan_live() {
    for (plan, expected) in [("- [x] 1. a\n- [ ]* 2. b", "closed"), ("- [ ]* 1. a", "live")] {
        assert_eq!(lifecycle(Sandbox::new().file(".kiro/specs/a/tasks.md", plan)), expected);
    }
}

#[test]
fn a_plan_with_no_tick_that_came_with_its_work_is_shipped() {
    for (subject, expected) in [("Add rate limits", "shipped"), ("Mend the build", "live")] {
        let sandbox = Sandbox::repository();
        sandbox.file("README.md", "").commit_on("2026-01-01", "Start");
        sandbox.file("plans/rate-limits.md", "- [ ] Count the calls").file("a.rs", "").file("b.rs", "");
        assert_eq!(lifecycle(sandbox.commit_on("2026-01-02", subject)), expected);
    }
    let sandbox = Sandbox::repository();
    sandbox.file("a.rs", "").file("b.rs", "").file("c.rs", "").commit_on("2026-01-01", "Work");
    sandbox.file("plans/p.md", "- [ ] Create `a.rs`\n- [ ] Create `b.rs`\n- [ ] Create `c.rs`");
    assert_eq!(lifecycle(sandbox.commit_on("2026-01-02", "Keep the plan")), "shipped");
}

#[test]
fn a_merge_hands_in_a_plan_that_is_nearly_done() {
    let sandbox = Sandbox::repository();
    sandbox.file("README.md", "").commit_on("2026-01-01", "Start");
    sandbox.shell("git checkout -qb side").succeeds();
    sandbox.file("plans/p.md", "- [x] a\n".repeat(9) + "- [ ] b").commit_on("2026-01-01", "Work");
    let others = "git checkout -q main; for it in $(seq 60); do git commit -q --allow-empty -m Other; done";
    let on_the_day = "export GIT_COMMITTER_DATE=2026-01-02T12:00:00Z";
    sandbox.shell(&format!("{on_the_day}; {others}; git checkout -q side")).succeeds();
    assert_eq!(lifecycle(&sandbox), "live", "other people's commits do not build on it");
    sandbox.shell(&format!("{on_the_day}; git checkout -q main; git merge -q --no-edit side")).succeeds();
    assert_eq!(lifecycle(&sandbox), "shipped");
    sandbox.planc("check --fail-on warn").succeeds();
}

#[test]
fn the_calendar_closes_no_plan_that_was_the_last_work() {
    let plan = "## Progress\n- [x] a\n- [x] b\n- [x] c\n- [ ] d\n## Decision Log\n## Outcomes & Retrospective\nIt works.";
    assert_eq!(lifecycle(&left_alone("plans/p.md", plan, 0, "")), "live");
}

#[test]
fn next_says_that_a_task_was_passed_over() {
    let sandbox = Sandbox::new();
    sandbox
        .file("plans/p.md", "- [ ] a\n- [x] b\n- [x] c\n- [x] d")
        .planc("next")
        .says("3 later boxes are ticked");
    let in_order = sandbox.file("plans/p.md", "- [x] a\n- [x] b\n- [x] c\n- [ ] d").planc("next");
    assert!(!in_order.stderr.contains("passed over"));
}

#[test]
fn a_fresh_status_of_under_way_outweighs_the_commits() {
    for (status, day, expected) in [
        ("In progress", "2026-01-03", "live"),
        ("Draft", "2026-01-03", "shipped"),
        ("In progress", "2026-03-01", "shipped"),
    ] {
        let sandbox = Sandbox::repository();
        sandbox.file("README.md", "").commit_on("2026-01-01", "Start");
        sandbox.file("plans/rate-limits.md", format!("Status: {status}\n\n- [ ] Count the calls"));
        sandbox.file("a.rs", "").file("b.rs", "").commit_on("2026-01-02", "Add rate limits");
        assert_eq!(lifecycle(sandbox.file("c.rs", "").commit_on(day, "Other")), expected, "{status} {day}");
    }
}

#[test]
fn other_work_on_the_same_day_leaves_checks_behind_sooner_than_changes() {
    let ticked = |count| "- [x] Add a part\n".repeat(count);
    let (check, change) = ("- [ ] Check the page\n", "- [ ] Add the export\n");
    for (plan, commits, expected) in [
        (ticked(9) + check, 1, "live"),
        (ticked(9) + check, 2, "shipped"),
        (ticked(9) + change, 4, "live"),
        (ticked(9) + change, 5, "shipped"),
        (ticked(3) + &check.repeat(2), 5, "shipped"),
        (ticked(3) + &change.repeat(2), 5, "live"),
        (change.repeat(2) + &ticked(3), 2, "shipped"),
    ] {
        assert_eq!(
            lifecycle(&left_alone("plans/p.md", &plan, commits, "2026-01-01")),
            expected,
            "{commits} after {plan}"
        );
    }
}

#[test]
fn updates_of_dependencies_are_no_other_work() {
    let sandbox = left_alone("plans/p.md", &("- [x] a\n".repeat(9) + "- [ ] Check it"), 0, "2026-01-01");
    for version in ["1", "2", "3"] {
        sandbox
            .file("package.json", version)
            .file("package-lock.json", version)
            .commit_on("2026-01-02", "Bump");
    }
    assert_eq!(lifecycle(&sandbox), "live");
}

#[test]
fn a_plan_that_is_never_ticked_stays_live_while_much_of_it_does_not_show() {
    let plan = "- [ ] Create `src/a.rs`\n- [ ] Create `src/b.rs`\n- [ ] Create `src/c.rs`\n";
    for (last, expected) in [
        ("Create `src/d.rs`", "live"),
        ("Add search\n- [ ] Add export\n- [ ] Add import\n- [ ] Add help", "live"),
        ("Update `src/old.rs`", "shipped"),
    ] {
        let sandbox = left_alone("plans/p.md", &format!("{plan}- [ ] {last}"), 0, "2026-01-01");
        sandbox
            .file("src/a.rs", "")
            .file("src/b.rs", "")
            .file("src/c.rs", "")
            .commit_on("2026-01-02", "Work");
        assert_eq!(lifecycle(&sandbox), expected, "{last}");
    }
}
