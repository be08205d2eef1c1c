//! Which changes count as applied, once the file has a past.

use super::{plan, replace, task};
use crate::support::Sandbox;

const ORIGINAL: &str = "fn first() {}\nfn second() {}\nfn third() {}\n";

fn applied(changes: &[String]) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox
        .file("f", ORIGINAL)
        .commit_on("2026-01-01", "Start")
        .file("p.toml", plan(changes))
        .planc("apply p.toml")
        .succeeds();
    sandbox
}

#[test]
fn an_untouched_file_does_not_pass_for_an_edited_one() {
    let blank_lines =
        [replace("fn second() {}\n", "\nfn second() {}\n"), replace("third() {}\n", "third() {}\n\n")];
    assert_eq!(applied(&blank_lines).read("f"), "fn first() {}\n\nfn second() {}\nfn third() {}\n\n");
    let appends = ["append = \"a\\nb\\n\"".to_owned(), "append = \"b\\n\"".to_owned()];
    assert_eq!(applied(&appends).read("f"), format!("{ORIGINAL}a\nb\nb\n"));
    let like_the_end = ["append = 'fn last() '".to_owned(), "append = \"{}\\n\"".to_owned()];
    assert_eq!(applied(&like_the_end).read("f"), format!("{ORIGINAL}fn last() \n{{}}\n"));
}

#[test]
fn a_restored_file_is_edited_again_and_an_edited_one_is_not() {
    let sandbox = applied(&[replace("fn second", "fn other"), replace("{}\nfn other() {}\n", "{}\n")]);
    let result = sandbox.read("f");
    for (start, end) in [("", ""), ("// mine\n", ""), ("", "// mine\n")] {
        for content in [ORIGINAL, &result] {
            sandbox.file("f", format!("{start}{content}{end}")).planc("apply p.toml").succeeds();
            assert_eq!(sandbox.read("f"), format!("{start}{result}{end}"));
        }
    }
}

#[test]
fn an_insertion_that_was_reformatted_is_not_made_twice() {
    let sandbox = applied(&[replace("fn first() {}\n", "fn first() {}\nfn added( ){ }\n")]);
    let formatted = sandbox.read("f").replace("( ){ }", "() {}");
    sandbox.file("f", &formatted).planc("apply p.toml").exits(1).says("was edited since");
    assert_eq!(sandbox.read("f"), formatted);
}

#[test]
fn what_another_plan_took_back_applies_again() {
    let sandbox = applied(&[replace("second", "other")]);
    sandbox.file("back.toml", plan(&[replace("other", "second")])).planc("apply back.toml").succeeds();
    sandbox.planc("apply back.toml").succeeds().says("already applied");
    assert_eq!(sandbox.read("f"), ORIGINAL);
    sandbox.planc("apply p.toml").succeeds();
    assert!(sandbox.read("f").contains("other"));
}

#[test]
fn a_fresh_clone_shows_an_insertion_that_a_later_task_altered() {
    let insertion = replace("fn first() {}\n", "fn first() {}\n// draft\nfn added() {}\n");
    let sandbox = applied(&[insertion, replace("// draft\n", "")]);
    let result = sandbox.read("f");
    sandbox.shell("rm -r .planc && planc apply p.toml").succeeds();
    sandbox.shell("planc compile p.toml && bash compiled/TASK-1.sh && bash compiled/TASK-2.sh").succeeds();
    assert_eq!(sandbox.read("f"), result);
}

#[test]
fn text_that_an_earlier_change_takes_away_is_no_result_of_a_later_one() {
    let in_two_steps =
        [replace("fn second() {}\nfn third() {}\n", "// both\n"), replace("// both\n", "fn second() {}\n")];
    assert_eq!(applied(&in_two_steps).read("f"), "fn first() {}\nfn second() {}\n");
    let put_back = [
        replace("fn second() {}\nfn third() {}\n", "fn last() {}\n"),
        replace("first() {}\n", "first() {}\nfn second() {}\n"),
    ];
    assert_eq!(applied(&put_back).read("f"), "fn first() {}\nfn second() {}\nfn last() {}\n");
}

#[test]
fn part_of_a_word_is_no_result() {
    let sandbox = Sandbox::new();
    sandbox.file("f", "retries = 10\n").file("p.toml", plan(&[replace("retries = 5", "retries = 1")]));
    sandbox.planc("apply p.toml").exits(1).says("matches nothing");
    sandbox.file("f", "fetch_user_v1()\n").file("p.toml", plan(&[replace("get_user", "fetch_user")]));
    sandbox.planc("apply p.toml").exits(1).says("cannot tell");
}

#[test]
fn without_any_history_only_shared_context_shows_a_result() {
    let run = |file: &str, changes: &[String]| {
        let sandbox = Sandbox::new();
        let run = sandbox.file("f", file).file("p.toml", plan(changes)).planc("apply p.toml");
        assert_eq!(sandbox.read("f"), file);
        run
    };
    run("const QUOTA: u32\n", &[replace("const LIMIT: u32", "const QUOTA: u32")]).succeeds();
    let insertion = [replace("use a;\n", "use a;\nuse b;\n")];
    run("use a;\nuse b;\n", &insertion).exits(1).says("cannot tell");
    run("use a;\nuse  b ;\n", &insertion).exits(1).says("cannot tell");
    let checked = task(1, "acceptance = ['grep -q b f']", "f", &insertion[0]);
    Sandbox::new()
        .file("f", "use a;\nuse b;\n")
        .file("p.toml", checked)
        .planc("apply p.toml")
        .succeeds()
        .says("already");
    run("a\n}\nb\n}\n", &[replace("a\n", "a\n}\n")]).exits(1).says("cannot tell");
    run("a\nx\nb\nx\n", &[replace("a\n", "a\nnew\n"), replace("new", "x")]).exits(1).says("cannot tell");
}

#[test]
fn history_shows_a_result_through_later_commits_but_no_other_edit() {
    let sandbox = applied(&[replace("fn second() {}\n", ""), replace("third", "last")]);
    sandbox.commit_on("2026-01-02", "Apply").shell("rm -r .planc && echo 'fn more() {}' >> f").succeeds();
    sandbox.commit_on("2026-01-03", "More").planc("apply p.toml").succeeds().says("already applied");

    let sandbox = applied(&[replace("fn first() {}", "Ok(())")]);
    let other_edit = ORIGINAL.replace("first", "renamed") + "fn more() { Ok(()) }\n";
    sandbox.file("f", other_edit).planc("apply p.toml").exits(1).says("was edited since");
    sandbox.shell("rm -r .planc && planc apply p.toml").exits(1).says("cannot tell");
}

#[test]
fn a_change_that_was_corrected_in_the_plan_does_not_go_in_beside_the_old_one() {
    let insert = |anchor: &str, text: &str| replace(anchor, &format!("{anchor}{text}"));
    let first = "fn first() {}\n";
    for (earlier, corrected) in [
        (insert(first, "WAIT = 30\n"), insert(first, "WAIT = 60\n")),
        (insert(first, "WAIT = 30\nX = 1\n"), insert(first, "WAIT = 30\n")),
        (insert(first, "WAIT = 30\n"), insert("third() {}\n", "WAIT = 60\n")),
        ("append = 'a = 1'".to_owned(), "append = 'b = 2'".to_owned()),
    ] {
        let sandbox = applied(&[earlier]);
        let result = sandbox.file("p.toml", plan(&[corrected])).read("f");
        sandbox.planc("apply p.toml").exits(1).says("an earlier version of this change");
        sandbox.shell("planc compile p.toml && bash compiled/TASK-1.sh").exits(1).says("an earlier version");
        assert_eq!(sandbox.read("f"), result);
        sandbox.shell("planc undo && planc apply p.toml").succeeds();
    }
    let sandbox = applied(&[insert(first, "use a;\n")]);
    sandbox.file("other/p.toml", plan(&[insert(first, "use b;\n")])).planc("apply other/p.toml").succeeds();
    sandbox.file("p.toml", plan(&[replace("use a;", "use c;")])).planc("apply p.toml").succeeds();
}

#[test]
fn an_insertion_that_was_moved_is_not_made_twice() {
    let sandbox = applied(&[replace("fn first() {}\n", "fn first() {}\nuse os;\n")]);
    sandbox.file("f", format!("use os;\n{ORIGINAL}")).planc("apply p.toml").exits(1).says("was edited since");
}
