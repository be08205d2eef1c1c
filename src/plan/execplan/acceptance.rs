//! Reads whether a text records that a check passed, or that it did not.

use super::clause::{self, Clause};
use crate::text::pattern::Pattern;
use crate::text::{Span, prose};

static ACCEPTANCE: Pattern = Pattern::new(
    r"\b(?:accept(?:ance|ed)|verif(?:ied|y|ies|ication)|unverified|validat(?:ed|e|ion)|pass(?:es|ed|ing)?|green|confirm(?:ed|s)?|succe(?:eds?|eded|ssful(?:ly)?)|(?:0|zero|no) failures|clean(?:ly)?|tested|gates?|prove[dns]?)\b|通过|验证|验收|検証|確認|合格|통과|검증",
);

/// True where a check passed, false where the text's last word is that it failed or is still due.
pub(super) fn verdict(text: &str) -> Option<bool> {
    let keywords: Vec<Span> = ACCEPTANCE.find_all(text).collect();
    keywords.into_iter().rev().find_map(|keyword| verdict_at(text, keyword))
}

fn verdict_at(text: &str, keyword: Span) -> Option<bool> {
    let word = &text[keyword];
    if !word.is_ascii() {
        return Some(!text[..keyword.start].ends_with(['未', '不', '待']));
    }
    let clause = Clause::around(text, keyword);
    if is_part_of_the_work(word, &clause) {
        return None;
    }
    let is_due = word == "unverified" || clause.is_denied() || is_called_unmet(text, &keyword);
    if !is_due && (clause.follows(&["until"], 4) || !clause.is_supposed()) {
        return Some(true);
    }
    // "Does not pass the flag" and "unverified users" say nothing of a check.
    let is_about_a_check = match word {
        "acceptance" | "verification" => true,
        "verified" | "unverified" | "green" | "pass" | "passing" | "passed" => {
            ["", "yet", "on", "in"].contains(&clause.next())
        }
        _ => false,
    };
    (is_due && is_about_a_check).then_some(false)
}

/// "Acceptance failed", "acceptance: pending", "verification has not been run".
fn is_called_unmet(text: &str, keyword: &Span) -> bool {
    #[rustfmt::skip]
    const LINKS: [&str; 14] = [
        "is", "are", "was", "were", "has", "have", "did", "still", "remains", "test", "tests", "check",
        "checks", "criteria",
    ];
    #[rustfmt::skip]
    const UNMET: [&str; 16] = [
        "failed", "fails", "fail", "failing", "pending", "deferred", "skipped", "blocked", "outstanding",
        "incomplete", "unmet", "postponed", "awaiting", "tbd", "todo", "due",
    ];
    let word = &text[*keyword];
    if !["acceptance", "verification", "validation", "verified", "gate", "gates"].contains(&word) {
        return false;
    }
    let rest = text[keyword.end..].trim_start_matches([' ', ':', '(', '—', '–', '_']);
    let start = text.len() - rest.len();
    let said = Clause::around(text, (start..start).into()).after;
    let Some(at) = said.iter().position(|word| !LINKS.contains(word)) else {
        return false;
    };
    // "Acceptance: failed uploads are retried" and "acceptance: no row is lost" name what was seen.
    match &said[at..] {
        ["no" | "none"] => true,
        ["no" | "none" | "nothing" | "without", ..] | [] => false,
        [first, more @ ..] => {
            (UNMET.contains(first) || clause::is_denial(first))
                && !(at == 0 && prose::has_any(&more[..more.len().min(2)].join(" "), &["is", "are"]))
        }
    }
}

/// "Add input validation", "clean up the cache", "pass the flag on".
fn is_part_of_the_work(word: &str, clause: &Clause<'_>) -> bool {
    #[rustfmt::skip]
    const MAKING: [&str; 12] = [
        "add", "added", "implement", "implemented", "write", "wrote", "create", "created", "define",
        "defined", "show", "draw",
    ];
    let names_a_check = || {
        let is_check =
            |word: &&str| ["test", "check", "suite", "gate", "`"].iter().any(|it| word.contains(it));
        clause.before.iter().chain(&clause.after).any(is_check)
    };
    let has_object = ["the", "a", "an", "it", "them", "through"].contains(&clause.next());
    match word {
        "clean" if clause.next() == "up" || has_object => true,
        "pass" if clause.before.is_empty() && !clause.after.is_empty() => true,
        "pass" | "passes" | "passed" | "passing" if has_object => {
            clause.after.iter().any(|word| ["to", "into", "through", "on", "as"].contains(word))
                && !names_a_check()
        }
        "acceptance" | "validation" | "verification" | "gate" | "gates" | "green" | "confirm" | "clean"
        | "pass" => clause.follows(&MAKING, 3),
        _ => false,
    }
}
