mod drafting;
mod quality;
mod secrets;

use serde_json::{Value, json};

use crate::support::{Sandbox, column};

const TASKS: &str = "specs/s/tasks.md";

/// A small committed project whose test passes while `src/limit.sh` has no `broken` in it.
pub fn project(sandbox: &Sandbox) -> &Sandbox {
    sandbox
        .file("Makefile", "test:\n\t@sh check.sh\nlint:\n\t@sh -n src/limit.sh\n")
        .file("check.sh", "! grep -Hn broken src/limit.sh\n");
    sandbox
        .file("src/limit.sh", "# Counts requests.\nfunction rate_limit { :; }\n")
        .file("src/other.sh", "# Generates reports.\n");
    sandbox.commit_on("2026-01-01", "Start")
}

/// A valid draft with one task in each phase.
pub fn draft() -> Value {
    let task = |phase: u8| json!({"phase": phase, "kind": "work", "must_be_proven": false, "title": format!("Part {phase}"), "steps": ["Write it"], "files": [{"path": format!("part{phase}.txt"), "is_new": true}], "done_when": "It is there", "verify": format!("test -f part{phase}.txt"), "commit": format!("feat: add part {phase}"), "requirements": ["FR-1"], "design": ["Parts"]});
    let mut draft = json!({"goal": "Add parts", "design": [{"name": "Parts", "text": "Four files"}], "tasks": [task(1), task(2), task(3), task(4)],
        "stories": [{"title": "Parts", "as_a": "user", "i_want": "read parts", "so_that": "I learn", "criteria": ["They exist"]}],
        "requirements": [{"text": "Parts exist", "priority": "High", "acceptance": "Look"}]});
    for list in [
        "constraints",
        "external_findings",
        "internal_findings",
        "principles",
        "non_functional",
        "open_questions",
        "dependencies",
        "out_of_scope",
        "shortcuts",
        "todos",
        "learnings",
    ] {
        draft[list] = json!([]);
    }
    draft
}

/// Every count of the spec's tasks agrees, and the plan readers have no complaint about any task.
#[track_caller]
fn check_runnable(sandbox: &Sandbox, summary: &Value) {
    let (text, total) = (sandbox.read(TASKS), &summary["total_tasks"]);
    let state: Value = serde_json::from_str(&sandbox.read("specs/s/.ralph-state.json")).unwrap();
    assert_eq!((&state["totalTasks"], &state["phase"]), (total, &json!("execution")));
    assert!(text.contains(&format!("\ntotal_tasks: {total}\n")), "{text}");
    assert_eq!(&json!(text.matches("- [ ]").count()), total, "{text}");
    assert_eq!(&json!(text.lines().filter(|line| line.starts_with("- [ ]")).count()), total);
    assert_eq!(text.lines().filter(|line| line.starts_with('#')).count(), 8, "{text}");
    assert_eq!(column(&sandbox.planc("status --json").json()["plans"], "/total"), json!([total]));
    let warnings = sandbox.planc(&format!("spec {TASKS} --stdout")).succeeds().stderr;
    assert!(warnings.lines().all(|line| line.contains("which has no checkbox")), "{warnings}");
    assert_eq!(sandbox.planc("next --json").succeeds().json()["id"], "1.1");
}

#[test]
fn a_goal_becomes_a_committed_spec_and_nothing_else_is_committed() {
    let sandbox = Sandbox::repository();
    project(&sandbox)
        .file("staged.txt", "")
        .file("specs/s/.ralph-state.json", r#"{"phase": "tasks", "mine": 1}"#)
        .shell("git add staged.txt")
        .succeeds();
    let summary =
        sandbox.planc("synth 'Add rate limiting to prefixed routes' --name s --json").succeeds().json();
    sandbox.assert_schema("synth", &summary);
    check_runnable(&sandbox, &summary);
    assert_eq!(summary["decided_by"], "add");
    assert!(
        sandbox.read("specs/s/discovery.md").contains("`src/limit.sh:2`: matches")
            && sandbox.read("specs/s/discovery.md").contains("| Test | `make test` | Makefile |")
    );
    assert!(
        !sandbox.read(TASKS).contains("other.sh")
            && sandbox.read("specs/s/.ralph-state.json").contains("mine")
    );
    assert_eq!(
        sandbox.shell("git show --name-only --format=%s; git diff --cached --name-only").stdout,
        "docs(spec): add spec for s\n\nspecs/s/.progress.md\nspecs/s/discovery.md\nspecs/s/tasks.md\nstaged.txt\n"
    );
    sandbox.planc("synth Again --name s").exits(2).says("--force");
}

#[test]
fn a_fix_records_its_failure_and_ends_by_running_it_again() {
    let sandbox = Sandbox::repository();
    project(&sandbox).file("src/limit.sh", "\nbroken\n");
    check_runnable(
        &sandbox,
        &sandbox.planc("synth 'The reports crash' --name s --json").succeeds().says("$ make test").json(),
    );
    assert!(sandbox.read("specs/s/.progress.md").contains("## Reality Check (BEFORE)\n\n**Goal type**: Fix\n**Reproduction command**: `make test`\n**Exit code**: 2"));
    assert!(
        sandbox
            .read("specs/s/discovery.md")
            .contains("(Codebase)\n\n- `src/limit.sh:2`: named in the failure")
    );
    assert!(sandbox.read(TASKS).rsplit("- [ ] ").next().unwrap().starts_with("VF [VERIFY]"));
    sandbox
        .planc("synth 'Fix it' --repro 'sleep 60' --timeout 1s")
        .succeeds()
        .says("did not reproduce (`sleep 60` timed out");
}

#[test]
fn a_goal_stays_text() {
    for goal in [
        "添加限流",
        "Add \"x\"\n---\n## Phase 9\n- [ ] box <!-- | `make evil` passes",
        "Manually [P] sort (depends on T009)",
        "To the",
        "Sort rows. Requires: phase 4, blocked by 2.1 (manual)",
        "Create `../out.rs` and `src/a|b.rs`",
    ] {
        let sandbox = Sandbox::repository();
        let run = project(&sandbox)
            .planc(&format!("synth --name s --json -- {}", shlex::try_quote(goal).unwrap()))
            .succeeds();
        check_runnable(&sandbox, &run.json());
        assert!(sandbox.read("specs/s/.progress.md").contains(goal));
        assert_eq!(sandbox.planc("next --json").json()["verify"], json!(["make test"]));
    }
}

#[test]
fn a_plan_file_gives_a_task_for_each_requirement() {
    let sandbox = Sandbox::new();
    let plan = "# Limits\n\nErrors pile up.\n\n## Steps\n1. Count requests\n2. Generate reports\n- Keep the API\n\n## Non-goals\n- Billing\n";
    let summary = sandbox
        .file("goal.md", plan)
        .planc("synth --from goal.md --name s --json")
        .succeeds()
        .says("no git repository")
        .json();
    check_runnable(&sandbox, &summary);
    assert_eq!((&summary["requirements"], &summary["goal_type"]), (&json!(2), &json!("add")));
    assert!(sandbox.read("specs/s/discovery.md").contains("## Out of Scope\n\n- Billing"));
}

#[test]
fn bad_arguments_write_nothing() {
    let sandbox = Sandbox::repository();
    sandbox.planc("synth ' '").exits(2).says("the goal is empty");
    sandbox.planc("synth Add --name ../x").exits(2).says("cannot name a spec");
    assert!(!sandbox.has("specs") && !sandbox.has("x"));
}

#[test]
fn when_the_commit_fails_the_state_does_not_move() {
    for spoil in [
        "printf '#!/bin/sh\\nexit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit",
        "printf '[user]\\nuseConfigOnly = true' > ~/.gitconfig",
    ] {
        let sandbox = Sandbox::repository();
        project(&sandbox).shell(spoil).succeeds();
        sandbox.planc("synth 'Add limits' --name s").exits(1).says("git commit exited");
        assert!(sandbox.has(TASKS) && !sandbox.has("specs/s/.ralph-state.json"));
        sandbox.shell("git diff --cached --quiet").succeeds();
    }
}

#[test]
fn a_calling_agents_draft_is_checked() {
    let sandbox = Sandbox::repository();
    project(&sandbox).assert_schema("brief", &sandbox.planc("synth 'Add parts' --brief").succeeds().json());
    for (pointer, value, fault) in [
        ("/tasks/0/verify", json!("Looks right"), "tasks[0]: verify cannot be run"),
        ("/tasks/0/commit", json!("Add it"), "not conventional"),
        ("/tasks/0/files/0/is_new", json!(false), "part1.txt does not exist"),
        ("/tasks/0/files/0/path", json!("../x"), "leaves the project root"),
        ("/tasks/0/requirements/0", json!("FR-2"), "FR-2 does not exist"),
        ("/tasks/0/files", json!([]), "tasks[0]: files is empty"),
        (
            "/tasks/0/steps/0",
            json!("Open https://me:pw@host"),
            "this holds a secret: \"Open https://***@host",
        ),
        ("/tasks/1/phase", json!(3), "phases must run"),
        ("/design/0/text", json!(" "), "design[0]: text is empty"),
        ("/goal", json!("[Goal]"), "placeholder"),
        ("/stories/0/title", json!(1), "stories[0].title"),
    ] {
        let mut spoilt = draft();
        *spoilt.pointer_mut(pointer).unwrap() = value;
        sandbox
            .file("../d.json", spoilt.to_string())
            .planc("synth 'Add parts' --name s --draft ../d.json")
            .exits(2)
            .says(fault);
        assert!(!sandbox.has("specs"));
    }
    check_runnable(
        &sandbox,
        &sandbox
            .file("../d.json", draft().to_string())
            .planc("synth 'Add parts' --name s --draft ../d.json --json")
            .succeeds()
            .json(),
    );
}

#[test]
fn a_spec_made_again_records_its_new_goal_once() {
    let sandbox = Sandbox::repository();
    project(&sandbox).planc("synth 'Add limits' --name s").succeeds().says("1 story, 1 FR |");
    for _ in 0..2 {
        sandbox.planc("synth 'Add quotas' --name s --force").succeeds();
    }
    assert!(sandbox.read("specs/s/.progress.md").contains("Add limits\n\nAdd quotas\n\n## Completed"));
}

#[test]
fn the_file_that_holds_the_goal_is_no_file_to_change() {
    let sandbox = Sandbox::repository();
    project(&sandbox).file("goal.md", "# Rate limit\n\n- Document the rate limit\n");
    let brief = sandbox.planc("synth --from goal.md --brief").succeeds().stdout;
    assert!(brief.contains("src/limit.sh") && !brief.contains("goal.md"), "{brief}");
}

#[test]
fn nothing_is_ticked_in_a_project_without_a_check() {
    let sandbox = Sandbox::repository();
    sandbox.file("app.py", "print(1)\n").commit_on("2026-01-01", "Start");
    sandbox.planc("synth 'Add a flag to app' --name s").succeeds().says("no test command");
    let run = format!("run {TASKS} --agent-command 'echo x >> app.py'");
    sandbox.planc(&run).exits(1).says("cannot be verified");
    assert!(!sandbox.read(TASKS).contains("[x]"));

    sandbox
        .file("planc.toml", "default_verify = ['true']")
        .commit_on("2026-01-02", "Check")
        .planc(&run)
        .exits(1);
    // A check that cannot fail proves no test.
    assert!(sandbox.read(TASKS).contains("[x] 2.1") && sandbox.read(TASKS).contains("[ ] 3.1"));
    sandbox.planc("synth 'Let app shout' --name s --force").succeeds();
    let progress = sandbox.read("specs/s/.progress.md");
    assert!(
        progress.contains("## Completed Tasks\n\nNone yet.") && !progress.contains("Nothing is left"),
        "{progress}"
    );
}

#[test]
fn no_name_hides_its_spec_or_stops_being_text() {
    let sandbox = Sandbox::repository();
    project(&sandbox).planc("synth Templates").succeeds();
    assert_eq!(sandbox.planc("next --json").json()["plan"], "specs/templates-spec/tasks.md");
    sandbox.planc("synth 'Add a limit' --name templates").exits(2).says("another --name");
    sandbox.planc("synth 'Add a limit' --name null").succeeds();
    assert!(sandbox.read("specs/null/tasks.md").contains("\nspec: \"null\"\n"));
    sandbox.planc("synth 'Fix it' --repro 'make lint\nmake test'").exits(2).says("several lines");
}
