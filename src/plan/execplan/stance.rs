//! Reads what a decision says about the plan as a whole.

use super::clause::Clause;
use crate::text::pattern::Pattern;
use crate::text::{Span, prose};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Blocks,
    Unblocks,
    Abandons,
}

/// "Superseded: …" is left out, since it marks an overtaken decision.
static ABANDONS: Pattern = Pattern::with_cues(
    &["abandon", "cancel", "supersede", "withdraw", "retire"],
    r"^(?:(?:exec)?plan (?:is )?)?(?:abandoned|cancell?ed)\s*(?:$|[.:;,(]|—|in favou?r|because)|^(?:(?:exec)?plan (?:is )?)?superseded\s*(?:\.?$|by (?:\[|`|(?:the )?(?:exec|master)?plan|ep-?\d|docs/))|(?:^(?:we(?: are| have| will)? )?|\bdecided to )(?:abandon|cancel|supersede|withdraw|retire)(?:ed|led|d|ing|ling)? (?:this|the) (?:exec)?plan\s*(?:$|[.,;:(]|—|in favou?r|because|and|as|with|by|entirely|rather|for now|since)|(?:\bthis|^the) (?:exec)?plan (?:is|was|has been) (?:now |hereby )?(?:abandoned|superseded|cancell?ed|withdrawn)|\b(?:mark|close)(?:ed|d)? (?:this|the) (?:exec)?plan (?:as )?(?:abandoned|superseded|cancell?ed)",
);

static BLOCKS: Pattern = Pattern::with_cues(
    &["blocked"],
    r"^(?:(?:exec)?plan (?:is )?)?blocked(?:\s*(?:$|[.:;,(]|—|-\s)| (?:on|by|until|pending|waiting|awaiting|because|for)\b)|\b(?:this|the) (?:exec)?plan (?:is|remains|stays|as) (?:now |currently |still )?blocked\b",
);

static UNBLOCKS: Pattern = Pattern::with_cues(
    &["block", "resum"],
    r"\b(?:unblock(?:ed|s)?|no longer blocked|plan (?:is not|isn't|isn’t) blocked|resum(?:e|es|ed|ing)|lift(?:ed)? the block(?:er)?|block(?:er)? (?:is |was |has been )?(?:now )?(?:lifted|resolved|cleared|removed|gone))\b",
);

/// `statement` is the decision's masked prose, from its first word and without its fields.
pub(super) fn of(statement: &str) -> Option<Stance> {
    let stated = |found: Span| {
        let clause = Clause::around(statement, found);
        // A match that takes in its closing mark has nothing after it in its clause.
        let is_closed = !statement[found].ends_with(char::is_alphanumeric);
        let is_partial = clause.after.starts_with(&["in", "part"]) || clause.next() == "only";
        (clause.is_asserted() && (is_closed || !(clause.has_condition_after() || is_partial)))
            .then_some(clause)
    };
    let blocks =
        |found: Span| found.start == 0 && statement.starts_with("blocked") || stated(found).is_some();
    let lifts = |found: Span| {
        let is_resuming = statement[found].starts_with("resum");
        stated(found).is_some_and(|clause| !is_resuming || resumes_the_work(&clause))
    };
    if ABANDONS.find_all(statement).any(|found| stated(found).is_some()) {
        Some(Stance::Abandons)
    } else if BLOCKS.find_all(statement).any(blocks) {
        Some(Stance::Blocks)
    } else {
        UNBLOCKS.find_all(statement).any(lifts).then_some(Stance::Unblocks)
    }
}

/// "Resume work", not "resume broken uploads".
fn resumes_the_work(clause: &Clause<'_>) -> bool {
    const WORK: [&str; 6] = ["work", "plan", "execplan", "implementation", "milestone", "development"];
    let is_work = |word: &&str| {
        WORK.contains(word) || word.strip_prefix('m').is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let has_no_object =
        ["", "now", "today", "with", "because", "since", "as", "after"].contains(&clause.next());
    clause.before.iter().take(3).chain(clause.after.iter().take(3)).any(is_work)
        || (has_no_object && ["", "we", "and", "so", "can"].contains(&clause.previous()))
}

/// Whether an entry speaks of something that holds the work up. A code block does not.
pub(super) fn mentions_blocker(text: &str) -> bool {
    let is_a_hindrance = |(at, _): (usize, &str)| {
        let word = prose::words(&text[at..]).next().unwrap_or_default();
        let clause = Clause::around(text, (at..at + word.len()).into());
        match word {
            "block" => ["the", "this", "un"].contains(&clause.previous()),
            "blocks" | "blocking" => !["code", "non"].contains(&clause.previous()),
            _ => ["blocked", "blocker", "blockers", "blockage"].contains(&word),
        }
    };
    (text.contains("block") && text.match_indices("block").any(is_a_hindrance))
        || prose::has_any(text, &["wait", "waiting", "until", "pause", "paused"])
}
