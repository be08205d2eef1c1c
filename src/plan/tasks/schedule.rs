//! Which units can be worked on now.

use super::{Item, TaskPlan, Unit};

impl TaskPlan<'_> {
    pub fn open_boxes(&self, unit: &Unit) -> impl Iterator<Item = &Item> {
        unit.boxes.iter().map(|&index| &self.items[index]).filter(|item| item.is_open())
    }

    pub fn is_done(&self, unit: &Unit) -> bool {
        self.open_boxes(unit).next().is_none()
    }

    /// Open, but only in boxes that a person must tick.
    pub fn awaits_person(&self, unit: &Unit) -> bool {
        !self.is_done(unit) && self.open_boxes(unit).all(|item| item.is_manual)
    }

    /// Open in a box that is not a person's.
    pub fn has_work_left(&self, unit: &Unit) -> bool {
        self.open_boxes(unit).any(|item| !item.is_manual)
    }

    /// The open units whose dependencies are done, in the order in which to take them.
    /// Those that await a person, or that `is_passed_over` names, are left out and hold nothing up.
    pub fn ready(&self, is_passed_over: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_pending = |index: usize| self.has_work_left(&self.units[index]) && !is_passed_over(index);
        let pending: Vec<usize> = (0..self.units.len()).filter(|&index| is_pending(index)).collect();
        let is_clear = |units: std::ops::Range<usize>| {
            pending
                .get(pending.partition_point(|&index| index < units.start))
                .is_none_or(|&first| first >= units.end)
        };
        let can_start = |&index: &usize| {
            is_clear(index + 1..self.units[index].end)
                && self.dependencies_of(index).all(|it| is_clear(it.units.clone()))
        };
        let mut ready: Vec<usize> = pending.iter().copied().filter(can_start).collect();
        ready.sort_by_key(|&index| self.units[index].comes_last);
        ready
    }

    /// The units that could start together. A plan that marks parallel work with `[P]` means the rest
    /// to be done in order.
    pub fn startable(&self) -> Vec<usize> {
        let mut ready = self.ready(|_| false);
        let Some(&first) = ready.first().filter(|_| self.items.iter().any(|item| item.is_parallel)) else {
            return ready;
        };
        let group = self.parallel_group(first);
        ready.retain(|index| {
            *index == first || group.contains(index) || !self.units[*index].dependencies.is_empty()
        });
        ready
    }

    /// The unbroken run of `[P]` units in one section that starts at `first`.
    pub fn parallel_group(&self, first: usize) -> std::ops::Range<usize> {
        let belongs = |unit: &&Unit| {
            unit.section == self.units[first].section
                && unit.item.is_some_and(|item| self.items[item].is_parallel)
        };
        first..first + self.units[first..].iter().take_while(belongs).count()
    }

    /// A unit's dependencies, and those of the units in which it is nested.
    pub fn dependencies_of(&self, index: usize) -> impl Iterator<Item = &super::Dependency> {
        std::iter::successors(Some(index), |&at| self.units[at].parent)
            .flat_map(|at| &self.units[at].dependencies)
    }
}
