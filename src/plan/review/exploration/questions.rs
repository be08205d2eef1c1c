//! Tells open questions from rhetorical and answered ones, and counts each once.

use std::collections::BTreeSet;

use super::entry::{Entry, Shape, own_words};
use crate::plan::review::append;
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
    without_label(&entry.text) != entry.text || entry.headings.iter().any(|heading| is_their_heading(heading))
}

pub(super) fn is_open(entry: &Entry) -> bool {
    let words = own_words(&entry.text);
    let is_settled = entry.shape == Shape::TickedItem
        || entry.text.starts_with("~~")
        || entry.headings.first().is_some_and(|heading| lexicon::Answered.is_in(heading))
        || lexicon::Answered.opens(prose::from_first_word(&words));
    if is_settled || denies_any(entry) || matches!(entry.shape, Shape::Code | Shape::Heading) {
        return false;
    }
    match after_last_question(&words) {
        Some(after) => {
            !lexicon::AnswerOpening.opens(prose::from_first_word(after)) && !lexicon::AnswerLabel.is_in(after)
        }
        None => is_announced(entry) && !words.ends_with(':') || lexicon::Wondering.is_in(&words),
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

/// A question that is asked again in the same words, or in fewer, is joined to the first.
pub(super) fn merged(questions: Vec<String>) -> Vec<String> {
    /// Each question is compared with this many at most, which keeps the time linear.
    const MOST: usize = 200;
    let mut distinct: Vec<(BTreeSet<String>, String)> = Vec::new();
    for question in questions {
        let words = key_words(&question);
        let is_same = |known: &BTreeSet<String>| {
            let (fewer, more) = if known.len() < words.len() { (known, &words) } else { (&words, known) };
            fewer.is_subset(more) && (fewer.len() >= 3 || !fewer.is_empty() && fewer.len() == more.len())
        };
        match distinct.iter_mut().take(MOST).find(|(known, _)| is_same(known)) {
            Some((_, first)) => append(first, &format!("Asked again: {}", without_label(&question))),
            None => distinct.push((words, question)),
        }
    }
    distinct.into_iter().map(|(_, question)| question).collect()
}

fn key_words(question: &str) -> BTreeSet<String> {
    let asked = without_label(question).split('?').next().unwrap_or_default();
    let sentence = prose::last_sentence(asked).to_lowercase();
    prose::words(&sentence).filter(|word| !lexicon::QuestionFiller.is(word)).map(str::to_owned).collect()
}
