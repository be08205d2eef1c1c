//! How firmly the words around some code say that it is a check.
//!
//! All text here is in lower case.

use super::recognition::Purpose;
use crate::plan::tasks::verbs::from_verb;
use crate::text::{lexicon, prose};

/// From the weakest to the firmest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    None,
    /// Only its place speaks for it: alone in a box, after a colon, or in a shell block.
    Place,
    /// "Run …", "… passes".
    Wording,
    /// The same words in an ExecPlan's Validation and Acceptance, which holds steps as well as checks.
    Acceptance,
    /// It stands under a heading such as Success Criteria, or the text says that it must pass.
    Criteria,
    /// A `Run:` field, which holds steps as well as checks.
    RunField,
    /// A `Verify:` field.
    VerifyField,
}

impl Cue {
    /// The weaker the cue, the more plainly the command must be a check.
    pub fn admits(self, purpose: Purpose) -> bool {
        match self {
            Self::None => false,
            Self::Place => purpose == Purpose::Checks,
            Self::Wording => purpose >= Purpose::Inspects,
            Self::Acceptance | Self::Criteria => purpose >= Purpose::Other,
            Self::RunField | Self::VerifyField => true,
        }
    }
}

/// The cue of a field's label. `Some(Cue::None)` is for one whose code is never a check.
pub(super) fn of_label(name: &str) -> Option<Cue> {
    if lexicon::VerifyLabel.is(name) {
        Some(Cue::VerifyField)
    } else if lexicon::RunLabel.is(name) {
        Some(Cue::RunField)
    } else {
        (lexicon::SampleLabel.is(name) || lexicon::GoalLabel.is(name) || is_expectation(name))
            .then_some(Cue::None)
    }
}

pub(super) fn is_expectation(text: &str) -> bool {
    lexicon::ExpectedLabel.opens(prose::from_first_word(text))
}

/// The cue that a statement gives to all of its code, and to a list or block that it introduces.
pub(super) fn of_statement(text: &str) -> Cue {
    let asks_to_run = lexicon::Running.opens(from_verb(text))
        || lexicon::RunningAnywhere.is_in(prose::first_chars(text, 40))
        || lexicon::Run.ends(text.trim_end().trim_end_matches(':'));
    match asks_to_run {
        _ if introduces_checks(text) => Cue::Criteria,
        true => Cue::Wording,
        false => Cue::None,
    }
}

/// "These must pass:", "Confirm that the following succeeds:".
fn introduces_checks(text: &str) -> bool {
    let lead = text.trim_end().strip_suffix(':').map(|lead| lead.trim_end_matches([' ', ')']));
    lead.is_some_and(|lead| lexicon::TheseMustPass.ends(lead)) && !asks_to_write(text)
}

/// The cue that the nearest words give to one piece of inline code; `None` where they rule it out.
pub(super) fn of_neighbours(before: &str, after: &str) -> Option<Cue> {
    let (before, next_words) = (before.trim_end_matches(['`', ' ', '\n']), prose::from_first_word(after));
    if introduces_an_example(before) || before.ends_with("~~") || lexicon::OtherAim.opens(next_words) {
        return None;
    }
    let label = before.strip_suffix([':', '：']);
    let opens_its_line = from_verb(before).is_empty() || (label.is_some() && !asks_to_write(before));
    let closes_its_line = before.ends_with(['(', '（'])
        && matches!(after.trim_matches(['.', '。']), ")" | "）")
        && !asks_to_write(before);
    let states_a_result = lexicon::Showing.opens(next_words)
        || after.trim_start_matches([' ', '—', '-', '(']).starts_with(['>', '≥', '=']);
    let verdict = prose::from_first_word(lexicon::VerdictLink.skip(after));
    let is_offered = ends_in_order_to_run(before)
        || lexicon::ToConfirm.opens(next_words)
        || label.is_some_and(|label| lexicon::VerifyLabel.is(prose::last_sentence(label)))
        || (!after.starts_with('.') && (lexicon::Passing.opens(verdict) || lexicon::WentWell.opens(verdict)));
    // A word right after the code makes it the subject of a sentence about the command.
    let is_subject = after.trim_start().starts_with(char::is_alphabetic);
    Some(if must_pass(before, after) {
        Cue::Criteria
    } else if is_offered || (states_a_result && (opens_its_line || before.ends_with(['.', '。']))) {
        Cue::Wording
    } else if (opens_its_line && !is_subject) || closes_its_line {
        Cue::Place
    } else {
        Cue::None
    })
}

/// Whether the text says outright that a command must pass, which makes a check of any familiar tool or script.
fn must_pass(before: &str, after: &str) -> bool {
    // In "passes the flag on", the word has an object.
    let demands = |text: &str| {
        lexicon::Passing
            .after(prose::from_first_word(lexicon::VerdictLink.skip(text)))
            .is_some_and(prose::ends_a_phrase)
    };
    // "Run it from the root, and expect it to pass."
    let sentence = prose::first_sentence(after).split('`').next().unwrap_or_default();
    let later = lexicon::And.find(sentence).map_or(after, |and| &sentence[and.end..]);
    let is_demanded = match ends_in_order_to_run(before) {
        true => demands(after) || demands(later),
        false => demands(after) && !after.starts_with(['.', ')']) && !asks_to_write(before),
    };
    introduces_checks(before) || (is_demanded && !lexicon::Condition.ends(before))
}

pub(super) fn introduces_an_example(text: &str) -> bool {
    lexicon::Example.ends(text.trim_end_matches([':', ',', ' ', '\n']))
}

/// A step that looks around before the work offers nothing but a plain check.
pub(super) fn within_step(cue: Cue, step: &str) -> Cue {
    let explores = || lexicon::Exploring.opens(from_verb(step)) && !lexicon::Checking.is_in(step);
    if matches!(cue, Cue::Wording | Cue::RunField) && explores() { Cue::Place } else { cue }
}

/// "…, then run", but not "make the hook run".
pub(super) fn ends_in_order_to_run(text: &str) -> bool {
    lexicon::RunOrVerify.before(text).map(str::trim_end).is_some_and(|lead| {
        from_verb(lead).is_empty() || lead.ends_with(['.', ';', ',', ':']) || lexicon::Listing.ends(lead)
    })
}

/// Code after such words is text for a file.
pub(super) fn asks_to_write(text: &str) -> bool {
    lexicon::WritingText.opens(from_verb(text))
}

pub(super) fn is_manual(text: &str) -> bool {
    lexicon::Manual.clauses(prose::first_chars(text, 60)).any(|clause| !clause.follows(lexicon::Denial, 1))
}

/// Whether the text between two commands only lists them together.
pub(super) fn only_joins(text: &str) -> bool {
    prose::words(text).all(|word| lexicon::Listing.is(word)) && !text.contains('.')
}

/// Whether the text between two commands continues a list, perhaps after a note in brackets.
pub(super) fn continues_a_list(text: &str) -> bool {
    let text = text.trim_start_matches(['`', ' ']);
    let past_note = text.strip_prefix(['(', '（']).and_then(|note| note.split_once([')', '）']));
    only_joins(past_note.map_or(text, |(_, rest)| rest))
}
