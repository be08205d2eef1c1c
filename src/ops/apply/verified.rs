//! Applies tasks in turn, running each one's acceptance commands before the next.
//!
//! A task is marked unverified in the same commit as its changes, so that after a crash the next apply
//! still runs its checks.

use serde::{Deserialize, Serialize};

use super::{Options, Outcome, TaskReport};
use crate::evidence::check;
use crate::plan::edits::EditPlan;
use crate::repo::edits::undo_log::{Reversal, Session};
use crate::repo::edits::{Routes, Staging, TaskEffect};
use crate::repo::progress::{Event, Observer};
use crate::repo::transaction::{Replacement, Writer};
use crate::text::{hash, json};
use crate::{Project, Result};

/// Past this size, merging lines would cost several times the file in memory.
const LARGEST_MERGED: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Unverified {
    version: u32,
    /// The commit that takes the task back.
    step: String,
}

struct Turns<'a> {
    project: &'a Project,
    plan: &'a EditPlan,
    routes: &'a Routes<'a>,
    options: &'a Options,
    observer: Observer<'a>,
    session: Session,
    /// Whether the files may no longer be as the whole plan's simulation found them.
    has_written: bool,
}

pub(super) fn apply_in_turn<'a>(
    project: &'a Project,
    plan: &'a EditPlan,
    routes: &'a Routes<'a>,
    simulated: impl Iterator<Item = (usize, TaskReport)>,
    options: &'a Options,
    observer: Observer<'a>,
) -> Result<Vec<TaskReport>> {
    let mut turns =
        Turns { project, plan, routes, options, observer, session: Session::default(), has_written: false };
    let mut has_failed = vec![false; plan.tasks.len()];
    let mut reports = Vec::new();
    for (task, expected) in simulated {
        crate::repo::process::check_interrupted()?;
        let report = match plan.tasks[task].depends_on.iter().find(|&&needed| has_failed[needed]) {
            Some(&needed) => {
                turns.failed(task, Outcome::Blocked, format!("it depends on {}", plan.tasks[needed].id))
            }
            None => turns.take(task, expected)?,
        };
        has_failed[task] = report.outcome.is_failure();
        reports.push(report);
    }
    Ok(reports)
}

fn unverified_step(writer: &Writer, marker: &str) -> Result<Option<String>> {
    let step = |bytes: &[u8]| serde_json::from_slice(bytes).map(|it: Unverified| it.step).unwrap_or_default();
    Ok(writer.read(marker)?.map(|stored| step(&stored.bytes)))
}

impl Turns<'_> {
    fn take(&mut self, task: usize, expected: TaskReport) -> Result<TaskReport> {
        let (id, acceptance) = (&self.plan.tasks[task].id, &self.plan.tasks[task].acceptance);
        let writer = Writer::lock_reporting(self.project, self.observer)?;
        let marker =
            format!(".planc/unverified/{}", &hash::sha256(format!("{}\0{id}", self.plan.path))[..20]);
        if expected.outcome != Outcome::Applied && !self.has_written && !writer.exists(&marker) {
            return Ok(expected);
        }
        self.has_written = true;
        // A rollback or a check may have changed the files since the whole plan was simulated. The other
        // tasks matter only for recognising this one's results, and would make each turn cost the whole plan.
        let alone = Routes::of_tasks(self.project, self.plan, &[task]);
        let routes = if expected.already_applied == 0 { &alone } else { self.routes };
        let mut staging = Staging::new(self.project, routes)?;
        let effect = staging.apply(task);
        if let Some(problem) = effect.problems.first() {
            return Ok(self.failed(task, Outcome::RolledBack, problem.error.to_string()));
        }
        let mut report = TaskReport::of(self.plan, task, effect);
        let mut committed = staging.into_replacements();
        let step = if report.outcome == Outcome::Applied {
            let step = self.session.next_step(&writer);
            if !acceptance.is_empty() {
                committed.push(
                    writer
                        .replacement(&marker, json::pretty(&Unverified { version: 1, step: step.clone() }))?,
                );
            }
            self.session.commit(&writer, &committed)?;
            Some(step)
        } else {
            unverified_step(&writer, &marker)?
        };
        drop(writer);
        // A rollback needs only what was written, and only to merge it.
        for Replacement { old, new, .. } in &mut committed {
            (*old, *new) = (None, new.take().filter(|new| new.bytes.len() <= LARGEST_MERGED));
        }
        let Some(step) = step.filter(|_| !acceptance.is_empty()) else {
            return Ok(report);
        };

        (self.observer)(Event::Step(&format!("{id}: checking")));
        report.checks =
            check::run_scripts(&self.project.tree(), acceptance, self.options.time_limit, self.observer)?;
        let writer = Writer::lock_reporting(self.project, self.observer)?;
        report.reason = check::failure(&report.checks).map(ToString::to_string);
        report.outcome = if report.reason.is_none() {
            writer.write_derived(&marker, None)?;
            Outcome::Applied
        } else if unverified_step(&writer, &marker)?.as_ref() != Some(&step) {
            // Another planc settled the task meanwhile, and the step's name may be another commit's by now.
            let is_kept = Staging::new(self.project, self.routes)?.is_applied(task);
            if is_kept { Outcome::FailedKept } else { Outcome::RolledBack }
        } else if self.options.keep_failed {
            Outcome::FailedKept
        } else {
            self.roll_back(&writer, step, &committed)?
        };
        Ok(report)
    }

    fn roll_back(&self, writer: &Writer, step: String, committed: &[Replacement]) -> Result<Outcome> {
        let is_from_earlier_run = committed.is_empty();
        let mut reversal = match Reversal::of(writer, &[step]) {
            Ok(reversal) if reversal.conflicts.is_empty() || !is_from_earlier_run => reversal,
            Err(error) if !is_from_earlier_run => return Err(error),
            _ => {
                (self.observer)(Event::Warning(
                    "its files were edited since it was applied, so it is not rolled back",
                ));
                return Ok(Outcome::FailedKept);
            }
        };
        reversal.merge(writer, committed)?.iter().for_each(|note| (self.observer)(Event::Warning(note)));
        reversal.commit(writer).map(|_| Outcome::RolledBack)
    }

    fn failed(&self, task: usize, outcome: Outcome, reason: String) -> TaskReport {
        TaskReport { outcome, reason: Some(reason), ..TaskReport::of(self.plan, task, TaskEffect::default()) }
    }
}
