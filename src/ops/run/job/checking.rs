//! Puts what an agent left in the tree before the judge.

use super::answer::{self, Answer, CHANGED_TEST};
use super::{Attempted, Job};
use crate::evidence::change::Change;
use crate::evidence::checker::{self, Checker};
use crate::evidence::judge::{self, Case, Judgement, Observations};
use crate::evidence::{Cause, Evidence, Grade, Refusal, listed, objection};
use crate::ops::run::{Phase, guard};
use crate::plan::list::Kind;
use crate::plan::tasks::checks::Check;
use crate::repo::threads::lock;
use crate::text::json;
use crate::{Error, Result};

/// Work that the judge has accepted.
pub(super) struct Accepted {
    pub change: Change,
    pub evidence: Evidence,
    pub after: Observations,
}

impl Job<'_> {
    pub(super) fn requires_proof(&self) -> bool {
        self.runner.project.settings.requires_proof(self.runner.options.require)
    }

    /// Runs the checks that have not been seen on this tree, before any agent is paid.
    pub(super) fn observe_base(&mut self) -> Result<()> {
        let observer = self.reporter.observer();
        let checker = Checker::new(
            &self.place.project,
            &self.place.tree,
            self.runner.options.check_time_limit,
            &observer,
        );
        let unseen: Vec<Check> =
            self.checks.iter().filter(|it| !self.place.seen.contains_key(&it.to_string())).cloned().collect();
        for check in &unseen {
            self.place.seen.insert(check.to_string(), checker.observe(check)?);
        }
        self.absorb_effects_of(&unseen)?;
        let cannot_start = self
            .checks
            .iter()
            .map(|it| (it, &self.place.seen[&it.to_string()].run))
            .find(|(_, run)| !run.can_start);
        match cannot_start.filter(|(check, _)| !self.task.may_provide(check)) {
            Some((_, run)) => {
                Err(Error::refused(format!("the check of task {} cannot start: {run}", self.task.id))
                    .hint("Install what it needs, correct the plan, or pass --verify with another command."))
            }
            None => Ok(()),
        }
    }

    pub(super) fn check(&mut self, answer: &Answer) -> Attempted<Accepted> {
        self.enter(Phase::Checking);
        self.place.in_hand().changed_tests.extend(answer.changed_tests.iter().cloned());
        let change = self.read_change()?;
        let ending = match (&answer.blocked, &answer.failure) {
            (Some(reason), _) => {
                Some(Refusal::new(Cause::Blocked, format!("the agent is blocked: {reason}")))
            }
            (None, failure) => failure.as_ref().map(Refusal::faulty),
        };
        let shortfall = match judge::shortfall(&self.place.project, self.task, &change)? {
            Some(refusal)
                if refusal.cause == Cause::Idle
                    && (self.is_done_in_the_plan() || self.was_done_earlier(answer)?) =>
            {
                None
            }
            shortfall => shortfall,
        };
        if let Some(refusal) = self.objection(&change)?.map(Refusal::faulty).or(shortfall) {
            return Ok(Err(ending.unwrap_or_else(|| self.with_what_fails(refusal))));
        }
        if self.task.checks.is_empty() && !change.files.is_empty() {
            checker::add_checks(
                &mut self.checks,
                checker::checks_for(&self.place.project, self.task, change.paths()),
            );
        }
        if self.checks.is_empty() {
            return Ok(Err(Refusal::new(Cause::Blocked, crate::evidence::NO_CHECK)));
        }
        let left_out = self.left_out(&change);
        let mut seen = std::mem::take(&mut self.place.seen);
        let judged = self.before_judge(&change, |checker, case| {
            let judgement = judge::judge(checker, case, &mut seen)?;
            let lacking = judgement
                .verdict
                .is_ok()
                .then(|| judge::needs_ignored(checker, case, &judgement.after, &left_out));
            Ok(Judgement {
                verdict: lacking.transpose()?.flatten().map_or(judgement.verdict, Err),
                ..judgement
            })
        });
        self.place.seen = seen;
        let Judgement { verdict, after } = judged?;
        // Proven work is ticked, however the agent ended.
        let evidence = match (verdict, ending) {
            (Ok(evidence), Some(ending)) if evidence.grade() != Grade::Proven => return Ok(Err(ending)),
            (Err(refusal), Some(ending)) => {
                return Ok(Err(Refusal {
                    message: format!("{}; {}", ending.message, refusal.message),
                    ..ending
                }));
            }
            (Err(refusal), None) => return Ok(Err(refusal)),
            (Ok(evidence), _) => evidence,
        };
        Ok(self.unexplained(&evidence, &change).map_or(Ok(Accepted { change, evidence, after }), Err))
    }

    /// For work that was refused before its checks ran: what they showed without it.
    fn with_what_fails(&self, refusal: Refusal) -> Refusal {
        let running = self.checks.iter().filter(|check| !check.only_inspects());
        match running
            .filter_map(|check| self.place.seen.get(&check.to_string()))
            .find(|seen| !seen.run.passed)
        {
            Some(seen) => {
                Refusal { message: format!("{}\nBefore it, {}", refusal.message, seen.run), ..refusal }
            }
            None => refusal,
        }
    }

    pub(super) fn read_change(&mut self) -> Result<Change> {
        // The checks must see the plan as it was.
        self.take_back_edits()?;
        self.place.inspect()?;
        let place = &*self.place;
        if self.task.kind != Kind::ExactEdit {
            let whose = (self.runner.name, self.task);
            guard::untick_other_plans(
                &place.project,
                &place.objects,
                &place.status,
                whose,
                &self.reporter.observer(),
            )?;
        }
        Change::read(&place.project, &place.objects, &place.status, self.task, place.is_work_on(self.task))
    }

    /// Lets `judge` run this task's checks, then tidies up after them.
    pub(super) fn before_judge(
        &mut self,
        change: &Change,
        judge: impl FnOnce(&Checker<'_>, &Case<'_>) -> Result<Judgement>,
    ) -> Result<Judgement> {
        let planned = lock(&self.runner.planned_failures).clone();
        let is_last = lock(&self.runner.board).is_last(self.task);
        if is_last && !planned.tests.is_empty() {
            let of_project = checker::project_checks(&self.place.project, &[]);
            checker::add_checks(&mut self.checks, planned.checks.into_iter().chain(of_project));
        }
        let observer = self.reporter.observer();
        let checker = Checker::new(
            &self.place.project,
            &self.place.tree,
            self.runner.options.check_time_limit,
            &observer,
        );
        let case = Case {
            task: self.task,
            checks: &self.checks,
            change,
            planned_failures: &planned.tests,
            is_last,
            requires_proof: self.requires_proof(),
            plan: Some((self.runner.name, &self.place.objects)),
        };
        let judgement = judge(&checker, &case)?;
        self.absorb_effects_of(&self.checks.clone())?;
        let runs: Vec<_> = judgement.after.values().map(|observation| &observation.run).collect();
        self.log
            .iter()
            .try_for_each(|log| log.keep(self.runner.project, "checks.json", &json::pretty(&runs)))?;
        Ok(judgement)
    }

    /// What they ran may be the agent's own code.
    fn absorb_effects_of(&mut self, checks: &[Check]) -> Result<()> {
        if checks.iter().all(Check::only_inspects) {
            return Ok(());
        }
        self.take_back_edits()?;
        let byproducts = self.place.absorb_check_effects()?;
        if !byproducts.is_empty() {
            self.reporter
                .warn(&format!("left out of every commit, as the checks wrote it: {}", listed(&byproducts)));
            self.place.journal.store(&self.place.project)?;
        }
        Ok(())
    }

    /// Why this change cannot be committed, whatever the checks say.
    pub(super) fn objection(&mut self, change: &Change) -> Result<Option<String>> {
        let hidden = self.place.hidden_changes()?;
        if !hidden.is_empty() {
            return Ok(Some(format!(
                "git is told to assume {} unchanged, so that work would be in no commit",
                listed(&hidden)
            )));
        }
        let above = self.place.new_changes_above_root()?;
        if !above.is_empty() {
            return Ok(Some(format!(
                "{} is outside the project's root, so that work would be in no commit",
                listed(&above)
            )));
        }
        let was_ignored = self.place.journal.task.iter().flat_map(|in_hand| &in_hand.ignored);
        let is_exposed = |name: &&String| {
            let shows =
                |(path, _): (&String, _)| path == *name || (name.ends_with('/') && path.starts_with(*name));
            self.place.status.entries.range((*name).clone()..).next().is_some_and(shows)
                && !self.task.asks_to_track(name)
        };
        let mut exposed: Vec<&str> = was_ignored.filter(is_exposed).map(String::as_str).collect();
        if !exposed.is_empty() {
            let forced = self.place.git().ignored_among(&exposed);
            exposed.retain(|name| !forced.iter().any(|it| it == name));
        }
        if !exposed.is_empty() {
            let names = listed(&exposed);
            return Ok(Some(format!(
                "git no longer ignores {names}, which would be committed: put the rules for that back in .gitignore"
            )));
        }
        Ok(objection::objection(&self.place.project, change, self.task))
    }

    /// The files and folders that the agent made or changed, and that no commit will hold.
    fn left_out(&self, change: &Change) -> Vec<String> {
        let was_ignored = self.place.journal.task.as_ref().map_or(&[][..], |in_hand| &in_hand.ignored);
        let is_touched = |name: &&String| {
            let changed = || self.place.project.path(name).metadata().and_then(|it| it.modified()).ok();
            was_ignored.binary_search(name).is_err()
                || (!name.ends_with('/') && changed() > Some(self.place.agent_started))
        };
        let strays =
            change.strays.iter().filter(|stray| stray.path == stray.shown_as).map(|stray| &stray.path);
        self.place.status.ignored.iter().filter(is_touched).chain(strays).cloned().collect()
    }

    fn is_done_in_the_plan(&self) -> bool {
        let before =
            self.place.journal.task.as_ref().and_then(|it| it.guarded.get(self.runner.name)?.clone());
        self.task.is_about_the_plan && self.place.project.read_text(self.runner.name).ok() != before
    }

    /// Work that is proven may weaken a test, but not without a reason.
    fn unexplained(&mut self, evidence: &Evidence, change: &Change) -> Option<Refusal> {
        let files: Vec<&str> =
            change.files.iter().filter(|it| it.touches_tests()).map(|it| &*it.path).collect();
        let reasons = &self.place.in_hand().changed_tests;
        let lacks_reason =
            |test: &&String| !reasons.iter().any(|reason| answer::is_about(reason, test, &files));
        let tests: Vec<&String> =
            evidence.weakened.iter().chain(&evidence.removed).filter(lacks_reason).collect();
        (!tests.is_empty()).then(|| {
            Refusal::faulty(format!(
                "tests were weakened, deleted or skipped with no reason given: {}\nRestore each, or end with a line \
                 `{CHANGED_TEST} its name or file: the reason`",
                listed(&tests)
            ))
        })
    }
}
