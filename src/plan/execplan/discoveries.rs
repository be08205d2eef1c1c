//! Reads Surprises & Discoveries, and ties each entry to the decision that answers it.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::entries::{self, Entry};
use super::fields::{self, Field};
use super::{Decision, SectionKind, Sections, resolution, template};
use crate::text::prose::{self, Clause};
use crate::text::{Span, date, lexicon, outline::Outline, shell};

#[derive(Debug)]
pub struct Discovery {
    pub summary: String,
    pub has_evidence: bool,
    /// `None` where the entry does not say.
    pub resolved: Option<bool>,
    /// An index into the plan's decisions.
    pub linked_decision: Option<usize>,
    /// Whether it is neither resolved nor open, and names work that is left:
    /// a follow-up, a known limitation, an unknown cause.
    pub names_loose_end: bool,
    pub span: Span,
}

pub(super) fn read<'d>(
    outline: &Outline<'_>,
    sections: &Sections,
    decisions: &'d [Decision],
) -> Vec<Discovery> {
    let words_of = |decision: &'d Decision| HashSet::from_iter(telling_words(&decision.prose));
    let words =
        LazyCell::new(|| Vec::from_iter(decisions.iter().take(MOST_DECISIONS_SEARCHED).map(words_of)));
    let discovery = |entry: &Entry| {
        let text = outline.prose(entry.span);
        let citation = lexicon::CitedDecision.clauses(&text).find(Clause::is_asserted).map(|it| it.span);
        let linked_decision = citation.and_then(|citation| cited(&text, citation, decisions, &words));
        let resolved = resolution::verdict(&text).or(citation.map(|_| true));
        let is_a_field = |it: &(Field, Span)| matches!(it.0, Field::Evidence | Field::Remark | Field::Date);
        let mut labels = fields::find(&text, outline.slice(entry.span))
            .filter(is_a_field)
            .map(|(_, label)| entry.span.start + label.start);
        let is_left = |it: Clause<'_>| {
            !it.is_denied() && !lexicon::Blank.opens(prose::from_first_word(&text[it.span.end..]))
        };
        Discovery {
            summary: outline.text(entry.summary(outline, labels.find(|&at| at > entry.head.start + 2))),
            has_evidence: outline.has_code(entry.span) || gives_evidence(&text, outline.slice(entry.span)),
            names_loose_end: resolved.is_none() && lexicon::LooseEnd.clauses(&text).any(is_left),
            resolved,
            linked_decision,
            span: entry.head,
        }
    };
    entries::of_log(outline, sections, SectionKind::Discoveries).iter().map(discovery).collect()
}

/// Whether masked prose fills in an `Evidence:` field, quotes a command or a log line, or sets lines apart.
fn gives_evidence(text: &str, written: &str) -> bool {
    let is_filled_in = |(field, label): (Field, Span)| {
        field == Field::Evidence && !template::is_blank_value(text[label.end..].trim())
    };
    let is_output = |quote: &str| {
        quote.split_once(' ').is_some_and(|(program, _)| shell::is_familiar(program))
            || lexicon::LogLevel.is_in(quote)
    };
    fields::find(text, written).any(is_filled_in)
        || text.split(['"', '“', '”']).skip(1).step_by(2).any(is_output)
        // Inside a bullet, four spaces are too few for Markdown to see code.
        || text.replace('\r', "").contains("\n\n    ")
}

/// Bounds the pairing of entries, which would otherwise grow with the product of the two logs.
const MOST_DECISIONS_SEARCHED: usize = 200;

/// The decision of the date that is cited, else the one that shares most words with the entry.
fn cited(text: &str, citation: Span, decisions: &[Decision], words: &[HashSet<&[u8]>]) -> Option<usize> {
    let own = HashSet::from_iter(telling_words(text));
    let day =
        date::dates(text).find(|&(at, _)| at > 4 && at.abs_diff(citation.end) <= 24).map(|(_, day)| day);
    let shared = |&index: &usize| own.intersection(&words[index]).count();
    let fits = |index: &usize| {
        day.map_or_else(|| shared(index) >= 2 || words.len() == 1, |_| decisions[*index].date == day)
    };
    (0..words.len()).rev().filter(fits).max_by_key(shared)
}

fn telling_words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|byte| !byte.is_ascii_lowercase()).filter(|word| word.len() >= 6)
}
