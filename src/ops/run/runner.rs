//! Opens a run, hands its tasks to workers, and closes it.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::board::{self, Board};
use super::budget::Budget;
use super::events::Reporter;
use super::job::{Ending, Job};
use super::lanes::Lanes;
use super::presence::Presence;
use super::resume::Hold;
use super::shared::{PlannedFailures, Runner};
use super::workplace::Workplace;
use super::{EventKind, Options, Run, RunEvent, Watcher, shelf};
use crate::evidence::judge::Record;
use crate::plan::list::{Overview, State, SubjectStyle, TaskList};
use crate::plan::tasks::TickedBy;
use crate::repo::git::Git;
use crate::repo::task_list;
use crate::repo::threads::{self, lock};
use crate::{Error, ErrorCode, Project, Result};

pub(super) fn run(project: &Project, name: &str, options: &Options, watcher: &dyn Watcher) -> Result<Run> {
    if !project.is_in_git() {
        return Err(Error::new(ErrorCode::Git, "a run commits each task, and this is no git repository")
            .hint("Run git init, and commit what is there."));
    }
    let reporter = Reporter::new(watcher);
    let mut hold = Hold::take(project, &reporter.observer())?;
    let (project, git) = (&hold.project, Git::at(&project.root));
    git.require_identity()?;
    let lane_count = options.lanes.or((!options.land.is_empty()).then_some(1));
    let lanes = Lanes::open(project, name, lane_count, reporter)?;
    let in_place = || Workplace::in_checkout(project, name, std::mem::take(&mut hold.journal));
    let mut place = lanes.is_none().then(in_place).transpose()?;
    let (list, tip) = match (&lanes, &place) {
        (Some(lanes), _) => (lanes.plan()?, Some(lanes.tip().commit)),
        (_, place) => (task_list::read(project, name)?, place.as_ref().and_then(|it| it.status.head.clone())),
    };
    let overview = require_runnable(project, &list)?;
    let (record, tasks) = (Record::read(project, name, tip.as_deref())?, board::read_tasks(&list, options));
    let arrivals = shelf::arrivals(project, name, &options.land)?;
    if arrivals.is_empty() && !options.land.is_empty() {
        return Err(Error::refused(format!("no such branch has a new commit for a task of {name}")));
    }
    let only: Vec<String> = options.only.iter().chain(arrivals.keys()).cloned().collect();
    let board = Board::new(&list, &tasks, options, &only)?;
    let runner = Runner {
        project,
        name,
        options,
        reporter,
        overview,
        subject_style: SubjectStyle::of(project.settings.commit_subject.as_deref(), &git.recent_subjects()),
        tasks: &tasks,
        planned_failures: Mutex::new(PlannedFailures::read(&list, &record)),
        list: Mutex::new(list),
        board: Mutex::new(board),
        has_changed: Condvar::new(),
        budget: Mutex::new(Budget::new(options.max_cost, lane_count.unwrap_or(1).min(tasks.len()))),
        presence: Presence::start(project, name, hold.journal_for_lanes(lanes.is_some()))?,
        lanes: lanes.as_ref(),
        arrivals,
        said: Mutex::default(),
    };
    runner.report_progress();
    let closed = match (&lanes, &mut place) {
        (Some(lanes), _) => runner.work_in(lanes),
        (_, place) => place.take().map_or(Ok(()), |mut place| {
            runner.work(&mut place);
            place.close()
        }),
    };
    let Runner { board, list, budget, .. } = runner;
    let mut board = board.into_inner().unwrap_or_else(PoisonError::into_inner);
    // Tasks that never had their turn do not await a person.
    let closed = match closed {
        Err(error) if board.first().is_some() => {
            board.stop(error);
            Ok(())
        }
        closed => closed,
    };
    let run = board.close(&lock(&list));
    Ok(Run { stopped: run.stopped.or(closed.err()), usage: lock(&budget).used, ..run })
}

/// Refuses a plan that could not be run to its end.
pub(super) fn require_runnable(project: &Project, list: &TaskList) -> Result<Overview> {
    let overview = list.overview();
    if overview.is_abandoned {
        return Err(Error::refused("the plan says that it is abandoned").in_file(&list.name));
    }
    // A broken companion file would otherwise show only after an agent's work.
    if let Some(open) = list.places().iter().position(|place| place.state == State::Open) {
        task_list::tick(project, &mut task_list::read(project, &list.name)?, open, TickedBy::Checks)?;
    }
    Ok(overview)
}

impl Runner<'_> {
    fn work_in(&self, lanes: &Lanes) -> Result<()> {
        let Some(first) = lock(&self.board).first() else {
            return lanes.close(self.reporter);
        };
        let worked = lanes.rehearse(&self.tasks[&first], self.options, self.reporter).map(|rehearsed| {
            let mut rehearsed = Some(rehearsed);
            thread::scope(|scope| {
                let worker = |number: usize| {
                    let place = rehearsed.take();
                    scope.spawn(move || self.work_in_lane(lanes, number, place))
                };
                (1..=lanes.count.min(self.tasks.len()))
                    .map(worker)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(threads::join);
            });
        });
        let closed = lanes.close(self.reporter);
        worked.and(closed)
    }

    /// A lane is made only once there is a task for it.
    fn work_in_lane(&self, lanes: &Lanes, number: usize, mut place: Option<Workplace>) {
        while let Some(index) = self.next_task() {
            let made = place.take().map_or_else(|| lanes.make(number), Ok);
            let ending =
                made.map_or_else(Ending::NotBegun, |made| Job::carry_out(self, place.insert(made), index));
            self.record(index, ending);
        }
    }

    fn work(&self, place: &mut Workplace) {
        while let Some(index) = self.next_task() {
            self.record(index, Job::carry_out(self, place, index));
        }
    }

    /// Waits for as long as a running task may yet make another ready.
    fn next_task(&self) -> Option<usize> {
        let mut board = lock(&self.board);
        loop {
            if let Err(error) = crate::repo::process::check_interrupted() {
                board.stop(error);
            }
            match board.take() {
                None if board.running > 0 => {
                    board = self.has_changed.wait(board).unwrap_or_else(PoisonError::into_inner)
                }
                taken => return taken,
            }
        }
    }

    fn record(&self, index: usize, ending: Ending) {
        let mut board = lock(&self.board);
        let done = board.done;
        match ending {
            Ending::Needless => board.finish(index, None),
            Ending::Done(report) => board.finish(index, Some(report)),
            Ending::FellShort(report, error) => {
                board.finish(index, Some(report));
                board.fall_short(error);
            }
            Ending::Stopped(report, error) => {
                board.finish(index, Some(report));
                board.stop(error);
            }
            Ending::NotBegun(error) => {
                board.put_back(index);
                board.stop(error);
            }
        }
        let has_progressed = board.done > done;
        drop(board);
        self.has_changed.notify_all();
        if has_progressed {
            self.report_progress();
        }
    }

    fn report_progress(&self) {
        let board = lock(&self.board);
        let event = self.reporter.event(EventKind::Progress, self.name);
        self.reporter.watcher.hear(&RunEvent { progress: Some([board.done, board.total]), ..event });
    }
}
