//! Plans that stray from the template: other headings, other layouts, other languages.

use serde_json::{Value, json};

use super::{DECISION, DISCOVERY, OUTCOME, check, digest_of, findings, plan};
use crate::support::Sandbox;

const MISSING: &str = "/spec_compliance/missing_sections";

#[test]
fn a_loose_heading_stands_in_for_a_missing_section() {
    let context = "Context and Orientation";
    check(
        &[],
        context,
        MISSING,
        json!([]),
        &["5. Current repository context", "Current state analysis", "배경"],
    );
    check(&[], context, MISSING, json!([context]), &["Phase 2 context", "React context"]);
    check(&[], "Concrete Steps", MISSING, json!([]), &["Stages — Concrete Steps", "Concrete commands"]);
    check(
        &[],
        "## Validation and Acceptance",
        MISSING,
        json!([]),
        &["# Testing approach", "## Success criteria"],
    );
    check(
        &[],
        "Outcomes & Retrospective",
        "/status/state",
        json!("complete"),
        &["13. Results", "Lessons Learned", "成果と振り返り"],
    );
    check(&[], "Decision Log", "/decisions/0/summary", json!("Use JSON."), &["Design Decisions"]);
}

#[test]
fn milestones_or_a_near_name_stand_in_for_plan_of_work() {
    let names = ["Milestone 1: Index", "Stage A", "Ordered work packages", "Implementation path"];
    check(&[], "Plan of Work", MISSING, json!([]), &names);
    check(
        &[],
        "Plan of Work",
        MISSING,
        json!(["Plan of Work"]),
        &["Rollback plan", "Stage manager", "Pipeline stages"],
    );
    check(&[], "Edit `src", "/milestones/0/title", json!("M1: Index"), &["1. **M1: Index** Edit `src"]);
}

#[test]
fn a_loose_heading_gives_way_to_the_real_one() {
    let digest = digest_of(&plan(&[(
        OUTCOME,
        "TBD\n\n## Results\n\nTen rows.\n\n## Design decisions\n\n- Use tabs.",
    )]));
    assert_eq!(digest["outcomes"]["filled"], false);
    assert_eq!(digest["decisions"].as_array().unwrap().len(), 1);
}

#[test]
fn placeholders_and_guidance_are_no_discoveries() {
    let fillers = [
        "None noted so far.",
        "Record new facts as they turn up.",
        "- Observation: なし。\n  Evidence: なし。",
        "現時点では特になし。",
        "想定外の動きがあれば追記する。",
        "- 目前暂无意外发现。",
        "- 아직 없음",
        "Пока нет.",
        "Pendiente.",
    ];
    check(&[], DISCOVERY, "/discoveries", json!([]), &fillers);
    for real in [
        "仓库里尚无测试框架，所以先手工检查。",
        "同步完成后才会更新缓存。",
        "尚无测试覆盖该模块，重构风险很高。",
        "发现日志在任务完成后不会更新。",
        "Capture groups change outcomes when nested.",
        "想定外の遅延があったのでここに記録した。",
    ] {
        check(&[], DISCOVERY, "/discoveries/0/summary", json!(real), &[real]);
    }
}

#[test]
fn a_promise_does_not_fill_outcomes() {
    let promises = [
        "Success looks like:\n\n- Search is fast.",
        "- Outcome: Not started.\n- What remains: Write the index.\n- Lessons: TBD.",
        "No search outcome exists yet. State whether the goal was met.",
        "_Updated after each milestone._",
        "```text\nTBD\n```",
        "```\nOutcome: TBD\nLessons: TBD\n```",
        "```\n(To be filled during and after implementation.)\n```",
        "To be filled in.\n\n```text\nWhat shipped, and what is left\n```",
        "ここに成果を記録する。",
        "作業は未完了のため保留中。",
        "尚未开始编码。",
        "После реализации: поиск работает.",
    ];
    check(&[], OUTCOME, "/outcomes/filled", json!(false), &promises);
    let reports = [
        "検索を実装した。",
        "尚未发布，但索引已经完成。",
        "Remaining: ranking.",
        "Record export now captures outcomes for every job.",
        "功能符合预期，全部测试通过。",
        "予定どおり完了。",
    ];
    check(&[], OUTCOME, "/outcomes/filled", json!(true), &reports);
    check(&[], OUTCOME, "/outcomes/lessons", json!([]), &["Shipped.\n\nLessons: TBD."]);
}

#[test]
fn one_decision_in_many_layouts() {
    let layouts = [
        "1. **Date:** 2026-02-01\n   **Decision:** Use JSON.\n   **Rationale:** It is small.",
        "- 決定: Use JSON.\n  根拠: It is small.\n  日付: 2026-02-01",
        "- Решение: Use JSON.\n  Обоснование: It is small.\n  Дата: 2026-02-01",
        "Decisions of 2026-02-01:\n\n- Use JSON. Why: It is small.",
        "- Decision: Use JSON.\n  reason: It is small.\n  date: 2026-02-01",
        "| 日付 | 決定 | 決定理由 |\n|-|-|-|\n| 2026-02-01 | Use JSON. | It is small. |",
        "選んだ案とその背景。\n\n- 2026-02-01: Use JSON. Why: It is small.",
        "Each entry is the owner's.\n\n- 2026-02-01: Use JSON. Why: It is small.",
        "| Datum | Entscheidung | Begründung |\n|-|-|-|\n| 2026-02-01 | Use JSON. | It is small. |",
    ];
    let expected = digest_of(&plan(&[]))["decisions"].take();
    check(&[], DECISION, "/decisions", expected, &layouts);
}

#[test]
fn a_numbered_or_dated_subheading_is_one_decision() {
    for heading in [
        "### D-12 — Storage\n\nUse JSON.\n\n- Sort its keys.",
        "### 2026-02-01: 保存形式\n\n- 決定: JSON\n- 理由: 小さい",
    ] {
        assert_eq!(digest_of(&plan(&[(DECISION, heading)]))["decisions"].as_array().map(Vec::len), Some(1));
    }
    let group = digest_of(&plan(&[(DECISION, "### Storage\n\n- Use JSON.\n- Sort its keys.")]));
    assert_eq!(group["decisions"].as_array().map(Vec::len), Some(2));
}

#[test]
fn a_first_paragraph_that_reports_something_is_no_preamble() {
    let texts = ["Ids clash.\n\n- Evidence: two rows.", "Ids clash.\n\n- in notes\n- in tags"];
    let open = "The loss is not yet fixed.\n\n- Observation: Ids clash.";
    check(&[], DISCOVERY, "/discoveries/0/resolved", json!(false), &[open]);
    let given_up = "This plan is abandoned in favour of plan 9.\n\n- Decision: Use JSON.";
    check(&[], DECISION, "/status/state", json!("abandoned"), &[given_up]);
    check(&[], DISCOVERY, "/discoveries/0/summary", json!("Ids clash."), &texts);
}

#[test]
fn a_wrapped_sentence_holds_no_label() {
    let wrapped = "It speeds up name\n  resolution: twice.";
    check(
        &[],
        "It is small.",
        "/decisions/0/rationale",
        json!("It speeds up name resolution: twice."),
        &[wrapped],
    );
}

#[test]
fn a_dated_notice_gives_the_plan_up() {
    let notices = |texts: &[&str]| -> Vec<Value> {
        let state = |text| digest_of(&format!("{text}\n\n{}", plan(&[])))["status"]["state"].take();
        texts.iter().map(state).collect()
    };
    let given_up =
        ["> SUPERSEDED (2026-02-27) by `2-find.md`", "**ABANDONED — 2026-02-27.** Too slow.", "Cancelled."];
    assert_eq!(notices(&given_up), ["abandoned"; 3]);
    assert_eq!(
        notices(&[
            "Superseded plans: 3 and 4",
            "Superseded by: none",
            "Dropped rows are logged.",
            "Superseded: 2026-01-05-old.md",
            "- Superseded:",
            "- Pending\n- Cancelled",
            "Cancelled (2026-03-01): milestone 3 only.",
            "Abandoned on 2026-02-01, resumed later.",
            "Cancelled by the user, an upload leaves files."
        ]),
        ["complete"; 9]
    );
}

#[test]
fn the_visible_outcome_takes_in_its_list() {
    let listed = "After this change one can:\n\n- run `notes search`,\n- sort by date.";
    let digest = digest_of(&plan(&[("After this change `notes search` works.", listed)]));
    assert_eq!(
        digest["purpose"]["user_visible_outcome"],
        "After this change one can: run `notes search`; sort by date."
    );
    assert!(findings(&digest).is_empty());
}

#[test]
fn loose_headings_give_no_task_and_hide_no_check() {
    let checklist = "# 検索\n## 目的\n## 背景\n## 進捗\n- [x] a\n## 結果\n## タスク\n- [ ] Sort them\n";
    Sandbox::new().file("p.md", checklist).planc("next p.md").succeeds().says("Sort them");
    let checked =
        plan(&[("[x] Search", "[ ] Search"), ("Try it.", "Run `cargo test`.\n\n# Testing notes\n\nNone.")]);
    Sandbox::new().file("p.md", checked).planc("next p.md").succeeds().says("cargo test");
}

#[test]
fn a_hidden_box_keeps_a_plan_active_in_status_and_report() {
    let sandbox = Sandbox::new();
    sandbox.file(super::PLAN, plan(&[("Try it.", "```\n- [ ] Sort them")]));
    assert_eq!(sandbox.planc("status --json").json()["plans"][0]["state"], "active");
    sandbox.planc("report --no-git").says("data-lifecycle=\"live\"");
}
