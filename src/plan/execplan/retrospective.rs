//! Decides whether an Outcomes section looks back on any work.

use std::ops::Range;

use super::template;
use crate::text::lexicon;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::prose::{self, Clause};

/// The section's first paragraph that is neither a placeholder nor a promise.
pub(super) fn opening(outline: &Outline<'_>, section: Range<BlockId>) -> Option<String> {
    let (mut follows_prompt, mut is_under_hopes) = (false, false);
    let blocks = outline.siblings(section).filter(|&id| {
        is_under_hopes =
            outline.heading_level(id).map_or(is_under_hopes, |_| lexicon::Hope.is_in(outline.raw(id)));
        let is_prompted = std::mem::replace(&mut follows_prompt, is_prompt(outline, id));
        !(is_under_hopes || is_prompted && outline.blocks[id].kind == BlockKind::List)
    });
    let texts = blocks.flat_map(|id| id..outline.blocks[id].end);
    let texts = texts.filter(|&id| matches!(outline.blocks[id].kind, BlockKind::Paragraph | BlockKind::Cell));
    // After "Outcome: not started", what remains is the whole plan.
    let names_the_rest = |id: BlockId| {
        outline.label(outline.blocks[id].span).is_some_and(|it| lexicon::Remaining.is_in(&it.0))
    };
    let first =
        texts.enumerate().find(|&(index, id)| (index == 0 || !names_the_rest(id)) && is_content(outline, id));
    first.map(|(_, id)| outline.block_text(id))
}

fn is_content(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.block_prose(id);
    let first = prose::first_sentence(prose::from_first_word(&text));
    let is_reported = |it: Clause<'_>| {
        it.is_asserted() && !it.follows(lexicon::Relative, 6) && !lexicon::Intent.is_in(it.before)
    };
    let reports_a_result = || lexicon::Happened.clauses(&text).any(is_reported);
    if template::is_filler(outline, id) {
        // "In progress." is a placeholder only until a result is written after it.
        return lexicon::Interim.opens(first) && reports_a_result();
    }
    let looks_ahead = lexicon::Unfinished.is_in(first) || lexicon::Hope.is_in(first);
    !template::is_blank_field(outline, id) && (!looks_ahead || reports_a_result())
}

/// A list under "Pending. Record here:" or "Expected outcomes:" is part of that placeholder.
fn is_prompt(outline: &Outline<'_>, id: BlockId) -> bool {
    let looks_ahead = |it: &lexicon::Meaning| it.is_in(&outline.block_prose(id));
    outline.raw(id).trim_end_matches('*').ends_with([':', '：'])
        && [lexicon::Hope, lexicon::Intent, lexicon::OrderToWrite].iter().any(looks_ahead)
}
