//! The labelled fields of a log entry.

use crate::text::{Span, lexicon, prose};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Decision,
    Observation,
    Rationale,
    Date,
    Evidence,
    /// Another field, such as `Impact:`.
    Remark,
    /// A field only where it opens a paragraph, since the word is common in prose.
    Aside,
    /// A field only of an entry that has a label, since it can also open one.
    Sequel,
}

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        let labels = [
            (lexicon::DecisionLabel, Self::Decision),
            (lexicon::ObservationLabel, Self::Observation),
            (lexicon::RationaleLabel, Self::Rationale),
            (lexicon::DateLabel, Self::Date),
            (lexicon::EvidenceLabel, Self::Evidence),
            (lexicon::RemarkLabel, Self::Remark),
            (lexicon::AsideLabel, Self::Aside),
            (lexicon::SequelLabel, Self::Sequel),
        ];
        labels.into_iter().find(|(label, _)| label.is(name)).map(|(_, field)| field)
    }

    pub fn opens_an_entry(self) -> bool {
        matches!(self, Self::Decision | Self::Observation)
    }

    pub fn adds_to_any_entry(self) -> bool {
        !self.opens_an_entry() && self != Self::Sequel
    }
}

/// Each label in masked prose that opens a line or a sentence, with its span up to and with the colon.
/// `written` is the text before it was masked.
pub(super) fn find(text: &str, written: &str) -> impl Iterator<Item = (Field, Span)> {
    // The second is the first byte of a full-width colon.
    memchr::memchr2_iter(b':', 0xef, text.as_bytes()).filter_map(move |colon| {
        let end = text.len() - text[colon..].strip_prefix([':', '：'])?.len();
        let mut lead = text[..colon].trim_end_matches([' ', '_']);
        if lead.ends_with(')') {
            lead = lead[..lead.rfind('(').filter(|&at| colon - at < 200)?].trim_end();
        }
        let starts = prose::word_spans(lead).rev().take(2).map(|word| word.start);
        let (field, start) =
            starts.filter_map(|start| Some((Field::named(&lead[start..])?, start))).last()?;
        // "The release date: soon" holds no label, nor does a wrapped sentence that puts "impact:" first on a line.
        let is_set_off = written.as_bytes()[start].is_ascii_uppercase()
            || !text[..start].trim_end_matches([' ', '_', '\r', '\n']).ends_with(char::is_alphanumeric);
        is_set_off.then_some((field, Span { start, end }))
    })
}

/// The part of `span` without the marks of the label before it, or of the one after it.
pub(super) fn between_labels(source: &str, span: Span) -> Span {
    let inner = source[span].trim_start_matches(['*', '_']).trim_start();
    let start = span.end - inner.len();
    Span { start, end: start + inner.trim_end_matches(['*', '_', '-', ' ', '\t', '\r', '\n']).len() }
}
