//! The findings of an ExecPlan's digest.

mod blocked_without_decision;
mod decision_no_date;
mod decision_no_rationale;
mod intention_trailer_gap;
mod milestone_acceptance_unverified;
mod missing_section;
mod never_started;
mod orphaned_discovery;
mod progress_complete_outcomes_empty;
mod purpose_missing_observable;
mod revision_without_note;
mod split_item_orphan;
mod stale_active_plan;
mod unresolved_discovery;
mod work_without_trailer;

use super::{Check, Finding, Rule};
use crate::plan::execplan::Assessment;

pub(super) static RULES: [Rule; 15] = [
    blocked_without_decision::RULE,
    decision_no_date::RULE,
    decision_no_rationale::RULE,
    intention_trailer_gap::RULE,
    milestone_acceptance_unverified::RULE,
    missing_section::RULE,
    never_started::RULE,
    orphaned_discovery::RULE,
    progress_complete_outcomes_empty::RULE,
    purpose_missing_observable::RULE,
    revision_without_note::RULE,
    split_item_orphan::RULE,
    stale_active_plan::RULE,
    unresolved_discovery::RULE,
    work_without_trailer::RULE,
];

/// The findings of every ExecPlan rule, by code and then in document order.
pub fn findings(assessment: &Assessment<'_>) -> Vec<Finding> {
    let run = |rule: &Rule| match rule.check {
        Check::ExecPlan(check) => check(assessment),
        _ => Vec::new(),
    };
    RULES.iter().flat_map(run).collect()
}
