//! Tells what a review's prose is for, and tidies it for the digest.

use super::vocabulary::FIELDS;
use super::words::Word;
use crate::plan::review::citations;
use crate::text::{label, prose};

/// The text on either side of a label, without the name of its field.
pub(super) fn around<'t>(text: &'t str, label: &Word) -> [&'t str; 2] {
    let before = text[..label.span.start]
        .trim_end_matches(|letter: char| !letter.is_alphanumeric() && !".`".contains(letter));
    let name = before.rfind(['.', '—', '|']).map_or(0, |at| before.ceil_char_boundary(at + 1));
    let before = if is_verdict_field(&before[name..]) { &before[..name] } else { before };
    let before = if label.span.start > 0 && text[..label.span.start].ends_with('`') {
        before.trim_end_matches('`')
    } else {
        before
    };
    [before, text[label.span.end..].trim_start_matches(['*', '_', ']', '`', '.'])]
}

pub(super) fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Without the marks that are left over when a label or a title is taken out of a line.
pub(super) fn tidy(text: &str) -> String {
    let is_leftover = |token: &str| !has_words(token) && !token.contains('`');
    let mut text = text.trim_start_matches([':', '—', '–', ',', ';', ')']).trim();
    while let Some((_, rest)) = text.split_once(' ').filter(|(token, _)| is_leftover(token)) {
        text = rest;
    }
    while let Some((rest, _)) = text.rsplit_once(' ').filter(|(_, token)| is_leftover(token)) {
        text = rest;
    }
    if !has_words(text) {
        return String::new();
    }
    let is_unbalanced = text.matches("**").count() % 2 == 1 && !text.contains("/**");
    if is_unbalanced { text.replacen("**", "", 1) } else { text.to_owned() }
}

/// Pieces of prose as one line, each closed by a mark.
pub fn joined<'t>(pieces: impl IntoIterator<Item = &'t str>) -> String {
    let mut line = String::new();
    for piece in pieces.into_iter().map(tidy).filter(|piece| !piece.is_empty()) {
        if !line.is_empty() {
            let is_closed = line.trim_end_matches(['*', '"']).ends_with(['.', ':', '!', '?', ';', ',']);
            line.push_str(if is_closed { " " } else { "; " });
        }
        line.push_str(&piece);
    }
    line
}

/// What "Reason: …" gives as the reason.
pub(super) fn reason(text: &str) -> Option<&str> {
    const NAMES: [&str; 8] =
        ["reason", "reasoning", "rationale", "why", "note", "notes", "comment", "request"];
    label::label(text).filter(|it| NAMES.contains(&it.name.as_str())).map(|it| &text[it.value_start..])
}

/// "Verdict", "Final decision:"
pub(super) fn is_verdict_field(text: &str) -> bool {
    let is_field = |word: &str| FIELDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    text.len() < 24 && prose::words(text).last().is_some_and(is_field) && prose::words(text).count() <= 2
}

/// Whether a remark only recalls what an earlier round agreed.
pub(super) fn is_settled(text: &str) -> bool {
    prose::has_any(&text.to_lowercase(), &["already", "settled", "unchanged", "agreed"])
}

/// A short line that only announces what follows.
pub(super) fn is_lead_in(text: &str) -> bool {
    let is_bold = text.starts_with("**") && text.ends_with("**") && text.matches("**").count() == 2;
    text.len() < 50 && (is_bold || text.trim_end_matches('*').ends_with(':')) && !is_specific(text)
}

pub(super) fn is_summary(text: &str) -> bool {
    let openings =
        ["overall", "summary", "in summary", "bottom line", "totals", "tally", "verdicts", "legend"];
    prose::opens_with_any(prose::from_first_word(text), &openings)
}

/// Whether a line leaves the steps to speak of the plan.
pub(super) fn is_plan_wide(text: &str) -> bool {
    const OPENINGS: [&str; 10] = [
        "missing",
        "cross",
        "general",
        "other",
        "additional",
        "one gap",
        "gaps",
        "across",
        "no step",
        "ordering",
    ];
    prose::opens_with_any(prose::from_first_word(text), &OPENINGS)
}

/// Whether a heading stands above concerns, in which steps are only mentioned.
pub(super) fn is_about_gaps(heading: &str) -> bool {
    const WORDS: [&str; 7] = ["missing", "concerns", "gaps", "risks", "ownership", "questions", "new step"];
    is_plan_wide(heading) || prose::has_any(&heading.to_lowercase(), &WORDS)
}

/// Whether it names code.
pub(super) fn is_specific(text: &str) -> bool {
    text.contains('`') || citations(text).next().is_some()
}

/// Whether a remark holds more than approval.
pub(super) fn has_reservation(text: &str) -> bool {
    const SIGNS: &[&str] = &[
        "add", "also", "although", "but", "caveat", "consider", "ensure", "however", "if", "minor",
        "missing", "must", "need", "needs", "never", "nit", "not", "note", "optional", "risk", "should",
        "suggest", "though", "worth",
    ];
    is_specific(text) || text.len() > 100 || prose::has_any(&text.to_lowercase(), SIGNS)
}

/// "None.", "Nothing to flag."
pub(super) fn says_nothing(text: &str) -> bool {
    const WORDS: [&str; 10] = ["none", "nothing", "n", "a", "no", "to", "flag", "add", "issues", "concerns"];
    prose::words(text).all(|word| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}
