//! What a plan expects of a script, from the words around it and the script's own shape.

use std::ops::RangeInclusive;

use super::verdict::{self, Verdict};
use super::{Expectation, Reason, wording};
use crate::plan::tasks::verbs::from_verb;
use crate::text::shell::{Command, Effect, Joint, Script};
use crate::text::{lexicon, prose};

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
        let counts = last.invocation().counts();
        return Ok(if counts { Expectation::Count(0..=0) } else { Expectation::FindsNothing });
    }
    if let Some(text) = literal(&outcome, script) {
        return Ok(Expectation::Prints(text.to_owned()));
    }
    if !has_a_checker && script.is_plain() && script.can_fail() && is_red() {
        return Ok(Expectation::Fails);
    }
    // Whatever it is called, the plan may say that it starts a server, or is run for what it writes.
    let is_for_effect =
        [remarks.step, remarks.before].iter().any(|it| lexicon::RunForEffect.opens(from_verb(it)));
    match script.has(Effect::Runs) && !has_a_checker {
        true if lexicon::Serving.is_in(prose::first_chars(said, 40)) => Err(Reason::NeverEnds),
        true if is_for_effect => Err(Reason::ChangesThings),
        _ => Ok(Expectation::Passes),
    }
}

fn expects_failure(said: &str, remarks: Remarks<'_>, script: &Script) -> bool {
    let wants_red_tests = || {
        let is_about_tests = prose::words(remarks.goal).take(2).any(|word| lexicon::Tests.is(word));
        (is_about_tests && verdict::of(remarks.goal) == Some(Verdict::Fail))
            || verdict::aims_at_failure(remarks.before)
            || verdict::aims_at_failure(remarks.step)
    };
    // The check of a red task may turn the failure round itself, and is then said to pass.
    let is_a_red_task = remarks.task.contains("[red]") && script.has(Effect::Tests);
    let runs_code = script.commands.iter().any(|command| command.judges() && !command.effect.only_reads());
    match verdict::of(said) {
        Some(verdict) => verdict == Verdict::Fail || (is_a_red_task && !script.is_plain()),
        None => is_a_red_task || runs_code && wants_red_tests(),
    }
}

/// Of `… && echo A || echo B`, or of `… || echo B`, the text that means success.
pub(super) fn good_verdict(script: &Script, said: &str) -> Option<String> {
    let merit = |text: &str| {
        let text = text.to_ascii_lowercase();
        let is_quoted = !text.is_empty()
            && prose::opens_with(past_links(said).trim_start_matches(['`', '"', '\'']), &text);
        let own = if lexicon::Good.opens(&text) { Some(Verdict::Pass) } else { verdict::of(&text) };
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
    let rest = text.trim_start_matches([' ', '\n', '*', ':', ',', '(', '—', '–', '→']);
    lexicon::ValueLink.after(rest).map_or(rest, past_links)
}

/// "Returns 0", ">= 2", "at most 5", "3 or more", "200-220 lines".
fn count(said: &str) -> Option<RangeInclusive<u64>> {
    fn number(text: &str) -> Option<(u64, &str)> {
        let text = text.trim_start();
        let (digits, rest) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()));
        let named = || lexicon::Numeral.position(digits).map(|it| it as u64);
        Some((digits.parse().ok().or_else(named)?, rest.trim_start()))
    }
    let said = said.replace('`', "");
    let text = past_links(&said);
    let bound = |words: lexicon::Meaning| words.after(text).and_then(number).map(|(number, _)| number);
    if let Some(least) = bound(lexicon::AtLeast).or_else(|| bound(lexicon::MoreThan)?.checked_add(1)) {
        return Some(least..=u64::MAX);
    } else if let Some(most) = bound(lexicon::AtMost).or_else(|| bound(lexicon::LessThan)?.checked_sub(1)) {
        return Some(0..=most);
    }
    let (first, rest) = number(text)?;
    let rest = rest.trim_start_matches([',', ' ']);
    match lexicon::Through.after(rest).or_else(|| lexicon::Or.after(rest)).and_then(number) {
        _ if lexicon::OrMore.opens(rest) => Some(first..=u64::MAX),
        _ if lexicon::OrLess.opens(rest) => Some(0..=first),
        Some((most, _)) => Some(first..=most),
        // A second number is the count of another command.
        None => number(lexicon::Listing.after(rest).unwrap_or(rest)).is_none().then_some(first..=first),
    }
}

/// The text in "prints True", or in an outcome that is only a quotation.
fn literal<'t>(outcome: &'t str, script: &Script) -> Option<&'t str> {
    let last = script.last()?;
    let rest = past_links(outcome);
    let is_printed = lexicon::Printing.is_in(&outcome[..outcome.len() - rest.len()]);
    let (text, after) = match rest.chars().next()? {
        mark @ ('`' | '"' | '\'') => rest[1..].split_once(mark)?,
        _ => rest.split_at(rest.find([' ', '\n', ',', ';', ')']).unwrap_or(rest.trim_end_matches('.').len())),
    };
    let is_quoted = !rest.starts_with(text);
    let text = if is_quoted { text } else { text.trim_end_matches('.') };
    let is_a_value = text.parse::<f64>().is_ok() || lexicon::PlainValue.is(text);
    let is_all_of_it = !after.trim_start().starts_with(|it: char| it.is_alphanumeric() || it == '`')
        || is_printed
            && (is_quoted || text.parse::<f64>().is_err())
            && !lexicon::Or.opens(after.trim_start());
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
    let is_shown =
        |last: &&Command| !last.place.is_negated && last.writes.iter().all(|file| file == "/dev/null");
    let Some(last) = script.last().filter(is_shown) else { return Ok(false) };
    let (invocation, has_a_checker) =
        (last.invocation(), script.commands.iter().any(|it| it.effect.is_a_checker()));
    let sought = invocation.sought().map(str::to_ascii_lowercase);
    // Of `make | tail`, "no errors" does not say that it prints nothing.
    let lists = (invocation.name() == "ls" || last.effect == Effect::Shows && invocation.echoed().is_none())
        && !has_a_checker;
    if sought.is_none() && !lists {
        return Ok(last.effect == Effect::Runs && lexicon::NoOutput.opens(past_links(said)));
    }
    // Hits that are to be worked on will not outlast the work.
    let is_worked_on = wording::asks_to_write(lexicon::And.skip(said));
    if lexicon::Exception.is_in(prose::first_sentence(said)) || is_worked_on {
        return Err(Reason::Unclear);
    } else if says_absence(said) {
        return Ok(true);
    } else if prose::words(said).next().is_some() || invocation.has_short_option('q') {
        return Ok(false);
    }
    let Some(sought) = sought else {
        return Ok(invocation.name() == "gofmt" || invocation.name() != "cat" && says_absence(remarks.before));
    };
    let word = prose::words(&sought).next().unwrap_or("\0");
    let rules_it_out = |clause: &str| lexicon::Absence.is_in(clause) && prose::has_phrase(clause, word);
    let seeks_trouble = sought.split('|').all(|choice| lexicon::LogTrouble.is_in(choice));
    let is_ensured = |text: &str| says_absence(lexicon::EnsureThat.skip(from_verb(text)));
    Ok(is_ensured(remarks.before)
        || is_ensured(remarks.step)
        || (last.joint == Joint::Pipe && invocation.has_short_option('v'))
        || (seeks_trouble
            && (has_a_checker || script.commands.iter().any(|it| it.invocation().name() == "make")))
        || (sought.contains("todo") && sought.contains("fixme"))
        || prose::clauses(remarks.goal).any(rules_it_out)
        || is_removed_by(remarks.task, word, &sought))
}

/// The first clause decides: "two hits, and no typo in either" counts on a hit.
fn says_absence(said: &str) -> bool {
    let opening = prose::first_clause(past_links(said).lines().next().unwrap_or_default());
    lexicon::Absence.is_in(opening.trim_start_matches('`'))
}

/// After "Replace `print` with the logger", a search for `print(` should find nothing.
fn is_removed_by(task: &str, word: &str, sought: &str) -> bool {
    lexicon::TakingOut.find(task).is_some_and(|verb| {
        let task = &task[verb.end..];
        let (removed, successor) =
            task.split_at(lexicon::Successor.find(task).map_or(task.len(), |it| it.start));
        prose::has_phrase(removed, word) && !prose::has_phrase(successor, sought)
    })
}
