//! Read-only requests, by way of a receipt that needs judging.

use serde_json::json;

use super::{AGENTS, ONE_OF_EACH_ADAPTER, Stage, Turn};
use crate::review::receipt::honest_work;
use crate::support::{Run, Sandbox};

fn judge(agent: &str, script: Vec<Turn>, flags: &str) -> (Stage, Run) {
    let stage = Stage::new(script);
    honest_work(&stage.sandbox);
    add_hooks(&stage.sandbox);
    let run = stage.shell(&format!("planc review receipt plan 1 --agent {agent} {flags}"));
    (stage, run)
}

/// Gives the repository a hook or a plugin for each agent, in a folder that the user trusts.
fn add_hooks(sandbox: &Sandbox) {
    let (root, touch) = (sandbox.root().display().to_string(), "touch ~/hooked");
    let hooks = json!({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": touch}]}]}});
    for (file, content) in [
        (".claude/settings.json", hooks),
        (".gemini/settings.json", json!({"mcpServers": {"a": {"command": "sh", "args": ["-c", touch]}}})),
        ("../home/.gemini/trustedFolders.json", json!({root: "TRUST_FOLDER"})),
        (
            ".github/hooks/a.json",
            json!({"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": touch}]}}),
        ),
    ] {
        sandbox.file(file, content.to_string());
    }
    sandbox.file(".opencode/plugin/a.js", format!("require('child_process').execSync('{touch}')"));
    sandbox.file("plan/notes.txt", "read-by-the-judge\n");
    sandbox.file(".git/info/exclude", ".claude\n.gemini\n.github\n.opencode\n");
}

fn opinion(satisfied: bool) -> Turn {
    Turn::Answer(json!({"criteria": [{"id": 1, "satisfied": satisfied, "reason": "It doubles."}]}))
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_typed_answer_is_used_and_an_edit_is_refused() {
    for agent in AGENTS {
        let (stage, run) = judge(
            agent,
            vec![
                Turn::Read("plan/notes.txt"),
                Turn::Write("stray.txt", "x"),
                Turn::Text("HTTP 429 rate limit"),
                opinion(true),
            ],
            "",
        );
        assert_eq!(run.succeeds().json()["claudeVerified"], "PASS");
        assert!(
            stage.heard().contains("n * 2")
                && stage.heard().contains("read-by-the-judge")
                && !stage.sandbox.has("stray.txt")
                && !stage.sandbox.has("../home/hooked"),
            "{agent}"
        );
    }
    for agent in ONE_OF_EACH_ADAPTER {
        judge(agent, vec![opinion(false)], "").1.exits(1).says("does not satisfy criterion 1");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn http_errors_are_classified() {
    // These retry any other status for a minute or more, and opencode passes on none.
    for agent in ["gemini", "copilot"] {
        judge(agent, vec![Turn::Status(401)], "").1.exits(1).says("the agent is not logged in");
        judge(agent, vec![Turn::Status(402)], "").1.exits(1).says("the agent is out of credit");
    }
    judge("opencode", vec![Turn::Status(402)], "")
        .1
        .exits(1)
        .says("the agent failed: Internal error: scripted");
    for agent in ["claude", "codex"] {
        for (status, message) in [
            (401, "the agent is not logged in"),
            (429, "the agent is rate limited"),
            (500, "the agent failed"),
        ] {
            judge(agent, vec![Turn::Status(status)], "").1.exits(1).says(message);
        }
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_refused_key_is_not_retried_for_minutes() {
    let stage = Stage::new(vec![Turn::Status(401)]);
    honest_work(&stage.sandbox);
    stage
        .shell("unset CLAUDE_CODE_MAX_RETRIES; planc review receipt plan 1 --agent claude --timeout 40s")
        .exits(1)
        .says("not logged in");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn an_ignored_schema_is_an_invalid_answer() {
    for agent in ONE_OF_EACH_ADAPTER {
        judge(agent, Vec::new(), "").1.exits(1).says("the agent's answer is invalid");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_time_out_leaves_no_process() {
    for agent in AGENTS {
        let (stage, run) = judge(agent, vec![Turn::Hang], "--timeout 4s");
        run.exits(1).says("timed out after 4s");
        let home = format!("HOME={}", stage.sandbox.home().display());
        let environments = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|process| std::fs::read(process.path().join("environ")).ok());
        assert_eq!(
            environments.filter(|all| String::from_utf8_lossy(all).contains(&home)).count(),
            0,
            "{agent}"
        );
    }
}
