//! What all the workers of one run share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Condvar, Mutex};

use super::board::{Board, Tasks};
use super::budget::Budget;
use super::events::Reporter;
use super::lanes::Lanes;
use super::presence::Presence;
use super::{Options, shelf};
use crate::Project;
use crate::evidence::judge::Record;
use crate::plan::list::{Overview, SubjectStyle, TaskList};
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::threads::lock;

pub(super) struct Runner<'r> {
    pub project: &'r Project,
    pub name: &'r str,
    pub options: &'r Options,
    pub reporter: Reporter<'r>,
    pub overview: Overview,
    pub subject_style: SubjectStyle,
    pub tasks: &'r Tasks,
    pub list: Mutex<TaskList>,
    pub board: Mutex<Board>,
    pub has_changed: Condvar,
    pub budget: Mutex<Budget>,
    pub presence: Presence,
    pub lanes: Option<&'r Lanes>,
    /// The commit that holds a task's work, by its id, for `--land`.
    pub arrivals: BTreeMap<String, shelf::Shelved>,
    pub planned_failures: Mutex<PlannedFailures>,
    /// What has been said once, and need not be again.
    pub said: Mutex<BTreeSet<String>>,
}

/// The tests that tasks added to fail, and the checks that must pass for them by the last task.
#[derive(Debug, Clone, Default)]
pub(super) struct PlannedFailures {
    pub tests: BTreeSet<String>,
    pub checks: Vec<Check>,
}

impl Runner<'_> {
    /// Whether this is the first time that the run has occasion to say `text`.
    pub fn is_news(&self, text: &str) -> bool {
        lock(&self.said).insert(text.to_owned())
    }
}

impl PlannedFailures {
    pub fn read(list: &TaskList, record: &Record) -> Self {
        let mut planned = Self::default();
        for (task, test) in record.planned_failures() {
            let checks = list.find(task).map(|index| list.task(index).checks).unwrap_or_default();
            planned.add([test.to_owned()], &checks);
        }
        planned
    }

    pub fn add(&mut self, tests: impl IntoIterator<Item = String>, checks: &[Check]) {
        self.tests.extend(tests);
        let red = checks.iter().filter(|check| check.expectation == Expectation::Fails);
        let green = red.map(|check| Check { expectation: Expectation::Passes, ..check.clone() });
        crate::evidence::checker::add_checks(&mut self.checks, green);
    }
}
