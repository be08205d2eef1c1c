//! A criterion is a box that stands for its own command, so another's passing says nothing of it.

use super::{Checks, Reason};
use crate::plan::tasks::TaskPlan;
use crate::plan::tasks::heading::Kind;

impl TaskPlan<'_> {
    /// Hands each open criterion whose command cannot be run to a person. Where its unit has no
    /// usable check at all, the whole unit is a person's to vouch for anyway.
    pub(in crate::plan::tasks) fn hand_over_unusable_criteria(&mut self) {
        let is_unusable = |&index: &usize| {
            let item = &self.items[index];
            let is_a_criterion = self.sections[self.section_at(item.block)].heading.kind == Kind::Criteria;
            let checks =
                if is_a_criterion && !item.is_done { self.checks_of_box(item) } else { Checks::default() };
            let is_idle = |reason| {
                reason == Reason::Prose || reason == Reason::CannotFail && !checks.commands.is_empty()
            };
            checks.left_out.iter().any(|check| !is_idle(check.reason))
        };
        let mut handed_over = Vec::new();
        for unit in &self.units {
            let unusable: Vec<usize> = unit.boxes.iter().copied().filter(is_unusable).collect();
            if !unusable.is_empty() && !self.checks_in(&unit.scope).commands.is_empty() {
                handed_over.extend(unusable);
            }
        }
        for index in handed_over {
            (self.items[index].is_manual, self.items[index].has_unusable_check) = (true, true);
        }
    }
}
