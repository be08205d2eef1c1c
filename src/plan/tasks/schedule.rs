//! How far each unit is, and its place among the others.

use super::{Item, TaskPlan, Unit};
use crate::plan::schedule::{Place, Schedule, State};
use crate::text::prose;

impl TaskPlan<'_> {
    pub fn open_boxes(&self, unit: &Unit) -> impl Iterator<Item = &Item> {
        unit.boxes.iter().map(|&index| &self.items[index]).filter(|item| item.is_open())
    }

    pub fn is_done(&self, unit: &Unit) -> bool {
        self.open_boxes(unit).next().is_none()
    }

    /// Open in a box that is not a person's.
    pub fn has_work_left(&self, unit: &Unit) -> bool {
        self.open_boxes(unit).any(|item| !item.is_manual)
    }

    pub fn state_of(&self, unit: &Unit) -> State {
        match self.state_of_boxes(&unit.boxes) {
            State::Open if unit.is_outside_tasks || unit.hold.is_some() => State::ForAPerson,
            state => state,
        }
    }

    pub fn state_of_boxes(&self, boxes: &[usize]) -> State {
        let items = || boxes.iter().map(|&index| &self.items[index]).filter(|item| !item.is_struck);
        if items().any(|item| !item.is_done && !item.is_manual) {
            State::Open
        } else if items().all(|item| item.is_done) {
            State::Done
        } else if items().any(|item| item.is_done) {
            State::LeftToConfirm
        } else {
            State::ForAPerson
        }
    }

    /// The unit to take first.
    pub fn next_unit(&self) -> Option<usize> {
        Schedule::new(self.places()).first()
    }

    pub fn places(&self) -> Vec<Place> {
        let mut marked = 0..0;
        let place = |(index, unit): (usize, &Unit)| {
            if !marked.contains(&index) {
                marked = self.parallel_group(index);
            }
            let wave = self.enclosing_sections(unit.section).find(|&section| {
                prose::opens_with(prose::from_first_word(&self.sections[section].heading.title), "wave")
            });
            Place {
                state: self.state_of(unit),
                needs: self.dependencies_of(index).map(|dependency| dependency.units.clone()).collect(),
                nested: index + 1..unit.end,
                is_optional: unit.comes_last,
                group: (unit
                    .wave
                    .filter(|it| it.is_listed)
                    .map(|it| self.sections.len() + it.number)
                    .or(wave))
                .map(|number| self.units.len() + number)
                .or(marked.clone().next())
                .or(self.is_standing().then_some(0)),
                wave: unit.wave,
            }
        };
        self.units.iter().enumerate().map(place).collect()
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
