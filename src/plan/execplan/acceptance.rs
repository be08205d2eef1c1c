//! Reads whether a text records that a check passed, or that it did not.

use crate::text::lexicon;
use crate::text::prose::Clause;

/// True where a check passed, false where the text's last word is that it failed or is still due.
pub(super) fn verdict(text: &str) -> Option<bool> {
    let of_clause = |clause: Clause<'_>| {
        let onwards = &text[clause.span.start..];
        // "Add input validation" and "pass the flag on" are the work itself.
        if lexicon::NoCheck.opens(onwards) || clause.follows(lexicon::Making, 2) {
            None
        } else if lexicon::CheckUnmet.opens(onwards) || (clause.is_denied() && clause.after.is_empty()) {
            Some(false)
        } else {
            clause.is_asserted().then_some(true)
        }
    };
    lexicon::Checked.clauses(text).filter_map(of_clause).last()
}
