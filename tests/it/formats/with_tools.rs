//! Round trips: the tool that owns a format reads a plan before and after planc has ticked a task.

use super::{project, samples, standing};
use crate::support::Sandbox;

fn tool(sandbox: &Sandbox, line: &str) -> String {
    let tools = std::env::var("PLANC_TOOLS").expect("PLANC_TOOLS names the folder that .ci/tools prints");
    sandbox
        .shell(&format!("CI=1 DO_NOT_TRACK=1 TASKMASTER_SKIP_AUTO_UPDATE=1 '{tools}'/{line}"))
        .succeeds()
        .stdout
}

fn finish(sandbox: &Sandbox, plan: &str, id: &str) {
    sandbox.shell("git add -A && git commit -q --allow-empty -m Tasks").succeeds();
    sandbox.file(&format!("work-{id}.txt"), "done\n").planc(&format!("done {plan} {id}")).succeeds();
}

#[test]
#[ignore = "needs .ci/tools"]
fn backlog_shows_the_task_done() {
    let sandbox = project(&[("backlog/config.yml", "project_name: Shop\nremote_operations: false\n")]);
    tool(&sandbox, "backlog task create 'Cart: add it' --ac 'It holds goods'");
    tool(&sandbox, "backlog task create 'Add the till' --dep task-1");
    assert_eq!(standing(&sandbox, "backlog"), "not_started 0/2 TASK-1");
    finish(&sandbox, "backlog", "TASK-1");
    let done = tool(&sandbox, "backlog task list --plain --status Done");
    assert!(done.contains("TASK-1 - Cart: add it") && !done.contains("TASK-2"), "{done}");
    tool(&sandbox, "backlog task edit 2 --status Done");
    assert_eq!(standing(&sandbox, "backlog"), "complete 2/2 -");
}

#[test]
#[ignore = "needs .ci/tools"]
fn task_master_shows_the_task_done() {
    let (plan, sandbox) = (samples::TASK_MASTER.plan, project(samples::TASK_MASTER.files));
    finish(&sandbox, plan, "2");
    let listed = tool(&sandbox, "task-master list --format json");
    let mut values = serde_json::Deserializer::from_str(&listed[listed.find('{').unwrap()..]).into_iter();
    let listed: serde_json::Value = values.next().unwrap().unwrap();
    assert_eq!(
        crate::support::column(&listed["tasks"], "/status"),
        serde_json::json!(["pending", "done", "pending"])
    );
}

#[test]
#[ignore = "needs .ci/tools"]
fn openspec_shows_the_task_done() {
    let plan = "openspec/changes/shop/tasks.md";
    let sandbox = project(&[(plan, "## 1. Goods\n\n- [ ] 1.1 Add the cart\n- [ ] 1.2 Add the till\n")]);
    finish(&sandbox, plan, "1.1");
    let listed: serde_json::Value = serde_json::from_str(&tool(&sandbox, "openspec list --json")).unwrap();
    let change = &listed["changes"][0];
    assert_eq!(
        standing(&sandbox, plan),
        format!("active {}/{} 1.2", change["completedTasks"], change["totalTasks"])
    );
}
