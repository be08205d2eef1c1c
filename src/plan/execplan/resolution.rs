//! Reads whether a discovery says that it is fixed, or that it is open.

use super::clause::Clause;
use crate::text::pattern::Pattern;
use crate::text::{Span, prose};

static OPEN: Pattern = Pattern::with_cues(
    &["fix", "resol", "open", "status"],
    r"(?:^|[.:;,(\[]|—|\b(?:is|are|remains?|still|left|stays?|currently))\s*un(?:resolved|fixed)\s*(?:$|[.,:;)\]]|—|(?:for|as|and|until|at|in)\b)|(?:\bnot|\bnever|\bcannot|n't|n’t) (?:(?:yet|been|be|fully|completely) )*(?:fixed|resolved)\b|\b(?:still|remains?) open\b|\b(?:is|remains)(?: still)? an (?:open|unresolved) (?:question|issue|problem|bug)\b|(?:^|[.:;(\[]|—)\s*open(?: (?:question|issue|problem))?\s*(?:$|[.:)\]])|\b(?:status|resolution|fix)\s*:\s*(?:open|pending|none yet|not yet|tbd|todo)\b|\b(?:fixed|resolved)\s*:\s*(?:no\s*(?:$|[.,;])|not yet)|\bno (?:fix|resolution) yet\b|\b(?:yet|needs|still has) to be (?:fixed|resolved)\b",
);

static RESOLVED: Pattern = Pattern::with_cues(
    &["fix", "resol"],
    r"(?:^|[.:;,(\[]|—|\s-|\b(?:was|were|been|now|and|then|which|that|this|we|i|since|later|both|also|but|got|has|have|already|finally|issue|bug|problem))\s*(?:fixed|resolved)\s*(?:$|[.,:;()\]`]|—|\d|(?:by|in|with|via|it|this|that|the|them|both|all|on|at|here|during|after|as|upstream|now|a|an|today|yesterday|using|through)\b)|\b(?:is|are) (?:fixed|resolved)(?: (?:by|in|now|upstream)\b|\s*(?:$|[.;]))|`\s+resolved (?:it|the|this)\b|\bfixed (?:it|the|this)\b|\bresolved (?:it\b|the (?:\w+ ){0,2}(?:issue|problem|failure|error|crash|bug|race|leak))|\b(?:resolution|fix)\s*:|\bthe fix (?:was|is)\b",
);

/// Things that are fixed, resolved or open in a technical sense, in the singular.
#[rustfmt::skip]
const THINGS: [&str; 38] = [
    "alias", "aliase", "connection", "dependencie", "dependency", "dialog", "file", "handle", "height", "host",
    "hostname", "import", "layout", "length", "link", "menu", "modal", "module", "name", "order", "panel",
    "path", "port", "promise", "reference", "seed", "session", "size", "socket", "stream", "symbol", "symlink",
    "transaction", "type", "value", "variable", "width", "window",
];

/// The entry's last word on the matter stands.
pub(super) fn verdict(text: &str) -> Option<bool> {
    let opened = OPEN.find_all(text).filter(|found| says_open(text, found)).last();
    let closed = RESOLVED.find_all(text).filter(|found| says_resolved(text, found)).last();
    match (opened, closed) {
        (Some(opened), Some(closed)) => Some(closed.start >= opened.end),
        (Some(_), None) => Some(false),
        (None, closed) => closed.map(|_| true),
    }
}

fn says_open(text: &str, found: &Span) -> bool {
    let phrase = &text[*found];
    let (word, clause) = keyword(text, found);
    if phrase.contains(':') || prose::has_phrase(phrase, "yet") || clause.next() == "yet" {
        return true;
    }
    if matches!(word, "fixed" | "resolved" | "open") {
        let is_perfect = prose::has_phrase(phrase, "been")
            || clause.follows(&["has", "have", "hasn't", "haven't", "hasn’t", "haven’t"], 2);
        // "Not resolved against the root" tells how a thing works; "not fixed until May" that it was.
        let ends_there = ["", "and", "because", "but", "so", "here", "upstream", "for"]
            .contains(&clause.next())
            || clause.after.starts_with(&["in", "this"])
            || clause.after.starts_with(&["by", "this"]);
        let is_a_question =
            word == "open" && ["question", "issue", "problem", "bug"].contains(&clause.next());
        if !(is_perfect || ends_there || is_a_question) || is_about_a_thing(&clause) {
            return false;
        }
    }
    let is_conditional = clause.follows(&["if", "when", "while", "unless", "whether"], 6);
    !is_conditional && (matches!(word, "fixed" | "resolved") || !clause.is_denied())
}

fn says_resolved(text: &str, found: &Span) -> bool {
    let (word, clause) = keyword(text, found);
    let is_present = ["is", "are"].contains(&clause.previous());
    match word {
        "resolution" => ["", "and", "the", "final"].contains(&clause.previous()) || opens_a_line(text, found),
        "fix" => {
            let is_unknown = ["not", "unknown", "unclear", "pending", "still", "deferred"];
            !["no", "proposed", "suggested", "possible", "potential", "planned"].contains(&clause.previous())
                && !clause.after.get(1).is_some_and(|word| is_unknown.contains(word))
        }
        "resolved" if ["a", "an"].contains(&clause.next()) => false,
        _ if is_present && clause.after.is_empty() => {
            clause.is_asserted() && !is_about_a_thing(&clause) && !subject(&clause).starts_with('`')
        }
        _ => clause.is_asserted() && !clause.follows(&["partly", "partially"], 2),
    }
}

fn opens_a_line(text: &str, found: &Span) -> bool {
    text[..found.start].trim_end_matches([' ', '_']).ends_with('\n')
}

/// The word of a match that carries its sense, and the clause around that word.
fn keyword<'t>(text: &'t str, found: &Span) -> (&'static str, Clause<'t>) {
    const WORDS: [&str; 7] = ["fixed", "resolved", "unresolved", "unfixed", "open", "resolution", "fix"];
    let place = |word| Some((word, found.start + prose::find_phrase(&text[*found], word)?));
    let (word, at) = WORDS.into_iter().find_map(place).unwrap_or(("", found.start));
    (word, Clause::around(text, (at..at + word.len()).into()))
}

fn subject<'t>(clause: &Clause<'t>) -> &'t str {
    #[rustfmt::skip]
    const HELPERS: [&str; 16] = [
        "is", "are", "was", "were", "has", "have", "been", "be", "not", "never", "still", "remain", "remains",
        "can", "could", "cannot",
    ];
    let is_helper = |word: &str| HELPERS.contains(&word) || super::clause::is_denial(word);
    clause.before.iter().copied().find(|word| !is_helper(word)).unwrap_or_default()
}

fn is_about_a_thing(clause: &Clause<'_>) -> bool {
    let subject = subject(clause);
    THINGS.contains(&subject) || subject.strip_suffix('s').is_some_and(|one| THINGS.contains(&one))
}
