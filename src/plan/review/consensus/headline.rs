//! Finds the steps that a line is about, and cuts a line that is about several in turn.

use super::lines::{BODY, Line};
use super::words::Word;
use super::{Context, notes, numbers};
use crate::plan::review::steps::StepId;
use crate::text::{Span, lexicon, prose};

/// A line that could open the review of some steps.
#[derive(Debug)]
pub(super) struct Headline {
    pub steps: Vec<StepId>,
    pub form: Form,
    /// Where the words that name the steps end.
    pub end: usize,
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

pub(super) fn read(line: &Line, words: &[Word], context: &Context<'_>) -> Option<Headline> {
    let text = line.text.as_str();
    let up_to =
        |form, (steps, rest): numbers::Reference<'_>| Headline { steps, form, end: text.len() - rest.len() };
    // Under a verdict, a plain number on a line of its own may be a count.
    let numbered = numbers::numbered(text).filter(|_| line.rank > BODY || text.parse::<StepId>().is_err());
    let numbered = numbered.or_else(|| Some((vec![line.ordinal?], text)));
    let unnumbered = numbered.as_ref().map_or(text, |(_, rest)| rest);
    let label = words.first().filter(|word| word.is_label() && word.is_alone);
    let named = numbers::named(unnumbered).filter(|(_, rest)| line.is_heading() || !is_running_prose(rest));
    let titled = || Some((vec![titled(unnumbered, context)?], unnumbered));
    if let Some(reference) = named.or_else(|| after_label(text, label?)).or_else(titled) {
        return Some(up_to(Form::Named, reference));
    }
    // One step or range in brackets, else the one that opens the line, else the only one in it.
    let mut all = Vec::from_iter(numbers::located(text).take(20).filter(|it| context.knows(it.0[0])));
    let is_bracketed = |span: &Span| text[..span.start].trim_end_matches(['*', '`']).ends_with(['(', '[']);
    let is_set_off = all.iter().any(|(_, span)| is_bracketed(span));
    all.retain(|(_, span)| is_bracketed(span) || !is_set_off && numbered.is_none());
    all.dedup_by(|a, b| a.0 == b.0);
    let is_the_subject = |(steps, _): &(Vec<StepId>, Span)| {
        is_set_off || steps.len() > 1 || line.is_heading() || words.iter().any(Word::is_label)
    };
    let only = all.pop().filter(|it| all.is_empty() && is_the_subject(it)).map(|(steps, _)| steps);
    let opening = numbers::named(text).filter(|_| numbered.is_none()).map(|(steps, _)| steps);
    let sentence = opening.or(only).map(|steps| Headline { steps, form: Form::Sentence, end: 0 });
    sentence.or(numbered.map(|reference| up_to(Form::Numbered, reference)))
}

/// "MODIFY — Step 2: …", "ACCEPT: 1, 3", but not "MODIFY — step 2 must come first".
fn after_label<'t>(text: &'t str, label: &Word) -> Option<numbers::Reference<'t>> {
    let list =
        text[label.span.end..].trim_start_matches(|it: char| !it.is_alphanumeric() && !"#.".contains(it));
    let bare = || numbers::list(list).filter(|(steps, _)| steps.len() > 1 || list.starts_with('#'));
    let reference = numbers::named(list).filter(|_| !list.starts_with('.')).or_else(bare);
    reference.filter(|(steps, rest)| label.steps == *steps || !is_running_prose(rest))
}

/// The step whose title is all of the text's first phrase. One word may be a heading of the reviewer's own.
fn titled(text: &str, context: &Context<'_>) -> Option<StepId> {
    let phrase = prose::first_clause(prose::first_chars(prose::from_first_word(text), 120))
        .split(['*', '→'])
        .next()?;
    context.step_called(phrase).filter(|_| phrase.trim().contains(' '))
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
    pub fn title_and_remark(&self, line: &Line, label: Option<&Word>) -> (String, String) {
        if self.form == Form::Sentence {
            return (String::new(), line.text.clone());
        }
        // A label within a sentence cannot be taken out of it.
        let label = label.filter(|word| word.is_alone && word.span.start >= self.end);
        let [before, after] = label.map_or([&*line.text, ""], |word| notes::around(&line.text, word));
        let before = Some(before.get(self.end..).unwrap_or_default()).filter(|it| notes::has_words(it));
        let (first, second) = before.map_or((after, ""), |before| (before, after));
        let phrase = prose::from_first_word(first);
        let is_set_off = line.is_heading() || first.trim_suffix(phrase).ends_with(['*', '(']);
        let end =
            phrase.find(['*', ')']).unwrap_or_else(|| prose::first_sentence(phrase).trim_suffix('.').len());
        let is_title = end < 80 && !notes::is_specific(&phrase[..end]) && (is_set_off || before.is_some());
        let (title, rest) = phrase.split_at(if is_title { end } else { 0 });
        (notes::tidy(title).trim_end_matches(['.', ':']).to_owned(), notes::joined([rest, second]))
    }
}

/// Cuts a line that holds several statements: "Step 1: ACCEPT. Step 2: REJECT."
pub(super) fn split<'t>(text: &'t str, words: &[Word]) -> Vec<&'t str> {
    let (mut pieces, mut start, mut from) = (Vec::new(), 0, 0);
    for word in words.iter().filter(|word| word.is_label()) {
        let lead = &text[from..word.span.start];
        // Before the first verdict, only a new sentence is a new statement.
        let marks = lead.match_indices([';', ',', '·', '|']).map(|(at, mark)| at + mark.len());
        let parts = marks.chain(lexicon::ListJoint.find_all(lead).map(|it| it.end)).filter(|_| from > 0);
        let sentences = prose::sentences(&text[from..word.span.end]).skip(1).map(|it| it.start);
        let cuts = Vec::from_iter(sentences.chain(parts).take(20).map(|at| from + at));
        let opens_a_statement = |&at: &usize| {
            numbers::named(&text[at..])
                .is_some_and(|(_, rest)| from > 0 && !is_running_prose(rest) || word.is_alone)
                || numbers::numbered(&text[at..]).is_some_and(|(_, rest)| rest.starts_with([':', '=']))
        };
        let blanket = cuts.iter().copied().max().filter(|_| word.quantifier.is_some());
        if let Some(cut) = cuts.into_iter().filter(opens_a_statement).min().or(blanket) {
            pieces.push(text[start..cut].trim().trim_end_matches([';', ',', '|', '·']));
            start = cut;
        }
        from = word.span.end;
    }
    pieces.push(text[start..].trim());
    pieces
}
