//! Finds the phrases of the lexicon in a text, as whole words and in any case. The lexicon explains their notation.

use std::sync::OnceLock;

use super::clause::ends_a_clause;
use super::openings::Openings;
use super::{first_chars, first_clause, from_first_word, last_chars, splits_a_word};
use crate::text::Span;
use crate::text::lexicon::Meaning;

/// The most characters that a `…` stands for.
const MOST_SKIPPED: usize = 40;
/// In characters, with its gaps.
const LONGEST_PHRASE: usize = 80;

impl Meaning {
    /// Whether all of `text` is one phrase.
    pub fn is(self, text: &str) -> bool {
        self.after(text) == Some("")
    }

    /// Which of its English phrases `text` is, for a meaning whose phrases are in order.
    pub fn position(self, text: &str) -> Option<usize> {
        self.phrases().all.iter().position(|slots| end_of(slots, text, 0, 0) == Some(text.len()))
    }

    pub fn opens(self, text: &str) -> bool {
        self.after(text).is_some()
    }

    /// What follows the longest phrase with which `text` opens.
    pub fn after(self, text: &str) -> Option<&str> {
        Some(&text[self.phrases().end_of_one_at(text, 0)?..])
    }

    /// `text` from its first word that belongs to no such phrase, with any marks before that word.
    pub fn skip(self, text: &str) -> &str {
        std::iter::successors(Some(text), |rest| self.after(from_first_word(rest))).last().unwrap_or(text)
    }

    pub fn ends(self, text: &str) -> bool {
        self.before(text).is_some()
    }

    /// What stands before the longest phrase with which `text` ends.
    pub fn before(self, text: &str) -> Option<&str> {
        let (phrases, first) = (self.phrases(), text.len() - last_chars(text, LONGEST_PHRASE).len());
        let mut found = std::iter::successors(phrases.first_from(text, first), |it| {
            phrases.first_from(text, it.start + 1)
        });
        Some(&text[..found.find(|it| it.end == text.len())?.start])
    }

    pub fn is_in(self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub fn find(self, text: &str) -> Option<Span> {
        self.find_all(text).next()
    }

    /// From left to right, each as long as it can be, and none overlapping.
    pub fn find_all(self, text: &str) -> impl Iterator<Item = Span> {
        let (phrases, mut from) = (self.phrases(), 0);
        std::iter::from_fn(move || {
            let found = phrases.first_from(text, from)?;
            from = found.end;
            Some(found)
        })
    }

    fn phrases(self) -> &'static Phrases {
        static COMPILED: [OnceLock<Box<Phrases>>; Meaning::ALL.len()] = [const { OnceLock::new() }; _];
        COMPILED[self as usize].get_or_init(|| Box::new(Phrases::new(self)))
    }
}

struct Phrases {
    all: Vec<Vec<Slot>>,
    openings: Openings,
}

/// One word of a phrase.
struct Slot {
    choices: Vec<Choice>,
    is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Word(&'static str),
    Stem(&'static str),
    ClauseStart,
    ClauseEnd,
    Gap,
    Number,
    Code,
}

impl Slot {
    fn new(written: &'static str) -> Self {
        let choice = |written: &'static str| match written {
            "^" => Choice::ClauseStart,
            "$" => Choice::ClauseEnd,
            "…" => Choice::Gap,
            "#" => Choice::Number,
            "`" => Choice::Code,
            _ => written.strip_suffix('*').map_or(Choice::Word(written), Choice::Stem),
        };
        Self {
            choices: written.trim_suffix('?').split('|').map(choice).collect(),
            is_optional: written.ends_with('?'),
        }
    }
}

impl Phrases {
    fn new(meaning: Meaning) -> Self {
        let all = Vec::from_iter(
            meaning.entries().map(|entry| Vec::from_iter(entry.split_ascii_whitespace().map(Slot::new))),
        );
        let mut openings = Openings::default();
        for (phrase, slots) in all.iter().enumerate() {
            let slots = &slots[usize::from(slots[0].choices == [Choice::ClauseStart])..];
            let leading = 1 + slots.iter().take_while(|slot| slot.is_optional).count();
            for choice in slots[..leading].iter().flat_map(|slot| &slot.choices) {
                match *choice {
                    Choice::Word(word) | Choice::Stem(word) => openings.add(phrase, word),
                    Choice::Number => {
                        (0..10).for_each(|digit| openings.add(phrase, &"0123456789"[digit..=digit]))
                    }
                    Choice::Code => openings.add(phrase, "`"),
                    _ => openings.add(phrase, ""),
                }
            }
        }
        Self { all, openings }
    }

    fn first_from(&self, text: &str, from: usize) -> Option<Span> {
        self.openings
            .find_map(text, from, |start| Some(Span { start, end: self.end_of_one_at(text, start)? }))
    }

    fn end_of_one_at(&self, text: &str, at: usize) -> Option<usize> {
        if !self.openings.admit(text, at) || splits_a_word(text, at) || !text.is_char_boundary(at) {
            return None;
        }
        let ends =
            self.openings.phrases_at(text, at).filter_map(|phrase| end_of(&self.all[phrase], text, at, at));
        ends.max().filter(|&end| end > at)
    }
}

/// Where a phrase ends whose earlier words end at `end`, and whose next word would start at `at`.
fn end_of(slots: &[Slot], text: &str, end: usize, at: usize) -> Option<usize> {
    let Some((slot, later)) = slots.split_first() else {
        return Some(end);
    };
    let go_on = |end: usize| end_of(later, text, end, past_a_gap(text, end));
    let is_a_bound = |&end: &usize| !splits_a_word(text, end);
    let mut longest = slot.is_optional.then(|| end_of(later, text, end, at)).flatten();
    for &choice in &slot.choices {
        longest = longest.max(match choice {
            Choice::Word(word) => end_of_word(word, text, at).filter(is_a_bound).and_then(go_on),
            Choice::Stem(stem) => end_of_word(stem, text, at)
                .and_then(|end| go_on(run(text, end, char::is_alphanumeric).unwrap_or(end))),
            Choice::ClauseStart => opens_a_clause(text, at).then(|| end_of(later, text, end, at)).flatten(),
            Choice::ClauseEnd => {
                let is_closed = text[at..].chars().next().is_none_or(|it| ends_a_clause(text, at, it));
                (is_closed || text[end..at].matches('\n').count() > 1).then(|| go_on(end)).flatten()
            }
            Choice::Gap => {
                let room = first_clause(first_chars(&text[end..], MOST_SKIPPED));
                let ends = end..=end + room.find('`').unwrap_or(room.len());
                ends.filter(|&end| text.is_char_boundary(end)).filter(is_a_bound).filter_map(go_on).max()
            }
            Choice::Number => run(text, at, |it| it.is_ascii_digit()).filter(is_a_bound).and_then(go_on),
            Choice::Code => run(text, at, |it| it == '`').and_then(go_on),
        });
    }
    longest
}

/// Where a word ends, if it stands at `at`.
#[inline]
fn end_of_word(word: &str, text: &str, at: usize) -> Option<usize> {
    let (first, wanted) = (text.as_bytes().get(at)?.to_ascii_lowercase(), word.as_bytes()[0]);
    let head = text.get(at..at + word.len()).filter(|_| first == wanted || !first.is_ascii())?;
    let is_in_capitals = || !head.is_ascii() && head.chars().flat_map(char::to_lowercase).eq(word.chars());
    (head.eq_ignore_ascii_case(word) || is_in_capitals()).then_some(at + word.len())
}

/// The end of the characters from `at` on that `belongs` accepts, if there is one.
fn run(text: &str, at: usize, belongs: impl Fn(char) -> bool) -> Option<usize> {
    Some(text.len() - text[at..].trim_start_matches(belongs).len()).filter(|&end| end > at)
}

/// White space and emphasis part two words, and so does one hyphen.
fn past_a_gap(text: &str, at: usize) -> usize {
    match text.as_bytes()[at..] {
        [b'-', next, ..] if next.is_ascii_alphanumeric() => at + 1,
        _ => run(text, at, |it| it.is_whitespace() || it == '*' || it == '_').unwrap_or(at),
    }
}

fn opens_a_clause(text: &str, at: usize) -> bool {
    let mut lead = text[..at].char_indices().rev().take(LONGEST_PHRASE);
    let mark = lead.find(|&(_, it)| !it.is_whitespace() && it != '*' && it != '_');
    mark.is_none_or(|(at, mark)| ends_a_clause(text, at, mark))
}
