//! The one judge behind `run`, `done` and `prove`: it runs the checks before and after a change, and with its
//! old and new parts mixed.

mod definition;
mod earlier;
mod failures;
mod ignored;
mod mixing;
mod work;

use std::collections::{BTreeMap, BTreeSet};

pub use earlier::Record;
pub use ignored::needs_ignored;
pub use work::shortfall;

use super::change::{Change, Mix};
use super::checker::Checker;
use super::observation::Observation;
use super::verdict::{Cause, Evidence, Grade, Refusal, Verdict, listed};
use crate::Result;
use crate::plan::list::Task;
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::git::Objects;
use crate::repo::progress::Event;

/// What each check showed on one tree, by its command.
pub type Observations = BTreeMap<String, Observation>;

/// One change, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub task: &'a Task,
    pub checks: &'a [Check],
    pub change: &'a Change,
    /// The tests that earlier tasks of the plan added to fail.
    pub planned_failures: &'a BTreeSet<String>,
    /// No later task is left to make a failing test pass.
    pub is_last: bool,
    /// A change to code that is only checked is refused.
    pub requires_proof: bool,
    /// The plan, whose earlier tasks this one's tests may prove.
    pub plan: Option<(&'a str, &'a Objects)>,
}

#[derive(Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Of the changed tree, up to the first check that failed.
    pub after: Observations,
}

/// For a change that [`shortfall`] has passed. `before` gains what it lacks of the tree without the change.
pub fn judge(checker: &Checker<'_>, case: &Case<'_>, before: &mut Observations) -> Result<Judgement> {
    let unseen: Vec<&Check> = case.checks.iter().filter(|it| !before.contains_key(&it.to_string())).collect();
    if !unseen.is_empty() && !case.change.files.is_empty() {
        (checker.observer)(Event::Step("without the change"));
        let seen = checker.observe_with(case.change.swaps_for(Mix::Old), &unseen)?;
        before.extend(unseen.iter().map(ToString::to_string).zip(seen));
        (checker.observer)(Event::Step("with the change"));
    }
    let Judgement { verdict, after } = nothing_is_worse(checker, case, before)?;
    let verdict = match verdict {
        Ok(evidence) => weigh(checker, case, before, &after, evidence)?,
        refused => refused,
    };
    Ok(Judgement { verdict, after })
}

/// Runs each check on the tree as it is, and holds it against `before`.
pub fn nothing_is_worse(checker: &Checker<'_>, case: &Case<'_>, before: &Observations) -> Result<Judgement> {
    let (mut evidence, mut after) = (Evidence::default(), Observations::new());
    for check in case.checks {
        let command = check.to_string();
        let mut now = checker.observe(check)?;
        // With no change, the tree is its own past.
        let unchanged = case.change.files.is_empty().then(|| now.clone());
        let was = before.get(&command).or(unchanged.as_ref());
        let mut fault = failures::account_for(case, check, was, &now, &mut evidence).err();
        if fault.is_some() && !now.run.passed && now.run.exit_code.is_some() && !check.only_inspects() {
            let first = std::mem::replace(&mut now, checker.observe(check)?);
            fault = failures::account_for(case, check, was, &now, &mut evidence).err();
            evidence.flaky.extend(now.fixed_since(&first));
        }
        evidence.unread.extend((now.tests.is_none() && check.runs_tests()).then(|| command.clone()));
        after.insert(command, now);
        if let Some(fault) = fault {
            return Ok(Judgement { verdict: Err(Refusal::faulty(fault)), after });
        }
    }
    Ok(Judgement { verdict: Ok(evidence), after })
}

/// Finds what proves a change under which no check got worse, and what its tests no longer hold.
fn weigh(
    checker: &Checker<'_>,
    case: &Case<'_>,
    before: &Observations,
    after: &Observations,
    mut evidence: Evidence,
) -> Result<Verdict> {
    let Case { task, change, .. } = case;
    if !change.files.is_empty()
        && let Some(refusal) = mixing::compare(checker, case, before, after, &mut evidence)?
    {
        return Ok(Err(refusal));
    }
    let is_red_step = case.checks.iter().any(|check| check.expectation == Expectation::Fails);
    if evidence.proving.is_empty() && !is_red_step {
        earlier::prove(checker, case, after, &mut evidence)?;
    }
    let is_flaky = |name: &String| {
        evidence.flaky.contains(name) || (after.contains_key(name) && !evidence.flaky.is_empty())
    };
    evidence.proving = std::mem::take(&mut evidence.proving).into_iter().filter(|it| !is_flaky(it)).collect();
    for names in [
        &mut evidence.proving,
        &mut evidence.changed,
        &mut evidence.weakened,
        &mut evidence.removed,
        &mut evidence.already_failing,
    ] {
        names.sort_unstable();
        names.dedup();
    }
    if evidence.grade() == Grade::Proven {
        return Ok(Ok(evidence));
    }
    let test_files: Vec<&str> =
        change.files.iter().filter(|it| it.touches_tests()).map(|it| &*it.path).collect();
    let own_failure = evidence.already_failing.iter().find(|test| task.works_on_subject_of(test));
    Ok(Err(if !evidence.weakened.is_empty() {
        let place =
            if test_files.is_empty() { String::new() } else { format!(" in {}", listed(&test_files)) };
        Refusal::faulty(format!(
            "tests were weakened, deleted or skipped{place}, and nothing shows that the code was mended: {}",
            listed(&evidence.weakened)
        ))
    } else if let Some(test) = own_failure {
        let output =
            after.values().find(|it| !it.is_green()).map(|it| it.run.to_string()).unwrap_or_default();
        Refusal::faulty(format!("{test} still fails, and nothing else got better. {output}"))
    } else if let Some(refusal) = work::only_documents(task, change) {
        refusal
    } else if task.must_be_proven {
        Refusal::faulty("its tests must fail without the code that they test, and they pass there too")
    } else if case.requires_proof && change.touches_code() && !is_red_step {
        Refusal::new(Cause::Unproven, super::UNPROVEN)
    } else {
        return Ok(Ok(evidence));
    }))
}
