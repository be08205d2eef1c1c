//! Makes a plan's changes on a copy, as they are written, and notices where they write what is there already.
//!
//! Changes that build on one another can leave a result in which none of them shows by itself, and to which
//! they all apply again. So the stretches that they rewrite together are compared, and not only each change.

use super::{Effect, Status, Target};
use crate::plan::edits::{Change, Record, matching, unrecorded};
use crate::text::Span;

pub(super) struct Rehearsal {
    pub content: Option<Vec<u8>>,
    /// One for each change that was made.
    pub records: Vec<Record>,
    /// The first change that could not be made. The later ones were still tried.
    pub first_failure: Option<usize>,
    /// The changes that wrote text at a place that had it from the start.
    pub doubled: Vec<usize>,
}

impl Target<'_> {
    /// Makes the planned changes with these indexes to `start`.
    pub(super) fn rehearse(
        &self,
        start: Option<&[u8]>,
        indexes: impl IntoIterator<Item = usize>,
    ) -> Rehearsal {
        let mut copy = Self::untouched(start.map(<[u8]>::to_vec), self.owner.clone(), self.planned.clone());
        copy.statuses.fill(Status::Pending);
        let start = start.unwrap_or_default();
        let (mut stretches, mut first_failure, mut doubled) = (Stretches::default(), None, Vec::new());
        for index in indexes {
            let Change { edit, repeat, .. } = self.planned[index].1;
            let shows_in = |content| unrecorded::reversal(edit, *repeat, content).is_some();
            if edit.is_insertion() && shows_in(start) && shows_in(copy.bytes()) {
                doubled.push(index);
            }
            let earlier_length = copy.bytes().len();
            match copy.apply(index) {
                Ok(Effect::Applied) => {
                    let replaced = copy.last_span;
                    stretches.add(
                        index,
                        replaced,
                        copy.bytes().len() + replaced.iter().len() - earlier_length,
                    );
                    doubled.extend(stretches.doubling(replaced.start, start, copy.bytes()));
                }
                Ok(Effect::AlreadyApplied) => {}
                Err(_) => first_failure = first_failure.or(Some(index)),
            }
        }
        Rehearsal { content: copy.content, records: copy.records, first_failure, doubled }
    }
}

/// The stretches of a file that a run of changes has rewritten, in order.
#[derive(Debug, Default)]
struct Stretches(Vec<Stretch>);

#[derive(Debug)]
struct Stretch {
    old: Span,
    new: Span,
    changes: Vec<usize>,
}

impl Stretches {
    /// Notes that a change put `length` bytes in the place of `span`. Stretches that touch become one.
    fn add(&mut self, change: usize, span: Span, length: usize) {
        let first = self.0.partition_point(|it| it.new.end < span.start);
        let last = self.0.partition_point(|it| it.new.start <= span.end);
        // Where an offset behind the first `count` stretches was at the start.
        let original = |offset: usize, count: usize| {
            self.0[..count].last().map_or(offset, |it| offset - it.new.end + it.old.end)
        };
        let touched = &self.0[first..last];
        let start = touched.first().map_or(span.start, |it| it.new.start.min(span.start));
        let end = touched.last().map_or(span.end, |it| it.new.end.max(span.end));
        let old = original(start, first)..original(end, last);
        let changes = touched.iter().flat_map(|it| &it.changes).copied().chain([change]).collect();
        let moved = |offset: usize| offset + length - span.iter().len();
        self.0[last..].iter_mut().for_each(|it| it.new = (moved(it.new.start)..moved(it.new.end)).into());
        self.0.splice(first..last, [Stretch { old: old.into(), new: (start..moved(end)).into(), changes }]);
    }

    /// The changes of the stretch at `offset`, if `start` had their text at that place already. Text that they
    /// only kept of what they replaced does not count: it is there before every such change.
    fn doubling(&self, offset: usize, start: &[u8], result: &[u8]) -> &[usize] {
        let Stretch { old, new, changes } = &self.0[self.0.partition_point(|it| it.new.end < offset)];
        let text = &result[*new];
        let reach = text.len().saturating_sub(usize::from(!old.is_empty()));
        let around = old.start.saturating_sub(reach)..start.len().min(old.end + reach);
        // The end of the line above passes for a blank line, whether the change adds one or takes one out.
        let is_twin = |at: usize| match [(start, at), (result, new.start)]
            .map(|(it, at)| matching::is_line_start(it, at))
        {
            [true, false] if at == old.start + 1 => true,
            [false, true] => false,
            _ => at < old.start || old.end < at + text.len(),
        };
        let mut matches = matching::occurrences(&start[around.clone()], text).map(|at| around.start + at);
        if !text.is_empty() && matches.any(is_twin) { changes } else { &[] }
    }
}
