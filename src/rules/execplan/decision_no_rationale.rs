use crate::plan::execplan::Assessment;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A decision has no `Rationale:`, though most others in the plan or in its folder have one. A warning.
    ///
    /// The next reader cannot tell whether the decision still holds without knowing why it was made.
    ///
    /// ```markdown
    /// - Decision: store the index in SQLite.
    ///   Date: 2026-01-05
    /// ```
    DECISION_NO_RATIONALE => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let habit = assessment.habits.decisions_have_rationale;
    let unexplained = assessment.plan.decisions_lacking(|decision| decision.rationale.is_some(), habit);
    unexplained
        .map(|(index, decision)| {
            let message = format!("A decision has no rationale: {}", prose::shorten(&decision.summary, 100));
            RULE.finding(Severity::Warn, decision.span, message, "Add a `Rationale:` line")
                .with("decision_index", index)
        })
        .collect()
}
