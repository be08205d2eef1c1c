//! Finds general knowledge that is announced as such: what a manual would say, and would say of any project.

use super::entries::{Entry, code_in, own_words};
use crate::plan::review::citations;
use crate::text::path;
use crate::text::pattern::Pattern;

static LESSON_HEADING: Pattern = Pattern::new(
    r"\b(?:in brief|in general|in a nutshell|primer|tutorial|refresher|basics|fundamentals|101|explained|intro(?:duction)? to|crash course|concepts|glossary|best practices)\b|^what (?:is|are)\b",
);
/// These head a description of the project as often as a lesson, which names a product as well.
static EXPLANATION_HEADING: Pattern = Pattern::new(
    r"\bhow .* works?\b|\b(?:background|overview of|notes? (?:on|about))\b|^(?:about|understanding)\b",
);
static SPEAKS_GENERALLY: Pattern =
    Pattern::new(r"\b(?:typically|generally|commonly|by convention|you|your)\b|^an? ");
static OPENS_A_LESSON: Pattern = Pattern::new(
    r"^(?:(?:as|for) background|as a (?:reminder|refresher)|for (?:those|anyone) (?:unfamiliar|new))\b|^[^,]{1,40} is an? (?:[\w/-]+,? ){0,4}(?:framework|library|language|toolkit)\b",
);
static OF_THIS_PROJECT: Pattern = Pattern::new(
    r"\b(?:we|our|us|here|th(?:is|e) (?:repo\w*|project|codebase|plan|team|change)|today|currently|existing|legacy|production)\b",
);
static WARNS: Pattern = Pattern::new(r"\b(?:must|breaks?|never|silently|fails?|was|were)\b|\b\d");

/// Tells whether a piece of code is also named in another section.
pub(super) type IsShared<'a> = &'a dyn Fn(&str) -> bool;

/// Whether a section opens with a lesson.
pub(super) fn is_their_section(section: &[Entry]) -> bool {
    let Some((entry, heading)) = section.first().and_then(|it| Some((it, it.headings.first()?))) else {
        return false;
    };
    let words = own_words(heading);
    let is_general = || names_a_product(heading) || SPEAKS_GENERALLY.is_in(&own_words(&entry.text));
    !OF_THIS_PROJECT.is_in(&words)
        && (LESSON_HEADING.is_in(&words) || EXPLANATION_HEADING.is_in(&words) && is_general())
}

/// "For background, …", "JUnit is a testing framework."
pub(super) fn is_opened_by(sentence: &str) -> bool {
    OPENS_A_LESSON.is_in(&own_words(sentence.trim()))
}

/// Whether a sentence turns from a lesson to something that a plan may need.
pub(super) fn is_ended_by(sentence: &str, is_shared: IsShared<'_>) -> bool {
    let words = own_words(sentence);
    citations(sentence).next().is_some()
        || path::bare_paths(sentence).next().is_some()
        || code_in(sentence).any(|code| path::as_path(code).is_some() || is_shared(code))
        || OF_THIS_PROJECT.is_in(&words)
        || WARNS.is_in(&words)
}

/// "How Alembic works". In title case, capitals tell nothing.
fn names_a_product(heading: &str) -> bool {
    let later = || heading.split(' ').skip(1);
    later().any(|word| word.starts_with(char::is_uppercase))
        && later().any(|word| word.len() > 3 && word.starts_with(char::is_lowercase))
}
