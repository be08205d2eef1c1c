//! An edit plan's task, which `apply` carries out with no agent.

use super::checking::Accepted;
use super::{Attempted, Job};
use crate::Error;
use crate::evidence::Refusal;
use crate::ops::apply;
use crate::ops::run::{EventKind, Outcome, Phase};
use crate::plan::edits::EditPlan;

impl Job<'_> {
    pub(super) fn apply_exact_edit(&mut self) -> Attempted {
        let (project, name, observer) =
            (self.place.project.clone(), self.runner.name, self.reporter.observer());
        let mut plan = EditPlan::read(name, &project.read_text(name)?)
            .map_err(|mut problems| problems.swap_remove(0).error)?;
        let index = plan.find_task(&self.task.id)?;
        let acceptance =
            self.checks.iter().map(|check| check.shell_line().unwrap_or_else(|| check.script.clone()));
        (plan.tasks[index].acceptance, plan.tasks[index].depends_on) = (acceptance.collect(), Vec::new());
        let options = apply::Options {
            tasks: vec![self.task.id.clone()],
            keep_failed: true,
            time_limit: self.runner.options.check_time_limit,
            ..apply::Options::default()
        };
        let preview = apply::run_plan(
            &project,
            &plan,
            &apply::Options { dry_run: true, ..options.clone() },
            &observer,
        )?;
        let is_in_hand = self.place.journal.task.as_ref().is_some_and(|in_hand| in_hand.id == self.task.id);
        if !is_in_hand && preview.tasks.iter().any(|task| task.outcome == apply::Outcome::AlreadyApplied) {
            self.report.outcome = Outcome::AlreadyApplied;
            return Ok(Ok(()));
        }
        self.place.take_up(self.task)?;
        self.place.journal.store(&project)?;
        self.place.note_surroundings()?;
        self.report.attempts = 1;
        self.reporter.say(EventKind::Started, &self.task.title);
        self.enter(Phase::Working);
        let applied = apply::run_plan(&project, &plan, &options, &observer)?;
        let of_checks =
            applied.tasks.into_iter().find(|task| task.outcome.is_failure()).and_then(|task| task.reason);
        let change = self.read_change()?;
        match applied.problems.first().map(Error::with_hint).or(of_checks).or(self.objection(&change)?) {
            Some(failure) => Ok(Err(Refusal::faulty(failure))),
            None if change.files.is_empty() => {
                (self.place.journal.task, self.report.outcome) = (None, Outcome::AlreadyApplied);
                Ok(Ok(()))
            }
            None => match self.review(&change)? {
                Ok(()) => {
                    self.land(Accepted { change, evidence: Default::default(), after: Default::default() })
                }
                refused => Ok(refused),
            },
        }
    }
}
