//! Tells an item that is blocked from one that describes something blocked.

use super::clause::Clause;
use crate::text::prose;

const WORD: &str = "blocked";
const CAUSES: [&str; 4] = ["on", "by", "until", "pending"];
const COPULAS: [&str; 6] = ["is", "are", "remain", "remains", "stay", "stays"];
const ADVERBS: [&str; 5] = ["still", "currently", "now", "also", "temporarily"];
/// Verbs whose object is a claim about the product: "ensure uploads are blocked".
#[rustfmt::skip]
const CLAIMING: [&str; 10] = [
    "assert", "check", "confirm", "demonstrate", "ensure", "make", "prove", "test", "validate", "verify",
];
/// Verbs whose object is a thing that the product meets: "log each request blocked by CORS".
#[rustfmt::skip]
const HANDLING: [&str; 16] = [
    "count", "detect", "display", "explain", "filter", "flag", "handle", "hide", "highlight", "keep", "list",
    "log", "mark", "notify", "show", "warn",
];

/// `masked` is an item's prose, and `head` its first paragraph as written. The last word on the matter stands.
pub(super) fn is_blocked(masked: &str, head: &str) -> bool {
    if !masked.contains(WORD) {
        return false;
    }
    masked.rmatch_indices(WORD).find_map(|(at, _)| verdict(masked, head, at)).unwrap_or(false)
}

fn verdict(masked: &str, head: &str, at: usize) -> Option<bool> {
    let end = at + WORD.len();
    let (lead, rest) = (&masked[..at], &masked[end..]);
    if lead.ends_with("un") {
        return Clause::around(masked, (at - 2..end).into()).is_asserted().then_some(false);
    }
    let is_in_a_name = lead.trim_end_matches(['_', '-', '/']).ends_with(char::is_alphanumeric)
        || rest.trim_start_matches(['_', '/']).starts_with(char::is_alphanumeric);
    let clause = Clause::around(masked, (at..end).into());
    let is_a_label = rest.starts_with(':') && !clause.follows(&COPULAS, 2);
    if is_in_a_name || lead.ends_with(['"', '“', '\'']) || (!is_a_label && describes_the_product(&clause)) {
        return None;
    }
    if clause.before.starts_with(&["longer", "no"]) {
        return Some(false);
    }
    let is_past = clause.follows(&["was", "were", "previously", "formerly", "initially", "had"], 2);
    let is_denied = clause.before.iter().take(2).any(|word| super::clause::is_denial(word));
    if is_past || is_denied || names_no_cause(rest) {
        return None;
    }
    let is_shouted = head.get(at..end) == Some("BLOCKED") && !is_a_value(&clause, &head[..at], &head[end..]);
    (is_shouted || is_marked(&clause, lead, rest)).then_some(true)
}

fn is_marked(clause: &Clause<'_>, lead: &str, rest: &str) -> bool {
    let subject = clause.before.iter().find(|word| !COPULAS.contains(word) && !ADVERBS.contains(word));
    let is_about_itself = subject.is_none_or(|word| ["this", "it", "item", "step", "work"].contains(word));
    let gives_cause = ["because", "due", "waiting", "awaiting"].contains(&clause.next());
    // Between commas, the bare word is one of a list of states.
    let is_listed = clause.before.is_empty()
        && (rest.starts_with(',') || lead.trim_end().ends_with(','))
        && !lead.trim_end().ends_with(['(', '[', '—', '–', '-'])
        && !lead.trim().is_empty();
    CAUSES.contains(&clause.next())
        || rest.trim_start_matches([' ', '_']).starts_with(':')
        || (is_about_itself && (gives_cause || (clause.after.is_empty() && !is_listed)))
}

/// "Blocked by: none", "Blocked: no".
fn names_no_cause(rest: &str) -> bool {
    let rest = prose::first_chars(rest, 40).trim_start();
    let cause = CAUSES.iter().find_map(|word| prose::after_phrase(rest, word)).unwrap_or(rest);
    let value = cause.split(['.', ',', ';', ')', '(']).next().unwrap_or_default();
    ["none", "nothing", "no", "n/a"].contains(&value.trim_matches([':', ' ', '\n']))
}

fn describes_the_product(clause: &Clause<'_>) -> bool {
    const SUBORDINATE: [&str; 9] =
        ["that", "when", "whenever", "if", "whether", "while", "where", "why", "who"];
    let own: Vec<&str> = clause.before.iter().copied().take_while(|&word| word != "but").collect();
    let Some((verb, object)) = own.split_last() else {
        return false;
    };
    let has_copula = clause.follows(&COPULAS, 2);
    // In "test run is blocked", the opening word is no verb.
    let has_object = object
        .last()
        .is_some_and(|word| !COPULAS.contains(word) && !["run", "runs", "suite", "execution"].contains(word));
    let qualifies_a_noun = !has_copula && ["by", "until"].contains(&clause.next());
    let is_plural = clause.previous().ends_with('s') && !clause.previous().ends_with("ss");
    let is_generic = clause.follows(&["a", "an", "any", "each", "every"], 2)
        || (is_plural && clause.follows(&["for", "of", "about"], 3));
    own.iter().any(|word| SUBORDINATE.contains(word))
        || object.contains(&"which")
        || ["be", "being", "get", "gets"].contains(&clause.previous())
        || (has_object && has_copula && (CLAIMING.contains(verb) || HANDLING.contains(verb)))
        || (qualifies_a_noun && ((has_object && HANDLING.contains(verb)) || is_generic))
}

/// Whether `BLOCKED` is a value that the item speaks of, as in "add the BLOCKED status".
fn is_a_value(clause: &Clause<'_>, lead: &str, rest: &str) -> bool {
    #[rustfmt::skip]
    const BEFORE: [&str; 18] = [
        "the", "a", "an", "new", "to", "as", "for", "of", "from", "with", "and", "or", "add", "rename",
        "remove", "return", "returns", "support",
    ];
    #[rustfmt::skip]
    const AFTER: [&str; 12] = [
        "status", "state", "label", "badge", "value", "variant", "flag", "column", "enum", "to", "as", "or",
    ];
    let is_capitals = |word: &str| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let earlier = lead.strip_suffix(", ").and_then(|lead| lead.rsplit([' ', '(']).next());
    let later = rest.strip_prefix(", ").and_then(|rest| prose::words(rest).next());
    BEFORE.contains(&clause.previous())
        || HANDLING.contains(&clause.previous())
        || AFTER.contains(&clause.next())
        || earlier.into_iter().chain(later).any(is_capitals)
}
