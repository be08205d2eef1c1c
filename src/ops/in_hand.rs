//! Chooses the plan for a command that was given none.

use super::status::{self, PlanStatus};
use crate::plan::lifecycle::Lifecycle;
use crate::text::prose;
use crate::{Error, ErrorCode, Project, Result};

/// The top plan of `status` that has work for an agent. `notes` gets why, or why there is none.
pub fn plan_in_hand(project: &Project, notes: &mut Vec<String>) -> Result<Option<String>> {
    let status::Status { plans, mut errors, warnings, .. } = status::run(project, &[]);
    notes.extend(warnings);
    if plans.is_empty() && errors.is_empty() {
        return Err(Error::new(ErrorCode::NotFound, "no plan was found in the usual places")
            .hint("Name one: planc next PLAN"));
    }
    // The faults of the plans that were read matter only once such a plan is chosen.
    let plan_at = |error: &Error| plans.iter().find(|plan| Some(&plan.path) == error.path.as_ref());
    errors.retain(|error| plan_at(error).is_none_or(|plan| plan.is_live() && plan.is_held_up));
    let in_hand: Vec<&PlanStatus> =
        plans.iter().filter(|plan| plan.is_live() && (plan.next.is_some() || plan.is_held_up)).collect();
    let Some(chosen) = in_hand.first() else {
        notes.push(why_none(&plans));
        // Work may be left in a plan that cannot be read.
        return errors.into_iter().next().map_or(Ok(None), Err);
    };
    if let Some(fault) = errors.iter().rfind(|error| error.path.as_ref() == Some(&chosen.path)) {
        return Err(fault.clone());
    }
    notes.extend(errors.iter().filter(|error| plan_at(error).is_none()).map(Error::to_string));
    if in_hand.len() > 1 && !chosen.is_current {
        notes.push(format!("{} plans have open tasks; this is from {}", in_hand.len(), chosen.path));
    }
    if let Some(next) = chosen.next.as_ref().filter(|next| !next.committed.is_empty()) {
        notes.push(format!(
            "what task {} creates is already committed ({}): see whether it only lacks its tick",
            next.id,
            next.committed.join(", ")
        ));
    } else if let Some(next) = chosen.next.as_ref().filter(|next| next.ticks_after * 2 > chosen.done.max(4)) {
        notes.push(format!(
            "task {} was passed over, and {} later boxes are ticked: see whether it is still wanted",
            next.id, next.ticks_after
        ));
    }
    Ok(Some(chosen.path.clone()))
}

fn why_none(plans: &[PlanStatus]) -> String {
    let [shipped, parked] = [Lifecycle::Shipped, Lifecycle::Parked]
        .map(|wanted| plans.iter().filter(|plan| plan.lifecycle == wanted && plan.next.is_some()).count());
    let mut note = "no plan has a task left that an agent can do".to_owned();
    if shipped > 0 {
        note += &format!(
            "; the work of {} with open boxes seems to be already committed",
            prose::counted(shipped, "plan")
        );
    }
    if parked > 0 {
        note += &format!(
            "; {} {} parked",
            prose::counted(parked, "plan"),
            if parked == 1 { "is" } else { "are" }
        );
    }
    if shipped + parked > 0 {
        note += " (`planc status --all` lists them, and `planc next PLAN` takes one up)";
    }
    note
}
