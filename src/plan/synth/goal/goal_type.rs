//! Tells a goal that reports a fault from one that asks for something new.

use serde::Serialize;

use super::Goal;
use crate::text::lexicon::{self, Meaning};

/// What a goal asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum GoalType {
    /// It reports a fault, which planc first tries to reproduce.
    Fix,
    /// It asks for something new.
    Add,
}

impl Goal {
    /// The type of a headline, and the word that decided it. Fix words win.
    pub(crate) fn classify(text: &str) -> (GoalType, Option<String>) {
        let text = text.replace('’', "'").to_lowercase();
        // `--fixed-strings` and `on_error` are names, and say nothing about the goal.
        let is_a_name = |word: &&str| word.trim_start_matches('`').starts_with("--") || word.contains('_');
        let text = text.split_whitespace().filter(|word| !is_a_name(word)).collect::<Vec<_>>().join(" ");
        let earliest = |meaning: Meaning| meaning.find(&text).map(|word| text[word].to_owned());
        match earliest(lexicon::FixWord) {
            Some(word) => (GoalType::Fix, Some(word)),
            None => (GoalType::Add, earliest(lexicon::AddWord)),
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
            let (goal_type, word) = Goal::classify(goal);
            assert_eq!((goal_type, word.as_deref()), expected, "{goal}");
        }
    }
}
