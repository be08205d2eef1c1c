//! Tells an item that is blocked from one that describes something blocked.

use crate::text::lexicon;
use crate::text::prose::{self, Clause};

/// `masked` is an item's prose, and `head` its first paragraph as written. The last word on the matter stands.
pub(super) fn is_blocked(masked: &str, head: &str) -> bool {
    let verdict = |clause: Clause<'_>| {
        if lexicon::Unblocked.is(clause.keyword) {
            return clause.is_asserted().then_some(false);
        }
        let (lead, rest) = (&masked[..clause.span.start], &masked[clause.span.end..]);
        // "Add STATUS_BLOCKED", "add the states ready, blocked, done".
        let is_a_name = lead.trim_suffix('_').ends_with(char::is_alphanumeric)
            || lead.ends_with(['"', '“', '\'', '/', '-'])
            || (lead.trim_end().ends_with(',') && rest.starts_with(','));
        let cause = lexicon::BlockCause.after(clause.after);
        let names_no_cause =
            lexicon::Blank.is(prose::first_clause(prose::from_first_word(lexicon::BlockCause.skip(rest))));
        if is_a_name || names_no_cause || clause.is_denied() || clause.follows(lexicon::Formerly, 2) {
            return None;
        }
        let is_shouted = head.get(clause.span).is_some_and(|word| !word.contains(char::is_lowercase))
            && !clause.follows(lexicon::Article, 1);
        let subject = lexicon::Copula.before(clause.before).unwrap_or(clause.before).trim_end();
        let stands_alone = clause.after.is_empty() && (subject.is_empty() || lexicon::Pronoun.is(subject));
        let is_marked = cause.is_some() || is_shouted || stands_alone;
        (rest.starts_with(':') || (is_marked && !describes_the_product(&clause))).then_some(true)
    };
    lexicon::Blocked.clauses(masked).filter_map(verdict).last().unwrap_or(false)
}

/// "Show a toast when a call is blocked by CORS", "add a page for users blocked by an admin".
fn describes_the_product(clause: &Clause<'_>) -> bool {
    lexicon::Relative.is_in(clause.before)
        || lexicon::Handling.opens(clause.before)
        || (!clause.before.is_empty()
            && lexicon::ByAnyone.opens(clause.after)
            && !lexicon::Copula.ends(clause.before))
}
