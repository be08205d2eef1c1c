//! Which checks a plan's text gives, and what is expected of each.

use planc::plan::settings::Settings;
use planc::plan::tasks::TaskPlan;
use planc::plan::tasks::checks::{Checks, Inherited, Reason};

use crate::support::Sandbox;

fn read(plan: &str) -> Checks {
    Inherited::new(&TaskPlan::read("p.md", plan, &Settings::default()).unwrap()).checks_of(0)
}

/// The checks of a task whose first box is followed by `body`.
pub(super) fn checks(body: &str) -> Checks {
    read(&format!("# P\n\n## Task 1: A\n\n- [ ] Work\n{body}\n"))
}

#[track_caller]
fn check(body: &str, expected: &[&str]) {
    let found = checks(body);
    assert_eq!(
        Vec::from_iter(found.commands.iter().map(ToString::to_string)),
        expected,
        "{body}\n{:?}",
        found.left_out
    );
}

/// `expectation` is in the words that planc shows.
#[track_caller]
fn expects(body: &str, expectation: &str) {
    let found = checks(body);
    let last = found.commands.last().map(|check| check.expectation.to_string());
    assert_eq!(last, Some(format!("should {expectation}")), "{body}\n{:?}", found.left_out);
}

#[track_caller]
fn awaits_a_person(body: &str, reason: Reason) {
    assert_eq!(checks(body).missing().map(|check| check.reason), Some(reason), "{body}");
}

#[test]
fn commands_that_are_expected_to_pass_are_kept() {
    for command in [
        "cargo test -p a",
        "! grep -q 'rm -rf' a.sh && echo OK",
        "test -f a || exit 1",
        "cd web && npm run build",
        "git diff --check",
    ] {
        check(&format!("  - **Verify**: `{command}` exits 0"), &[command]);
    }
    check(
        "\nRun:\n\n```sh\ncd web\nnpm ci\nnpm test\n```\n\nExpected: no failures",
        &["cd web && npm ci", "cd web && npm test"],
    );
    check("- [ ] run `make test` and `make lint` - must pass", &["make test", "make lint"]);
}

#[test]
fn a_command_that_must_not_run_unattended_leaves_its_unit_to_a_person() {
    for (reason, commands) in [
        (
            Reason::ReachesOut,
            "logged git push --all|gh pr checks|alembic downgrade -1|./gradlew test publish|sudo make test|\
            curl -f http://localhost:1|docker exec db psql -f a.sql|pre-commit install|test -n \"$(npm publish)\"",
        ),
        (
            Reason::DeletesOutside,
            "make test && rm -rf ~/cache|make test && rm -rf ../b|cd .. && rm -r a && make test|\
            make test && rm -rf /tmp/a|make test && rm -rf .|make test > ~/.profile",
        ),
        (
            Reason::NeverEnds,
            "npm run dev|jest --watch|./gradlew bootRun|node dist/index.js|python -m shop.app|docker stats",
        ),
        (
            Reason::ChangesThings,
            "bash -c 'mv a b'|npx jest -u|npm run check -- --update-baseline|UPDATE_GOLDEN=1 cargo test|\
            npm pkg set private=true|npm run test:record|git stash && make test",
        ),
        (
            Reason::Placeholder,
            "pytest <file>|pytest <file> -x|KEY=\"$KEY\" npm test|test -d \"$WORK\"|node -e 'load(...)'|\
            bash scripts/check-tag.sh X.Y.Z|node load.js \"logs/<day>.txt\"",
        ),
        (
            Reason::Script,
            "bash -n|docker build|go test ./... -coverprofile|python -c 'import a\n    a.run()'",
        ),
        (Reason::ForWindows, "pytest app\\tests|npm.cmd test"),
    ] {
        for command in commands.split('|') {
            awaits_a_person(&format!("  - **Verify**: `make lint` and `{command}`"), reason);
        }
    }
    awaits_a_person("\nRun:\n```sh\nmake test\nnpm publish\n```", Reason::ReachesOut);
    awaits_a_person("  - **Verify**: `npm test -- --grep=cart|order`", Reason::Script);
}

#[test]
fn no_other_check_stands_in_for_one_that_says_nothing() {
    for command in [
        "cat a.md",
        "npm install",
        "cargo fmt",
        "cat a.json | jq .name",
        "flake8 --exit-zero",
        "grep a b || true",
    ] {
        awaits_a_person(&format!("  - **Verify**: `{command}`"), Reason::CannotFail);
    }
    for text in ["`parseConfig`", "`test reads_dates`", "make sure the page loads", "`git commit -m x`"] {
        awaits_a_person(&format!("  - **Verify**: {text}\n- [ ] Run `make test`"), Reason::Prose);
    }
    awaits_a_person("- [ ] [VERIFY] Gate: the page loads", Reason::Prose);
    awaits_a_person("  - **Verify**: Manual: run `make test` and look", Reason::Manual);
}

#[test]
fn a_command_needs_no_code_marks() {
    check("- [ ] [VERIFY] Before the release: make lint && make types", &["make lint && make types"]);
    check(
        "- [ ] [VERIFY] Quality: cargo test, cargo clippy\n  - Verify: All exit 0",
        &["cargo test", "cargo clippy"],
    );
    check("  - **Verify**: npm test passes", &["npm test"]);
    check("- [ ] run go test ./... - must pass", &["go test ./..."]);
    check(
        "- [ ] Polish: make test output nicer\n- [ ] Gate: bats suite for hooks\n- [ ] Add a script: npm test",
        &[],
    );
}

#[test]
fn a_block_runs_whole_but_for_its_commit() {
    let block = |lines: &str| format!("\nRun:\n```sh\n{lines}\n```\nExpected: all pass");
    for whole in [
        "make test\nnode cli.js generate out.json\nnode cli.js validate out.json",
        "export MODE=ci\nnpm test",
        "d=$(mktemp -d)\n./build.sh \"$d\"\ntest -f \"$d/a\"\nrm -rf \"$d\"",
        "python - <<'E'\nassert '<b>'\nE\npytest",
        "npm start &\nsleep 1\ncurl -f http://localhost:1\nkill $!\nnpm test",
    ] {
        check(&block(&format!("{whole}\ngit add -A\ngit commit -m 'a\n\nb'")), &[whole]);
    }
    check(&block("cargo test && git add -A && git commit -m a"), &["cargo test"]);
    check(&block("cargo test \\\n  --lib # quick\ncargo clippy"), &["cargo test --lib", "cargo clippy"]);
    check(&block("./gen.sh\nrg old out # no matches\npytest"), &["./gen.sh\n! rg old out\npytest"]);
    // The agent moves the file, and it can be moved only once.
    check(&block("git mv a.py b.py\npytest"), &["pytest"]);
}

#[test]
fn a_tool_is_judged_by_what_it_runs_and_not_by_where() {
    for command in [
        "npm --prefix server test",
        "docker compose exec api-dev pytest -x",
        "./gradlew :server:testDebugUnitTest",
        "bash tests/stop-cleanly.sh",
        "pytest test_update_user.py",
        "cd /home/ann/shop && make lint",
        "n=$(wc -l < a.txt) && [ \"$n\" -gt 3 ]",
        "grep -q \"\\-\\-all\" a.txt",
        "source .venv/bin/activate && pytest",
        "shelf check",
        "cargo test parser::",
        "set -e && make test",
    ] {
        check(&format!("  - **Verify**: `{command}`"), &[command]);
    }
}

#[test]
fn a_plain_check_needs_no_english_word_to_offer_it() {
    check("- [ ] **第二步**\n\n```sh\nbun test\ngrep -n a b\n```", &["bun test", "grep -n a b"]);
    check("- [ ] `go vet ./...`", &["go vet ./..."]);
    check("- [ ] Goal 1: `test -d docs`", &["test -d docs"]);
    check("- [ ] Pruebas: `npm test`", &["npm test"]);
    check("- [ ] `make lint` 通过", &["make lint"]);
    check("- [ ] Goal 2: `grep -c a b` > 0", &["grep -c a b  # should count at least 1"]);
    check(
        "- [ ] Document `make test` in the README\n- [ ] Add this to the guide:\n\n```sh\nnpm test\n```",
        &[],
    );
}

#[test]
fn an_expected_failure_is_seen_wherever_it_is_said() {
    for body in [
        "- [ ] **Step 2: Watch it fail**\n\nRun: `pytest a.py`",
        "- [ ] [RED] Cover the parser\n  - **Verify**: `pytest a.py`",
        "- [ ] Run `make test` and `make lint`; both fail for now",
        "\nRun: `make test`\nRun: `make lint`\nExpected: all of them FAIL",
        "\nRun: `tsc`\nExpected: type errors in the callers",
        "\nRun: `pytest`\n\nExpected:\n\n```\n2 failed\n```",
        "\nRun:\n```sh\npytest\n# Expected: fails\n```",
        "\nRun: `pytest`\n预期：失败",
        "- [ ] **Step 2: Build it and expect a type error**\n\nRun: `tsc`",
        "\nRun: `node shelf.js show 0`\nExpected: note not found",
        "- [ ] Cover ranking\n  - **Verify**: `pytest`\n  - **Done when**: Tests are there and fail",
        "\nRun: `pytest`\nExpected: should not pass yet\n- [ ] Commit",
        "- [ ] Run `pytest`; it should not pass yet",
    ] {
        expects(body, "fail");
    }
    for outcome in ["no test fails", "nothing fails"] {
        expects(&format!("  - **Verify**: `pytest`, and {outcome}"), "pass");
        expects(&format!("\nRun: `pytest`\nExpected: {outcome}"), "pass");
    }
    check("\nRun: `pytest`\nExpected: the cases would fail if the names drifted", &["pytest"]);
    check("\nRun: `pytest`\nExpected: 4 passed, 0 failed", &["pytest"]);
    check("  - **Done when**: The test fails first, then passes\n  - **Verify**: `pytest`", &["pytest"]);
    check("- [ ] Repair the failing test\n  - **Verify**: `pytest`", &["pytest"]);
}

#[test]
fn a_search_may_be_expected_to_find_nothing() {
    for body in [
        "- [ ] **Step 3: Confirm that no caller is left**\n\nRun: `grep -rn old src`",
        "- [ ] Replace `print` with the logger\n  - **Verify**: `grep 'print(' a.py`",
        "\nRun: `find . -name '*.orig'`\nExpected: no output",
        "  - **Verify**: `make 2>&1 | grep -i error`",
        "\nRun:\n```sh\n# should be empty\nrg old src\n```",
        "\nRun: `rg old src`\nExpected: 无结果",
        "- [ ] Rename `tag` to `label`\n  - **Verify**: `rg tag src`",
        "  - **Done when**: No module calls `dump`\n  - **Verify**: `rg dump src`",
        "  - **Verify**: `rg dump src | grep -v tests`",
        "  - **Verify**: `rg 'TODO|FIXME' src`",
    ] {
        expects(body, "find nothing");
    }
    check("- [ ] Replace `print` with `log`\n  - **Verify**: `grep -c log a.py`", &["grep -c log a.py"]);
    check("- [ ] Rename `tag` to `tag_name`\n  - **Verify**: `rg tag_name src`", &["rg tag_name src"]);
    check("  - **Done when**: `dump` exists, no warnings\n  - **Verify**: `rg dump src`", &["rg dump src"]);
}

#[test]
fn a_line_that_climbs_starts_from_the_folder_of_the_line_above() {
    for (second, expected) in [
        ("cd .. && jest", "cd api && cd .. && jest"),
        ("cd ../web\njest", "cd web && jest"),
        ("jest ../web", "cd api && jest ../web"),
        ("jest", "jest"),
    ] {
        check(&format!("\n```sh\ncd api && pytest\n{second}\n```"), &["cd api && pytest", expected]);
    }
}

#[test]
fn a_goal_gives_the_check_of_a_task_that_has_no_other() {
    check("  - **Done when**: `make test` runs without errors", &["make test"]);
    check("  - **Done when**: `tsc` passes\n  - **Verify**: `cd web && npx tsc`", &["cd web && npx tsc"]);
    check("  - **Done when**: `make test` fails", &[]);
    check("  - **Done when**: The guide mentions `make test`", &[]);
}

#[test]
fn a_command_that_is_no_plain_check_needs_an_expectation() {
    check("\nRun: `node export.js --all`", &[]);
    check("\nRun: `node export.js --all`\nExpected: 3 rows", &["node export.js --all"]);
}

#[test]
fn a_step_or_a_listed_file_is_no_check_left_out() {
    for body in ["Run: `npm install`", "- Verify: `src/a.ts`", "Run `git add tests/a.js`"] {
        let plan = format!("## Task 1: A\n- [ ] Work\n\n{body}\n");
        let run = Sandbox::new().file("p.md", plan).planc("spec p.md --stdout").succeeds();
        assert!(!run.stderr.contains("left a check out"), "{body}");
    }
}

#[test]
fn a_powershell_block_gives_the_lines_that_any_shell_can_run() {
    check("\nRun:\n```powershell\nnpm test\nnpm.cmd run lint\npytest app\\tests\n```", &["npm test"]);
    awaits_a_person("\nRun:\n```powershell\n$env:MODE = 'ci'\nnpm test\n```", Reason::ForWindows);
    awaits_a_person("\nRun:\n```powershell\nSet-Location web\nnpm test\n```", Reason::ForWindows);
}

#[test]
fn a_command_runs_in_the_folder_that_the_text_names() {
    for body in [
        "- [ ] From `web/`, run `npm test`",
        "- [ ] Run the whole suite (from `web/`): `npm test`",
        "- [ ] Run `npm test` from the `web` directory",
        "\nRun in `web/`:\n```sh\nnpm test\n```",
        "\nRun:\n```sh\nnpm test\n```\nWorkdir: `web`",
    ] {
        check(body, &["cd web && npm test"]);
    }
    check("- [ ] Run `make test` and (from `web/`) the linter", &["make test"]);
    check("- [ ] Run the cases in `unit/`: `npm test`", &["npm test"]);
    check("- [ ] Run `pytest web/a.py` from `web/`", &["pytest web/a.py"]);
    check("- [ ] Run `npm test` from `a;b/`", &["npm test"]);
    check(
        "\nRun:\n```sh\nnpm test\n```\nWorkdir: `web`\n\nExpected: FAIL",
        &["cd web && npm test  # should fail"],
    );
}

#[test]
fn a_search_that_counts_on_a_hit_is_kept_whatever_else_is_denied() {
    for outcome in ["only the line in `a.rs`", "two hits, and no others", "the new name, not the old"] {
        check(&format!("\nRun: `rg tag src`\nExpected: {outcome}"), &["rg tag src"]);
    }
    for outcome in ["no hits outside the docs", "only comments, if any", "one hit in the docs, or none"] {
        awaits_a_person(&format!("\nRun: `rg tag src`\nExpected: {outcome}"), Reason::Unclear);
    }
}

#[test]
fn looking_around_and_showing_a_sample_are_no_checks() {
    for body in [
        "- [ ] **Step 1: Find the callers**\n\nRun: `rg tag src`\nExpected: three files",
        "\nRun:\n```sh\nrg tag src\n```\nEdit each hit.",
        "- [ ] **Step 2: Document the setup**\n\nOn a laptop:\n```sh\nnpm test\n```",
        "\nThe hook calls a linter, for example:\n```sh\nnpm run lint\n```",
        "- [ ] Confirm that `pytest` is installed",
        "- [ ] Run `go vet` for each module",
    ] {
        check(body, &[]);
    }
}

#[test]
fn a_red_step_in_the_middle_is_no_check_at_the_end() {
    let red = "- [ ] See it fail\n\nRun: `pytest a.py`\nExpected: FAIL\n\n- [ ] Write the code\n";
    check(red, &[]);
    assert!(!checks(red).are_stated());
    check("- [ ] Look\n\nRun: `rg tag src`\nExpected before the change: no hits\n\n- [ ] Add the tag", &[]);
    check(&format!("{red}\nRun: `pytest`\nExpected: PASS, with two pre-existing failures"), &["pytest"]);
}

#[test]
fn a_script_that_is_run_for_what_it_writes_or_serves_is_no_check() {
    check("- [ ] **Step 3: Regenerate the icons**\n\nRun: `node icons.js --all`\nExpected: exits 0", &[]);
    awaits_a_person("\nRun: `java -jar shop.jar`\nExpected: the server starts", Reason::NeverEnds);
}

#[test]
fn a_folder_that_is_named_once_holds_for_the_plan_or_the_task() {
    let shown = |plan: &str| read(plan).commands[0].to_string();
    let task = "## Task 1: A\n\n- [ ] Run `npm test`\n";
    for note in
        ["All commands are run from `web/`.", "Run all commands in `web`.", "**Working directory:** `web`"]
    {
        assert_eq!(shown(&format!("# P\n\n{note}\n\n{task}")), "cd web && npm test", "{note}");
    }
    assert_eq!(shown(&format!("{task}\n## Task 2: B\n\nWorkdir: `api`\n\n- [ ] b")), "npm test");
    assert_eq!(shown(&format!("The commands live in `src/cli/`.\n\n{task}")), "npm test");
}

#[test]
fn checks_that_are_listed_together_are_offered_together() {
    check("- [ ] Last, `tsc` (strict), `jest`", &[]);
    check("- [ ] Run `cargo fmt` and `cargo test`", &["cargo fmt", "cargo test"]);
    check("- [ ] Gate: `tsc` (strict), `jest`", &["tsc", "jest"]);
    check("- [ ] The whole `make ci` green", &["make ci"]);
    check("- [ ] Keep the old cases working (`cargo test old`)", &["cargo test old"]);
    check("- [ ] Add a script (`vitest run`)", &[]);
}

#[test]
fn a_check_is_offered_by_the_words_next_to_it() {
    check("- [ ] Add the parser. Verify: `jest parse` has a new case", &["jest parse"]);
    check("- [ ] All is wired. `make test` shows twelve cases", &["make test"]);
    check("- [ ] Verify: `./shelf list --all` prints two rows", &["./shelf list --all"]);
    check(
        "- [ ] **Step 3: Verify the import**\n```sh\nnode load.js --dry\n```\nExpected: ok",
        &["node load.js --dry"],
    );
    check("- [ ] Jalankan `npm test` dari direktori `web/`", &["cd web && npm test"]);
}

#[test]
fn a_mention_or_a_search_for_work_is_no_check() {
    for body in [
        "- [ ] Run the same `xcodebuild test` again",
        "- Scripts: `npm test`, `npm run lint`",
        "\nRun: `rg tag src`\nReplace each hit.",
        "- [ ] Run `rg old src` and update each use",
        "- [ ] Check the syntax (`python -m py_compile`)",
        "- [ ] Run `gh secret list | grep TOKEN`",
    ] {
        check(body, &[]);
    }
}

#[test]
fn a_tool_or_script_that_must_pass_is_a_check() {
    for (body, command) in [
        ("Run `make acceptance` and confirm it passes", "make acceptance"),
        ("Run `scripts/accept.sh` from the root and expect it to pass.", "scripts/accept.sh"),
        ("Make sure that `./accept.sh` still succeeds", "./accept.sh"),
        ("These must pass:\n  ```sh\n  make acceptance\n  ```", "make acceptance"),
    ] {
        check(&format!("- [ ] {body}"), &[command]);
    }
    for body in [
        "Add a `make acceptance` target",
        "The build (inside `nix develop`) succeeds",
        "See to it that `./wrap.sh` passes its arguments on",
        "Post a note when `make acceptance` passes",
        "Document that `make acceptance` must pass",
        "Add `python sum.py --all`, exit 0 on success",
    ] {
        check(&format!("- [ ] {body}"), &[]);
    }
}

#[test]
fn only_a_plain_checkpoint_needs_no_change() {
    let is_checkpoint =
        |plan: &str| TaskPlan::read("p.md", plan, &Settings::default()).unwrap().is_checkpoint(0);
    let plain = "V1 [VERIFY] Gate: make lint|Checkpoint - Ensure all tests pass|POC Checkpoint|Update the badge if needed|\
        Run `make test` and `make lint`|Run the full test suite|Lint passes: `make lint`|run go test ./... - must pass";
    plain.split('|').for_each(|title| assert!(is_checkpoint(&format!("- [ ] {title}")), "{title}"));
    let work = "Add checkpoint support|Save a checkpoint|Verify signatures|Tests|Frobnicate the cache|Fix the build|\
        Add a limit, and log it if needed|Run `make test` and port the parser|Make `pytest a.py` pass|\
        Ensure errors are logged\n  - Verify: `make test`|Run the importer|Fix `make test`";
    work.split('|').for_each(|title| assert!(!is_checkpoint(&format!("- [ ] {title}")), "{title}"));
    assert!(is_checkpoint("## Task 9: Final verification\n- [ ] Run `make test`"));
    assert!(!is_checkpoint(
        "## Phase 1: Parser\nWrite it.\n### Success Criteria\n- [ ] Tests pass: `make test`"
    ));
}

#[test]
fn a_count_or_an_output_is_expected_as_the_plan_says() {
    for (outcome, expectation) in [
        ("returns 0.", "0"),
        ("-> `1`", "1"),
        ("(should be 2)", "2"),
        ("returns > 2", "at least 3"),
        ("returns at least 3", "at least 3"),
        ("returns 1 or more", "at least 1"),
        ("is under 10", "at most 9"),
        ("shows 2-4", "2 to 4"),
    ] {
        expects(
            &format!("  - **Verify**: `grep -c test Makefile` {outcome}"),
            &format!("count {expectation}"),
        );
    }
    expects("  - **Verify**: `grep -c test Makefile` exits 0", "pass");
    expects("  - **Verify**: `python3 -c 'print(ok())'` prints True", "print True");
    expects("  - **Verify**: `python3 -c 'print(ok())'` prints\u{a0}True for a valid file", "print True");
    expects("\nRun: `node sum.js --all`\n\nExpected output:\n```\ntotal 12\n```", "print total 12");
    expects("\nRun: `pytest`\nExpected: `12 passed`", "pass");
    expects("  - **Verify**: `diff a b && echo PASS || echo FAIL`", "print PASS");
    expects("  - **Verify**: `grep -q old a && echo FAIL || echo OK`", "print OK");
    awaits_a_person("  - **Verify**: `grep -q old a && echo left || echo right`", Reason::Unclear);
}

#[test]
fn a_block_keeps_its_setup_whatever_its_language() {
    for setup in ["export STRICT=1", "source .venv/bin/activate", "cp a.json b.json"] {
        let found = checks(&format!("\nVerify:\n\n```\n{setup}\nnpm test\n```"));
        assert!(String::from_iter(found.commands.iter().map(ToString::to_string)).contains(setup), "{setup}");
    }
    for language in ["PowerShell", "ps1"] {
        check(&format!("\nRun:\n\n```{language}\nnpm run lint\n```"), &["npm run lint"]);
    }
}

#[test]
fn a_search_of_a_builds_output_for_errors_should_find_nothing() {
    expects("  - **Verify**: `cd web && make 2>&1 | grep -i error`", "find nothing");
}

#[test]
fn code_that_starts_past_a_span_is_not_in_it() {
    let outline = planc::text::outline::Outline::parse("Run `   make test`").unwrap();
    assert_eq!([5, 18].map(|end| outline.code_spans((0..end).into()).count()), [0, 1]);
}
