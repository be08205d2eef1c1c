//! How far a plan is, by its own text.

use serde::Serialize;

/// In the order in which plans deserve attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlanState {
    /// Work has begun, and some is left.
    Active,
    /// The plan says that work cannot go on.
    Blocked,
    /// No work on it has begun.
    NotStarted,
    /// It has no box, so nothing says how far it is.
    NoTasks,
    /// Nothing is left to do.
    Complete,
    /// The plan says that it was given up.
    Abandoned,
}

impl PlanState {
    pub(crate) fn is_open(self) -> bool {
        self <= Self::NotStarted
    }

    pub(crate) fn of_counts(done: usize, total: usize) -> Self {
        match done {
            _ if total == 0 => Self::NoTasks,
            0 => Self::NotStarted,
            _ if done == total => Self::Complete,
            _ => Self::Active,
        }
    }
}
