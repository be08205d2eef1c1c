use super::findings;
use crate::support::Sandbox;

/// Commits some old files, then the plan unticked; then runs `work`, and puts the plan as it is given.
pub(super) fn audited(plan: &str, work: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox
        .file("web/src/old.ts", "")
        .file("src/early.rs", "")
        .file(".gitignore", "out/\n")
        .commit_on("2026-01-01", "Start");
    sandbox.shell("git rm -q src/early.rs").succeeds();
    sandbox
        .commit_on("2026-01-02", "Remove")
        .file("plans/p.md", plan.replace("[x]", "[ ]"))
        .commit_on("2026-01-03", "Plan");
    sandbox
        .shell(&format!(
            "add() {{ mkdir -p $(dirname $1); echo x >> $1; git add $1; git commit -qm Work; }}; {work}"
        ))
        .succeeds();
    sandbox.file("plans/p.md", plan);
    sandbox
}

#[track_caller]
pub(super) fn check(plan: &str, work: &str, expected: &[&str]) {
    assert_eq!(findings(&audited(plan, work), ""), expected, "{plan} / {work}");
}

#[test]
fn ticked_file_never_existed() {
    for plan in [
        "- [x] Create `src/rate_limit.ts`",
        "- [x] T001 [P] Implement the limiter in src/rate_limit.ts",
        "- [x] 1.1 Limit\n  - **Files**: `src/rate_limit.ts` (new)",
    ] {
        check(plan, ":", &[&format!("TICKED_FILE_NEVER_EXISTED:{}", plan.lines().count())]);
        for work in [
            "add web/src/rate_limit.ts",
            "add lib/RateLimit.tsx",
            "add src/rate_limit/index.ts",
            "add src/rate_limit.ts; git rm -q src/rate_limit.ts; git commit -qm Gone",
            "mkdir src; touch src/rate_limit.ts",
        ] {
            check(plan, work, &[]);
        }
    }
    for plan in [
        "- [x] Create `out/a.json`",
        "- [x] Create `src/early.rs`",
        "- [x] Check that the tool can create `a.json`",
        "- [x] Create `a.rs` (skipped)",
        "- [x] Add `a.json` to the ignore list",
    ] {
        check(plan, "add other.c", &[]);
    }
}

#[test]
fn ticked_file_untouched() {
    check("- [x] Update `src/old.ts`", ":", &["TICKED_FILE_UNTOUCHED:1"]);
    check("- [x] Update `src/old.ts`", "add web/src/old.ts", &[]);
    check("- [x] Update `src/old.ts`", "echo uncommitted > web/src/old.ts", &[]);
    check("- [x] Follow the style of `src/old.ts`", ":", &[]);
}

#[test]
fn work_from_just_before_a_ticked_plan_was_committed_is_its_work() {
    for (date, expected) in [("2026-01-10", 0), ("2026-03-01", 1)] {
        let sandbox = Sandbox::repository();
        sandbox
            .file("a.rs", "")
            .commit_on("2026-01-01", "Work")
            .file("plans/p.md", "- [x] Update `a.rs`")
            .commit_on(date, "Plan");
        assert_eq!(findings(&sandbox, "").len(), expected);
    }
}

#[test]
fn work_done_but_unticked() {
    let plan =
        "## Task 1: Limit\n**Files:**\n- Create: `src/a.rs`\n- Create: `src/b.rs`\n\n- [ ] Write them\n";
    check(plan, "add src/a.rs; add src/b.rs", &["WORK_DONE_BUT_UNTICKED:3"]);
    check(plan, "add src/a.rs", &[]);
    check("- [ ] Create `web/src/old.ts`", "add web/src/old.ts", &[]);
    check("- [ ] Add `src/old.ts` cases", "git mv web app; git commit -qm Move", &[]);
    check("- [x] Write `src/a.rs`: reading\n- [ ] Write `src/a.rs`: saving", "add src/a.rs", &[]);
}

#[test]
fn where_history_cannot_tell_it_says_nothing() {
    let sandbox = audited("- [x] Create `a.rs`\n- [x] Update `web/src/old.ts`", ":");
    sandbox.commit_on("2026-02-01", "Tick").shell("git clone -q --depth 1 file://$PWD ../shallow").succeeds();
    assert_eq!(findings(&sandbox, "").len(), 2);
    assert!(findings(&sandbox, "--root ../shallow").is_empty() && findings(&sandbox, "--no-git").is_empty());
}

#[test]
fn the_wordings_that_promise_a_file() {
    for plan in [
        "- [x] (2026-01-04 09:00Z) M2: Added `lib/quota.ts` with its tests.",
        "- [x] T004 [US1] Add the counter (no I/O) in lib/quota.ts",
        "- [x] T004 Set up the counter (`lib/quota.ts`)",
        "- [x] T004 Contract test for the quota in tests/quota.ts",
        "- [x] T004 [API] Build the counter in lib/quota.ts",
        "- [x] T004 Add a reset link in lib/quota.ts",
        "- [x] T004 Build the counter: one bucket a user, emptied when the hour ends, in lib/quota.ts",
        "- [x] Extract the counter into `lib/quota.ts`",
        "- [x] Create the helper module `lib/quota.ts` with an optional flag",
        "- [x] Count the calls. Write the counter in `lib/quota.ts`.",
        "- [x] Rate limits: create `lib/quota.ts`",
        "- [x] Update `web/src/old.ts` to count, and add `lib/quota.ts`",
        "- [x] Create `web/src/old.ts`, `src/early.rs` and `lib/quota.ts`",
    ] {
        check(plan, "add web/src/old.ts", &["TICKED_FILE_NEVER_EXISTED:1"]);
    }
    check("- [x] 1.1 Count\n  - **Files**: `lib/quota.ts`", ":", &["TICKED_FILE_NEVER_EXISTED:2"]);
    let named_twice = "## Task 1: Count\n**Files:**\n- Create: `lib/quota.ts`\n\n- [x] Create `quota.ts`";
    check(named_twice, ":", &["TICKED_FILE_NEVER_EXISTED:3"]);
}

#[test]
fn the_wordings_that_promise_none() {
    for plan in [
        "- [x] Add leftpad.js support",
        "- [x] Write `state.json` on exit",
        "- [x] Define the `recipe.toml` format",
        "- [x] Create `lib/quota.ts` or inline it",
        "- [x] Add a case: create `lib/quota.ts`, then load it",
        "- [x] `setup()`: create `lib/quota.ts`",
        "- [x] Move the fields into `model.cfg`",
        "- [x] Add tests for the parser in `src/old.ts`",
        "- [x] Add a link to `src/old.ts`",
        "- [x] Create `db/xxxx_quota.sql`",
        "- [x] Create `lib/quota.ts` (handled by the gateway)",
        "- [x] Add a reset method to the counter in `lib/quota.ts`",
        "- [x] T004 [manual] Create lib/quota.ts",
        "- [x] T004 Build the counter: one bucket a user, like the one in lib/quota.ts",
        "- [x] 1.1 Count\n  - **Files**:\n    - Later: `lib/quota.ts`",
        "- [x] Add a note linking to `src/old.ts`",
        "- [x] Implement the steps listed in `src/old.ts`",
        "- [x] 1.1 Count\n  - **Files**: `web/src/old.ts` (or create `lib/quota.ts`)",
        "- [x] 1.1 Count\n  - **Files**: `web/src/old.ts` (modify, if it grows)",
        "- [x] 1.1 Try it\n  - **Files**: `trial/notes.md`, `web/state.json`",
        "## Task 1: Count (skipped)\n**Files:**\n- Create: `lib/quota.ts`\n\n- [x] Write it",
    ] {
        check(plan, "add other.c", &[]);
    }
}

#[test]
fn a_file_under_a_like_name_makes_a_stale_path_if_it_came_with_the_plan() {
    const STALE: &[&str] = &["TICKED_PATH_STALE:1"];
    check("- [x] Create `lib/old.ts`", ":", &["TICKED_FILE_NEVER_EXISTED:1"]);
    let add_on = |day: &str, file: &str| format!("export GIT_COMMITTER_DATE={day}T12:00:00Z; add {file}");
    let plan = "- [x] Create `lib/quota.ts`";
    check(plan, &add_on("2026-01-05", "app/quota.ts"), STALE);
    check(plan, &add_on("2026-06-05", "app/quota.ts"), &["TICKED_FILE_NEVER_EXISTED:1"]);
    check("- [x] Create `run/load_step.go`", &add_on("2026-01-05", "run/step/load.go"), STALE);
    check("- [x] Create `ui/PayBillForm.tsx`", &add_on("2026-01-05", "ui/PayBillDialog.tsx"), STALE);
    let both = format!("{plan}\n- [x] Create `app/quota.ts`");
    check(&both, &add_on("2026-01-05", "app/quota.ts"), &["TICKED_FILE_NEVER_EXISTED:1"]);
    check("- [x] Create `tests/test_quota.py`", "add tests/quota_test.py", &[]);

    let (plan, work) = ("- [x] Create `lib/quota_store.py`", "add lib/quota_table.py");
    check(plan, work, &["TICKED_FILE_NEVER_EXISTED:1"]);
    check(plan, &format!("echo >> plans/p.md; git add plans; {work}"), STALE);
}

#[test]
fn a_squash_merge_may_hide_a_rename() {
    for (subject, added, expected) in
        [("Count (#7)", "lib/meter.go", 0), ("Count (#7)", "lib/meter.txt", 1), ("Count", "lib/meter.go", 1)]
    {
        let sandbox = Sandbox::repository();
        sandbox
            .file(added, "")
            .file("plans/p.md", "- [x] Create `lib/quota.go`")
            .commit_on("2026-01-01", subject);
        assert_eq!(findings(&sandbox, "").len(), expected, "{subject} {added}");
    }
}

#[test]
fn a_plan_for_another_repository_is_not_judged() {
    check("- [x] Update `sdk/a.go`\n- [x] Update `sdk/b.go`\n- [x] Create `sdk/c.go`", ":", &[]);
    let in_part = "- [x] 1.1 Here\n  - **Files**: `web/src/old.ts`\n\
        - [x] 1.2 There\n  - **Files**: `sdk/go/api/a.go`, `sdk/go/api/b.go`\n- [x] 1.3 Create `c.go`";
    check(in_part, "add web/src/old.ts", &[]);
}

#[test]
fn a_path_is_read_from_the_plans_own_package() {
    let sandbox = Sandbox::repository();
    sandbox.file("src/a.rs", "").file("vendor/x/b.rs", "").commit_on("2026-01-01", "Start");
    let plan = "- [x] Update `src/a.rs`\n- [x] Update `b.rs`";
    sandbox.file("app/src/a.rs", "").file("app/plans/p.md", plan).commit_on("2026-03-01", "App");
    assert_eq!(findings(&sandbox, ""), [""; 0]);
}

#[test]
fn an_uncommitted_plan_gets_the_last_month_of_history() {
    for (date, expected) in [("2026-01-20", 0), ("2026-03-01", 1)] {
        let sandbox = Sandbox::repository();
        sandbox.file("a.rs", "").commit_on("2026-01-01", "Work").file("b.rs", "").commit_on(date, "More");
        assert_eq!(findings(sandbox.file("plans/p.md", "- [x] Update `a.rs`"), "").len(), expected);
    }
}

#[test]
fn a_plan_is_older_than_the_commit_that_renames_it() {
    let sandbox = Sandbox::repository();
    sandbox.file("a.rs", "").file("plans/p.md", "- [x] Update `a.rs`").commit_on("2026-01-01", "Work");
    sandbox.shell("git mv plans/p.md plans/q.md").succeeds();
    assert_eq!(findings(sandbox.commit_on("2026-06-01", "Rename"), ""), [""; 0]);
}

/// Changes `earlier` in a commit, and on the next day `along`, beside a new plan that claims three files.
/// Gives the number of findings before and after these are committed.
fn arriving(earlier: &[&str], along: &[&str]) -> [usize; 2] {
    let sandbox = Sandbox::repository();
    sandbox.file("a.rs", "").file("b.rs", "").file("c.rs", "").commit_on("2026-01-01", "Start");
    let write = |files: &[&str]| {
        for file in files {
            sandbox.file(file, "changed");
        }
    };
    write(earlier);
    sandbox.commit_on("2026-01-02", "Earlier");
    write(along);
    sandbox.file("plans/p.md", "- [x] Update `a.rs`\n- [x] Update `b.rs`\n- [x] Update `c.rs`");
    let count = || findings(&sandbox, "plans/p.md").len();
    let uncommitted = count();
    sandbox.commit_on("2026-01-03", "Plan");
    [uncommitted, count()]
}

#[test]
fn a_plan_that_comes_with_its_work_gets_no_credit_for_unrelated_commits() {
    assert_eq!(arriving(&["a.rs", "x.rs", "y.rs"], &["b.rs", "c.rs"]), [1, 1]);
    assert_eq!(arriving(&["a.rs"], &["b.rs", "c.rs"]), [0, 0]);
    assert_eq!(arriving(&["a.rs", "x.rs", "y.rs"], &[]), [0, 0]);
}

#[test]
fn the_commit_of_another_plan_is_not_this_plans_work() {
    assert_eq!(arriving(&["a.rs", "x.rs", "plans/q.md"], &[]), [1, 1]);
}

#[test]
fn a_copy_of_a_plan_is_as_old_as_the_plan() {
    for (first, copy) in [
        ("plans/add-rate-limit.md", "plans/done/add-rate-limit.md"),
        ("specs/limit/tasks.md", "specs/archive/2026-06-01-limit/tasks.md"),
    ] {
        let (sandbox, plan) = (Sandbox::repository(), "- [x] Update `a.rs`");
        sandbox.file("a.rs", "").file("b.rs", "").file(first, plan).commit_on("2026-01-01", "Work");
        sandbox.file(copy, plan).commit_on("2026-06-01", "Archive");
        assert_eq!(findings(&sandbox, copy), [""; 0]);
    }
}

#[test]
fn a_plan_archived_while_another_is_begun_keeps_its_work() {
    let (sandbox, plan) = (Sandbox::repository(), "- [x] Update `a.rs`");
    sandbox.file("a.rs", "").file("specs/one/tasks.md", plan).commit_on("2026-01-01", "Work");
    sandbox.shell("mkdir specs/old; git mv specs/one specs/old/2026-03-01-one").succeeds();
    sandbox.file("specs/two/tasks.md", "- [ ] Update `a.rs`").commit_on("2026-03-01", "Archive");
    sandbox.file("b.rs", "").commit_on("2026-06-01", "More");
    assert_eq!(findings(&sandbox, ""), [""; 0]);
}
