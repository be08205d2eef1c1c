//! Tells open questions from rhetorical and answered ones.

use super::entry::{Entry, Shape, own_words};
use crate::text::{label, lexicon, prose};

pub(super) fn is_their_heading(heading: &str) -> bool {
    lexicon::QuestionsHeading.is_in(heading) && !lexicon::Answered.is_in(heading)
}

/// "Q2: Is it public?" without its "Q2:".
pub(super) fn without_label(text: &str) -> &str {
    let asks = |name: &str| {
        lexicon::QuestionLabel.is(name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end())
    };
    let label = label::label(text).filter(|it| asks(&it.name) && !lexicon::Answered.is_in(&it.name));
    label.map_or(text, |label| &text[label.value_start..])
}

/// "None.", where questions were expected.
pub(super) fn denies_any(entry: &Entry) -> bool {
    let words = own_words(without_label(&entry.text));
    let is_expected = is_announced(entry) || lexicon::QuestionsHeading.is_in(&words);
    is_expected && !words.contains('?') && lexicon::NoQuestions.opens(prose::from_first_word(&words))
}

fn is_announced(entry: &Entry) -> bool {
    without_label(&entry.text) != entry.text
        || entry.headings.iter().take_while(|it| !it.contains('?')).any(|it| is_their_heading(it))
}

pub(super) fn is_open(entry: &Entry) -> bool {
    let words = own_words(&entry.text);
    let is_settled = entry.shape == Shape::TickedItem
        || entry.text.starts_with("~~")
        || entry.headings.first().is_some_and(|heading| lexicon::Answered.is_in(heading))
        || lexicon::Answered.opens(prose::from_first_word(&words));
    if is_settled || denies_any(entry) || entry.shape == Shape::Code {
        return false;
    }
    match after_last_question(&words) {
        Some(after) => {
            !lexicon::AnswerOpening.opens(prose::from_first_word(after)) && !lexicon::AnswerLabel.is_in(after)
        }
        None => is_announced(entry) && entry.shape != Shape::Heading && !words.ends_with(':'),
    }
}

/// A question mark in a URL, an operator or a quoted message asks nothing.
fn after_last_question(words: &str) -> Option<&str> {
    words.rmatch_indices('?').find_map(|(at, _)| {
        let (before, after) = (&words[..at], &words[at + 1..]);
        let ends_sentence = after.is_empty() || after.starts_with([' ', ')', ';', '_']);
        (ends_sentence && !before.ends_with([' ', '(', '?'])).then_some(after)
    })
}
