use crate::plan::execplan::Assessment;
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A live, active plan has open items and no recent activity. A warning from 14 days, an error from 45.
    ///
    /// Activity is the latest date in Progress, or the newest commit that names the plan. A plan that
    /// looks active but is not misleads whoever chooses the next piece of work.
    ///
    /// ```markdown
    /// - [x] Add the index (2026-01-05)
    /// - [ ] Use it in search
    /// ```
    STALE_ACTIVE_PLAN => Check::ExecPlan(check)
}

const WARN_DAYS: u32 = 14;
const ERROR_DAYS: u32 = 45;

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    let stale_days = assessment
        .days_idle()
        .filter(|&days| days >= WARN_DAYS && assessment.state == PlanState::Active && assessment.is_live);
    let Some((days, next)) = stale_days.zip(plan.items.iter().find(|item| !item.done)) else {
        return Vec::new();
    };
    let severity = if days >= ERROR_DAYS { Severity::Error } else { Severity::Warn };
    let message =
        format!("No activity for {days} days, with {} open", prose::counted(plan.open_count(), "item"));
    let action = "Finish the open items, move them to a new plan, or record that the plan is abandoned";
    vec![
        RULE.finding(severity, next.span, message, action)
            .with("last_activity_date", assessment.activity.last)
            .with("days_since_last_activity", days)
            .with("open_items", plan.open_count()),
    ]
}
