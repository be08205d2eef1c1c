//! The English words that the consensus reader knows, by meaning. A word that is in none of these lists
//! makes no verdict, and excuses none.

use super::Verdict;

/// How the words for each verdict start.
pub const STEMS: [(&str, Verdict); 6] = [
    ("accept", Verdict::Accept),
    ("approv", Verdict::Accept),
    ("modif", Verdict::Modify),
    ("reject", Verdict::Reject),
    ("veto", Verdict::Reject),
    ("escalat", Verdict::Escalate),
];
/// What follows a stem in a word that can be a label. "Rejecting" is only ever prose.
pub const LABEL_ENDINGS: &[&str] = &["", "e", "ed", "y", "ied", "ion", "ions", "ication", "ications"];
/// With a word of [`NEEDS`], these mean MODIFY.
pub const CHANGES: &[&str] =
    &["change", "changes", "revision", "revisions", "edits", "work", "modifications"];
pub const NEEDS: &[&str] = &["need", "needs", "needed", "request", "requested", "requires", "required"];
/// These speak against a step that is named beside them.
pub const PROTESTS: &[&str] = &[
    "blocker",
    "disagree",
    "dropped",
    "mistake",
    "object",
    "objection",
    "oppose",
    "unacceptable",
    "unconvinced",
    "wrong",
];

pub const NEGATIONS: &[&str] =
    &["no", "not", "cannot", "never", "nothing", "none", "without", "withdraw", "withdrawing", "retract"];
/// A negation before one of these does not reach past it.
pub const TURNS: &[&str] = &["and", "but", "except", "i", "so", "than", "we"];
pub const CONDITIONS: &[&str] = &[
    "assuming",
    "conditional",
    "conditionally",
    "contingent",
    "except",
    "if",
    "long",
    "once",
    "only",
    "partially",
    "partly",
    "pending",
    "provided",
    "subject",
    "unless",
    "until",
    "when",
];
/// Before an acceptance, or in its sentence where it runs on, these take it back.
pub const HEDGES: &[&str] = &["apart", "but", "could", "i'd", "i’d", "might", "then", "though", "would"];
/// These mark a verdict as another round's or another person's.
pub const HISTORY: &[&str] = &[
    "claude",
    "claude's",
    "earlier",
    "last",
    "original",
    "originally",
    "planner",
    "planner's",
    "planner’s",
    "previous",
    "previously",
    "prior",
    "was",
    "were",
    "your",
];
pub const UPHOLDS: &[&str] = &["remains", "stands", "still"];

/// Names of a field that holds a verdict.
pub const FIELDS: &[&str] = &[
    "assessment",
    "conclusion",
    "decision",
    "outcome",
    "position",
    "recommendation",
    "result",
    "status",
    "verdict",
];
/// Words that neither narrow a verdict down nor qualify it.
pub const NEUTRAL: &[&str] = &[
    "a",
    "also",
    "an",
    "and",
    "are",
    "as",
    "batch",
    "be",
    "final",
    "for",
    "i",
    "in",
    "is",
    "minor",
    "must",
    "my",
    "no",
    "now",
    "of",
    "plan",
    "recommend",
    "remain",
    "remains",
    "should",
    "step",
    "steps",
    "still",
    "the",
    "them",
    "this",
    "to",
    "we",
    "with",
    "without",
    "written",
];
pub const ALL: &[&str] = &["all", "both", "each", "every", "everything"];
pub const REST: &[&str] = &["else", "other", "others", "remaining", "rest"];

pub const SPEAKERS: &[&str] = &["i", "i'd", "i'm", "i’d", "i’m", "my", "our", "we"];
pub const ORDINALS: &[&str] =
    &["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
/// With these near it, a verdict word is about the review.
pub const PARTS_OF_A_PLAN: &[&str] = &["item", "last", "latter", "plan", "step", "steps", "task", "verdict"];
/// After these, what is rejected may be a step: "reject it", but "reject empty rows".
pub const DEFINITE: &[&str] = &[
    "all", "as", "because", "both", "for", "it", "its", "my", "on", "since", "that", "the", "them", "these",
    "this", "those", "too", "until", "your",
];
/// After "rejected", these say how code does it.
pub const MANNERS: &[&str] = &["before", "early", "if", "when", "with"];
