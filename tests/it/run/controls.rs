//! Choosing tasks, going on after a failure, and watching a run.

use serde_json::Value;

use super::{HONEST, by_task, calls, planned, run, subjects, task, ticks, with_agent};

const WORK: &str = "echo done > work-$id.txt";

#[test]
fn only_and_skip_choose_the_tasks() {
    let plan = task("1.1")
        + &task("1.2").replace("[ ] ", "[ ]* ")
        + &task("1.3")
        + &task("1.4")
        + "  - Depends on: 1.3\n";
    for (flags, code, taken) in [
        ("", 0, "1.1 1.3 1.4 1.2"),
        ("--only 1.3 1.2", 0, "1.3 1.2"),
        ("--only 1.4", 1, ""),
        ("--skip 1.3", 0, "1.1 1.2"),
        ("--skip-optional", 0, "1.1 1.3 1.4"),
        ("--skip 7", 2, ""),
    ] {
        let sandbox = planned(0);
        run(sandbox.file("p.md", &plan), &by_task(&[("*", WORK)]), flags).exits(code);
        assert_eq!(calls(&sandbox), taken, "{flags}");
    }
}

#[test]
fn keep_going_sets_failed_work_aside_and_the_next_run_takes_it_up() {
    let sandbox = planned(0);
    sandbox.file("p.md", task("1.1") + &task("1.2") + "  - Depends on: 1.1\n" + &task("1.3"));
    let agent = by_task(&[("1.1", "echo half > work-1.1.txt"), ("*", WORK)]);
    run(&sandbox, &agent, "--keep-going --max-attempts 1")
        .exits(1)
        .says("refs/planc/p.md/1.1")
        .says("task 1.1 must be done first");
    assert_eq!((subjects(&sandbox), sandbox.has("work-1.1.txt")), (vec!["feat: work 1.3".to_owned()], false));
    run(&sandbox, &by_task(&[("*", "echo done >> work-$id.txt")]), "").succeeds();
    assert_eq!(sandbox.read("work-1.1.txt"), "half\ndone\n");
    assert_eq!(sandbox.shell("git for-each-ref refs/planc; git status --short").stdout, "");
}

#[test]
fn verify_replaces_a_wrong_or_unusable_check() {
    for check in ["`grep -q typo a.sh`", "it looks right"] {
        let sandbox = planned(0);
        run(
            sandbox.file("p.md", format!("- [ ] Create `a.sh`\n  - Verify: {check}\n")),
            "echo a=1 > a.sh",
            "--verify 'test -s a.sh'",
        )
        .succeeds();
        assert_eq!(ticks(&sandbox), 1);
    }
}

#[test]
fn confirm_shows_each_diff_and_commits_only_on_a_yes() {
    let sandbox = planned(2);
    let command = with_agent(&sandbox, "p.md", HONEST);
    sandbox
        .shell(&format!("printf 'y\\nn\\n' | planc {command} --confirm"))
        .exits(1)
        .says("+done")
        .says("declined");
    assert_eq!((subjects(&sandbox).len(), sandbox.has("work-1.2.txt")), (1, true));
}

#[test]
fn events_are_json_lines_that_carry_their_task() {
    let sandbox = planned(1);
    let stream = run(&sandbox, HONEST, "--events").succeeds().stdout;
    let events: Vec<Value> = stream.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let schema = sandbox.planc("schema event").succeeds().json();
    events.iter().for_each(|event| crate::support::assert_valid(schema.clone(), event));
    let phases: Vec<&str> =
        events.iter().filter(|it| it["task"] == "1.1").filter_map(|it| it["phase"].as_str()).collect();
    assert_eq!(phases, ["preparing", "working", "checking", "landing"]);
    assert_eq!(events.last().unwrap()["progress"], serde_json::json!([1, 1]));
}

#[test]
fn the_log_and_status_show_a_task_while_it_runs() {
    let sandbox = planned(1);
    let agent = format!("echo thinking; until test -e ../seen; do sleep 0.05; done; {HONEST}");
    let mut running = sandbox.start(&with_agent(&sandbox, "p.md", &agent));
    let is_shown =
        "grep -qs thinking .planc/run/attempts/*/output.txt && planc status p.md | grep -q 'Running.*1.1'";
    let waited =
        sandbox.shell(&format!("for n in $(seq 300); do {is_shown} && exit; sleep 0.1; done; exit 1"));
    sandbox.file("../seen", "");
    assert!(running.wait().unwrap().success());
    waited.succeeds();
    assert!(!sandbox.planc("status p.md").stdout.contains("Running"));
}

#[test]
fn a_failure_shows_the_failing_line_among_many_passing_ones() {
    let sandbox = planned(1);
    sandbox.file("../many.sh", "seq 300 | sed 's/^/ok - test /'; echo 'not ok - the broken one'; seq 300 | sed 's/^/ok - more /'; exit 1");
    run(&sandbox, HONEST, "--max-attempts 1 --verify 'sh ../many.sh; exit 1'")
        .exits(1)
        .says("the broken one");
}
