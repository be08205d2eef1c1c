//! Lists of names, such as programs, options and files, written as running text. Words are in the lexicon.

use super::prose;

/// Entries with a comma between them.
#[derive(Debug, Clone, Copy)]
pub struct List(pub &'static str);

impl List {
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_ascii).filter(|entry| !entry.is_empty())
    }

    /// Whether `name` is one of them.
    pub fn has(self, name: &str) -> bool {
        let (list, name) = (self.0.as_bytes(), name.as_bytes());
        let is_an_entry = |at: usize| {
            list.get(at + name.len()).is_none_or(|&next| next == b',')
                && list[at..].starts_with(name)
                && list[..at].trim_ascii_end().last().is_none_or(|&last| last == b',')
        };
        name.first().is_some_and(|&first| memchr::memchr_iter(first, list).any(is_an_entry))
            && !name.contains(&b',')
    }

    /// Whether one stands in `text` as whole words.
    pub fn is_in(self, text: &str) -> bool {
        self.entries().any(|entry| prose::has_phrase(text, entry))
    }

    pub fn opens(self, text: &str) -> bool {
        self.entries().any(|entry| prose::opens_with(text, entry))
    }
}
