//! Finds the steps of a plan that has no boxes: its numbered headings, else its numbered list.

use super::heading::Kind;
use super::sections::{self, UniqueIds};
use super::{Dialect, Item, Section, TaskPlan, Unit, dependencies, items, manual, struck};
use crate::plan::edits::has_edit_tasks;
use crate::text::lexicon;
use crate::text::outline::{BlockId, BlockKind, Outline};

impl TaskPlan<'_> {
    /// Gives each step a box that stands nowhere in the file.
    pub fn add_steps(&mut self) {
        if self.dialect == Dialect::ExecPlan || !self.faults.is_empty() || !self.has_only_closing_boxes() {
            return;
        }
        let headings = step_headings(&self.sections);
        let listed = if headings.is_empty() { self.listed_steps() } else { Vec::new() };
        let is_none = headings.is_empty() && listed.is_empty();
        if is_none || has_edit_tasks(&self.outline) || !self.stray_boxes().is_empty() {
            return;
        }
        (self.items, self.units) = (Vec::new(), Vec::new());
        let mut sections = sections::read(&self.outline);
        for index in headings {
            let Section { heading, span, blocks, .. } = &sections[index];
            let scope = blocks.start..self.outline.section(blocks.start).end;
            let item = self.step(blocks.start, *span, index, &heading.title);
            self.add_step(item, heading.number.clone(), scope);
        }
        for (section, block) in listed {
            let span = self.outline.blocks[block + 1].span;
            let item = self.step(block, span, section, self.outline.slice(span));
            self.add_step(item, None, block..self.outline.blocks[block].end);
        }
        sections::assign(&mut sections, &mut self.items);
        let mut ids = UniqueIds::default();
        self.units.iter_mut().for_each(|unit| unit.id = ids.claim(std::mem::take(&mut unit.id)));
        self.faults = dependencies::resolve(&self.outline, &sections, &mut self.units);
        (self.sections, self.has_steps) = (sections, true);
        if self.dialect != Dialect::HumanLayer && !self.dialect.is_a_tools() {
            self.dialect = Dialect::Steps;
        }
    }

    /// Boxes under the plan's own Verification are criteria of its steps, and no work. To tick them all closes it.
    fn has_only_closing_boxes(&self) -> bool {
        let is_closing = |item: &Item| {
            let chapter = sections::lineage(&self.sections, item.section)
                .filter(|&it| self.sections[it].level > 1)
                .last();
            chapter.is_some_and(|it| self.sections[it].heading.kind == Kind::Criteria)
        };
        self.items.is_empty()
            || !self.dialect.is_a_tools()
                && self.items.iter().all(is_closing)
                && self.items.iter().any(Item::is_open)
    }

    fn step(&self, block: BlockId, span: crate::text::Span, section: usize, title: &str) -> Item {
        Item {
            is_manual: manual::reads_as_manual(title, title)
                || items::is_for_a_person(&self.sections, section)
                || sections::lineage(&self.sections, section).any(|it| may_be_left_out(&self.sections[it])),
            is_struck: struck::reads_as_struck(title),
            ..Item::new(block, span, section)
        }
    }

    fn add_step(&mut self, item: Item, label: Option<String>, blocks: std::ops::Range<BlockId>) {
        let index = self.items.len();
        self.units.push(Unit {
            item: self.outline.heading_level(item.block).is_none().then_some(index),
            boxes: vec![index],
            scope: vec![blocks],
            end: index + 1,
            label: label.clone(),
            ..Unit::new(label.unwrap_or_else(|| (index + 1).to_string()), item.span, item.section)
        });
        self.items.push(item);
    }

    /// The entries of the numbered lists under a heading such as Steps, else under the title, with their sections.
    fn listed_steps(&self) -> Vec<(usize, BlockId)> {
        let outline = &self.outline;
        let is_numbered = |&id: &BlockId| {
            outline.blocks[id].kind == BlockKind::List
                && outline.raw(id).starts_with(|it: char| it.is_ascii_digit())
        };
        let has_text =
            |&id: &BlockId| outline.paragraphs(id + 1..outline.blocks[id].end).next() == Some(id + 1);
        let entries = |index: usize| {
            let lists = outline.siblings(self.sections[index].blocks.clone()).filter(is_numbered);
            Vec::from_iter(lists.flat_map(|id| outline.children(id)).filter(has_text).map(|id| (index, id)))
        };
        let all = || 0..self.sections.len();
        let in_parts = |index: usize| {
            let parts = (index + 1..self.sections.len())
                .take_while(|&it| self.sections[it].level > self.sections[index].level);
            Vec::from_iter(parts.filter(|&it| !self.sections[it].heading.is_criteria()).flat_map(entries))
        };
        let named = all()
            .filter(|&index| announces_steps(&self.sections[index]))
            .map(|index| Some(entries(index)).filter(|it| !it.is_empty()).unwrap_or_else(|| in_parts(index)))
            .find(|it| !it.is_empty());
        named
            .or_else(|| all().filter(|&it| self.sections[it].level <= 1).map(entries).find(|it| it.len() > 1))
            .unwrap_or_default()
    }
}

/// "Future work" sets its steps aside and "Future-proofing" does not, so a person decides.
fn may_be_left_out(Section { heading, level, .. }: &Section) -> bool {
    *level > 1 && heading.number.is_none() && lexicon::OutOfScopeHeading.is_in(&heading.title)
}

fn announces_steps(section: &Section) -> bool {
    let title = section.heading.title.to_lowercase();
    section.level > 1 && lexicon::WorkHeading.is(title.split(['(', ':']).next().unwrap_or_default().trim())
}

/// `Task` and `Step` headings and the phases that have none; else the bare numbers under a heading such as Changes.
/// Bare numbers at the top are chapters, unless an unnumbered Verification follows them.
fn step_headings(sections: &[Section]) -> Vec<usize> {
    let above = |index: usize| sections::lineage(sections, index).skip(1);
    let is_left_out = |index: usize| {
        may_be_left_out(&sections[index]) && lexicon::OutOfScopeHeading.is(&sections[index].heading.title)
    };
    let is_numbered =
        |&index: &usize| sections[index].heading.number.is_some() && !above(index).any(is_left_out);
    let all = || (0..sections.len()).filter(is_numbered);
    let is_a = |kind: Kind, index: usize| {
        sections[index].heading.kind == kind
            && sections[index].parent.is_some_and(|_| sections[index].level > 1)
    };
    let is_in_criteria = |index: usize| above(index).any(|it| sections[it].heading.is_criteria());
    let mut is_split = vec![false; sections.len()];
    all()
        .filter(|&it| is_a(Kind::Task, it))
        .flat_map(above)
        .for_each(|it| is_split[it] = is_a(Kind::Phase, it));
    let is_work = |index: usize| is_a(Kind::Task, index) || is_a(Kind::Phase, index) && !is_split[index];
    let named: Vec<usize> =
        all().filter(|&it| is_work(it) && !above(it).any(is_work) && !is_in_criteria(it)).collect();
    if !named.is_empty() {
        return named;
    }
    let is_verified = sections.iter().any(|it| it.level == 2 && it.heading.kind == Kind::Criteria);
    let is_bare_step = |&index: &usize| {
        sections[index].parent.is_some_and(|parent| announces_steps(&sections[parent]))
            || sections[index].level == 2
                && is_verified
                && !lexicon::BackgroundHeading.is(&sections[index].heading.title.to_lowercase())
    };
    let bare: Vec<usize> = all().filter(is_bare_step).collect();
    bare.iter().copied().filter(|&it| !above(it).any(|above| bare.binary_search(&above).is_ok())).collect()
}

/// The Markdown under a plan's last heading such as Verification.
pub fn verification_in<'t>(outline: &Outline<'t>) -> &'t str {
    let closing =
        sections::read(outline).into_iter().rfind(|it| it.level > 1 && it.heading.kind == Kind::Criteria);
    let blocks = closing.map(|section| outline.section(section.blocks.start)).filter(|it| !it.is_empty());
    blocks.map_or("", |blocks| {
        let span = outline.span_of(blocks);
        &outline.source[crate::text::source::line_span(outline.source, span.start).start..span.end]
    })
}
