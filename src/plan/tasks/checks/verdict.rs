//! Whether some words say that a command passes or that it fails. All text here is in lower case.

use crate::text::prose::{self, Clause};
use crate::text::{Span, lexicon, order::OrderBy};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Pass,
    Fail,
}

/// The first verdict, unless a later one takes it back: "fails first, then passes", "3 passed, 2 failed".
pub(super) fn of(text: &str) -> Option<Verdict> {
    // A word such as "errors" is as often what a test is about, so it counts only near the start.
    let opening = prose::words(prose::first_clause(prose::from_first_word(text))).take(3);
    let is_trouble =
        |word: &Span| lexicon::Trouble.opens(&text[word.start..]) || text[*word].ends_with("error");
    let trouble = opening.filter_map(|word| text.substr_range(word)).filter(is_trouble);
    let mut keywords: Vec<(Span, Verdict)> =
        lexicon::Success.find_all(text).map(|it| (it, Verdict::Pass)).collect();
    keywords.extend(lexicon::Failure.find_all(text).chain(trouble).map(|it| (it, Verdict::Fail)));
    // Of "compile" and "compile error", the longer holds.
    keywords.order_by(|(span, _)| (span.start, usize::MAX - span.end));
    // A clause has one verdict: "exits 0 with all tests passing" counts no tests.
    keywords.dedup_by(|later, earlier| {
        let between = text.get(earlier.0.end..later.0.start).unwrap_or_default();
        prose::first_clause(between) == between && !between.contains('\n') && !lexicon::Joiner.is_in(between)
    });
    let mut verdicts =
        keywords.into_iter().filter_map(|(span, said)| of_clause(Clause::around(text, span), said));
    let (first, _) = verdicts.next()?;
    let takes_it_back = |(later, clause): &(Verdict, Clause<'_>)| match (first, later) {
        (Verdict::Fail, Verdict::Pass) => {
            lexicon::Later.is_in(clause.before) || lexicon::Later.is_in(clause.after)
        }
        (Verdict::Pass, Verdict::Fail) => {
            clause.near(4).starts_with(|it: char| it.is_ascii_digit())
                || lexicon::NewTests.is_in(clause.before)
        }
        _ => false,
    };
    Some(verdicts.find(takes_it_back).map_or(first, |(later, _)| later))
}

fn of_clause(clause: Clause<'_>, said: Verdict) -> Option<(Verdict, Clause<'_>)> {
    let counts_none = prose::words(clause.near(5)).any(|word| word == "0") || clause.after == "0";
    // The judge sees for itself which tests were red already.
    let is_old =
        said == Verdict::Fail && lexicon::OldFailures.ends(&format!("{} {}", clause.before, clause.keyword));
    let passes = (said == Verdict::Pass) != (clause.is_denied() || counts_none) || is_old;
    (!lexicon::Hypothetical.is_in(clause.before))
        .then_some((if passes { Verdict::Pass } else { Verdict::Fail }, clause))
}

/// Whether a title or a lead-in wants a failure: "Watch it fail", but not "Check that a bad login fails".
pub(super) fn aims_at_failure(text: &str) -> bool {
    let expected = lexicon::Expect.find(text).and_then(|word| of(lexicon::Article.skip(&text[word.end..])));
    let writes_one = lexicon::FailingTest.is_in(text) && super::wording::asks_to_write(text);
    let is_aimed_at = expected == Some(Verdict::Fail) || writes_one || lexicon::AimAtFailure.is_in(text);
    let goes_on_to_pass = lexicon::MakePass.clauses(text).any(|clause| !clause.is_denied());
    is_aimed_at && !goes_on_to_pass && expected.or_else(|| of(text)) != Some(Verdict::Pass)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_turns_either_verdict_round() {
        let passing = "no test fails|nothing fails|none of the tests fail|doesn't fail|4 passed, 0 failed|no type errors|\
            exits with code 0|exits 0 with all tests passing|it fails before the change and passes after|pass, with two pre-existing failures|无报错";
        passing.split('|').for_each(|text| assert_eq!(of(text), Some(Verdict::Pass), "{text}"));
        let failing = "should not pass yet|does not compile|no test passes|3 passed, 2 failed|importerror|exits 2|\
            module not found|type errors in the callers|compile error|fail because it would pass the wrong id|不通过";
        failing.split('|').for_each(|text| assert_eq!(of(text), Some(Verdict::Fail), "{text}"));
        for text in ["the cases would fail if the names drifted", "covers the parser and its failure modes"] {
            assert_eq!(of(text), None, "{text}");
        }
    }
}
