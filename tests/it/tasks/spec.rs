use serde_json::json;

use super::sections;
use crate::support::{Sandbox, column};

#[test]
fn ids_come_from_the_headings() {
    let plan = "# P\n## Task 7: X\n- [ ] a\n## Phase 1: Y\n### 1.1 Z\n- [ ] b\n### Category 2: W\n- [ ] c\n\
        ## Phase 2\n- [ ] d\n## Café notes\n- [x] e\n## Café notes\n- [ ] f\n";
    let found = sections("p.md", plan);
    assert_eq!(column(&found, "/id"), json!(["7", "p1.1.1", "p1.cat2", "2", "cafe-notes-2"]));
    assert_eq!(column(&found, "/title"), json!(["X", "Z", "W", "Phase 2", "Café notes"]));
}

#[test]
fn criteria_fold_into_their_phase() {
    let plan = "# P\n## Phase 1: A\n### Changes\n**File**: `src/a.ts:12`\n### Success Criteria:\n#### Automated Verification:\n\
        - [ ] Tests pass: `make test`\n#### Manual Verification:\n- [ ] Look at\n  it with `make lint`\n  - twice\n";
    let expected = json!([{"id": "1", "title": "A", "tasks": ["Tests pass: `make test`", "Look at it with `make lint` twice"],
        "files": ["src/a.ts"], "verify": ["make test"], "state": "pending"}]);
    assert_eq!(sections("p.md", plan), expected);
}

#[test]
fn a_kiro_parent_is_the_section_of_its_nested_boxes() {
    let plan = "# P\n- [ ] 1. Set up\n  - [-] 1.1 A\n  - [ ]* 1.2 B\n- [ ] 2. Alone\n- [ ] 2. Again\n";
    let found = sections(".kiro/specs/a/tasks.md", plan);
    assert_eq!(column(&found, "/id"), json!(["1", "2", "2-2"]));
    assert_eq!(column(&found, "/tasks"), json!([["1.1 A", "1.2 B"], ["2. Alone"], ["2. Again"]]));
}

#[test]
fn checks_come_from_the_section_then_its_ancestor_then_the_plan() {
    let plan = "# P\n## Validation Commands\n```\ngo vet ./...\n```\n## Phase 1\nVerify: `make one`\n### A\n- [ ] run `go test ./a`\n\
        ### B\n- [ ] b\n## Phase 2\n- [ ] c\n";
    assert_eq!(
        column(&sections("p.md", plan), "/verify"),
        json!([["go test ./a"], ["make one"], ["go vet ./..."]])
    );
}

#[test]
fn converting_again_keeps_the_progress_of_unchanged_sections() {
    let sandbox = Sandbox::new();
    let plan = "# P\n## A\n- [ ] a\n- [ ] b\n## B\n- [ ] c\n";
    sandbox.file("p.md", plan).planc("spec p.md").succeeds().says("2 sections").says("has no such target");
    assert_eq!(sandbox.read("p.md"), plan);
    sandbox.file("p.spec.json", sandbox.read("p.spec.json").replace("pending", "implemented"));
    sandbox.file("p.md", plan.replace("[ ] a", "[x] a").replace("] c", "] d"));
    sandbox.planc("spec p.md").succeeds().says("section b changed");
    let spec = serde_json::from_str(&sandbox.read("p.spec.json")).unwrap();
    sandbox.assert_schema("spec", &spec);
    assert_eq!(column(&spec["sections"], "/state"), json!(["implemented", "pending"]));
    sandbox.planc("spec p.md --force").succeeds();
    assert!(!sandbox.read("p.spec.json").contains("implemented"));
}

#[test]
fn a_damaged_spec_is_not_overwritten_unasked() {
    let sandbox = Sandbox::new();
    sandbox.file("p.md", "- [ ] a").file("p.spec.json", "{").planc("spec p.md").exits(2).says("--force");
    assert_eq!(sandbox.read("p.spec.json"), "{");
}

#[test]
fn no_section_at_all_is_an_error() {
    Sandbox::new()
        .file("p.md", "# P\n```\n- [ ] a\n```")
        .planc("spec p.md")
        .exits(2)
        .says("p.md:1: the plan has no task");
    Sandbox::new().file("p.md", "- [x] a").planc("spec p.md").exits(2).says("--include-done");
}

#[test]
fn converting_again_keeps_the_keys_of_other_tools() {
    let sandbox = Sandbox::new();
    sandbox.file("p.md", "## Task 1: A\n- [ ] a\n## Task 2: B\n- [ ] b\n").planc("spec p.md").succeeds();
    let read = || serde_json::from_str::<serde_json::Value>(&sandbox.read("p.spec.json")).unwrap();
    let mut spec = read();
    (spec["owner"], spec["sections"][0]["tries"]) = (json!({"team": "ci"}), json!(2));
    spec["sections"][1]["log"] = json!("b.log");
    sandbox
        .file("p.spec.json", spec.to_string())
        .file("p.md", "## Task 1: New\n- [ ] n\n## Task 2: A\n- [ ] a\n- [ ] c\n");
    sandbox.planc("spec p.md --force").succeeds().says("section 2 is gone, and with it another tool's log");
    let spec = read();
    assert_eq!((&spec["owner"]["team"], &spec["sections"][1]["tries"]), (&json!("ci"), &json!(2)));
    assert_eq!(spec["sections"][0].get("tries"), None);
}

#[test]
fn the_default_is_make_check_only_where_nothing_better_exists() {
    let sandbox = Sandbox::new();
    let default = || {
        sandbox.file("p.md", "- [ ] a").planc("spec p.md --stdout").succeeds().json()["sections"][0]["verify"]
            .take()
    };
    sandbox.file("package.json", r#"{"scripts": {"test": "node --test"}}"#);
    assert_eq!(default(), json!(["npm test"]));
    sandbox.file("Makefile", "check:\n\ttrue\n");
    assert_eq!(default(), json!(["make check"]));
}

#[test]
fn an_expectation_is_written_into_the_line_or_warned_of() {
    let plan = "## Task 1: A\n- [ ] a\n  - Verify: `rg old src` finds nothing\n  - Verify: `grep -c a b` returns 5\n\
        \x20 - Verify: `rm -rf out && make test`\n";
    let run = Sandbox::new()
        .file("p.md", plan)
        .planc("spec p.md --stdout")
        .succeeds()
        .says("p.md:5: left a check out, as it installs, deletes");
    assert_eq!(run.json()["sections"][0]["verify"], json!(["! rg old src", "test \"$(grep -c a b)\" -eq 5"]));
}
