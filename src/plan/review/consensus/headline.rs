//! Finds the steps that a line is about, and cuts a line that is about several in turn.

use super::line::Place;
use super::words::{Role, Word};
use super::{Context, notes, numbers};
use crate::plan::review::steps::StepId;
use crate::text::{Span, lexicon, prose};

/// A line that could open the review of some steps.
#[derive(Debug)]
pub(super) struct Headline {
    pub steps: Vec<StepId>,
    pub form: Form,
    /// The words that name the steps.
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// "Step 3: …", "ACCEPT: step 3", or the step's title.
    Named,
    /// "3. …", which may only be counting something else.
    Numbered,
    /// "Step 3 depends on…", "The cache (step 3) is…"
    Sentence,
}

pub(super) fn read(text: &str, place: Place, words: &[Word], context: &Context<'_>) -> Option<Headline> {
    let up_to =
        |steps, form, rest: &str| Some(Headline { steps, form, span: (0..text.len() - rest.len()).into() });
    // Under a verdict, a plain number on a line of its own may be a count.
    let could_be_count = place.depth == 0 && text.parse::<StepId>().is_ok();
    let numbered =
        numbers::numbered(text).filter(|_| !could_be_count).or_else(|| Some((vec![place.ordinal?], text)));
    let unnumbered = numbered.as_ref().map_or(text, |(_, rest)| rest);
    let is_prose = |rest: &str| is_running_prose(rest) && !place.is_heading();
    match numbers::named(text).or_else(|| numbers::named(unnumbered)) {
        Some((steps, rest)) if !is_prose(rest) => return up_to(steps, Form::Named, rest),
        Some((steps, rest)) if numbered.is_none() => return up_to(steps, Form::Sentence, rest),
        _ => {}
    }
    let label = words.first().filter(|word| word.is_label() && word.is_alone);
    if let Some(headline) = label.and_then(|label| after_label(text, label)) {
        return Some(headline);
    }
    let after_label = label.map(|label| &text[label.span.end..]);
    if let Some(id) = [unnumbered].into_iter().chain(after_label).find_map(|text| titled(text, context)) {
        return up_to(vec![id], Form::Named, unnumbered);
    }
    // One step or range, in brackets or by itself, anywhere in the line.
    let mut all: Vec<_> =
        numbers::located(text).take(20).filter(|(steps, _)| context.knows(steps[0])).collect();
    let is_bracketed = |span: &Span| text[..span.start].trim_end_matches(['*', '`']).ends_with(['(', '[']);
    if all.iter().any(|(_, span)| is_bracketed(span)) || numbered.is_some() {
        all.retain(|(_, span)| is_bracketed(span));
    }
    all.dedup_by(|a, b| a.0 == b.0);
    let has_label = words.iter().any(Word::is_label);
    match all
        .pop()
        .filter(|(steps, _)| all.is_empty() && (has_label || steps.len() > 1 || place.is_heading()))
    {
        Some((steps, _)) => Some(Headline { steps, form: Form::Sentence, span: Span::default() }),
        None => numbered.and_then(|(steps, rest)| up_to(steps, Form::Numbered, rest)),
    }
}

/// "MODIFY — Step 2: …", "ACCEPT (2): 1, 3", but not "MODIFY — step 2 must come first".
fn after_label(text: &str, label: &Word) -> Option<Headline> {
    let after = text[label.span.end..].trim_start_matches('*');
    let counted =
        after.strip_prefix(" (").and_then(numbers::list).and_then(|(_, rest)| rest.strip_prefix("):"));
    let list =
        counted.unwrap_or(after).trim_start_matches(|it: char| !it.is_alphanumeric() && !"#.".contains(it));
    let bare = || numbers::list(list).filter(|(steps, _)| steps.len() > 1 || list.starts_with('#'));
    let (steps, rest) = numbers::named(list).filter(|_| !list.starts_with('.')).or_else(bare)?;
    let span = text.len() - list.len()..text.len() - rest.len();
    (label.steps == steps || !is_running_prose(rest)).then_some(Headline {
        steps,
        form: Form::Named,
        span: span.into(),
    })
}

/// The step whose title is all of the text's first phrase.
fn titled(text: &str, context: &Context<'_>) -> Option<StepId> {
    let text = prose::first_chars(prose::from_first_word(text), 120);
    let clause = prose::first_clause(text).split(['*', '→']).next()?;
    context.step_titled(clause).or_else(|| context.step_titled(text))
}

/// "Step 8 runs after the swap" is a sentence; "Step 8: Swap" is a heading.
fn is_running_prose(after_number: &str) -> bool {
    let text = after_number.trim_start_matches('*');
    let text = text.strip_prefix(" (").and_then(|it| it.split_once(')')).map_or(text, |(_, rest)| rest);
    let next = text.trim_start_matches(['*', ',']).strip_prefix(' ');
    next.is_some_and(|word| word.starts_with(char::is_lowercase) || lexicon::Reviewer.opens(word))
}

impl Headline {
    /// The title that the line gives, and its other words. `label` is the verdict that was taken from it.
    pub fn title_and_remark(&self, text: &str, label: Option<&Word>, place: Place) -> (String, String) {
        if self.form == Form::Sentence && !place.is_heading() {
            return (String::new(), text.to_owned());
        }
        // A label within a sentence cannot be taken out of it.
        let label = label.filter(|word| word.is_alone && word.span.start >= self.span.end);
        let [before, after] = label.map_or([text, ""], |word| notes::around(text, word));
        let before = before.get(self.span.end..).unwrap_or_default();
        let follows_label = !notes::has_words(before);
        let [first, second] = if follows_label { [after, ""] } else { [before, after] };
        let phrase = prose::from_first_word(first);
        let is_set_off = place.is_heading() || first[..first.len() - phrase.len()].ends_with(['*', '(']);
        let end =
            phrase.find(['*', ')']).unwrap_or_else(|| prose::first_sentence(phrase).trim_suffix('.').len());
        let is_title = end < 80 && !notes::is_specific(&phrase[..end]) && (is_set_off || !follows_label);
        let (title, rest) = phrase.split_at(if is_title { end } else { 0 });
        (notes::tidy(title).trim_end_matches(['.', ':']).to_owned(), notes::joined([rest, second]))
    }
}

/// Cuts a line that holds several statements: "Step 1: ACCEPT. Step 2: REJECT."
pub(super) fn split<'t>(text: &'t str, words: &[Word]) -> Vec<&'t str> {
    let (mut pieces, mut start, mut previous) = (Vec::new(), 0, None);
    for word in words.iter().filter(|word| word.is_label() || word.role == Role::Objection) {
        let from = previous.replace(word.span.end);
        let lead = &text[from.unwrap_or(0)..word.span.start];
        // Before the first verdict, only a new sentence is a new statement.
        let sentences = prose::sentences(&text[from.unwrap_or(0)..word.span.end]).skip(1).map(|it| it.start);
        let marks = lead.match_indices([';', ',', '·', '|']).map(|(at, mark)| at + mark.len());
        let parts =
            marks.chain(lexicon::ListJoint.find_all(lead).map(|it| it.end)).filter(|_| from.is_some());
        let cuts = sentences
            .chain(parts)
            .filter(|&at| lead.get(at..).is_some_and(|it| it.starts_with(' ')))
            .map(|at| at + 1);
        let opens_a_statement = |&at: &usize| {
            let next = &text[at..];
            let is_object = !notes::has_words(&text[at..word.span.start])
                && word.is_alone
                && after_label(text, word).is_some();
            let has_a_number = numbers::numbered(next).is_some_and(|(_, rest)| rest.starts_with([':', '=']));
            let is_named = numbers::named(next)
                .is_some_and(|(_, rest)| from.is_some() && !is_running_prose(rest) || word.is_alone);
            is_object || is_named || (from.is_some() && has_a_number)
        };
        let cuts: Vec<usize> = cuts.take(20).map(|at| from.unwrap_or(0) + at).collect();
        let blanket = cuts.iter().copied().max().filter(|_| word.quantifier.is_some());
        if let Some(cut) =
            cuts.into_iter().filter(opens_a_statement).min().or(blanket).filter(|_| word.is_label())
        {
            pieces.push(text[start..cut].trim_end().trim_end_matches([';', ',', '|', '·']));
            start = cut;
        }
    }
    pieces.push(&text[start..]);
    pieces
}
