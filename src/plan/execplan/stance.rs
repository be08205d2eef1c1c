//! Reads what a decision says about the plan as a whole.

use crate::text::lexicon;
use crate::text::prose::{self, Clause};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Blocks,
    Unblocks,
    Abandons,
}

/// `statement` is a decision's masked prose, without its fields.
pub(super) fn of(statement: &str) -> Option<Stance> {
    let is_stated = |clause: Clause<'_>| {
        let is_limited = lexicon::Partly.opens(clause.after) || lexicon::Condition.is_in(clause.after);
        clause.is_asserted() && (!is_limited || lexicon::Blocked.opens(clause.keyword))
    };
    // "Cancel the plan cache" is about the cache.
    let abandons = |clause: Clause<'_>| prose::ends_a_phrase(clause.after) && is_stated(clause);
    if lexicon::AbandonsByItself.opens(prose::from_first_word(statement))
        || lexicon::AbandonsThePlan.clauses(statement).any(abandons)
    {
        Some(Stance::Abandons)
    } else if lexicon::BlocksThePlan.clauses(statement).any(is_stated) {
        Some(Stance::Blocks)
    } else {
        lexicon::UnblocksThePlan.clauses(statement).any(is_stated).then_some(Stance::Unblocks)
    }
}
