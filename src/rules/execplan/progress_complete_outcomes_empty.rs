use crate::plan::execplan::{Assessment, SectionKind};
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// Every Progress item is done, but Outcomes & Retrospective is empty or a placeholder. An error.
    ///
    /// Without outcomes, a reader cannot tell whether the plan met its purpose or what it left undone.
    /// A plan that lacks the section, as most in its folder do, is spared.
    ///
    /// ```markdown
    /// ## Progress
    /// - [x] Add the index
    ///
    /// ## Outcomes & Retrospective
    /// To be written.
    /// ```
    PROGRESS_COMPLETE_OUTCOMES_EMPTY => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    let total = plan.items.len();
    let is_due = plan.sections.has(SectionKind::Outcomes) || assessment.habits.has(SectionKind::Outcomes);
    if !is_due
        || total == 0
        || plan.open_count() > 0
        || plan.outcomes.filled
        || assessment.state == PlanState::Abandoned
    {
        return Vec::new();
    }
    let message = format!("Progress is {total} of {total} done, but no outcome is recorded");
    let action = "Write what was delivered, what is left and what was learned under Outcomes & Retrospective";
    vec![
        RULE.finding(Severity::Error, plan.span_of(SectionKind::Outcomes), message, action)
            .with("done", total)
            .with("total", total),
    ]
}
