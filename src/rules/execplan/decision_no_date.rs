use crate::plan::execplan::Assessment;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A decision has no date, though most others in the plan or in its folder have one. A note.
    ///
    /// Dates show which of two conflicting decisions stands.
    ///
    /// ```markdown
    /// - Decision: store the index in SQLite.
    ///   Rationale: it needs no server.
    /// ```
    DECISION_NO_DATE => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let undated = assessment
        .plan
        .decisions_lacking(|decision| decision.date.is_some(), assessment.habits.decisions_have_date);
    undated
        .map(|(index, decision)| {
            let message = format!("A decision has no date: {}", prose::shorten(&decision.summary, 100));
            RULE.finding(Severity::Info, decision.span, message, "Add a `Date: YYYY-MM-DD` line")
                .with("decision_index", index)
        })
        .collect()
}
