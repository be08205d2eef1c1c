//! What a plan expects of a script, from the words around it and the script's own shape.

use std::ops::RangeInclusive;

use super::verdict::{self, Verdict};
use super::{Expectation, Reason, wording};
use crate::text::list::List;
use crate::text::prose;
use crate::text::shell::{Effect, Joint, Script};

/// What a plan says around a command. All but the outcome is in lower case.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Remarks<'t> {
    /// The title of the step in which it stands.
    pub step: &'t str,
    /// The title of its step or task with the code in it, even where that title is not about the check.
    pub task: &'t str,
    /// Its task's `Done when:` text.
    pub goal: &'t str,
    /// The sentence that leads up to it.
    pub before: &'t str,
    /// Its `Expected:` text, else the words after it.
    pub outcome: &'t str,
}

const PRINTING: List = List("output, outputs, print, prints");
/// What leads up to a number or a text.
const LINKS: List = List(
    "and, be, count, equals, exactly, expect, expected, gives, is, it, must, output, outputs, print, prints, result,
    return, returns, should, show, shows, still, which",
);

pub(super) fn read(script: &Script, remarks: Remarks<'_>) -> Result<Expectation, Reason> {
    let last = script.last().ok_or(Reason::Script)?;
    let outcome = remarks.outcome.replace('\u{a0}', " ");
    let said = &outcome.to_ascii_lowercase();
    let has_a_checker = script.commands.iter().any(|command| command.effect.is_a_checker());
    let is_red = || expects_failure(said, remarks, script);
    if has_a_checker && is_red() {
        return Ok(Expectation::Fails);
    }
    let has_both_verdicts =
        |word: &String| prose::has_phrase(word, "PASS") && prose::has_phrase(word, "FAIL");
    // A program such as awk is given both verdicts, and prints one.
    if !last.effect.is_a_checker()
        && last.invocation().sought().is_none()
        && last.words.iter().any(has_both_verdicts)
    {
        return Ok(Expectation::Prints("PASS".to_owned()));
    }
    if !script.verdicts().is_empty() || (last.joint == Joint::Or && last.invocation().echoed().is_some()) {
        return match good_verdict(script, said) {
            Some(text) => Ok(Expectation::Prints(text)),
            None if has_a_checker || (script.verdicts().is_empty() && complains(script)) => {
                Ok(Expectation::Passes)
            }
            None => Err(Reason::Unclear),
        };
    }
    if last.invocation().counts() && !last.place.is_negated {
        if let Some(range) = count(said) {
            return Ok(Expectation::Count(range));
        } else if said.contains(|letter: char| letter.is_ascii_digit()) && verdict::of(said).is_none() {
            return Err(Reason::Unclear);
        }
    }
    if expects_nothing(script, said, remarks)? {
        return Ok(if last.invocation().counts() {
            Expectation::Count(0..=0)
        } else {
            Expectation::FindsNothing
        });
    }
    if let Some(text) = literal(&outcome, script) {
        return Ok(Expectation::Prints(text.to_owned()));
    }
    if !has_a_checker && script.is_plain() && script.can_fail() && is_red() {
        return Ok(Expectation::Fails);
    }
    if script.has(Effect::Runs) && !has_a_checker {
        // Whatever it is called, the plan may say that it starts a server, or is run for what it writes.
        let opening = prose::first_chars(said, 40);
        let is_ordered = |text| wording::first_word(text).is_some_and(|word| ORDERS.has(word));
        if List("app starts, application starts, is listening, server starts, serves, window opens")
            .is_in(opening)
        {
            return Err(Reason::NeverEnds);
        } else if is_ordered(remarks.step) || is_ordered(remarks.before) {
            return Err(Reason::ChangesThings);
        }
    }
    Ok(Expectation::Passes)
}

const ORDERS: List =
    List("apply, deploy, generate, import, install, migrate, publish, regenerate, seed, start");

fn expects_failure(said: &str, remarks: Remarks<'_>, script: &Script) -> bool {
    let wants_red_tests = || {
        let is_about_tests = prose::words(remarks.goal).take(2).any(|word| matches!(word, "test" | "tests"));
        (is_about_tests && verdict::of(remarks.goal) == Some(Verdict::Fail))
            || verdict::aims_at_failure(remarks.before)
            || verdict::aims_at_failure(remarks.step)
    };
    // The check of a red task may turn the failure round itself, and is then said to pass.
    let is_a_red_task = remarks.task.contains("[red]");
    match verdict::of(said) {
        Some(verdict) => {
            verdict == Verdict::Fail || (is_a_red_task && script.has(Effect::Tests) && !script.is_plain())
        }
        None if script.has(Effect::Tests) => is_a_red_task || wants_red_tests(),
        None => {
            script.commands.iter().any(|command| command.judges() && !command.effect.only_reads())
                && wants_red_tests()
        }
    }
}

/// Of `… && echo A || echo B`, or of `… || echo B`, the text that means success.
pub(super) fn good_verdict(script: &Script, said: &str) -> Option<String> {
    let merit = |text: &str| {
        let text = text.to_ascii_lowercase();
        let is_quoted = !text.is_empty()
            && prose::opens_with(past_links(said).trim_start_matches(['`', '"', '\'']), &text);
        let own =
            if List("clean, good, yes").opens(&text) { Some(Verdict::Pass) } else { verdict::of(&text) };
        (is_quoted, own.map_or(0, |verdict| if verdict == Verdict::Pass { 1 } else { -1 }))
    };
    let mut verdicts = script.verdicts();
    verdicts.dedup();
    match &verdicts[..] {
        [(yes, no)] if merit(yes) != merit(no) => Some(if merit(yes) > merit(no) { yes } else { no }.clone()),
        [] => {
            let text = script.last().filter(|last| last.joint == Joint::Or)?.invocation().echoed()?;
            let is_a_search = script.commands.iter().all(|command| command.effect.only_reads());
            (is_a_search && (merit(&text) > (false, 0) || says_absence(said))).then_some(text)
        }
        _ => None,
    }
}

/// Whether it ends in `|| echo FAIL` or the like.
fn complains(script: &Script) -> bool {
    let text = script.last().and_then(|last| last.invocation().echoed()).unwrap_or_default();
    verdict::of(&text.to_ascii_lowercase()) == Some(Verdict::Fail) && !script.decisive_commands().is_empty()
}

fn past_links(text: &str) -> &str {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches([' ', '\n', '*', ':', ',', '(', '—', '–', '→']);
        match LINKS.after(rest).or_else(|| List("->, =>, ==, =, -").after(rest)) {
            Some(after) => rest = after,
            None => return rest,
        }
    }
}

/// "Returns 0", ">= 2", "at most 5", "3 or more", "200-220 lines".
fn count(said: &str) -> Option<RangeInclusive<u64>> {
    fn number(text: &str) -> Option<(u64, &str)> {
        let text = text.trim_start();
        let (digits, rest) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()));
        let named = || List("zero, one, two, three, four, five").entries().position(|name| name == digits);
        Some((digits.parse().ok().or_else(|| named().map(|it| it as u64))?, rest.trim_start()))
    }
    let said = said.replace('`', "");
    let text = past_links(&said);
    let bound = |words: &'static str| List(words).after(text).and_then(number).map(|(number, _)| number);
    if let Some(least) =
        bound(">=, ≥, at least").or_else(|| bound(">, greater than, more than, over")?.checked_add(1))
    {
        return Some(least..=u64::MAX);
    }
    if let Some(most) = bound("<=, ≤, at most, no more than")
        .or_else(|| bound("<, below, fewer than, less than, under")?.checked_sub(1))
    {
        return Some(0..=most);
    }
    let (first, rest) = number(text)?;
    let second =
        |words: &'static str| List(words).after(rest.trim_start_matches([',', ' '])).and_then(number);
    match rest {
        _ if List("+, or greater, or higher, or more").opens(rest) => Some(first..=u64::MAX),
        _ if List("or fewer, or less").opens(rest) => Some(0..=first),
        _ if let Some((most, _)) = second("-, –, to, or") => Some(first..=most),
        // Each is the count of another command.
        _ if second("and, then").is_some() || number(rest.trim_start_matches(',')).is_some() => None,
        _ => Some(first..=first),
    }
}

/// The text in "prints True", or in an outcome that is only a quotation.
fn literal<'t>(outcome: &'t str, script: &Script) -> Option<&'t str> {
    let last = script.last()?;
    let rest = past_links(outcome);
    let is_printed = PRINTING.is_in(&outcome[..outcome.len() - rest.len()].to_ascii_lowercase());
    let (text, after) = match rest.chars().next()? {
        mark @ ('`' | '"' | '\'') => rest[1..].split_once(mark)?,
        _ => rest.split_at(rest.find([' ', '\n', ',', ';', ')']).unwrap_or(rest.trim_end_matches('.').len())),
    };
    let is_quoted = !rest.starts_with(text);
    let text = if is_quoted { text } else { text.trim_end_matches('.') };
    let is_a_value = text.parse::<f64>().is_ok()
        || List("true, false, ok, pass, none, null").has(&text.to_ascii_lowercase());
    let is_all_of_it =
        !after.trim_start().starts_with(|letter: char| letter.is_alphanumeric() || letter == '`')
            || (is_printed
                && (is_quoted || text.parse::<f64>().is_err())
                && !List("or").opens(after.trim_start()));
    // Unless it is said to be printed, it may tell of the exit status, or of a report in other words.
    let is_a_status = last.judges() && (text == "0" || verdict::of(&text.to_ascii_lowercase()).is_some());
    let is_a_report = script.commands.iter().any(|command| command.effect.is_a_checker());
    let is_silent = last.effect == Effect::Inspects
        && (last.invocation().has_short_option('q')
            || last.invocation().sought().is_none() && last.invocation().name() != "jq");
    let is_a_pattern = text.is_empty() || text.contains(['<', '…', '*', '\n']) || text.contains("...");
    let is_own_echo = script.can_fail() && last.invocation().echoed().is_some_and(|echoed| echoed == text);
    let is_meant = is_printed || !(is_a_status || is_a_report);
    ((is_quoted || is_a_value) && is_all_of_it && is_meant && !(is_silent || is_a_pattern || is_own_echo))
        .then_some(text)
}

fn expects_nothing(script: &Script, said: &str, remarks: Remarks<'_>) -> Result<bool, Reason> {
    const HEDGES: List = List(
        "apart from, besides, except, if any, or empty, or no, or none, or nothing, or only, other than, outside",
    );
    const EDITS: List = List("and, classify, delete, fix, identify, remove, replace, update");
    let Some(last) = script
        .last()
        .filter(|last| !last.place.is_negated && last.writes.iter().all(|file| file == "/dev/null"))
    else {
        return Ok(false);
    };
    let invocation = last.invocation();
    let sought = invocation.sought().map(str::to_ascii_lowercase);
    if last.effect == Effect::Runs {
        return Ok(List("no output, nothing").opens(past_links(said)));
    } else if sought.is_none()
        && invocation.name() != "ls"
        && (last.effect != Effect::Shows || invocation.echoed().is_some())
    {
        return Ok(false);
    } else if sought.is_none() && script.commands.iter().any(|command| command.effect.is_a_checker()) {
        // `make | tail`, with "no errors".
        return Ok(false);
    }
    let first_sentence = said.split(". ").next().unwrap_or(said);
    // Hits that are to be worked on will not outlast the work.
    let is_worked_on =
        EDITS.opens(prose::from_first_word(said)) && wording::asks_to_write(List("and").skip(said));
    if HEDGES.is_in(first_sentence) || is_worked_on {
        return Err(Reason::Unclear);
    } else if says_absence(said) {
        return Ok(true);
    } else if prose::words(said).next().is_some() || invocation.has_short_option('q') {
        return Ok(false);
    }
    let Some(sought) = sought else {
        return Ok(
            invocation.name() == "gofmt" || (invocation.name() != "cat" && says_absence(remarks.before))
        );
    };
    let word = prose::words(&sought).next().unwrap_or("\0");
    let rules_it_out =
        |clause: &str| List("gone, no, removed, zero").is_in(clause) && prose::has_phrase(clause, word);
    let seeks_trouble =
        sought.split('|').all(|choice| ["error", "fail", "warn"].iter().any(|it| choice.contains(it)));
    Ok([remarks.before, remarks.step].into_iter().any(|text| says_absence(wording::past_the_verb(text)))
        || (last.joint == Joint::Pipe && invocation.has_short_option('v'))
        || (seeks_trouble
            && script.commands.iter().any(|it| it.effect.is_a_checker() || it.invocation().name() == "make"))
        || (sought.contains("todo") && sought.contains("fixme"))
        || remarks.goal.split([',', ';']).any(rules_it_out)
        || is_removed_by(remarks.task, word, &sought))
}

/// The first clause decides: "two hits, and no typo in either" counts on a hit.
fn says_absence(said: &str) -> bool {
    const OPENINGS: List = List("0, aucun, clean, empty, keine, nenhum, ninguna, no, none, sin, zero");
    const PHRASES: List = List(
        "absent, are gone, are removed, be empty, do not, does not, is empty, is gone, is removed, must not, no hits,
        no longer, no matches, no output, no results, not found, not present, nothing, returns no, should not",
    );
    const STEMS: List = List("无, 没, 空, 不, 無, 沒, なし, ない, 없, нет, пуст");
    let opening =
        past_links(said).split([',', ';', '(', '—', '\n', '，']).next().and_then(|it| it.split(". ").next());
    let opening = opening.unwrap_or_default().trim_start_matches('`');
    OPENINGS.opens(opening) || PHRASES.is_in(opening) || STEMS.entries().any(|stem| opening.contains(stem))
}

/// After "Replace `print` with the logger", a search for `print(` should find nothing.
fn is_removed_by(task: &str, word: &str, sought: &str) -> bool {
    const VERBS: List = List("delete, drop, eliminate, instead of, remove, rename, replace, retire, strip");
    let Some(start) = VERBS.entries().find_map(|verb| prose::find_phrase(task, verb)) else {
        return false;
    };
    let task = &task[start..];
    let end = [" with ", " to ", "→", "->"].iter().filter_map(|link| task.find(link)).min();
    let (removed, successor) = task.split_at(end.unwrap_or(task.len()));
    prose::has_phrase(removed, word) && !prose::has_phrase(successor, sought)
}
