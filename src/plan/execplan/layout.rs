//! Tells what part a block plays in a log: an entry, a group of them, or words that introduce them.

use super::fields::Field;
use super::{resolution, stance, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{date, prose};

/// A bullet this long can stand alone; a shorter one is a detail of the sentence before it.
const SHORTEST_LONE_BULLET: usize = 120;

/// A subheading over prose or over one entry's fields is an entry; over a plain list it is a group.
pub(super) fn heading_is_an_entry(outline: &Outline<'_>, heading: BlockId, next: Option<BlockId>) -> bool {
    let title = outline.raw(heading);
    let is_only_a_date = date::leading_date(title).is_some()
        && title.chars().all(|letter| !letter.is_alphabetic() || letter.is_ascii_uppercase());
    if is_only_a_date && next.is_some_and(|id| outline.blocks[id].kind == BlockKind::List) {
        return false;
    }
    let fields: Vec<Field> =
        outline.paragraphs(outline.section(heading)).filter_map(|id| field_of(outline, id)).collect();
    fields.iter().filter(|field| field.opens_an_entry()).count() <= 1
        && (fields.iter().any(|field| field.adds_to_any_entry())
            || is_numbered(title)
            || next.is_some_and(|id| outline.blocks[id].kind == BlockKind::Paragraph))
}

/// `D-12 — Stable counts`, `ADR 3: Storage`, `Decision 2`.
fn is_numbered(title: &str) -> bool {
    let title = prose::from_first_word(title);
    let number = title.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let series = title[..title.len() - number.len()].to_ascii_lowercase();
    let number = number.trim_start_matches(['-', ' ', '#']);
    ["d", "dec", "dl", "adr", "decision", "discovery", "observation"].contains(&series.as_str())
        && number.starts_with(|letter: char| letter.is_ascii_digit())
        && date::leading_date(number).is_none()
}

pub(super) fn label_of(outline: &Outline<'_>, block: BlockId) -> Option<String> {
    let paragraph = outline.paragraphs(block..outline.blocks[block].end).next()?;
    outline.label(outline.blocks[paragraph].span).map(|(name, _)| name)
}

pub(super) fn field_of(outline: &Outline<'_>, block: BlockId) -> Option<Field> {
    Field::named(&label_of(outline, block)?)
}

/// Whether a block opens as entries do: with an entry's label or a date.
pub(super) fn is_marked_as_entry(outline: &Outline<'_>, block: BlockId) -> bool {
    let opening = outline.paragraphs(block..outline.blocks[block].end).next();
    opening.is_some_and(|id| leading_date_length(outline.raw(id)) > 0)
        || field_of(outline, block).is_some_and(Field::opens_an_entry)
}

/// Whether a paragraph opens with a bold title, which heads the plain paragraphs below it too.
pub(super) fn has_title(text: &str) -> bool {
    text.strip_prefix("**").and_then(|rest| rest.split_once("**")).is_some_and(|(title, rest)| {
        title.ends_with(['.', ':'])
            || rest.is_empty()
            || rest.starts_with(['.', ':', '\n', '\r'])
            || rest.starts_with(" —")
    })
}

/// Some logs open nearly every entry with "Evidence:".
pub(super) fn evidence_opens_entries(outline: &Outline<'_>, blocks: &[BlockId]) -> bool {
    let lists = blocks.iter().filter(|&&id| outline.blocks[id].kind == BlockKind::List);
    let (mut evidence, mut others) = (0, 0);
    for item in lists.flat_map(|&list| outline.children(list)) {
        match field_of(outline, item) {
            Some(Field::Evidence) => evidence += 1,
            Some(field) if field.opens_an_entry() => return false,
            _ => others += 1,
        }
    }
    evidence > others * 3
}

pub(super) fn leads_a_list(outline: &Outline<'_>, paragraph: BlockId, next: Option<BlockId>) -> bool {
    next.is_some_and(|id| matches!(outline.blocks[id].kind, BlockKind::List | BlockKind::Table))
        && outline.raw(paragraph).trim_end_matches('*').ends_with(':')
}

/// Tells words that introduce a list of entries from an entry that goes on in a list.
pub(super) fn introduces_entries(outline: &Outline<'_>, paragraph: BlockId, next: Option<BlockId>) -> bool {
    const THE_LOG: [&str; 10] = [
        "findings",
        "entry",
        "entries",
        "this section",
        "decisions",
        "discoveries",
        "observations",
        "surprises",
        "notes",
        "below",
    ];
    let Some(list) = next.filter(|&id| matches!(outline.blocks[id].kind, BlockKind::List | BlockKind::Table))
    else {
        return outline.raw(paragraph).trim_end_matches('*').ends_with([':', '：'])
            && !is_marked_as_entry(outline, paragraph)
            && next.is_some_and(|id| field_of(outline, id).is_some_and(Field::opens_an_entry));
    };
    let label = outline.label(outline.blocks[paragraph].span);
    let is_field =
        label.as_ref().and_then(|(name, _)| Field::named(name)).is_some_and(Field::adds_to_any_entry);
    let is_date_alone = leading_date_length(outline.raw(paragraph)) == outline.raw(paragraph).len();
    if is_field || (is_marked_as_entry(outline, paragraph) && !is_date_alone) {
        return false;
    }
    let text = outline.block_prose(paragraph);
    let is_few_words = prose::words(&text).count() <= 14 && label.is_none_or(|(_, value)| value.is_empty());
    let first_sentence = prose::sentences(&text).next().map_or("", |span| &text[span]);
    let speaks_of_the_log = prose::has_any(first_sentence, &THE_LOG);
    let is_title =
        text.len() < 80 && outline.raw(paragraph).starts_with("**") && outline.raw(paragraph).ends_with("**");
    let bullets_are_entries = is_marked_as_entry(outline, list);
    if !leads_a_list(outline, paragraph, next) {
        return speaks_of_the_log || is_date_alone || (is_title && bullets_are_entries);
    }
    let is_one_sentence = first_sentence.len() == text.len();
    bullets_are_entries
        || speaks_of_the_log
        || (is_one_sentence && (is_few_words || bullets_stand_alone(outline, list)))
}

/// In any language, a plain paragraph at the top of a log that is kept in bullets speaks of the log.
pub(super) fn is_preamble(outline: &Outline<'_>, paragraph: BlockId, next: Option<BlockId>) -> bool {
    let Some(list) = next.filter(|&id| outline.blocks[id].kind == BlockKind::List) else {
        return false;
    };
    let Some(first) = outline.paragraphs(list..outline.blocks[list].end).next() else {
        return false;
    };
    let is_plain = label_of(outline, paragraph).is_none()
        && !is_marked_as_entry(outline, paragraph)
        && !outline.raw(paragraph).starts_with("**")
        && !leads_a_list(outline, paragraph, next);
    let look_like_entries = outline.raw(first).starts_with("**")
        || bullets_stand_alone(outline, list)
        || template::is_filler(outline, first);
    let tells_a_fact = outline.has_code(outline.blocks[paragraph].span);
    let text = outline.block_prose(paragraph);
    let bears_on_the_plan = || {
        date::last_date(&text).is_some()
            || resolution::verdict(&text).is_some()
            || stance::of(text.trim()).is_some()
    };
    is_plain
        && !field_of(outline, first).is_some_and(Field::adds_to_any_entry)
        && (is_marked_as_entry(outline, first) || (look_like_entries && !tells_a_fact))
        && !bears_on_the_plan()
}

fn bullets_stand_alone(outline: &Outline<'_>, list: BlockId) -> bool {
    outline.raw(list).len() >= outline.children(list).count() * SHORTEST_LONE_BULLET
}

/// The length of an opening such as `**2026-03-05**: ` or `(2026-03-05 10:00Z) — `.
pub(super) fn leading_date_length(text: &str) -> usize {
    let from_date = text.trim_start_matches(['*', '_', '(', '[']);
    if date::leading_date(from_date).is_none() {
        return 0;
    }
    let mut rest = &from_date[10..];
    let time = rest.trim_start_matches(['T', ' ']);
    if time.get(2..3) == Some(":") && time.starts_with(|letter: char| letter.is_ascii_digit()) {
        rest = time.trim_start_matches(|letter: char| letter.is_ascii_digit() || ":Z+".contains(letter));
    }
    let rest = rest
        .trim_start_matches(['*', '_', ')', ']', ':', '：', ','])
        .trim_start_matches([' ', '—', '–', '-', ':']);
    text.len() - rest.len()
}
