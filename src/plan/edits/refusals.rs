//! Why a change is not made, and what to do about it.

use super::Edit;
use crate::text::{Span, prose, source};
use crate::{Error, Result};

const IF_MADE: &str = "If the change is made, take it out of the plan.";

pub(super) fn edited_since() -> Error {
    Error::refused("this change was applied, and its place was edited since").hint(
        "To go on without it, name the other tasks with --task. To make it again, put its old text back; \
         where that is not enough, delete .planc/applied.",
    )
}

pub(super) fn corrected() -> Error {
    Error::refused("an earlier version of this change was applied, and is still in the file").hint(
        "Take that back with `planc undo`, or put its text in `before`. If both belong, keep both in the plan.",
    )
}

pub(super) fn start_or_result() -> Error {
    Error::refused(
        "cannot tell whether this change was made: it can be, but the file may be its result already",
    )
    .hint(format!("{IF_MADE} If not, add the lines on both sides of it to `before` and `after`."))
}

/// `mismatch` says why the change cannot be made.
pub(super) fn cannot_tell(mismatch: Error) -> Error {
    let message = format!(
        "cannot tell whether this change was made: the file may be its result, and {}",
        mismatch.message
    );
    Error::refused(message).hint(format!("{IF_MADE} {}", mismatch.hint.unwrap_or_default()))
}

/// A plan's text is UTF-8, and would be garbage among text in another encoding.
pub(super) fn check_encoding(content: &[u8], edit: &Edit) -> Result<()> {
    let has_only_foreign_letters =
        || str::from_utf8(content).is_err() && content.utf8_chunks().all(|chunk| chunk.valid().is_ascii());
    let is_wide = [&b"\xff\xfe"[..], b"\xfe\xff"].iter().any(|bom| content.starts_with(bom))
        || (matches!(edit, Edit::Append { .. }) && content.iter().take(4096).any(|&byte| byte == 0));
    let cause = match edit {
        Edit::Create { .. } => return Ok(()),
        _ if is_wide => "the file is UTF-16 or binary",
        _ if !edit.texts().1.is_ascii() && has_only_foreign_letters() => "the file is in another encoding",
        _ => return Ok(()),
    };
    Err(Error::refused(format!("{cause}, and the change's text is UTF-8"))
        .hint("Convert the file to UTF-8 first."))
}

pub(super) fn several_matches(content: &[u8], spans: &[Span]) -> Error {
    const LISTED: usize = 10;
    let lines: Vec<String> =
        spans.iter().take(LISTED).map(|span| source::line_of(content, span.start).to_string()).collect();
    let more = if spans.len() > LISTED { ", …" } else { "" };
    Error::refused(format!(
        "`before` matches {}, at lines {}{more}",
        prose::counted(spans.len(), "time"),
        lines.join(", ")
    ))
    .hint("Add the lines around it until it matches once, or set `all = true` to change every match.")
}
