//! What a plan's earlier commits say, and the proof that later tests give to earlier tasks.

use std::collections::BTreeSet;

use super::{Case, Observations};
use crate::evidence::change::{Change, Mix};
use crate::evidence::checker::Checker;
use crate::evidence::verdict::{Evidence, Grade};
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::git::{Git, Logged};
use crate::repo::progress::Event;
use crate::repo::task_list;
use crate::{Project, Result};

/// The commits on the branch that name a plan in their trailers, newest first.
#[derive(Debug, Default)]
pub struct Record(Vec<Logged>);

impl Record {
    pub fn read(project: &Project, plan: &str, tip: Option<&str>) -> Result<Self> {
        tip.map_or(Ok(Vec::new()), |tip| Git::at(&project.root).commits_for(plan, tip)).map(Self)
    }

    /// Each test that a task added to fail, with that task.
    pub fn planned_failures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|commit| {
            commit.trailers("Failing").filter_map(|test| Some((commit.trailer("Task")?, test)))
        })
    }

    pub fn changed_files(&self) -> BTreeSet<&str> {
        let of_tasks = self.0.iter().filter(|commit| commit.trailer("Task").is_some());
        of_tasks.flat_map(|commit| &commit.paths).map(String::as_str).collect()
    }

    /// The commit before the oldest task.
    pub fn start(&self) -> Option<&str> {
        self.0.iter().rfind(|commit| commit.trailer("Task").is_some())?.parent.as_deref()
    }

    /// The latest tasks that are only checked, and that follow each other with no other commit between.
    fn unproven(&self, tip: &str) -> &[Logged] {
        let mut expected = Some(tip);
        let is_unproven =
            |commit: &&'_ Logged| commit.trailer("Evidence") == Some(&Grade::Checked.to_string());
        let mut count = 0;
        for commit in self.0.iter().take_while(is_unproven) {
            if expected != Some(&commit.id) {
                break;
            }
            (expected, count) = (commit.parent.as_deref(), count + 1);
        }
        &self.0[..count]
    }
}

/// Tests often come some tasks after their code. Where they fail on the code from before those tasks, they
/// prove them together.
pub(super) fn prove(
    checker: &Checker<'_>,
    case: &Case<'_>,
    after: &Observations,
    evidence: &mut Evidence,
) -> Result<()> {
    let Case { task, change, .. } = case;
    let is_only_tests = change.touches_tests() && !change.touches_code();
    let runs_code = |check: &&Check| !check.only_inspects() && check.expectation != Expectation::Fails;
    let checks: Vec<&Check> = case.checks.iter().filter(runs_code).collect();
    let Some((plan, objects)) =
        case.plan.filter(|_| (is_only_tests || task.must_be_proven) && !checks.is_empty())
    else {
        return Ok(());
    };
    let (project, git) = (checker.project, Git::at(&checker.project.root));
    let tip = objects.id("HEAD")?;
    let record = Record::read(project, plan, tip.as_deref())?;
    let unproven = record.unproven(tip.as_deref().unwrap_or_default());
    let of_unproven = unproven.last().and_then(|commit| commit.parent.clone());
    // The code that it must prove may have been committed by hand, or proven already by another check.
    let of_plan = || record.start().map(str::to_owned).into_iter().chain(git.commits_touching(plan).pop());
    let oldest = |older: String, other: String| if git.is_ancestor(&older, &other) { older } else { other };
    let Some(base) = (if task.must_be_proven { of_plan().reduce(oldest).or(tip) } else { of_unproven })
    else {
        return Ok(());
    };
    let whole =
        Change::read(project, objects, &git.status_since(objects, &base)?, task, task_list::is_work(plan))?;
    if !whole.touches_code() {
        return Ok(());
    }
    (checker.observer)(Event::Step("new tests, the code from before the earlier tasks"));
    let without_code = checker.observe_with(whole.swaps_for(Mix::NewTestsOldCode), &checks)?;
    for (check, without_code) in checks.iter().zip(&without_code) {
        evidence.proving.extend(after[&check.to_string()].fixed_since(without_code));
    }
    if !evidence.proving.is_empty() {
        evidence.proves =
            unproven.iter().rev().filter_map(|it| it.trailer("Task")).map(str::to_owned).collect();
    }
    Ok(())
}
