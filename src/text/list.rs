//! Lists of words or phrases, written as running text.

use super::prose;

/// Entries with a comma between them.
#[derive(Debug, Clone, Copy)]
pub struct List(pub &'static str);

impl List {
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_ascii).filter(|entry| !entry.is_empty())
    }

    /// Whether `word` is one of them.
    pub fn has(self, word: &str) -> bool {
        self.0.contains(word) && self.entries().any(|entry| entry == word)
    }

    /// Whether one stands in `text` as whole words.
    pub fn is_in(self, text: &str) -> bool {
        !text.is_empty() && self.entries().any(|entry| prose::has_phrase(text, entry))
    }

    /// What follows the first entry with which `text` opens.
    pub fn after(self, text: &str) -> Option<&str> {
        // Most texts open with no entry, which their first letter shows without splitting the list into words.
        let first = text.as_bytes().first()?;
        let list = self.0.as_bytes();
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b',', list).map(|comma| comma + 1));
        let alike = starts.filter(|&at| {
            list[at..].trim_ascii_start().first().is_some_and(|it| it.eq_ignore_ascii_case(first))
        });
        alike
            .filter_map(|at| Self(&self.0[at..]).entries().next())
            .find_map(|entry| prose::after_phrase(text, entry))
    }

    pub fn opens(self, text: &str) -> bool {
        self.after(text).is_some()
    }

    /// What stands before the first entry with which `text` ends.
    pub fn before(self, text: &str) -> Option<&str> {
        let mut leads = self.entries().filter_map(|entry| text.strip_suffix(entry));
        leads.find(|lead| !lead.ends_with(|letter: char| letter.is_ascii_alphanumeric()))
    }

    pub fn ends(self, text: &str) -> bool {
        self.before(text).is_some()
    }

    /// `text` from its first word that is none of these.
    pub fn skip(self, text: &str) -> &str {
        let mut rest = text;
        while let Some(after) = self.after(prose::from_first_word(rest)) {
            rest = after;
        }
        rest
    }
}
