//! Takes a heading apart: "Task 2a: Add the parser" has a kind, a number and a title.

use crate::text::lexicon::{self, Meaning};
use crate::text::prose;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Heading {
    pub kind: Kind,
    pub number: Option<String>,
    /// Never empty, unless the heading is.
    pub title: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// One piece of work.
    Task,
    /// A stage whose number prefixes the ids under it.
    Phase,
    Category,
    /// How the work above it is checked by commands.
    Criteria,
    /// How a person checks it.
    ManualCriteria,
    #[default]
    Other,
}

const NUMBERED: [(Meaning, Kind); 4] = [
    (lexicon::TaskHeading, Kind::Task),
    (lexicon::PhaseHeading, Kind::Phase),
    (lexicon::CategoryHeading, Kind::Category),
    (lexicon::PartHeading, Kind::Other),
];

impl Heading {
    pub fn parse(text: &str) -> Self {
        let words = prose::from_first_word(text);
        let keyword = NUMBERED.iter().find_map(|&(word, kind)| Some((kind, word.after(words)?)));
        let numbered = match keyword {
            Some((kind, rest)) => split_number(rest.trim_start_matches([' ', '#']))
                .or_else(|| split_letter(rest))
                .map(|it| (kind, it)),
            None => split_number(words)
                .filter(|(number, _)| number.split('.').all(|part| part.len() < 4))
                .map(|it| (Kind::Other, it))
                .or_else(|| split_code(words).filter(|_| words.starts_with('T')).map(|it| (Kind::Task, it))),
        };
        match numbered {
            Some((kind, (number, rest))) => {
                let title =
                    rest.trim_start_matches([' ', '\u{3000}', ':', '：', '、', '.', ')', '-', '–', '—']);
                let title = if text.starts_with("**") { title.trim_matches(['*', ' ', ':']) } else { title };
                Self {
                    kind,
                    number: Some(number.to_owned()),
                    title: if title.is_empty() { text } else { title }.to_owned(),
                }
            }
            None => Self {
                kind: criteria_kind(text).unwrap_or_default(),
                number: None,
                title: text.trim_end_matches(':').to_owned(),
            },
        }
    }

    pub fn is_criteria(&self) -> bool {
        matches!(self.kind, Kind::Criteria | Kind::ManualCriteria)
    }
}

/// Whether a heading or a lead-in line introduces checks, and of which kind.
pub fn criteria_kind(text: &str) -> Option<Kind> {
    let words = || prose::words(text.split('(').next().unwrap_or(text));
    let is_criteria = words().all(|word| lexicon::Criteria.is(word) || lexicon::CriteriaFiller.is(word))
        && (words().any(|word| lexicon::Criteria.is(word))
            || (lexicon::Commands.is_in(text) && !lexicon::Commands.is(text)));
    is_criteria.then(|| if lexicon::Manual.is_in(text) { Kind::ManualCriteria } else { Kind::Criteria })
}

/// Splits an opening `2`, `2.5`, `2a` or `1.X` from what follows.
pub fn split_number(text: &str) -> Option<(&str, &str)> {
    let end =
        text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.').unwrap_or(text.len());
    let number = text[..end].trim_end_matches('.');
    let is_part = |part: &str| {
        let suffix = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
        part == "X"
            || (suffix.len() < part.len() && suffix.len() <= 1 && !suffix.starts_with(char::is_uppercase))
    };
    let rest = &text[end..];
    let stands_alone =
        rest.is_empty() || rest.starts_with([' ', '\t', ':', '：', '、', ')', '*', '\u{a0}', '\u{3000}']);
    (number.starts_with(|letter: char| letter.is_ascii_digit())
        && number.split('.').all(is_part)
        && stands_alone)
        .then_some((number, rest))
}

/// "Phase B: …".
fn split_letter(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (name, rest) =
        text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()));
    let is_name = (1..=3).contains(&name.len()) && !name.contains(char::is_lowercase);
    (is_name && (rest.is_empty() || rest.trim_start().starts_with([':', '.', '-', '–', '—'])))
        .then_some((name, rest))
}

/// Splits an opening `T001`, `T012a`, `T-4`, `T1.2`, `T2-003`, `V4`, `VE1` or `VF` from what follows.
pub(super) fn split_code(text: &str) -> Option<(&str, &str)> {
    fn past_digits(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|letter: char| letter.is_ascii_digit()))
            .filter(|it| it.len() < text.len())
    }
    let rest = match text.strip_prefix("VF") {
        Some(rest) => rest,
        None => {
            let number = ["TASK-", "T-", "T", "VE", "V"].iter().find_map(|it| text.strip_prefix(it))?;
            let mut rest = past_digits(number)?;
            // `T2-003` is one id, but `T001-003` is a range.
            let joints: &[char] =
                if rest.starts_with("-0") && number.len() - rest.len() == 1 { &['-'] } else { &['.'] };
            while let Some(after) = rest.strip_prefix(joints).and_then(past_digits) {
                rest = after;
            }
            rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(rest)
        }
    };
    let ends_there = !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric());
    ends_there.then(|| text.split_at(text.len() - rest.len()))
}
