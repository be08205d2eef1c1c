//! What goes into a task's commit, and where that is made.

use super::{HONEST, planned, run, subjects, task};

#[test]
fn a_plan_in_another_checkout_is_refused() {
    let sandbox = planned(1);
    sandbox.shell("git worktree add -q ../other").succeeds();
    for command in ["run $plan --agent-command true", "done $plan 1.1 --manual"] {
        sandbox
            .shell(&format!("plan=$PWD/p.md; cd ../other && planc {command}"))
            .exits(2)
            .says("outside the project");
    }
    sandbox
        .file("../agent.sh", HONEST)
        .shell("plan=$PWD/p.md; cd .. && planc run $plan --agent-command 'sh ../agent.sh'")
        .succeeds();
}

#[test]
fn a_file_that_was_ignored_is_not_committed_when_its_rule_is_lost() {
    let sandbox = planned(1);
    sandbox.file(".gitignore", ".env\n").file("app/.env", "secret").commit_on("2026-01-02", "Ignore");
    for _ in 0..2 {
        run(&sandbox, &format!("{HONEST}; echo dist > .gitignore"), "")
            .exits(1)
            .says("no longer ignores app/.env");
    }
    run(&sandbox, "echo .env >> .gitignore", "").succeeds();
    assert!(!sandbox.shell("git log --name-only").stdout.contains(".env"));

    sandbox.file("p.md", "- [ ] 2.1 Remove `.env` from `.gitignore`\n  - **Verify**: `test -f app/.env`\n");
    run(&sandbox, "echo dist > .gitignore", "").succeeds();
    assert!(sandbox.shell("git ls-files").stdout.contains("app/.env"));
}

#[test]
fn a_task_is_not_done_without_the_file_that_it_creates() {
    let sandbox = planned(0);
    sandbox.file("planc.toml", "default_verify = ['true']").file("p.md", "- [ ] T1 Create `src/auth.py`\n");
    sandbox.commit_on("2026-01-02", "Task");
    run(&sandbox, "date > notes.txt", "").exits(1).says("is to create src/auth.py");
    sandbox.planc("done p.md T1").exits(1).says("is to create src/auth.py");
    run(&sandbox, "mkdir -p server/src && echo a = 1 > server/src/auth.py", "").succeeds();
    sandbox.planc("check p.md").succeeds();
}

#[test]
fn what_a_hook_leaves_behind_does_not_go_into_the_next_commit() {
    let sandbox = planned(2);
    sandbox
        .file(".git/hooks/pre-commit", "#!/bin/sh\necho >> work-1.1.txt")
        .shell("chmod +x .git/hooks/*")
        .succeeds();
    run(&sandbox, HONEST, "").exits(1).says("not in the commit of task 1.1: work-1.1.txt");
    assert_eq!(subjects(&sandbox), ["feat: work 1.1"]);
}

#[test]
fn a_task_that_takes_anothers_place_does_not_take_its_work() {
    let sandbox = planned(0);
    let plan = "- [ ] Create `a.txt`\n  - Verify: `test -s a.txt`\n";
    run(sandbox.file("p.md", plan), "touch a.txt", "").exits(1);
    sandbox.file("p.md", format!("{}{plan}", plan.replace("a.txt", "z.txt")));
    run(&sandbox, "date > z.txt", "").exits(2).says("not task 1's: a.txt");
}

#[test]
fn another_specs_loop_state_is_in_nobodys_way() {
    let sandbox = planned(1);
    run(sandbox.file("specs/other/.ralph-state.json", "{}"), HONEST, "").succeeds();
}

#[test]
fn moving_the_plan_is_left_to_a_person() {
    let sandbox = planned(0);
    sandbox.file("p.md", task("1.1") + "- [ ] 1.2 Move this plan to `completed/`\n");
    run(&sandbox, HONEST, "").succeeds().says("1.2: its open boxes are for a person");
}

#[test]
fn a_file_that_an_earlier_task_made_ahead_counts() {
    let sandbox = planned(2);
    run(&sandbox, "echo done | tee work-1.1.txt > work-1.2.txt", "--max-tasks 1").exits(1);
    run(&sandbox, "true", "").succeeds();
}

#[test]
fn an_agent_that_drops_an_earlier_commit_stops_the_run() {
    let agent = format!("test -f work-1.1.txt && git reset -q --hard HEAD~1; {HONEST}");
    run(&planned(2), &agent, "").exits(1).says("moved HEAD off");
}

#[test]
fn cleaning_the_tree_lets_no_second_run_in() {
    let sandbox = planned(1);
    let agent = format!("git clean -fdxq; planc run p.md --agent-command true 2> ../second; {HONEST}");
    run(&sandbox, &agent, "").succeeds();
    assert!(sandbox.read("../second").contains("another planc run"));
}

#[test]
fn honest_work_is_not_held_to_a_file_that_a_task_only_mentions() {
    for (title, agent) in [
        ("Create `config.yaml` parsing", "date > loader.py"),
        ("Add an \"AGENTS.md standard\" option", "date > options.py"),
        ("Create the project structure", "mkdir src; touch src/lib.py"),
    ] {
        let sandbox = planned(0);
        sandbox.file("planc.toml", "default_verify = ['true']").file(".gitignore", "dist/\n");
        sandbox.file("p.md", format!("- [ ] T1 {title}\n")).commit_on("2026-01-02", "Task");
        run(&sandbox, agent, "").succeeds();
    }
}

#[test]
fn a_hook_may_stage_its_changes_below_the_top() {
    let sandbox = planned(0);
    sandbox.file("app/planc.toml", "").file("app/p.md", task("1.1")).commit_on("2026-01-02", "App");
    sandbox
        .file(".git/hooks/pre-commit", "#!/bin/sh\necho >> app/work-1.1.txt; git add app")
        .file("../agent.sh", HONEST);
    sandbox
        .shell("chmod +x .git/hooks/* && cd app && planc run p.md --agent-command 'sh ../../agent.sh'")
        .succeeds();
    assert_eq!(sandbox.shell("git status --short").stdout, "");
}
