//! Works out which of a plan's changes a file holds already.
//!
//! A file that is exactly as planc once found or left it needs no search. In any other, each change whose
//! result is there is taken back on a copy, newest first, which uncovers the results that it had altered.

use std::borrow::Cow;

use foldhash::HashMap;

use super::matching::{self, locate};
use super::record::{Fingerprint, Owner, Record, Reversal, Trace};
use super::{Change, Edit, unrecorded};
use crate::text::prose;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// Neither a record nor the file shows it.
    Pending,
    /// It has no record, but the file shows its result.
    Evident,
    /// It has no record, and what looks like its result may have been there from the start.
    Doubtful,
    /// It has no record, and what it and its neighbours add is at that place already.
    Doubled,
    /// It has no record, but the file is what it makes of an earlier version.
    Proven,
    /// It has no record, and seems to be a later version of a change that has one.
    Corrected,
    Recorded,
    /// It has a record, and its place was edited since.
    Altered,
    /// It has a record, and was taken out again.
    Reverted,
}

/// Whether all the recorded text around a change is as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fit {
    Perfect,
    Loose,
}

/// A file, and what is known of it.
pub(super) struct History<'h> {
    pub content: &'h [u8],
    pub fingerprint: Fingerprint,
    pub owner: &'h Owner,
    pub planned: &'h [(String, &'h Change)],
}

impl History<'_> {
    /// The standing of each planned change. Drops the records of changes that the file no longer holds.
    pub fn examine(&self, records: &mut Vec<Record>) -> Vec<Standing> {
        let by_key: HashMap<&str, usize> =
            records.iter().enumerate().map(|(index, record)| (record.key.as_str(), index)).collect();
        let record_of: Vec<Option<usize>> =
            self.planned.iter().map(|(key, _)| by_key.get(key.as_str()).copied()).collect();
        let mut unseen: Vec<usize> = (0..record_of.len()).filter(|&it| record_of[it].is_none()).collect();
        let mut standings = vec![Standing::Pending; self.planned.len()];
        let mut past = Cow::Borrowed(self.content);

        // A change without a record may have been made after the recorded ones, unless this plan wrote last…
        let held = self.records_held(records);
        if !held.and_then(|count| records[..count].last()).is_some_and(|last| self.owner.owns(last)) {
            self.take_back_unrecorded(&unseen, &mut past, &mut standings);
            unseen.retain(|&index| standings[index] == Standing::Pending);
        }
        let recorded = match held {
            None => self.trace_edited(records, &mut past),
            Some(count) => {
                if !unseen.is_empty() {
                    take_back_recorded(&records[..count], self.content, &mut past);
                }
                let standing = |index| if index < count { Standing::Recorded } else { Standing::Reverted };
                (0..records.len()).map(standing).collect()
            }
        };
        for (standing, record) in standings.iter_mut().zip(&record_of) {
            *standing = record.map_or(*standing, |record| recorded[record]);
        }
        // …or before them, but not where they wrote the text that it works on.
        if recorded.contains(&Standing::Recorded) {
            let last = standings.iter().rposition(|&standing| standing == Standing::Recorded);
            unseen.retain(|&index| Some(index) < last || !self.works_on_newer_text(index, &past));
            self.take_back_unrecorded(&unseen, &mut past, &mut standings);
        }
        forget_reverted(records, &recorded);
        standings
    }

    /// The standing of each record in a file that was edited since.
    fn trace_edited(&self, records: &[Record], past: &mut Cow<'_, [u8]>) -> Vec<Standing> {
        let mut without_them = past.clone();
        let traced = take_back_recorded(records, self.content, &mut without_them);
        if traced.iter().all(|&it| it == (Standing::Recorded, Fit::Perfect)) {
            *past = without_them;
            return vec![Standing::Recorded; records.len()];
        }
        let replayed = replay_reverted(records, past);
        let mut traced = take_back_recorded(records, self.content, past);
        replayed.into_iter().for_each(|index| traced[index] = (Standing::Reverted, Fit::Perfect));
        // That a plan's earlier changes are there and later ones gone is believed only where nothing else moved.
        let own = records.iter().zip(&traced).filter(|(record, _)| self.owner.owns(record));
        let mut from_first_held = own.map(|(_, it)| it.0).skip_while(|&it| it != Standing::Recorded);
        let is_mixed = from_first_held.any(|it| it == Standing::Reverted);
        let standing = |(record, &(standing, fit))| {
            if is_mixed && fit == Fit::Loose && self.owner.owns(record) {
                Standing::Altered
            } else {
                standing
            }
        };
        records.iter().zip(&traced).map(standing).collect()
    }

    /// How many of the records the file holds, where it is exactly as it once was.
    fn records_held(&self, records: &[Record]) -> Option<usize> {
        let now = Some(self.fingerprint);
        let mut counts = (0..=records.len()).filter(|&count| {
            records.get(count).is_some_and(|next| next.found == now)
                || records[..count].last().is_some_and(|last| last.left == now)
        });
        let first = counts.next()?;
        // Changes that cancel out stay applied within a plan. What another plan took back applies again.
        Some(counts.rfind(|&count| self.owner.owns(&records[count - 1])).unwrap_or(first))
    }

    fn works_on_newer_text(&self, index: usize, past: &[u8]) -> bool {
        let edit = &self.planned[index].1.edit;
        matches!(edit, Edit::Create { overwrite: true, .. })
            || edit.count_sources(self.content) > edit.count_sources(past)
    }

    fn may_be_written_by(&self, changes: &[usize], text: &str) -> bool {
        changes.iter().any(|&index| self.planned[index].1.edit.texts().1.contains(text.trim_end()))
    }

    fn take_back_unrecorded(&self, indexes: &[usize], past: &mut Cow<'_, [u8]>, standings: &mut [Standing]) {
        let (mut evident, mut doubtful) = (Vec::new(), Vec::new());
        // What a shortening leaves was there before it too, so it cannot vouch for a change to that same text.
        let mut remnants: Vec<&str> = Vec::new();
        // A removal shows only in what it left of an earlier change's result.
        let mut removals: Vec<(usize, &str)> = Vec::new();
        for (place, &index) in indexes.iter().enumerate().rev() {
            let change = self.planned[index].1;
            let (old, new) = change.edit.texts();
            if new.is_empty() && !old.is_empty() {
                removals.push((index, old));
                continue;
            }
            let reduced = reduced(&change.edit, &removals);
            let found = unrecorded::reversal(&change.edit, change.repeat, past)
                .map(|reversal| (reversal, &[][..]))
                .or_else(|| {
                    let (edit, removals) = reduced.as_ref()?;
                    Some((unrecorded::reversal(edit, 0, past)?, &removals[..]))
                });
            let Some((reversal, shown_removals)) = found else {
                // The end of the file cannot be a later append's while an earlier one is missing.
                let is_append = |index: usize| matches!(self.planned[index].1.edit, Edit::Append { .. });
                if is_append(index) {
                    evident.retain(|&later| !is_append(later));
                }
                continue;
            };
            let should_be_gone = || !new.contains(old) && !self.may_be_written_by(&evident, old);
            if !locate(self.content, old).0.is_empty()
                && (should_be_gone() || remnants.iter().any(|it| old.contains(it)))
            {
                continue;
            }
            remnants.extend(old.contains(new).then_some(new));
            evident.push(index);
            evident.extend(shown_removals);
            let Reversal::Restore { spans, text } = reversal else {
                // Taking the later changes back gave the very file that this one writes, which proves them.
                doubtful.clear();
                evident.extend(indexes[..place].iter().filter(|_| matches!(reversal, Reversal::Unknown)));
                break;
            };
            if !shown_removals.is_empty() || !unrecorded::is_convincing(&change.edit, past) {
                doubtful.extend(shown_removals.iter().chain([&index]));
            }
            matching::replace(past.to_mut(), &spans, text);
            // Changes that cancel out look applied in an untouched file too.
            if **past == *self.content {
                evident.clear();
            }
        }
        for index in evident {
            standings[index] = if doubtful.contains(&index) { Standing::Doubtful } else { Standing::Evident };
        }
    }
}

/// The edit as the removals within its result leave it, and those removals. They come newest first.
fn reduced(edit: &Edit, removals: &[(usize, &str)]) -> Option<(Edit, Vec<usize>)> {
    let (old, new) = edit.texts();
    let (mut rest, mut used) = (Cow::Borrowed(new), Vec::new());
    for &(index, removed) in removals.iter().rev() {
        if rest.contains(removed) {
            rest = rest.replacen(removed, "", 1).into();
            used.push(index);
        }
    }
    let has_own_word = || prose::words(&rest).any(|word| !old.contains(word));
    (!used.is_empty() && has_own_word()).then(|| {
        let mut edit = edit.clone();
        let (Edit::Replace { after: text, .. } | Edit::Create { content: text, .. } | Edit::Append { text }) =
            &mut edit;
        *text = rest.into_owned();
        (edit, used)
    })
}

/// Makes each change again that was plainly taken out, since the context of later ones may include its result.
fn replay_reverted(records: &[Record], content: &mut Cow<'_, [u8]>) -> Vec<usize> {
    let mut replayed = Vec::new();
    for (index, record) in records.iter().enumerate() {
        if let Some((span, text)) = record.replay(content) {
            matching::replace(content.to_mut(), &[span], text);
            replayed.push(index);
        }
    }
    replayed
}

fn take_back_recorded(records: &[Record], present: &[u8], past: &mut Cow<'_, [u8]>) -> Vec<(Standing, Fit)> {
    let mut standings = vec![(Standing::Reverted, Fit::Loose); records.len()];
    for (index, record) in records.iter().enumerate().rev() {
        match record.trace(past, present) {
            Trace::Gone => {}
            Trace::Altered => standings[index].0 = Standing::Altered,
            Trace::Intact(Reversal::Restore { spans, text }) => {
                let is_perfect = spans.iter().any(|span| record.is_perfect(record.fit(past, span)));
                standings[index] = (Standing::Recorded, if is_perfect { Fit::Perfect } else { Fit::Loose });
                matching::replace(past.to_mut(), &spans, text);
            }
            Trace::Intact(whole_file) => {
                let first = if matches!(whole_file, Reversal::Unknown) { 0 } else { index };
                standings[first..=index].fill((Standing::Recorded, Fit::Perfect));
                *past = Cow::Borrowed(&[]);
                break;
            }
        }
    }
    standings
}

/// A fingerprint stands for exactly the records up to its own, so those after a gap lose theirs.
fn forget_reverted(records: &mut Vec<Record>, standings: &[Standing]) {
    let (mut standings, mut is_after_gap) = (standings.iter(), false);
    records.retain_mut(|record| {
        let is_reverted = standings.next() == Some(&Standing::Reverted);
        is_after_gap |= is_reverted;
        if is_after_gap {
            (record.found, record.left) = (None, None);
        }
        !is_reverted
    });
}
