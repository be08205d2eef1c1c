//! Where sentences end.

use crate::text::{Span, lexicon};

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
    // The last two are the first bytes of the wide marks.
    let is_a_lead = |&(_, byte): &(usize, u8)| matches!(byte, b'.' | b'!' | b'?' | 0xe3 | 0xef);
    for (at, lead) in text.bytes().enumerate().filter(is_a_lead) {
        let Some(after) = text[at..].strip_prefix(['.', '!', '?', '。', '！', '？']) else {
            continue;
        };
        let rest = after.trim_start_matches([')', '"', '\'', '”', '’', '_', '*']);
        let is_abbreviated = || lexicon::Abbreviation.ends(super::last_chars(&text[..at], 8));
        if !lead.is_ascii() || (rest.starts_with(char::is_whitespace) && !is_abbreviated()) {
            return &text[..text.len() - rest.len()];
        }
    }
    text
}

pub fn last_sentence(text: &str) -> &str {
    sentences(text).last().map_or("", |span| text[span].trim())
}
