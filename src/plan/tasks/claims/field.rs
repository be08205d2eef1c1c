//! Reads the entries of a `Files` field.

use super::{Act, is_redirected, offers_another};
use crate::plan::tasks::{FileMention, Intent};
use crate::text::outline::Outline;
use crate::text::prose;

/// In the note after an entry, these leave it open whether the file changes.
const DOUBTS: [&str; 9] = ["if", "unless", "may", "might", "maybe", "possibly", "verify", "unchanged", "tbd"];
/// Before an entry, these say that the task itself leaves the file alone.
const NO_WORK: [&str; 4] = ["future", "later", "follow-up", "read first"];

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
        let is_an_option = offers_another(note) || prose::words(&before).last() == Some("or");
        let is_no_work = prose::has_any(before.rsplit('\n').next().unwrap_or_default(), &NO_WORK);
        if open_asides > 0
            || is_an_option
            || is_no_work
            || prose::has_any(note, &DOUBTS)
            || is_redirected(note)
        {
            return None;
        }
        match mention.intent {
            Intent::Creates => Some(Act::Creates),
            Intent::Changes => Some(Act::Changes),
            Intent::Deletes => Some(Act::Deletes),
            Intent::Listed => Some(Act::Listed),
            Intent::Mentioned => None,
        }
    };
    mentions.iter().enumerate().map(act).collect()
}
