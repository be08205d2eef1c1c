//! Groups boxes into units of work: a whole section in some dialects, one box in others.

use super::heading::Kind;
use super::sections::{self, UniqueIds};
use super::{Dependency, Dialect, Item, Scope, Section, TaskPlan, heading, nesting};
use crate::plan::schedule::Wave;
use crate::text::outline::Outline;
use crate::text::{Span, order::OrderBy, source};

#[derive(Debug, Default)]
pub struct Unit {
    /// Unique in the plan.
    pub id: String,
    /// The id as the plan writes it.
    pub label: Option<String>,
    /// Its heading or its first paragraph.
    pub span: Span,
    pub section: usize,
    /// The box that it is; `None` where it is a whole section.
    pub item: Option<usize>,
    /// The boxes that finishing it ticks.
    pub boxes: Vec<usize>,
    pub scope: Scope,
    /// The unit in which it is nested.
    pub parent: Option<usize>,
    /// The first unit that is not nested in it.
    pub end: usize,
    pub dependencies: Vec<Dependency>,
    /// Optional work, or boxes outside the plan's tasks: taken after all the rest.
    pub comes_last: bool,
    /// The plan has task headings, and this stands under none: an example, or a criterion for a person.
    pub is_outside_tasks: bool,
    /// Why its tool keeps agents from it, although it is open.
    pub hold: Option<String>,
    pub wave: Option<Wave>,
}

impl Unit {
    pub(super) fn new(id: String, span: Span, section: usize) -> Self {
        Self { id, span, section, ..Self::default() }
    }
}

pub(super) fn read(
    outline: &Outline<'_>,
    dialect: Dialect,
    sections: &[Section],
    items: &[Item],
) -> Vec<Unit> {
    let is_work = |section: &Section| matches!(section.heading.kind, Kind::Task | Kind::Phase);
    let has_work_headings = sections.iter().any(|section| is_work(section) && !section.items.is_empty());
    let has_task_headings =
        sections.iter().any(|section| section.heading.kind == Kind::Task && !section.items.is_empty());
    let is_by_section = match dialect {
        Dialect::HumanLayer | Dialect::Superpowers | Dialect::Ralphex => {
            sections.iter().any(|section| section.level > 1 && !section.items.is_empty())
        }
        Dialect::ExecPlan => false,
        _ if items.iter().any(|item| item.label.is_some()) => false,
        Dialect::Checklist => has_work_headings,
        // Whatever the folder, boxes without ids under "Task 1" are that task's steps.
        _ => has_task_headings,
    };
    let mut units = if is_by_section { by_section(sections) } else { by_item(outline, dialect, items) };
    let mut ids = UniqueIds::default();
    // Ids that the plan writes keep their spelling; the others fit in around them.
    for is_written in [true, false] {
        for unit in units.iter_mut().filter(|unit| unit.label.is_some() == is_written) {
            unit.id = ids.claim(std::mem::take(&mut unit.id));
            let is_in_work =
                || sections::lineage(sections, unit.section).any(|index| is_work(&sections[index]));
            let is_apart = is_by_section && has_work_headings && !is_in_work();
            unit.comes_last |= is_apart;
            unit.is_outside_tasks = is_apart && has_task_headings;
        }
    }
    units
}

fn by_section(sections: &[Section]) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    for (index, section) in sections.iter().enumerate().filter(|(index, section)| section.owner == *index) {
        // All under one task's heading is that task, and so is all under a phase that has boxes and no tasks.
        let is_task = |section: &Section| section.heading.kind == Kind::Task;
        // An id such as T027 makes a task, even where its heading is set too deep.
        let has_code = section.heading.number.as_deref().and_then(heading::split_code).is_some();
        let host = units.last_mut().filter(|unit| {
            let above = &sections[unit.section];
            !has_code
                && sections::lineage(sections, index).any(|index| index == unit.section)
                && (is_task(above) || (above.heading.kind == Kind::Phase && !is_task(section)))
        });
        if let Some(unit) = host {
            unit.boxes.extend(&section.items);
            unit.scope.extend(section.scope.iter().cloned());
        } else if !section.items.is_empty() || is_task(section) {
            let number = section.heading.number.clone();
            units.push(Unit {
                id: Some(section.id.clone())
                    .filter(|id| !id.is_empty())
                    .or_else(|| number.clone())
                    .unwrap_or_default(),
                label: number,
                span: section.span,
                section: index,
                boxes: section.items.clone(),
                scope: section.scope.clone(),
                ..Unit::default()
            });
        }
    }
    units.retain(|unit| !unit.boxes.is_empty());
    for (index, unit) in units.iter_mut().enumerate() {
        unit.end = index + 1;
        unit.scope.order_by(|range| range.start);
    }
    units
}

fn by_item(outline: &Outline<'_>, dialect: Dialect, items: &[Item]) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::with_capacity(items.len());
    let mut unit_of = Vec::with_capacity(items.len());
    let parents = nesting::parents(outline, dialect, items);
    for (index, item) in items.iter().enumerate() {
        let [around, parent]: [Option<usize>; 2] = [item.parent, parents[index]].map(|it| Some(unit_of[it?]));
        if let Some(around) = around.filter(|_| item.label.is_none() && dialect != Dialect::ExecPlan) {
            unit_of.push(around);
            units[around].boxes.push(index);
            continue;
        }
        let blocks = item.block..outline.blocks[item.block].end;
        let mut above = parent;
        while let Some(enclosing) = above {
            units[enclosing].end = units.len() + 1;
            above = units[enclosing].parent;
        }
        // A nested unit's text is its own, not its parent's.
        if let Some(scope) = around.map(|around| &mut units[around].scope)
            && let Some(whole) = scope.pop()
        {
            scope.extend([whole.start..blocks.start, blocks.end..whole.end]);
        }
        unit_of.push(units.len());
        units.push(Unit {
            id: item.label.clone().unwrap_or_else(|| (units.len() + 1).to_string()),
            label: item.label.clone(),
            span: item.span,
            section: item.section,
            item: Some(index),
            boxes: vec![index],
            scope: vec![blocks],
            parent,
            end: units.len() + 1,
            comes_last: item.is_optional || parent.or(around).is_some_and(|it| units[it].comes_last),
            ..Unit::default()
        });
    }
    units
}

impl TaskPlan<'_> {
    /// The unit with this id, or the only one that the plan calls so.
    pub fn find_unit(&self, id: &str) -> Option<usize> {
        let mut namesakes =
            (0..self.units.len()).filter(|&index| self.units[index].label.as_deref() == Some(id));
        let by_id = self.units.iter().position(|unit| unit.id.eq_ignore_ascii_case(id));
        by_id.or_else(|| namesakes.next().filter(|_| namesakes.next().is_none()))
    }

    pub fn title_of(&self, unit: &Unit) -> String {
        match unit.item {
            Some(item) => self.item_title(item),
            None => self.sections[unit.section].heading.title.clone(),
        }
    }

    /// An item's first paragraph, up to any line that opens a field.
    pub fn item_title(&self, item: usize) -> String {
        let Item { block, title, .. } = &self.items[item];
        let opens_field = |line: &Span| {
            self.outline.slice(*line).starts_with(['*', '_']) && self.outline.label(*line).is_some()
        };
        let end =
            self.outline.lines(block + 1).skip(1).find(opens_field).map_or(title.end, |line| line.start);
        self.outline.text((title.start.min(end)..end).into())
    }

    /// The value of the unit's first `Name: value` line that has one of these names, in lower case.
    pub fn field(&self, unit: &Unit, names: &[&str]) -> Option<Span> {
        let paragraphs = unit.scope.iter().flat_map(|blocks| self.outline.paragraphs(blocks.clone()));
        let mut labels =
            paragraphs.flat_map(|id| self.outline.lines(id)).filter_map(|line| self.outline.label(line));
        labels.find(|(name, _)| names.contains(&name.as_str())).map(|(_, value)| value)
    }

    /// The unit's Markdown as the plan has it, with LF line ends.
    pub fn body_of(&self, unit: &Unit) -> String {
        let (Some(first), Some(last)) = (unit.scope.first(), unit.scope.last()) else {
            return String::new();
        };
        let text = self.outline.source;
        let span = self.outline.span_of(first.start..last.end);
        let body = text[source::line_span(text, span.start).start..span.end].replace("\r\n", "\n");
        body.trim_end().trim_end_matches("\n---").trim_end().to_owned()
    }
}
