//! Applies tasks in turn, running each one's acceptance commands before the next.
//!
//! The commands run until the task's records say that they passed. A marker, written in the same commit as the
//! changes, names that commit, so that a later apply can still roll the task back.

use serde::{Deserialize, Serialize};

use super::{Options, Outcome, TaskReport};
use crate::evidence::check;
use crate::plan::edits::EditPlan;
use crate::repo::edits::undo_log::{Reversal, Session};
use crate::repo::edits::{Ending, Routes, Staging, TaskEffect, Watch};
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
    watch: Watch<'a>,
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
    let (session, watch) = (Session::default(), Watch::new(project, routes));
    let mut turns = Turns { project, plan, routes, options, observer, session, watch, has_written: false };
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
        let is_settled = matches!(expected.outcome, Outcome::AlreadyApplied | Outcome::Skipped);
        if expected.outcome == Outcome::Skipped || (is_settled && !self.has_written) {
            return Ok(expected);
        }
        self.has_written = true;
        // A rollback or a check may have changed the files since the whole plan was simulated. The other
        // tasks matter only for recognising this one's results, and would make each turn cost the whole plan.
        let alone = Routes::of_tasks(self.project, self.plan, &[task]);
        let is_new = expected.already_applied == 0;
        let mut staging = Staging::new(self.project, if is_new { &alone } else { self.routes })?;
        let mut effect = staging.apply(task);
        if is_new && !effect.is_all_new() {
            staging = Staging::new(self.project, self.routes)?;
            effect = staging.apply(task);
        }
        if let Some(problem) = effect.problems.first() {
            return Ok(self.failed(task, Outcome::RolledBack, problem.error.to_string()));
        }
        let mut report = TaskReport::of(self.plan, task, effect);
        let is_verified =
            acceptance.is_empty() || (report.outcome != Outcome::Applied && staging.has_passed(task));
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
        if is_verified {
            return Ok(report);
        }

        (self.observer)(Event::Step(&format!("{id}: checking")));
        self.watch.begin(task)?;
        report.checks =
            check::run_scripts(&self.project.tree(), acceptance, self.options.time_limit, self.observer)?;
        let writer = Writer::lock_reporting(self.project, self.observer)?;
        report.reason = check::failure(&report.checks).map(ToString::to_string);
        if report.reason.is_none() {
            let restored = self.watch.finish(&writer, task, Ending::Passed)?;
            report.reason =
                restored.map(|file| format!("its acceptance commands took its changes out of {file}"));
        }
        report.outcome = match step {
            None if report.reason.is_none() => Outcome::AlreadyApplied,
            Some(_) if report.reason.is_none() => {
                writer.write_derived(&marker, None).map(|()| Outcome::Applied)?
            }
            // Another planc settled the task meanwhile, and the step's name may be another commit's by now.
            Some(_) if unverified_step(&writer, &marker)? != step => {
                let is_kept = Staging::new(self.project, self.routes)?.is_applied(task);
                if is_kept { Outcome::FailedKept } else { Outcome::RolledBack }
            }
            Some(step) if !self.options.keep_failed => self.roll_back(&writer, step, &committed)?,
            _ => Outcome::FailedKept,
        };
        if report.outcome.is_failure() {
            self.watch.finish(&writer, task, Ending::Failed)?;
        }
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
        let notes = [reversal.rescue_rewritten(writer)?, reversal.merge(writer, committed)?].concat();
        notes.iter().for_each(|note| (self.observer)(Event::Warning(note)));
        reversal.commit(writer).map(|_| Outcome::RolledBack)
    }

    fn failed(&self, task: usize, outcome: Outcome, reason: String) -> TaskReport {
        TaskReport { outcome, reason: Some(reason), ..TaskReport::of(self.plan, task, TaskEffect::default()) }
    }
}
