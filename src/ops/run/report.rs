//! What a run says of itself.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;
use crate::agent::Usage;
use crate::evidence::{Evidence, Grade};
use crate::plan::list::Task;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Run {
    pub plan: String,
    /// Those that were taken, in the order in which they ended, then those that await a person.
    pub tasks: Vec<TaskReport>,
    /// The ids of the open tasks that the options left out.
    pub skipped: Vec<String>,
    /// Why it ended before the plan did. Null when all that planc can verify is done.
    pub stopped: Option<Error>,
    pub usage: Usage,
    /// In a dry run with lanes: the longest line of tasks of which each waits for the one before.
    pub longest_chain: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TaskReport {
    pub id: String,
    pub title: String,
    pub outcome: Outcome,
    /// What its tick rests on.
    pub evidence: Option<Grade>,
    /// The tests behind that grade.
    pub tests: Evidence,
    /// The agent's reason for each test that it weakened.
    pub changed_tests: Vec<String>,
    pub commit: Option<String>,
    /// The files in its commit.
    pub files: Vec<String>,
    pub attempts: u32,
    pub seconds: f64,
    pub usage: Usage,
    pub checks: Vec<String>,
    /// Why it is not done.
    pub reason: Option<String>,
    /// The ref that holds its unfinished work.
    pub saved_as: Option<String>,
    /// In a dry run with lanes: tasks with the same number would run together, if all took equally long.
    pub round: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    /// An exact edit that was in the files already.
    AlreadyApplied,
    Failed,
    /// A signal ended it.
    Interrupted,
    AwaitsPerson,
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
