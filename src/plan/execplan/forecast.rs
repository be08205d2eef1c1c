//! Tells words about work to come from a report of work done.

use super::language;
use crate::text::prose;

#[rustfmt::skip]
const UNFINISHED: &[&str] = &[
    "at planning time", "but not executed", "implementation has not begun", "implementation has not started",
    "never executed", "no code has", "no implementation", "only a plan", "plan only", "plan-only",
    "planning only", "planning-only", "work has not started",
    "exist yet", "exists yet",
    "are pending", "in progress", "is pending", "no outcome", "no outcomes",
    "not been implemented", "not begun", "not complete", "not completed", "not implemented", "not started",
    "not yet", "remains pending", "still pending", "under way", "underway",
];
const HOPES: &[&str] = &["anticipated", "desired", "expected", "intended", "planned", "target"];
const HOPED_FOR: &[&str] = &["end", "outcome", "outcomes", "result", "results"];
#[rustfmt::skip]
const FUTURE: &[&str] = &[
    "once complete", "once implemented", "success looks like", "success means", "when complete",
    "when implemented", "will",
];
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "achieved", "added", "built", "complete", "completed", "confirmed", "delivered", "did", "done", "exists",
    "finished", "fixed", "green", "held", "implemented", "improved", "landed", "learned", "matched", "merged",
    "met", "now", "pass", "passed", "passes", "produced", "proved", "ran", "reached", "removed", "shipped",
    "succeeded", "verified", "was", "were", "worked", "works",
];
/// After one of these, a word of result in the same sentence reports nothing.
const CONDITIONS: &[&str] =
    &["after", "be", "if", "no", "not", "nothing", "once", "should", "until", "when", "whether", "will"];

/// Whether masked prose opens by looking ahead, and never reports a result.
pub(super) fn is_forecast(text: &str) -> bool {
    let first = first_sentence(text);
    (prose::opens_with(prose::from_first_word(&first), "pending")
        || prose::has_any(&first, UNFINISHED)
        || language::looks_ahead(&first)
        || promises(&first))
        && !reports_a_result(text)
}

fn reports_a_result(text: &str) -> bool {
    language::reports_a_result(text)
        || prose::sentences(text).any(|span| reports(&prose::one_line(&text[span])))
}

fn first_sentence(text: &str) -> String {
    prose::sentences(text).next().map_or_else(String::new, |span| prose::one_line(&text[span]))
}

/// "The cache will…", "Expected outcomes".
pub(super) fn promises(text: &str) -> bool {
    prose::has_any(text, FUTURE) || names_a_hope(text)
}

pub(super) fn names_a_hope(text: &str) -> bool {
    let opening: Vec<&str> = prose::words(text).take(6).collect();
    opening.windows(2).any(|pair| HOPES.contains(&pair[0]) && HOPED_FOR.contains(&pair[1]))
}

fn reports(sentence: &str) -> bool {
    // "The intended outcome was reached" reports; "the intended outcome is a complete index" does not.
    if names_a_hope(sentence) {
        let goes_on_to_name_it =
            sentence.ends_with(':') || prose::has_any(sentence, &["is a", "is an", "is that", "is to"]);
        if goes_on_to_name_it {
            return false;
        }
    }
    // An order to the author: "Complete this section at the end."
    if prose::opens_with_any(prose::from_first_word(sentence), &["complete this", "at completion"]) {
        return false;
    }
    opens_in_the_past(sentence)
        || sentence.split([';', '—']).any(|clause| {
            let mut asserted = prose::words(clause).take_while(|word| !CONDITIONS.contains(word));
            asserted.any(|word| RESULTS.contains(&word)) || prose::has_any(clause, &["will now", "no longer"])
        })
}

/// "Moved the index to disk."
fn opens_in_the_past(sentence: &str) -> bool {
    let first = prose::words(sentence).find(|word| word.starts_with(char::is_alphabetic) && word.len() > 1);
    first.is_some_and(|word| word.ends_with("ed") && !word.ends_with("eed") && !HOPES.contains(&word))
}
