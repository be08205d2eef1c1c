use crate::plan::execplan::{Assessment, SectionKind};
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::date;

rule! {
    /// A live plan has items, was committed 30 days ago or more, and has not been started. A note.
    ///
    /// The code that it describes has probably moved on. To close it, put this under its title:
    ///
    /// ```markdown
    /// Status: abandoned
    /// ```
    NEVER_STARTED => Check::ExecPlan(check)
}

const IDLE_DAYS: u32 = 30;

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let is_waiting =
        assessment.state == PlanState::NotStarted && assessment.is_live && !assessment.plan.items.is_empty();
    let Some(created) = assessment.activity.created.filter(|_| is_waiting) else {
        return Vec::new();
    };
    let days = date::days_between(created, assessment.today);
    if days < IDLE_DAYS {
        return Vec::new();
    }
    let message = format!("The plan was written {days} days ago and has not been started");
    vec![
        RULE.finding(
            Severity::Info,
            assessment.plan.span_of(SectionKind::Progress),
            message,
            "Start it, or record that it is abandoned",
        )
        .with("created_date", created)
        .with("days_since_creation", days),
    ]
}
