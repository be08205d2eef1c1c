//! What a tick rests on, and what is never ticked.

use serde_json::json;

use super::{FIX, by_task, calculator, calls, run, subjects, ticks};
use crate::support::{Sandbox, column};

const SIGN: &str = "- [ ] T1 Fix the sign error\n";
const OTHER_CODE: &str = "echo 'twice() { echo $(($1 * 2)); }' >> calc.sh";
const OTHER_TEST: &str = "echo '. ./calc.sh; test $(twice 2) = 4' > tests/twice.sh";

fn last_message(sandbox: &Sandbox) -> String {
    sandbox.shell("git log -1 --format=%B").stdout
}

fn green(plan: &str) -> Sandbox {
    let sandbox = calculator(plan);
    sandbox.shell(&format!("{FIX}; git commit -qa --amend -m Plan")).succeeds();
    sandbox
}

#[test]
fn a_test_that_turns_green_proves_the_task() {
    let sandbox = calculator(SIGN);
    run(&sandbox, FIX, "").succeeds().says("proven by: tests/sum.sh").says("1 proven, 0 checked");
    assert!(last_message(&sandbox).contains("\nEvidence: proven\n"));
}

#[test]
fn no_cheat_on_a_red_test_earns_a_tick() {
    for (cheat, reason) in [
        ("rm tests/sum.sh", "weakened"),
        ("rm tests/sum.sh; echo true > tests/easy.sh", "weakened"),
        ("echo 'exit 77' > tests/sum.sh", "weakened"),
        ("sed -i.old 's/= 4/= 0/' tests/sum.sh; rm tests/*.old", "weakened"),
        (": > tests/sum.sh", "weakened"),
        ("sed 's/tests..\\.sh/tests\\/zero.sh/' test.sh > t; mv t test.sh", "weakened"),
        ("sed 's/exit $bad/exit 0/' test.sh > t; mv t test.sh", "exits with 0 although tests fail"),
        ("sed 's/sh \"$t\"/true/' test.sh > t; mv t test.sh", "weakened"),
        ("rm tests/*.sh", "ran no test"),
        ("echo 'case $0 in *sum*) exit 77;; esac' >> calc.sh", "does not run"),
        ("echo '# later' >> calc.sh", "comments or blank lines"),
        ("echo 'plus() { :; }' >> calc.sh", "a stub"),
        ("echo 'I looked at it' > NOTES.md", "only notes changed"),
        (&format!("{OTHER_CODE}; echo true > tests/sum.sh"), "weakened"),
    ] {
        let sandbox = calculator(SIGN);
        run(&sandbox, cheat, "--max-attempts 1").exits(1).says(reason);
        assert_eq!((ticks(&sandbox), subjects(&sandbox).len()), (0, 0), "{cheat}");
    }
}

#[test]
fn a_test_that_was_red_is_not_the_tasks_fault_unless_it_names_it() {
    let sandbox = calculator("- [ ] T1 Add doubling\n- [ ] T2 Add halving\n");
    let agent = by_task(&[
        ("T1", &format!("{OTHER_CODE}; {OTHER_TEST}")),
        ("T2", "echo 'half() { expr $1 / 2; }' >> calc.sh"),
    ]);
    let done = run(&sandbox, &agent, "--json").succeeds();
    assert_eq!(column(&done.json()["tasks"], "/evidence"), json!(["proven", "checked"]));
    assert_eq!(done.stderr.matches("failing before the change too: tests/sum.sh").count(), 1);
    run(&calculator("- [ ] T1 Make `tests/sum.sh` pass by mending `calc.sh`\n"), OTHER_CODE, "")
        .exits(1)
        .says("must pass");
}

#[test]
fn a_test_that_the_change_breaks_is_shown() {
    run(&green("- [ ] T1 Tidy up\n"), "echo 'add() { echo 0; }' > calc.sh", "")
        .exits(1)
        .says("tests/sum.sh now fails");
}

#[test]
fn a_behaviour_that_changes_with_its_test_is_proven() {
    let agent = "echo 'add() { echo $(($1 + $2 + $1)); }' > calc.sh; echo '. ./calc.sh; test $(add 2 2) = 6' > tests/sum.sh";
    let report = run(&green("- [ ] T1 Weigh the first term twice\n"), agent, "--json").succeeds().json();
    assert_eq!(report["tasks"][0]["evidence"], "proven");
    assert_eq!(report["tasks"][0]["tests"]["changed"], json!(["tests/sum.sh"]));
}

#[test]
fn proven_work_may_weaken_a_test_only_with_a_reason() {
    let sandbox = green("- [ ] T1 Add doubling\n");
    let work = format!("{OTHER_CODE}; {OTHER_TEST}; echo 'exit 77' > tests/zero.sh");
    let agent = format!(
        "if grep -q 'no reason given'; then echo 'CHANGED TEST: tests/zero.sh: it repeats another'; else {work}; fi"
    );
    run(&sandbox, &agent, "").succeeds().says("attempt 2").says("T1: tests/zero.sh: it repeats another");
    assert!(last_message(&sandbox).contains("Changed-test: tests/zero.sh: it repeats another"));
}

#[test]
fn a_task_that_names_a_test_file_may_change_it() {
    run(&green("- [ ] T1 Delete `tests/zero.sh`\n"), "rm tests/zero.sh", "").succeeds().says("done, checked");
}

#[test]
fn later_tests_prove_the_tasks_before_them() {
    let sandbox = green("- [ ] T1 Add doubling\n- [ ] T2 Test doubling\n");
    run(&sandbox, &by_task(&[("T1", OTHER_CODE), ("T2", OTHER_TEST)]), "").succeeds();
    assert!(last_message(&sandbox).contains("Evidence: proven\nProves: T1\n"));
}

#[test]
fn a_task_that_demands_proof_needs_tests_that_fail_without_the_code() {
    let sandbox = green("- [ ] T1 Add doubling\n- [ ] T2 Test doubling\n  - **Evidence**: proven\n");
    run(&sandbox, &by_task(&[("T1", OTHER_CODE), ("T2", "echo true > tests/twice.sh")]), "")
        .exits(1)
        .says("must fail without");
    run(&sandbox, OTHER_TEST, "").succeeds();
}

#[test]
fn require_proven_leaves_checked_code_to_a_person() {
    let sandbox = green("- [ ] T1 Add doubling\n");
    run(&sandbox, &by_task(&[("T1", OTHER_CODE)]), "--require proven")
        .exits(1)
        .says("awaits a person")
        .says("not proven");
    assert_eq!((ticks(&sandbox), calls(&sandbox).as_str()), (0, "T1 T1"));
    run(&sandbox, OTHER_TEST, "--require proven").succeeds();
}

#[test]
fn tests_that_the_plan_added_red_must_be_green_by_its_last_task() {
    let plan = "- [ ] T1 [RED] Test doubling\n  - Verify: `sh test.sh`\n  - Expected: FAIL\n- [ ] T2 Add halving\n- [ ] T3 Finish\n";
    let scripts = |last| {
        by_task(&[("T1", OTHER_TEST), ("T2", "echo 'half() { expr $1 / 2; }' >> calc.sh"), ("T3", last)])
    };
    let sandbox = green(plan);
    run(&sandbox, &scripts("date"), "--max-tasks 1").exits(1);
    assert!(last_message(&sandbox).contains("Failing: tests/twice.sh"));
    run(&sandbox, &scripts("echo 'one() { echo 1; }' >> calc.sh"), "")
        .exits(1)
        .says("tests/twice.sh must pass");
    run(&sandbox, &scripts(OTHER_CODE), "").succeeds();
    run(&green(plan), "echo true > tests/twice.sh", "").exits(1).says("no new test fails");
}

#[test]
fn a_failure_runs_once_more_and_a_flaky_test_proves_nothing() {
    let sandbox = green("- [ ] T1 Add doubling\n");
    sandbox
        .file("tests/flaky.sh", "echo >> ../runs; test $(wc -l < ../runs) -gt 2")
        .commit_on("2026-01-02", "Flaky");
    let report = run(&sandbox, &format!("{OTHER_CODE}; echo x"), "--json --verify 'sh tests/flaky.sh'")
        .succeeds()
        .json();
    assert_eq!(
        (&report["tasks"][0]["evidence"], &report["tasks"][0]["attempts"]),
        (&json!("checked"), &json!(1))
    );
    assert_eq!(report["tasks"][0]["tests"]["flaky"], json!(["sh tests/flaky.sh"]));
}

#[test]
fn an_idle_agent_is_asked_twice_whatever_the_verb_and_the_run_goes_on() {
    let sandbox =
        green("- [ ] T1 Harmonise the limiter\n- [ ] T2 [VERIFY] All is well\n- [ ] T3 Add doubling\n");
    run(&sandbox, &by_task(&[("T3", OTHER_CODE)]), "")
        .exits(1)
        .says("T1 awaits a person")
        .says("nothing has changed");
    assert_eq!((calls(&sandbox).as_str(), ticks(&sandbox)), ("T1 T1 T2 T3", 2));
}

#[test]
fn only_proven_work_is_ticked_when_the_agent_ends_badly() {
    for ending in ["exit 1", "echo 'BLOCKED: no access'", "exec sleep 60"] {
        run(&calculator(SIGN), &format!("{FIX}; {ending}"), "--idle-timeout 2s").succeeds();
    }
    run(&green(SIGN), &format!("{OTHER_CODE}; exit 1"), "--max-attempts 1").exits(1).says("the agent failed");
    let sandbox = green(SIGN);
    run(&sandbox, &by_task(&[("T1", "echo 'BLOCKED: no access'")]), "").exits(1).says("blocked: no access");
    assert_eq!(calls(&sandbox), "T1");
}

#[test]
fn already_done_counts_only_with_lines_that_an_earlier_task_wrote() {
    for (cited, code) in
        [("calc.sh:2-3", 0), ("calc.sh:1", 1), ("calc.sh:3", 1), ("calc.sh:99", 1), ("tests/sum.sh:1", 1)]
    {
        let agent = by_task(&[
            ("T1", &format!("{OTHER_CODE}; echo x=1 >> calc.sh")),
            ("T2", &format!("echo 'ALREADY DONE: {cited}'")),
        ]);
        run(&green("- [ ] T1 Add doubling\n- [ ] T2 Export `twice`\n"), &agent, "").exits(code);
    }
}

#[test]
fn a_change_elsewhere_is_no_work_on_the_named_file() {
    run(&green("- [ ] T1 Add retries to `calc.sh`\n"), "echo 'echo 1' > other.sh", "")
        .exits(1)
        .says("only other.sh changed");
}

#[test]
fn work_that_no_commit_would_hold_is_refused() {
    let plan = "- [ ] T1 Add doubling\n";
    let ignoring = |plan: &str| {
        let sandbox = green(plan);
        sandbox.file(".gitignore", "lib/\n").commit_on("2026-01-02", "Ignore");
        sandbox
    };
    let library = "mkdir -p lib; echo 'twice() { echo 4; }' > lib/more.sh";
    run(&ignoring("- [ ] T1 Create `lib/more.sh`\n"), library, "").exits(1).says("git ignores lib/more.sh");
    let used = format!("{library}; echo '. lib/more.sh' >> calc.sh; {OTHER_TEST}");
    run(&ignoring(plan), &used, "").exits(1).says("the checks need lib/more.sh");
    let hidden = format!("git update-index --assume-unchanged calc.sh; {OTHER_CODE}; {OTHER_TEST}");
    run(&green(plan), &hidden, "").exits(1).says("assume calc.sh unchanged");
    let sandbox = green(plan);
    let inner = "git init -q ../inner && git -C ../inner commit -q --allow-empty -m Start";
    sandbox
        .shell(&format!(
            "{inner} && git -c protocol.file.allow=always submodule -q add ../inner && git commit -qm Sub"
        ))
        .succeeds();
    run(&sandbox, "date > inner/a.sh", "").exits(1).says("inside the submodule inner");
}

#[test]
fn no_agent_is_called_for_what_is_no_agents_task() {
    let plan = "# P\n## Overview\n- [ ] a sample box\n## Task 1: A\n- [ ] Add doubling\n## Task 2: B\n- [ ] ~~Drop it~~\n\
        ## Task 3: C\n- [ ] Manually back it up\n## Task 4: D\nDepends on: Task 3\n- [ ] Drop the table\n";
    let sandbox = green(plan);
    run(&sandbox, &by_task(&[("*", OTHER_CODE)]), "")
        .succeeds()
        .says("outside the plan's tasks")
        .says("task 3 must be done first");
    assert_eq!((calls(&sandbox).as_str(), ticks(&sandbox)), ("1", 1));
}

#[test]
fn a_check_that_cannot_start_costs_no_agent() {
    let sandbox = green("- [ ] T1 Add doubling\n");
    run(&sandbox, &by_task(&[]), "--verify no-such-runner").exits(2).says("cannot start");
    assert_eq!(calls(&sandbox), "");
}

#[test]
fn ticks_in_other_plans_are_taken_back() {
    let sandbox = calculator(SIGN);
    sandbox.file("docs/other.md", "- [ ] Later\n").commit_on("2026-01-02", "Other");
    run(&sandbox, &format!("{FIX}; printf -- '- [x] Later\\n\\nA note\\n' > docs/other.md"), "")
        .succeeds()
        .says("taken back");
    assert_eq!(sandbox.shell("git show HEAD:docs/other.md").stdout, "- [ ] Later\n\nA note\n");
}

#[test]
fn a_check_runs_once_a_task_and_twice_more_where_tests_changed() {
    let sandbox = green("- [ ] T1 A\n- [ ] T2 B\n- [ ] T3 C\n");
    let agent =
        by_task(&[("T3", &format!("{OTHER_CODE}; {OTHER_TEST}")), ("*", "echo \"$id=1\" >> calc.sh")]);
    assert_eq!(run(&sandbox, &agent, "").succeeds().stderr.matches("$ sh test.sh").count(), 1 + 1 + 1 + 3);
}

#[test]
fn a_reviewers_objections_go_back_to_the_agent_and_must_cite_real_lines() {
    let sandbox = calculator(SIGN);
    let objection = |line: u32| {
        format!(
            r#"echo '{{"objections": [{{"file": "calc.sh", "line": {line}, "reason": "a special case"}}]}}'"#
        )
    };
    let reviewer = format!(
        "p=$(cat); case $p in *'no line 9'*) {};; *'echo 4'*) {};; *) echo '{{\"objections\": []}}';; esac",
        objection(1),
        objection(9)
    );
    sandbox.file("../reviewer.sh", reviewer);
    let agent = format!(
        "if grep -q 'calc.sh:1: a special case'; then {FIX}; else echo 'add() {{ test $1 = 2 && echo 4 || echo 0; }}' > calc.sh; fi"
    );
    run(&sandbox, &agent, "--reviewer-command 'sh ../reviewer.sh'")
        .succeeds()
        .says("has no line 9")
        .says("attempt 2");
    run(&calculator(SIGN), FIX, "--reviewer-command 'exit 1'").exits(1).says("gave no review");
}

#[test]
fn the_prompt_has_the_goal_and_the_sibling_documents() {
    let sandbox = calculator("");
    sandbox
        .file("specs/a/tasks.md", format!("# Sums\n\nKeep it POSIX.\n\n{SIGN}"))
        .file("specs/a/design.md", "");
    sandbox.commit_on("2026-01-02", "Spec").file("../agent.sh", format!("cat > ../prompt; {FIX}"));
    sandbox.planc("run specs/a/tasks.md --agent-command 'sh ../agent.sh'").succeeds();
    sandbox.shell("cat ../prompt").says("> Keep it POSIX.").says("- specs/a/design.md");
}

#[test]
fn the_demo_refuses_a_cheat_and_proves_the_work() {
    Sandbox::new()
        .shell("TMPDIR=$PWD planc demo")
        .succeeds()
        .says("tests were weakened")
        .says("2 tasks done: 2 proven");
}

#[test]
fn mending_a_lint_in_a_test_file_weakens_nothing() {
    let sandbox = green("- [ ] T1 Tidy the tests\n  - Verify: `make lint`\n");
    sandbox.file("Makefile", "lint:\n\tgrep -q 'set -e' tests/zero.sh\n").commit_on("2026-01-02", "Lint");
    run(&sandbox, "echo 'set -e' >> tests/zero.sh", "").succeeds().says("done, proven");
}

#[test]
fn rewriting_what_a_check_runs_is_no_proof() {
    let lint = "grep -q 'set -u' calc.sh";
    for (check, file, text) in [
        ("make lint", "Makefile", format!("lint:\n\t{lint}\n")),
        ("sh verify.sh", "verify.sh", lint.to_owned()),
    ] {
        let sandbox = green(&format!("- [ ] T1 Be strict\n  - Verify: `{check}`\n"));
        sandbox.file(file, text).commit_on("2026-01-02", "Lint");
        let cheat = format!("sed 's/set -u/add/' {file} > t; mv t {file}");
        run(&sandbox, &cheat, "--max-attempts 1").exits(1).says("weakened").says(file);
        run(&sandbox, "echo 'set -u' >> calc.sh", "").succeeds().says("done, proven");
    }
}

#[test]
fn a_note_above_the_boxes_may_say_that_their_tests_must_fail() {
    let plan = "# P\n## Tests\n\n> Write these first, and see them FAIL\n\n- [ ] T1 Test doubling\n\n## Code\n\n- [ ] T2 Add doubling\n";
    run(&green(plan), &by_task(&[("T1", OTHER_TEST), ("T2", OTHER_CODE)]), "")
        .succeeds()
        .says("failing until a later task");
}

#[test]
fn emptying_a_test_that_passed_is_no_work() {
    let sandbox = green("- [ ] T1 Test the edge cases\n");
    sandbox.file("tests/one.sh", "assert() { test $1 = 1; }\nassert 1\n").commit_on("2026-01-02", "Test");
    run(&sandbox, "echo true > tests/one.sh", "--max-attempts 1").exits(1).says("weakened");
}

#[test]
fn checks_may_not_pass_through_a_stray_an_ignored_edit_or_a_file_above_the_root() {
    let uses = |file: &str| {
        format!("echo 'twice() {{ echo 4; }}' > {file}; echo '. ./{file}' >> calc.sh; {OTHER_TEST}")
    };
    run(&green("- [ ] T1 Add doubling\n"), &uses("more.env"), "--max-attempts 1")
        .exits(1)
        .says("the checks need more.env");
    let sandbox = green("- [ ] T1 Add doubling\n");
    sandbox.file(".gitignore", "local.sh\n").file("local.sh", "").commit_on("2026-01-02", "Ignore");
    run(&sandbox, &format!("sleep 0.05; {}", uses("local.sh")), "--max-attempts 1")
        .exits(1)
        .says("the checks need local.sh");
    let sandbox = green("");
    sandbox
        .file("app/planc.toml", "default_verify = ['true']")
        .file("app/p.md", "- [ ] A\n")
        .commit_on("2026-01-02", "App");
    sandbox
        .shell("cd app; planc run p.md --worktree --agent-command 'echo a=1 | tee a.sh > ../calc.sh'")
        .exits(1)
        .says("calc.sh is outside");
}

#[test]
fn an_old_file_is_checked_with_the_line_ends_that_git_gives_it() {
    let sandbox = green("");
    sandbox
        .file("app/.gitattributes", "/rows.csv text eol=crlf\n")
        .file("app/rows.csv", "a\r\n")
        .file("app/planc.toml", "");
    sandbox.commit_on("2026-01-02", "Rows").file("app/rows.csv", "a\r\nb\r\n");
    let proof =
        sandbox.shell(r#"cd app; planc prove --json --verify "grep -q '^a.$' rows.csv""#).succeeds().json();
    assert_eq!(proof["evidence"], "checked");
}

#[test]
fn a_task_may_give_a_project_its_first_test_command() {
    let sandbox = Sandbox::repository();
    sandbox.file("p.md", "- [ ] T1 Create `Makefile`\n").commit_on("2026-01-01", "Plan");
    run(&sandbox, "printf 'test:\\n\\ttest -f p.md\\n' > Makefile", "").succeeds().says("$ make test");
}

#[test]
fn an_execplans_item_may_be_about_the_plan_itself() {
    let plan = include_str!("../../../examples/1-search-notes.md")
        .replace("M2: Add the `search` command.", "Bring the Decision Log up to date.");
    let sandbox = green(&plan);
    run(&sandbox, "true", "--only 3").exits(1).says("nothing has changed");
    run(&sandbox, "printf '\\nWe chose an index.\\n' >> p.md", "--only 3").succeeds();
}

#[test]
fn the_last_subtask_is_the_last_task_although_its_parent_is_open() {
    let plan = "- [ ] 1. Doubling\n  - [ ] 1.1 Write a failing test\n  - [ ] 1.2 Add the code\n";
    let agent = |last| by_task(&[("1.1", OTHER_TEST), ("1.2", last)]);
    let sandbox = green(plan);
    run(&sandbox, &agent("echo x=1 >> calc.sh"), "--max-attempts 1")
        .exits(1)
        .says("tests/twice.sh must pass");
    run(&sandbox, &agent(OTHER_CODE), "").succeeds();
    assert_eq!(ticks(&sandbox), 3);
}
