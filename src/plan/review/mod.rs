//! What reviewers and implementing agents leave in a plan's folder.

pub mod consensus;
pub mod exploration;
pub mod receipt;
pub mod steps;

use crate::text::{lexicon, path, prose};

/// A `file:line` in prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Citation<'t> {
    /// As it is written, up to its first line number.
    pub text: &'t str,
    pub file: &'t str,
    pub line: usize,
}

pub fn citations(text: &str) -> impl Iterator<Item = Citation<'_>> {
    text.split(|letter: char| letter.is_whitespace() || "`,;\"".contains(letter)).filter_map(|word| {
        let word = word.trim_start_matches(['(', '[', '*']);
        let (file, rest) = word.split_once(':')?;
        let digits = rest.split(|digit: char| !digit.is_ascii_digit()).next()?;
        let is_file =
            path::as_path(file).is_some() || (file.contains('/') && file.contains(char::is_alphabetic));
        Some(Citation {
            text: &word[..file.len() + 1 + digits.len()],
            file,
            line: digits.parse().ok().filter(|_| is_file)?,
        })
    })
}

/// "None.", "Nothing to flag."
fn says_nothing(text: &str) -> bool {
    prose::words(lexicon::NothingToSay.skip(text)).next().is_none()
}

/// Adds a piece of prose to a line, after a mark that closes the piece before.
fn append(line: &mut String, more: &str) {
    if !line.is_empty() && !more.is_empty() {
        let is_closed = line.trim_end_matches(['*', '"']).ends_with(['.', ':', '!', '?', ';', ',']);
        line.push_str(if is_closed { " " } else { "; " });
    }
    line.push_str(more);
}
