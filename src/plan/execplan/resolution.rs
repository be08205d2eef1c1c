//! Reads whether a discovery says that it is fixed, or that it is open.

use crate::text::lexicon;
use crate::text::prose::{self, Clause};

/// The entry's last word on the matter stands.
pub(super) fn verdict(text: &str) -> Option<bool> {
    let open = lexicon::StatedOpen.clauses(text).filter(|it| !it.is_denied() && !it.is_conditional());
    let is_known = |it: &Clause<'_>| !lexicon::Denial.opens(it.after) && !lexicon::Blank.opens(it.after);
    let remedies = lexicon::StatedResolution.clauses(text).filter(is_known);
    let verbs = lexicon::Fixed.clauses(text).filter_map(|it| Some((it.span.end, of_verb(&it)?)));
    let verdicts =
        verbs.chain(remedies.map(|it| (it.span.end, true))).chain(open.map(|it| (it.span.end, false)));
    verdicts.max_by_key(|&(end, _)| end).map(|(_, is_resolved)| is_resolved)
}

/// "Fixed" is said of widths too, and "resolved" of paths, so the words around it must show that a problem is meant.
fn of_verb(clause: &Clause<'_>) -> Option<bool> {
    let is_about_a_problem = clause.follows(lexicon::Problem, 4) || clause.follows(lexicon::Pronoun, 4);
    if clause.is_denied() {
        let is_still_due = clause.follows(lexicon::SoFar, 3) || lexicon::SoFar.opens(clause.after);
        let stays_so = (is_about_a_problem || lexicon::Denial.is(clause.before))
            && prose::ends_a_phrase(clause.after)
            && !lexicon::Condition.opens(clause.after);
        return ((is_still_due || stays_so) && !clause.is_conditional()).then_some(false);
    }
    let is_past =
        clause.before.is_empty() || lexicon::Done.ends(clause.before) || lexicon::Joiner.ends(clause.before);
    let is_a_verb = prose::ends_a_phrase(clause.after) || prose::opens_an_object(clause.after);
    let mends_something = lexicon::Pronoun.opens(clause.after)
        || (prose::opens_an_object(clause.after)
            && (lexicon::Mended.is(clause.keyword) || lexicon::Problem.is_in(clause.after)));
    let is_said = (is_a_verb && (is_past || is_about_a_problem)) || mends_something;
    (is_said && !clause.is_supposed() && !clause.follows(lexicon::Partly, 2)).then_some(true)
}
