//! Tells from a box's own words that only a person can do it.

use super::checks::is_command;
use crate::text::list::List;
use crate::text::prose;

/// `body` is the box with all that is nested in it.
pub(super) fn reads_as_manual(title: &str, body: &str) -> bool {
    const OPENINGS: List = List(
        "manually, manual:, manual], manual), manual check, manual qa, manual smoke, manual test, manual testing,
        manual verification, move this plan, move the plan to, move plan to, archive this plan",
    );
    let opening = past_milestone(prose::from_first_word(title.strip_prefix("[VERIFY]").unwrap_or(title)));
    OPENINGS.opens(opening)
        || checks_by_hand(opening)
        || title.trim_end_matches('.').ends_with("(manual)")
        || is_a_persons_step(opening, body)
}

/// A review, a sign-off, a spot-check, a pull request, a merge or a wait for CI, by the title's first clause.
fn is_a_persons_step(opening: &str, body: &str) -> bool {
    /// Who is asked, and how. Any other word, as in "Add admin approval", may make it a feature.
    const LEAD: List = List(
        "a, an, ask, await, branch, code, commit, complete, design, do, draft, final, for, get, github, human, legal,
        maintainer, maintainers, manual, obtain, owner, peer, perform, pr, product, qa, request, security,
        stakeholder, team, the, user, ux, visual, wait",
    );
    /// After a noun, any other word makes a longer noun: "Create PR template", "User review form".
    const FOLLOWERS: List =
        List("against, and, before, by, for, from, if, into, of, on, to, using, via, with");
    const KEY_WORDS: [&str; 8] = ["approv", "ci", "merge", "pr", "pull", "review", "sign", "spot"];
    let clause =
        prose::first_chars(opening, 100).split([':', ';', '(', '\n', '—']).next().unwrap_or_default();
    let clause = clause.split(". ").next().unwrap_or_default().to_ascii_lowercase();
    if !prose::words(&clause).take(9).any(|word| KEY_WORDS.iter().any(|key| word.starts_with(key))) {
        return false;
    }
    let text = prose::lower_words(&clause, " ").replace("pull request", "pr");
    let ends_there = |rest: &str| rest.is_empty() || FOLLOWERS.opens(rest.trim_start());
    let after = |verbs: &'static str| {
        List(verbs)
            .after(&text)
            .map(|rest| List("a, all, draft, for, github, that, the, this").skip(rest).trim_start())
    };
    let is_a_sign_off =
        std::iter::successors(Some(text.as_str()), |rest| LEAD.after(rest).map(str::trim_start)).any(
            |rest| {
                List("approval, review, sign off, signoff, signs off, spot check")
                    .after(rest)
                    .is_some_and(ends_there)
            },
        );
    // "Review and update the callers" asks for a change.
    let is_a_review = List("review, spot check").opens(&text)
        && !List("and, then").is_in(&text)
        && !clause.contains(['&', '/', ',']);
    let opens_a_request = List("commit, create, open, push, raise, submit").opens(&text)
        && List("create, open, raise, submit").entries().filter_map(|verb| text.split_once(verb)).any(
            |(_, rest)| {
                prose::after_phrase(List("a, draft, github, the").skip(rest).trim_start(), "pr")
                    .is_some_and(ends_there)
            },
        );
    let is_a_merge = after("approve, merge, squash and merge, squash merge").is_some_and(|rest| {
        rest.is_empty()
            || List("feature branch, branch, pr").after(rest).is_some_and(|rest| {
                ends_there(rest.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit()))
            })
            || List("into main, into master, to main, to master").opens(rest)
    });
    let awaits_ci = after("await, check, confirm, ensure, monitor, verify, wait, watch")
        .or(Some(&text))
        .and_then(|rest| prose::after_phrase(rest, "ci"))
        .is_some_and(|rest| {
            let rest = List("checks, is, pipeline, run, status").skip(rest).trim_start();
            List("green, pass, passes").opens(rest) || (!text.starts_with("ci") && ends_there(rest))
        });
    // With a command of its own, a review is mechanical.
    let has_a_command = || body.split('`').skip(1).step_by(2).any(is_command);
    // Half of such a task is a person's, so no check shows all of it done.
    let ends_in_a_request = text
        .rsplit_once(" and ")
        .is_some_and(|(_, last)| List("a, create, open, raise, submit, the").skip(last).trim_start() == "pr");
    opens_a_request
        || ends_in_a_request
        || is_a_merge
        || awaits_ci
        || (((is_a_sign_off && !text.starts_with("review")) || is_a_review) && !has_a_command())
}

/// The text past a time stamp, and past a tag such as `M2:`, `[M2]` or `Milestone 2 -`.
fn past_milestone(opening: &str) -> &str {
    let is_stamped = opening.starts_with("20") && opening.as_bytes().get(4) == Some(&b'-');
    let stamp = is_stamped.then(|| prose::first_chars(opening, 32).find(')')).flatten();
    let opening = stamp.map_or(opening, |end| prose::from_first_word(&opening[end..]));
    let number = (["milestone ", "phase ", "step "].iter())
        .find_map(|name| prose::after_phrase(opening, name))
        .or_else(|| opening.strip_prefix('M'))
        .filter(|number| number.starts_with(|letter: char| letter.is_ascii_digit()));
    number.map_or(opening, |number| {
        prose::from_first_word(number.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '.'))
    })
}

/// "Test the login manually", but not "Test that it can be run manually" or "Test manually added rows".
fn checks_by_hand(opening: &str) -> bool {
    // After one of these, "manually" belongs to another verb, or is one way of several.
    const OTHER_CLAUSE: List = List(
        "after, and, are, be, can, cannot, if, instead, is, never, no, not, or, than, that, to, was, were, when, without",
    );
    const FOLLOWERS: List = List("across, against, and, at, by, from, in, on, through, using, via, with");
    if !List("check, confirm, exercise, inspect, test, try, validate, verify").opens(opening) {
        return false;
    }
    let clause = prose::first_chars(opening, 100);
    let found = ["manually", "by hand"].iter().find_map(|phrase| clause.split_once(phrase));
    found.is_some_and(|(before, after)| {
        let is_in_code = before.matches('`').count() % 2 == 1;
        let next = after.trim_start_matches([' ', '*']);
        !is_in_code
            && !before.contains([':', ';', ',', '\n'])
            && !before.contains(". ")
            && !prose::words(before).any(|word| OTHER_CLAUSE.has(word))
            && (next.is_empty()
                || next.starts_with(['.', ',', ':', ';', '(', '—', '\r', '\n'])
                || FOLLOWERS.opens(next))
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
