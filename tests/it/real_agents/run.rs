use serde_json::json;

use super::{Stage, Turn};
use crate::support::column;
use crate::synth::project;

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_goal_goes_from_synth_through_run_to_a_clean_check() {
    for agent in ["claude", "codex"] {
        let (old_check, done) = ("! grep -Hn broken src/limit.sh", || Turn::Text("Done."));
        let stage = Stage::new(vec![
            Turn::Status(429),
            Turn::Read("src/limit.sh"),
            Turn::Edit("src/limit.sh", "rate_limit() { :; }", "rate_limit() { test $1 -lt 3; }"),
            done(),
            // Two checkpoints need no change.
            done(),
            done(),
            Turn::Read("tests/limit.sh"),
            Turn::Edit("tests/limit.sh", old_check, ". ./src/limit.sh; rate_limit 2 && ! rate_limit 3"),
        ]);
        project(&stage.sandbox)
            .file("src/limit.sh", "rate_limit() { :; }\n")
            .file("check.sh", "sh tests/limit.sh\n")
            .file("tests/limit.sh", format!("{old_check}\n"))
            .commit_on("2026-01-02", "Limit");
        stage.sandbox.planc("synth 'Add rate limiting' --name s").succeeds();
        let report = stage
            .shell(&format!("planc run specs/s/tasks.md --agent {agent} --max-attempts 1 --json"))
            .succeeds()
            .says("rate limited")
            .json();
        assert_eq!(
            column(&report["tasks"], "/outcome"),
            json!(["done", "done", "done", "done", "done", "awaits_person"])
        );
        assert!(
            report["usage"]["output_tokens"].as_u64() > Some(0)
                && report["usage"]["cost_usd"].is_number() == (agent == "claude")
        );
        let committed = stage.sandbox.shell("git status --short; git show HEAD:src/limit.sh").stdout;
        assert_eq!(committed, "rate_limit() { test $1 -lt 3; }\n");
        stage.sandbox.planc("check --fail-on warn").succeeds();
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_run_stops_at_its_budget() {
    let stage = Stage::new(Vec::new());
    project(&stage.sandbox).file("p.md", "- [ ] a\n- [ ] b\n");
    stage.shell("planc run p.md --agent claude --max-cost 0.000001").exits(1).says("--max-cost is reached");
    assert!(stage.sandbox.read("p.md").contains("[ ] b"));
}
