//! Reads the entries of a `Files` field.

use super::{Act, is_qualified};
use crate::plan::tasks::FileMention;
use crate::text::lexicon;
use crate::text::outline::Outline;

/// What a paragraph's field says is done to each of the paragraph's files.
pub(super) fn acts(outline: &Outline<'_>, mentions: &[FileMention<'_>]) -> Vec<Option<Act>> {
    let block = &outline.blocks[mentions[0].block].span;
    let (mut start, mut open_asides) = (block.start, 0_usize);
    let act = |(index, mention): (usize, &FileMention<'_>)| {
        if !mention.is_in_field {
            return None;
        }
        let before = outline.prose((start.min(mention.span.start)..mention.span.start).into());
        open_asides = (open_asides + before.matches('(').count()).saturating_sub(before.matches(')').count());
        start = mention.span.end;
        let after = outline.prose(
            (start..mentions.get(index + 1).map_or(block.end, |next| next.span.start).max(start)).into(),
        );
        let note = after.lines().next().unwrap_or_default();
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let is_open = lexicon::Or.ends(lead.trim_end_matches(['`', ' '])) || lexicon::Perhaps.is_in(note);
        let is_void = open_asides > 0 || is_open || lexicon::ForLater.is_in(lead) || is_qualified(note);
        Some(mention.act).filter(|&act| act != Act::Mentions && !is_void)
    };
    mentions.iter().enumerate().map(act).collect()
}
