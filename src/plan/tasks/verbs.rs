//! The verb with which a task opens, and what it does to a file.

use crate::text::{lexicon, prose};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Create,
    /// It makes a file, or puts something into one.
    Add,
    Write,
    Implement,
    Edit,
    Remove,
    Move,
    /// It speaks only of the file that it leads into.
    Connect,
}

impl Verb {
    /// The verb with which `text` opens, and what follows it.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let verbs = [
            (lexicon::Implementing, Self::Implement),
            (lexicon::Creating, Self::Create),
            (lexicon::Adding, Self::Add),
            (lexicon::Authoring, Self::Write),
            (lexicon::Editing, Self::Edit),
            (lexicon::Removing, Self::Remove),
            (lexicon::Moving, Self::Move),
            (lexicon::Connecting, Self::Connect),
        ];
        verbs.into_iter().find_map(|(words, verb)| Some((verb, words.after(text)?)))
    }

    pub fn of(text: &str) -> Option<Self> {
        Self::split(text).map(|(verb, _)| verb)
    }
}

/// A task's text from its first word that is no id, date or mark such as "Step 2:" or "[P]".
pub(in crate::plan) fn from_verb(text: &str) -> &str {
    let is_numbering = |word: &str| {
        word.len() == 1
            || lexicon::Numbering.is(word)
            || (word.contains(|letter: char| letter.is_ascii_digit()) && word != "e2e")
    };
    prose::word_spans(text).find(|&word| !is_numbering(&text[word])).map_or("", |word| &text[word.start..])
}
