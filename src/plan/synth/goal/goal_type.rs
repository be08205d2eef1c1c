//! Tells a goal that reports a fault from one that asks for something new.

use schemars::JsonSchema;
use serde::Serialize;

use super::Goal;
use crate::text::prose;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GoalType {
    Fix,
    Add,
}

#[rustfmt::skip]
const FIX_WORDS: &[&str] = &[
    "fix", "fixes", "fixed", "fixing", "bugfix", "hotfix", "resolve", "resolves", "resolved", "resolving",
    "debug", "debugs", "debugged", "debugging", "broken", "fail", "fails", "failed", "failing", "failure",
    "failures", "error", "errors", "errored", "erroring", "bug", "bugs", "buggy", "crash", "crashes",
    "crashed", "crashing", "issue", "issues", "not working", "not work", "isn't working", "aren't working",
    "doesn't work", "don't work",
];
#[rustfmt::skip]
const ADD_WORDS: &[&str] = &[
    "add", "adds", "added", "adding", "create", "creates", "created", "creating", "build", "builds", "built",
    "building", "implement", "implements", "implemented", "implementing", "new", "enable", "enables",
    "enabled", "enabling", "introduce", "introduces", "introduced", "introducing",
];

impl Goal {
    /// The type of a headline, and the word that decided it. Fix words win.
    pub fn classify(text: &str) -> (GoalType, Option<&'static str>) {
        let text = text.replace('’', "'").to_lowercase();
        // `--fixed-strings` and `on_error` are names, and say nothing about the goal.
        let is_a_name = |word: &&str| word.trim_start_matches('`').starts_with("--") || word.contains('_');
        let text = text.split_whitespace().filter(|word| !is_a_name(word)).collect::<Vec<_>>().join(" ");
        let earliest = |words: &[&'static str]| {
            let found = words.iter().filter_map(|&word| Some((prose::find_phrase(&text, word)?, word)));
            found.min().map(|(_, word)| word)
        };
        match earliest(FIX_WORDS) {
            Some(word) => (GoalType::Fix, Some(word)),
            None => (GoalType::Add, earliest(ADD_WORDS)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_decide_and_fix_words_win() {
        for (goal, expected) in [
            ("Add a retry, as uploads CRASHED", (GoalType::Fix, Some("crashed"))),
            ("Search doesn’t  work", (GoalType::Fix, Some("doesn't work"))),
            ("Adding a prefix to fixtures", (GoalType::Add, Some("adding"))),
            ("Add `--fail-fast` and an on_error hook", (GoalType::Add, Some("add"))),
            ("Dark theme", (GoalType::Add, None)),
        ] {
            assert_eq!(Goal::classify(goal), expected, "{goal}");
        }
    }
}
