use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Stage, Turn};
use crate::review::receipt::honest_work;
use crate::synth::{draft, project};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const CLAUDE: &str = "claude -p --permission-mode dontAsk";

/// Installs the plugin as the manual says, from a copy without the build folder.
fn installed(agent: &str, script: Vec<Turn>) -> Stage {
    let stage = Stage::new(script);
    stage
        .sandbox
        .file("src/a.rs", "")
        .file("docs/plans/1.md", include_str!("../../../examples/1-search-notes.md"))
        .commit_on("2026-01-01", "Plan");
    let verb = if agent == "claude" { "install" } else { "add" };
    stage
        .shell(&format!("mkdir ~/planc && cp -R {REPOSITORY}/plugin {REPOSITORY}/.claude-plugin ~/planc"))
        .succeeds();
    stage
        .shell(&format!("{agent} plugin marketplace add ~/planc && {agent} plugin {verb} planc@planc"))
        .succeeds();
    stage
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn the_plugin_is_valid() {
    Stage::new(Vec::new()).shell(&format!("claude plugin validate --strict {REPOSITORY} && claude plugin validate --strict {REPOSITORY}/plugin")).succeeds();
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_skill_is_loaded_and_runs_planc() {
    let digest = Turn::Shell("planc digest --fenced --all");
    for (agent, script, command) in [
        (
            "claude",
            vec![Turn::Skill("planc:exec-plan-digest"), digest.clone()],
            format!("echo Digest | {CLAUDE} --allowedTools Skill"),
        ),
        ("codex", vec![digest], "codex exec '$planc:exec-plan-digest --all'".to_owned()),
    ] {
        let stage = installed(agent, script);
        stage.shell(&command).succeeds();
        assert!(stage.heard().contains("Your whole reply is its output"), "{agent} did not load the skill");
        assert!(stage.heard().contains("intention_trailer_coverage"), "{agent} did not run planc");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn each_agent_calls_an_mcp_tool() {
    for (agent, command) in [
        ("claude", format!("echo Status | {CLAUDE} --allowedTools mcp__plugin_planc_planc__status")),
        ("codex", "codex exec Status".to_owned()),
    ] {
        let stage = installed(agent, vec![Turn::Mcp("status")]);
        let run = stage.shell(&command).succeeds();
        assert!(stage.heard().contains("docs/plans/1.md: active, 2/4"), "{agent}: {run:?}");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn claude_hears_of_a_false_tick_after_the_edit_and_once_more_at_its_stop() {
    let stage = installed("claude", vec![Turn::Write("docs/plans/2.md", "- [x] Create `src/ghost.rs`\n")]);
    stage.shell(&format!("echo Work | {CLAUDE} --allowedTools 'Edit(./**)'")).succeeds();
    let heard: Vec<bool> = stage
        .model
        .requests()
        .iter()
        .filter(|request| request["tools"].is_array())
        .map(|request| request.to_string().contains("TICKED_FILE_NEVER_EXISTED"))
        .collect();
    assert_eq!(heard, [false, true, true]);
}

/// The command that the skills give for passing JSON.
fn printed(value: &Value) -> String {
    format!("printf %s '{}'", format!("{value:#}").replace('\'', r"\u0027"))
}

/// Has an agent with nobody to ask load a skill, and run these commands.
fn use_skill(stage: &Stage, agent: &str, skill: &'static str, commands: Vec<String>) {
    let load = (agent == "claude").then_some(Turn::Skill(skill));
    stage.goes_on_with(
        load.into_iter().chain(commands.into_iter().map(|it| Turn::Shell(it.leak()))).collect(),
    );
    let command = match agent {
        "claude" => format!("echo Work | {CLAUDE} --allowedTools Skill"),
        _ => format!("codex exec -s workspace-write '${skill}'"),
    };
    stage.shell(&command).succeeds();
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_spec_is_drafted_headless() {
    for agent in ["claude", "codex"] {
        let stage = installed(agent, Vec::new());
        project(&stage.sandbox);
        let commands = vec![
            "planc synth --brief --name s -- 'Add parts'".to_owned(),
            format!("{} | planc synth --draft - --name s -- 'Add parts'", printed(&draft())),
        ];
        use_skill(&stage, agent, "planc:plan-synthesizer", commands);
        assert!(stage.heard().contains("Generated spec 's' with 4 tasks"), "{agent}");
        assert_eq!(stage.sandbox.shell("git ls-files specs/s/tasks.md").stdout.is_empty(), agent == "codex");
        assert_eq!(stage.heard().contains("not committed: .git is read-only"), agent == "codex");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_receipt_is_judged_headless() {
    for agent in ["claude", "codex"] {
        let stage = installed(agent, Vec::new());
        honest_work(&stage.sandbox);
        let mut judgement =
            stage.sandbox.planc("review receipt plan 1 --excerpts").json()["judgement"].take();
        judgement["criteria"] = json!([{"id": 1, "satisfied": true, "reason": "It's doubled."}]);
        let command = format!("{} | planc review receipt plan 1 --judgement -", printed(&judgement));
        use_skill(&stage, agent, "planc:lbyl-digest", vec![command]);
        stage.sandbox.planc("review gate plan 1").succeeds();
    }
}

/// Stores what codex's own "Trust all and continue" does: the hashes of each hook that it lists.
fn trust_hooks(stage: &Stage) {
    let mut command = stage.command("exec codex app-server");
    let mut server =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let hello =
        json!({"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}});
    let question = json!({"id": 2, "method": "hooks/list", "params": {}});
    writeln!(server.stdin.as_ref().unwrap(), "{hello}\n{question}").unwrap();
    let listed = BufReader::new(server.stdout.as_mut().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
        .find(|message| message["id"] == 2)
        .unwrap();
    server.wait().unwrap();
    let mut config = stage.sandbox.read("../home/.codex/config.toml");
    for hook in listed["result"]["data"][0]["hooks"].as_array().unwrap() {
        let (hash, content) = hook["currentHash"].as_str().unwrap().split_once('/').unwrap();
        let key = &hook["key"];
        config +=
            &format!("[hooks.state.{key}]\ntrusted_hash = '{hash}'\ntrusted_content_hash = '{content}'\n");
    }
    stage.sandbox.file("../home/.codex/config.toml", config);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn codex_hears_of_a_false_tick_once_the_hooks_are_trusted() {
    let stage = installed("codex", Vec::new());
    let work = || {
        let earlier = stage.model.requests().len();
        stage.goes_on_with(vec![Turn::Write("docs/plans/2.md", "- [x] Create `src/ghost.rs`\n")]);
        stage.shell("codex exec -s workspace-write Work && rm docs/plans/2.md").succeeds();
        let count = |request: &Value| request.to_string().matches("TICKED_FILE_NEVER_EXISTED").count();
        stage.model.requests()[earlier..].iter().map(count).collect::<Vec<_>>()
    };
    assert_eq!(work(), [0, 0]);
    trust_hooks(&stage);
    assert_eq!(work(), [0, 1, 2]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_plan_is_worked_through_headless() {
    for agent in ["claude", "codex"] {
        let stage = installed(agent, Vec::new());
        let plan = "- [ ] T001 Double in `double.sh`\n  - Verify: `bash test.sh`\n";
        stage.sandbox.file("tasks.md", plan).file("test.sh", "test \"$(sh double.sh 2)\" = 4\n");
        stage.sandbox.file("double.sh", "echo $1\n").commit_on("2026-01-02", "Start");
        stage.sandbox.file("double.sh", "echo $(($1 * 2))\n");
        let commands = [
            "planc next tasks.md --json",
            "planc done tasks.md T001",
            "planc prove tasks.md --base HEAD --json",
        ];
        use_skill(&stage, agent, "planc:work-through-plan", commands.map(str::to_owned).into());
        let heard = stage.model.requests().last().unwrap().to_string().replace('\\', "");
        let ending = &heard[heard.find("planc done tasks.md T001").unwrap()..];
        assert!(
            ending.contains("T001 is ticked, proven") && ending.contains(r#""evidence": "proven""#),
            "{agent}: {ending}"
        );
    }
}
