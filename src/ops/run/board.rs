//! Which of a plan's tasks a run takes, which it has taken, and how each ended.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Options, Outcome, Run, TaskReport};
use crate::agent::Usage;
use crate::plan::list::{Kind, Schedule, State, Task, TaskList};
use crate::{Error, Result};

/// Each task that is not done, by its index in the plan.
pub(super) type Tasks = BTreeMap<usize, Task>;

pub(super) struct Board {
    tasks: Arc<Tasks>,
    schedule: Schedule,
    /// Those that the options leave out.
    left_out: BTreeSet<usize>,
    must_finish_all: bool,
    tasks_left: Option<usize>,
    reports: Vec<TaskReport>,
    /// No task starts once there is one.
    stop: Option<Error>,
    /// What keeps the run from success without stopping it.
    shortfall: Option<Error>,
    /// The tasks that an agent may yet do, in this run or a later one. A parent's work is its subtasks'.
    open: BTreeSet<usize>,
    pub done: usize,
    pub total: usize,
    pub running: usize,
}

pub(super) fn read_tasks(list: &TaskList, options: &Options) -> Arc<Tasks> {
    let open: Vec<usize> =
        (0..list.places().len()).filter(|&index| list.state(index) != State::Done).collect();
    let tasks = list.tasks(&open).into_iter().map(|task| task.checked_by(&options.verify));
    Arc::new(open.iter().copied().zip(tasks).collect())
}

impl Board {
    /// `only` is in place of the options' own.
    pub fn new(list: &TaskList, tasks: &Arc<Tasks>, options: &Options, only: &[String]) -> Result<Self> {
        let places = list.places();
        let with_subtasks = |ids: &[String]| {
            let indices = ids.iter().map(|id| list.find(id)).collect::<Result<Vec<_>>>()?;
            Ok::<_, Error>(
                indices
                    .into_iter()
                    .flat_map(|index| places[index].nested.clone().chain([index]))
                    .collect::<BTreeSet<_>>(),
            )
        };
        let (wanted, skipped): (BTreeSet<usize>, BTreeSet<usize>) =
            (with_subtasks(only)?, with_subtasks(&options.skip)?);
        let is_left_out = |index: &usize| {
            skipped.contains(index)
                || (!only.is_empty() && !wanted.contains(index))
                || (options.skip_optional && places[*index].is_optional)
        };
        let left_out: BTreeSet<usize> = tasks.keys().copied().filter(is_left_out).collect();
        let (total, mut schedule) = (places.len(), Schedule::new(places));
        let for_a_person =
            tasks.iter().filter(|(_, task)| task.needs_a_person.is_some()).map(|(&index, _)| index);
        for_a_person.for_each(|index| schedule.set_aside(index));
        let open = schedule
            .queued()
            .filter(|&index| !(options.skip_optional && schedule.place(index).is_optional))
            .filter(|index| tasks[index].kind != Kind::Parent)
            .collect();
        left_out.iter().for_each(|&index| schedule.set_aside(index));
        Ok(Self {
            tasks: Arc::clone(tasks),
            schedule,
            left_out,
            must_finish_all: !only.is_empty(),
            tasks_left: options.max_tasks,
            reports: Vec::new(),
            stop: None,
            shortfall: None,
            open,
            done: total - tasks.len(),
            total,
            running: 0,
        })
    }

    /// Whether no other task is left to make a failing test pass.
    pub fn is_last(&self, task: &Task) -> bool {
        self.open.iter().all(|index| self.tasks[index].id == task.id)
    }

    pub fn first(&self) -> Option<usize> {
        self.schedule.first()
    }

    /// The next task that can start beside those that are running.
    pub fn take(&mut self) -> Option<usize> {
        let index = self
            .schedule
            .startable(1, |index| &self.tasks[&index].files)
            .pop()
            .filter(|_| self.stop.is_none())?;
        if self.tasks_left == Some(0) {
            self.stop(Error::refused(format!(
                "--max-tasks is reached; task {} is next",
                self.tasks[&index].id
            )));
            return None;
        }
        self.tasks_left = self.tasks_left.map(|left| left - 1);
        self.running += 1;
        self.schedule.start(index);
        Some(index)
    }

    /// How many tasks are running or could start.
    pub fn at_work(&self) -> usize {
        self.running + self.schedule.startable(1, |index| &self.tasks[&index].files).len()
    }

    /// Every task that can start now, whatever the limit on their number.
    pub fn take_all(&mut self) -> Vec<usize> {
        let all = self.schedule.startable(usize::MAX, |index| &self.tasks[&index].files);
        all.iter().for_each(|&index| self.schedule.start(index));
        self.running += all.len();
        all
    }

    /// For a task that was taken. It has no report where it needed no work.
    pub fn finish(&mut self, index: usize, report: Option<TaskReport>) {
        let outcome = report.as_ref().map_or(Outcome::AlreadyApplied, |report| report.outcome);
        if outcome == Outcome::AlreadyApplied {
            self.tasks_left = self.tasks_left.map(|left| left + 1);
        }
        if matches!(outcome, Outcome::Done | Outcome::AlreadyApplied | Outcome::WouldRun) {
            self.schedule.finish(index);
            self.open.remove(&index);
            (self.done, self.running) = (self.done + 1, self.running - 1);
        } else {
            self.put_back(index);
        }
        self.reports.extend(report);
    }

    /// For a task that was taken, and is not done.
    pub fn put_back(&mut self, index: usize) {
        self.schedule.set_aside(index);
        self.running -= 1;
    }

    pub fn stop(&mut self, error: Error) {
        self.stop.get_or_insert(error);
    }

    pub fn fall_short(&mut self, error: Error) {
        self.shortfall.get_or_insert(error);
    }

    /// The run's report, with an entry for each task that is left to a person.
    pub fn close(mut self, list: &TaskList) -> Run {
        if self.stop.is_none() {
            self.list_waiting(list);
        }
        Run {
            plan: list.name.clone(),
            tasks: self.reports,
            skipped: self.left_out.iter().map(|index| self.tasks[index].id.clone()).collect(),
            stopped: self
                .stop
                .or(self.shortfall)
                .or_else(|| (self.done == self.total).then(|| list.require_nothing_hidden().err())?),
            usage: Usage::default(),
            longest_chain: Vec::new(),
        }
    }

    fn list_waiting(&mut self, list: &TaskList) {
        let queued: BTreeSet<usize> = self.schedule.queued().collect();
        for (&index, task) in self.tasks.iter().filter(|(index, _)| !self.left_out.contains(index)) {
            let waits_for = self.schedule.waits_for(index).filter(|_| queued.contains(&index));
            let reason = match (waits_for, list.find(&task.id).map(|index| list.state(index))) {
                (_, Ok(State::Done)) => continue,
                (Some(other), _) => {
                    let kind = if self.schedule.place(index).nested.contains(&other) {
                        "its subtask"
                    } else {
                        "task"
                    };
                    format!("{kind} {} must be done first", self.tasks[&other].id)
                }
                (None, _) if let Some(reason) = &task.needs_a_person => reason.clone(),
                (None, Ok(State::LeftToConfirm)) => "its open boxes are for a person".to_owned(),
                _ => continue,
            };
            if self.must_finish_all && (waits_for.is_some() || task.needs_a_person.is_some()) {
                self.shortfall
                    .get_or_insert_with(|| Error::refused(format!("task {} cannot run: {reason}", task.id)));
            }
            self.reports.push(TaskReport::awaiting_person(task, reason));
        }
    }
}

/// For a task that nothing could check.
pub(super) fn unverifiable(task: &Task) -> (TaskReport, Error) {
    let error = Error::refused(format!("task {} cannot be verified: {}", task.id, crate::evidence::NO_CHECK));
    (
        TaskReport::awaiting_person(task, crate::evidence::NO_CHECK.to_owned()),
        error.hint("Set default_verify in planc.toml, or pass --verify."),
    )
}
