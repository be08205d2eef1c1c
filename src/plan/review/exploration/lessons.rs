//! Finds general knowledge that is announced as such: what a manual would say, and would say of any project.

use super::entry::{Entry, code_in, own_words};
use crate::plan::review::citations;
use crate::text::{lexicon, path, prose};

/// Tells whether a piece of code is also named in another section.
pub(super) type IsShared<'a> = &'a dyn Fn(&str) -> bool;

/// Whether a section opens with a lesson.
pub(super) fn is_their_section(section: &[Entry]) -> bool {
    let Some((entry, heading)) = section.first().and_then(|it| Some((it, it.headings.first()?))) else {
        return false;
    };
    let words = own_words(heading);
    let text = own_words(&entry.text);
    let is_general = names_a_product(heading)
        || lexicon::Generally.is_in(&text)
        || lexicon::IndefiniteArticle.opens(&text);
    !lexicon::ThisProject.is_in(&words)
        && (lexicon::LessonHeading.is_in(&words) || lexicon::ExplanationHeading.is_in(&words) && is_general)
}

/// "For background, …", "JUnit is a testing framework."
pub(super) fn is_opened_by(sentence: &str) -> bool {
    lexicon::LessonOpening.opens(&own_words(sentence.trim()))
}

/// Whether a sentence turns from a lesson to something that a plan may need.
pub(super) fn is_ended_by(sentence: &str, is_shared: IsShared<'_>) -> bool {
    let words = own_words(sentence);
    citations(sentence).next().is_some()
        || path::bare_paths(sentence).next().is_some()
        || code_in(sentence).any(|code| path::as_path(code).is_some() || is_shared(code))
        || lexicon::ThisProject.is_in(&words)
        || lexicon::Warning.is_in(&words)
        || prose::words(&words).any(|word| word.starts_with(|it: char| it.is_ascii_digit()))
}

/// "How Alembic works". In title case, capitals tell nothing.
fn names_a_product(heading: &str) -> bool {
    let later = || heading.split(' ').skip(1);
    later().any(|word| word.starts_with(char::is_uppercase))
        && later().any(|word| word.len() > 3 && word.starts_with(char::is_lowercase))
}
