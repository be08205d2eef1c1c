//! Finds general knowledge that is announced as such: what a manual would say, and would say of any project.

use super::entry::{Entry, own_words};
use crate::plan::review::citations;
use crate::text::{lexicon, path, prose};

/// Whether a section opens with a lesson. "How X works" is as often about the project, so its first words must tell.
pub(super) fn is_their_section(first: &Entry) -> bool {
    let (heading, text) = (own_words(first.headings.first().map_or("", |it| it)), own_words(&first.text));
    let names_a_product =
        heading.split(' ').skip(1).filter(|it| it.starts_with(char::is_uppercase)).count() == 1;
    let is_general = names_a_product || lexicon::IndefiniteArticle.opens(&text);
    !lexicon::ThisProject.is_in(&heading)
        && (lexicon::LessonHeading.is_in(&heading)
            || lexicon::ExplanationHeading.is_in(&heading) && is_general)
}

/// "For background, …", "JUnit is a testing framework."
pub(super) fn is_opened_by(sentence: &str) -> bool {
    lexicon::LessonOpening.opens(&own_words(sentence.trim()))
}

/// Whether a sentence turns from a lesson to something that a plan may need.
pub(super) fn is_ended_by(sentence: &str) -> bool {
    let words = own_words(sentence);
    citations(sentence).next().is_some()
        || path::bare_paths(&sentence.replace('`', " ")).next().is_some()
        || lexicon::ThisProject.is_in(&words)
        || lexicon::Warning.is_in(&words)
        || prose::words(&words).any(|word| word.starts_with(|it: char| it.is_ascii_digit()))
}
