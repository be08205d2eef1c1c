use serde_json::json;

use crate::support::{Sandbox, column};

#[test]
fn finds_plans_and_leaves_out_what_is_none() {
    let sandbox = Sandbox::repository();
    for path in [
        "openspec/changes/archive/a/tasks.md",
        "docs/plans/b.md",
        "docs/plans/plan-template.md",
        "specs/c/checklists/requirements.md",
        ".github/pull_request_template.md",
        "build/plans/d.md",
        "README.md",
    ] {
        sandbox.file(path, "- [ ] a\n");
    }
    sandbox.file(".gitignore", "build\n").file("web/.kiro/specs/e/tasks.md", "- [x] 1. a\r\n- [/] 2. b\r\n");
    let status = sandbox.planc("status --json").succeeds().json();
    sandbox.assert_schema("status", &status);
    assert_eq!(
        column(&status["plans"], "/path"),
        json!(["web/.kiro/specs/e/tasks.md", "docs/plans/b.md", "openspec/changes/archive/a/tasks.md"])
    );
    assert_eq!(column(&status["plans"], "/dialect"), json!(["kiro", "checklist", "openspec"]));
    assert!(!sandbox.planc("status").says("1 closed").stdout.contains("archive/a"));
    sandbox.planc("status README.md").succeeds().says("0/1");
}

#[test]
fn spec_kits_own_folder_holds_specs_as_well_as_templates() {
    let sandbox = Sandbox::new();
    sandbox
        .file(".specify/specs/a/tasks.md", "- [ ] T001 a")
        .file(".specify/presets/b/tasks.md", "- [ ] T001 b");
    let status = sandbox.planc("status --json").json();
    assert_eq!(column(&status["plans"], "/path"), json!([".specify/specs/a/tasks.md"]));
}

#[test]
fn a_bad_file_hides_no_other_and_no_task_is_not_complete() {
    let sandbox = Sandbox::new();
    sandbox
        .file("plans/a.md", "---\na: [\n---\n- [ ] a")
        .file("plans/b.md", b"\xff")
        .file("plans/c.md", "# Idea");
    let status = sandbox.planc("status --json").exits(1).json();
    assert_eq!(column(&status["plans"], "/state"), json!(["not_started", "no_tasks"]));
    assert_eq!(column(&status["errors"], "/path"), json!(["plans/a.md", "plans/b.md"]));
}

#[test]
fn the_table_fits_the_terminal_and_obeys_no_escape() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .file("plans/a.md", format!("- [ ] \x1b]0;x\x07 {}", "long ".repeat(40)))
        .shell("COLUMNS=50 planc status")
        .succeeds();
    assert!(
        run.stdout.lines().all(|line| line.chars().count() <= 50 && !line.contains(['\x1b', '\x07'])),
        "{}",
        run.stdout
    );
}

#[test]
fn the_text_tells_the_dialect_away_from_its_folder() {
    for (text, dialect) in [
        ("## Implementation Steps\n### Task 1: A\n- [ ] a", "ralphex"),
        ("## Task 1: A\n- [ ] **Step 1: a**", "superpowers"),
        ("## Phase 1: A\n### Automated Verification\n- [ ] a", "humanlayer"),
        ("- [ ] T001 a", "spec-kit"),
        ("- [ ] 1. a\n  - _Requirements: 1.1_", "kiro"),
        ("- [ ] 1.1 a\n  - **Do**: b", "smart-ralph"),
        ("## 1. A\n- [ ] 1.1 a", "openspec"),
    ] {
        let status = Sandbox::new().file("p.md", text).planc("status p.md --json").succeeds().json();
        assert_eq!(status["plans"][0]["dialect"], dialect);
    }
}

#[test]
fn notes_among_plans_are_listed_only_with_a_box() {
    let sandbox = Sandbox::new();
    sandbox
        .file("plans/search-design.md", "# Options")
        .file("plans/design-tokens.md", "# Steps")
        .file("plans/menu-design.md", "- [ ] a")
        .file("plans/complete/login.md", "- [ ] a");
    let plans = sandbox.planc("status --json").succeeds().json()["plans"].take();
    assert_eq!(column(&plans, "/archived"), json!([false, false, true]));
    assert_eq!(
        column(&plans, "/path"),
        json!(["plans/menu-design.md", "plans/design-tokens.md", "plans/complete/login.md"])
    );
}

#[test]
fn a_spec_with_goals_under_task_headings_is_smart_ralphs() {
    let sandbox = Sandbox::new();
    sandbox.file("specs/a/tasks.md", "### Task 1.1: A\n**Done when:**\n- [ ] It loads");
    assert_eq!(sandbox.planc("status --json").succeeds().json()["plans"][0]["dialect"], "smart-ralph");
}

#[test]
fn a_block_that_is_never_closed_and_hides_a_box_is_a_fault() {
    for opening in ["```sh", "~~~", "<!-- later"] {
        let sandbox = Sandbox::new();
        sandbox.file("plan.md", format!("- [x] T001 A\n\n{opening}\nmake\n\n- [ ] T002 B\n"));
        let status = sandbox.planc("status --json").succeeds().json();
        assert_eq!(
            (&status["plans"][0]["total"], &status["plans"][0]["state"]),
            (&1.into(), &"active".into())
        );
        assert_eq!(status["errors"][0]["line"], 3);
        for command in ["next", "next plan.md", "done plan.md T001", "run plan.md --dry-run"] {
            sandbox.planc(command).exits(2).says("never closed");
        }
        sandbox.planc("spec plan.md --stdout --include-done").succeeds().says("plan.md:3: this");
    }
    for rest in [
        "```\nmake\n",
        "<!-- a\n- [link](b)\n",
        "```\n- [ ] b\n```",
        "<!--\n- [ ] b\n-->",
        "    ```\n    - [ ] b",
    ] {
        let plan = format!("- [x] a\n\n# Notes\n\n{rest}");
        Sandbox::new().file("plan.md", plan).planc("next plan.md").succeeds().says("is complete");
    }
}
