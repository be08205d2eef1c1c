//! Reads Surprises & Discoveries, and ties each entry to the decision that answers it.

use foldhash::HashMap;

use super::clause::Clause;
use super::entries::{self, Entry};
use super::fields::{self, Field};
use super::{Decision, SectionKind, Sections, evidence, resolution};
use crate::text::pattern::Pattern;
use crate::text::{Span, date, outline::Outline, prose};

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

static CITES_DECISION: Pattern = Pattern::with_cues(
    &["decision"],
    r"\bdecision log\b|\b(?:see|per) (?:the )?(?:[\d-]+ )?decisions?\b|\bdecision (?:of|on|dated|below|above|#?\d)|\bdecision\s*:|\b\d{4}-\d\d-\d\d decision\b",
);

static LOOSE_END: Pattern = Pattern::with_cues(
    &["follow", "known", "unclear", "todo", "investigat"],
    r"\b(?:(?:as|for|needs?|worth|in|to|future|separate) (?:a )?follow[-\s]?up|follow[-\s]?up\s*(?:[:.]|$|(?:is |work (?:is )?)?(?:needed|required)|later\b)|known (?:limitation|issue)|cause (?:is |remains )?(?:still )?(?:unknown|unclear)|unknown cause|todo\b|needs? (?:further )?investigat)",
);

pub(super) fn read(outline: &Outline<'_>, sections: &Sections, decisions: &[Decision]) -> Vec<Discovery> {
    let mut discoveries = Vec::new();
    let mut index = None;
    let is_cited_back = decisions.iter().take(MOST_DECISIONS_SEARCHED).any(refers_to_a_discovery);
    for range in sections.ranges(SectionKind::Discoveries) {
        let is_shared = sections.is_shared_log(&range);
        for entry in entries::read(outline, range) {
            if !is_shared || !entry.reads_as_decision(outline) {
                let link = |text: &str, citation: Option<Span>| {
                    if citation.is_none() && !is_cited_back {
                        return None;
                    }
                    index.get_or_insert_with(|| DecisionIndex::new(decisions)).best_match(text, citation)
                };
                discoveries.push(discovery(outline, &entry, link));
            }
        }
    }
    discoveries
}

/// `link` finds the decision for an entry's prose and its citation.
fn discovery(
    outline: &Outline<'_>,
    entry: &Entry,
    link: impl FnOnce(&str, Option<Span>) -> Option<usize>,
) -> Discovery {
    let text = outline.prose(entry.span);
    let is_a_field = |(field, label): &(Field, Span)| match field {
        Field::Evidence => true,
        Field::Remedy | Field::Remark | Field::Date => {
            fields::is_set_off(&text, outline.slice(entry.span), *field, label)
        }
        _ => false,
    };
    let fields: Vec<(Field, Span)> = fields::find(&text).filter(is_a_field).collect();
    let summary_end =
        fields.iter().map(|(_, label)| entry.span.start + label.start).find(|&at| at > entry.head.start + 2);
    let opening = [Field::Observation, Field::Evidence];
    let summary = entry.summary_span(outline, &opening, summary_end.unwrap_or(entry.head.end));
    let has_evidence_label = fields.iter().any(|(field, label)| {
        *field == Field::Evidence
            && !text[..label.start].ends_with(" no ")
            && evidence::is_given(&text[label.end..])
    });

    let is_absent = |found: &Span| {
        Clause::around(&text, *found).follows(&["no", "not", "without", "needs", "pending"], 3)
    };
    let citation = CITES_DECISION.find_all(&text).find(|found| !is_absent(found));
    let linked_decision = link(&text, citation);
    let is_decided = citation.is_some() || linked_decision.is_some();
    let resolved = resolution::verdict(&text).or(is_decided.then_some(true));
    Discovery {
        summary: outline.text(summary),
        has_evidence: has_evidence_label || outline.has_code(entry.span) || evidence::is_quoted(&text),
        resolved,
        linked_decision,
        names_loose_end: resolved.is_none()
            && LOOSE_END.find_all(&text).any(|found| is_left_to_do(&text, found)),
        span: entry.head,
    }
}

fn is_left_to_do(text: &str, found: Span) -> bool {
    let (phrase, rest) = (&text[found], text[found.end..].trim_start());
    let clause = Clause::around(text, found);
    // "The todo list" is a feature.
    let is_a_name = phrase == "todo"
        && !rest.starts_with(':')
        && (!clause.after.is_empty() && !clause.before.is_empty() || NAMED_TODO.contains(&clause.next()));
    let is_waived = phrase.ends_with(':') && prose::opens_with_any(rest, &["none", "n/a", "not needed"]);
    !is_a_name && !is_waived && !clause.follows(&["no", "not", "without", "isn't", "doesn't"], 2)
}

const NAMED_TODO: [&str; 6] = ["list", "lists", "item", "items", "app", "comments"];

/// Bounds the pairing of entries, which would otherwise grow with the product of the two logs.
const MOST_DECISIONS_SEARCHED: usize = 200;

fn refers_to_a_discovery(decision: &Decision) -> bool {
    decision.prose.contains("surprise") || decision.prose.contains("discover")
}

struct DecisionIndex<'d> {
    decisions: &'d [Decision],
    /// The one or two decisions that use a word. A word that more use tells nothing, and has neither.
    by_word: HashMap<&'d [u8], [Option<usize>; 2]>,
    cites_a_discovery: Vec<bool>,
}

impl<'d> DecisionIndex<'d> {
    fn new(decisions: &'d [Decision]) -> Self {
        let decisions = &decisions[..decisions.len().min(MOST_DECISIONS_SEARCHED)];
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
