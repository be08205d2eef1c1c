//! A spec's name, from its goal.

use crate::text::{lexicon, prose};
use crate::{Error, Result};

const MOST_WORDS: usize = 4;
const LONGEST: usize = 30;

/// `None` where the goal has no word that says anything.
pub fn infer(goal: &str) -> Option<String> {
    let mut plain = deunicode::deunicode(prose::first_chars(goal, 500)).to_lowercase();
    // "where users can't reset" is about the reset.
    if let Some(clause) = lexicon::WhereOrWhen.find(&plain) {
        let denial = lexicon::Denial.find(&plain[clause.end..]).map_or(0, |it| it.end);
        plain.replace_range(clause.start..clause.end + denial, "");
    }
    plain.retain(|letter| letter != '\'');
    let mut words: Vec<&str> = prose::words(&plain).filter(|word| !lexicon::NameFiller.is(word)).collect();
    words.truncate(MOST_WORDS);
    if words.join("-").len() > LONGEST {
        for word in &mut words {
            *word = lexicon::ShortForm
                .entries()
                .find_map(|it| it.strip_prefix(*word)?.strip_prefix(' '))
                .unwrap_or(word);
        }
    }
    while words.len() > 1 && words.join("-").len() > LONGEST {
        words.pop();
    }
    Some(prose::first_chars(&words.join("-"), LONGEST).to_owned()).filter(|name| !name.is_empty())
}

/// The loops that read a spec accept only `[a-z0-9-]+`.
pub fn check(name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    if name.starts_with(is_plain) && name.len() <= 100 && name.chars().all(|it| is_plain(it) || it == '-') {
        return Ok(());
    }
    let nearest = prose::lower_words(&deunicode::deunicode(prose::first_chars(name, LONGEST)), "-");
    let example = if nearest.is_empty() { "my-spec" } else { &nearest };
    Err(Error::invalid(format!("{name:?} cannot name a spec"))
        .hint(format!("Use lower-case letters, digits and `-`, as in {example}.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_the_goals_first_telling_words() {
        for (goal, expected) in [
            ("Build a new CSV export for the café", Some("build-csv-export-cafe")),
            ("Fix the sync bug when phones don't upload photos", Some("fix-sync-bug-upload")),
            ("Add shop authentication with SSO", Some("add-shop-authentication-sso")),
            ("Simplify authentication helpers for better testing", Some("simplify-auth-helpers-test")),
            (&"x".repeat(40), Some(&*"x".repeat(30))),
            ("to the, and", None),
        ] {
            assert_eq!(infer(goal).as_deref(), expected);
        }
    }
}
