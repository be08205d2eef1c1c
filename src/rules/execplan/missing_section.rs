use crate::plan::execplan::{Assessment, SectionKind};
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A section is missing that most plans in the folder have; among fewer than four, any of the nine. An error
    /// for Progress, Surprises & Discoveries, Decision Log or Outcomes & Retrospective; otherwise a warning.
    ///
    /// A plan must let a newcomer take the work over, and each section answers one of their questions.
    /// Where a section stands under another heading, name it in `planc.toml`:
    ///
    /// ```toml
    /// [headings]
    /// progress = ["Fortschritt"]
    /// ```
    MISSING_SECTION => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    let kinds = || plan.sections.missing().filter(|&kind| assessment.habits.has(kind));
    let missing: Vec<&str> = kinds().map(SectionKind::heading).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    let severity = if kinds().any(SectionKind::is_living) { Severity::Error } else { Severity::Warn };
    let message = format!(
        "The plan lacks {}: {}",
        prose::counted(missing.len(), "required section"),
        missing.join(", ")
    );
    let action = "Add what is missing, or name the headings that you use under [headings] in planc.toml";
    vec![RULE.finding(severity, plan.title_span, message, action).with("missing", missing)]
}
