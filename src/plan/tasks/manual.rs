//! Tells from a box's own words that only a person can do it.

use super::verbs::from_verb;
use crate::text::command::is_command;
use crate::text::{date, lexicon, prose};

/// `body` is the box with all that is nested in it.
pub(in crate::plan) fn reads_as_manual(title: &str, body: &str) -> bool {
    let opening = from_verb(date::without_stamp(title.trim_prefix("[VERIFY]")));
    // A noun after it makes a feature of the step: "Create PR template", "User review form".
    let opens_with = |step: lexicon::Meaning, text| step.after(text).is_some_and(prose::ends_a_phrase);
    // "Review and update the callers" asks for a change, and with a command of its own a review is mechanical.
    let is_a_review = match lexicon::Reviewing.after(opening) {
        Some(rest) => {
            let object =
                prose::first_sentence(rest).split([':', ';', '(', '—', '\n']).next().unwrap_or_default();
            !lexicon::AndThen.is_in(object) && !object.contains(['&', '/', ','])
        }
        None => opens_with(lexicon::SignOff, prose::from_first_word(lexicon::Approver.skip(opening))),
    };
    lexicon::ByAPerson.opens(opening)
        || title.trim_end_matches('.').ends_with("(manual)")
        || opens_with(lexicon::Publishing, opening)
        || (is_a_review && !body.split('`').skip(1).step_by(2).any(is_command))
        || checks_by_hand(opening)
        // Half of such a task is a person's, so no check shows all of it done.
        || lexicon::AndARequest.is_in(prose::first_sentence(prose::first_chars(opening, 100)))
}

/// "Test the login manually", but not "Test that it can be run manually" or "Test manually added rows".
fn checks_by_hand(opening: &str) -> bool {
    let clause = || prose::first_clause(prose::first_chars(opening, 100));
    lexicon::TryingOut.opens(opening)
        && lexicon::ByHand.clauses(clause()).next().is_some_and(|by_hand| {
            let has_another_verb =
                [lexicon::Relative, lexicon::Auxiliary, lexicon::Listing, lexicon::Denial, lexicon::To];
            prose::ends_a_phrase(by_hand.after) && !has_another_verb.iter().any(|it| it.is_in(by_hand.before))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_milestone_or_a_late_adverb_does_not_hide_a_persons_task() {
        for title in [
            "M2: Manually try it in the browser.",
            "**Milestone 2.1** - Open a pull request.",
            "(2026-01-02 10:00Z) [M2] Manual QA",
            "Test the login manually in Safari",
            "Check the layout by hand.",
            "[VERIFY] Final verification and PR",
        ] {
            assert!(reads_as_manual(title, title), "{title}");
        }
        for title in [
            "M2: Describe it in the manual.",
            "M2: Create PR template",
            "Test that a sync can be started manually",
            "Test manually added rows",
            "Verify with a script or manually",
            "Parse the header manually",
        ] {
            assert!(!reads_as_manual(title, title), "{title}");
        }
    }

    #[test]
    fn reviews_sign_offs_merges_and_waits_are_a_persons() {
        let theirs = "Peer review.|Get legal approval for the wording|Product owner sign-off on the colours|\
            Spot-check ten rows|Review the diff|Merge PR #8|Merge to main|Wait for CI|Verify CI is green|\
            [VERIFY] CI pipeline passes|Push and open a draft pull request";
        theirs.split('|').for_each(|title| assert!(reads_as_manual(title, title), "{title}"));
        let others = "Add admin approval|User review form|Review and update the callers|Merge the two parsers|\
            Merge branch coverage reports|Review: `cargo clippy`|CI workflow for releases|Verify CI mode hides the bar";
        others.split('|').for_each(|title| assert!(!reads_as_manual(title, title), "{title}"));
    }
}
