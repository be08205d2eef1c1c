//! `planc status`: how far every plan is.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::plan::execplan::{ExecPlan, Standing};
use crate::plan::tasks::{Dialect, PlanState, TaskPlan};
use crate::repo::{find, git::Git, plans};
use crate::text::date;
use crate::{Error, Project};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Status {
    /// Work in hand first, then by path.
    pub plans: Vec<PlanStatus>,
    /// The tasks that a run is working on now.
    pub running: Vec<super::run::Running>,
    pub errors: Vec<Error>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlanStatus {
    pub path: String,
    pub dialect: Dialect,
    pub title: String,
    pub state: PlanState,
    /// Ticked boxes, nested ones too.
    pub done: usize,
    pub total: usize,
    /// Whether it lies in a folder such as `archive` or `completed`.
    pub archived: bool,
    pub next: Option<NextTask>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NextTask {
    pub id: String,
    pub title: String,
}

/// Reads the files among `paths` and searches the folders; with none, the whole project.
pub fn run(project: &Project, paths: &[PathBuf]) -> Status {
    let (candidates, mut errors) = find::candidates(project, paths);
    let today = date::today();
    let mut plans = Vec::new();
    let mut undecided: Vec<(usize, Box<ExecPlan>)> = Vec::new();
    let readings = plans::map(project, &candidates, |plan| {
        let execplan = plan.as_execplan().map(Box::new);
        let state = plan.state(execplan.as_ref().map(|it| Standing::of(it, None, today)).as_ref());
        (
            PlanStatus::of(plan, state),
            problems(plan),
            execplan.filter(|it| state == PlanState::NotStarted && !it.items.is_empty()),
        )
    });
    for reading in readings {
        match reading {
            Ok((status, problems, execplan)) => {
                undecided.extend(execplan.map(|execplan| (plans.len(), execplan)));
                plans.push(status);
                errors.extend(problems);
            }
            Err(error) => errors.push(error),
        }
    }
    // A linked commit starts an ExecPlan, so only those with no tick need history.
    let names: Vec<String> = undecided.iter().map(|(index, _)| plans[*index].path.clone()).collect();
    if let Some(history) = (!names.is_empty()).then(|| Git::at(&project.root).history(&names).ok()).flatten()
    {
        for (index, execplan) in &undecided {
            plans[*index].state = PlanState::of_execplan(&Standing::of(execplan, Some(&history), today));
        }
    }
    plans.sort_by_key(|plan| (!plan.is_in_hand(), plan.state));
    let running = super::run::running(project);
    errors.extend(running.is_empty().then(|| super::run::left_swapped(project)).flatten());
    Status { plans, running, errors }
}

fn problems(plan: &TaskPlan<'_>) -> Vec<Error> {
    let frontmatter = plan.frontmatter().as_ref().err().map(|error| error.clone().in_file(plan.path));
    let holds_up_work = !plan.faults.is_empty() && plan.state(None).is_open();
    frontmatter.into_iter().chain(plan.require_workable().err().filter(|_| holds_up_work)).collect()
}

impl PlanStatus {
    pub(super) fn of(plan: &TaskPlan<'_>, state: PlanState) -> Self {
        let next = plan.next_unit().map(|index| &plan.units[index]).filter(|_| state.is_open());
        Self {
            path: plan.path.to_owned(),
            dialect: plan.dialect,
            title: plan.title(),
            state,
            done: plan.done_count(),
            total: plan.items.len(),
            archived: find::is_archived(plan.path),
            next: next.map(|unit| NextTask { id: unit.id.clone(), title: plan.title_of(unit) }),
        }
    }

    /// Neither finished nor put away.
    pub fn is_in_hand(&self) -> bool {
        self.state.is_open() && !self.archived
    }
}
