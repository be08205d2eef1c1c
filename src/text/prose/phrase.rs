//! Finds the phrases of the lexicon in a text, as whole words and in any case. The lexicon explains their notation.

use std::sync::OnceLock;

use super::clause::ends_a_clause;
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
        self.phrases().all.iter().position(|(_, slots)| end_of(slots, text, 0, 0) == Some(text.len()))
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
    all: Vec<(Openings, Vec<Slot>)>,
    /// Those of all its phrases together.
    openings: Openings,
}

/// One word of a phrase.
struct Slot {
    choices: Vec<&'static str>,
    is_optional: bool,
}

/// For each first byte that a phrase may have, a bit for each second byte. It rules out nearly every place in a
/// text. The low five bits of a letter are the same in either case.
struct Openings([u32; 97]);

impl Openings {
    fn of(slots: &[Slot]) -> Self {
        let slots = &slots[usize::from(slots[0].choices == ["^"])..];
        let leading = 1 + slots.iter().take_while(|slot| slot.is_optional).count();
        let mut rows = [0; 97];
        for choice in slots[..leading].iter().flat_map(|slot| &slot.choices) {
            match *choice.trim_suffix('*').as_bytes() {
                _ if *choice == "…" => rows.fill(u32::MAX),
                [b'#'] => (b'0'..=b'9').for_each(|digit| rows[Self::row(digit)] = u32::MAX),
                [first, second, ..] if first.is_ascii() => rows[Self::row(first)] |= 1 << (second & 31),
                [first, ..] => rows[Self::row(first)] = u32::MAX,
                [] => unreachable!("the lexicon's test refuses an empty word"),
            }
        }
        Self(rows)
    }

    /// One for a letter in either case, and the last for all beyond ASCII.
    #[inline]
    fn row(first: u8) -> usize {
        usize::from(first.to_ascii_uppercase().min(96))
    }

    #[inline]
    fn admit(&self, first: u8, second: u8) -> bool {
        self.0[Self::row(first)] >> (second & 31) & 1 == 1
    }
}

impl Phrases {
    fn new(meaning: Meaning) -> Self {
        let slot = |word: &'static str| Slot {
            choices: word.trim_suffix('?').split('|').collect(),
            is_optional: word.ends_with('?'),
        };
        let phrases = meaning.entries().map(|entry| Vec::from_iter(entry.split_ascii_whitespace().map(slot)));
        let all: Vec<_> = phrases.map(|slots| (Openings::of(&slots), slots)).collect();
        let row = |index: usize| all.iter().fold(0, |row, (openings, _)| row | openings.0[index]);
        Self { openings: Openings(std::array::from_fn(row)), all }
    }

    fn first_from(&self, text: &str, from: usize) -> Option<Span> {
        // With `&`, so that the loop has one branch, which is rarely taken.
        let may_open = |&(&[before, first, second], _): &(&[u8; 3], usize)| {
            self.openings.admit(first, second) & !(before.is_ascii_alphabetic() & first.is_ascii_alphabetic())
        };
        let inner = text.as_bytes()[from..].array_windows().zip(from + 1..).filter(may_open);
        let likely = std::iter::once(from).chain(inner.map(|(_, at)| at));
        let last = text.len().checked_sub(1).filter(|&last| last > from);
        likely.chain(last).find_map(|start| Some(Span { start, end: self.end_of_one_at(text, start)? }))
    }

    #[inline]
    fn end_of_one_at(&self, text: &str, at: usize) -> Option<usize> {
        let (first, second) =
            (*text.as_bytes().get(at)?, text.as_bytes().get(at + 1).copied().unwrap_or(b' '));
        if splits_a_word(text, at) || !self.openings.admit(first, second) || !text.is_char_boundary(at) {
            return None;
        }
        let likely = self.all.iter().filter(|(openings, _)| openings.admit(first, second));
        likely.filter_map(|(_, slots)| end_of(slots, text, at, at)).max().filter(|&end| end > at)
    }
}

/// Where a phrase ends whose earlier words end at `end`, and whose next word would start at `at`.
fn end_of(slots: &[Slot], text: &str, end: usize, at: usize) -> Option<usize> {
    let Some((slot, later)) = slots.split_first() else {
        return Some(end);
    };
    let go_on = |end: usize| end_of(later, text, end, past_a_gap(text, end));
    let of_choice = |choice: &&str| match *choice {
        "^" => opens_a_clause(text, at).then(|| end_of(later, text, end, at))?,
        "$" if text[end..at].matches('\n').count() > 1 => go_on(end),
        "$" => text[at..].chars().next().is_none_or(|it| ends_a_clause(text, at, it)).then(|| go_on(end))?,
        "…" => {
            let room = first_clause(first_chars(&text[end..], MOST_SKIPPED));
            let ends = end..=end + room.find('`').unwrap_or(room.len());
            ends.filter(|&end| text.is_char_boundary(end) && !splits_a_word(text, end))
                .filter_map(go_on)
                .max()
        }
        "#" => go_on(run(text, at, |it| it.is_ascii_digit()).filter(|&end| !splits_a_word(text, end))?),
        "`" => go_on(run(text, at, |it| it == '`')?),
        _ => go_on(end_of_word(choice, text, at)?),
    };
    let first = text.as_bytes().get(at).map(u8::to_ascii_lowercase);
    let may_match =
        |choice: &&&str| !choice.as_bytes()[0].is_ascii_lowercase() || Some(choice.as_bytes()[0]) == first;
    let without_it = slot.is_optional.then(|| end_of(later, text, end, at)).flatten();
    slot.choices.iter().filter(may_match).filter_map(of_choice).chain(without_it).max()
}

/// Where a word or a stem ends, if it stands at `at`.
fn end_of_word(word: &str, text: &str, at: usize) -> Option<usize> {
    let stem = word.trim_suffix('*');
    let (head, end) = (text.get(at..at + stem.len())?, at + stem.len());
    let is_in_capitals = || !head.is_ascii() && head.chars().flat_map(char::to_lowercase).eq(stem.chars());
    if !head.eq_ignore_ascii_case(stem) && !is_in_capitals() {
        None
    } else if stem.len() < word.len() {
        run(text, end, char::is_alphanumeric).or(Some(end))
    } else {
        (!splits_a_word(text, end)).then_some(end)
    }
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
