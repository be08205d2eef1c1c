//! Whatever looks like an open task is counted, or reported with its line.

use serde_json::json;

use crate::support::{Sandbox, column};

fn with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("plan.md", format!("- [x] One\n{text}\n"));
    sandbox
}

fn counts(sandbox: &Sandbox) -> serde_json::Value {
    let plan = sandbox.planc("status --json").json()["plans"][0].take();
    json!([plan["state"], plan["done"], plan["total"]])
}

#[test]
fn any_sign_is_a_box_and_can_be_ticked() {
    for mark in ["", "  ", "!", ">", "?", "🔄", "⚠️", "\u{3000}"] {
        let sandbox = with(&format!("- [{mark}] Two"));
        assert_eq!(counts(&sandbox), json!(["active", 1, 2]), "[{mark}]");
        sandbox.planc("done plan.md 2 --manual").succeeds();
        assert_eq!(sandbox.read("plan.md"), "- [x] One\n- [x] Two\n");
    }
    for mark in [" x", "X ", "✓"] {
        assert_eq!(counts(&with(&format!("- [{mark}] Two"))), json!(["complete", 2, 2]), "[{mark}]");
    }
}

#[test]
fn what_is_no_box_to_markdown_is_reported_with_its_line() {
    for (text, line) in [
        ("-[ ] Two", 2),
        ("- [ ]Two", 2),
        ("- ［ ］ Two", 2),
        ("- **[ ] Two**", 2),
        (r"- \[ \] Two", 2),
        ("\n### [ ] Two", 3),
        ("\n| Done | Task |\n|---|---|\n| [ ] | Two |", 5),
        ("\n## B\n\t- [ ] Two", 4),
        ("\n<details>\n- [ ] Two\n</details>", 4),
        ("\n```md\n```sh\nls\n```\n```\n\n- [ ] Two\n\n```py\n```", 9),
        ("\n```sh\nls\n\n- [ ] Two\n\n```py\n```", 6),
    ] {
        let sandbox = with(text);
        assert_eq!(counts(&sandbox), json!(["active", 1, 1]), "{text}");
        sandbox.planc("check --format github").says(&format!("::warning file=plan.md,line={line},"));
        sandbox.planc("next").exits(2).says(&format!("plan.md:{line}: this looks like an open task"));
        sandbox.planc("next plan.md").exits(2).says("looks like an open task");
    }
    for sample in [
        "\n```md\n- [ ] Two\n```",
        "\n<!--\n- [ ] Two\n-->",
        "- []string is a type",
        "- [](link)",
        "\n`- [ ] Two`",
    ] {
        assert_eq!(counts(&with(sample)), json!(["complete", 1, 1]), "{sample}");
    }
}

#[test]
fn conflict_markers_stop_every_command() {
    let conflict = [
        "<".repeat(7) + " HEAD",
        "- [x] Two".into(),
        "=".repeat(7),
        "- [ ] Two".into(),
        ">".repeat(7) + " side",
    ]
    .join("\n");
    let sandbox = with(&conflict);
    sandbox.planc("check").exits(1).says("CONFLICT_MARKERS");
    for command in ["next", "done plan.md 3 --manual", "run plan.md --dry-run"] {
        sandbox.planc(command).exits(2).says("plan.md:2: the plan holds the markers of a merge conflict");
    }
    with(&format!("\n```\n{conflict}\n```")).planc("check").succeeds();
}

#[test]
fn an_unreadable_plan_is_never_nothing_left() {
    let sandbox = with("");
    sandbox
        .file("plans/p.md", b"\xff\xfe-\0")
        .planc("next")
        .exits(2)
        .says("plans/p.md:1: the file is not UTF-8");
}

#[test]
fn a_tracked_plan_is_found_under_an_ignore_rule() {
    let sandbox = Sandbox::repository();
    sandbox.file("plans/p.md", "- [ ] a").commit_on("2026-01-01", "Plan");
    sandbox.file(".gitignore", "plans/\n").file("plans/scratch.md", "- [ ] a");
    assert_eq!(column(&sandbox.planc("status --json").json()["plans"], "/path"), json!(["plans/p.md"]));
}

#[test]
fn no_spelling_of_spaces_or_brackets_hides_a_dependency() {
    for note in [
        "（depends on T002）",
        " (depends\u{a0}on\u{a0}T002)",
        " (blocked\u{3000}by T002)",
        "【Dependencies：T003、T002】",
    ] {
        let plan = format!("- [ ] T001 One{note}\n- [ ] T002 Two\n- [x] T003 Three");
        assert_eq!(Sandbox::new().file("plan.md", plan).planc("next --json").json()["id"], "T002", "{note}");
    }
}
