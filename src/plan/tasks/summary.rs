//! A plan's state in a line.

use schemars::JsonSchema;
use serde::Serialize;

use super::TaskPlan;
use crate::plan::execplan::{self, ExecPlan, Standing};

/// In the order in which plans deserve attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanState {
    Active,
    Blocked,
    NotStarted,
    /// It has no box, so nothing says how far it is.
    NoTasks,
    Complete,
    Abandoned,
}

impl PlanState {
    pub fn is_open(self) -> bool {
        self <= Self::NotStarted
    }

    pub fn of_counts(done: usize, total: usize) -> Self {
        match done {
            _ if total == 0 => Self::NoTasks,
            0 => Self::NotStarted,
            _ if done == total => Self::Complete,
            _ => Self::Active,
        }
    }

    pub fn of_execplan(standing: &Standing<'_>) -> Self {
        match standing.state {
            execplan::State::NotStarted if standing.plan.items.is_empty() => Self::NoTasks,
            execplan::State::NotStarted => Self::NotStarted,
            execplan::State::Active => Self::Active,
            execplan::State::Blocked => Self::Blocked,
            execplan::State::Complete => Self::Complete,
            execplan::State::Abandoned => Self::Abandoned,
        }
    }
}

impl TaskPlan<'_> {
    /// The same file read as an ExecPlan, where it is one.
    pub fn as_execplan(&self) -> Option<ExecPlan> {
        let sections = self.execplan_sections.clone()?;
        Some(ExecPlan::of_parts(self.path, &self.outline, self.frontmatter(), sections))
    }

    /// The state that an ExecPlan's standing gives, else the boxes alone. A hidden box is work left.
    pub fn state(&self, standing: Option<&Standing<'_>>) -> PlanState {
        let by_boxes = || match PlanState::of_counts(self.done_count(), self.items.len()) {
            PlanState::Active | PlanState::NotStarted if !self.items.iter().any(super::Item::is_open) => {
                PlanState::Complete
            }
            state => state,
        };
        match standing.map_or_else(by_boxes, PlanState::of_execplan) {
            PlanState::Complete if self.hides_boxes() => PlanState::Active,
            PlanState::NoTasks if self.hides_boxes() => PlanState::NotStarted,
            state => state,
        }
    }
}
