//! What one change does to a file.

use super::{plan, replace, task};
use crate::support::Sandbox;

/// Also: a second run changes nothing, with its record or with git's history, and a restored file is edited again.
#[track_caller]
fn check(original: &[u8], changes: &[String], expected: &[u8]) {
    let sandbox = Sandbox::repository();
    sandbox.file("p.toml", plan(changes)).file("f", original).commit_on("2026-01-01", "Start");
    let apply = |outcome: &str| {
        let run = sandbox.planc("apply p.toml").succeeds();
        assert!(run.stdout.lines().all(|line| line.contains(outcome)), "{}", run.stdout);
        assert_eq!(
            std::fs::read(sandbox.root().join("f")).unwrap().escape_ascii().to_string(),
            expected.escape_ascii().to_string()
        );
    };
    for _ in ["first", "after restoring"] {
        sandbox.file("f", original);
        apply("  applied");
        apply("already applied");
    }
    sandbox.shell("rm -r .planc").succeeds();
    apply("already applied");
}

#[track_caller]
fn check_refused(original: impl AsRef<[u8]>, fields: &str, message: &str) {
    let sandbox = Sandbox::new();
    let run = sandbox
        .file("f", &original)
        .file("p.toml", task(1, "type = 'replace'", "f", fields))
        .planc("apply p.toml")
        .says(message);
    assert_ne!(run.code, Some(0));
    assert_eq!(std::fs::read(sandbox.root().join("f")).unwrap(), original.as_ref());
}

#[test]
fn an_insertion_is_made_once() {
    check(b"a\nz\n", &[replace("a\n", "a\nb\n")], b"a\nb\nz\n");
    check(b"a\n", &["append = \"b\\n\"".into(), "append = \"b\\n\"".into()], b"a\nb\nb\n");
}

#[test]
fn a_result_that_is_in_the_file_already_proves_nothing() {
    check(b"old\nnew\n", &[replace("old", "new")], b"new\nnew\n");
    check(b"keep drop\n", &[replace("keep drop", "keep")], b"keep\n");
}

#[test]
fn a_change_may_build_on_an_earlier_one() {
    check(b"x\n", &[replace("x", "x y"), replace("y", "z")], b"x z\n");
    check(b"a\nb\n\n", &[replace("a\nb\n", "a\n"), replace("a\n\n", "a\n")], b"a\n");
    check(b"a\n", &[replace("a", "b y"), replace(" y", "")], b"b\n");
}

#[test]
fn the_final_newline_counts_unless_nothing_matches() {
    check(b"ab\na\n", &[replace("a\n", "c\n")], b"ab\nc\n");
    check(b"f(a);", &[replace("f(a)\n", "g(a)\n")], b"g(a);");
    check(b"a", &[replace("a\n", "a\nb\n")], b"a\nb");
    check_refused("x = 15\n", &replace("x = 1\n", "x = 2\n"), "matches nothing");
}

#[test]
fn a_target_keeps_its_line_ends_and_its_other_bytes() {
    check(
        b"\xef\xbb\xbfa\r\nb\r\n\xe9",
        &[replace("a\nb\n", "a\nc\nd\n")],
        b"\xef\xbb\xbfa\r\nc\r\nd\r\n\xe9",
    );
    check(b"a\nb\n", &["before = '''\r\na\r\nb'''\r\nafter = '''\r\nc\r\nd'''".into()], b"c\nd\n");
    check(b"a\r\nb\nc\r\n", &[replace("\nb\nc", "\nd")], b"a\r\nd\r\n");
}

#[test]
fn every_match_or_the_whole_file_changes_only_when_asked() {
    check_refused("a\nb\na\n", &replace("a", "c"), "matches 2 times, at lines 1, 3");
    check_refused("aaa", &replace("aa", "c"), "matches 2 times");
    check(b"a b a", &[replace("a", "c") + "\nall = true"], b"c b c");
    check(b"a\r\na\n", &[replace("a", "c\nd") + "\nall = true"], b"c\r\nd\r\nc\nd\n");
    check_refused("code", "after = 'snippet'", "overwrite = true");
    check(b"old new", &["after = 'new'\noverwrite = true".into()], b"new");
}

#[test]
fn no_match_shows_the_nearest_text() {
    check_refused("x\nfn a() {\n\tb()\n}\n", &replace("fn a() {\n  b()\n", "c"), "only whitespace differs");
    check_refused(
        "x\nlet total = 1;\n",
        &replace("let total = 2;", "c"),
        "line 2 (- plan, + file):\n-let total = 2;\n+let total = 1;",
    );
}

#[test]
fn a_malformed_change_is_never_guessed_at() {
    check_refused("a", "befor = 'a'\nafter = 'b'", "Did you mean `before`?");
    check_refused("a", "before = 'a'", "has no `after`");
    check_refused("a", "", "no `before`, `after` or `append`");
}

#[test]
fn links_and_modes_stay() {
    let sandbox = Sandbox::new();
    sandbox
        .file("real", "a")
        .file("p.toml", plan(&[replace("a", "b")]))
        .shell("chmod 750 real && ln -s $PWD/real f")
        .succeeds();
    sandbox.planc("apply p.toml").succeeds();
    sandbox.shell("test -L f && cat real && ls -l real").succeeds().says("b-rwxr-x---");
}

#[test]
fn a_path_stays_inside_the_project_and_out_of_git() {
    let sandbox = Sandbox::repository();
    sandbox.shell("ln -s ../home out && ln -s .git inner && ln -s ../home/none dangling").succeeds();
    let outside = sandbox.home().join("x");
    for file in [
        "../home/x",
        "out/x",
        outside.to_str().unwrap(),
        ".git/hooks/x",
        "inner/x",
        "new/../../home/x",
        "dangling",
        "new/",
        ".planc/journal",
    ] {
        sandbox
            .file("p.toml", task(1, "", file, "after = 'x'"))
            .planc("apply p.toml")
            .exits(1)
            .says("the path");
    }
    assert!(!outside.exists() && !sandbox.has(".git/x") && !sandbox.has("new"));
}

#[test]
fn an_append_starts_a_line_of_its_own() {
    let append = |text: &str| [format!("append = {}", serde_json::json!(text))];
    check(b"a=1", &append("b=2\n"), b"a=1\nb=2\n");
    check(b"a\r\nb", &append("c\n"), b"a\r\nb\r\nc\r\n");
    check(b"a", &append("\nb"), b"a\nb");
    check(b"ab\n", &append("b\n"), b"ab\nb\n");
    check(b"\xef\xbb\xbf", &append("b"), b"\xef\xbb\xbfb");
}

#[test]
fn text_is_not_mixed_into_another_encoding() {
    check_refused(b"\xff\xfea\0\n\0", "append = 'b'", "UTF-16");
    check_refused(b"\0a\0\n", "append = 'b'", "UTF-16");
    check_refused(b"\xfe\xff\0a", &replace("a", "bc"), "UTF-16");
    check_refused(b"caf\xe9\n", "append = 'thé'", "another encoding");
}

#[test]
fn after_standing_elsewhere_does_not_excuse_a_mistyped_before() {
    let file =
        "fn a() {\n    let x = old(1, 2);\n    done()\n}\nfn b() {\n    let x = new();\n    Ok(())\n}\n";
    for (before, after) in [
        ("let x = old(1,2);", "Ok(())"),
        ("let x = old(1,2);", "let x = new();"),
        ("old(1,2);\n    done()", "done()"),
        ("old(1, 2);\n    Ok(())", "new();\n    Ok(())"),
    ] {
        check_refused(file, &replace(before, after), "cannot tell whether this change was made");
    }
}
