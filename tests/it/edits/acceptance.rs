//! A task is done only once its acceptance commands have passed, whatever they do to its files.

use planc::Project;
use planc::ops::apply::{self, Outcome};

use super::{replace, task};
use crate::support::Sandbox;

fn with_acceptance(command: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    let plan = task(1, &format!("acceptance = [{command:?}]"), "f", &replace("x=1", "x=2"));
    sandbox.file("f", "x=1\n").file("p.toml", plan).commit_on("2026-01-01", "Start");
    sandbox
}

#[test]
fn acceptance_runs_until_it_has_passed() {
    for making in [
        "planc apply p.toml --no-verify",
        "planc compile p.toml && bash compiled/TASK-1.sh",
        "! planc apply p.toml --keep-failed && rm -r .planc",
        "echo x=2 > f",
        "touch ok && planc apply p.toml && rm ok && git checkout f && planc apply p.toml --no-verify",
        "touch ok && planc apply p.toml && rm ok && sed -i.bak 's/-e/-f/' p.toml",
    ] {
        let sandbox = with_acceptance("test -e ok");
        sandbox.shell(making).succeeds();
        let options = apply::Options { plan: "p.toml".into(), dry_run: true, ..Default::default() };
        let preview = apply::run(&Project::at(&sandbox.root()).unwrap(), &options, &|_| ()).unwrap();
        assert_eq!(preview.tasks[0].outcome, Outcome::Unverified, "{making}");
        sandbox.planc("apply p.toml").exits(1).says("failed kept");
        sandbox.file("ok", "").planc("apply p.toml").succeeds().says("already applied");
    }
}

#[test]
fn acceptance_that_has_passed_is_not_run_again() {
    let sandbox = with_acceptance("echo ran >> log");
    sandbox.shell("planc apply p.toml --no-verify && planc apply p.toml && planc apply p.toml").succeeds();
    assert_eq!(sandbox.read("log"), "ran\n");
    sandbox.planc("undo").succeeds();
    assert_eq!(sandbox.read("f"), "x=1\n");
}

#[test]
fn a_test_that_fails_inside_a_pipeline_fails_the_task() {
    let sandbox = with_acceptance("make test | tail -5");
    sandbox.file("Makefile", "test:\n\t@false\n").planc("apply p.toml").exits(1).says("rolled back");
}

#[test]
fn a_command_that_takes_the_change_out_has_not_passed() {
    with_acceptance("git checkout f").planc("apply p.toml").exits(1).says("took its changes out of f");
}

#[test]
fn what_a_formatter_does_is_part_of_the_apply() {
    let sandbox = Sandbox::new();
    let format = "acceptance = [\"sed -i.bak 's/ *= */ = /' f g && rm *.bak\"]";
    let tasks = [
        task(1, "", "g", &replace("a=1\n", "a=1\nb=2\n")),
        task(2, format, "f", &replace("x=1", "x=2")),
        task(3, format, "f", "append = \"y=3\\n\""),
    ];
    let original = sandbox.file("f", "x=1\n").file("g", "a=1\n").file("p.toml", tasks.concat()).tree();
    for _ in ["first", "after undoing"] {
        sandbox.shell("planc apply p.toml && planc apply p.toml").succeeds().says("already applied");
        assert_eq!([sandbox.read("f"), sandbox.read("g")], ["x = 2\ny = 3\n", "a = 1\nb = 2\n"]);
        sandbox.shell("cp g ../g && echo mine >> g && planc undo").exits(1).says("since the last apply: g");
        sandbox.shell("cp ../g g && planc undo && cat .planc/rescued/*/g").succeeds().says("b = 2");
        assert_eq!(sandbox.tree(), original);
    }
}
