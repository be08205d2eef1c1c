//! Splits a log section (Discoveries or Decisions) into its entries.

use std::ops::Range;

use jiff::civil::Date;

use super::fields::{self, Field};
use super::{SectionKind, Sections, resolution, stance, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, date, lexicon, prose, source};

#[derive(Debug)]
pub(super) struct Entry {
    /// Its opening text.
    pub head: Span,
    pub span: Span,
    /// The field with which it opens.
    pub field: Option<Field>,
    /// The date in the subheading or lead-in under which it stands.
    pub day: Option<Date>,
    /// For a table row: the cells whose columns name a field.
    cells: Vec<(Field, Span)>,
}

/// Where one heading stands for both logs, an entry belongs to one of them.
pub(super) fn of_log(outline: &Outline<'_>, sections: &Sections, kind: SectionKind) -> Vec<Entry> {
    let is_a_decision =
        |entry: &Entry| lexicon::Decided.is_in(prose::first_chars(outline.slice(entry.span), 40));
    let own = |range: Range<BlockId>| {
        let is_shared = sections.is_shared_log(&range);
        let all = read(outline, range).into_iter();
        all.filter(move |entry| !is_shared || is_a_decision(entry) == (kind == SectionKind::Decisions))
    };
    sections.ranges(kind).flat_map(own).collect()
}

fn read(outline: &Outline<'_>, section: Range<BlockId>) -> Vec<Entry> {
    let mut log = Log { outline, entries: Vec::new(), day: None, takes_more: false, has_begun: false };
    let mut is_under_an_entry = false;
    for id in outline.siblings(section.clone()) {
        let block = &outline.blocks[id];
        let next = outline.blocks.get(block.end).map(|next| &next.kind);
        match block.kind {
            BlockKind::Heading { .. } => {
                is_under_an_entry = heading_is_an_entry(outline, id);
                (log.takes_more, log.day) = (false, date::last_date(outline.raw(id)));
                if is_under_an_entry {
                    log.start(id, block.span);
                }
            }
            BlockKind::Html | BlockKind::Rule => {}
            _ if is_under_an_entry => log.extend(id),
            BlockKind::List if log.owns_the_list_after(id - 1) => log.extend(id),
            BlockKind::List => outline.children(id).for_each(|item| log.add(item)),
            BlockKind::Table => log.add_rows(id),
            BlockKind::Paragraph
                if matches!(next, Some(BlockKind::List | BlockKind::Table))
                    && introduces_entries(outline, id) =>
            {
                log.day = date::last_date(outline.raw(id)).or(log.day);
            }
            BlockKind::Paragraph if !log.is_continued_by(id) => log.add(id),
            _ => log.extend(id),
        }
    }
    log.entries
}

struct Log<'o, 'a> {
    outline: &'o Outline<'a>,
    entries: Vec<Entry>,
    day: Option<Date>,
    /// False after a placeholder or a heading, whose fields join no earlier entry.
    takes_more: bool,
    /// Whether an entry or a placeholder has been seen.
    has_begun: bool,
}

impl Log<'_, '_> {
    fn add(&mut self, id: BlockId) {
        let Some(paragraph) = opening(self.outline, id) else {
            return self.extend(id);
        };
        let (field, last) = (field_of(self.outline, id), self.entries.last().and_then(|entry| entry.field));
        let adds_to_the_last = match field {
            // Some logs open each entry with its date, or with its evidence.
            _ if field == last => false,
            Some(Field::Sequel) => last.is_some_and(Field::opens_an_entry),
            _ => self.has_begun && field.is_some_and(Field::adds_to_any_entry),
        };
        self.has_begun = true;
        if adds_to_the_last {
            self.extend(id);
        } else if template::is_filler(self.outline, paragraph) {
            self.takes_more = false;
        } else {
            self.start(id, self.outline.blocks[paragraph].span);
        }
    }

    /// Whether a paragraph outside any list goes on with the last entry.
    fn is_continued_by(&self, paragraph: BlockId) -> bool {
        let outline = self.outline;
        // A fence at the margin ends a list, although its author goes on with the bullet.
        let is_indented = outline.source[..outline.blocks[paragraph].span.start].ends_with("  ");
        let is_labelled = self.entries.last().and_then(|last| last.field).is_some_and(Field::opens_an_entry);
        let follows_code = outline.code_block(paragraph - 1).is_some();
        let refers_back = || lexicon::ReferenceBack.opens(outline.raw(paragraph));
        self.takes_more
            && (is_labelled || is_indented || follows_code || refers_back())
            && !is_marked_as_entry(outline, paragraph)
    }

    /// "Ids clash. We saw it twice:"
    fn owns_the_list_after(&self, paragraph: BlockId) -> bool {
        let span = self.outline.blocks[paragraph].span;
        self.entries.last().is_some_and(|it| it.head == span) && self.outline.slice(span).ends_with(':')
    }

    fn add_rows(&mut self, table: BlockId) {
        let outline = self.outline;
        let cells = |row: BlockId| outline.children(row);
        let column = |cell: BlockId| prose::words(outline.raw(cell)).find_map(Field::named);
        let columns: Vec<Option<Field>> =
            outline.children(table).take(1).flat_map(cells).map(column).collect();
        let Some(main) = columns.iter().position(|field| field.is_some_and(Field::opens_an_entry)) else {
            return self.extend(table);
        };
        for row in outline.children(table).skip(1) {
            if let Some(cell) = cells(row).nth(main).filter(|&cell| !template::is_filler(outline, cell)) {
                let fields = columns.iter().zip(cells(row));
                let cells =
                    fields.filter_map(|(field, cell)| Some(((*field)?, outline.blocks[cell].span))).collect();
                let (head, span) = (outline.blocks[cell].span, outline.blocks[row].span);
                self.entries.push(Entry { head, span, field: None, day: self.day, cells });
            }
        }
    }

    fn start(&mut self, id: BlockId, head: Span) {
        let field = self.outline.label(head).and_then(|(name, _)| Field::named(&name));
        let span = Span { start: head.start, end: self.outline.blocks[id].span.end };
        self.entries.push(Entry { head, span, field, day: self.day, cells: Vec::new() });
        self.takes_more = true;
    }

    fn extend(&mut self, id: BlockId) {
        if let Some(entry) = self.entries.last_mut().filter(|_| self.takes_more) {
            entry.span.end = self.outline.blocks[id].span.end;
        }
    }
}

impl Entry {
    /// The opening text, from after its date and its own label up to the label at `next_label`.
    pub fn summary(&self, outline: &Outline<'_>, next_label: Option<usize>) -> Span {
        let end = next_label.unwrap_or(self.head.end).clamp(self.head.start, self.head.end);
        let dated =
            Span { start: end - date::without_stamp(&outline.source[self.head.start..end]).len(), end };
        let is_own =
            |name: &str| Field::named(name).is_some_and(|it| it.opens_an_entry() || it == Field::Evidence);
        let value = outline.label(dated).filter(|(name, _)| is_own(name)).map_or(dated, |(_, value)| value);
        let end = if end == self.head.end { end } else { fields::between_labels(outline.source, value).end };
        Some(source::trim(outline.source, Span { end, ..value }))
            .filter(|it| !it.is_empty())
            .unwrap_or(self.head)
    }

    pub fn cell(&self, field: Field) -> Option<Span> {
        self.cells.iter().find(|cell| cell.0 == field).map(|cell| cell.1)
    }
}

/// A subheading over prose or over one entry's fields is an entry; over a plain list it is a group.
fn heading_is_an_entry(outline: &Outline<'_>, heading: BlockId) -> bool {
    let fields =
        Vec::from_iter(outline.paragraphs(outline.section(heading)).filter_map(|id| field_of(outline, id)));
    let is_over_prose = outline.blocks.get(heading + 1).is_some_and(|it| it.kind == BlockKind::Paragraph);
    let has_fields = !fields.is_empty() && !date::without_stamp(outline.raw(heading)).is_empty();
    (is_over_prose || has_fields) && fields.iter().filter(|field| field.opens_an_entry()).count() <= 1
}

/// In any language, one sentence speaks of the list below it if it ends in a colon, or if it says nothing of its own
/// above marked entries.
fn introduces_entries(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let (text, masked) = (outline.raw(paragraph), outline.block_prose(paragraph));
    let leads_in = text.trim_end_matches('*').ends_with([':', '：']) && prose::first_sentence(text) == text;
    let tells_something = || resolution::verdict(&masked).is_some() || stance::of(&masked).is_some();
    let is_a_preamble = is_marked_as_entry(outline, paragraph + 1) && !tells_something();
    date::without_stamp(text).is_empty()
        || (leads_in || is_a_preamble) && !is_marked_as_entry(outline, paragraph)
}

fn opening(outline: &Outline<'_>, block: BlockId) -> Option<BlockId> {
    outline.paragraphs(block..outline.blocks[block].end).next()
}

fn field_of(outline: &Outline<'_>, block: BlockId) -> Option<Field> {
    Field::named(&outline.label(outline.blocks[opening(outline, block)?].span)?.0)
}

fn opens_an_entry(outline: &Outline<'_>, block: BlockId) -> bool {
    field_of(outline, block).is_some_and(Field::opens_an_entry)
}

/// Whether a block opens as entries do: with an entry's label, a title in bold or a date.
fn is_marked_as_entry(outline: &Outline<'_>, block: BlockId) -> bool {
    let text = opening(outline, block).map_or("", |id| outline.raw(id));
    let has_a_title = text.starts_with("**") && field_of(outline, block).is_none() && !text.ends_with(":**");
    has_a_title || date::without_stamp(text) != text || opens_an_entry(outline, block)
}
