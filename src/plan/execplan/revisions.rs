//! Finds a plan's revision notes.

use super::template;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{date, prose};

const HEADINGS: [&str; 7] =
    ["revision", "revisions", "plan revision", "plan revisions", "change log", "changelog", "change note"];

/// Openings that make a note whatever follows them.
const NOTES: [&str; 6] = [
    "plan update note",
    "revision note",
    "plan revision",
    "plan change note",
    "plan updated",
    "plan revised",
];

/// Openings that also begin other sentences ("Update note titles"), and so need a mark or a date.
const LABELS: [&str; 6] =
    ["revision notes", "change note", "plan update", "update note", "revised", "revision"];

pub(super) fn has_note(outline: &Outline<'_>) -> bool {
    // Notes stand last.
    outline.blocks.iter().enumerate().rev().any(|(id, block)| {
        let text = prose::from_first_word(prose::first_chars(outline.raw(id), 40));
        match block.kind {
            BlockKind::Heading { .. } => {
                is_heading_of_notes(text)
                    && outline.paragraphs(outline.section(id)).any(|id| !template::is_filler(outline, id))
            }
            BlockKind::Paragraph => opens_a_note(text) && !is_blank(outline, id),
            _ => false,
        }
    })
}

/// "Revision history" is one; "Changelog generator" is a feature.
fn is_heading_of_notes(text: &str) -> bool {
    HEADINGS.iter().filter_map(|name| prose::after_phrase(text, name)).map(str::trim_start).any(|rest| {
        !rest.starts_with(char::is_alphabetic)
            || prose::opens_with_any(rest, &["note", "notes", "history", "log", "record", "summary", "and"])
    })
}

fn opens_a_note(text: &str) -> bool {
    let is_marked = |rest: &str| {
        let rest = rest.trim_start_matches(['*', '_', ' ']);
        let rest = prose::after_phrase(rest, "on ").unwrap_or(rest);
        let after_number =
            rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || " *".contains(letter));
        date::leading_date(rest).is_some()
            || after_number.starts_with("- ")
            || after_number.starts_with([':', '(', '—', '–', ',', '.'])
    };
    prose::opens_with_any(text, &NOTES)
        || LABELS.iter().filter_map(|label| prose::after_phrase(text, label)).any(is_marked)
}

fn is_blank(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let block = &outline.blocks[paragraph];
    // A label with no value may lead a list of notes.
    let has_value = outline.label(block.span).is_some_and(|(_, value)| !value.is_empty());
    has_value && template::is_blank_field(outline, paragraph)
}
