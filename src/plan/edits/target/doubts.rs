//! Holds all that a plan has for one file against that file, before any of it is made.
//!
//! A file that is exactly as planc left it, or exactly what the plan makes of a version in git, is beyond doubt.
//! Of any other, planc forms one view: which changes are in it, and what it was without them. Where a second
//! view fits as well and ends in other content, it refuses.

use std::borrow::Cow;

use super::rehearsal::Rehearsal;
use super::{Status, Target};
use crate::plan::edits::record::{Fingerprint, Record, Trace};
use crate::plan::edits::unrecorded::Reversal;
use crate::plan::edits::{Change, Edit, corrections, matching, recorded, unrecorded};

impl Target<'_> {
    /// Settles the changes that have no record, and refuses those of which planc cannot tell whether they were
    /// made. `versions` is asked only where one may have been, for what the file held earlier, newest first.
    pub fn cross_check(&mut self, versions: impl FnOnce() -> Vec<Vec<u8>>) {
        let unknown = self.with_status(Status::Unknown);
        self.set(&unknown, Status::Pending);
        let may_show = |&index: &usize| unrecorded::may_show(self.edit(index), self.bytes());
        if self.content.is_some() && (self.is_edited || unknown.iter().any(may_show)) {
            let is_all_made = self.statuses.iter().all(|it| *it == Status::Made);
            let history = if is_all_made { History::default() } else { self.replay_on(versions()) };
            if !self.settle_exactly(&history, &unknown) {
                self.settle_by_likeness(&history, &unknown);
            }
        }
        let dropped = corrections::dropped(&self.records, &self.owner, &self.planned);
        let pending = unknown.iter().filter(|&&index| self.statuses[index] == Status::Pending);
        let respaced = unrecorded::respaced(pending.map(|&index| (index, self.edit(index))), self.bytes());
        let is_corrected =
            |&index: &usize| dropped.iter().any(|it| corrections::corrects(self.edit(index), it));
        let corrected: Vec<usize> = unknown.iter().copied().filter(is_corrected).collect();
        if !self.records.iter().any(|record| self.owner.owns(record)) {
            self.set(&respaced, Status::Unclear);
        }
        self.set(&corrected, Status::Corrected);
    }

    fn replay_on(&self, versions: Vec<Vec<u8>>) -> History {
        // Git may keep a file with other line ends than the checkout has.
        let as_checked_out = |bytes: Vec<u8>| match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\r') => {
                matching::in_line_ends_of(self.bytes(), 0, text).as_bytes().into()
            }
            _ => bytes,
        };
        let versions: Vec<Vec<u8>> = versions.into_iter().map(as_checked_out).collect();
        let earlier = versions.iter().map(|it| Some(&it[..])).filter(|it| *it != Some(self.bytes()));
        let no_file = matches!(self.edit(0), Edit::Create { .. }).then_some(None);
        History {
            replays: earlier.chain(no_file).map(|start| self.rehearse(start, self.indexes())).collect(),
            versions: versions.iter().map(|it| Fingerprint::of(it)).collect(),
        }
    }

    /// Settles a file that is exactly what the plan's first changes make of an earlier version.
    fn settle_exactly(&mut self, history: &History, unknown: &[usize]) -> bool {
        let matches = history.replays.iter().filter_map(|replay| {
            let last = replay.records.iter().rfind(|record| record.left == self.fingerprint)?;
            let count = self.planned.iter().position(|(key, _)| *key == last.key)? + 1;
            replay.first_failure.is_none_or(|failure| failure >= count).then_some((count, &replay.content))
        });
        let matches: Vec<_> = matches.collect();
        let Some(&(count, outcome)) = matches.iter().max_by_key(|(count, _)| count) else {
            return false;
        };
        if self.statuses[count..].contains(&Status::Made) {
            return false;
        }
        if matches.iter().any(|(_, other)| *other != outcome) {
            self.set(unknown, Status::Unclear);
        } else if self.is_edited {
            self.statuses[..count].fill(Status::Made);
        } else {
            self.set(&unknown[..unknown.partition_point(|&index| index < count)], Status::Made);
        }
        true
    }

    fn settle_by_likeness(&mut self, history: &History, unknown: &[usize]) {
        let content = self.content.take().unwrap_or_default();
        // The file without the changes that are taken to be in it.
        let mut past = Cow::Borrowed(&content[..]);
        recorded::take_back(self.records.iter().filter(|record| self.owner.owns(record)), &mut past);
        let Rehearsal { first_failure, mut doubled, .. } = self.rehearse(Some(&past), self.indexes());
        let pending = self.with_status(Status::Pending);
        let changes: Vec<&Change> = self.planned.iter().map(|(_, change)| *change).collect();
        let seems_a_start = !doubled.iter().any(|index| unknown.contains(index))
            && !unrecorded::has_other_start(&changes, &past)
            && (first_failure.is_none() || self.rehearse(Some(&content), pending).first_failure.is_none());

        let recorded_count = self.with_status(Status::Made).len();
        let least = if seems_a_start { Trace::Either } else { Trace::Altered };
        self.take_back_by_history(history, unknown, least, &mut past);
        if !seems_a_start {
            self.take_back_by_look(unknown, &mut past);
            // Taking back a later change that was not there after all can conjure up an earlier one's result.
            let could_be_made = |&index: &usize| {
                let edit = self.edit(index);
                !edit.is_insertion() && !matching::locate(&content, edit.texts().0).0.is_empty()
            };
            let made = unknown.iter().copied().filter(|&index| self.is_applied(index));
            self.set(&made.filter(could_be_made).collect::<Vec<_>>(), Status::Unclear);
        }
        let is_inferred = self.with_status(Status::Made).len() > recorded_count;
        if is_inferred {
            doubled = self.rehearse(Some(&past), self.indexes()).doubled;
            doubled.extend(self.rehearse(Some(&content), self.with_status(Status::Pending)).doubled);
        }
        doubled.retain(|index| unknown.contains(index) && self.statuses[*index] == Status::Pending);
        self.set(&doubled, Status::Unclear);
        if (is_inferred || self.is_edited) && self.has_a_second_view(&content, &past) {
            self.statuses.fill(if self.is_edited { Status::EditedSince } else { Status::Unclear });
        }
        self.content = Some(content);
    }

    /// Looks for the changes with the text that would be around them, had they been made to a version in git.
    /// `least` is the weakest trace that counts.
    fn take_back_by_history(
        &mut self,
        history: &History,
        unknown: &[usize],
        least: Trace,
        past: &mut Cow<'_, [u8]>,
    ) {
        // A file that merely holds the text of a new one may have been written by anyone.
        if self.indexes().any(|index| matches!(self.edit(index), Edit::Create { .. })) {
            return;
        }
        let views = history.replays.iter().rev().map(|replay| {
            let was_committed = replay
                .records
                .iter()
                .rposition(|it| it.left.is_some_and(|it| history.versions.contains(&it)));
            let traces = recorded::trace_all(&replay.records, past).into_iter().zip(&replay.records);
            let found = traces.enumerate().filter_map(|(place, (trace, record))| {
                let index = *unknown.iter().find(|&&index| self.planned[index].0 == record.key)?;
                let is_heard = trace >= least || Some(place) <= was_committed;
                let status = match trace {
                    Trace::Intact => Status::Made,
                    Trace::Likely if is_heard && !record.edit.is_insertion() => Status::Made,
                    Trace::Either | Trace::Likely | Trace::Altered if is_heard => Status::Unclear,
                    _ => return None,
                };
                Some((index, status, record))
            });
            found.collect::<Vec<(usize, Status, &Record)>>()
        });
        let made_count =
            |view: &Vec<(usize, Status, _)>| view.iter().filter(|it| it.1 == Status::Made).count();
        let view = views.max_by_key(|view| (made_count(view), view.len())).unwrap_or_default();
        view.iter().for_each(|&(index, status, _)| self.statuses[index] = status);
        recorded::take_back(view.iter().filter(|it| it.1 == Status::Made).map(|it| it.2), past);
    }

    /// Looks for the changes with nothing to go by but the file.
    fn take_back_by_look(&mut self, unknown: &[usize], past: &mut Cow<'_, [u8]>) {
        let mut seen = Vec::new();
        for &index in unknown.iter().rev() {
            let Change { edit, repeat, .. } = self.planned[index].1;
            let reversal = unrecorded::reversal(edit, *repeat, past);
            let Some(reversal) = reversal.filter(|_| self.statuses[index] != Status::Made) else {
                continue;
            };
            let is_convincing = unrecorded::is_convincing(edit, past);
            self.statuses[index] = if is_convincing { Status::Made } else { Status::Unclear };
            seen.push(index);
            if let Reversal::Restore { spans, text } = reversal {
                matching::replace(past.to_mut(), &spans, text);
            }
        }
        let is_partly_made = !seen.is_empty() && self.statuses.contains(&Status::Pending);
        for &index in unknown {
            let Change { edit, has_acceptance, .. } = self.planned[index].1;
            let (old, new) = edit.texts();
            let could_be_either = match self.statuses[index] {
                // An insertion could be made again, so only acceptance commands can vouch for it.
                Status::Made => {
                    seen.contains(&index) && edit.is_insertion() && (is_partly_made || !has_acceptance)
                }
                // What a shortening leaves is there before it and after it.
                _ => is_partly_made && old.contains(new),
            };
            if could_be_either {
                self.statuses[index] = Status::Unclear;
            }
        }
    }

    /// Whether the plan would end in other content, were `content` or `past` its start.
    fn has_a_second_view(&self, content: &[u8], past: &[u8]) -> bool {
        let pending = self.with_status(Status::Pending);
        let is_out_of_order =
            pending.first().is_some_and(|&first| self.statuses[first..].contains(&Status::Made));
        let own = self.rehearse(Some(content), pending);
        let differs =
            |other: &Rehearsal| other.content != own.content || other.first_failure != own.first_failure;
        let afresh = self.rehearse(Some(content), self.indexes());
        let gets_its_source = |&index: &usize| {
            let has_source = |text: &[u8]| !matching::locate(text, self.edit(index).texts().0).0.is_empty();
            has_source(own.content.as_deref().unwrap_or_default()) && !has_source(content)
        };
        (is_out_of_order && self.with_status(Status::Made).iter().any(gets_its_source))
            || (afresh.first_failure.is_none() && afresh.doubled.is_empty() && afresh.content != own.content)
            || (is_out_of_order && differs(&self.rehearse(Some(past), self.indexes())))
    }

    fn with_status(&self, status: Status) -> Vec<usize> {
        self.indexes().filter(|&index| self.statuses[index] == status).collect()
    }

    fn set(&mut self, indexes: &[usize], status: Status) {
        indexes.iter().for_each(|&index| self.statuses[index] = status);
    }
}

/// A file's earlier versions, and what the plan makes of each.
#[derive(Default)]
struct History {
    versions: Vec<Fingerprint>,
    replays: Vec<Rehearsal>,
}
