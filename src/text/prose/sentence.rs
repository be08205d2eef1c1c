//! Where sentences end.

use crate::text::{Span, lexicon};

const CLOSERS: [char; 7] = [')', '"', '\'', '”', '’', '_', '*'];

/// The sentences of a text, which tile it.
pub fn sentences(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.trim_start().is_empty())?;
        let sentence = Span { start, end: start + first_sentence(rest).len() };
        start = sentence.end;
        Some(sentence)
    })
}

/// With its closing mark.
pub fn first_sentence(text: &str) -> &str {
    let bytes = text.as_bytes();
    let mut narrow = memchr::memchr3_iter(b'.', b'!', b'?', bytes).map(|at| (at, &text[at + 1..]));
    let ends_it = |(at, after): (usize, &str)| {
        let rest = after.trim_start_matches(CLOSERS);
        let is_abbreviated = || lexicon::Abbreviation.ends(super::last_chars(&text[..at], 7));
        (rest.starts_with(char::is_whitespace) && !is_abbreviated()).then(|| text.len() - rest.len())
    };
    let sentence = &text[..narrow.find_map(ends_it).unwrap_or(text.len())];
    // No space follows a wide mark.
    let wide = if sentence.is_ascii() { None } else { sentence.split_once(['。', '！', '？']) };
    wide.map_or(sentence, |(_, rest)| &sentence[..sentence.len() - rest.trim_start_matches(CLOSERS).len()])
}

pub fn last_sentence(text: &str) -> &str {
    sentences(text).last().map_or("", |span| text[span].trim())
}
