//! The forms in which people write each section, and what is read from them.

use serde_json::{Value, json};

use super::{DECISION, DISCOVERY, OUTCOME, digest_of, findings, plan};

const OPEN: (&str, &str) = ("[x] Search them (2026-02-26)", "[ ] Search them");

/// Puts each text in the place of `original`, and compares the value at `pointer`, or an array's length.
#[track_caller]
fn check(original: &str, pointer: &str, cases: &[(&str, Value)]) {
    for (text, expected) in cases {
        let digest = digest_of(&plan(&[(original, text)]));
        let found = digest.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} for {text}"));
        let length = found.as_array().filter(|_| expected.is_number()).map(|all| json!(all.len()));
        assert_eq!(length.as_ref().unwrap_or(found), expected, "{text}");
    }
}

#[test]
fn placeholders_are_no_entries() {
    check(
        DISCOVERY,
        "/discoveries",
        &[
            ("- Observation: …\n  Evidence: …", json!(0)),
            ("- Observation: _tbd_\n- Evidence: _tbd_", json!(0)),
            ("- Observation:\n  Evidence:", json!(0)),
            ("- Observation:", json!(0)),
            ("[What caught you out]", json!(0)),
            ("- None encountered.", json!(0)),
            ("Note findings as they come.", json!(0)),
            ("Capture observations as you meet them.", json!(0)),
            ("- Ids clash.\n\n(Append the next one when it turns up.)", json!(1)),
            ("- No index exists yet for titles.", json!(1)),
            ("- (Monday) ids clash (twice)", json!(1)),
        ],
    );
    check(
        DECISION,
        "/decisions",
        &[
            ("- Decision: …\n  Rationale: …\n  Date/Author: …", json!(0)),
            ("- Decision: Empty-file handling moves to the parser.", json!(1)),
            ("- Decision: The manual will be updated last.", json!(1)),
            ("- Decision: Record every decision of the ranker in a table.", json!(1)),
        ],
    );
}

#[test]
fn placeholders_do_not_fill_outcomes() {
    check(
        OUTCOME,
        "/outcomes/filled",
        &[
            ("- _Pending_", json!(false)),
            ("Work not yet begun.", json!(false)),
            ("This section records what we built:\n\n- the index", json!(true)),
            ("Pending. We mean to note:\n\n- the speed", json!(false)),
            ("- Outcome:\n- Lessons:", json!(false)),
            ("Filled in when the index ships.", json!(false)),
            ("Filled the cache at start-up.", json!(true)),
            ("(write once merged)", json!(false)),
            ("Status: not started.", json!(false)),
            ("At completion, write what we learned.", json!(false)),
            ("Pending searches now finish.", json!(true)),
        ],
    );
}

#[test]
fn a_forecast_does_not_fill_outcomes() {
    check(
        OUTCOME,
        "/outcomes/filled",
        &[
            ("Fill this once the index ships.", json!(false)),
            ("Pending a first run; write this once it is done.", json!(false)),
            ("This section is kept current. The index is now live.", json!(true)),
            ("The rewrite is pending.", json!(false)),
            ("Coding is under way. Timings will follow when the index is complete.", json!(false)),
            ("The intended outcome is a complete index.", json!(false)),
            ("Readers will find notes by any word.", json!(false)),
            ("Expected results:\n\n- a fast search", json!(false)),
            ("### Planned outcome\n\nA fast search.", json!(false)),
            ("### Planned outcome\n\nA fast search.\n\n### Actual\n\nIt takes 3 ms.", json!(true)),
            ("Coding is under way. The index shipped on Monday.", json!(true)),
            ("Coding is under way:\n\n- the index takes 3 ms", json!(true)),
            ("In progress. The index now works.", json!(true)),
            ("In progress. Ranking comes next.", json!(false)),
            ("未开始。", json!(false)),
            ("进行中。结束时记录：\n\n- 速度", json!(false)),
            ("未完成的搜索现在可以继续。", json!(true)),
            ("The intended outcome was reached.", json!(true)),
            ("Search is fast. Ranking will follow.", json!(true)),
            ("Readers will now find notes by any word.", json!(true)),
        ],
    );
}

#[test]
fn a_state_word_or_a_blank_field_does_not_fill_outcomes() {
    check(
        OUTCOME,
        "/outcomes/filled",
        &[
            ("IN_PROGRESS", json!(false)),
            ("`IN_PROGRESS`", json!(false)),
            ("**Result:** NOT_STARTED", json!(false)),
            ("- Notes indexed: _TBD_\n- Lessons: ...", json!(false)),
            ("- Notes indexed: 412\n- Lessons: TBD", json!(true)),
        ],
    );
}

#[test]
fn any_other_prose_fills_outcomes() {
    check(
        OUTCOME,
        "/outcomes/filled",
        &[
            ("Target results (what done means):\n\n- a fast search", json!(false)),
            ("Coding is under way. At completion, say what was slow.", json!(false)),
            ("（あとで書く）", json!(false)),
            ("結果は完了後に書く。", json!(false)),
            ("Readers will find any note.\n\nThe index landed on Monday.", json!(true)),
            ("No surprises; all shipped.", json!(true)),
            ("TODO: fill this in later.", json!(false)),
            ("A small index is enough.", json!(true)),
            ("Индекс готов.", json!(true)),
        ],
    );
}

#[test]
fn a_lead_in_is_no_entry() {
    let bullet = format!("- Ids clash {}.\n", "again and ".repeat(14));
    let lead_in = format!(
        "Seen on Monday, when we first tried the importer on the notes that the whole team keeps:\n\n{bullet}{bullet}"
    );
    check(
        DISCOVERY,
        "/discoveries",
        &[
            ("From the first day.\n\n- Observation: Ids clash.\n- Observation: Titles repeat.", json!(2)),
            (&lead_in, json!(2)),
            ("Ids clash. We saw it twice:\n\n- on import\n- on rename", json!(1)),
        ],
    );
}

#[test]
fn a_date_heading_dates_the_entries_under_it() {
    let log = "### 2026-02-03\n\n- Decision: Use JSON.\n- Reason: It is small.\n- Follow-up: Compress it.";
    let decision = json!({
        "summary": "Use JSON.", "rationale": "It is small.", "date": "2026-02-03",
        "has_rationale": true, "has_date": true,
    });
    check(DECISION, "/decisions", &[(log, json!([decision]))]);
}

#[test]
fn an_entry_goes_on_after_its_code() {
    check(
        DISCOVERY,
        "/discoveries",
        &[
            ("- Ids clash:\n\n```\nid 4\n```\n\nA counter cured it.\n\n  So would a hash.", json!(1)),
            ("- Observation: Ids clash.\n\nKeep this in mind.\n\nObservation: Titles repeat.", json!(2)),
            ("Ids clash.\n\nThis matters for links.", json!(1)),
            ("Ids clash.\n\nTitles repeat.", json!(2)),
            ("Ids clash.\n\nThe cause is the clock.\n\nThe fix was a counter.", json!(1)),
            ("**Ids** clash.\n\nTitles repeat.", json!(2)),
        ],
    );
}

#[test]
fn evidence_belongs_to_the_entry_before_it_unless_it_opened_that() {
    check(
        DISCOVERY,
        "/discoveries",
        &[
            ("- Ids clash.\n- Evidence: a\n- Evidence: b", json!(1)),
            ("- Evidence: a\n- Evidence: b", json!(2)),
        ],
    );
}

#[test]
fn resolutions_and_loose_ends() {
    check(
        "Fixed by a counter",
        "/discoveries/0/resolved",
        &[
            ("Counting fixed the clash", json!(true)),
            ("Found and fixed (twice)", json!(true)),
            ("The solver resolved the version to 4", json!(null)),
        ],
    );
    check(
        "Fixed by a counter",
        "/health/findings",
        &[("It is worth a follow-up", json!(1)), ("One call and a follow-up call differ", json!(0))],
    );
}

#[test]
fn headings_may_be_translated_mistyped_or_extended() {
    let missing = "/spec_compliance/missing_sections";
    check(
        "## Surprises & Discoveries",
        missing,
        &[
            ("## Surprises & Discoveries / Находки", json!(0)),
            ("## Suprises & Discoveries", json!(0)),
            ("## Discovery log", json!(0)),
            ("## Surprizes", json!(1)),
        ],
    );
    check("## Decision Log", missing, &[("## Decison Log", json!(0)), ("## Decision Tree", json!(1))]);
    check("## Validation and Acceptance", missing, &[("## Testing notes", json!(0))]);
}

#[test]
fn half_of_a_heading_names_a_section_that_has_no_other() {
    let missing = "/spec_compliance/missing_sections";
    check(
        "## Context and Orientation",
        missing,
        &[
            ("## Context and terms", json!(0)),
            ("## Terms & Background", json!(0)),
            ("## Orientation: the main files", json!(0)),
            ("## Context menus", json!(1)),
        ],
    );
    check("## Outcomes & Retrospective", missing, &[("## Aim and outcome", json!(1))]);
    check(
        "## Decision Log",
        "/decisions",
        &[("## Sources and Decisions", json!(0)), ("## Decisions and risks", json!(1))],
    );
    let design = "## Progress and cancellation\n\n- [ ] Draw a bar\n\n## Concrete Steps";
    check("## Concrete Steps", "/progress_items", &[(design, json!(2))]);

    let joint = ("## Surprises & Discoveries", "## Decisions and discoveries");
    let digest = digest_of(&plan(&[joint, ("## Decision Log\n\n", "")]));
    assert_eq!(["discoveries", "decisions"].map(|log| digest[log].as_array().unwrap().len()), [1, 1]);
}

#[test]
fn a_table_may_name_its_columns_in_another_language() {
    let table = "| 日期 | 决策 | 原因 |\n|---|---|---|\n| 2026-02-03 | 用 JSON | 体积小 |";
    check(DECISION, "/decisions/0/summary", &[(table, json!("用 JSON"))]);
    check(DECISION, "/decisions", &[("| Nr | Thema |\n|---|---|\n| 1 | JSON |", json!(0))]);
    check(DECISION, "/decisions/0/rationale", &[(table, json!("体积小"))]);
}

#[test]
fn the_standard_section_beats_its_alias() {
    check("## Progress", "/decisions", &[("## Decisions\n\n- JSON\n- Words\n\n## Progress", json!(1))]);
    check(
        "## Outcomes & Retrospective",
        "/outcomes/filled",
        &[
            ("## Outcome", json!(true)),
            ("## Closeout", json!(true)),
            ("## Completion summary", json!(true)),
            ("## Stage one\n\n### Outcome", json!(false)),
        ],
    );
}

#[test]
fn only_the_plan_itself_is_abandoned() {
    let state = "/status/state";
    check(
        "- Decision: Use JSON.",
        state,
        &[
            ("- Superseded: we use TOML now.", json!("complete")),
            ("- Decision: Superseded by plan 9.", json!("abandoned")),
        ],
    );
    check(
        "# Search\n",
        state,
        &[
            ("# Search\n\n> Superseded by plan 9.\n", json!("abandoned")),
            ("# Search\n\nThis plan was cancelled in May.\n", json!("abandoned")),
            ("# Search\n\nThis plan is superseded in part.\n", json!("complete")),
        ],
    );
    check("After this", state, &[("Status: cancelled.\n\nAfter this", json!("abandoned"))]);
}

#[test]
fn gaps_and_lessons() {
    check(
        OUTCOME,
        "/outcomes/lessons",
        &[
            ("**Lessons.** Measure first.", json!(["Measure first."])),
            ("It shipped. Lessons: measure. Gaps: ranking.", json!(["measure."])),
            ("It shipped.\n\nWhat we learned:\n\n- Measure.", json!(["Measure."])),
            ("It shipped. Our lesson is to measure.", json!(["Our lesson is to measure."])),
        ],
    );
    check(
        OUTCOME,
        "/outcomes/gaps",
        &[
            ("It shipped.\n**Gaps:** ranking.", json!(["ranking."])),
            ("Residual risk: long notes.", json!(["long notes."])),
            ("Gaps: none that we know of.", json!([])),
        ],
    );
}

#[test]
fn usual_chinese_headings_name_their_sections() {
    for (english, chinese) in [("Purpose / Big Picture", "目标与范围"), ("Decision Log", "决策记录")]
    {
        assert_eq!(findings(&digest_of(&plan(&[(english, chinese)]))).len(), 0, "{chinese}");
    }
}

#[test]
fn milestones_may_be_lettered() {
    let milestones = ("Edit `src", "### Milestone A: Index\n\n### Milestone B: Search\n\nEdit `src");
    let digest = digest_of(&plan(&[milestones, OPEN, ("Index the", "Finish Milestone A: the")]));
    let states: Vec<_> = digest["milestones"].as_array().unwrap().iter().map(|it| &it["state"]).collect();
    assert_eq!(states, ["complete", "pending"]);
}

#[test]
fn a_check_of_the_whole_covers_earlier_milestones() {
    let milestones = ("Edit `src", "### M1\n\n### M2\n\nEdit `src");
    for (second, outcome, count) in [
        ("M2: its test passes", OUTCOME, 1),
        ("M2: the full run passes", OUTCOME, 0),
        ("M2: 测试通过", OUTCOME, 1),
        ("M2: its test passes", "Everything was verified.", 0),
    ] {
        let items = format!("M1: Index\n- [x] {second}");
        let text = plan(&[milestones, OPEN, ("Index the words", &items), (OUTCOME, outcome)]);
        assert_eq!(findings(&digest_of(&text)).len(), count, "{second} {outcome}");
    }
}
