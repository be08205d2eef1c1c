//! What the built-in draft makes of a goal and a repository.

use super::{TASKS, check_runnable};
use crate::support::Sandbox;

fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .file("Makefile", "test:\n\t@true\n")
        .file("shop/cart.py", "def cart_total():\n    pass\n\nclass Cart:\n    def cart_total(self): pass\n")
        .file("shop/mail.py", "def send_receipt():\n    pass  # sensitive\n")
        .file("shop/cli.py", "# Prints a receipt.\n")
        .file("tests/test_cart.py", "def test_sum():\n    assert 3 == 4\n")
        .file("docs/receipts.md", "A receipt lists the cart.\n");
    sandbox
}

/// Runs synth, and returns the task with this id.
#[track_caller]
fn task(sandbox: &Sandbox, arguments: &str, id: &str) -> String {
    let summary = sandbox.planc(&format!("synth {arguments} --name s --force --json")).succeeds().json();
    check_runnable(sandbox, &summary);
    let text = sandbox.read(TASKS);
    let design_lines = text.split("## Phase 1").next().unwrap().matches("\n- ").count();
    assert!((8..=12).contains(&design_lines), "{text}");
    text.split("- [ ] ").find(|task| task.starts_with(id)).unwrap().to_owned()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

#[test]
fn discovery_speaks_in_the_goals_words() {
    let sandbox = shop();
    task(&sandbox, "'Hide rounded cart totals so that guests can share a screen'", "1.1");
    let discovery = sandbox.read("specs/s/discovery.md");
    assert_holds(&discovery, "No file mentions `rounded`: new");
    assert_holds(&discovery, "**So that** guests can share a screen");
    assert_eq!(discovery.matches("`cart_total`").count(), 1, "{discovery}");

    task(&sandbox, "'Hide sensitive fields'", "1.1");
    assert_holds(&sandbox.read("specs/s/discovery.md"), "`shop/mail.py:2`: matches sensitive\n");

    task(&sandbox, "'Add gifts. As a shopper, I want to send one, so that it arrives wrapped.'", "1.1");
    assert_holds(&sandbox.read("specs/s/discovery.md"), "**As a** shopper\n**I want to** send one\n");
}

#[test]
fn each_kind_of_requirement_gets_its_own_kind_of_file() {
    let sandbox = shop();
    let plan =
        "# Gifts\n- document the receipt\n- Create `shop/gift.py`\n- Write tests for wrapping\n- Price it\n";
    sandbox.file("../plan.md", plan);
    for (id, files) in [
        ("1.1", "`shop/gift.py` (new)\n"),
        ("1.2", "`shop/gift.py`"),
        ("1.3 Document", "`docs/receipts.md`\n"),
        ("3.1", "`tests/test_gift.py` (new)\n"),
    ] {
        assert_holds(&task(&sandbox, "--from ../plan.md", id), &format!("**Files**: {files}"));
    }
}

#[test]
fn a_failing_test_leads_to_the_code_that_it_tests() {
    let sandbox = shop();
    sandbox.file("Makefile", "test:\n\t@echo 'tests/test_cart.py:2: AssertionError'; false\n");
    let first = task(&sandbox, "'Fix the failing tests'", "1.1");
    assert_holds(&first, "starting at `tests/test_cart.py:2`");
    assert_holds(&first, "**Files**: `shop/cart.py`");
    assert!(!task(&sandbox, "'Fix the failing tests'", "3.1").contains("**Files**"));
}

#[test]
fn a_task_that_may_change_nothing_lists_no_files() {
    let sandbox = shop();
    for (goal, id) in
        [("'Rename Cart to Basket'", "3.1"), ("'Document receipts'", "3.1"), ("'Fix zzz'", "1.1")]
    {
        assert!(!task(&sandbox, goal, id).contains("**Files**"), "{goal}");
    }
}

#[test]
fn new_behaviour_that_matches_nothing_starts_beside_the_other_sources() {
    assert_holds(&task(&shop(), "'Add vouchers'", "1.1"), "**Files**: `shop/vouchers.py` (new)");
}

#[test]
fn an_option_points_to_the_command_line() {
    let sandbox = shop();
    sandbox.file("shop/mail.py", "# Prints a receipt.\n").file("shop/a.py", "# Prints a receipt.\n");
    assert_holds(&task(&sandbox, "'Add --receipt'", "1.1"), "**Files**: `shop/cli.py`");
}

#[test]
fn a_gate_that_cannot_be_a_check_is_still_asked_for() {
    let sandbox = shop();
    sandbox.file("package.json", r#"{"scripts": {"format": "prettier --check ."}}"#);
    assert_holds(&task(&sandbox, "'Add vouchers'", "4.1"), "includes \"npm run format\"");
}

#[test]
fn the_test_task_must_be_proven_and_one_that_may_change_nothing_is_a_checkpoint() {
    let (sandbox, goal) = (shop(), "'Add a discount to the cart'");
    assert_holds(&task(&sandbox, goal, "3.1"), "\n  - **Evidence**: proven\n");
    assert_eq!(sandbox.read(TASKS).matches("**Evidence**").count(), 1);
    for id in ["1.2", "2.1", "4.1"] {
        assert_holds(&task(&sandbox, goal, id), &format!("{id} [VERIFY] "));
    }
    assert!(!task(&sandbox, goal, "1.1").contains("[VERIFY]"));
    assert!(!task(&sandbox, "'Rename cart_total to total'", "3.1").contains("**Evidence**"));
    sandbox.planc("synth Add --brief").succeeds().says("when its tests fail without the code");
}

#[test]
fn only_the_headline_decides_the_type() {
    for (goal, expected) in [
        ("Add a quiet switch. Errors must still be printed.", "add"),
        ("Show totals\nNever crash on an empty cart", "add"),
        ("Totals crash. Add a guard.", "fix"),
    ] {
        assert_eq!(shop().planc(&format!("synth '{goal}' --json")).succeeds().json()["goal_type"], expected);
    }
}

#[test]
fn a_name_that_loops_cannot_read_is_refused() {
    for name in ["My_Spec.v2", "my.spec.v2", "mý-spec-v2"] {
        shop().planc(&format!("synth Add --name {name}")).exits(2).says("as in my-spec-v2");
    }
}
