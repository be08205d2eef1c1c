use crate::plan::execplan::Assessment;
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// The plan is complete, yet a discovery says that it is still open. An error.
    ///
    /// Nobody returns to a finished plan, so the problem is about to be forgotten.
    ///
    /// ```markdown
    /// - Observation: the importer drops the last row. Not yet fixed.
    /// ```
    UNRESOLVED_DISCOVERY => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let open = assessment.plan.discoveries.iter().enumerate().filter(|(_, discovery)| {
        assessment.state == PlanState::Complete && discovery.resolved == Some(false)
    });
    open.map(|(index, discovery)| {
        let message = format!(
            "The plan is complete, but a discovery is still open: {}",
            prose::shorten(&discovery.summary, 100)
        );
        let action = "Resolve it and say so in the entry, or move it to a plan of its own";
        RULE.finding(Severity::Error, discovery.span, message, action)
            .with("discovery_index", index)
            .with("summary", &discovery.summary)
    })
    .collect()
}
