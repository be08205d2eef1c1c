//! `planc status`: how far every plan is.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::thread;

use foldhash::HashSet;
use jiff::civil::Date;
use rayon::prelude::*;
use serde::Serialize;

use crate::plan::execplan;
pub use crate::plan::lifecycle::Lifecycle;
use crate::plan::lifecycle::{Life, Signs};
pub use crate::plan::tasks::{Dialect, PlanState};
use crate::plan::tasks::{Item, TaskPlan};
use crate::repo::git::{Git, past::Inquiry};
use crate::repo::{find, plans};
use crate::text::{date, json, order::OrderBy};
use crate::{Error, Project};

/// How far every plan is.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Status {
    /// Live plans first, the most recently worked on at the top; then the others by lifecycle, state and path.
    pub plans: Vec<PlanStatus>,
    /// The tasks that a run is working on now.
    pub running: Vec<super::run::Running>,
    /// The plans and folders that could not be read, and why.
    pub errors: Vec<Error>,
    /// What could not be taken into account, and why.
    pub warnings: Vec<String>,
}

/// How far one plan is.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct PlanStatus {
    /// Its file, relative to the project root where it lies inside.
    pub path: String,
    /// Whose conventions it follows.
    pub dialect: Dialect,
    /// What it calls itself.
    pub title: String,
    /// What its boxes say.
    pub state: PlanState,
    /// What its boxes, its place and the history say together.
    pub lifecycle: Lifecycle,
    /// Ticked boxes, nested ones too.
    pub done: usize,
    /// All boxes but those that are struck out and not ticked.
    pub total: usize,
    /// Whether it lies in a folder such as `archive` or `completed`.
    pub archived: bool,
    /// For a live plan, the day of the last work on it.
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>", extend("format" = "date")))]
    pub last_worked: Option<Date>,
    /// The open task that comes next in it.
    pub next: Option<NextTask>,
    /// Whether `specs/.current-spec` names it.
    #[serde(skip)]
    pub is_current: bool,
    /// Whether a fault keeps it from being worked through.
    #[serde(skip)]
    pub is_held_up: bool,
}

/// The open task that comes next in a plan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct NextTask {
    /// Its id, which `done` takes.
    pub id: String,
    /// What it asks for, in one line.
    pub title: String,
    /// Where all the files that it creates are committed already, those files.
    pub committed: Vec<String>,
    /// How many boxes below it are ticked.
    #[serde(skip)]
    pub ticks_after: usize,
}

/// Reads the files among `paths` and searches the folders; with none, the whole project.
pub fn run(project: &Project, paths: &[PathBuf]) -> Status {
    let (mut plans, mut errors) = (Vec::new(), Vec::new());
    let past = thread::scope(|threads| {
        let mut inquiry = project.is_in_git().then(|| Inquiry::start(Git::at(&project.root), threads));
        let candidates;
        (candidates, errors) = find::candidates(project, paths);
        if let Some(inquiry) = &mut inquiry {
            inquiry.look_up(candidates.iter().map(|it| it.name.clone()).collect(), threads);
        }
        for reading in plans::map(project, &candidates, |plan| read_one(plan, inquiry.as_ref())) {
            match reading {
                Ok((status, signs, problems)) => {
                    plans.push((status, signs));
                    errors.extend(problems);
                }
                Err(error) => errors.push(error),
            }
        }
        let undecided = plans.iter().filter(|(_, signs)| signs.needs_history());
        inquiry.map(|inquiry| inquiry.finish(undecided.map(|(status, _)| status.path.as_str())))
    });
    let unread = |error: &Error| format!("no plan can be seen to be shipped: {}", error.with_hint());
    let warnings = past.iter().filter_map(|past| past.as_ref().err()).map(unread).collect();
    let (past, today, current) = (past.and_then(Result::ok), date::today(), current_spec(project));
    let decide = |(mut status, signs): (PlanStatus, Signs)| {
        let past = past.as_ref().filter(|_| signs.needs_history());
        let life = signs.life(past, today);
        let has_begun = |history: &_| execplan::has_linked_work(history, &history.lineage(&status.path));
        if (status.dialect, status.state) == (Dialect::ExecPlan, PlanState::NotStarted)
            && past.is_some_and(|past| has_begun(&past.history))
        {
            status.state = PlanState::Active;
        }
        status.is_current = current.contains(&status.path);
        (status.with_life(&life), life.last_commit)
    };
    let mut plans: Vec<_> = plans.into_par_iter().map(decide).collect();
    plans.order_by(|(plan, last_commit)| {
        let recency =
            plan.is_live().then_some((!plan.is_current, Reverse(plan.last_worked), plan.state, *last_commit));
        (plan.lifecycle, recency, plan.state)
    });
    // What holds up a plan that nobody works on is no matter.
    let put_away: HashSet<&String> =
        plans.iter().filter(|(it, _)| it.is_held_up && !it.is_live()).map(|(it, _)| &it.path).collect();
    errors.retain(|error| !error.path.as_ref().is_some_and(|path| put_away.contains(path)));
    let running = super::run::running(project);
    errors.extend(running.is_empty().then(|| super::run::left_swapped(project)).flatten());
    Status { plans: plans.into_iter().map(|(plan, _)| plan).collect(), running, errors, warnings }
}

fn read_one(plan: &TaskPlan<'_>, inquiry: Option<&Inquiry<'_>>) -> (PlanStatus, Signs, Vec<Error>) {
    let execplan = plan.gist_as_execplan();
    let mut status = PlanStatus::of(plan, plan.state(execplan.as_ref()));
    let signs = if inquiry.is_some_and(|inquiry| inquiry.is_committed(plan.path)) {
        Signs::of(plan, execplan.as_ref())
    } else {
        Signs::without_a_past(plan, execplan.as_ref())
    };
    let mut problems =
        Vec::from_iter(plan.frontmatter().as_ref().err().map(|it| it.clone().in_file(plan.path)));
    if signs.needs_history() || plan.is_standing() {
        let fault = plan.require_workable().err().filter(|_| !plan.faults.is_empty());
        let has_no_open_box = !plan.items.is_empty() && !plan.items.iter().any(Item::is_open);
        let stray = || has_no_open_box.then(|| plan.require_no_stray_box().err()).flatten();
        let hindrance = fault.or_else(stray);
        status.is_held_up = hindrance.is_some();
        problems.extend(hindrance);
    }
    (status, signs, problems)
}

/// The names that the plan of the current spec may have.
fn current_spec(project: &Project) -> Vec<String> {
    let named = project.read_optional(crate::plan::list::CURRENT_SPEC).ok().flatten();
    let plan = named.map(|name| format!("{}/tasks.md", name.trim().trim_start_matches("./")));
    plan.into_iter().flat_map(|plan| [format!("specs/{plan}"), plan]).collect()
}

impl PlanStatus {
    pub(super) fn of(plan: &TaskPlan<'_>, state: PlanState) -> Self {
        let next = plan.next_unit().map(|index| &plan.units[index]).filter(|_| state.is_open());
        let end = next.and_then(|unit| unit.scope.last()).map_or(0, |blocks| blocks.end);
        Self {
            path: plan.path.to_owned(),
            dialect: plan.dialect,
            title: plan.title(),
            state,
            lifecycle: Lifecycle::Live,
            done: plan.done_count(),
            total: plan.items.iter().filter(|item| item.is_done || !item.is_struck).count(),
            archived: find::is_archived(plan.path),
            last_worked: None,
            next: next.map(|unit| NextTask {
                id: unit.id.clone(),
                title: plan.title_of(unit),
                committed: Vec::new(),
                ticks_after: plan.items.iter().filter(|it| it.is_done && it.block >= end).count(),
            }),
            is_current: false,
            is_held_up: false,
        }
    }

    fn with_life(mut self, life: &Life) -> Self {
        self.lifecycle = life.lifecycle;
        self.last_worked = life.last_worked.filter(|_| self.is_live());
        if let Some(next) = &mut self.next {
            let committed = life.committed.iter().find(|committed| committed.task == next.id);
            next.committed = committed.map(|committed| committed.files.clone()).unwrap_or_default();
        }
        if self.lifecycle == Lifecycle::Shipped && self.state == PlanState::NotStarted {
            self.state = PlanState::Active;
        }
        self
    }

    /// Whether it still asks for work, so that `status` lists it without `--all`.
    pub fn is_live(&self) -> bool {
        self.lifecycle == Lifecycle::Live
    }

    /// One or two words for a person: the lifecycle, where the boxes alone would mislead.
    pub fn label(&self) -> String {
        label(self.state, self.lifecycle)
    }
}

pub(super) fn label(state: PlanState, lifecycle: Lifecycle) -> String {
    let says_it_all =
        lifecycle == Lifecycle::Live || lifecycle == Lifecycle::Closed && state > PlanState::NoTasks;
    if says_it_all { json::variant_name(&state).replace('_', " ") } else { json::variant_name(&lifecycle) }
}
