//! One task on its way through the phases: preparing, working, checking, reviewing and landing.

mod answer;
mod asking;
mod checking;
mod commit;
mod earlier;
mod exact_edit;
mod landing;
mod log;
mod prompt;
mod review;

use std::time::Instant;

use super::events::Reporter;
use super::journal::Stage;
use super::shared::Runner;
use super::workplace::Workplace;
use super::{EventKind, Outcome, Phase, RunEvent, TaskReport, board, guard, shelf};
use crate::evidence::checker::checks_for;
use crate::evidence::{Cause, Refusal};
use crate::plan::list::{Kind, State, Task};
use crate::plan::tasks::checks::Check;
use crate::repo::threads::lock;
use crate::text::prose;
use crate::{Error, ErrorCode, Result};
use answer::Answer;

/// How often an agent is asked where another attempt is unlikely to end differently.
const MOST_FRUITLESS_ATTEMPTS: u32 = 2;

pub(super) struct Job<'j> {
    runner: &'j Runner<'j>,
    place: &'j mut Workplace,
    task: &'j Task,
    reporter: Reporter<'j>,
    checks: Vec<Check>,
    report: TaskReport,
    /// How many tasks had landed when this one's base was the tip.
    landed_before: usize,
    is_from_shelf: bool,
    log: Option<log::Log>,
}

/// What the end of a task means for the run.
pub(super) enum Ending {
    /// It was ticked along with its last subtask.
    Needless,
    Done(TaskReport),
    /// It is not done, and the run goes on.
    FellShort(TaskReport, Error),
    Stopped(TaskReport, Error),
    /// The run stops before any agent was asked.
    NotBegun(Error),
}

/// Success, or why the work was not accepted. An error beside it is what no other attempt could mend.
type Attempted<T = ()> = Result<Result<T, Refusal>>;

impl<'j> Job<'j> {
    pub fn carry_out(runner: &'j Runner<'j>, place: &'j mut Workplace, index: usize) -> Ending {
        let (started, task) = (Instant::now(), &runner.tasks[&index]);
        let list = lock(&runner.list);
        if task.kind == Kind::Parent
            && list.find(&task.id).is_ok_and(|index| list.state(index) != State::Open)
        {
            return Ending::Needless;
        }
        drop(list);
        let reporter = Reporter { task: Some(&task.id), lane: place.lane, ..runner.reporter };
        let report = TaskReport::new(task, Outcome::Done);
        let mut job = Self {
            runner,
            place,
            task,
            reporter,
            checks: Vec::new(),
            report,
            landed_before: 0,
            is_from_shelf: false,
            log: None,
        };
        let attempted = job.attempt_all();
        job.report.seconds = started.elapsed().as_secs_f64();
        job.report.checks = job.checks.iter().map(ToString::to_string).collect();
        let ending = job.end(attempted);
        runner.presence.show(task, None);
        if let Ending::Done(report) | Ending::FellShort(report, _) | Ending::Stopped(report, _) = &ending {
            let event = reporter.event(EventKind::Finished, &task.title);
            reporter.watcher.hear(&RunEvent { report: Some(report.clone()), ..event });
        }
        ending
    }

    fn attempt_all(&mut self) -> Attempted {
        if let Some(lanes) = self.runner.lanes {
            self.landed_before = lanes.bring_to_tip(self.place, self.runner.options, self.reporter)?;
        }
        self.checks = checks_for(&self.place.project, self.task, std::iter::empty());
        if self.task.kind == Kind::ExactEdit {
            return self.apply_exact_edit();
        }
        if self.checks.is_empty() && !self.task.may_set_up_project() {
            self.report = board::unverifiable(self.task).0;
            return Ok(Ok(()));
        }
        self.prepare()?;
        let is_accepted = !matches!(self.place.in_hand().stage, Stage::Unfinished) && self.has_work();
        let mut answer = (is_accepted || self.task.kind == Kind::Parent).then(Answer::default);
        let mut fruitless = 0;
        loop {
            let answer = match answer.take() {
                Some(answer) => answer,
                None => self.ask()?,
            };
            let Err(refusal) = self.settle(&answer)? else {
                return Ok(Ok(()));
            };
            self.reporter.warn(refusal.message.lines().next().unwrap_or_default().trim_end_matches(':'));
            let in_hand = self.place.in_hand();
            (in_hand.stage, in_hand.last_failure) = (Stage::Unfinished, Some(refusal.message.clone()));
            fruitless += u32::from(matches!(refusal.cause, Cause::Idle | Cause::Unproven));
            let is_futile = refusal.cause == Cause::Blocked || fruitless == MOST_FRUITLESS_ATTEMPTS;
            if is_futile
                || self.report.attempts == self.runner.options.max_attempts
                || self.runner.options.agent.is_none()
            {
                return Ok(Err(refusal));
            }
        }
    }

    /// Takes the task up, sees how its checks fare without it, and brings back any work that was put away.
    fn prepare(&mut self) -> Result<()> {
        self.place.take_up(self.task)?;
        self.reporter.say(EventKind::Started, &self.task.title);
        self.enter(Phase::Preparing);
        self.guard_plan()?;
        self.place.note_surroundings()?;
        if self.has_work() {
            return Ok(());
        }
        let shelved = shelf::find(self.place, self.task)?;
        self.is_from_shelf = shelved.is_some();
        let work = self.runner.arrivals.get(&self.task.id).or(shelved.as_ref());
        // The checks may take long, and there would be nothing to judge.
        if work.is_none() && self.runner.options.agent.is_none() && self.task.kind != Kind::Parent {
            return Ok(());
        }
        self.observe_base()?;
        self.place.agent_started = std::time::SystemTime::now();
        work.map_or(Ok(()), |work| shelf::bring_back(self.place, work))
    }

    /// From here on, edits to what is asked are taken back, also after a kill.
    fn guard_plan(&mut self) -> Result<()> {
        self.place.in_hand().guarded = guard::texts(&self.place.project, self.runner.name)?;
        self.place.journal.store(&self.place.project)
    }

    fn take_back_edits(&mut self) -> Result<()> {
        let guarded = self.place.journal.task.iter().map(|in_hand| &in_hand.guarded);
        guarded
            .into_iter()
            .try_for_each(|it| guard::take_back(&self.place.project, it, &self.reporter.observer()))
    }

    fn has_work(&self) -> bool {
        self.place.uncommitted_work().any(self.place.is_work_on(self.task))
    }

    /// Judges what is in the tree, and lands it if it may.
    fn settle(&mut self, answer: &Answer) -> Attempted {
        let accepted = match self.check(answer)? {
            Ok(accepted) => accepted,
            Err(refusal) => return Ok(Err(refusal)),
        };
        match self.review(&accepted.change)? {
            Ok(()) => self.land(accepted),
            refused => Ok(refused),
        }
    }

    fn enter(&self, phase: Phase) {
        self.runner.presence.show(self.task, Some(phase));
        self.reporter
            .watcher
            .hear(&RunEvent { phase: Some(phase), ..self.reporter.event(EventKind::Phase, "") });
    }

    fn end(mut self, attempted: Attempted) -> Ending {
        let id = &self.task.id;
        let (outcome, reason, error) = match attempted {
            Ok(Ok(())) if self.report.outcome == Outcome::AwaitsPerson => {
                return Ending::FellShort(self.report, board::unverifiable(self.task).1);
            }
            Ok(Ok(())) => return Ending::Done(self.report),
            Ok(Err(Refusal { cause: Cause::Faulty, message })) => {
                let attempts = prose::counted(self.report.attempts as usize, "attempt");
                let error = Error::refused(format!("task {id} failed after {attempts}: {message}"));
                (Outcome::Failed, message, Ok(error))
            }
            Ok(Err(Refusal { message, .. })) => (
                Outcome::AwaitsPerson,
                message.clone(),
                Ok(Error::refused(format!("task {id} awaits a person: {message}"))),
            ),
            Err(error) if self.report.commit.is_some() => return Ending::Stopped(self.report, error),
            Err(error) if error.code == ErrorCode::Interrupted => {
                (Outcome::Interrupted, error.message.clone(), Err(error))
            }
            Err(error) => (Outcome::Failed, error.message.clone(), Err(error)),
        };
        (self.report.outcome, self.report.reason) = (outcome, Some(reason));
        let is_in_hand = self.place.journal.task.as_ref().is_some_and(|in_hand| in_hand.id == *id);
        // Where this fails, the record stays, and the next run does it.
        if is_in_hand && self.take_back_edits().is_ok() {
            self.place.in_hand().guarded.clear();
            let _ = self.place.journal.store(&self.place.project);
        }
        match error {
            Err(error) if self.report.attempts == 0 && error.code == ErrorCode::Refused => {
                Ending::NotBegun(error)
            }
            Err(error) => Ending::Stopped(self.report, error),
            Ok(error) => self.set_aside(error),
        }
    }

    /// The run can go on only once the tree is free of this task's work.
    fn set_aside(mut self, error: Error) -> Ending {
        let keeps_going = self.runner.options.keep_going;
        let is_passed_over =
            self.report.outcome == Outcome::AwaitsPerson && (!self.has_work() || self.place.lane.is_some());
        if !keeps_going && !is_passed_over && self.place.lane.is_none() {
            let hint = "Its work is in the tree, unticked and uncommitted, and .planc/run/attempts has the logs. Run \
                        again to go on, with --verify if the check is wrong; or finish it yourself, use planc done, and commit.";
            return Ending::Stopped(self.report, error.hint(hint));
        }
        match shelf::put_away(self.place, self.task) {
            Ok(saved_as) => self.report.saved_as = saved_as,
            Err(error) => return Ending::Stopped(self.report, error),
        }
        let error = match &self.report.saved_as {
            Some(name) => error.hint(format!("Its work is in {name}, from which the next run goes on.")),
            None => error,
        };
        if keeps_going || is_passed_over {
            Ending::FellShort(self.report, error)
        } else {
            Ending::Stopped(self.report, error)
        }
    }
}
