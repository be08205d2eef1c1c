//! `status` on the plans of other tools.

use crate::measure::{Goal, compare};
use crate::workspace::{Workspace, on_path};

pub fn run() {
    let (small, large) = (backlog(1_000), backlog(10_000));
    let status = small.job("`status --json`, 1,000 Backlog.md tasks", "planc status --json");
    if on_path("backlog").is_some() {
        let theirs = small.job("`backlog task list --plain`", "backlog task list --plain");
        compare(&status, &theirs, Goal::FasterBy(20.0));
    }
    let large = large.job("`status --json`, 10,000 Backlog.md tasks", "planc status --json");
    compare(&large, &small.job("1,000 tasks", "planc status --json"), Goal::AtMost(12.0));
}

/// Tasks of about 1 KB, of which half are done, and two in three depend on another.
fn backlog(count: usize) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("backlog/config.yml", "project_name: Shop\nremote_operations: false\n");
    for number in 1..=count {
        let status = if number <= count / 2 { "Done" } else { "To Do" };
        let needs = if number % 3 == 1 { " []".to_owned() } else { format!("\n  - TASK-{}", number - 1) };
        let words =
            format!("Pass the setting from `src/part{number}.ts` to the writer, and keep the old default. ");
        let text = format!(
            "---\nid: TASK-{number}\ntitle: Read setting {number}\nstatus: {status}\nassignee: []\n\
             created_date: '2026-01-01 10:00'\nlabels: []\ndependencies:{needs}\n---\n\n## Description\n\n{}\n\n\
             ## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 It changes the output\n- [ ] #2 A bad value is \
             reported\n<!-- AC:END -->\n",
            words.repeat(8)
        );
        workspace.write(&format!("backlog/tasks/task-{number} - Read-setting-{number}.md"), &text);
    }
    workspace.shell("git init -q && git add -A && git -c user.name=Bench -c user.email=bench@example.com commit -qm Tasks");
    workspace
}
