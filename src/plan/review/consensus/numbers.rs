//! Reads the ways in which a reviewer refers to steps: "Steps 1–3 and 5", "step two", "#4", "7)".

use crate::plan::review::steps::StepId;
use crate::text::{Span, lexicon, prose};

/// The steps, and the text that follows them.
pub(super) type Reference<'t> = (Vec<StepId>, &'t str);

const MOST_STEPS: StepId = 2_000;

/// An opening reference that has the word "step": "Step 3", "For steps 1 and 2", "All five steps (1-5)".
pub(super) fn named(text: &str) -> Option<Reference<'_>> {
    after_the_word_step(lexicon::StepLeadIn.skip(text).trim_start_matches(is_a_mark))
}

fn after_the_word_step(text: &str) -> Option<Reference<'_>> {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let rest = lexicon::Step.is(text.trim_suffix(rest)).then_some(rest)?;
    let (steps, after) = list(rest.trim_start_matches([' ', '(', '[', '*', ':', '_', '-', '`']))?;
    Some((steps, lexicon::OutOf.after(after.trim_start()).unwrap_or(after)))
}

/// An opening number that could be a step's: "3.", "#3", "[3]", "3 — ".
pub(super) fn numbered(text: &str) -> Option<Reference<'_>> {
    let digits = Some(text.trim_start_matches(is_a_mark))
        .filter(|it| it.starts_with(|it: char| it.is_ascii_digit()))?;
    let (steps, rest) = list(digits)?;
    let rest = lexicon::OutOf.after(rest).unwrap_or(rest);
    let next = rest.trim_start_matches(['*', '`', ' ']);
    // "**3** Add a cache", but not "**3** steps are fine".
    let is_set_off = text.trim_suffix(digits).ends_with('#')
        || (rest.starts_with(['*', '`', '\t']) && !next.starts_with(char::is_lowercase))
        || rest.starts_with(" - ");
    let has_mark =
        next.is_empty() || next.starts_with(['.', '(', ')', ']', ':', '—', '–', '|', '→', '=', '·']);
    (is_set_off || has_mark).then_some((steps, rest))
}

/// Every reference in a text, "#4" included, and where it stands.
pub(super) fn located(text: &str) -> impl Iterator<Item = (Vec<StepId>, Span)> {
    let mut end = 0;
    prose::word_spans(text).filter_map(move |word| {
        let start = Some(word.start).filter(|&start| start >= end)?;
        let (start, (steps, rest)) = match text[..start].strip_suffix('#') {
            Some(lead) if !lead.ends_with(char::is_alphanumeric) => (lead.len(), list(&text[start..])?),
            _ => (start, after_the_word_step(&text[start..])?),
        };
        end = text.len() - rest.len();
        Some((steps, (start..end).into()))
    })
}

/// The steps of a text's first references.
pub(super) fn mentioned(text: &str) -> Vec<StepId> {
    located(text).take(20).flat_map(|(steps, _)| steps).collect()
}

/// "5" or "five".
pub(super) fn count(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| lexicon::Numeral.position(word))
}

/// An opening list of numbers and ranges.
pub(super) fn list(text: &str) -> Option<Reference<'_>> {
    let (first, mut rest) = number(text)?;
    let mut steps = vec![first];
    while steps.len() <= MOST_STEPS as usize
        && let Some((more, after)) = continuation(steps[steps.len() - 1], rest)
    {
        steps.extend(more);
        rest = after;
    }
    Some((steps, rest))
}

fn continuation(previous: StepId, text: &str) -> Option<(std::ops::RangeInclusive<StepId>, &str)> {
    let joint = text.trim_start_matches(['*', '`', ' ']);
    let dash = joint.strip_prefix(['-', '–', '—']);
    let range = dash.or_else(|| lexicon::RangeJoint.after(joint));
    let comma = joint.strip_prefix([',', '&', '+']);
    let listed = || lexicon::ListJoint.after(comma.unwrap_or(joint).trim_start()).or(comma);
    let next = range.or_else(listed)?.trim_start_matches(['*', '`', ' ']);
    let digits = lexicon::Step.after(next).map_or(next, str::trim_start);
    let (last, rest) = number(digits)?;
    // In "Step 4 - 30 second limit" and "Step 4, two things" the number opens a phrase.
    let counts_something = rest.strip_prefix(' ').is_some_and(|word| word.starts_with(char::is_alphabetic));
    if counts_something
        && ((dash.is_some() && joint.len() < text.len()) || digits.starts_with(char::is_alphabetic))
    {
        return None;
    }
    let first = if range.is_some() { previous.checked_add(1)? } else { last };
    (first <= last && last - first < MOST_STEPS).then_some((first..=last, rest))
}

fn number(text: &str) -> Option<(StepId, &str)> {
    let text = text.trim_start_matches('#');
    let (word, rest) = text.split_at(text.find(is_a_mark).unwrap_or(text.len()));
    let is_a_fraction =
        rest.strip_prefix('.').is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    let id = count(word).filter(|_| !is_a_fraction && !rest.starts_with(['\'', '’', '%']))?;
    Some((id.try_into().ok()?, rest))
}

fn is_a_mark(character: char) -> bool {
    !character.is_alphanumeric()
}
