//! Whether some words say that a command passes or that it fails. All text here is in lower case.

use crate::text::list::List;
use crate::text::prose;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Pass,
    Fail,
}

const SUCCESS: List =
    List("compile, compiles, green, ok, pass, passed, passes, passing, succeed, succeeds, success");
const FAILURE: List = List("fail, failed, fails, nonzero, red");
/// These are as often what a test is about, so they count only near the start.
const TROUBLE: List = List("errors, failing, failure, failures, missing, undefined");
const DENIALS: List = List("0, cannot, neither, never, no, none, not, nothing, t, without, zero");
/// What follows one of these in a clause is no expectation.
const ASIDES: List = List("because, if, including, may, might, previously, unless, when, whether, would");
/// The judge sees for itself which tests were red already.
const OLD_FAILURES: List = List("existing, known, preexisting, unrelated");
/// In scripts that put no space around a word.
const STEMS: [(Verdict, List); 2] = [
    (Verdict::Pass, List("无失败, 无报错, 不报错, 通过, 通過, 成功, 통과")),
    (Verdict::Fail, List("不通过, 失败, 报错, 失敗, 실패, falla, falha")),
];

/// The first verdict, unless a later one takes it back: "fails first, then passes", "3 passed, 2 failed".
pub(super) fn of(text: &str) -> Option<Verdict> {
    let text = text.replace("non-zero", "nonzero");
    let clauses = text.split([',', ';', '(', ')', '—', '\n']).flat_map(|part| part.split(". "));
    let mut verdicts = clauses
        .flat_map(|clause| clause.split(" and "))
        .enumerate()
        .filter_map(|(index, clause)| Some((of_clause(clause, if index == 0 { 3 } else { 0 })?, clause)));
    let Some((first, opening)) = verdicts.next() else {
        let found =
            STEMS.into_iter().flat_map(|(verdict, stems)| stems.entries().map(move |stem| (verdict, stem)));
        return found
            .filter_map(|(verdict, stem)| Some((text.find(stem)?, verdict)))
            .min_by_key(|it| it.0)
            .map(|it| it.1);
    };
    let takes_it_back = |&(later, clause): &(Verdict, &str)| match (first, later) {
        (Verdict::Fail, Verdict::Pass) => List("after, afterwards, now, then").is_in(clause),
        (Verdict::Pass, Verdict::Fail) => {
            let is_a_tally = clause.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
            is_a_tally
                || List("pass for").is_in(opening)
                || (List("new").is_in(clause) && List("test, tests").is_in(clause))
        }
        _ => false,
    };
    Some(verdicts.find(takes_it_back).map_or(first, |(later, _)| later))
}

/// `reach` is how many words may stand up to one of [`TROUBLE`].
fn of_clause(clause: &str, reach: usize) -> Option<Verdict> {
    let words: Vec<&str> = prose::words(clause).take_while(|word| !ASIDES.has(word)).collect();
    (0..words.len()).find_map(|at| {
        let is_trouble = at < reach && (TROUBLE.has(words[at]) || words[at].ends_with("error"));
        let says_success = match words[at..] {
            ["exit" | "exits", status, ..]
            | ["exit" | "exits" | "with", "code" | "status" | "with", status, ..]
                if status.parse::<u8>().is_ok() =>
            {
                status == "0"
            }
            ["found" | "find" | "defined", ..]
                if at <= reach && at > 0 && List("cannot, not").has(words[at - 1]) =>
            {
                true
            }
            [word, ..]
                if SUCCESS.has(word) && words.get(at + 1).is_none_or(|next| !next.starts_with("error")) =>
            {
                true
            }
            [word, ..] if FAILURE.has(word) || is_trouble => false,
            _ => return None,
        };
        let before = &words[at.saturating_sub(5)..at];
        let is_denied =
            before.iter().any(|word| DENIALS.has(word)) || (!says_success && words.get(at + 1) == Some(&"0"));
        let is_old =
            !says_success && before.iter().any(|word| OLD_FAILURES.has(word)) && !FAILURE.has(words[at]);
        Some(if says_success != is_denied || is_old { Verdict::Pass } else { Verdict::Fail })
    })
}

/// Whether a title or a lead-in wants a failure: "Watch it fail", but not "Check that a bad login fails".
pub(super) fn aims_at_failure(text: &str) -> bool {
    const AIMS: List = List(
        "confirm failure, confirm red, it fail, it fails, not pass, test fails, tests fail, them fail, they fail, to fail,
        verify failure, verify red",
    );
    let expected = prose::find_phrase(text, "expect").map(|at| List("expect, a, an").skip(&text[at..]));
    let writes_one = List("failing test, failing tests").is_in(text) && super::wording::asks_to_write(text);
    let says_so = match expected.and_then(of).or_else(|| of(text)) {
        Some(Verdict::Pass) => false,
        Some(Verdict::Fail) => {
            expected.is_some()
                || writes_one
                || AIMS.is_in(text)
                || !text.is_ascii() && text.contains(['失', '실'])
        }
        None => writes_one || List("confirm failure, verify failure").is_in(text),
    };
    says_so && !List("fix, pass, passes").is_in(&text.replace("not pass", ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_turns_either_verdict_round() {
        let passing = "no test fails|nothing fails|none of the tests fail|doesn't fail|4 passed, 0 failed|no type errors|\
            exits with code 0|it fails before the change and passes after|pass, with two pre-existing failures|无报错";
        passing.split('|').for_each(|text| assert_eq!(of(text), Some(Verdict::Pass), "{text}"));
        let failing = "should not pass yet|does not compile|no test passes|3 passed, 2 failed|importerror|exits 2|\
            module not found|type errors in the callers|compile error|fail because it would pass the wrong id|不通过";
        failing.split('|').for_each(|text| assert_eq!(of(text), Some(Verdict::Fail), "{text}"));
        for text in ["the cases would fail if the names drifted", "covers the parser and its failure modes"] {
            assert_eq!(of(text), None, "{text}");
        }
    }
}
