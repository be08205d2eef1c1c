//! No secret reaches a file of the spec.

use crate::support::Sandbox;

#[test]
fn what_the_reproduction_and_the_goal_give_away_is_masked() {
    let sandbox = Sandbox::repository();
    let print = "echo Error: $$DB_URL $$API_TOKEN login failed for hidden1; echo amqp://u:hidden3@mq; exit 1";
    sandbox.file("Makefile", format!("test:\n\t@{print}\n")).commit_on("2026-01-01", "Start");
    let variables = "DB_URL=postgres://app:hidden1@db/x API_TOKEN=hidden2";
    sandbox
        .shell(&format!("{variables} planc synth 'Fix hidden2 errors from redis://:hidden4@cache'"))
        .succeeds();
    sandbox.shell("grep -r hidden specs .planc || git show | grep hidden").exits(1);
    sandbox.shell("git show").says("Error: postgres://***@db/x *** login failed for ***");
}

#[test]
fn a_reproduction_that_holds_a_secret_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.planc("synth Fix --repro 'psql postgres://app:pw@db'").exits(2).says("--repro holds a secret");
    assert!(!sandbox.has("specs"));
}
