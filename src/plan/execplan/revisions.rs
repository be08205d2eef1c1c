//! Finds a plan's revision notes.

use super::template;
use crate::text::outline::{BlockKind, Outline};
use crate::text::{lexicon, prose};

pub(super) fn has_note(outline: &Outline<'_>) -> bool {
    // Notes stand last.
    outline.blocks.iter().enumerate().rev().any(|(id, block)| {
        let text = prose::from_first_word(outline.raw(id));
        match block.kind {
            BlockKind::Heading { .. } if lexicon::RevisionHeading.opens(text) => {
                outline.paragraphs(outline.section(id)).any(|id| !template::is_filler(outline, id))
            }
            // A label with no value may lead a list of notes.
            BlockKind::Paragraph if lexicon::RevisionNote.opens(text) => outline
                .label(block.span)
                .is_none_or(|(_, value)| value.is_empty() || !template::is_blank_field(outline, id)),
            _ => false,
        }
    })
}
