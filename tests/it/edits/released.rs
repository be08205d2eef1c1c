//! What planc 0.1.0 stored still opens. It wrote `released/` by `compile` and by `apply --keep-failed`.

use crate::support::Sandbox;

fn as_it_was_left() -> Sandbox {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/edits/released");
    let sandbox = Sandbox::new();
    let script = format!("cp -R '{stored}/.' . && mv state .planc && mkdir compiled && mv *.sh compiled");
    sandbox.file("f", "a\n}\n").file("g", "y\n").shell(&script).succeeds();
    sandbox
}

#[test]
fn its_records_and_its_mark_of_an_unverified_task_hold() {
    let sandbox = as_it_was_left();
    sandbox.planc("apply p.toml").exits(1).says("TASK-1  already applied").says("TASK-2  rolled back");
    assert_eq!([sandbox.read("f"), sandbox.read("g")], ["a\n}\n", "x\n"]);
}

#[test]
fn its_apply_can_be_finished_and_undone() {
    let sandbox = as_it_was_left();
    sandbox.shell("touch ok && planc apply p.toml && planc undo").succeeds();
    assert_eq!([sandbox.read("f"), sandbox.read("g")], ["a\n", "x\n"]);
}

#[test]
fn its_script_runs() {
    let sandbox = as_it_was_left();
    sandbox.shell("bash compiled/TASK-2.sh").succeeds().says("already applied");
    sandbox.file("g", "x\n").shell("bash compiled/TASK-2.sh").succeeds();
    assert_eq!(sandbox.read("g"), "y\n");
}
