//! Reads Surprises & Discoveries, and ties each entry to the decision that answers it.

use foldhash::HashMap;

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

pub(super) fn read(outline: &Outline<'_>, sections: &Sections, decisions: &[Decision]) -> Vec<Discovery> {
    let decisions = &decisions[..decisions.len().min(MOST_DECISIONS_SEARCHED)];
    let is_cited_back = decisions.iter().any(refers_to_a_discovery);
    let mut index = None;
    let discovery = |entry: &Entry| {
        let text = outline.prose(entry.span);
        let citation = lexicon::CitedDecision.clauses(&text).find(Clause::is_asserted).map(|it| it.span);
        let linked_decision = (citation.is_some() || is_cited_back)
            .then(|| index.get_or_insert_with(|| DecisionIndex::new(decisions)).best_match(&text, citation))
            .flatten();
        let is_decided = citation.is_some() || linked_decision.is_some();
        let resolved = resolution::verdict(&text).or(is_decided.then_some(true));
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

fn refers_to_a_discovery(decision: &Decision) -> bool {
    lexicon::Discovered.is_in(&decision.prose)
}

struct DecisionIndex<'d> {
    decisions: &'d [Decision],
    /// The one or two decisions that use a word. A word that more use tells nothing, and has neither.
    by_word: HashMap<&'d [u8], [Option<usize>; 2]>,
    cites_a_discovery: Vec<bool>,
}

impl<'d> DecisionIndex<'d> {
    fn new(decisions: &'d [Decision]) -> Self {
        let letters: usize = decisions.iter().map(|decision| decision.prose.len()).sum();
        let mut by_word = HashMap::with_capacity_and_hasher(letters / 20, Default::default());
        for (index, decision) in decisions.iter().enumerate() {
            for word in telling_words(&decision.prose) {
                let holders = by_word.entry(word).or_insert([Some(index), None]);
                match *holders {
                    _ if holders.contains(&Some(index)) => {}
                    [first @ Some(_), None] => *holders = [first, Some(index)],
                    _ => *holders = [None, None],
                }
            }
        }
        Self { decisions, by_word, cites_a_discovery: decisions.iter().map(refers_to_a_discovery).collect() }
    }

    /// The decision that shares most of its rarer words with the entry. One side must cite the other.
    fn best_match(&self, text: &str, citation: Option<Span>) -> Option<usize> {
        let mut shared = vec![0; self.decisions.len()];
        let known: HashMap<_, _> =
            telling_words(text).filter_map(|word| Some((word, self.by_word.get(word)?))).collect();
        known.into_values().flatten().flatten().for_each(|&index| shared[index] += 1);
        let cited_date = citation.as_ref().and_then(|citation| {
            let is_near = |at: usize| at + 16 >= citation.start && at <= citation.end + 24;
            date::dates(text).find(|&(at, _)| at > 4 && is_near(at)).map(|(_, date)| date)
        });
        let qualifies = |&index: &usize| match (cited_date, &citation) {
            (Some(date), _) => self.decisions[index].date == Some(date),
            (None, Some(_)) => shared[index] >= 2 || self.decisions.len() == 1,
            (None, None) => shared[index] >= 6 && self.cites_a_discovery[index],
        };
        (0..self.decisions.len()).rev().filter(qualifies).max_by_key(|&index| shared[index])
    }
}

fn telling_words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|byte| !byte.is_ascii_lowercase()).filter(|word| word.len() >= 6)
}
