//! Every word that planc knows, by meaning. `english` names the meanings, and `languages` has a table for each
//! other language. [`super::prose`] finds the phrases in a text.
//!
//! Commas part the phrases of a meaning, which are in lower case. In a phrase:
//!
//! | Written | Stands for |
//! |---|---|
//! | a space | white space, emphasis or a hyphen, or nothing beside a mark |
//! | `is\|was` | either word |
//! | `yet?` | that word or none |
//! | `verif*` | any word that starts so |
//! | `…` | a few words of the clause, or none |
//! | `#` and `` ` `` | a number, and a piece of masked code |
//! | `^` and `$` | the start and the end of a clause |

mod english;
mod languages;

pub use english::Meaning::{self, *};

impl Meaning {
    /// Its phrases in every language.
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        let tables = languages::ALL.iter().copied().flatten();
        let others = tables.filter(move |(meaning, _)| *meaning == self).map(|(_, phrases)| *phrases);
        std::iter::once(self.english())
            .chain(others)
            .flat_map(|phrases| phrases.split(','))
            .map(str::trim_ascii)
            .filter(|entry| !entry.is_empty())
    }
}
