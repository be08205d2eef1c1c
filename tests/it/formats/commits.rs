//! Plans whose progress is in the commits: those without boxes, and those outside the project.

use super::{HONEST, committed, project, run, samples, standing};

const LIST: &str = "# Shop\n\n## Steps\n\n1. Add the cart\n2. Add the till\n";

#[test]
fn a_plan_outside_the_project_is_run_and_left_alone() {
    let boxes = "- [ ] Add the cart\n- [ ] Add the till\n";
    for (text, flags) in [(LIST, ""), (LIST, "--jobs 2"), (boxes, ""), (boxes, "--jobs 2")] {
        let sandbox = project(&[]);
        let file = sandbox.home().join(".claude/plans/shop.md");
        let plan = file.to_str().unwrap();
        sandbox.file(plan, text).file("work-1.txt", "done\n").file("notes.log", "mine\n");
        sandbox.planc(&format!("done {plan} 1")).succeeds();
        assert_eq!(sandbox.shell("git status --porcelain").stdout, "?? notes.log\n");
        sandbox.planc(&format!("done {plan} 2")).exits(1).says("is not ticked");
        assert_eq!(sandbox.planc(&format!("next {plan} --json")).json()["id"], "2");
        run(&sandbox, plan, HONEST, flags).succeeds();
        run(&sandbox, plan, "exit 1", flags).succeeds();
        assert_eq!(committed(&sandbox), ["1", "2"]);
        assert_eq!((standing(&sandbox, plan), sandbox.read(plan)), ("complete 2/2 -".into(), text.into()));
        sandbox.shell("git log -1").says("Plan: ~/.claude/plans/shop.md");
    }
}

#[test]
fn a_commit_counts_for_neither_a_later_plan_of_its_name_nor_after_its_revert() {
    let sandbox = project(&[("plans/p.md", LIST)]);
    run(&sandbox, "plans/p.md", HONEST, "").succeeds();
    sandbox.shell("git revert --no-edit HEAD").succeeds();
    assert_eq!(standing(&sandbox, "plans/p.md"), "active 1/2 2");
    sandbox.file("plans/p.md", LIST.replace("cart", "door"));
    assert_eq!(standing(&sandbox, "plans/p.md"), "not_started 0/2 1");
    sandbox.shell("git commit -qam Door -m 'Plan: plans/p.md' -m 'Task: 1'").succeeds();
    assert_eq!(standing(&sandbox, "plans/p.md"), "active 1/2 2");
}

#[test]
fn the_closing_verification_holds_the_last_step_up() {
    let sandbox = project(samples::STEPS.files);
    let elsewhere = r#"echo done > "other-$(sed -n 's/^Task: //p').txt""#;
    run(&sandbox, samples::STEPS.plan, elsewhere, "--max-attempts 1").exits(1).says("test -f work-2.txt");
    assert_eq!(committed(&sandbox), ["1"]);
}

#[test]
fn boxes_under_verification_check_the_steps_and_do_not_hide_them() {
    for (file, code, expected) in [("work-2.txt", 0, "complete 2/2 -"), ("other.txt", 1, "active 1/2 2")] {
        let text = format!("{LIST}\n## Verification\n\n- [ ] `test -f {file}` passes\n");
        let sandbox = project(&[("plans/p.md", &text)]);
        run(&sandbox, "plans/p.md", HONEST, "--max-attempts 1").exits(code);
        assert_eq!(standing(&sandbox, "plans/p.md"), expected);
    }
}

#[test]
fn steps_are_told_from_other_numbers() {
    for (text, expected) in [
        ("## Phase 1: A\n### 1. Detail\n## Phase 2: B\n### Step 1: C\n### Step 2: D\n", "not_started 0/3 1"),
        ("## Changes\n### 1. A\n### 2. B\n## Verification\n1. Look\n", "not_started 0/2 1"),
        ("# P\n\n1. A\n   1. Detail\n2. B\n", "not_started 0/2 1"),
        ("## Step 1: A\n## Out of scope\n### Phase 2: B\n", "not_started 0/1 1"),
        ("# P\n## 1. Context\n## 2. Add A\n## Verification\n", "not_started 0/1 2"),
        ("## Steps\n### Server\n1. A\n2. B\n### Page\n1. C\n", "not_started 0/3 1"),
        ("## Future-proofing\n### Step 1: A\n## Core\n### Step 2: B\n", "not_started 0/2 2"),
        ("## Step 1: A\n## Verification\n- [x] It builds\n- [ ] It runs\n", "not_started 0/1 1"),
        ("# P\n## 1. Overview\n## 2. Risks\n1. Fire\n2. Flood\n", "no_tasks 0/0 -"),
    ] {
        assert_eq!(standing(&project(&[("plans/p.md", text)]), ""), expected, "{text}");
    }
}

#[test]
fn a_failed_commit_leaves_no_summary() {
    let sandbox = project(&[(samples::GSD.plan, "<task>\n<name>Add the cart</name>\n</task>\n")]);
    sandbox
        .shell("printf '#!/bin/sh\\necho Not today; exit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/*")
        .succeeds();
    sandbox.planc(&format!("done {} 1 --manual", samples::GSD.plan)).exits(2).says("Not today");
    run(&sandbox, samples::GSD.plan, HONEST, "--max-attempts 1").exits(1).says("Not today");
    assert_eq!(standing(&sandbox, samples::GSD.plan), "not_started 0/1 1");
}
