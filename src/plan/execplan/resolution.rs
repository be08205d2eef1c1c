//! Reads whether a discovery says that it is fixed, or that it is open.

use crate::text::lexicon;
use crate::text::prose::{self, Clause};

/// The entry's last word on the matter stands.
pub(super) fn verdict(text: &str) -> Option<bool> {
    let open = lexicon::StatedOpen.clauses(text).filter(|it| !it.is_denied() && !it.is_conditional());
    let remedies = lexicon::StatedResolution
        .clauses(text)
        .filter(|it| !lexicon::Denial.opens(it.after) && !lexicon::Blank.opens(it.after));
    let verbs = lexicon::Fixed.clauses(text).filter_map(|it| Some((it.span.end, of_verb(&it)?)));
    let verdicts =
        verbs.chain(remedies.map(|it| (it.span.end, true))).chain(open.map(|it| (it.span.end, false)));
    verdicts.max_by_key(|&(end, _)| end).map(|(_, is_resolved)| is_resolved)
}

/// "Fixed" is said of widths too, and "resolved" of paths, so the words around it must show that a problem is meant.
fn of_verb(clause: &Clause<'_>) -> Option<bool> {
    let is_about_a_problem = clause.follows(lexicon::Problem, 4) || clause.follows(lexicon::Pronoun, 4);
    let is_a_verb = prose::ends_a_phrase(clause.after) || prose::opens_an_object(clause.after);
    if clause.is_denied() {
        let is_still_due =
            is_about_a_problem || clause.follows(lexicon::SoFar, 3) || lexicon::Denial.is(clause.before);
        return (is_a_verb && is_still_due && !clause.is_conditional()).then_some(false);
    }
    let is_past =
        clause.before.is_empty() || lexicon::Done.ends(clause.before) || lexicon::Joiner.ends(clause.before);
    let mends_something = lexicon::Mended.is(clause.keyword) && prose::opens_an_object(clause.after);
    (is_a_verb && (is_past || is_about_a_problem || mends_something) && !clause.is_supposed()).then_some(true)
}
