use crate::plan::execplan::{Assessment, SectionKind};
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// The Purpose of an active or complete plan holds no code, though most plans' in its folder do. A warning.
    ///
    /// A purpose that names no command, file or output cannot be checked by trying it.
    ///
    /// ```markdown
    /// ## Purpose / Big Picture
    /// Search becomes much better.
    /// ```
    PURPOSE_MISSING_OBSERVABLE => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    let is_due = matches!(assessment.state, PlanState::Active | PlanState::Complete)
        && !plan.purpose.has_code
        && assessment.habits.purpose_has_code == Some(true);
    let Some(span) = plan.sections.heading_span(SectionKind::Purpose).filter(|_| is_due) else {
        return Vec::new();
    };
    vec![RULE.finding(
        Severity::Warn,
        span,
        "Purpose names nothing that a reader could run or look at",
        "Show the command or output by which one sees that it works",
    )]
}
