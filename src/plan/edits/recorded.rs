//! Works out which of its recorded changes a file still holds.
//!
//! A file that is exactly as planc once found or left it needs no search. In any other, each change whose
//! result is there is taken back on a copy, newest first, which uncovers the results that it had altered.

use std::borrow::Cow;

use super::matching;
use super::record::{Fingerprint, Owner, Record, Trace};
use super::unrecorded::Reversal;

/// How many of the records a file holds, where it is exactly as it once was.
pub(super) fn count_held(records: &[Record], owner: &Owner, file: Fingerprint) -> Option<usize> {
    let mut counts = (0..=records.len()).filter(|&count| {
        records.get(count).is_some_and(|next| next.found == Some(file))
            || records[..count].last().is_some_and(|last| last.left == Some(file))
    });
    let first = counts.next()?;
    // Changes that cancel out stay applied within a plan. What another plan took back applies again.
    Some(counts.rfind(|&count| owner.owns(&records[count - 1])).unwrap_or(first))
}

/// What a file that was edited since shows of each record.
pub(super) fn trace_all(records: &[Record], content: &[u8]) -> Vec<Trace> {
    let traces = take_back(records.iter(), &mut Cow::Borrowed(content));
    // In a restored file, the place of a later change shows only once the earlier ones are made again.
    let mut again = Cow::Borrowed(content);
    let make_again = |record: &Record| {
        let place = record.restored_at(&again);
        place.inspect(|&it| matching::replace(again.to_mut(), &[it], record.edit.texts().1)).is_some()
    };
    let is_restored = traces.iter().any(|it| *it != Trace::Intact) && records.iter().all(make_again);
    if is_restored { vec![Trace::Gone; records.len()] } else { traces }
}

/// Takes each change that is in `content` out of it, and returns what it showed of each.
pub(super) fn take_back<'r>(
    records: impl DoubleEndedIterator<Item = &'r Record>,
    content: &mut Cow<'_, [u8]>,
) -> Vec<Trace> {
    // What the record that wrote the whole file implies for those before it.
    let mut of_earlier = None;
    let mut traces = Vec::new();
    for record in records.rev() {
        let (trace, reversal) = of_earlier.map_or_else(|| record.trace(content), |trace| (trace, None));
        traces.push(trace);
        match reversal {
            Some(Reversal::Restore { spans, text }) => matching::replace(content.to_mut(), &spans, text),
            Some(Reversal::Remove) => (of_earlier, *content) = (Some(Trace::Gone), Cow::default()),
            Some(Reversal::Unknown) => (of_earlier, *content) = (Some(Trace::Intact), Cow::default()),
            None => {}
        }
    }
    traces.reverse();
    traces
}

/// Drops the records that are gone. A fingerprint stands for exactly the records up to its own, so those after
/// a gap lose theirs.
pub(super) fn forget_gone(records: &mut Vec<Record>, traces: &[Trace]) {
    let (mut traces, mut is_after_gap) = (traces.iter(), false);
    records.retain_mut(|record| {
        let is_gone = traces.next() == Some(&Trace::Gone);
        is_after_gap |= is_gone;
        if is_after_gap {
            (record.found, record.left) = (None, None);
        }
        !is_gone
    });
}
