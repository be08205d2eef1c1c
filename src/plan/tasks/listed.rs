//! The plan behind a translation: its tool has said what a checklist would leave to be guessed.

use foldhash::HashMap;

use super::sections::{self, UniqueIds};
use super::{Dependency, Dialect, Fault, Item, PlanState, TaskPlan, Unit, dependencies, manual};
use crate::Result;
use crate::plan::tasks::formats::{Entry, Status, Translation};
use crate::text::outline::{BlockId, Outline};

impl<'a> TaskPlan<'a> {
    /// Each entry is one box and one unit, with the same index.
    pub fn of_translation(path: &'a str, text: &'a str, translation: &'a Translation) -> Result<Self> {
        let outline = Outline::parse(text).map_err(|error| {
            let offset = text.split_inclusive('\n').take(error.line.unwrap_or(1) - 1).map(str::len).sum();
            match translation.origin(offset) {
                Some((name, text, line)) => {
                    error.in_file(name).at_line(crate::text::source::line_of(text, line.start))
                }
                None => error.in_file(path),
            }
        })?;
        let listing = &translation.listing;
        let mut plan =
            Self::empty(path, Dialect::Tool(translation.dialect), sections::read(&outline), outline);
        plan.translation = Some(translation);
        for (entry, &start) in listing.entries.iter().zip(translation.starts()) {
            // The first box starts where its list does.
            let block = plan.outline.blocks.partition_point(|block| block.span.start <= start) - 1;
            if plan.outline.checkbox(block).is_none() {
                return Err(plan.error_at(start, format!("the text of task {} cannot be read", entry.id)));
            }
            plan.add_entry(entry, block);
        }
        sections::assign(&mut plan.sections, &mut plan.items);
        let mut ids = UniqueIds::default();
        plan.units.iter_mut().for_each(|unit| unit.id = ids.claim(std::mem::take(&mut unit.id)));
        plan.connect(&listing.entries);
        plan.hold_parents();
        if let Some(blocker) = &listing.blocker {
            plan.hold_all(blocker);
            plan.stated = Some(PlanState::Blocked);
        } else if plan.done_count() == 0 && listing.entries.iter().any(|it| it.status == Status::Started) {
            plan.stated = Some(PlanState::Active);
        }
        Ok(plan)
    }

    /// Whether it is a project's standing list of work, and not the plan of one feature.
    pub fn is_standing(&self) -> bool {
        self.translation.is_some_and(|translation| translation.listing.is_standing)
    }

    /// Keeps agents from every task.
    pub fn hold_all(&mut self, reason: &str) {
        self.units.iter_mut().for_each(|unit| unit.hold = Some(reason.to_owned()));
    }

    /// To close a parent would close the subtask that awaits a person.
    fn hold_parents(&mut self) {
        for index in 0..self.units.len() {
            let (unit, item) = (&self.units[index], &self.items[index]);
            let awaits = item.is_open() && (item.is_manual || unit.hold.is_some());
            if let Some(parent) = unit.parent.filter(|_| awaits) {
                let reason = format!("its subtask {} awaits a person", unit.id);
                self.units[parent].hold.get_or_insert(reason);
            }
        }
    }

    fn add_entry(&mut self, entry: &Entry, block: BlockId) {
        let (index, span) = (self.items.len(), self.outline.blocks[block + 1].span);
        let parent =
            self.units.last().filter(|_| entry.is_subtask).map(|last| last.parent.unwrap_or(index - 1));
        let above = parent.map(|parent| &self.items[parent]);
        self.items.push(Item {
            is_done: entry.status == Status::Done,
            // A tool offers no subtask of a task that is closed.
            is_struck: entry.status == Status::Cancelled
                || entry.status.is_open() && above.is_some_and(|above| !above.is_open()),
            is_manual: entry.is_manual
                || above.is_some_and(|above| above.is_manual)
                || entry.status.is_open() && has_a_persons_box(&self.outline, block),
            parent,
            ..Item::new(block, span, 1)
        });
        let hold = match (&entry.problem, &entry.status) {
            (Some(problem), _) => {
                self.faults.push(Fault::Malformed { error: problem.clone(), span });
                Some(problem.message.clone())
            }
            (_, Status::Held(reason)) => Some(reason.clone()),
            _ => parent.and_then(|parent| self.units[parent].hold.clone()),
        };
        parent.into_iter().for_each(|parent| self.units[parent].end = index + 1);
        self.units.push(Unit {
            label: Some(entry.id.clone()),
            item: Some(index),
            boxes: vec![index],
            scope: Vec::from_iter(Some(block..self.outline.blocks[block].end)),
            parent,
            end: index + 1,
            hold,
            ..Unit::new(entry.id.clone(), span, 1)
        });
    }

    /// What a finished task depended on holds nothing up, even where it is gone or goes round.
    fn connect(&mut self, entries: &[Entry]) {
        let by_id: HashMap<&str, usize> =
            entries.iter().enumerate().rev().map(|(at, it)| (&*it.id, at)).collect();
        for (index, entry) in entries.iter().enumerate() {
            let Unit { span, parent, end, .. } = self.units[index];
            let is_open = self.items[index].is_open();
            for name in &entry.needs {
                match by_id.get(name.as_str()) {
                    Some(&other) if Some(other) == parent || (index + 1..end).contains(&other) => {}
                    Some(&other) if self.items[other].is_open() => {
                        let units = other..self.units[other].end;
                        self.units[index].dependencies.push(Dependency { units, span });
                    }
                    Some(&other) => {
                        self.units[index].dependencies.push(Dependency { units: other..other + 1, span })
                    }
                    None if is_open => {
                        let fault = Fault::Unknown { unit: entry.id.clone(), name: name.clone(), span };
                        let hold = format!("it depends on {name}, which is not in the plan");
                        self.units[index..end].iter_mut().for_each(|unit| unit.hold = Some(hold.clone()));
                        self.faults.push(fault);
                    }
                    None => {}
                }
            }
        }
        self.faults.extend(dependencies::cycle_fault(&self.units, |unit| self.items[unit].is_open()));
    }
}

/// Its title, or an open criterion within it. A tick would claim that criterion too.
fn has_a_persons_box(outline: &Outline<'_>, block: BlockId) -> bool {
    let is_open =
        |&id: &BlockId| outline.checkbox(id).is_some_and(|it| it.mark != crate::text::outline::Mark::Done);
    (block..outline.blocks[block].end).filter(is_open).any(|id| {
        // Criteria may be numbered, as `#2`.
        let words =
            outline.raw(id + 1).trim_start_matches(|it: char| it == '#' || it.is_ascii_digit()).trim_start();
        manual::reads_as_manual(words, outline.raw(id))
    })
}
