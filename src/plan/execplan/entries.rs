//! Splits a log section (Discoveries or Decisions) into its entries.

use std::ops::Range;

use jiff::civil::Date;

use super::fields::{self, Field};
use super::{SectionKind, Sections, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, date, lexicon, prose, source};

/// A bullet this long can stand alone; a shorter one is a detail of the sentence before it.
const SHORTEST_LONE_BULLET: usize = 120;

#[derive(Debug)]
pub(super) struct Entry {
    /// Its opening text.
    pub head: Span,
    pub span: Span,
    /// The field with which it opens.
    pub field: Option<Field>,
    /// The date in the subheading or lead-in under which it stands.
    pub day: Option<Date>,
    is_bullet: bool,
    /// For a table row: the cells whose columns name a field.
    cells: Vec<(Field, Span)>,
}

/// Where one heading stands for both logs, an entry belongs to one of them.
pub(super) fn of_log(outline: &Outline<'_>, sections: &Sections, kind: SectionKind) -> Vec<Entry> {
    let is_a_decision = |entry: &Entry| {
        let text = outline.prose(entry.span);
        lexicon::Decided.is_in(prose::first_chars(&text, 40))
            || fields::find(&text, outline.slice(entry.span)).any(|it| it.0 == Field::Rationale)
    };
    let own = |range: Range<BlockId>| {
        let is_shared = sections.is_shared_log(&range);
        let all = read(outline, range).into_iter();
        all.filter(move |entry| !is_shared || is_a_decision(entry) == (kind == SectionKind::Decisions))
    };
    sections.ranges(kind).flat_map(own).collect()
}

fn read(outline: &Outline<'_>, section: Range<BlockId>) -> Vec<Entry> {
    let mut log = Log { outline, entries: Vec::new(), day: None, takes_more: false, has_begun: false };
    let (mut is_under_an_entry, mut list_is_owned, mut follows_code) = (false, false, false);
    for id in outline.siblings(section.clone()) {
        let block = &outline.blocks[id];
        let next = Some(block.end).filter(|&next| next < section.end);
        let is_owned = std::mem::take(&mut list_is_owned) && !opens_an_entry(outline, id);
        match block.kind {
            BlockKind::Heading { .. } => {
                is_under_an_entry = heading_is_an_entry(outline, id, next);
                (log.takes_more, log.day) = (false, date::last_date(outline.raw(id)));
                if is_under_an_entry {
                    log.start(id, block.span);
                }
            }
            BlockKind::Html | BlockKind::Rule => {}
            _ if is_under_an_entry || is_owned => log.extend(id),
            BlockKind::List => outline.children(id).for_each(|item| log.add(item)),
            BlockKind::Table => log.add_rows(id),
            BlockKind::Paragraph if next.is_some_and(|next| introduces_entries(outline, id, next)) => {
                log.day = date::last_date(outline.raw(id)).or(log.day);
            }
            BlockKind::Paragraph => {
                if !log.is_continued_by(id, follows_code) {
                    log.add(id);
                } else if !template::is_filler(outline, id) {
                    log.extend(id);
                }
                list_is_owned = ends_in_a_colon(outline, id) && log.takes_more;
            }
            _ => log.extend(id),
        }
        follows_code = matches!(block.kind, BlockKind::Code { .. });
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
    fn is_continued_by(&self, paragraph: BlockId, follows_code: bool) -> bool {
        let (outline, text) = (self.outline, self.outline.raw(paragraph));
        let is_its_own = text.starts_with("**") || is_marked_as_entry(outline, paragraph);
        self.entries.last().filter(|_| self.takes_more && !is_its_own).is_some_and(|last| {
            // A fence at the margin ends a list, although its author goes on with the bullet.
            let is_indented = outline.source[..outline.blocks[paragraph].span.start].ends_with("  ");
            let has_a_title =
                outline.slice(last.head).strip_prefix("**").and_then(|it| it.split_once("**")).is_some_and(
                    |(title, rest)| {
                        title.ends_with(['.', ':']) || rest.starts_with(['.', ':']) || rest.is_empty()
                    },
                );
            last.field.is_some_and(Field::opens_an_entry)
                || if last.is_bullet { follows_code || is_indented } else { has_a_title }
                || (follows_code && text.starts_with(char::is_lowercase))
                || lexicon::ReferenceBack.opens(text)
        })
    }

    fn add_rows(&mut self, table: BlockId) {
        let outline = self.outline;
        let cells = |row: BlockId| outline.children(row);
        let column = |cell: BlockId| prose::words(outline.raw(cell)).find_map(Field::named);
        let columns: Vec<Option<Field>> =
            outline.children(table).take(1).flat_map(cells).map(column).collect();
        // Under unknown column names, the entry is the first cell that is more than a date or a number.
        let first_with_words = || {
            let first_row = outline.children(table).nth(1).filter(|_| self.entries.is_empty())?;
            cells(first_row).position(|cell| outline.raw(cell).contains(char::is_alphabetic))
        };
        let named = columns.iter().position(|field| field.is_some_and(Field::opens_an_entry));
        let Some(main) = named.or_else(first_with_words) else {
            return self.extend(table);
        };
        for row in outline.children(table).skip(1) {
            if let Some(cell) = cells(row).nth(main).filter(|&cell| !template::is_filler(outline, cell)) {
                let fields = columns.iter().zip(cells(row));
                let cells =
                    fields.filter_map(|(field, cell)| Some(((*field)?, outline.blocks[cell].span))).collect();
                let (head, span) = (outline.blocks[cell].span, outline.blocks[row].span);
                self.entries.push(Entry { head, span, field: None, day: self.day, is_bullet: false, cells });
            }
        }
    }

    fn start(&mut self, id: BlockId, head: Span) {
        let block = &self.outline.blocks[id];
        let is_bullet = matches!(block.kind, BlockKind::Item { .. });
        let field = self.outline.label(head).and_then(|(name, _)| Field::named(&name));
        let span = Span { start: head.start, end: block.span.end };
        self.entries.push(Entry { head, span, field, day: self.day, is_bullet, cells: Vec::new() });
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
fn heading_is_an_entry(outline: &Outline<'_>, heading: BlockId, next: Option<BlockId>) -> bool {
    let title = prose::from_first_word(outline.raw(heading));
    let is_over_prose = next.is_some_and(|id| outline.blocks[id].kind == BlockKind::Paragraph);
    let fields =
        Vec::from_iter(outline.paragraphs(outline.section(heading)).filter_map(|id| field_of(outline, id)));
    let has_fields = !date::without_stamp(title).is_empty() && fields.iter().any(|it| it.adds_to_any_entry());
    fields.iter().filter(|field| field.opens_an_entry()).count() <= 1
        && (is_over_prose || has_fields || lexicon::EntryNumber.opens(title))
}

/// Tells words that introduce the entries in `next` from an entry that goes on there.
fn introduces_entries(outline: &Outline<'_>, paragraph: BlockId, next: BlockId) -> bool {
    let text = outline.raw(paragraph);
    let is_date_alone = date::without_stamp(text).is_empty();
    if field_of(outline, paragraph).is_some() || (is_marked_as_entry(outline, paragraph) && !is_date_alone) {
        return false;
    } else if !matches!(outline.blocks[next].kind, BlockKind::List | BlockKind::Table) {
        return ends_in_a_colon(outline, paragraph) && opens_an_entry(outline, next);
    }
    let (first, are_marked) = (prose::first_sentence(text), is_marked_as_entry(outline, next));
    let stand_alone = outline.raw(next).len() >= outline.children(next).count() * SHORTEST_LONE_BULLET;
    let leads_in = if ends_in_a_colon(outline, paragraph) {
        are_marked || (first == text && (stand_alone || prose::words(text).count() <= 14))
    } else {
        // In any language, a plain paragraph at the top of a log that is kept in bullets speaks of the log.
        let tells_something = || {
            let text = outline.block_prose(paragraph);
            super::resolution::verdict(&text).is_some() || super::stance::of(&text).is_some()
        };
        let is_at_the_top = outline.heading_level(paragraph - 1).is_some();
        is_at_the_top && (are_marked || (stand_alone && !text.contains('`'))) && !tells_something()
    };
    leads_in || is_date_alone || lexicon::TheLog.is_in(first)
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

/// Whether a block opens as entries do: with an entry's label or a date.
fn is_marked_as_entry(outline: &Outline<'_>, block: BlockId) -> bool {
    let text = opening(outline, block).map_or("", |id| outline.raw(id));
    date::without_stamp(text) != text || opens_an_entry(outline, block)
}

fn ends_in_a_colon(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    outline.raw(paragraph).trim_end_matches('*').ends_with([':', '：'])
}
