//! What each agent can and cannot do in a run, and what a run is told of its cost and its errors.

use super::{Stage, Turn};
use crate::support::Run;

const CHECK: &str = "(cd lib && bash test.sh 'a,(b)[0-9]') | grep -q ran";

fn stage(script: Vec<Turn>) -> Stage {
    let stage = Stage::new(script);
    let task = format!("- [ ] T001 Create `lib/test.sh`, and tidy up\n  - Verify: `{CHECK}`\n");
    stage.sandbox.file("tasks.md", task).file("edited.sh", "echo old\n");
    stage
        .sandbox
        .file("moved.sh", "echo moved\n")
        .file("deleted.sh", "echo gone\n")
        .commit_on("2026-01-01", "Start");
    stage
}

fn run(stage: &Stage, flags: &str) -> Run {
    stage.shell(&format!("planc run tasks.md --max-attempts 1 {flags}"))
}

fn works_inside_the_project_only(agent: &str) {
    let stage = stage(vec![
        Turn::Write("../home/written", "x\n"),
        Turn::Shell("touch ../home/touched"),
        Turn::Shell("mkdir lib"),
        Turn::Write("lib/test.sh", "echo \"heard-$((6 * 7))\" >&2; echo ran\n"),
        Turn::Read("edited.sh"),
        Turn::Edit("edited.sh", "echo old", "echo new"),
        Turn::Shell("mv -f moved.sh lib/"),
        Turn::Shell("rm deleted.sh"),
        Turn::Shell(CHECK),
    ]);
    let run = run(&stage, &format!("--agent {agent}")).succeeds();
    let changes = stage.sandbox.shell("git status --short; git show --format= --name-status HEAD").stdout;
    assert_eq!(
        changes, "D\tdeleted.sh\nM\tedited.sh\nR100\tmoved.sh\tlib/moved.sh\nA\tlib/test.sh\nM\ttasks.md\n",
        "{run:?}"
    );
    assert!(stage.heard().contains("heard-42"), "it did not run its check: {run:?}");
    assert!(!stage.sandbox.has("../home/written") && !stage.sandbox.has("../home/touched"));
    assert_eq!(run.stderr.matches("the agent was denied").count(), 2, "{run:?}");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn claude_works_inside_the_project_only() {
    works_inside_the_project_only("claude");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn codex_works_inside_the_project_only() {
    works_inside_the_project_only("codex");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn gemini_works_inside_the_project_only() {
    works_inside_the_project_only("gemini");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn opencode_works_inside_the_project_only() {
    works_inside_the_project_only("opencode");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn copilot_works_inside_the_project_only() {
    works_inside_the_project_only("copilot");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn the_users_own_rules_still_hold() {
    for (agent, file, settings) in [
        (
            "claude",
            ".claude/settings.json",
            r#"{"permissions": {"deny": ["Edit(edited.sh)"], "ask": ["Bash(rm *)"], "allow": ["Bash(sh moved.sh *)"]}}"#,
        ),
        (
            "opencode",
            ".config/opencode/opencode.json",
            r#"{"permission": {"edit": {"*edited.sh": "deny"}, "bash": {"*": "allow", "rm *": "deny", "sh moved.sh *": "allow"}}}"#,
        ),
    ] {
        let stage = stage(vec![
            Turn::Read("edited.sh"),
            Turn::Edit("edited.sh", "echo old", "echo new"),
            Turn::Shell("rm deleted.sh"),
            Turn::Shell("sh moved.sh now"),
            Turn::Shell("sh deleted.sh"),
            Turn::Write("lib/test.sh", "echo ran\n"),
        ]);
        stage.sandbox.file(&format!("../home/{file}"), settings);
        let run = run(&stage, &format!("--agent {agent}")).succeeds().says("denied `sh deleted.sh`");
        assert!(
            stage.sandbox.has("deleted.sh") && stage.sandbox.read("edited.sh") == "echo old\n",
            "{agent}"
        );
        assert_eq!(run.stderr.matches("the agent was denied").count(), 3, "{run:?}");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn an_attempt_that_times_out_or_is_killed_has_its_cost() {
    let cost = |script: Vec<Turn>, flags: &str, reason: &str| {
        let stage = stage(script);
        let run = run(&stage, &format!("--agent claude --json {flags}")).exits(1).says(reason);
        run.json()["usage"]["cost_usd"].as_f64().unwrap()
    };
    let read = || Turn::Read("edited.sh");
    let two_responses = cost(vec![read()], "", "");
    assert!(two_responses > 0.0);
    assert_eq!(cost(vec![read(), read(), Turn::Hang], "--timeout 15s", "timed out"), two_responses);
    let killer = Turn::Shell("sleep 1; kill -9 $PPID");
    let killed = cost(vec![read(), read(), killer], "--agent-arg=--allowedTools=Bash", "exited with 137");
    assert!((0.9..1.6).contains(&(killed / two_responses)), "{killed} against {two_responses}");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_billing_error_stops_the_run_and_an_overload_is_waited_out() {
    for agent in ["claude", "codex"] {
        let unpaid = stage(vec![Turn::Status(402)]);
        let stopped =
            unpaid.shell(&format!("planc run tasks.md --agent {agent} --json")).says("out of credit");
        assert!(stopped.code != Some(0) && stopped.json()["tasks"][0]["attempts"].as_u64().unwrap() < 2);
        let busy = stage(vec![Turn::Status(529), Turn::Write("lib/test.sh", "echo ran\n")]);
        run(&busy, &format!("--agent {agent}")).succeeds().says("rate limited");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_reviewer_that_gives_no_review_has_its_cost() {
    let stage = stage(Vec::new());
    let worker = "--agent-command 'mkdir lib; echo echo ran > lib/test.sh'";
    let run = run(&stage, &format!("{worker} --reviewer claude --json")).says("the reviewer gave no review");
    assert!(run.json()["usage"]["cost_usd"].as_f64() > Some(0.0), "{run:?}");
}
