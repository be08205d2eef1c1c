//! Turns bytes into text, and byte offsets into lines.

use crate::{Error, ErrorCode, Result};

/// A range of bytes in a file as it is on disk, byte-order mark included.
pub type Span = std::range::Range<usize>;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Accepts UTF-8 with LF or CRLF line ends, and keeps every byte.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let refuse = |message: &str| {
        Error::new(ErrorCode::NotText, message).hint("Save the file as UTF-8 text with LF or CRLF line ends.")
    };
    let text = String::from_utf8(bytes).map_err(|error| {
        refuse("the file is not UTF-8 text")
            .at_line(line_of(error.as_bytes(), error.utf8_error().valid_up_to()))
    })?;
    let bytes = text.as_bytes();
    if let Some(offset) = memchr::memchr(0, bytes) {
        return Err(
            refuse("the file is binary, not UTF-8 text: it holds a NUL byte").at_line(line_of(bytes, offset))
        );
    }
    if memchr::memchr(b'\n', bytes).is_none() && memchr::memchr(b'\r', bytes).is_some() {
        return Err(refuse("the file's lines end in a lone carriage return"));
    }
    Ok(text)
}

/// The offset of the first character after any byte-order mark.
pub fn content_start(text: &str) -> usize {
    text.len() - without_bom(text).len()
}

pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// The line of one offset, from 1. For many offsets use [`Lines`].
pub fn line_of(text: impl AsRef<[u8]>, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_ref()[..offset]).count() + 1
}

/// A last line without a line end counts.
pub fn line_count(bytes: &[u8]) -> usize {
    line_of(bytes, bytes.len()) - usize::from(bytes.last().is_none_or(|&last| last == b'\n'))
}

/// The whole line around an offset, without its line end.
pub fn line_span(text: &str, offset: usize) -> Span {
    let bytes = text.as_bytes();
    let start = memchr::memrchr(b'\n', &bytes[..offset]).map_or_else(|| content_start(text), |at| at + 1);
    let end = memchr::memchr(b'\n', &bytes[offset..]).map_or(text.len(), |at| offset + at).max(start);
    (start..start + text[start..end].trim_end_matches('\r').len()).into()
}

/// The part of `span` without white space at either end.
pub fn trim(text: &str, span: Span) -> Span {
    let inner = text[span].trim_start();
    let start = span.end - inner.len();
    (start..start + inner.trim_end().len()).into()
}

/// An index of line starts.
#[derive(Debug)]
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).collect())
    }

    /// The line of an offset, from 1.
    pub fn number(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
