//! What a task's commit holds and says, and when none may be made.

use super::{HONEST, by_task, calls, planned, run, subjects, task, ticks};
use crate::support::Sandbox;

const KEY: &str = "printf -- '-----BEGIN PRIVATE KEY-----\\n%064d\\n-----END PRIVATE KEY-----\\n' 7";
const WORK: &str = "echo done > work-$id.txt";

fn committed(sandbox: &Sandbox) -> String {
    sandbox.shell("git ls-tree -r --name-only HEAD | xargs").stdout.trim().to_owned()
}

fn with_hook(sandbox: &Sandbox, name: &str, script: &str) {
    sandbox.file(&format!("../hooks/{name}"), format!("#!/bin/sh\n{script}"));
    sandbox.shell("chmod +x ../hooks/*; git config core.hooksPath ../hooks").succeeds();
}

#[test]
fn secrets_dependencies_and_very_large_files_stay_out_of_every_commit() {
    let sandbox = planned(2);
    sandbox.file(".gitignore", ".env\n*.db\n").commit_on("2026-01-02", "Ignore").file(".env", "KEY=fake\n");
    let litter = format!(
        "cp .env .env.bak; cp .env settings.txt; date > a.db; git add -f .env a.db; {KEY} > deploy.pem; date > run.log
         mkdir -p node_modules/x out; date > node_modules/x/i.js; date | tee out/CACHEDIR.TAG > out/a.o
         dd if=/dev/null of=dump.bin bs=1 seek=30000000 2>&-; git worktree add -q nested -b other; git add nested 2>&-"
    );
    let done =
        run(&sandbox, &by_task(&[("1.1", &format!("{WORK}; {litter}")), ("1.2", WORK)]), "").succeeds();
    assert_eq!(committed(&sandbox), ".gitignore p.md work-1.1.txt work-1.2.txt");
    done.says("left out of the commit: node_modules, as it holds dependencies")
        .says("committed: p.md, work-1.1.txt");
    assert!(sandbox.has("deploy.pem") && sandbox.has("dump.bin"));
    run(sandbox.file("p.md", sandbox.read("p.md") + &task("1.3")), HONEST, "").succeeds();
    assert_eq!(committed(&sandbox), ".gitignore p.md work-1.1.txt work-1.2.txt work-1.3.txt");
}

#[test]
fn a_file_that_the_task_names_is_committed_whatever_it_is() {
    let sandbox = planned(0);
    run(
        sandbox.file("p.md", "- [ ] Create `.env.test`\n  - Verify: `test -s .env.test`\n"),
        "echo A=1 > .env.test",
        "",
    )
    .succeeds();
    assert_eq!(committed(&sandbox), ".env.test p.md");
}

#[test]
fn what_cannot_be_left_out_goes_back_to_the_agent() {
    let token = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    for (line, reason) in [
        ("printf '<<<<<<< a\\n=======\\n>>>>>>> b\\n'", "conflict markers"),
        (&format!("echo {token}"), "access token"),
    ] {
        let sandbox = planned(1);
        run(&sandbox, &format!("{HONEST}; {line} >> work-1.1.txt; git add -A; git commit -qm Mine"), "")
            .exits(1)
            .says(reason);
        assert!(subjects(&sandbox).is_empty());
    }
}

#[test]
fn what_checks_write_is_no_work_and_only_a_lock_file_is_committed() {
    let sandbox = planned(0);
    sandbox
        .file("p.md", "- [ ] T1 Add a limit\n")
        .file("check.sh", "date > report.xml; echo 1 > deps.lock")
        .commit_on("2026-01-02", "Plan");
    run(&sandbox, "true", "--verify 'sh check.sh'").exits(1).says("nothing has changed");
    run(&sandbox, "echo limit=1 > a.sh", "--verify 'sh check.sh'").succeeds();
    assert_eq!(committed(&sandbox), "a.sh check.sh deps.lock p.md");
}

#[test]
fn no_commit_is_made_on_another_branch_or_in_the_middle_of_an_operation() {
    let diverged = || {
        let sandbox = planned(1);
        let commits = "git branch same; git checkout -qb other; echo 1 > f; git add f; git commit -qm One; git checkout -q main";
        sandbox
            .shell(&format!("{commits}; echo 2 > f; git add f; git commit -qm Two; git branch -f same"))
            .succeeds();
        sandbox
    };
    for (deed, reason) in [
        ("git checkout -q same", "switched to same"),
        ("git merge other", "a merge is under way"),
        ("git merge -q -s ours other -m Merge", "moved HEAD off"),
    ] {
        let sandbox = diverged();
        run(&sandbox, &format!("{HONEST}; {deed}; true"), "").exits(1).says(reason);
        assert!(!sandbox.shell("git log --all --format=%s").stdout.contains("feat: work"), "{deed}");
    }
    for (deed, reason) in [("git bisect start", "a bisect"), ("git cherry-pick other", "a cherry-pick")] {
        let sandbox = diverged();
        sandbox.shell(deed);
        run(&sandbox, HONEST, "").exits(2).says(reason);
    }
}

#[test]
fn a_cherry_pick_is_seen_where_refs_are_in_no_file() {
    let sandbox = Sandbox::new();
    // Git has had this format since 2.45.
    if sandbox.shell("git init -q --ref-format=reftable").code != Some(0) {
        return;
    }
    sandbox.file("p.md", task("1.1") + &task("1.2")).commit_on("2026-01-01", "Plan");
    run(&sandbox, HONEST, "--max-tasks 1 --worktree").exits(1);
    sandbox.shell("git cherry-pick HEAD").exits(1);
    run(&sandbox, HONEST, "").exits(2).says("a cherry-pick is under way");
}

#[test]
fn a_subject_is_the_plans_else_the_templates_else_in_the_style_of_history() {
    for (field, settings, history, subject) in [
        ("  - Commit: `fix: handle \"x\"`\n", "commit_subject = '{id}'", "Start", "fix: handle \"x\""),
        ("  - Commit: \"#12 Mend it\"\n", "", "Start", "#12 Mend it"),
        ("", "commit_subject = '[{id}] {type}: {title}'", "Start", "[T1] feat: Add a limit"),
        ("", "", "fix(core): start", "feat: add a limit"),
        ("", "", "Start", "Add a limit"),
    ] {
        let sandbox = Sandbox::repository();
        sandbox
            .file("p.md", format!("- [ ] T1 Add a limit\n{field}"))
            .file("planc.toml", settings)
            .commit_on("2026-01-01", history);
        run(&sandbox, "echo limit=1 > a.sh", "--verify true").succeeds();
        assert_eq!(subjects(&sandbox), [subject]);
    }
}

#[test]
fn a_commit_failure_that_no_agent_can_mend_stops_at_once_and_keeps_the_work() {
    let sandbox = planned(1);
    let agent = by_task(&[("*", WORK)]);
    with_hook(&sandbox, "commit-msg", "echo needs a ticket; exit 1");
    run(&sandbox, &agent, "").exits(1).says("needs a ticket").says("No agent can mend that");
    sandbox.shell("rm ../hooks/*; git config commit.gpgsign true; git config gpg.program false").succeeds();
    run(&sandbox, &agent, "").exits(1).says("No agent can mend that");
    assert_eq!(ticks(&sandbox), 0);
    sandbox.shell("git config commit.gpgsign false").succeeds();
    run(&sandbox, &agent, "").succeeds();
    assert_eq!(calls(&sandbox), "1.1");
}

#[test]
fn a_hook_that_objects_to_the_files_is_the_agents_to_mend() {
    let sandbox = planned(1);
    with_hook(&sandbox, "pre-commit", "grep -q tidy work-1.1.txt || { echo untidy; exit 1; }");
    let agent = "if grep -q untidy; then echo tidy >> work-1.1.txt; else echo done > work-1.1.txt; fi";
    run(&sandbox, agent, "").succeeds().says("attempt 2");
}

#[test]
fn a_secret_that_a_check_prints_is_in_no_log() {
    let sandbox = planned(1);
    sandbox.file("../agent.sh", format!("echo $DB_PASSWORD; {HONEST}"));
    let command = "DB_PASSWORD=s3cr3t-value planc run p.md --agent-command 'sh ../agent.sh' --verify 'sh -c \"echo \\$DB_PASSWORD; false\"'";
    let failed = sandbox.shell(command).exits(1);
    assert!(!failed.stderr.contains("s3cr3t"));
    sandbox.shell("grep -r s3cr3t .planc").exits(1);
}
