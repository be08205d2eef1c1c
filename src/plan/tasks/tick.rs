//! Ticks boxes, changing no other byte.

use jiff::civil::Date;

use super::{Dialect, TaskPlan};
use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::tasks::formats;
use crate::text::{Span, order::OrderBy, path};

/// Whose word a tick rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TickedBy {
    /// Passing checks, which say nothing of a manual box.
    Checks,
    Person,
}

impl TaskPlan<'_> {
    /// The boxes that finishing a unit ticks: its own, and each box around it that this leaves with nothing
    /// open inside and that has no check of its own.
    pub fn boxes_to_tick(&self, unit: usize, ticked_by: TickedBy) -> Vec<usize> {
        let can_tick = |item: &usize| self.can_tick(*item, ticked_by);
        let mut ticked: Vec<usize> = self.units[unit].boxes.iter().copied().filter(can_tick).collect();
        for parent in std::iter::successors(self.units[unit].parent, |&index| self.units[index].parent) {
            let outer = &self.units[parent];
            let mut inside = self.units[parent..outer.end].iter().flat_map(|unit| &unit.boxes).skip(1);
            if inside.any(|index| self.items[*index].is_open() && !ticked.contains(index))
                || self.checks_in(&outer.scope).are_stated()
            {
                break;
            }
            ticked.extend(outer.boxes.iter().copied().take(1).filter(can_tick));
        }
        ticked
    }

    pub fn can_tick(&self, item: usize, ticked_by: TickedBy) -> bool {
        self.items[item].is_open() && (ticked_by == TickedBy::Person || !self.items[item].is_manual)
    }

    /// Each file that changes once these boxes are ticked, in the way of the plan's own tool.
    pub fn ticked_files(&self, boxes: &[usize], today: Date, files: &dyn Files) -> Result<NewTexts> {
        let mut texts = match self.translation {
            _ if self.is_ticked_by_commits() => Vec::new(),
            Some(translation) => translation.with_ticks(boxes)?,
            None => vec![(self.path.to_owned(), self.with_ticks(boxes, today))],
        };
        let format =
            formats::of(self.path).filter(|_| self.dialect.is_a_tools() && !path::is_outside(self.path));
        format.map_or(Ok(()), |format| format.after_ticking(self, boxes, files, &mut texts)).map(|()| texts)
    }

    /// The plan's text with these boxes ticked. An ExecPlan's item also gets the date, unless it has it.
    pub fn with_ticks(&self, items: &[usize], today: Date) -> String {
        let text = self.outline.source;
        let mut edits: Vec<(Span, String)> = Vec::new();
        for item in items.iter().map(|&index| &self.items[index]) {
            edits.push((item.mark, "x".to_owned()));
            if self.dialect == Dialect::ExecPlan && !text[item.span].contains(&format!("({today}")) {
                edits.push(((item.span.end..item.span.end).into(), format!(" ({today})")));
            }
        }
        edits.order_by(|(span, _)| span.start);
        let mut ticked = String::with_capacity(text.len() + edits.len() * 13);
        let mut copied = 0;
        for (span, new) in edits {
            ticked.extend([&text[copied..span.start], &new]);
            copied = span.end;
        }
        ticked + &text[copied..]
    }
}
