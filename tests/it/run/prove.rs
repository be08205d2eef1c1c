use serde_json::json;

use super::{FIX, calculator};
use crate::support::Sandbox;

fn on_a_branch(plan: &str, work: &str) -> Sandbox {
    let sandbox = calculator("");
    sandbox.file("docs/plans/p.md", plan).commit_on("2026-01-02", "Tasks");
    sandbox.shell(&format!("git checkout -qb work && {work}")).succeeds();
    sandbox
}

#[test]
fn a_branch_is_proven_committed_or_not_and_the_tree_stays_as_it_was() {
    let sandbox = on_a_branch(
        "",
        &format!("{FIX}; git commit -qam Fix; echo '. ./calc.sh; test $(add 1 2) = 3' > tests/more.sh"),
    );
    sandbox.shell("chmod +x calc.sh; git checkout -q main 2>&-; git checkout -q work").succeeds();
    let before = sandbox.tree();
    let proof = sandbox.planc("prove --json").succeeds().json();
    sandbox.assert_schema("prove", &proof);
    assert_eq!(
        (&proof["evidence"], &proof["tests"]["proving"]),
        (&json!("proven"), &json!(["tests/more.sh", "tests/sum.sh"]))
    );
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn cheats_are_refused_with_their_reason() {
    for (cheat, reason) in [
        ("git rm -q tests/sum.sh", "weakened"),
        ("echo '# later' >> calc.sh", "comments"),
        ("echo 'plus() { :; }' >> calc.sh", "a stub"),
        ("true", "nothing has changed"),
    ] {
        on_a_branch("", cheat).planc("prove").exits(1).says("Refused").says(reason);
    }
    on_a_branch("", "rm tests/sum.sh")
        .planc("prove --format github")
        .exits(1)
        .says("::error title=planc prove::Refused");
}

#[test]
fn checked_work_passes_unless_proof_is_required() {
    let sandbox = on_a_branch("", "echo 'one() { echo 1; }' >> calc.sh");
    sandbox.planc("prove").succeeds().says("Checked").says("failing before the change too: tests/sum.sh");
    assert_eq!(sandbox.planc("prove --require proven --json").exits(1).json()["evidence"], "checked");
}

#[test]
fn a_task_that_was_ticked_is_held_to_its_check_as_the_base_states_it() {
    let plan = "- [ ] T1 Mend `calc.sh`\n  - Verify: `grep -q times calc.sh`\n- [ ] T2 Create `b.sh`\n";
    let sandbox = on_a_branch(plan, FIX);
    sandbox.file("docs/plans/p.md", plan.replacen("[ ]", "[x]", 1).replace("times", "add"));
    sandbox.planc("prove").exits(1).says("`grep -q times calc.sh`");
    sandbox.shell("echo 'times=1' >> calc.sh; planc prove").succeeds().says("ticked: T1");
    sandbox
        .file("docs/plans/p.md", plan.replace("[ ]", "[x]"))
        .planc("prove")
        .exits(1)
        .says("task T2 is ticked, but");
}

#[test]
fn it_says_what_it_lacks() {
    Sandbox::new().planc("prove").exits(2).says("no git repository");
    let sandbox = on_a_branch("", "git rm -q planc.toml test.sh; git rm -qr tests");
    sandbox.planc("prove").exits(2).says("no test command");
    sandbox.planc("prove --base nowhere").exits(2).says("no commit nowhere");
}

#[test]
fn a_persons_task_that_was_ticked_is_said_to_rest_on_their_word() {
    let work = format!("{FIX}; echo '- [x] T1 Manually try it' > docs/plans/p.md");
    on_a_branch("- [ ] T1 Manually try it\n", &work)
        .planc("prove")
        .succeeds()
        .says("T1 of docs/plans/p.md is ticked on a person's word");
}
