//! `planc run`: takes a plan to its end. planc chooses each task, runs its checks itself, and alone ticks.

mod attempt;
mod prompt;
mod report;
mod session;
mod task;

use std::path::PathBuf;
use std::time::Duration;

use foldhash::HashSet;

pub use report::{Outcome, Run, TaskReport};

use crate::agent::{Agent, Program, Usage};
use crate::plan::tasks::Voucher;
use crate::repo::git::Git;
use crate::repo::progress::Observer;
use crate::repo::work::{Form, Sheet, Unverifiable, Work};
use crate::text::date;
use crate::{Error, Project, Result};
use session::Session;

#[derive(Debug, Clone)]
pub struct Options {
    pub plan: PathBuf,
    /// Not needed for a dry run, or for exact edits.
    pub agent: Option<Agent>,
    pub max_attempts: u32,
    pub max_tasks: Option<usize>,
    /// In US dollars, for the whole run.
    pub max_cost: Option<f64>,
    /// How long one task may wait for rate limits in all.
    pub max_wait: Duration,
    /// For each check.
    pub check_time_limit: Duration,
    pub dry_run: bool,
}

/// What every step of one run needs.
struct Runner<'r> {
    project: &'r Project,
    name: &'r str,
    options: &'r Options,
    observer: Observer<'r>,
    /// The trailers of each commit, but for the task's.
    trailers: String,
    /// What the whole run has used so far.
    usage: Usage,
    taken: Vec<TaskReport>,
    waiting: Vec<TaskReport>,
}

/// Fails only where it cannot start; what stops it later is in [`Run::stopped`].
pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Run> {
    let name = project.locate(&options.plan);
    if options.max_cost.is_some()
        && options.agent.as_ref().is_some_and(|agent| agent.program != Program::Claude)
    {
        return Err(Error::invalid("--max-cost cannot be kept: only claude reports its cost")
            .hint("Limit the run with --max-tasks and --timeout."));
    }
    let mut session = (!options.dry_run).then(|| Session::open(project, &name, observer)).transpose()?;
    // Opening may have taken an agent's edit to the settings back.
    let project = &session.as_ref().map_or(project, Session::project).clone();
    let mut runner = Runner {
        project,
        name: &name,
        options,
        observer,
        trailers: String::new(),
        usage: Usage::default(),
        taken: Vec::new(),
        waiting: Vec::new(),
    };
    let ended = runner.work_through(session.as_mut());
    session.map(Session::close).transpose()?;
    let Runner { taken: mut tasks, waiting, usage, .. } = runner;
    tasks.extend(waiting);
    match ended {
        Err(error) if tasks.is_empty() => Err(error),
        ended => Ok(Run { plan: name, tasks, stopped: ended.err(), usage }),
    }
}

impl Runner<'_> {
    /// Ends on the plan's state, and takes no unit twice. Without a session, it only ticks a copy in memory.
    fn work_through(&mut self, mut session: Option<&mut Session<'_>>) -> Result<()> {
        let mut text = self.project.read_text(self.name)?;
        let mut passed_over = self.prepare(&Sheet::read(self.project, self.name, &text)?)?;
        let mut without_a_check = None;
        loop {
            let sheet = Sheet::read(self.project, self.name, &text)?;
            let Some(work) = sheet.next(&passed_over) else {
                self.list_manual_boxes(&sheet);
                return without_a_check.map_or(Ok(()), |id| {
                    Err(Error::refused(format!("task {id} cannot be verified: {}", Unverifiable::NoCheck))
                        .hint("Set default_verify in planc.toml."))
                });
            };
            passed_over.insert(work.id.clone());
            if let Err(reason) = &work.checks {
                if *reason == Unverifiable::NoCheck {
                    without_a_check.get_or_insert_with(|| work.id.clone());
                }
                self.waiting.push(TaskReport::awaiting_person(work.id, work.title, reason.to_string()));
                continue;
            }
            self.check_task_limit(&work)?;
            let after = match &mut session {
                Some(session) => {
                    self.take(session, &work).and_then(|()| self.project.read_text(self.name))?
                }
                None => self.preview(&sheet, &work)?.unwrap_or_else(|| text.clone()),
            };
            drop(sheet);
            text = after;
        }
    }

    /// Refuses a plan that could not be run to its end. Returns the units that are done and have no box to say so.
    fn prepare(&mut self, sheet: &Sheet<'_>) -> Result<HashSet<String>> {
        if let Form::Markdown(plan) = &sheet.form
            && plan.as_execplan().is_some_and(|execplan| execplan.is_abandoned)
        {
            return Err(Error::refused("the plan says that it is abandoned").in_file(self.name));
        }
        // A broken companion file would otherwise show only after an agent's work.
        if let Some(first) = sheet.next(&HashSet::default()) {
            sheet.finished(&first.id, Voucher::Checks, date::today())?;
        }
        self.trailers = sheet.trailers();
        let (Form::Edits(plan), true) = (&sheet.form, self.project.is_in_git()) else {
            return Ok(HashSet::default());
        };
        // An edit plan's manual tasks are done once their commits are on the branch.
        let commits = Git::at(&self.project.root).tagged_on_branch()?.into_iter();
        Ok(commits
            .filter(|commit| commit.plans.iter().any(|named| named == self.name))
            .filter_map(|commit| commit.task)
            .filter(|id| plan.tasks.iter().any(|task| task.id == *id && task.skip_reason().is_some()))
            .collect())
    }

    fn check_task_limit(&self, next: &Work) -> Result<()> {
        let count = || self.taken.iter().filter(|task| task.outcome != Outcome::AlreadyApplied).count();
        if self.options.max_tasks.is_some_and(|most| count() >= most) {
            return Err(Error::refused(format!("--max-tasks is reached; task {} is next", next.id)));
        }
        Ok(())
    }

    /// Returns the plan's text as finishing the unit would leave it, where that differs.
    fn preview(&mut self, sheet: &Sheet<'_>, work: &Work) -> Result<Option<String>> {
        self.taken.push(TaskReport::planned(work));
        let files = sheet.finished(&work.id, Voucher::Checks, date::today())?;
        Ok(files.into_iter().next().map(|(_, ticked)| ticked))
    }

    fn list_manual_boxes(&mut self, sheet: &Sheet<'_>) {
        for (id, title) in sheet.awaiting_person() {
            if self.waiting.iter().all(|task| task.id != id) {
                self.waiting.push(TaskReport::awaiting_person(
                    id,
                    title,
                    Unverifiable::manual_boxes().to_string(),
                ));
            }
        }
    }
}
