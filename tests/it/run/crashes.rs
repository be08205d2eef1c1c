//! `kill -9` at any moment loses nothing and repeats nothing.

use std::time::{Duration, Instant};

use super::{FIX, HONEST, by_task, calculator, planned, run, subjects, task, with_agent};
use crate::support::Sandbox;

/// Kills a fresh run at each of `rounds` moments, spread over the time that a whole one takes, and runs it again.
fn kill_at_any_moment(rounds: u32, prepare: impl Fn() -> (Sandbox, String), check: impl Fn(&Sandbox, u32)) {
    let rounds = std::env::var("PLANC_KILLS").map_or(rounds, |count| count.parse().unwrap());
    let (sandbox, arguments) = prepare();
    let started = Instant::now();
    sandbox.planc(&arguments).succeeds();
    let whole_run = started.elapsed().min(Duration::from_secs(2));
    for round in 0..rounds {
        let (sandbox, arguments) = prepare();
        let mut killed = sandbox.start(&arguments);
        std::thread::sleep(whole_run * round / rounds);
        killed.kill().and_then(|()| killed.wait()).unwrap();
        sandbox.planc(&arguments).succeeds();
        check(&sandbox, round);
    }
}

#[test]
fn in_place_each_task_is_committed_once_also_when_old_and_new_files_were_mixed() {
    let prepare = || {
        let sandbox = calculator("- [ ] T1 Fix the sign\n- [ ] T2 Add doubling\n");
        let double = "echo 'twice() { echo $(($1 * 2)); }' > twice.sh; echo '. ./twice.sh; test $(twice 2) = 4' > tests/twice.sh";
        let fix = format!("{FIX}; echo '. ./calc.sh; test $(add 3 2) = 5' > tests/sum.sh");
        let arguments = with_agent(&sandbox, "p.md", &by_task(&[("T1", &fix), ("T2", double)]));
        (sandbox, arguments)
    };
    kill_at_any_moment(30, prepare, |sandbox, round| {
        assert_eq!(subjects(sandbox), ["Fix the sign", "Add doubling"], "round {round}");
        let state = sandbox.shell(
            "git status --short; git ls-files | wc -l; grep -c 3 tests/sum.sh; git log | grep -c proven",
        );
        assert_eq!(state.stdout.split_whitespace().collect::<Vec<_>>(), ["8", "1", "2"], "round {round}");
    });
}

#[test]
fn a_killed_prove_puts_the_files_back_on_the_next_command() {
    let sandbox = calculator("");
    let kills =
        "grep -q - calc.sh && test ! -e ../killed && touch ../killed && kill -9 $(cat ../pid); sh test.sh";
    sandbox.file("../check.sh", kills).shell(FIX).succeeds();
    let fixed = sandbox.read("calc.sh");
    sandbox.shell("echo $$ > ../pid; exec planc prove --verify 'sh ../check.sh'");
    assert_ne!(sandbox.read("calc.sh"), fixed);
    sandbox.planc("status").says("planc prove");
    sandbox.planc("prove").succeeds().says("taken back").says("Proven");
    assert_eq!(sandbox.read("calc.sh"), fixed);
}

#[test]
fn files_of_a_killed_prove_are_not_put_into_another_commits_checkout() {
    let sandbox = calculator("");
    sandbox.shell(&format!("git checkout -qb work; {FIX}; git commit -qam Fix")).succeeds();
    sandbox.shell("echo $$ > ../pid; exec planc prove --verify 'kill -9 $(cat ../pid)'");
    sandbox
        .shell("sleep 0.05; git checkout -qf main; planc prove")
        .exits(1)
        .says("yours is in .planc/rescued");
    assert_eq!(sandbox.shell("git status --short").stdout, "");
}

#[test]
fn in_lanes_each_task_is_committed_once_and_the_users_edits_stay_out() {
    let prepare = || {
        let sandbox = planned(0);
        let plan: String =
            (1..=6).map(|number| task(&format!("1.{number}")).replace(" Create", " [P] Create")).collect();
        sandbox
            .file("p.md", plan)
            .file("mine.txt", "old")
            .commit_on("2026-01-02", "Tasks")
            .file("mine.txt", "new");
        let arguments = with_agent(&sandbox, "p.md", HONEST) + " --jobs 4";
        (sandbox, arguments)
    };
    kill_at_any_moment(20, prepare, |sandbox, round| {
        let mut landed = subjects(sandbox).split_off(1);
        landed.sort();
        assert_eq!(
            landed,
            (1..=6).map(|number| format!("feat: work 1.{number}")).collect::<Vec<_>>(),
            "round {round}"
        );
        let left = "git status --short; git worktree list | wc -l; git for-each-ref | wc -l; git show HEAD:mine.txt; echo; cat mine.txt";
        assert_eq!(
            sandbox.shell(left).stdout.split_whitespace().collect::<Vec<_>>(),
            ["M", "mine.txt", "1", "1", "old", "new"],
            "round {round}"
        );
    });
}

#[test]
fn after_a_kill_a_tick_by_done_and_a_task_that_the_user_added_stay() {
    for uses_done in [true, false] {
        let sandbox = planned(2);
        let command = with_agent(&sandbox, "p.md", "kill -9 $(cat ../pid)");
        sandbox.shell(&format!("echo $$ > ../pid; exec planc {command}"));
        sandbox.shell("until test -e .planc/run/ended; do sleep 0.05; done; sleep 0.05").succeeds();
        if uses_done {
            sandbox
                .file("work-1.1.txt", "done")
                .shell("planc done p.md 1.1 && git add work* && git commit -qm Mine")
                .succeeds();
        }
        let done = run(sandbox.file("p.md", sandbox.read("p.md") + &task("1.3")), HONEST, "").succeeds();
        assert_eq!(done.stderr.contains("1.1 is done"), !uses_done);
        assert_eq!(sandbox.read("p.md").matches("[x]").count(), 3);
    }
}

#[test]
fn a_run_that_version_1_recorded_resumes() {
    let hash = "d117fa006ba9208500b2930ce69cbde436c647afa917cb7396a9bc9111a46dd2";
    for (ending, needs_agent) in [
        (r#""has_passed": true, "due": null"#, false),
        (r#""has_passed": false, "last_failure": "red""#, true),
    ] {
        let sandbox = planned(1);
        let base = sandbox.shell("git rev-parse HEAD").stdout;
        let state = format!(
            r#"{{"version": 1, "plan": "p.md", "task": "1.1", "title": "Create `work-1.1.txt`", "named": {{"work-1.1.txt": null}},
            "ignored": [], "job_family": "PLANC_JOB_1_1", "base": "{}", "guarded": {{}}, "left": {{"work-1.1.txt": "{hash}"}}, {ending}}}"#,
            base.trim()
        );
        sandbox
            .file(".planc/.gitignore", "*\n")
            .file(".planc/run/state.json", state)
            .file("work-1.1.txt", "done\n");
        run(&sandbox, "grep -q red && date > ../asked", "").succeeds();
        assert_eq!((subjects(&sandbox).len(), sandbox.has("../asked")), (1, needs_agent));
    }
}
