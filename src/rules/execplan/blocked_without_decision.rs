use crate::plan::execplan::Assessment;
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::date;

rule! {
    /// A live plan is blocked, and no decision of the last 14 days speaks of the block. An error.
    ///
    /// A block with no recent decision has no owner and no way out.
    ///
    /// ```markdown
    /// - [ ] Ship the exporter (blocked on the new API)
    /// ```
    BLOCKED_WITHOUT_DECISION => Check::ExecPlan(check)
}

const RECENT_DAYS: u32 = 14;

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    let is_recent = |day| date::days_between(day, assessment.today) <= RECENT_DAYS;
    let is_explained = || {
        plan.decisions
            .iter()
            .any(|decision| decision.mentions_blocker() && decision.date.is_some_and(is_recent))
    };
    if assessment.state != PlanState::Blocked || !assessment.is_live || is_explained() {
        return Vec::new();
    }
    let item = plan.items.iter().find(|item| item.is_blocked).map(|item| item.span);
    let span = item.or_else(|| Some(assessment.blocking_decision()?.span)).unwrap_or_default();
    let message = format!("The plan is blocked, and no decision of the last {RECENT_DAYS} days explains it");
    vec![RULE.finding(
        Severity::Error,
        span,
        message,
        "Add a dated decision that says what blocks the work and what will lift the block",
    )]
}
