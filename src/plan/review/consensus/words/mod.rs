//! The verdict words of a line, and what each does there.

mod sense;

pub(super) use sense::find;

use super::Verdict;
use crate::plan::review::steps::StepId;
use crate::text::Span;
use crate::text::lexicon::{self, Meaning};

const VERDICTS: [(Meaning, Verdict); 4] = [
    (lexicon::Accepting, Verdict::Accept),
    (lexicon::Modifying, Verdict::Modify),
    (lexicon::Rejecting, Verdict::Reject),
    (lexicon::Escalating, Verdict::Escalate),
];

#[derive(Debug, Clone)]
pub struct Word {
    pub verdict: Verdict,
    pub span: Span,
    pub role: Role,
    /// Its clause says nothing else, apart from naming steps.
    pub is_alone: bool,
    /// Its clause is the first of a sentence, or the value of a verdict's field.
    pub opens_a_sentence: bool,
    /// The steps that its clause names: by number, by rank, or by a word of their title.
    pub steps: Vec<StepId>,
    /// Its sentence says only that it goes for all steps, or for the rest.
    pub quantifier: Option<Quantifier>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Emphasised, or alone in a field or at the start of a sentence.
    Label,
    /// Alone after a phrase: "Add a cache: accept". It is a verdict only in a line that names steps.
    Tag,
    /// "2 REJECT"
    Count,
    /// Prose that speaks against a step, or an acceptance that is denied or hedged.
    Objection,
    /// Prose that may be about the code as well: "the import is rejected".
    Unclear,
}

/// "All five steps", "the rest".
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Quantifier {
    pub is_rest: bool,
    pub count: Option<usize>,
    /// Without the word "step", it may be about anything that has just been named.
    pub says_step: bool,
}

/// Whether `text` is one verdict word and nothing else.
pub(super) fn is_verdict(text: &str) -> bool {
    VERDICTS.iter().any(|(meaning, _)| meaning.is(text))
}

impl Word {
    pub fn is_label(&self) -> bool {
        matches!(self.role, Role::Label | Role::Tag)
    }

    /// Whether it names no steps other than these.
    pub fn may_be_about(&self, steps: &[StepId]) -> bool {
        self.steps.is_empty() || self.steps.iter().any(|step| steps.contains(step))
    }
}
