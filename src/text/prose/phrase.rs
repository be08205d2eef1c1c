//! Finds the phrases of the lexicon in a text, as whole words and in any case. The lexicon explains their notation.

use std::sync::OnceLock;

use super::clause::ends_a_clause;
use super::{after_phrase, first_chars, first_clause, from_first_word, last_chars, splits_a_word};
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
        let start = (first..text.len()).find(|&at| phrases.end_of_one_at(text, at) == Some(text.len()))?;
        Some(&text[..start])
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
            let found = (from..text.len())
                .find_map(|start| Some(Span { start, end: phrases.end_of_one_at(text, start)? }))?;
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
    /// For each first byte of a phrase, a bit for each second byte. It rules out nearly every place in a text.
    openings: [u32; 256],
}

/// One word of a phrase.
struct Slot {
    choices: Vec<&'static str>,
    is_optional: bool,
}

impl Phrases {
    fn new(meaning: Meaning) -> Self {
        let slot = |word: &'static str| Slot {
            choices: word.trim_suffix('?').split('|').collect(),
            is_optional: word.ends_with('?'),
        };
        let all: Vec<Vec<Slot>> =
            meaning.entries().map(|entry| entry.split_ascii_whitespace().map(slot).collect()).collect();
        let mut openings = [0; 256];
        for slots in &all {
            let slots = &slots[usize::from(slots[0].choices == ["^"])..];
            let leading = 1 + slots.iter().take_while(|slot| slot.is_optional).count();
            for choice in slots[..leading].iter().flat_map(|slot| &slot.choices) {
                match *choice.trim_suffix('*').as_bytes() {
                    [b'#'] => openings[b'0'.into()..=b'9'.into()].fill(u32::MAX),
                    _ if *choice == "…" => openings.fill(u32::MAX),
                    [first, second, ..] if first.is_ascii() => openings[usize::from(first)] |= bit(second),
                    // A capital may have another first byte, as in Cyrillic.
                    [0x80..=0xff, ..] => openings[0xc0..].fill(u32::MAX),
                    [first, ..] => openings[usize::from(first)] = u32::MAX,
                    [] => unreachable!("the lexicon's test refuses an empty word"),
                }
            }
        }
        (b'A'..=b'Z')
            .for_each(|capital| openings[usize::from(capital)] = openings[usize::from(capital | 0x20)]);
        Self { all, openings }
    }

    #[inline]
    fn end_of_one_at(&self, text: &str, at: usize) -> Option<usize> {
        let bytes = text.as_bytes();
        let second = bytes.get(at + 1).copied().unwrap_or(b' ');
        let may_open = self.openings[usize::from(*bytes.get(at)?)] & bit(second) != 0;
        if may_open && !splits_a_word(text, at) { self.longest_at(text, at) } else { None }
    }

    fn longest_at(&self, text: &str, at: usize) -> Option<usize> {
        text.get(at..)?;
        self.all.iter().filter_map(|slots| end_of(slots, text, at, at)).max().filter(|&end| end > at)
    }
}

/// The same for a letter in either case.
fn bit(byte: u8) -> u32 {
    1 << (byte & 31)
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
        _ => match choice.strip_suffix('*') {
            Some(stem) if text.get(at..at + stem.len())?.eq_ignore_ascii_case(stem) => {
                go_on(run(text, at + stem.len(), char::is_alphanumeric).unwrap_or(at + stem.len()))
            }
            Some(_) => None,
            None if !choice.is_ascii() => {
                let head = first_chars(&text[at..], choice.chars().count());
                head.chars()
                    .flat_map(char::to_lowercase)
                    .eq(choice.chars())
                    .then(|| go_on(at + head.len()))?
            }
            None => go_on(text.len() - after_phrase(&text[at..], choice)?.len()),
        },
    };
    let without_it = slot.is_optional.then(|| end_of(later, text, end, at)).flatten();
    slot.choices.iter().filter_map(of_choice).chain(without_it).max()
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
    let lead = last_chars(&text[..at], LONGEST_PHRASE);
    let mark = lead.char_indices().rfind(|&(_, it)| !it.is_whitespace() && it != '*' && it != '_');
    mark.is_none_or(|(offset, mark)| ends_a_clause(text, at - lead.len() + offset, mark))
}
