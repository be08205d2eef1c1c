//! A plan's state in a line.

use super::{Dialect, Item, TaskPlan};
use crate::plan::declared::{self, Declared};
use crate::plan::execplan::ExecPlan;
use crate::plan::frontmatter::Frontmatter;
use crate::plan::state::PlanState;

impl TaskPlan<'_> {
    /// The same file read as an ExecPlan, where it is one.
    pub fn as_execplan(&self) -> Option<ExecPlan> {
        let sections = self.execplan_sections.clone()?;
        Some(ExecPlan::of_parts(self.path, &self.outline, self.frontmatter(), sections))
    }

    /// As much of that as its state and its lifecycle need.
    pub fn gist_as_execplan(&self) -> Option<ExecPlan> {
        let sections = self.execplan_sections.clone().filter(|_| !self.is_finished())?;
        Some(ExecPlan::gist(self.path, &self.outline, self.frontmatter(), sections))
    }

    /// What its opening lines say has become of it.
    pub fn declared(&self) -> Option<Declared> {
        if self.dialect.is_a_tools() {
            return None;
        }
        let purpose = self.execplan_sections.as_ref().and_then(|it| it.purpose_opening(&self.outline));
        declared::by_text(
            &self.outline,
            self.frontmatter().as_ref().unwrap_or(&Frontmatter::default()),
            purpose,
        )
    }

    /// Whether it has boxes, all are ticked or struck out, and nothing else looks like an open task.
    pub fn is_finished(&self) -> bool {
        self.stated == Some(PlanState::Complete)
            || self.stated.is_none()
                && !self.items.is_empty()
                && !self.items.iter().any(Item::is_open)
                && !self.hides_boxes()
                && self.stray_boxes().is_empty()
    }

    /// Whether no box is left open once these are ticked.
    pub fn is_finished_by(&self, boxes: &[usize]) -> bool {
        self.items.iter().enumerate().all(|(index, item)| !item.is_open() || boxes.contains(&index))
    }

    /// The state that the text gives. `execplan` is needed only where the plan has work left.
    pub fn state(&self, execplan: Option<&ExecPlan>) -> PlanState {
        let is_given_up = self.dialect == Dialect::ExecPlan && self.declared() == Some(Declared::GivenUp);
        match PlanState::of_counts(self.done_count(), self.items.len()) {
            _ if is_given_up => PlanState::Abandoned,
            _ if self.is_finished() => PlanState::Complete,
            _ if let Some(stated) = self.stated => stated,
            _ if execplan.is_some_and(|it| it.is_abandoned) => PlanState::Abandoned,
            _ if execplan.is_some_and(ExecPlan::is_blocked) => PlanState::Blocked,
            PlanState::Complete => PlanState::Active,
            PlanState::NoTasks if self.hides_boxes() => PlanState::NotStarted,
            state => state,
        }
    }
}
