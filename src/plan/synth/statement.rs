//! What one sentence of a goal says by its wording.

use crate::text::{lexicon, prose};

/// The kind of work that a requirement asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Behaviour,
    /// Changes code, and leaves nothing new to test.
    Restructuring,
    Tests,
    Documents,
}

impl Work {
    /// Only the opening counts: "Add a flag and document it" is behaviour.
    pub fn of(requirement: &str) -> Self {
        let words = prose::words(prose::first_chars(requirement, 200)).take(6);
        let opening = words.take_while(|word| !lexicon::ObjectEnd.is(word)).collect::<Vec<_>>().join(" ");
        let writes = |what: lexicon::Meaning| lexicon::Extending.opens(&opening) && what.is_in(&opening);
        if lexicon::Documenting.opens(&opening) || writes(lexicon::AboutDocuments) {
            Self::Documents
        } else if lexicon::Covering.opens(&opening) || writes(lexicon::TestsWritten) {
            Self::Tests
        } else if lexicon::Restructuring.opens(&opening) {
            Self::Restructuring
        } else {
            Self::Behaviour
        }
    }
}

pub fn is_an_order(sentence: &str) -> bool {
    lexicon::Order.opens(sentence)
}

pub fn asks_for_work(sentence: &str) -> bool {
    is_an_order(sentence) || lexicon::Obligation.is_in(sentence)
}

/// Whether it says what must hold, and is no work of its own.
pub fn is_a_limit(sentence: &str) -> bool {
    lexicon::Prohibition.opens(sentence)
        || lexicon::LimitOpening.opens(sentence)
        || (!is_an_order(sentence) && lexicon::Limit.is_in(sentence))
}

/// Whether it only says more about the sentence before it.
pub fn elaborates(sentence: &str) -> bool {
    !asks_for_work(sentence) || lexicon::BackReference.opens(sentence)
}

/// A text that is nothing but `[Something]` or "TBD".
pub fn is_a_placeholder(text: &str) -> bool {
    let inner = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inner.is_some_and(|inner| inner.starts_with(char::is_alphabetic) && !inner.contains(']'))
        || lexicon::ToBeWritten.is(&prose::lower_words(text, " "))
}

pub fn first_sentence(text: &str) -> &str {
    without_stop(prose::first_sentence(text))
}

pub fn before_reason(sentence: &str) -> &str {
    lexicon::Purpose.find(sentence).map_or(sentence, |it| sentence[..it.start].trim_end_matches([',', ' ']))
}

pub fn without_stop(sentence: &str) -> &str {
    Some(sentence.trim().trim_end_matches(['.', '!', ':']))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(sentence)
}

/// List items often start in lower case. Other openings may be names, such as `fd`, and stay.
pub fn capitalised(sentence: &str) -> String {
    match sentence.split_at_checked(1) {
        Some((first, rest)) if is_an_order(sentence) => first.to_uppercase() + rest,
        _ => sentence.to_owned(),
    }
}

/// For use inside a sentence. "API" and `HashMap` keep their capitals.
pub fn uncapitalised(text: &str) -> String {
    let word = prose::words(text).next().unwrap_or_default();
    match text.split_at_checked(1) {
        Some((first, rest)) if !word.chars().skip(1).any(char::is_uppercase) => first.to_lowercase() + rest,
        _ => text.to_owned(),
    }
}

/// At most `most` characters that still read as a phrase: cut before a clause, else after a whole word.
pub fn abridged(text: &str, most: usize) -> &str {
    let head = prose::first_chars(text, most);
    if head.len() == text.len() {
        return text;
    }
    // "If the file is missing, stop" says nothing without its second half.
    let has_condition = lexicon::Condition.opens(text);
    let is_a_cut = |&at: &usize| {
        let (before, after) = (&head[..at], &head[at + 1..]);
        before.ends_with([';', ':'])
            || (before.ends_with(',') && !has_condition)
            || after.starts_with('(')
            || lexicon::ClauseOpening.after(after).is_some_and(|rest| rest.starts_with(' '))
    };
    let clause =
        head.rmatch_indices(' ').map(|(at, _)| at).find(is_a_cut).filter(|&at| at > head.len() / 3 + 1);
    let mut kept = &head[..clause.or_else(|| head.rfind(' ')).unwrap_or(head.len())];
    while let Some((before, _)) = kept.rsplit_once(' ').filter(|(_, last)| lexicon::Dangling.is(last)) {
        kept = before;
    }
    kept.trim_end_matches([',', ';', ':'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opening_gives_the_kind_of_work() {
        for (requirement, expected) in [
            ("Add a flag and update the docs", Work::Behaviour),
            ("Add a test runner", Work::Behaviour),
            ("Fix the failing tests", Work::Behaviour),
            ("Add a regression test for empty carts", Work::Tests),
            ("update docs/carts.md", Work::Documents),
            ("Rename Cart to Basket", Work::Restructuring),
        ] {
            assert_eq!(Work::of(requirement), expected, "{requirement}");
        }
    }

    #[test]
    fn an_abridged_text_ends_on_a_whole_phrase() {
        assert_eq!(abridged("Add a coupon field that accepts codes", 30), "Add a coupon field");
        assert_eq!(abridged("Show totals in the checkout", 22), "Show totals");
        assert_eq!(abridged("ééééé", 3), "ééé");
    }
}
