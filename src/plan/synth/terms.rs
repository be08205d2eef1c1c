//! The words of a goal that are worth searching a repository for.

use std::sync::LazyLock;

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};

use crate::text::{lexicon, prose};

/// Every word of a long goal is looked up, once for each search.
static COMMON: LazyLock<HashSet<&str>> = LazyLock::new(|| lexicon::CommonWord.entries().collect());

/// Lower-case stems, and whole identifiers such as `max_depth`, in the order of the text.
pub fn of(text: &str) -> IndexSet<String> {
    with_spellings(text).into_keys().collect()
}

/// Each term with the word that it came from, which is what a reader is shown.
pub fn with_spellings(text: &str) -> IndexMap<String, String> {
    let mut terms = IndexMap::new();
    let mut add = |term: String, word: &str| _ = terms.entry(term).or_insert_with(|| word.to_owned());
    for token in text
        .split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter))
        .map(|token| token.trim_matches(['-', '_']))
    {
        let parts = prose::split_identifier(token);
        if parts.len() > 1 {
            add(token.to_lowercase(), token);
            add(token.to_lowercase().replace('-', "_"), token);
        }
        for word in parts.iter().map(|part| part.to_lowercase()) {
            let letters: Vec<char> = word.chars().collect();
            if letters.iter().any(|&letter| letter >= '\u{2e80}') {
                // These scripts put no space between words.
                letters.windows(2).map(String::from_iter).for_each(|pair| add(pair.clone(), &pair));
            } else if letters.len() > 2
                && word.contains(char::is_alphabetic)
                && !COMMON.contains(word.as_str())
            {
                add(stem(&word).to_owned(), &word);
            }
        }
    }
    terms
}

/// The terms that `text` has only as parts of a longer name, as "age" is of `maxAge`.
pub fn only_in_names(text: &str) -> IndexSet<String> {
    let (names, words): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(|word| {
        word.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|token| prose::split_identifier(token).len() > 1)
    });
    let (parts, alone) = (of(&prose::split_identifier(&names.join(" ")).join(" ")), of(&words.join(" ")));
    &parts - &alone
}

/// A prefix that a word shares with its inflections.
fn stem(word: &str) -> &str {
    let is_long_enough = |stem: &&str| stem.len() >= 4;
    let ending =
        lexicon::Inflection.entries().find_map(|ending| word.strip_suffix(ending).filter(is_long_enough));
    let stem = ending
        .or_else(|| word.strip_suffix('s').filter(|stem| stem.len() >= 3 && !stem.ends_with(['s', 'u'])))
        .unwrap_or(word);
    stem.strip_suffix(['e', 'y']).filter(is_long_enough).unwrap_or(stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_stems_and_whole_identifiers() {
        assert_eq!(
            Vec::from_iter(of("Add rate limiting to parseHTTPDate")),
            ["rate", "limit", "parsehttpdate", "pars", "http", "date"]
        );
        assert_eq!(with_spellings("Sensitive files")["sensitiv"], "sensitive");
        assert_eq!(Vec::from_iter(only_in_names("Cap maxAge at the max")), ["age"]);
    }
}
