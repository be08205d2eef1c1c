use crate::plan::execplan::Assessment;
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A discovery is neither resolved nor tied to a decision. A warning where it names a loose end, such as
    /// a follow-up or a known limitation; otherwise a note, and only while the plan is live and started.
    ///
    /// A surprise that changes nothing and leads nowhere tends to be found again the hard way.
    ///
    /// ```markdown
    /// - Observation: large files time out. Known limitation.
    /// ```
    ORPHANED_DISCOVERY => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let is_in_hand = assessment.is_live && matches!(assessment.state, PlanState::Active | PlanState::Blocked);
    if matches!(assessment.state, PlanState::NotStarted | PlanState::Abandoned) {
        return Vec::new();
    }
    let orphans =
        assessment.plan.discoveries.iter().enumerate().filter(|(_, discovery)| {
            discovery.resolved.is_none() && (is_in_hand || discovery.names_loose_end)
        });
    orphans
        .map(|(index, discovery)| {
            let (severity, what) = if discovery.names_loose_end {
                (Severity::Warn, "names a loose end that no decision takes up")
            } else {
                (Severity::Info, "has no resolution or decision")
            };
            let message = format!("A discovery {what}: {}", prose::shorten(&discovery.summary, 100));
            let action = "Say how it was resolved, or record a decision about it";
            RULE.finding(severity, discovery.span, message, action).with("discovery_index", index)
        })
        .collect()
}
