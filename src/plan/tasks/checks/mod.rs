//! The commands by which a plan says that its work is checked.
//!
//! `reader` walks the text. `surroundings` and `wording` say how firmly it offers some code as a check, and
//! `recognition` how much that code looks like one. `expectation` and `verdict` read what it should do,
//! `folder` where it runs, and `safety` whether it may run unattended. `verification` gathers the results.

mod block;
mod check;
mod checkpoint;
mod criteria;
mod expectation;
mod folder;
mod line;
mod one_line;
mod reader;
mod recognition;
mod safety;
mod surroundings;
mod verdict;
mod verification;
mod wording;

use foldhash::HashMap;

pub use check::{Check, Expectation};
pub(super) use folder::Folders;
pub use safety::{Reason, judge};

use super::heading::Kind;
use super::{Dialect, Item, Scope, TaskPlan, sections};
use crate::plan::execplan::SectionKind;
use crate::text::{Span, prose};

/// The checks of some part of a plan.
#[derive(Debug, Clone, Default)]
pub struct Checks {
    /// Each once, in order.
    pub commands: Vec<Check>,
    pub left_out: Vec<LeftOut>,
    /// Whether the unit states them itself, rather than inherits them.
    pub is_own: bool,
}

/// A check that the plan states, and that planc does not run.
#[derive(Debug, Clone)]
pub struct LeftOut {
    pub text: String,
    pub reason: Reason,
    pub span: Span,
    /// Whether the other checks cannot say without it that the work is done.
    is_needed: bool,
}

impl LeftOut {
    fn new(text: &str, span: Span, reason: Reason) -> Self {
        let most = if text.contains('\n') { 120 } else { usize::MAX };
        Self { text: prose::shorten(&text.replace('\n', "; "), most), reason, span, is_needed: true }
    }

    /// A check that planc runs, but that has no [`Check::shell_line`].
    pub(super) fn as_one_line(check: &Check) -> Self {
        Self::new(&check.to_string(), check.span, Reason::NotOneLine)
    }
}

impl Checks {
    /// Whether the plan states a check here at all, usable or not.
    pub fn are_stated(&self) -> bool {
        !self.commands.is_empty() || !self.left_out.is_empty()
    }

    /// The check for want of which the commands cannot say that the work is done.
    pub fn missing(&self) -> Option<&LeftOut> {
        self.left_out
            .iter()
            .find(|check| check.is_needed)
            .or(self.left_out.first().filter(|_| self.commands.is_empty()))
    }

    /// As others inherit them: a red step, and what is left out beside a usable check, concern only the unit
    /// that states them.
    fn handed_down(mut self) -> Self {
        self.commands.retain(|check| check.expectation != Expectation::Fails);
        if !self.commands.is_empty() {
            self.left_out.clear();
        }
        self
    }

    /// Each check as it is shown: its script, with its folder and its expectation.
    pub fn into_commands(self) -> Vec<String> {
        self.commands.iter().map(Check::to_string).collect()
    }
}

impl TaskPlan<'_> {
    /// The checks written in some blocks. An ExecPlan's items have none: its steps change things.
    pub fn checks_in(&self, scope: &Scope) -> Checks {
        if self.dialect == Dialect::ExecPlan {
            Checks::default()
        } else {
            reader::read(self, scope, reader::Setting::Work)
        }
    }

    fn checks_of_box(&self, item: &Item) -> Checks {
        self.checks_in(&Vec::from_iter(Some(item.block..self.outline.blocks[item.block].end)))
    }

    /// The checks of a section's own text, apart from its boxes; those under its criteria count.
    fn checks_around(&self, section: usize) -> Checks {
        let is_own =
            |&id: &usize| !self.outline.children(id).any(|item| self.outline.checkbox(item).is_some());
        let mut scope = Scope::new();
        for range in &self.sections[section].scope {
            let is_criteria = self.sections[self.section_at(range.start)].heading.is_criteria();
            let blocks = self.outline.siblings(range.clone()).filter(|id| is_criteria || is_own(id));
            scope.extend(blocks.map(|id| id..self.outline.blocks[id].end));
        }
        self.checks_in(&scope)
    }

    /// The section and each above it that stands for a part of the work, not for the whole plan.
    pub fn enclosing_sections(&self, section: usize) -> impl Iterator<Item = usize> {
        sections::lineage(&self.sections, section).filter(|&index| self.sections[index].level > 1)
    }

    /// The checks that hold for all of the plan.
    pub fn plan_checks(&self) -> Checks {
        if let Some(sections) = &self.execplan_sections {
            let validation = sections.ranges(SectionKind::Validation).collect();
            return reader::read(self, &validation, reader::Setting::Narrative);
        }
        let is_plan_wide = |index: usize| {
            let is_part_of_work = |above: usize| self.sections[above].heading.number.is_some();
            let section = &self.sections[index];
            let owner = &self.sections[section.owner];
            let is_preamble = section.level <= 1 && section.items.is_empty();
            let checks_the_whole = section.heading.kind == Kind::Criteria
                && (owner.items.is_empty() || owner.heading.is_criteria());
            is_preamble || (checks_the_whole && !self.enclosing_sections(section.owner).any(is_part_of_work))
        };
        let sections = (0..self.sections.len()).filter(|&index| is_plan_wide(index));
        self.checks_in(&sections.map(|index| self.sections[index].blocks.clone()).collect())
    }

    fn section_at(&self, block: usize) -> usize {
        self.sections.partition_point(|section| section.blocks.start <= block) - 1
    }
}

/// Looks checks up along the way from a unit to the whole plan, reading each part of it once.
#[derive(Debug)]
pub struct Inherited<'p> {
    plan: &'p TaskPlan<'p>,
    of_parent_unit: HashMap<usize, Checks>,
    of_section: HashMap<usize, Checks>,
    of_plan: Option<Checks>,
}

impl<'p> Inherited<'p> {
    pub fn new(plan: &'p TaskPlan<'p>) -> Self {
        Self { plan, of_parent_unit: HashMap::default(), of_section: HashMap::default(), of_plan: None }
    }

    /// A unit's own checks, else those of the nearest unit or section around it, else the plan's.
    /// An ExecPlan's checks are of the finished whole, so its items have none.
    pub fn checks_of(&mut self, unit: usize) -> Checks {
        let plan = self.plan;
        if plan.dialect == Dialect::ExecPlan {
            return Checks::default();
        }
        let read = |index: usize| plan.checks_in(&plan.units[index].scope);
        let parents = std::iter::successors(plan.units[unit].parent, |&index| plan.units[index].parent);
        let of_parents = parents.map(|index| {
            self.of_parent_unit.entry(index).or_insert_with(|| read(index).handed_down()).clone()
        });
        let stated =
            std::iter::once(Checks { is_own: true, ..read(unit) }).chain(of_parents).find(Checks::are_stated);
        // A unit that is a whole section has been read already.
        let around = plan
            .enclosing_sections(plan.units[unit].section)
            .skip(usize::from(plan.units[unit].item.is_none()));
        stated.unwrap_or_else(|| self.checks_for(around))
    }

    /// The usable checks of the first of `sections` that has any, else the plan's.
    pub fn checks_for(&mut self, mut sections: impl Iterator<Item = usize>) -> Checks {
        let plan = self.plan;
        let usable = |checks: &Checks| {
            (!checks.commands.is_empty())
                .then(|| Checks { commands: checks.commands.clone(), ..Checks::default() })
        };
        (sections.find_map(|index| {
            usable(self.of_section.entry(index).or_insert_with(|| plan.checks_around(index).handed_down()))
        }))
        .or_else(|| usable(self.of_plan.get_or_insert_with(|| plan.plan_checks().handed_down())))
        .unwrap_or_default()
    }
}
