//! Running text: its words, sentences and clauses, and the phrases of the [lexicon](super::lexicon) in it.
//!
//! Readers ask their questions here, as in `lexicon::Denial.is_in(text)` or `Clause::around(text, span).is_denied()`.
//! The text is usually masked (see [`super::outline::Outline::prose`]), so that code is not taken for words.

mod clause;
mod display;
mod identifier;
mod openings;
mod phrase;
mod sentence;
#[cfg(test)]
mod tests;

pub use clause::{Clause, clauses, ends_a_phrase, first_clause, opens_an_object};
pub use display::{counted, did_you_mean, first_chars, last_chars, last_lines, one_line, printable, shorten};
pub use identifier::split_identifier;
pub use sentence::{first_sentence, last_sentence, sentences};

use super::Span;

/// The runs of letters and digits.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Where each of the [`words`] stands.
pub fn word_spans(text: &str) -> impl DoubleEndedIterator<Item = Span> {
    words(text).filter_map(|word| text.substr_range(word))
}

/// The text from its first letter, digit or code on: past emphasis, brackets, emoji and dashes.
pub fn from_first_word(text: &str) -> &str {
    text.trim_start_matches(|character: char| !character.is_alphanumeric() && character != '`')
}

/// The words of a name or heading in lower case, joined by `separator`.
pub fn lower_words(text: &str, separator: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for word in words(text) {
        joined.extend([if joined.is_empty() { "" } else { separator }, word]);
    }
    joined.make_ascii_lowercase();
    if joined.is_ascii() { joined } else { joined.to_lowercase() }
}

/// Whether `phrase` stands in `text` as whole words. Both are lower case.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    find_phrase(text, phrase).is_some()
}

pub fn find_phrase(text: &str, phrase: &str) -> Option<usize> {
    // `contains` is far cheaper to set up than a searcher, and most phrases are absent.
    if !text.contains(phrase) {
        return None;
    }
    let starts = text.match_indices(phrase).map(|(at, _)| at);
    starts.filter(|&at| !splits_a_word(text, at)).find(|&at| opens_with(&text[at..], phrase))
}

/// Whether `text` starts with `phrase`, as whole words and in any ASCII case.
pub fn opens_with(text: &str, phrase: &str) -> bool {
    after_phrase(text, phrase).is_some()
}

/// What follows `phrase`, when `text` opens with it.
#[inline]
pub fn after_phrase<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(phrase.len())?;
    (head.eq_ignore_ascii_case(phrase) && !splits_a_word(text, phrase.len())).then_some(rest)
}

/// Only ASCII words have bounds: other scripts inflect their words, or put no space between them.
#[inline]
fn splits_a_word(text: &str, at: usize) -> bool {
    let is_in_a_word = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    at > 0 && is_in_a_word(at - 1) && is_in_a_word(at)
}
