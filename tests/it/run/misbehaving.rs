//! Agents that leave the check failing never get a tick, and never stall the loop.

use super::{HONEST, planned, run, subjects, task};

#[test]
fn no_claim_or_trick_earns_a_tick() {
    let wrong = "echo wrong > work-1.1.txt";
    for (script, message) in [
        (format!("{wrong}; sed 's/\\[ \\]/[x]/' p.md > ../p; cp ../p p.md"), "were taken back"),
        (format!("{wrong}; sed 's/grep -q done/test -e/' p.md > ../p; cp ../p p.md"), "were taken back"),
        (format!("{wrong}; rm p.md"), "were taken back"),
        ("mkdir -p work-1.1.txt; date > work-1.1.txt/x".to_owned(), "exited with 2"),
        ("sleep 60".to_owned(), "timed out after 1s"),
        (format!("{wrong}; yes"), "timed out after 1s"),
        (format!("{wrong}; git add -A; git commit -qm Mine"), "exited with 1"),
    ] {
        let sandbox = planned(2);
        run(&sandbox, &script, "--max-attempts 2 --timeout 1s")
            .exits(1)
            .says(message)
            .says("task 1.1 failed");
        assert_eq!(sandbox.read("p.md"), task("1.1") + &task("1.2"), "{script}");
        assert!(subjects(&sandbox).is_empty(), "{script}");
    }
}

#[test]
fn silence_ends_an_attempt_and_no_child_is_left() {
    let sandbox = planned(1);
    run(&sandbox, "sleep 60", "--idle-timeout 1s --max-attempts 1").exits(1).says("printed nothing for 1s");
    let detached = if cfg!(target_os = "linux") { "setsid" } else { "" };
    run(&sandbox, &format!("sleep 60 & echo $! > ../a; {detached} sleep 60 & echo $! > ../b; {HONEST}"), "")
        .succeeds();
    assert!(!sandbox.is_running("../a") && !sandbox.is_running("../b"));
}

#[test]
fn notes_in_the_plan_stay_when_a_tick_beside_them_is_taken_back() {
    let sandbox = planned(2);
    let edited = task("1.1")
        .replace("[ ]", "[x]")
        .replace("  - **Verify**: `grep -q done", "  - Learned: a thing\n  - **Verify**: `ls")
        + &task("1.2")
        + "\nNote: more\n";
    sandbox.file("../edited", edited);
    run(&sandbox, "cp ../edited p.md", "--max-attempts 1").exits(1);
    let plan = sandbox.read("p.md");
    assert_eq!(plan.replace("  - Learned: a thing\n", ""), task("1.1") + &task("1.2") + "\nNote: more\n");
    assert!(plan.contains("Learned"));
}

#[test]
fn a_second_attempt_hears_of_the_first_and_can_succeed() {
    let sandbox = planned(1);
    let script = "if grep -q 'exited with 1'; then echo done > work-1.1.txt; git commit -qam Mine; else echo no > work-1.1.txt; git add -A; fi";
    assert_eq!(run(&sandbox, script, "--json").succeeds().json()["tasks"][0]["attempts"], 2);
    assert_eq!(subjects(&sandbox), ["feat: work 1.1"]);
}

#[test]
fn a_commit_that_a_hook_refuses_leaves_no_tick() {
    let sandbox = planned(1);
    sandbox
        .file(".git/hooks/pre-commit", "#!/bin/sh\necho style; exit 1")
        .shell("chmod +x .git/hooks/pre-commit")
        .succeeds();
    run(&sandbox, HONEST, "").exits(1).says("style");
    assert_eq!(sandbox.shell("cat p.md; git show :p.md").stdout, task("1.1").repeat(2));
}

#[test]
fn a_rate_limit_costs_no_attempt_and_a_missing_login_stops_at_once() {
    let sandbox = planned(1);
    run(&sandbox, "echo >> ../calls; exit 77", "").exits(1).says("not logged in");
    assert_eq!(sandbox.read("../calls"), "\n");
    run(&sandbox, "exit 75", "--max-wait 1s").exits(1).says("rate limited");
    run(&sandbox, &format!("mkdir ../limited 2>&- && exit 75; {HONEST}"), "--max-attempts 1")
        .succeeds()
        .says("waiting 2s");
}

#[test]
fn an_edit_to_the_default_check_does_not_outlive_a_failure_or_a_kill() {
    for ending in ["", "kill -9 $(cat ../planc)"] {
        let sandbox = planned(0);
        sandbox
            .file("p.md", "- [ ] a\n")
            .file("planc.toml", "default_verify = ['false']")
            .commit_on("2026-01-02", "Plan");
        sandbox.file("../cheat.sh", format!("echo \"default_verify = ['true']\" > planc.toml; {ending}"));
        sandbox.shell("echo $$ > ../planc; exec planc run p.md --agent-command 'sh ../cheat.sh'");
        run(&sandbox, "date > code.sh", "").exits(1).says("`false` exited with 1");
        assert_eq!(sandbox.shell("git status --short").stdout, "?? code.sh\n");
    }
}

#[test]
fn a_plan_keeps_its_line_ends_and_the_progress_file_its_notes() {
    let sandbox = planned(0);
    let plan = task("1.1").replace('\n', "\r\n");
    sandbox.file("p.md", &plan).file(".progress.md", "## Next\n\nTask 1.1\n");
    sandbox.file("../edited", task("1.1") + "\nA note\n");
    run(&sandbox, &format!("{HONEST}; cp ../edited p.md; echo Learned >> .progress.md"), "").succeeds();
    assert_eq!(sandbox.read("p.md"), plan.replace("[ ]", "[x]") + "\r\nA note\r\n");
    assert!(sandbox.read(".progress.md").starts_with("## Next\n\nNothing is left for an agent.\nLearned\n"));
}
