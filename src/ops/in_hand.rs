//! Chooses the plan for a command that was given none.

use crate::plan::tasks::PlanState;
use crate::repo::{find, plans};
use crate::{Error, ErrorCode, Project, Result};

/// The spec that `specs/.current-spec` names, else the first plan that has work left, started ones first.
pub fn plan_in_hand(project: &Project, notes: &mut Vec<String>) -> Result<Option<String>> {
    let (candidates, _) = find::candidates(project, &[]);
    let readings = plans::map(project, &candidates, |plan| {
        let is_given_up = || plan.as_execplan().is_some_and(|execplan| execplan.is_abandoned);
        let has_work = plan.next_unit().is_some() || (plan.state(None).is_open() && !plan.faults.is_empty());
        (has_work && !find::is_archived(plan.path) && !is_given_up())
            .then(|| (plan.state(None), plan.path.to_owned()))
    });
    if readings.is_empty() {
        return Err(Error::new(ErrorCode::NotFound, "no plan was found in the usual places")
            .hint("Name one: planc next PLAN"));
    }
    let mut open: Vec<(PlanState, String)> = Vec::new();
    for reading in readings {
        match reading {
            Ok(plan) => open.extend(plan),
            Err(error) => notes.push(error.to_string()),
        }
    }
    let current = project.read_optional(crate::plan::list::CURRENT_SPEC).ok().flatten();
    let current = current.map(|name| format!("{}/tasks.md", name.trim().trim_start_matches("./")));
    let is_current = |name: &str| {
        current
            .as_ref()
            .is_some_and(|current| name.strip_prefix("specs/") == Some(current) || name == current)
    };
    let chosen =
        open.iter().min_by_key(|(state, name)| (!is_current(name), *state)).map(|(_, name)| name.clone());
    match &chosen {
        None => notes.push("no plan has a task left that an agent can do".to_owned()),
        Some(name) if open.len() > 1 && !is_current(name) => {
            notes.push(format!("{} plans have open tasks; this is from {name}", open.len()));
        }
        Some(_) => {}
    }
    Ok(chosen)
}
