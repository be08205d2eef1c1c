//! What a task's words allow that would otherwise be refused.

use crate::text::lexicon::{self, Meaning};
use crate::text::prose;

#[derive(Debug, Clone, Copy, Default)]
pub struct Leeway {
    /// Comments, or a change of layout.
    pub comments: bool,
    /// Stubs, empty files and skipped tests.
    pub stubs: bool,
    /// Documents, and nothing else.
    pub documents: bool,
    /// New tests that fail until a later task.
    pub red_tests: bool,
    /// Passing tests that are deleted along with the code that they test.
    pub removals: bool,
}

impl Leeway {
    /// Each list only permits, so a wording that is not here fails closed. A word that may also name a feature, as
    /// in "the comments endpoint", counts only as the task's verb or at the end of a phrase.
    pub fn of(title: &str, body: &str, surroundings: &str) -> Self {
        let [title, body, surroundings] = [title, body, surroundings].map(without_names);
        let verb =
            prose::words(&title).find(|word| word.chars().all(char::is_alphabetic)).unwrap_or_default();
        let ends_a_phrase = |noun: Meaning| {
            noun.clauses(&title)
                .any(|it| prose::ends_a_phrase(it.after) || lexicon::Explaining.opens(it.after))
        };
        Self {
            comments: lexicon::Commenting.is(verb)
                || ends_a_phrase(lexicon::Comments)
                || lexicon::DocComments.is_in(&title),
            stubs: lexicon::Skipping.is(verb)
                || ends_a_phrase(lexicon::Structure)
                || lexicon::Stubs.is_in(&body),
            documents: lexicon::Describing.is(verb)
                || ends_a_phrase(lexicon::Guide)
                || lexicon::Documents.is_in(&body),
            red_tests: lexicon::RedTests.is_in(&body) || lexicon::RedTests.is_in(&surroundings),
            removals: lexicon::Removal.is_in(&body),
        }
    }
}

/// A name such as `format_price` holds no word.
fn without_names(text: &str) -> String {
    let is_a_name = |word: &&str| word.trim_matches(|it: char| !it.is_alphanumeric()).contains('_');
    Vec::from_iter(text.split_whitespace().map(|word| if is_a_name(&word) { "name" } else { word })).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feature_that_is_named_like_a_kind_of_work_allows_nothing() {
        for title in [
            "Add format_price",
            "Implement the comments endpoint",
            "Make add skip None",
            "Implement Document upload",
        ] {
            let Leeway { comments, stubs, documents, .. } = Leeway::of(title, title, "");
            assert!(!comments && !stubs && !documents, "{title}");
        }
        assert!(Leeway::of("Add comments to the parser", "", "").comments);
        assert!(Leeway::of("Add lock documentation (H5)", "", "").comments);
        assert!(Leeway::of("Create the project structure", "", "").stubs);
        assert!(Leeway::of("[US1] Document the flag", "", "").documents);
    }
}
