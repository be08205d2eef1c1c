//! Refusing to start, being stopped, and resuming.

use std::time::Duration;

use super::{HONEST, planned, run, subjects, with_agent};

const HANGS: &str = "echo half > work-1.1.txt; echo $$ > ../pid; exec sleep 60";

#[test]
fn the_users_changes_are_never_committed() {
    let sandbox = planned(1);
    run(sandbox.file("mine.txt", ""), HONEST, "").exits(2).says("not this run's: mine.txt");
    sandbox.shell("rm mine.txt").succeeds();
    run(&sandbox, "echo half > work-1.1.txt", "").exits(1);
    run(sandbox.file("work-1.1.txt", "my edit"), HONEST, "").exits(2).says("not this run's: work-1.1.txt");
    run(sandbox.file("work-1.1.txt", "half\n"), HONEST, "").succeeds();
}

#[test]
fn a_signal_leaves_no_child_and_the_same_command_resumes() {
    for signal in ["INT", "TERM"] {
        let sandbox = planned(2);
        let mut first = sandbox.start(&with_agent(&sandbox, "p.md", HANGS));
        sandbox.wait_for("../pid");
        sandbox.planc("run p.md --agent-command true").exits(2).says("another planc run");
        sandbox.shell(&format!("kill -{signal} {}", first.id())).succeeds();
        assert_eq!(first.wait().unwrap().code(), Some(130));
        assert!(!sandbox.is_running("../pid"));
        run(&sandbox, HONEST, "--max-tasks 1").exits(1).says("task 1.2 is next");
        assert_eq!(subjects(&sandbox), ["feat: work 1.1"]);
    }
}

#[test]
fn after_a_kill_a_tick_is_taken_back_and_later_changes_are_the_users() {
    let sandbox = planned(1);
    let mut first =
        sandbox.start(&with_agent(&sandbox, "p.md", &format!("echo '- [x] 1.1 Done' > p.md; {HANGS}")));
    sandbox.wait_for("../pid");
    first.kill().and_then(|()| first.wait()).unwrap();
    sandbox.shell("kill $(cat ../pid); until test -e .planc/run/ended; do sleep 0.05; done; sleep 0.05; touch mine.txt").succeeds();
    run(&sandbox, HONEST, "").exits(2).says("not this run's: mine.txt\n").says("were taken back");
    sandbox.shell("rm mine.txt").succeeds();
    run(&sandbox, HONEST, "").succeeds();
    assert_eq!(subjects(&sandbox), ["feat: work 1.1"]);
}

#[test]
fn after_a_kill_that_nothing_outlived_later_changes_are_still_the_users() {
    let sandbox = planned(1);
    let mut first = sandbox.start(&with_agent(&sandbox, "p.md", HANGS));
    sandbox.wait_for("../pid");
    first.kill().and_then(|()| first.wait()).unwrap();
    sandbox
        .shell("kill $(cat ../pid); until rm .planc/run/ended; do sleep 0.05; done; touch -t 209901010000 mine.txt")
        .succeeds();
    run(&sandbox, HONEST, "").exits(2).says("not this run's: mine.txt\n");
}

#[test]
fn a_stop_during_a_commit_leaves_the_tick_and_the_commit_or_neither() {
    for (hook, meanwhile, agent) in [
        ("pre-commit", "grep -q '\\[ \\]' p.md", "exit 1"),
        ("pre-commit", "git reset -q --hard", HONEST),
        ("post-commit", "echo Mine >> p.md", "exit 1"),
    ] {
        let sandbox = planned(1);
        sandbox.file(&format!(".git/hooks/{hook}"), "#!/bin/sh\nrm $0; echo $$ > ../pid; exec sleep 60");
        sandbox.shell("chmod +x .git/hooks/*").succeeds();
        let mut first = sandbox.start(&with_agent(&sandbox, "p.md", HONEST));
        sandbox.wait_for("../pid");
        sandbox.shell(&format!("kill {}", first.id())).succeeds();
        first.wait().unwrap();
        sandbox.shell(meanwhile).succeeds();
        run(&sandbox, agent, "").succeeds();
        assert_eq!(subjects(&sandbox), ["feat: work 1.1"], "{meanwhile}");
        assert!(sandbox.has("work-1.1.txt"), "{meanwhile}");
    }
}

#[test]
fn one_tasks_leftovers_never_go_into_anothers_commit() {
    let sandbox = planned(2);
    run(&sandbox, "echo half > work-1.1.txt", "").exits(1);
    sandbox.planc("done p.md 1.1 --manual").succeeds();
    run(&sandbox, HONEST, "").exits(2).says("not task 1.2's: work-1.1.txt");
    run(sandbox.commit_on("2026-01-02", "Mine"), HONEST, "").succeeds();
}

#[test]
fn a_locked_index_stops_the_run_at_once_and_the_work_is_not_done_twice() {
    let sandbox = planned(1);
    run(sandbox.file(".git/index.lock", ""), &format!("{HONEST}; echo >> ../calls"), "")
        .exits(1)
        .says("index.lock");
    sandbox.shell("rm .git/index.lock && planc run p.md").succeeds();
    assert_eq!(sandbox.read("../calls"), "\n");
}

#[test]
fn a_lock_that_is_about_to_be_released_is_waited_for() {
    let sandbox = planned(1);
    run(&sandbox, "exit 1", "").exits(1);
    let lock = std::fs::File::open(sandbox.root().join(".git")).unwrap();
    lock.lock().unwrap();
    let mut second = sandbox.start(&with_agent(&sandbox, "p.md", HONEST));
    std::thread::sleep(Duration::from_millis(50));
    lock.unlock().unwrap();
    assert!(second.wait().unwrap().success());
}

#[test]
fn a_signal_lets_git_finish_the_commit_that_it_is_making() {
    let sandbox = planned(2);
    let hook = "#!/bin/sh\nrm $0; kill $(cat ../planc.pid); sleep 0.1";
    sandbox.file(".git/hooks/pre-commit", hook).shell("chmod +x .git/hooks/*").succeeds();
    let arguments = with_agent(&sandbox, "p.md", HONEST);
    sandbox.shell(&format!("echo $$ > ../planc.pid; exec planc {arguments}")).exits(130);
    assert_eq!(subjects(&sandbox), ["feat: work 1.1"]);
}

#[test]
fn a_kill_while_the_state_folder_was_being_made_holds_nothing_up() {
    let sandbox = planned(1);
    run(sandbox.file(".planc/.gitignore", ""), HONEST, "").succeeds();
    assert_eq!(sandbox.shell("git status --short; git ls-files .planc").stdout, "");
}
