//! The audit of what is in the files, and of which file can stand in for another.

use super::audit::{audited, check};
use super::findings;
use crate::support::{Sandbox, column};

/// Commits `text` as the whole of `file`.
fn write(file: &str, text: &str) -> String {
    format!("mkdir -p $(dirname {file}); echo '{text}' > {file}; git add {file}; git commit -qm Work")
}

#[track_caller]
fn check_levels(plan: &str, work: &str, expected: &[&str]) {
    let checked = audited(plan, work).planc("check --json").json();
    assert_eq!(column(&checked["findings"], "/severity"), serde_json::json!(expected), "{plan} / {work}");
}

/// No error or warning, and these notes.
#[track_caller]
fn check_noted(plan: &str, work: &str, expected: &[&str]) {
    let sandbox = audited(plan, work);
    assert_eq!(findings(&sandbox, ""), [""; 0], "{plan} / {work}");
    assert_eq!(findings(&sandbox, "--all"), expected, "{plan} / {work}");
}

#[test]
fn a_name_that_no_file_ever_held() {
    let plan = "- [x] Add `retry_limit` to `web/src/old.ts`";
    check_noted(plan, &write("web/src/old.ts", "other"), &["TICKED_NAME_NEVER_EXISTED:1"]);
    check_levels(plan, "add elsewhere.c", &["error"]);
    check_noted(plan, &write("web/src/old.ts", "const retryLimit"), &[]);
    check_noted(
        plan,
        &[write("web/src/old.ts", "retry_limit"), write("web/src/old.ts", "renamed")].join(";"),
        &[],
    );
    check_noted(
        plan,
        &[write("specs/a/design.md", "retry_limit"), write("web/src/old.ts", "x")].join(";"),
        &["TICKED_NAME_NEVER_EXISTED:1"],
    );
    for plan in ["- [x] Implement `Client::retry_limit(n)`", "- [x] Add a `--retry-limit <n>` flag"] {
        assert_eq!(findings(&audited(plan, "add a.c"), "--all"), ["TICKED_NAME_NEVER_EXISTED:1"]);
        check_noted(plan, &write("a.c", "RETRY_LIMIT"), &[]);
    }
    for plan in [
        "- [x] Remove `retry_limit`",
        "- [x] Add a limit, like `retry_limit`",
        "- [x] Add `retry_limit` (done in the gateway)",
    ] {
        check_noted(plan, "add a.c", &[]);
    }
}

#[test]
fn a_deleted_file_that_is_still_there() {
    let plan = "- [x] Delete `web/src/old.ts`";
    check(plan, "add a.c", &["TICKED_FILE_STILL_THERE:1"]);
    check_levels(plan, "add a.c", &["error"]);
    check_levels(plan, "add web/src/old.ts", &["warn"]);
    check(plan, "git rm -q web/src/old.ts; git commit -qm Gone", &[]);
    check(plan, "rm web/src/old.ts", &[]);
    check("- [x] Remove `web/src/old.ts` from the bundle", "add a.c", &[]);
    let moved = "- [x] 1.1 Tidy\n  - **Files**:\n    - Move: `web/src/old.ts` → `web/new.ts`";
    check(moved, "git mv web/src/old.ts web/new.ts; git commit -qm Move", &[]);
}

#[test]
fn a_search_of_its_own_is_answered_from_git() {
    let plan = |check: &str| format!("- [x] 1.1 Limits\n  - **Verify**: `{check}`");
    let (limit, other) = (write("web/src/old.ts", "limit(3)"), write("web/src/old.ts", "other"));
    for search in [
        "grep -q 'limit(' web/src/old.ts && echo PASS",
        "grep -rqiE 'LIMIT|quota' web/",
        r"grep 'a\|limit' web/src/old.ts",
    ] {
        check(&plan(search), &other, &["TICKED_VERIFY_FAILS:2"]);
        check(&plan(search), &limit, &[]);
        check(&plan(search), &format!("{limit}; {other}"), &[]);
    }
    check(&plan("! grep -q limit web/src/old.ts"), &other, &[]);
    check(&plan("test -f web/src/quota.ts"), &other, &["TICKED_VERIFY_FAILS:2"]);
    check(&plan("test ! -f web/src/old.ts"), "add a.c", &["TICKED_VERIFY_FAILS:2"]);
    for left_alone in [
        "test -d out",
        "grep -q limit web/src/old.ts || true",
        "cd x && test -f a.rs",
        "grep -c limit web/src/old.ts",
    ] {
        check(&plan(left_alone), &other, &[]);
    }
}

#[test]
fn ticks_with_no_work_at_all() {
    let plan = "- [x] Add a limit to the form\n- [x] Update the help\n- [x] Read the notes";
    check(plan, ":", &["TICKED_WITHOUT_WORK:1"]);
    audited(plan, ":").planc("check").says("2 new ticks");
    check(plan, "add a.c", &[]);
    check(plan, "echo x > uncommitted.c", &[]);
    check("- [x] Read the notes", ":", &[]);
    check(
        plan,
        "sed -i.old '1s/ ]/x]/' plans/p.md; rm plans/*.old; git add plans; add a.c",
        &["TICKED_WITHOUT_WORK:2"],
    );
}

#[test]
fn one_file_stands_in_for_one_and_only_by_a_word_of_its_own() {
    let plan = "- [x] Write `tests/test_ordering_properties.py`\n- [x] Write `tests/test_ordering_rules.py`";
    let with_a_tick = |file: &str| format!("echo >> plans/p.md; git add plans; add {file}");
    check_levels(plan, &with_a_tick("tests/test_layout_properties.py"), &["error", "error"]);
    check_levels(plan, &with_a_tick("tests/test_ordering_cases.py"), &["warn", "error"]);
    audited(plan, &with_a_tick("tests/test_ordering_cases.py"))
        .planc("check")
        .says("may be in tests/test_ordering_cases.py");
    audited("- [x] Create `lib/rate_meter.ts`", &write("web/src/old.ts", "class RateMeter"))
        .planc("check")
        .succeeds()
        .says("may be in web/src/old.ts");
}

#[test]
fn a_listed_neighbour_that_changed_may_hold_the_work() {
    let plan = "- [x] 1.1 Count\n  - **Files**: `web/src/old.ts`, `web/src/quota.ts` (new)";
    check_noted(plan, "add web/src/old.ts", &["TICKED_PATH_STALE:2"]);
    check("- [x] Add setup.conf examples", "add a.c", &[]);
}

#[test]
fn a_merges_own_changes_are_work() {
    let merge = "git checkout -qb side; add a.c; git checkout -q main; add b.c; git merge -q --no-commit side; add app/web/old.ts";
    let sandbox = Sandbox::repository();
    let plan = "- [x] Update `web/old.ts`";
    sandbox.file("app/web/old.ts", "").commit_on("2026-01-01", "Start");
    sandbox.file("app/plans/p.md", plan.replace("[x]", "[ ]")).commit_on("2026-01-02", "Plan");
    sandbox.shell(&format!("add() {{ echo x >> $1; git add $1; git commit -qm Work; }}; {merge}")).succeeds();
    sandbox.file("app/plans/p.md", plan);
    assert_eq!([findings(&sandbox, "--all"), findings(&sandbox, "--all --root app")], [[""; 0]; 2]);
}

#[test]
fn a_treeless_clone_is_named_and_a_blobless_one_is_audited() {
    let sandbox = audited(
        "- [x] Create `a.rs`\n- [x] Add `retry_limit`",
        "add b.c; add b.c; git config uploadpack.allowFilter true",
    );
    sandbox.shell("git commit -qam Tick && for it in tree:0 blob:none; do git clone -q --filter=$it file://$PWD ../${it%:*}; done").succeeds();
    sandbox.planc("check --root ../tree").exits(2).says("treeless clone");
    assert_eq!(findings(&sandbox, "--root ../blob"), ["TICKED_FILE_NEVER_EXISTED:1"]);
}

#[test]
fn a_new_neighbour_that_no_task_names_may_be_the_file() {
    let plan = "- [x] Create `web/src/gate.ts`";
    let with_a_tick =
        |files| format!("echo '{plan}' > plans/p.md; touch {files}; git add -A; git commit -qm Work");
    audited(plan, &with_a_tick("web/src/proxy.ts")).planc("check --all").says("may be in web/src/proxy.ts");
    check_noted(plan, &with_a_tick("web/src/proxy.ts"), &["TICKED_PATH_STALE:1"]);
    check_noted(plan, &with_a_tick("web/src/proxy.ts web/src/door.ts"), &["TICKED_FILE_NEVER_EXISTED:1"]);
    check_levels(plan, &with_a_tick("web/proxy.ts"), &["error"]);
}

#[test]
fn a_name_that_is_absent_from_work_that_was_done_is_a_note() {
    let sandbox = audited(
        "- [x] Create `web/src/app.ts` with `AppClient` and `startTurn`",
        &write("web/src/app.ts", "startTurn"),
    );
    assert_eq!(findings(&sandbox, ""), [""; 0]);
    assert_eq!(findings(&sandbox, "--all"), ["TICKED_NAME_NEVER_EXISTED:1"]);
}

#[test]
fn a_listed_file_that_the_work_did_not_need_is_a_note() {
    let plan = "## Task 1: Limit\n**Files:**\n- Create: `a.ts`\n- Create: `b.ts`\n- Modify: `web/src/old.ts`\n\n- [x] Write it";
    let sandbox = audited(plan, "add a.ts; add b.ts");
    assert_eq!(findings(&sandbox, ""), [""; 0]);
    assert_eq!(findings(&sandbox, "--all"), ["TICKED_FILE_UNTOUCHED:5"]);
}

#[test]
fn a_missing_file_is_no_error_where_its_work_may_be_elsewhere() {
    let plan = "- [x] Create the ScoreResult model in `web/src/models/result.ts`\n- [x] Add a limit in `web/src/models/result.ts`";
    check_levels(plan, &write("web/src/old.ts", "class ScoreResult"), &["warn"]);
    check_levels(plan, &write("web/src/old.ts", "class Other"), &["error", "error"]);
    check("- [x] Create `web/src/shim.ts`\n  - ✅ Implemented in `old.ts`", "add a.c", &[]);
    check_noted(
        "- [x] Create `web/src/shim.ts`, but only if the API lacks it",
        "add a.c",
        &["TICKED_FILE_NEVER_EXISTED:1"],
    );
}

#[test]
fn a_file_that_no_folder_got_was_left_out_on_purpose() {
    let plan =
        |count| String::from_iter((0..count).map(|it| format!("- [x] Create `web/part{it}/index.json`\n")));
    check_levels(&plan(2), "add a.c", &["error", "error"]);
    check_levels(&plan(3), "add a.c", &[]);
}

#[test]
fn a_member_of_a_package_is_no_file() {
    check("- [x] Create `internal/parse.Reader`", &write("internal/parse/read.go", "type Reader"), &[]);
}
