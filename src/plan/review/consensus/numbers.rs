//! Reads the ways in which a reviewer refers to steps: "Steps 1–3 and 5", "step two", "#4", "7)".

use crate::plan::review::steps::StepId;
use crate::text::{Span, prose};

/// The steps, and the text that follows them.
pub(super) type Reference<'t> = (Vec<StepId>, &'t str);

const SPELLED: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
];
const WIDEST_RANGE: StepId = 2_000;

/// An opening reference that has the word "step": "Step 3", "For steps 1 and 2", "All five steps (1-5)".
pub(super) fn named(text: &str) -> Option<Reference<'_>> {
    const LEAD_INS: [&str; 10] =
        ["verdict", "for", "on", "re", "regarding", "plan", "all", "both", "and", "as for"];
    let mut rest = from_first_letter(text);
    let is_after_all = prose::opens_with(rest, "all");
    for _ in 0..4 {
        if let Some(reference) = after_the_word_step(rest) {
            return Some(reference);
        }
        let count = || is_after_all.then(|| number(rest)).flatten().map(|(_, after)| after);
        rest = LEAD_INS.iter().find_map(|word| prose::after_phrase(rest, word)).or_else(count)?;
        rest = rest.trim_start_matches([' ', '*']);
    }
    None
}

fn after_the_word_step(text: &str) -> Option<Reference<'_>> {
    let (word, rest) = text.split_at_checked(4)?;
    if !word.eq_ignore_ascii_case("step") {
        return None;
    }
    let rest = rest.strip_prefix(['s', 'S']).unwrap_or(rest);
    let numbers = rest.trim_start_matches([' ', '(', '[', '*', ':', '_', '-', '`']);
    let (steps, after) = list(numbers)?;
    // "Step 2 of 5"
    let after = after.strip_prefix(" of ").and_then(number).map_or(after, |(_, rest)| rest);
    let is_bracketed = rest.trim_start().starts_with(['(', '[']);
    Some((steps, if is_bracketed { after.trim_start_matches([')', ']']) } else { after }))
}

/// An opening number that could be a step's: "3.", "#3", "S3:", "[3]", "3 — ".
pub(super) fn numbered(text: &str) -> Option<Reference<'_>> {
    let opening = from_first_letter(text);
    let digits = opening.strip_prefix('S').unwrap_or(opening);
    if !digits.starts_with(|digit: char| digit.is_ascii_digit()) {
        return None;
    }
    let (steps, rest) = list(digits)?;
    let has_prefix = text[..text.len() - digits.len()].ends_with(['#', 'S']);
    let has_mark =
        rest.trim_start_matches([' ', '*']).starts_with(['.', ')', ']', ':', '—', '–', '|', '→', '='])
            || [" - ", "  ", "\t"].iter().any(|mark| rest.starts_with(mark));
    // "**3** Add a cache" and "1, 3 (setup)", but not "**3** steps are fine".
    let next = rest.trim_start_matches(['*', '`', ' ']);
    let is_set_off = rest.starts_with(['*', '`']) && !next.starts_with(char::is_lowercase);
    let stands_alone = next.is_empty() || next.starts_with('(');
    (has_prefix || has_mark || is_set_off || stands_alone).then_some((steps, rest))
}

/// Every reference in a text, "#4" included, and where it stands.
pub(super) fn located(text: &str) -> impl Iterator<Item = (Vec<StepId>, Span)> {
    let mut end = 0;
    text.match_indices(['s', 'S', '#']).filter_map(move |(at, mark)| {
        if at < end || text[..at].ends_with(char::is_alphanumeric) {
            return None;
        }
        let (steps, rest) = if mark == "#" { list(&text[at..]) } else { after_the_word_step(&text[at..]) }?;
        end = text.len() - rest.len();
        Some((steps, (at..end).into()))
    })
}

/// "5" or "five".
pub(super) fn count(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| SPELLED.iter().position(|spelled| *spelled == word))
}

/// An opening list of numbers and ranges.
pub(super) fn list(text: &str) -> Option<Reference<'_>> {
    let (first, mut rest) = number(text)?;
    let mut steps = vec![first];
    while let Some((more, after)) = continuation(steps[steps.len() - 1], rest) {
        if steps.len() > WIDEST_RANGE as usize {
            break;
        }
        steps.extend(more);
        rest = after;
    }
    Some((steps, rest))
}

fn continuation(previous: StepId, text: &str) -> Option<(std::ops::RangeInclusive<StepId>, &str)> {
    const LISTS: [&str; 5] = [", and", ",", "and", "&", "+"];
    const RANGES: [&str; 7] = ["-", "–", "—", "..", "through", "thru", "to"];
    // Each number may have its own emphasis: "**1**, **3**".
    let is_emphasised = text.starts_with(['*', '`']);
    let text = text.trim_start_matches(['*', '`']);
    let spaced = text.trim_start();
    if !spaced.starts_with([',', '&', '+', '-', '–', '—', '.', 'a', 'A', 't', 'T']) {
        return None;
    }
    let joint = LISTS.iter().chain(&RANGES).find(|joint| prose::opens_with(spaced, joint))?;
    let next = spaced[joint.len()..].trim_start();
    let next = match is_emphasised {
        true => next.strip_prefix(['*', '`']).filter(|_| LISTS.contains(joint))?.trim_start_matches('*'),
        false => next,
    };
    let (last, rest) = number(prose::after_phrase(next, "step").map_or(next, str::trim_start))?;
    // In "Step 4 - 30 second limit" and "Step 4, two things" the number opens a phrase.
    let counts_something = rest.strip_prefix(' ').is_some_and(|word| word.starts_with(char::is_alphabetic));
    let is_loose_dash = spaced.len() < text.len() && joint.chars().count() == 1 && RANGES.contains(joint);
    let is_spelled = next.starts_with(char::is_alphabetic) && !prose::opens_with(next, "step");
    if counts_something && (is_loose_dash || is_spelled) {
        return None;
    }
    if LISTS.contains(joint) {
        return Some((last..=last, rest));
    }
    (last > previous && last - previous <= WIDEST_RANGE).then(|| (previous + 1..=last, rest))
}

fn number(text: &str) -> Option<(StepId, &str)> {
    let text = text.trim_start_matches('#');
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if rest.len() == text.len() {
        return SPELLED.iter().zip(0..).find_map(|(word, id)| Some((id, prose::after_phrase(text, word)?)));
    }
    let goes_on = rest.starts_with(char::is_alphabetic)
        || rest.starts_with(['\'', '’', '%'])
        || rest
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|digit: char| digit.is_ascii_digit()));
    Some((text[..text.len() - rest.len()].parse().ok().filter(|_| !goes_on)?, rest))
}

fn from_first_letter(text: &str) -> &str {
    text.trim_start_matches(|letter: char| !letter.is_alphanumeric())
}

/// "Step 3", "Steps 1, 2"
pub(super) fn steps_text(steps: &[StepId]) -> String {
    let numbers: Vec<String> = steps.iter().map(StepId::to_string).collect();
    format!("Step{} {}", if steps.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
