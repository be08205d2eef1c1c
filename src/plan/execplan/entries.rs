//! Splits a log section (Discoveries or Decisions) into its entries.

use std::ops::Range;

use jiff::civil::Date;

use super::fields::{self, Field};
use super::layout::{
    evidence_opens_entries, field_of, has_title, heading_is_an_entry, introduces_entries, is_marked_as_entry,
    is_preamble, label_of, leading_date_length, leads_a_list,
};
use super::template;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, date, prose, source};

/// Openings by which a paragraph comments on the one before it.
#[rustfmt::skip]
const REFERENCES_BACK: [&str; 25] = [
    "this matters", "this means", "that matters", "that means", "those", "as a result", "therefore",
    "this is", "this was", "this happens", "this happened", "that is why", "the cause is", "the cause was",
    "the root cause is", "the root cause was", "the reason is", "the reason was", "the fix is", "the fix was",
    "fixed by", "resolved by", "we fixed it", "we fixed this", "for example",
];

/// Each row holds a copy of its columns' names.
const LONGEST_COLUMN_NAME: usize = 60;

#[derive(Debug)]
pub(super) struct Entry {
    /// Its opening text.
    pub head: Span,
    pub span: Span,
    /// The label with which it opens.
    label: Option<String>,
    /// The date in the subheading or lead-in under which it stands.
    pub day: Option<Date>,
    is_bullet: bool,
    /// For a table row: each cell under its column's name, in lower case.
    pub cells: Vec<(String, Span)>,
}

pub(super) fn read(outline: &Outline<'_>, section: Range<BlockId>) -> Vec<Entry> {
    let blocks: Vec<BlockId> = outline.siblings(section).collect();
    let mut log = Log {
        outline,
        entries: Vec::new(),
        day: None,
        after_placeholder: false,
        takes_more: false,
        evidence_opens_entries: evidence_opens_entries(outline, &blocks),
    };
    let mut under_entry_heading = false;
    let mut list_belongs_to_entry = false;
    for (index, &id) in blocks.iter().enumerate() {
        let block = &outline.blocks[id];
        let next = blocks.get(index + 1).copied();
        let follows_code =
            index > 0 && matches!(outline.blocks[blocks[index - 1]].kind, BlockKind::Code { .. });
        let is_owned = std::mem::take(&mut list_belongs_to_entry)
            && !field_of(outline, id).is_some_and(Field::opens_an_entry);
        match block.kind {
            BlockKind::Heading { .. } => {
                under_entry_heading = heading_is_an_entry(outline, id, next);
                log.takes_more = false;
                log.day = date::last_date(&outline.block_prose(id));
                if under_entry_heading {
                    log.start(id, block.span, block.span);
                }
            }
            BlockKind::Html | BlockKind::Rule => {}
            _ if under_entry_heading || is_owned => log.extend(block.span.end),
            BlockKind::List => outline.children(id).for_each(|item| log.add(item)),
            BlockKind::Table => log.add_rows(id),
            BlockKind::Paragraph if log.is_continued_by(id, follows_code) => {
                if !template::is_filler(outline, id) && !introduces_entries(outline, id, next) {
                    log.extend(block.span.end);
                    list_belongs_to_entry = leads_a_list(outline, id, next);
                }
            }
            BlockKind::Paragraph
                if introduces_entries(outline, id, next)
                    || (index == 0 && is_preamble(outline, id, next)) =>
            {
                log.day = date::last_date(&outline.block_prose(id)).or(log.day);
            }
            BlockKind::Paragraph => {
                log.add(id);
                list_belongs_to_entry = leads_a_list(outline, id, next) && log.takes_more;
            }
            _ => log.extend(block.span.end),
        }
    }
    log.entries
}

struct Log<'o, 'a> {
    outline: &'o Outline<'a>,
    entries: Vec<Entry>,
    day: Option<Date>,
    /// A placeholder's fields neither join an earlier entry nor open one.
    after_placeholder: bool,
    takes_more: bool,
    evidence_opens_entries: bool,
}

impl Log<'_, '_> {
    fn add(&mut self, id: BlockId) {
        let block = &self.outline.blocks[id];
        let Some(paragraph) = self.outline.paragraphs(id..block.end).next() else {
            return self.extend(block.span.end);
        };
        let head = self.outline.blocks[paragraph].span;
        let label = label_of(self.outline, paragraph);
        let field = label.as_deref().and_then(Field::named);
        let opens_entries = (self.evidence_opens_entries && field == Some(Field::Evidence))
            || self.entries.last().map_or(!self.after_placeholder, |previous| previous.label == label);
        let is_field = field.is_some_and(Field::adds_to_any_entry)
            || (field.is_some_and(Field::adds_to_labelled_entry)
                && self.entries.last().is_some_and(Entry::is_labelled));
        if is_field && !opens_entries {
            self.extend(block.span.end);
        } else if template::is_filler(self.outline, paragraph) {
            self.after_placeholder = label.is_some();
            self.takes_more = false;
        } else {
            self.start(id, head, (head.start..block.span.end).into());
        }
    }

    /// Whether a paragraph outside any list goes on with the last entry.
    fn is_continued_by(&self, paragraph: BlockId, follows_code: bool) -> bool {
        let outline = self.outline;
        let Some(last) = self.entries.last().filter(|_| self.takes_more) else {
            return false;
        };
        let text = outline.raw(paragraph);
        if is_marked_as_entry(outline, paragraph) || text.starts_with("**") {
            return false;
        }
        // A fence at the margin ends a list, although its author goes on with the bullet.
        let is_indented = outline.source[..outline.blocks[paragraph].span.start].ends_with("  ");
        last.is_labelled()
            || (!last.is_bullet && has_title(outline.slice(last.head)))
            || (last.is_bullet && (follows_code || is_indented))
            || (follows_code && text.starts_with(char::is_lowercase))
            || prose::opens_with_any(text, &REFERENCES_BACK)
    }

    fn add_rows(&mut self, table: BlockId) {
        let outline = self.outline;
        let mut rows = outline.children(table);
        let Some(header) = rows.next() else {
            return;
        };
        let columns: Vec<String> = outline
            .children(header)
            .map(|cell| prose::lower_words(prose::first_chars(outline.raw(cell), LONGEST_COLUMN_NAME), " "))
            .collect();
        let names_entries = |name: &String| {
            names_field(name, Field::Decision)
                || names_field(name, Field::Observation)
                || prose::has_phrase(name, "finding")
        };
        // Under unknown column names, the entry is the first cell that is more than a date or a number.
        let first_with_words = || {
            let first_row = outline.children(table).nth(1).filter(|_| self.entries.is_empty())?;
            outline.children(first_row).position(|cell| outline.raw(cell).contains(char::is_alphabetic))
        };
        let Some(main) = columns.iter().position(names_entries).or_else(first_with_words) else {
            return self.extend(outline.blocks[table].span.end);
        };
        for row in rows {
            let Some(cell) =
                outline.children(row).nth(main).filter(|&cell| !template::is_filler(outline, cell))
            else {
                continue;
            };
            let spans = outline.children(row).map(|cell| outline.blocks[cell].span);
            let cells = columns.iter().cloned().zip(spans).collect();
            let (head, span) = (outline.blocks[cell].span, outline.blocks[row].span);
            self.entries.push(Entry { head, span, label: None, day: self.day, is_bullet: false, cells });
        }
    }

    fn start(&mut self, block: BlockId, head: Span, span: Span) {
        let is_bullet = matches!(self.outline.blocks[block].kind, BlockKind::Item { .. });
        let label = self.outline.label(head).map(|(name, _)| name);
        self.entries.push(Entry { head, span, label, day: self.day, is_bullet, cells: Vec::new() });
        self.takes_more = true;
    }

    fn extend(&mut self, end: usize) {
        if let Some(entry) = self.entries.last_mut().filter(|_| self.takes_more) {
            entry.span.end = end;
        }
    }
}

impl Entry {
    pub fn field(&self) -> Option<Field> {
        Field::named(self.label.as_deref()?)
    }

    fn is_labelled(&self) -> bool {
        self.field().is_some_and(Field::opens_an_entry)
    }

    /// The opening text from after any leading date and the label of any of `openings`, up to `end`.
    pub fn summary_span(&self, outline: &Outline<'_>, openings: &[Field], end: usize) -> Span {
        let end = end.clamp(self.head.start, self.head.end);
        let mut start = self.head.start + leading_date_length(outline.slice((self.head.start..end).into()));
        if let Some((_, value)) = outline
            .label((start..end).into())
            .filter(|(name, _)| Field::named(name).is_some_and(|it| openings.contains(&it)))
        {
            start = value.start;
        }
        let text = fields::before_a_label(outline.slice((start..end).into()));
        let keeps_emphasis = end == self.head.end;
        let span = source::trim(
            outline.source,
            (start..if keeps_emphasis { end } else { start + text.len() }).into(),
        );
        if span.is_empty() { self.head } else { span }
    }

    pub fn cell(&self, field: Field) -> Option<Span> {
        self.cells.iter().find(|(name, _)| names_field(name, field)).map(|(_, span)| *span)
    }

    /// In a section that holds both kinds, whether this is a decision.
    pub fn reads_as_decision(&self, outline: &Outline<'_>) -> bool {
        let head = outline.prose(self.head);
        self.field() == Some(Field::Decision)
            || prose::has_any(prose::first_chars(&head, 40), &["decision", "decided"])
            || outline.prose(self.span).contains("rationale:")
    }
}

fn names_field(column: &str, field: Field) -> bool {
    // In 決定理由, no space sets the last word apart.
    let last_two = column.char_indices().nth_back(1).map(|(at, _)| &column[at..]);
    column.split(' ').chain(last_two).any(|word| Field::named(word) == Some(field))
}
