//! `status`, `spec` and `next`.

use crate::measure::{Goal, compare};
use crate::workspace::{Workspace, on_path};

pub fn run() {
    let workspace = Workspace::new();
    for change in 0..1_000 {
        workspace.write(&format!("openspec/changes/change-{change}/tasks.md"), &numbered_tasks(20));
        workspace
            .write(&format!("openspec/changes/change-{change}/proposal.md"), "## Why\n\nIt is needed.\n");
    }
    let status = workspace.job("`status --json`, 1,000 plans", "planc status --json");
    if on_path("openspec").is_some() {
        compare(
            &status,
            &workspace.job(
                "`openspec list --json`",
                "env OPENSPEC_TELEMETRY=0 DO_NOT_TRACK=1 openspec list --json",
            ),
            Goal::FasterBy(40.0),
        );
    }
    compare(&status, &workspace.job("`grep -rc`", r"grep -rc '^- \[' openspec"), Goal::AtMost(2.0));

    let phrase = "Add `retry_limit` to `src/a.rs`, and ";
    let line = |times: usize| format!("- [x] {}\n", phrase.repeat(times * (1 << 17) / phrase.len()));
    let lines = Workspace::new();
    lines.write("long.md", &line(8));
    lines.write("short.md", &line(1));
    lines.write("src/a.rs", "retry_limit");
    let long = lines.job("`check`, a line of 1 MB", "planc check long.md");
    compare(&long, &lines.job("an eighth of it", "planc check short.md"), Goal::AtMost(10.0));

    workspace.write("usual.md", &usual_plan());
    let version = workspace.job("`git --version`", "git --version");
    let mut spec = workspace.job("`spec`, a usual plan", "planc spec usual.md");
    spec.reset = Some("rm -f usual.spec.json".to_owned());
    compare(&spec, &version, Goal::AtMost(4.0));
    compare(
        &workspace.job("`next`, a usual plan", "planc next usual.md --json"),
        &version,
        Goal::AtMost(4.0),
    );

    workspace.write("small.md", &numbered_tasks(5_000));
    workspace.write("large.md", &numbered_tasks(50_000));
    for (name, flags) in [("spec", "--stdout"), ("next", "--all --json")] {
        let large = workspace
            .job(&format!("`{name} {flags}`, 50,000 tasks"), &format!("planc {name} large.md {flags}"));
        compare(
            &large,
            &workspace.job("5,000 tasks", &format!("planc {name} small.md {flags}")),
            Goal::AtMost(12.0),
        );
    }
}

fn numbered_tasks(count: usize) -> String {
    let task = |index: usize| {
        let (group, number) = (index / 5 + 1, index % 5 + 1);
        let heading = if number == 1 { format!("\n## {group}. Group {group}\n\n") } else { String::new() };
        let mark = if index < count / 2 { 'x' } else { ' ' };
        format!(
            "{heading}- [{mark}] {group}.{number} Update `src/part{index}.ts` so that it reads the new setting\n"
        )
    };
    (0..count).map(task).collect()
}

/// 30 tasks in about 12 KB.
pub fn usual_plan() -> String {
    let task = |number: usize| {
        format!(
            "- [ ] 1.{number} Read setting {number}\n  - **Do**: Add the setting to the parser, pass it to the writer, and keep the \
             old default where it is absent. Report a bad value with its line.\n  - **Files**: `src/part{number}.rs`, `tests/part{number}.rs`\n  \
             - **Done when**: The setting changes the output\n  - **Verify**: `cargo test part{number} && grep -q setting src/part{number}.rs`\n  \
             - **Commit**: `feat: read setting {number}`\n\n"
        )
    };
    format!("# Settings\n\n## Phase 1: Make it work\n\n{}", (1..=30).map(task).collect::<String>())
}
