//! What a run says of itself.

use serde::Serialize;

use crate::Error;
use crate::agent::Usage;
use crate::evidence::{Evidence, Grade};
use crate::plan::list::Task;

/// What a run did, and why it ended.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Run {
    /// The plan's path.
    pub plan: String,
    /// Those that were taken, in the order in which they ended, then those that await a person.
    pub tasks: Vec<TaskReport>,
    /// The ids of the open tasks that the options left out.
    pub skipped: Vec<String>,
    /// Why it ended before the plan did. Null when all that planc can verify is done.
    pub stopped: Option<Error>,
    /// What all its agents used together.
    pub usage: Usage,
    /// In a dry run with lanes: the longest line of tasks of which each waits for the one before.
    pub longest_chain: Vec<String>,
}

/// What became of one task in a run.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct TaskReport {
    /// The task's id in the plan.
    pub id: String,
    /// What it asks for, in one line.
    pub title: String,
    /// How it ended.
    pub outcome: Outcome,
    /// What its tick rests on.
    pub evidence: Option<Grade>,
    /// The tests behind that grade.
    pub tests: Evidence,
    /// The agent's reason for each test that it weakened.
    pub changed_tests: Vec<String>,
    /// The commit that holds its work.
    pub commit: Option<String>,
    /// The files in its commit.
    pub files: Vec<String>,
    /// How often the agent tried it.
    pub attempts: u32,
    /// How long it took.
    pub seconds: f64,
    /// What its agents used, in all its attempts.
    pub usage: Usage,
    /// The commands that check it.
    pub checks: Vec<String>,
    /// Why it is not done.
    pub reason: Option<String>,
    /// The ref that holds its unfinished work.
    pub saved_as: Option<String>,
    /// In a dry run with lanes: tasks with the same number would run together, if all took equally long.
    pub round: Option<usize>,
}

/// How a task ended in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Its work was accepted.
    Done,
    /// An exact edit that was in the files already.
    AlreadyApplied,
    /// Its work was not accepted, and `reason` says why.
    Failed,
    /// A signal ended it.
    Interrupted,
    /// Only a person can do it, or check it.
    AwaitsPerson,
    /// In a dry run: it would be taken.
    WouldRun,
}

impl TaskReport {
    pub(super) fn new(task: &Task, outcome: Outcome) -> Self {
        Self {
            id: task.id.clone(),
            title: task.title.clone(),
            outcome,
            evidence: None,
            tests: Evidence::default(),
            changed_tests: Vec::new(),
            commit: None,
            files: Vec::new(),
            attempts: 0,
            seconds: 0.0,
            usage: Usage::default(),
            checks: Vec::new(),
            reason: None,
            saved_as: None,
            round: None,
        }
    }

    pub(super) fn awaiting_person(task: &Task, reason: String) -> Self {
        Self { reason: Some(reason), ..Self::new(task, Outcome::AwaitsPerson) }
    }
}
