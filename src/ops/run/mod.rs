//! `planc run`: takes a plan to its end. planc chooses each task, judges the work itself, and alone ticks.

mod board;
mod budget;
mod events;
mod guard;
mod job;
mod journal;
mod lanes;
mod presence;
mod preview;
mod report;
mod resume;
mod runner;
mod shared;
mod shelf;
mod workplace;

use std::path::PathBuf;
use std::time::Duration;

pub use events::{EventKind, Phase, RunEvent, Watcher};
pub use presence::{Running, left_swapped, running};
pub use report::{Outcome, Run, TaskReport};
pub(super) use resume::Hold;

use crate::agent::Agent;
pub use crate::agent::Usage;
use crate::evidence::check::DEFAULT_TIME_LIMIT;
use crate::plan::settings::Requirement;
use crate::repo::task_list;
use crate::{Error, Project, Result};

/// Which plan to run, with which agent, and within which limits.
#[derive(Debug, Clone)]
pub struct Options {
    /// A task plan, an ExecPlan or an edit plan.
    pub plan: PathBuf,
    /// Not needed for a dry run, or for exact edits.
    pub agent: Option<Agent>,
    /// A second agent, which reads each change and may object.
    pub reviewer: Option<Agent>,
    /// How often the agent may try one task.
    pub max_attempts: u32,
    /// The run takes no more tasks than this.
    pub max_tasks: Option<usize>,
    /// In US dollars, for the whole run.
    pub max_cost: Option<f64>,
    /// How long one attempt may wait for rate limits in all.
    pub max_wait: Duration,
    /// For each check.
    pub check_time_limit: Duration,
    /// The ids of the tasks to take; all where it is empty.
    pub only: Vec<String>,
    /// The ids of the tasks to leave out.
    pub skip: Vec<String>,
    /// Leaves out the tasks that the plan marks as optional.
    pub skip_optional: bool,
    /// Sets a failed task's work aside, and goes on with what does not depend on it.
    pub keep_going: bool,
    /// Commands in place of each task's checks.
    pub verify: Vec<String>,
    /// In place of the settings' own.
    pub require: Option<Requirement>,
    /// Asks the watcher before each commit.
    pub confirm: bool,
    /// How many tasks run at once, each in a worktree. `None` works in the project's own checkout.
    pub lanes: Option<usize>,
    /// Branches on which other runs did tasks of this plan. Their work is judged and landed, and no other.
    pub land: Vec<String>,
    /// Reports what would be done, and does none of it.
    pub dry_run: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            plan: PathBuf::new(),
            agent: None,
            reviewer: None,
            max_attempts: 3,
            max_tasks: None,
            max_cost: None,
            max_wait: Duration::from_hours(6),
            check_time_limit: DEFAULT_TIME_LIMIT,
            only: Vec::new(),
            skip: Vec::new(),
            skip_optional: false,
            keep_going: false,
            verify: Vec::new(),
            require: None,
            confirm: false,
            lanes: None,
            land: Vec::new(),
            dry_run: false,
        }
    }
}

/// Fails only where it cannot start; what stops it later is in [`Run::stopped`].
pub fn run(project: &Project, options: &Options, watcher: &dyn Watcher) -> Result<Run> {
    let name = project.locate(&options.plan);
    task_list::require_no_other_checkouts(project, &name)?;
    if options.lanes == Some(0) {
        return Err(Error::invalid("--jobs must be at least 1"));
    }
    if options.max_cost.is_some()
        && options.agent.iter().chain(&options.reviewer).any(|it| !it.reports_cost())
    {
        return Err(Error::invalid("--max-cost cannot be kept: this agent does not report its cost")
            .hint("Limit the run with --max-tasks and --timeout."));
    }
    let run = if options.dry_run {
        preview::run(project, &name, options)?
    } else {
        runner::run(project, &name, options, watcher)?
    };
    let has_begun = run.usage != Usage::default() || !run.tasks.is_empty();
    match run.stopped {
        Some(error) if !has_begun => Err(error),
        _ => Ok(run),
    }
}
