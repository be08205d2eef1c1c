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
        ("specs/backlog/tasks.md", "", "live"),
        ("plans/done/p.md", "Status: on hold", "parked"),
        ("plans/p.md", "**Status:** ✅ Completed (2026-01-02)", "closed"),
        ("plans/p.md", "---\nstatus: on-hold\n---", "parked"),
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
