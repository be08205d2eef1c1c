//! Clauses, and the words around a keyword that tell a statement from a denial, a condition or a hope.

use super::{first_chars, word_spans};
use crate::text::Span;
use crate::text::lexicon::{self, Meaning};

/// How far a clause is followed from a keyword, in characters, so that the cost of a keyword has a bound.
const REACH: usize = 120;

/// The parts of a text between its punctuation marks, trimmed.
pub fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let parts = std::iter::from_fn(move || {
        let (clause, mut after) = (first_clause(rest), rest[first_clause(rest).len()..].chars());
        rest = after.next().map(|_| after.as_str()).or((!rest.is_empty()).then_some(""))?;
        Some(clause.trim())
    });
    parts.filter(|clause| !clause.is_empty())
}

/// The text up to its first punctuation mark.
pub fn first_clause(text: &str) -> &str {
    let end = text.char_indices().find(|&(at, mark)| ends_a_clause(text, at, mark));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// Whether no noun opens `rest`, which would make the word before it a modifier: "create a PR for review", but
/// not "create a PR template".
pub fn ends_a_phrase(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '*', '_', '\r', '\n']);
    !rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '`')
        || [lexicon::Preposition, lexicon::Joiner, lexicon::Condition, lexicon::Adverb]
            .iter()
            .any(|it| it.opens(rest))
}

/// Whether `rest` opens as a verb's object does: "fixed the crash", but not "a fixed delay".
pub fn opens_an_object(rest: &str) -> bool {
    rest.starts_with('`') || lexicon::Article.opens(rest) || lexicon::Pronoun.opens(rest)
}

impl Meaning {
    /// The clause around each of its phrases in a text.
    pub fn clauses(self, text: &str) -> impl Iterator<Item = Clause<'_>> {
        self.find_all(text).map(move |keyword| Clause::around(text, keyword))
    }
}

/// The clause in which a keyword stands.
#[derive(Debug, Clone, Copy)]
pub struct Clause<'t> {
    pub keyword: &'t str,
    /// Where the keyword stands in the whole text.
    pub span: Span,
    /// Its text before the keyword, trimmed.
    pub before: &'t str,
    /// Its text after the keyword, trimmed.
    pub after: &'t str,
    /// All the text before the clause.
    lead: &'t str,
}

impl<'t> Clause<'t> {
    pub fn around(text: &'t str, keyword: Span) -> Self {
        let mut marks = text[..keyword.start].char_indices().rev().take(REACH);
        let start = match marks.find(|&(at, mark)| ends_a_clause(text, at, mark)) {
            Some((at, mark)) => at + mark.len_utf8(),
            None => keyword.start - super::last_chars(&text[..keyword.start], REACH).len(),
        };
        let after = first_clause(first_chars(&text[keyword.end..], REACH));
        let trim = |part: &'t str| part.trim_matches(|it: char| it.is_whitespace() || "*_\"“”".contains(it));
        let (before, after) = (trim(&text[start..keyword.start]), trim(after));
        Self { keyword: &text[keyword], span: keyword, before, after, lead: &text[..start] }
    }

    /// The last `count` words before the keyword, or fewer where a word such as "but" cuts them off.
    pub fn near(&self, count: usize) -> &'t str {
        let own = word_spans(self.before).rev().take(count);
        let first = own.take_while(|&word| !lexicon::Joiner.is(&self.before[word])).last();
        first.map_or("", |word| &self.before[word.start..])
    }

    /// Whether a phrase stands within `count` words before the keyword, and bears on it.
    pub fn follows(&self, meaning: Meaning, count: usize) -> bool {
        meaning.is_in(self.near(count))
    }

    /// "Has not been fixed", "isn't green", "none of the tests fail".
    pub fn is_denied(&self) -> bool {
        // Where no space parts the words, only a denial right before the keyword surely bears on it.
        if self.keyword.is_ascii() {
            self.follows(lexicon::Denial, 5)
        } else {
            lexicon::Denial.ends(self.before)
        }
    }

    /// "Once it is fixed", "should pass", "if that fails, the plan is abandoned".
    pub fn is_supposed(&self) -> bool {
        self.follows(lexicon::Intent, 3) || self.is_conditional()
    }

    /// Whether a condition opens the clause, or is the clause before it.
    pub fn is_conditional(&self) -> bool {
        let previous =
            self.lead.strip_suffix(',').map(|lead| Self::around(lead, (lead.len()..lead.len()).into()));
        self.follows(lexicon::Condition, REACH) || previous.is_some_and(|it| lexicon::If.opens(it.before))
    }

    pub fn is_asserted(&self) -> bool {
        !self.is_denied() && !self.is_supposed()
    }
}

/// A dot inside `1.2` and a hyphen inside a word end nothing.
pub(super) fn ends_a_clause(text: &str, at: usize, mark: char) -> bool {
    match mark {
        ',' | ';' | ':' | '(' | ')' | '[' | ']' | '—' | '–' | '|' | '。' | '，' | '；' | '：' => true,
        '.' | '!' | '?' => !text[at + 1..].starts_with(char::is_alphanumeric),
        '-' => text[at + 1..].starts_with(' ') && !text[..at].ends_with(char::is_alphanumeric),
        '\n' => text[..at].trim_suffix('\r').ends_with('\n'),
        _ => false,
    }
}
