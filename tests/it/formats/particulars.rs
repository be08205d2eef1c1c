//! What is particular to each tool.

use serde_json::json;

use super::{HONEST, committed, project, run, samples, standing};
use crate::support::column;

#[test]
fn a_gsd_plan_waits_for_the_summary_of_the_plan_that_it_depends_on() {
    let later = ".planning/phases/02-web/02-01-PLAN.md";
    let text = "---\ndepends_on: [\"01-01\"]\n---\n<task type=\"checkpoint:decision\">\n<decision>Which host?</decision>\n</task>\n\
                <task>\n<name>Add the site</name>\n</task>\n";
    let sandbox = project(&[samples::GSD.files[0], (later, text)]);
    let first = sandbox.planc(&format!("next {} --json", samples::GSD.plan)).json();
    assert_eq!(first["verify"], json!(["test -f work-1.txt && grep -q done work-1.txt"]));
    assert_eq!(first["files"], json!(["work-1.txt"]));
    run(&sandbox, samples::GSD.plan, HONEST, "").succeeds();
    assert_eq!(standing(&sandbox, later), "blocked 0/2 -");
    sandbox.planc(&format!("next {later}")).says("plan 01-01 must be finished first");
    sandbox.planc(&format!("done {} 3 --manual", samples::GSD.plan)).succeeds();
    sandbox.shell("git show HEAD:.planning/phases/01-shop/01-01-SUMMARY.md").says("2. Add the till");
    assert_eq!(standing(&sandbox, later), "not_started 0/2 -");
    sandbox.planc(&format!("done {later} 1 --manual")).succeeds();
    assert_eq!(standing(&sandbox, later), "active 1/2 2");
}

#[test]
fn task_master_runs_the_current_tag_with_its_subtasks_even_in_lanes() {
    let plan = samples::TASK_MASTER.plan;
    let tasks = json!({
        "master": {"tasks": [{"id": 1, "title": "Leave this", "status": "pending"}]},
        "web": {"tasks": [
            {"id": "1", "title": "Add the site", "subtasks": [
                {"id": 1, "title": "Add the page", "status": "pending", "dependencies": [2]},
                {"id": 2, "title": "Add the host", "status": "pending", "details": null},
            ]},
            {"id": 2, "title": "Add fax", "status": "deferred", "subtasks": [{"id": 1, "title": "Dial"}]},
            {"id": 3, "title": "Add telex", "status": "cancelled"},
            {"id": 4, "title": "Add mail", "status": "pending", "dependencies": [9]},
        ]},
    });
    let state = (".taskmaster/state.json", r#"{"currentTag": "web"}"#);
    let sandbox = project(&[(plan, &format!("{tasks:#}")), state, (".gitignore", "state.json\n")]);
    sandbox.planc("check").exits(1).says("UNKNOWN_DEPENDENCY").says("tasks.json:");
    run(&sandbox, plan, HONEST, "--jobs 2").succeeds().says("its status is deferred");
    assert_eq!(committed(&sandbox), ["1.2", "1.1"]);
    assert_eq!(standing(&sandbox, plan), "active 3/6 -");
    let after: serde_json::Value = serde_json::from_str(&sandbox.read(plan)).unwrap();
    assert_eq!((&after["master"], &after["web"]["tasks"][0]["status"]), (&tasks["master"], &json!("done")));
}

#[test]
fn a_backlog_parent_is_work_of_its_own_and_an_agents_notes_stay() {
    let child = "---\nid: task-1.1\ntitle: Add the drawer\nstatus: To Do\nparent_task_id: task-1\n---\n";
    let parent =
        ("backlog/tasks/task-1 - Till.md", "---\nid: task-1\ntitle: Add the till\nstatus: To Do\n---\n");
    let sandbox = project(&[parent, ("backlog/tasks/task-1.1 - Drawer.md", child)]);
    let noting = format!(
        "{HONEST}; echo \"It is oak, $id.\" >> '{}'; echo > 'backlog/tasks/task-7 - New.md'",
        parent.0
    );
    run(&sandbox, "backlog", &noting, "").succeeds();
    assert_eq!(committed(&sandbox), ["task-1.1", "task-1"]);
    assert!(
        sandbox.read(parent.0).ends_with("status: Done\n---\nIt is oak, task-1.1.\nIt is oak, task-1.\n")
    );
    assert!(!sandbox.has("backlog/tasks/task-7 - New.md"));
    sandbox.planc(&format!("next '{}'", parent.0)).exits(2).says("one task of the plan backlog/tasks");
}

#[test]
fn a_bmad_storys_status_outranks_its_boxes() {
    let (plan, sprint) = (samples::BMAD.plan, "_bmad-output/implementation-artifacts/sprint-status.yaml");
    let story = |status: &str, mark: &str| {
        format!("# Story\n\n{status}\n\n## Tasks\n\n- [{mark}] Task 1: Add the cart\n")
    };
    for (status, mark, expected) in [
        ("Status: done", " ", "complete 0/0 -"),
        ("## Status\n\nDone", "x", "complete 1/1 -"),
        ("**Status:** in-progress", "x", "active 1/1 -"),
        ("Status: review", " ", "not_started 0/1 -"),
    ] {
        assert_eq!(standing(&project(&[(plan, &story(status, mark))]), plan), expected, "{status}");
    }
    let stories = "development_status:\n  # The shop\n  epic-1: in-progress\n  1-1-door: done\n  1-2-shop: ready-for-dev # soon\n";
    let sandbox = project(&[(plan, &story("Status: ready-for-dev", " ")), (sprint, stories)]);
    let noting = format!("{HONEST}; sed -i 's/\\[ \\]/[x]/' {plan}; printf '\\nIt is oak.\\n' >> {plan}");
    run(&sandbox, plan, &noting, "").succeeds();
    assert_eq!(sandbox.read(plan), story("Status: review", "x") + "\nIt is oak.\n");
    assert_eq!(sandbox.read(sprint), stories.replace("ready-for-dev", "review"));
    assert_eq!(standing(&sandbox, sprint), "active 1/2 -");
}

#[test]
fn a_conductor_track_is_ticked_with_its_last_task() {
    let sandbox = project(samples::CONDUCTOR.files);
    for id in samples::CONDUCTOR.ids {
        assert!(sandbox.read("conductor/tracks.md").starts_with("## [~]"));
        sandbox.planc(&format!("done conductor/tracks/shop_20260101 {id} --manual")).succeeds();
    }
    assert!(sandbox.read("conductor/tracks.md").starts_with("## [x]"));
}

#[test]
fn kiros_waves_decide_what_can_start() {
    let text = "- [ ] 1. Goods\n  - [ ] 1.1 Add the cart\n  - [ ] 1.2 Add the till\n  - [ ]* 1.3 Add tests\n- [ ] 2. Checkpoint\n\
                - [ ] 3. Web\n  - [ ] 3.1 Add the site\n\n## Task Dependency Graph\n\n```json\n\
                {\"waves\": [{\"wave\": 2, \"tasks\": [1.2]}, {\"wave\": 1, \"tasks\": [\"1.1\", \"1.3\", \"3.1\"]}]}\n```\n";
    let (plan, sandbox) = (samples::KIRO.plan, project(&[(samples::KIRO.plan, text)]));
    assert_eq!(column(&sandbox.planc("next --all --json").json(), "/id"), json!(["1.1", "3.1", "1.3"]));
    sandbox.planc(&format!("done {plan} 1.2 --manual")).exits(1).says("task 1.1 must be done first");
    run(&sandbox, plan, HONEST, "--skip-optional").succeeds();
    assert_eq!(committed(&sandbox)[..3], ["1.1", "3.1", "1.2"]);
}

#[test]
fn an_agents_tick_in_another_tools_plan_is_taken_back() {
    let sandbox = project(&[samples::RALPH.files[0], samples::KIRO.files[0]]);
    run(&sandbox, samples::KIRO.plan, &format!("{HONEST}; sed -i s/false/true/ prd.json"), "").succeeds();
    assert_eq!(standing(&sandbox, "prd.json"), "not_started 0/3 US-2");
}

#[test]
fn a_parent_is_not_closed_over_a_subtask_that_awaits_a_person() {
    let subtasks =
        json!([{"id": 1, "title": "Add the page"}, {"id": 2, "title": "Add the host", "status": "blocked"}]);
    let tasks =
        json!({"tasks": [{"id": 1, "title": "Add the site", "status": "pending", "subtasks": subtasks}]});
    let text = format!("{tasks:#}").replace("the page\"", "the page\", \"status\": \"pending\"");
    let sandbox = project(&[(samples::TASK_MASTER.plan, &text)]);
    run(&sandbox, samples::TASK_MASTER.plan, HONEST, "").succeeds().says("its subtask 1.2 awaits a person");
    assert_eq!(standing(&sandbox, samples::TASK_MASTER.plan), "active 1/3 -");
}

#[test]
fn a_story_that_is_not_ready_is_given_to_no_agent() {
    for (status, next) in [("blocked", "-"), ("Cancelled", "-"), ("needs-design", "-"), ("Draft", "1")] {
        let story = format!("# Story\n\nStatus: {status}\n\n## Tasks\n\n- [ ] Task 1: Add the cart\n");
        let standing = standing(&project(&[(samples::BMAD.plan, &story)]), samples::BMAD.plan);
        assert_eq!(standing, format!("not_started 0/1 {next}"), "{status}");
    }
}

#[test]
fn a_track_that_speaks_of_another_is_not_ticked_for_it() {
    let tracks = "- [ ] **Web**, after [the shop](./tracks/shop/)\n  *Link: [web](./tracks/web/)*\n\
                  - [ ] **Shop**\n  *Link: [shop](./tracks/shop/)*\n";
    let plan = ("conductor/tracks/shop/plan.md", "- [ ] Task: Add the cart\n");
    let sandbox = project(&[plan, ("conductor/tracks.md", tracks)]);
    sandbox.planc(&format!("done {} 1 --manual", plan.0)).succeeds();
    assert_eq!(sandbox.read("conductor/tracks.md"), tracks.replace("[ ] **Shop", "[x] **Shop"));
}

#[test]
fn a_gsd_plans_tasks_are_all_that_are_not_commented_out_and_no_agent_sums_it_up() {
    let task = |name: &str| format!("<task>\n<name>Add the {name}</name>\n</task>\n");
    let [cart, fax, till] = ["cart", "fax", "till"].map(task);
    let text = format!("<tasks>\n{cart}<!--\n{fax}-->\n</tasks>\n<tasks>\n{till}</tasks>\n");
    let sandbox = project(&[(samples::GSD.plan, &text), samples::KIRO.files[0]]);
    let summary = samples::GSD.plan.replace("PLAN", "SUMMARY");
    run(&sandbox, samples::KIRO.plan, &format!("{HONEST}; echo Done > {summary}"), "").succeeds();
    assert_eq!(standing(&sandbox, samples::GSD.plan), "not_started 0/2 1");
}

#[test]
fn a_backlog_tick_calls_nothing_off_and_a_draft_is_no_task() {
    let card =
        |id: u8, more: &str| format!("---\nid: task-{id}\ntitle: Add a till\nstatus: New\n{more}---\n");
    let sandbox = project(&[
        ("backlog/config.yml", "statuses: [New, Shipped, Cancelled]\n"),
        ("backlog/tasks/task-1 - A.md", &card(1, "")),
        ("backlog/tasks/task-2 - B.md", &card(2, "dependencies: [draft-1]\n")),
    ]);
    run(&sandbox, "backlog", HONEST, "").says("draft-1");
    assert_eq!(committed(&sandbox), ["task-1"]);
    assert!(sandbox.read("backlog/tasks/task-1 - A.md").contains("status: Shipped"));
}
