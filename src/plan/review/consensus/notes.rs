//! Tells what a review's prose is for, and tidies it for the digest.

use super::words::Word;
use crate::plan::review::{append, citations};
use crate::text::lexicon::{self, Meaning};
use crate::text::{label, prose};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    /// Code or a quotation: kept, but no part of the request.
    pub is_aside: bool,
}

impl Note {
    pub fn prose(text: String) -> Self {
        Self { text, is_aside: false }
    }

    /// Whether it holds more than approval.
    pub(super) fn is_a_reservation(&self) -> bool {
        is_specific(&self.text)
            || !self.is_aside && (self.text.len() > 100 || lexicon::Reservation.is_in(&self.text))
    }
}

/// The text on either side of a label, without the name of its field.
pub(super) fn around<'t>(text: &'t str, label: &Word) -> [&'t str; 2] {
    let before = text[..label.span.start].trim_suffix('`');
    let before = before.trim_end_matches(|letter: char| !letter.is_alphanumeric() && !".`".contains(letter));
    let name = before.rfind(['.', '—', '|']).map_or(0, |at| before.ceil_char_boundary(at + 1));
    let before = if is_verdict_field(&before[name..]) { &before[..name] } else { before };
    [before, text[label.span.end..].trim_start_matches(['*', '_', ']', '`', '.'])]
}

pub(super) fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Without the marks that are left over when a label or a title is taken out of a line.
pub(super) fn tidy(text: &str) -> String {
    let mut tokens: Vec<&str> =
        text.trim_start_matches([':', '—', '–', ',', ';', ')']).trim().split(' ').collect();
    let is_leftover = |token: &&str| !has_words(token) && !token.contains('`');
    while tokens.pop_if(|token| is_leftover(token)).is_some() {}
    let text = tokens.into_iter().skip_while(is_leftover).collect::<Vec<_>>().join(" ");
    let is_unbalanced = text.matches("**").count() % 2 == 1 && !text.contains("/**");
    if is_unbalanced { text.replacen("**", "", 1) } else { text }
}

/// Pieces of prose as one line, each closed by a mark.
pub fn joined<'t>(pieces: impl IntoIterator<Item = &'t str>) -> String {
    let mut line = String::new();
    pieces.into_iter().for_each(|piece| append(&mut line, &tidy(piece)));
    line
}

/// What "Reason: …" gives as the reason.
pub(super) fn reason(text: &str) -> Option<&str> {
    label::label(text).filter(|it| lexicon::ReasonField.is(&it.name)).map(|it| &text[it.value_start..])
}

/// "Verdict", "Final decision:"
pub(super) fn is_verdict_field(text: &str) -> bool {
    prose::words(text).nth(2).is_none()
        && prose::words(text).last().is_some_and(|it| lexicon::VerdictField.is(it))
}

/// A short line that only announces what follows.
pub(super) fn is_lead_in(text: &str) -> bool {
    let is_bold = text.strip_circumfix("**", "**").is_some_and(|it| !it.contains("**"));
    (is_bold || text.trim_end_matches('*').ends_with(':')) && is_bare(text)
}

/// Whether it is too short to be more than a name or a verdict.
pub(super) fn is_bare(text: &str) -> bool {
    prose::words(text).nth(4).is_none() && !text.contains([',', '—']) && !is_specific(text)
}

/// Whether its first words have this meaning.
pub(super) fn opens_with(text: &str, meaning: Meaning) -> bool {
    meaning.opens(prose::from_first_word(text))
}

/// Whether a heading stands above concerns, in which steps are only mentioned.
pub(super) fn is_about_gaps(heading: &str) -> bool {
    opens_with(heading, lexicon::PlanWide) || lexicon::ConcernsHeading.is_in(heading)
}

/// Whether it names code.
pub(super) fn is_specific(text: &str) -> bool {
    text.contains('`') || citations(text).next().is_some()
}
