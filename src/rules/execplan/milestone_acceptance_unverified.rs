use crate::plan::execplan::Assessment;
use crate::plan::state::PlanState;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// All of a milestone's items are done, but nothing records that it was checked. A warning.
    ///
    /// A later check of the whole counts, in Progress or in Outcomes. A complete plan is warned only of a check
    /// that it calls failed or still due. Done is a claim; a passing check is evidence.
    ///
    /// ```markdown
    /// - [x] M1: build the index
    /// - [ ] M2: use it in search
    /// ```
    MILESTONE_ACCEPTANCE_UNVERIFIED => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let plan = assessment.plan;
    if assessment.state == PlanState::Abandoned || !assessment.is_live && plan.open_count() > 0 {
        return Vec::new();
    }
    let unverified = plan.milestones.iter().enumerate().filter(|(_, milestone)| {
        // Finishing a plan does not undo a check that it calls failed or still due.
        let is_unverified =
            milestone.acceptance.map_or(assessment.state != PlanState::Complete, |is_met| !is_met);
        milestone.is_done(&plan.items) && is_unverified && !milestone.is_covered_later
    });
    unverified
        .map(|(index, milestone)| {
            let message = format!(
                "A milestone is done, but its acceptance is not recorded: {}",
                prose::shorten(&milestone.title, 100)
            );
            let action = "Run its acceptance check and note the result in Progress";
            RULE.finding(Severity::Warn, milestone.span, message, action).with("milestone_index", index)
        })
        .collect()
}
