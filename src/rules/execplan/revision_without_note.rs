use crate::plan::execplan::{Assessment, SectionKind};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// Progress spans more than 30 days, and the plan has no revision note. A note.
    ///
    /// A plan rarely survives a month unchanged, and a reader should learn what changed and why:
    ///
    /// ```markdown
    /// Revision note (2026-03-01): dropped the second index, which no query used.
    /// ```
    REVISION_WITHOUT_NOTE => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let Some((earliest, latest)) =
        assessment.progress_dates().filter(|_| assessment.revision_note_present() == Some(false))
    else {
        return Vec::new();
    };
    let message = format!("Progress runs from {earliest} to {latest}, but the plan has no revision note");
    vec![
        RULE.finding(
            Severity::Info,
            assessment.plan.span_of(SectionKind::Progress),
            message,
            "End the plan with a note of what changed in it and why",
        )
        .with("earliest_progress_date", earliest)
        .with("latest_progress_date", latest),
    ]
}
