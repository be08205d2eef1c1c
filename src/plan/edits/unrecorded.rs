//! Tells from a file alone whether a change was made, as in a fresh clone.

use std::borrow::Cow;

use super::matching::{
    self, find_all, find_all_unterminated, lies_inside, occurrences, unspaced, without_final_newline,
};
use super::{Change, Edit};
use crate::text::{Span, prose};

/// How to take back a change whose result is in the file.
pub(super) enum Reversal<'e> {
    Restore {
        spans: Vec<Span>,
        text: &'e str,
    },
    /// The change made the file.
    Remove,
    /// The change overwrote the file, and with it the results of all before it.
    Unknown,
}

/// False where the change cannot be the last that was made to `content`.
pub(super) fn may_show(edit: &Edit, content: &[u8]) -> bool {
    let new = without_final_newline(edit.texts().1);
    new.is_empty() || !find_all(content, new).is_empty()
}

/// Whether some first changes can all be taken back, newest first, which gives another start for the plan.
/// Changes that shorten a file are left out of this, since nearly any file could be what they left.
pub(super) fn has_other_start(changes: &[&Change], content: &[u8]) -> bool {
    (1..=changes.len()).any(|count| {
        let mut past = Cow::Borrowed(content);
        let take_back = |change: &&Change| match reversal(&change.edit, change.repeat, &past) {
            Some(Reversal::Restore { spans, text }) => {
                matching::replace(past.to_mut(), &spans, text);
                true
            }
            _ => false,
        };
        changes[..count].iter().rev().all(take_back) && past.len() <= content.len() && *past != *content
    })
}

/// Those of the numbered edits that insert what the file has with other spacing, as after a formatter.
pub(super) fn respaced<'e>(edits: impl Iterator<Item = (usize, &'e Edit)>, content: &[u8]) -> Vec<usize> {
    let whole = std::cell::LazyCell::new(|| unspaced(content));
    let is_there = |(_, edit): &(usize, &Edit)| {
        let [old, new] = <[&str; 2]>::from(edit.texts()).map(unspaced);
        !old.is_empty() && new.len() > old.len() && occurrences(&whole, &new).next().is_some()
    };
    let insertions = edits.filter(|(_, edit)| edit.is_insertion());
    let others = insertions.filter(is_there).filter(|(_, edit)| !may_show(edit, content));
    others.map(|(index, _)| index).collect()
}

/// A replacement seems applied when `after` is there exactly once and every match of `before` lies inside it.
/// A removal leaves no such sign. `repeat` is how many equal changes come before this one.
pub(super) fn reversal<'e>(edit: &'e Edit, repeat: usize, content: &[u8]) -> Option<Reversal<'e>> {
    match edit {
        Edit::Create { content: text, overwrite } => matching::is_whole(content, text)
            .then_some(if *overwrite { Reversal::Unknown } else { Reversal::Remove }),
        Edit::Append { text } => {
            let span = matching::ends_with(content, text)?;
            // The end of the last line is not an added line.
            let opens_its_line = text.starts_with(['\r', '\n']) && !text.trim().is_empty();
            if !opens_its_line && !matching::is_line_start(content, span.start) {
                return None;
            }
            if find_all(content, text).len() <= repeat {
                return None;
            }
            Some(Reversal::Restore { spans: vec![span], text: "" })
        }
        Edit::Replace { before, after, all } => {
            let (results, sources, text) = matches(content, before, after)?;
            let is_applied =
                (results.len() == 1 || *all) && sources.iter().all(|source| lies_inside(source, &results));
            // `retries = 1` does not show in `retries = 10`.
            let is_credible =
                !sources.is_empty() || results.iter().any(|it| !matching::splits_a_word(content, it));
            (is_applied && is_credible).then_some(Reversal::Restore { spans: results, text })
        }
    }
}

/// Whether the result in `content` can hardly be anything but this change's. `after` standing somewhere is
/// not enough, since a mistyped `before` looks the same.
pub(super) fn is_convincing(edit: &Edit, content: &[u8]) -> bool {
    let (old, new) = edit.texts();
    if matches!(edit, Edit::Create { .. }) {
        return true;
    }
    let ([opening, closing], [removed, added]) = shared_and_own(old, new);
    let content = unspaced(content);
    let has_word = |text: &str| prose::words(text).next().is_some();
    // Counts up to two.
    let count = |text: &str| occurrences(&content, &unspaced(text)).take(2).count();
    if edit.is_insertion() {
        // A line that the file has more than once may well stand at this place by chance.
        return has_word(added) && count(added) == 1 && count(new) == 1;
    }
    // Had `before` a slip in the part that goes, its context would be there twice; in the context, that part
    // would still be there.
    let is_anchored = [opening, closing].into_iter().any(|side| has_word(side) && count(side) == 1);
    let is_gone = unspaced(removed).is_empty()
        || count(removed) == occurrences(&unspaced(new), &unspaced(removed)).count().min(1);
    // What is left of a text without its end was there all along.
    let shows = has_word(added) || [opening, closing].iter().all(|side| !side.trim().is_empty());
    is_anchored && is_gone && shows && count(new) == 1
}

/// The start and the end that two texts share, in whole words, and the rest of each.
pub(super) fn shared_and_own<'t>(old: &'t str, new: &'t str) -> ([&'t str; 2], [&'t str; 2]) {
    let pieces = |text: &'t str| text.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_');
    let length = |(piece, other): (&str, &str)| (piece == other).then_some(piece.len());
    let mut start: usize = pieces(old).zip(pieces(new)).map_while(length).sum();
    if new.starts_with(old) {
        start = old.len();
    }
    let (old_rest, new_rest) = (&old[start..], &new[start..]);
    let end: usize = pieces(old_rest).rev().zip(pieces(new_rest).rev()).map_while(length).sum();
    let (removed, closing) = old_rest.split_at(old_rest.len() - end);
    ([&old[..start], closing], [removed, &new_rest[..new_rest.len() - end]])
}

/// The matches of `after`, where it has any, those of `before`, and `before` as it would have matched.
fn matches<'e>(content: &[u8], before: &'e str, after: &str) -> Option<(Vec<Span>, Vec<Span>, &'e str)> {
    let short_before = without_final_newline(before);
    let adds_blank_line = short_before != before && after.starts_with('\n') && !before.starts_with('\n');
    // The end of the line above is not the blank line that the change adds.
    let is_result = |span: &Span| !adds_blank_line || span.start == 0 || content[span.start - 1] == b'\n';
    let mut results = find_all(content, after);
    results.retain(is_result);
    if !results.is_empty() {
        return Some((results, matching::locate(content, before).0, before));
    }
    if short_before == before {
        return None;
    }
    let mut results = find_all_unterminated(content, without_final_newline(after));
    results.retain(is_result);
    let ends_the_file = results.last()?.end == content.len() && !content.ends_with(b"\n");
    let was_shortened = ends_the_file || find_all(content, before).is_empty();
    was_shortened.then(|| (results, find_all_unterminated(content, short_before), short_before))
}
