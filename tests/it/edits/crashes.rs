use std::time::Instant;

use super::{replace, task};
use crate::support::Sandbox;

const TASKS: usize = 3;

#[test]
fn after_kill_9_every_task_is_whole_or_absent() {
    let sandbox = Sandbox::new();
    let second_change =
        |number: usize| format!("[[tasks.TASK-{number}.changes]]\nfile = 'b'\nappend = '{number}'\n");
    let both = |number: usize| {
        task(number, "acceptance = ['true']", "a", &replace(".", &format!("{number}.")))
            + &second_change(number)
    };
    sandbox.file("p.toml", (1..=TASKS).map(both).collect::<String>()).file("none.toml", "");
    let reset = || {
        let _ = std::fs::remove_dir_all(sandbox.root().join(".planc"));
        sandbox.file("a", ".").file("b", "")
    };
    let started = Instant::now();
    reset().planc("apply p.toml").succeeds();
    let whole_run = started.elapsed();
    let finished = sandbox.tree();
    for round in 0..200 {
        let mut apply =
            reset().start(if round % 4 == 0 { "apply p.toml --no-verify" } else { "apply p.toml" });
        std::thread::sleep(whole_run * (round * 61 % 200) / 200);
        apply.kill().unwrap();
        apply.wait().unwrap();
        sandbox.planc("apply none.toml").succeeds();
        assert_eq!(sandbox.read("a"), sandbox.read("b").replace('\n', "") + ".", "round {round}");
        sandbox.planc("apply p.toml").succeeds();
        assert_eq!(sandbox.read("a") + &sandbox.read("b"), "123.1\n2\n3", "round {round}");
    }
    assert_eq!(sandbox.tree(), finished);
}
