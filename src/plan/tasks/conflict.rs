//! Finds the markers that a failed merge leaves in a plan.

use memchr::memmem;

use super::Fault;
use crate::text::outline::{BlockKind, Outline};
use crate::text::source;

/// The first conflict. Markers in a code sample are the plan's subject, and no fault.
pub(super) fn fault(outline: &Outline<'_>) -> Option<Fault> {
    let text = outline.source;
    let last_closing = memmem::find_iter(text.as_bytes(), b"\n>>>>>>>").last()?;
    let is_in_a_sample = |offset: usize| {
        let before = outline.blocks.partition_point(|block| block.span.start <= offset);
        outline.blocks[..before]
            .last()
            .is_some_and(|block| matches!(block.kind, BlockKind::Code { .. }) && block.span.contains(&offset))
    };
    let starts_a_line =
        |offset: usize| offset == source::content_start(text) || text[..offset].ends_with('\n');
    let opening = memmem::find_iter(&text.as_bytes()[..last_closing], b"<<<<<<<")
        .find(|&offset| starts_a_line(offset) && !is_in_a_sample(offset))?;
    Some(Fault::Conflict { span: source::line_span(text, opening) })
}
