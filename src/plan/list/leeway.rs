//! What a task's words allow that would otherwise be refused.

use crate::text::list::List;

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
        // A closing tag, such as "(H5)", does not go on with the phrase before it.
        let title =
            title.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).map_or(title, |(words, _)| words);
        let [title, body, surroundings] = [title, body, surroundings].map(plain_words);
        let has = |words: &[String], list: List| words.iter().any(|word| list.has(word));
        let opens_with = |list: List| {
            title.iter().find(|word| word.chars().all(char::is_alphabetic)).is_some_and(|verb| list.has(verb))
        };
        let ends_a_phrase = |list: List| {
            let is_link =
                |next: &String| List("about, and, explaining, for, in, of, on, that, to, with").has(next);
            (0..title.len()).any(|at| list.has(&title[at]) && title.get(at + 1).is_none_or(is_link))
        };
        let expects_red = |words: &[String]| has(words, List("fail, failing, fails, red, tdd"));
        let documents = opens_with(List("describe, document, explain, research"))
            || has(&body, List("changelog, docs, documentation, readme"))
            || ends_a_phrase(List("guide"));
        Self {
            comments: opens_with(List("annotate, comment, document, format, reformat"))
                || ends_a_phrase(List("comment, comments, documentation, formatting"))
                || has(&title, List("docstring, docstrings, godoc, jsdoc, rustdoc, typo, typos")),
            stubs: opens_with(List("skip"))
                || ends_a_phrase(List("structure"))
                || has(&body, List("placeholder, scaffold, scaffolding, skeleton, stub, stubs")),
            documents,
            red_tests: expects_red(&body) || expects_red(&surroundings),
            removals: has(&body, List("delete, deletion, drop, removal, remove, retire")),
        }
    }
}

/// In lower case. A name such as `format_price` stays one word.
fn plain_words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.map(|word| word.trim_matches('_').to_lowercase()).filter(|word| !word.is_empty()).collect()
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
