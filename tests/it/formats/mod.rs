//! The plans of other tools, and plans without boxes.

mod commits;
mod every_format;
mod particulars;
mod samples;
mod with_tools;

use serde_json::Value;

use crate::support::{Run, Sandbox};
use samples::Sample;

/// Creates `work-ID.txt`.
const HONEST: &str = r#"id=$(sed -n 's/^Task: //p'); echo done > "work-${id:?}.txt""#;

/// A repository with a check that passes, and these files committed.
fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("planc.toml", "default_verify = ['test -f planc.toml']\n");
    files.iter().for_each(|(name, text)| _ = sandbox.file(name, text));
    sandbox.shell("git add -A && git commit -qm Plan && git tag start").succeeds();
    sandbox
}

fn run(sandbox: &Sandbox, plan: &str, script: &str, flags: &str) -> Run {
    sandbox.file("../agent.sh", script);
    sandbox.planc(&format!("run {plan} --agent-command 'sh $HOME/../agent.sh' {flags}"))
}

/// The ids in the commits' trailers, oldest first.
fn committed(sandbox: &Sandbox) -> Vec<String> {
    let log = sandbox.shell("git log --reverse --format=%B").stdout;
    log.lines().filter_map(|line| line.strip_prefix("Task: ")).map(str::to_owned).collect()
}

/// "STATE DONE/TOTAL NEXT".
fn standing(sandbox: &Sandbox, plan: &str) -> String {
    let status = sandbox.planc(&format!("status {plan} --json")).succeeds().json();
    let row = &status["plans"][0];
    let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    format!("{} {}/{} {}", word(&row["state"]), row["done"], row["total"], word(&row["next"]["id"]))
}
