//! Recognises what a template left behind: guidance for the author, and placeholders.

use super::fields::{self, Field};
use crate::text::outline::{BlockId, Outline};
use crate::text::{lexicon, prose};

/// Past this many bytes a paragraph says more than its opening "Pending."
const LONGEST_PLACEHOLDER: usize = 320;
/// In characters, for a field's value or a sentence that only says "nothing yet".
const LONGEST_BLANK: usize = 40;

/// Whether a paragraph says nothing about this plan.
pub(super) fn is_filler(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let block = &outline.blocks[paragraph];
    if outline.raw(paragraph).len() > LONGEST_PLACEHOLDER * 2 {
        return false;
    }
    match outline.label(block.span).filter(|(name, _)| Field::named(name).is_some_and(Field::opens_an_entry))
    {
        // A bare label is a blank to fill in, unless its value follows in another block.
        Some((_, value)) if value.is_empty() => {
            block.parent.is_some_and(|it| outline.blocks[it].end == it + 2)
        }
        // After "Decision:", "record every…" is what was decided, and no guidance.
        Some((_, value)) => {
            let text = outline.prose(value);
            let next_label = fields::find(&text, outline.slice(value)).next();
            is_placeholder(&text[..next_label.map_or(text.len(), |(_, label)| label.start)])
        }
        None => is_filler_text(&outline.block_prose(paragraph)),
    }
}

fn is_filler_text(text: &str) -> bool {
    let words = prose::from_first_word(text);
    // In "log entries are lost", the opening is a subject and no order.
    let is_an_order =
        lexicon::Guidance.after(words).is_some_and(|rest| !lexicon::Auxiliary.opens(rest.trim_start()));
    is_an_order || is_placeholder(text) || lexicon::OrderToWrite.is_in(prose::first_sentence(words))
}

fn is_placeholder(text: &str) -> bool {
    let text = text.trim_matches([' ', '_', '-', '.', '\r', '\n']);
    let words = prose::from_first_word(text);
    let enclosed =
        |opening, closing| text.strip_circumfix(opening, closing).filter(|it: &&str| !it.contains(closing));
    let first = prose::first_sentence(words);
    words.is_empty()
        || lexicon::Blank.is(words)
        || [('<', '>'), ('[', ']'), ('（', '）')]
            .into_iter()
            .any(|(left, right)| enclosed(left, right).is_some())
        || enclosed('(', ')').is_some_and(|aside| lexicon::Writing.is_in(aside) || !aside.is_ascii())
        || (lexicon::Placeholder.opens(words) && words.len() <= LONGEST_PLACEHOLDER)
        || (first.chars().count() <= LONGEST_BLANK && lexicon::NothingYet.is_in(first))
}

/// A label with no value or a placeholder, as in "Speed: TBD", or a state word set in code.
pub(super) fn is_blank_field(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let span = outline.blocks[paragraph].span;
    is_blank_value(outline.slice(outline.label(span).map_or(span, |(_, value)| value)))
}

pub(super) fn is_blank_value(value: &str) -> bool {
    value.len() <= LONGEST_BLANK && is_placeholder(&prose::lower_words(value, " "))
}
