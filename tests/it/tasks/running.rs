//! What the runner makes of a check, and that `spec`'s one line agrees with it.

use std::path::Path;
use std::time::Duration;

use planc::evidence::check::{self, CheckRun};
use planc::plan::tasks::checks::{Check, Expectation};
use planc::repo::tree::Tree;

use super::verify::checks;
use crate::support::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("test-red", "#!/bin/sh\necho first\necho '3 failed, 2 passed'\nexit 3\n");
    sandbox.file("test-green", "#!/bin/sh\nseq 50000\necho '2 passed'\n");
    sandbox.file("a.txt", "PASS\nfoo\nfoo\n").file("web/b.txt", "foo\n").shell("chmod +x test-*").succeeds();
    sandbox
}

fn run_in(root: &Path, check: &Check) -> CheckRun {
    check::run(&Tree::at(root.to_owned()), check, Duration::from_secs(60), &|_| ()).unwrap()
}

/// Each of `fields` is the text of a `Verify:` field.
#[track_caller]
fn judge(fields: &str, has_passed: impl Fn(bool) -> bool) {
    let sandbox = project();
    for field in fields.lines().map(str::trim) {
        let found = checks(&format!("  - Verify: {field}"));
        let check = found.commands.first().unwrap_or_else(|| panic!("{field}: {:?}", found.left_out));
        let run = run_in(&sandbox.root(), check);
        assert!(has_passed(run.passed) && run.can_start, "{field}: `{}` {}", run.command, run.ending);
        // With `pipefail`, a filter that stops reading early fails the line.
        if let Some(line) = check.shell_line().filter(|line| !line.contains("| head")) {
            let status = sandbox.file("line", &line).shell("bash line >/dev/null 2>&1; echo $?").stdout;
            assert!(has_passed(status == "0\n"), "{line}");
        }
    }
}

#[test]
fn an_inner_shell_hides_no_failure() {
    let sandbox = project();
    let run = |script: &str| run_in(&sandbox.root(), &Check::passing(script));
    for script in [
        "bash -c './test-red | tail -1'",
        "bash -ce './test-red 2>&1 | tail -1'",
        "env CI=1 sh -c './test-red | tail -1'",
        "nice sh -c './test-red; echo over'",
        "nice sh -c ./test-red | tail -1",
        r#"sh -c "./test-red \"a b\" | tail -1""#,
        r"sh -c './test-red '\''a'\'' | tail -1' | cat",
        r#"sh -c 'bash -c "./test-red | tail -1"'"#,
        r"find a.txt -exec sh -c './test-red | tail -1' {} +",
        "eval './test-red | tail -1'",
    ] {
        assert!(!run(script).passed, "{script}");
        assert!(run(&script.replace("red", "green")).passed, "{script}");
    }
    for script in ["nice sh -c './test-red || true'", "nice sh -c './test-red && echo a; echo b'"] {
        assert!(run(script).ending.contains("would hide a failure of `./test-red`"), "{script}");
    }
}

#[test]
fn a_failure_cannot_hide() {
    let fields = r#"`./test-red 2>&1 | grep passed`
        `CI=1 ./test-red | tail -5`
        `./test-red > test.log`
        `./test-red || true`
        `./test-red; ./test-green`
        `./test-red; echo "exit $?"`
        `./test-red | head -1 && ./test-green`
        `sh -c './test-red | tail -1'`
        `test -n "$(./test-red)"`
        `grep -q bar a.txt; grep -q foo a.txt`
        `for f in c.txt a.txt; do test -f $f; done`
        `diff a.txt web/b.txt && echo PASS || echo FAIL`
        `if test -f c.txt; then echo OK; else echo FAIL; fi`
        `for f in c.txt a.txt; do test -f $f && echo "$f OK" || echo "$f FAIL"; done`
        `for f in c.txt a.txt; do test -f $f || echo "missing: $f"; done`
        `awk 'END { print (NR > 3) ? "PASS" : "FAIL" }' a.txt`
        `grep -c foo a.txt` returns at least 3
        `grep -rc foo a.txt web` returns 2
        `grep -c foo a.txt` returns 0
        `wc -l a.txt` is under 3
        `sh -c 'echo False'` prints True
        `grep -q foo a.txt` finds nothing
        `grep foo a.txt; grep bar a.txt` finds nothing
        `find . -name a.txt` prints nothing
        `./test-green | tail -1` fails"#;
    judge(fields, |passed| !passed);
}

#[test]
fn an_expectation_that_holds_passes() {
    let fields = r#"`./test-green 2>&1 | grep passed`
        `./test-green | head -1`
        `cd web; ../test-green | tail -1`
        `./test-red; test $? -eq 3`
        `./test-red || ./test-green`
        `! ./test-red`
        `for f in a.txt web; do test -e $f && echo "$f OK" || echo "$f FAIL"; done`
        `grep bar a.txt || echo OK`
        `grep foo a.txt && echo OK || echo FAIL`
        `! grep -n '/tmp/shop-' a.txt`
        `grep bar a.txt | wc -l` returns 0
        `grep -c bar a.txt` returns 0.
        `grep -rc foo a.txt web` returns 3
        `cd web && wc -l b.txt` is at most 1
        `grep -r bar web` finds nothing
        `ls c.txt` shows no such file
        `diff a.txt a.txt && echo "PASS" || echo "FAIL"`
        `sh -c 'echo True'` prints True
        `cd web && ../test-red` should not pass yet
        `./test-red 2>&1 | grep -q failed && echo RED` fails"#;
    judge(fields, |passed| passed);
}

#[test]
fn every_line_of_a_script_must_pass() {
    let root = project();
    let passes = |script: &str| run_in(&root.root(), &Check::passing(script)).passed;
    assert!(!passes("test -f c.txt && true\ntrue"));
    assert!(!passes("! grep foo a.txt # é\ntrue"));
    assert!(!passes("test -f c.txt && echo PASS || echo FAIL"));
    assert!(!passes("sh a.txt 2>&1 | tail -1"));
    for _ in 0..2 {
        assert!(passes(
            "mkdir out\ncat >out/a <<E\nx\nE\nyes | head -1\ngrep bar a.txt | wc -l\ngrep x out/a"
        ));
    }
}

#[test]
fn a_filter_hides_nothing_from_the_reader_of_results() {
    let run = run_in(&project().root(), &Check::passing("./test-red | tail -1"));
    assert_eq!((run.exit_code, run.whole_output.as_str()), (Some(3), "first\n3 failed, 2 passed\n"));
    assert_eq!(run.ending, "failed, as `./test-red` exited with 3");
}

#[test]
fn what_is_missing_satisfies_no_expectation() {
    let sandbox = project();
    for (script, folder, expectation) in [
        ("no-such-test", None, Expectation::Fails),
        ("no-such-test 2>&1 | tail -1", None, Expectation::Fails),
        ("cd nowhere && ./test-red", None, Expectation::Fails),
        ("./test-red", Some("nowhere"), Expectation::Fails),
        ("! no-such-grep old", None, Expectation::Passes),
        ("no-such-grep old | wc -l", None, Expectation::Count(0..=0)),
    ] {
        let run = run_in(
            &sandbox.root(),
            &Check { folder: folder.map(str::to_owned), expectation, ..Check::passing(script) },
        );
        assert!(!run.passed && !run.can_start, "{run}");
    }
}

#[test]
fn an_absolute_path_into_a_checkout_means_the_tree_in_hand() {
    let sandbox = project();
    sandbox
        .commit_on("2026-01-01", "Start")
        .shell("git worktree add -q --detach '../a lane' && git clone -q . ../clone")
        .succeeds();
    let lane = sandbox.root().with_file_name("a lane").canonicalize().unwrap();
    sandbox
        .shell("echo lane > '../a lane/web/b.txt' && mkdir ../other && echo other > ../other/b.txt")
        .succeeds();
    let (root, beside) = (sandbox.root().display().to_string(), lane.parent().unwrap().display().to_string());
    for script in [
        format!("cd {root} && grep lane web/b.txt"),
        format!("grep lane \"{root}/web/b.txt\""),
        format!("cd {beside}/clone/web && grep lane b.txt"),
        format!("cd {beside}/other && grep other b.txt"),
        "cd /Users/nobody/code/shop && grep lane /Users/nobody/code/shop/web/b.txt".to_owned(),
        "cd /Users/nobody/code/shop/web && grep lane b.txt".to_owned(),
        format!(
            "echo {root} > c.txt && ! grep -xF '{root}' c.txt && echo '/Users/nobody/shop/a.txt' | grep -v x/y"
        ),
    ] {
        let run = run_in(&lane, &Check::passing(&script));
        assert!(run.passed, "{run}");
    }
    let check = Check { folder: Some(format!("{root}/web")), ..Check::passing("grep lane b.txt") };
    assert!(run_in(&lane, &check).passed);
}
