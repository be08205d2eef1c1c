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
        let is_an_entry = |at: usize| {
            (at == 0 || self.0[..at].trim_ascii_end().ends_with(','))
                && self.0.as_bytes().get(at + name.len()).is_none_or(|&next| next == b',')
        };
        // `contains` is far cheaper to set up than a searcher, and most names are absent.
        !name.contains(',')
            && self.0.contains(name)
            && self.0.match_indices(name).any(|(at, _)| is_an_entry(at))
    }

    /// Whether one stands in `text` as whole words.
    pub fn is_in(self, text: &str) -> bool {
        self.entries().any(|entry| prose::has_phrase(text, entry))
    }

    pub fn opens(self, text: &str) -> bool {
        self.entries().any(|entry| prose::opens_with(text, entry))
    }
}
