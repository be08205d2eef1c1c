//! Follows which stretches of a file a run of changes rewrites.
//!
//! Changes that build on one another can leave a result in which none of them shows by itself, and to which
//! they all apply again. What they add together then stands in the file already.

use crate::plan::edits::matching;
use crate::text::Span;

/// The stretches of a file that a run of changes has rewritten, in order.
#[derive(Debug, Default)]
pub(super) struct Stretches(Vec<Stretch>);

#[derive(Debug)]
struct Stretch {
    old: Span,
    new: Span,
    changes: Vec<usize>,
}

impl Stretches {
    /// Notes that a change put `length` bytes in the place of `span`. Stretches that touch become one.
    pub fn add(&mut self, change: usize, span: Span, length: usize) {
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

    /// The changes of the stretch at `offset`, if they turned `start` into `result` by writing what was at
    /// that place already.
    pub fn doubling(&self, offset: usize, start: &[u8], result: &[u8]) -> &[usize] {
        let Stretch { old, new, changes } = &self.0[self.0.partition_point(|it| it.new.end < offset)];
        let text = &result[*new];
        let around = old.end.saturating_sub(text.len())..start.len().min(old.start + text.len());
        // The end of the line above passes for an added blank line.
        let is_spacing = || matching::unspaced(text) == matching::unspaced(&start[*old]);
        let is_twin = |at: usize| matching::is_line_start(start, around.start + at) || !is_spacing();
        let doubles =
            text.len() > old.iter().len() && matching::occurrences(&start[around.clone()], text).any(is_twin);
        if doubles { changes } else { &[] }
    }
}
