//! Reads a verdict on steps that are not listed: "All five: ACCEPT", "I accept the remaining steps".

use super::labels::{self, is_among};
use super::{Verdict, numbers};
use crate::plan::review::steps::StepId;
use crate::text::prose;

/// Words that neither narrow the steps down nor qualify their verdict. "All steps before the swap" is not all.
const NEUTRAL: &str = "are is all also get gets remain stay a an in this the batch plan round of them above \
    reviewed look looks fine good sound and can be verdict";

/// "All five steps", "the rest".
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Quantifier {
    /// "The others" rather than "all".
    pub is_rest: bool,
    pub count: Option<usize>,
    /// Without the word "step", it may be about anything that has just been named.
    pub says_step: bool,
}

pub(super) struct Blanket {
    pub quantifier: Quantifier,
    pub verdict: Verdict,
    /// The verdict is in capitals.
    pub is_shouted: bool,
    pub listed: Option<Vec<StepId>>,
    pub remark: String,
}

pub(super) fn blanket(text: &str, round: u32) -> Option<Blanket> {
    let blanket = quantifier_first(text, round).or_else(|| verdict_first(text, round))?;
    let sentence = prose::first_chars(text, 200).split(". ").next()?.to_lowercase();
    let is_qualified = prose::has_any(
        &sentence,
        &["but", "though", "although", "save", "excepted", "exception", "exceptions", "not step"],
    ) || numbers::EXCEPTIONS.iter().any(|phrase| prose::has_phrase(&sentence, phrase));
    (!is_qualified).then_some(blanket)
}

/// Whether a clause that opens with a quantifier gives a verdict, with or without exceptions.
pub(super) fn opens_a_blanket(text: &str, round: u32) -> bool {
    if opening(text).is_none() {
        return false;
    }
    let is_blanket = |text: &str| quantifier_first(text, round).is_some();
    match numbers::exception(text) {
        Some((_, span)) => {
            is_blanket(&text[..span.start]) || is_blanket(&[&text[..span.start], &text[span.end..]].concat())
        }
        None => is_blanket(text),
    }
}

/// "Overall: all five are ACCEPT"
fn quantifier_first(text: &str, round: u32) -> Option<Blanket> {
    let after_field = || {
        let (name, _) = prose::first_chars(text, 30).split_once(':')?;
        let value = opening(&text[name.len()..])?;
        let name = prose::lower_words(name, " ");
        (labels::is_field(&name) || is_among(&name, "overall summary verdicts")).then_some(value)
    };
    let (quantifier, rest) = opening(text).or_else(after_field)?;
    let bracketed = rest.strip_prefix(" (").and_then(|it| numbers::named(it).or_else(|| numbers::list(it)));
    let (listed, rest) = bracketed.map_or((None, rest), |(steps, rest)| (Some(steps), rest));
    let (_, word) = labels::verdict_words(prose::first_chars(rest, 60)).into_iter().next()?;
    let lead = &rest[..word.start];
    if lead.contains('.') || !prose::words(lead).all(|word| is_among(&word.to_lowercase(), NEUTRAL)) {
        return None;
    }
    let blanket = with_label(quantifier, &rest[word.start..], round)?;
    Some(Blanket { listed: listed.or(blanket.listed), ..blanket })
}

/// "Verdict: ACCEPT for all steps"
fn verdict_first(text: &str, round: u32) -> Option<Blanket> {
    let (_, word) = labels::verdict_words(prose::first_chars(text, 40)).into_iter().next()?;
    let after = &text[word.end..];
    let (quantifier, rest) = opening(after)?;
    let is_speaker = |word: &str| {
        is_among(&word.to_lowercase(), "i d would we my final overall verdict verdicts decision")
    };
    let neutral = [" here", " in this batch"].iter().find_map(|phrase| prose::after_phrase(rest, phrase));
    let rest = neutral.unwrap_or(rest);
    let next = rest.trim_start_matches([' ', '*']);
    let ends_there = !next.starts_with(|letter: char| letter.is_alphanumeric() || letter == '`')
        || prose::opens_with_any(next, &["as", "with", "without"]);
    let is_own = prose::words(&text[..word.start]).all(is_speaker) && !text[..word.start].contains('~');
    if !ends_there || !is_own || after.trim_start_matches('*').starts_with('.') {
        return None;
    }

    with_label(quantifier, &format!("{}{rest}", &text[word]), round)
}

/// `predicate` opens with a verdict word, which must stand as a label.
fn with_label(quantifier: Quantifier, predicate: &str, round: u32) -> Option<Blanket> {
    let label = labels::leading(predicate, round)?;
    let remark = &predicate[label.span.end..];
    // "All other steps: ACCEPT (2, 4)" lists them after all, and a step may be missing from the list.
    let listed = numbers::list(prose::from_first_word(remark)).or_else(|| numbers::named(remark));
    let listed = listed
        .filter(|(steps, rest)| steps.len() > 1 && !labels::is_running_prose(rest))
        .map(|(steps, _)| steps);
    let remark = remark.to_owned();
    let is_shouted = labels::is_shouted(&predicate[label.span.clone()]);
    // "All others are rejected" is how a reviewer describes code.
    (is_shouted || quantifier.says_step || label.verdict == Verdict::Accept).then_some(Blanket {
        quantifier,
        verdict: label.verdict,
        is_shouted,
        listed,
        remark,
    })
}

/// The quantifier with which a text opens, and what follows it.
fn opening(text: &str) -> Option<(Quantifier, &str)> {
    const FIRST_WORDS: &str = "all every each everything both the other others remaining rest otherwise for";
    let mut quantifier = Quantifier::default();
    let (mut rest, mut is_quantified) = (text, false);
    let mut next = prose::from_first_word(text);
    for index in 0..8 {
        let (word, after) = next.split_at(next.find(|it: char| !it.is_alphanumeric()).unwrap_or(next.len()));
        let word = word.to_ascii_lowercase();
        if index == 0 && !is_among(&word, FIRST_WORDS) {
            return None;
        }
        match word.as_str() {
            "all" | "every" | "each" | "everything" => is_quantified = true,
            "both" => (is_quantified, quantifier.count) = (true, Some(2)),
            "other" | "others" | "remaining" | "rest" | "else" => {
                (is_quantified, quantifier.is_rest) = (true, true)
            }
            "otherwise" => quantifier.is_rest = true,
            "step" | "steps" => quantifier.says_step = true,
            "for" | "the" | "of" | "plan" => {}
            // After "steps", a number names one.
            _ => match numbers::count(&word).filter(|_| is_quantified && !quantifier.says_step) {
                Some(count) => quantifier.count = Some(count),
                None => break,
            },
        }
        rest = after;
        next = after.trim_start_matches(if word == "otherwise" { &[' ', ','][..] } else { &[' '] });
    }
    (is_quantified && numbers::named(text).is_none()).then_some((quantifier, rest))
}
