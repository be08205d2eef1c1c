//! Sorts two agents' exploration notes by topic, and drops what would change no plan. When unsure, it keeps.

mod entries;
mod entry;
mod filler;
mod inventories;
mod lessons;
mod questions;

use foldhash::HashSet;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::lexicon::{self, Meaning};
use crate::text::outline::Outline;
use crate::text::prose;
use entry::Entry;

pub const BLAST_RADIUS: &str = "Blast radius";
pub const DISAGREEMENTS: &str = "Disagreements";
pub const OPEN_QUESTIONS: &str = "Open questions";

/// Each topic with the headings that belong to it, in the digest's order.
const TOPICS: [(&str, Meaning); 5] = [
    (BLAST_RADIUS, lexicon::BlastRadius),
    ("Cross-module dependencies", lexicon::Coupling),
    (DISAGREEMENTS, lexicon::DisagreementsHeading),
    ("Tests", lexicon::TestsTopic),
    ("Edge cases and risks", lexicon::RisksTopic),
];

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    /// One finding each, with its `file:line` citations.
    pub findings: Vec<String>,
}

/// One file of notes.
#[derive(Debug)]
pub struct Notes<'a> {
    pub outline: Outline<'a>,
    /// The second agent's reply to the first one's notes.
    pub is_reply: bool,
}

pub fn digest(files: &[Notes<'_>]) -> Vec<Topic> {
    let entries: Vec<Entry> = files.iter().flat_map(entries::read).collect();
    let mut by_name: IndexMap<&str, Vec<String>> =
        TOPICS.iter().map(|&(name, _)| (name, Vec::new())).collect();
    let (mut seen, mut open) = (HashSet::default(), Vec::new());
    let sections =
        entries.chunk_by(|entry, next| entry.headings == next.headings && entry.is_reply == next.is_reply);
    for (entry, text) in sections.flat_map(filler::substance) {
        if seen.insert(prose::lower_words(questions::without_label(&text), " ")) {
            let findings =
                if questions::is_open(entry) { &mut open } else { by_name.entry(topic(entry)).or_default() };
            findings.push(text);
        }
    }
    by_name
        .into_iter()
        .chain([(OPEN_QUESTIONS, open)])
        .filter(|(_, findings)| !findings.is_empty())
        .map(|(name, findings)| Topic { name: name.to_owned(), findings })
        .collect()
}

fn topic(entry: &Entry) -> &str {
    let words = entry::own_words(&entry.text);
    if lexicon::Disagreeing.is_in(&words) {
        return DISAGREEMENTS;
    }
    let opening = entry.headings.is_empty().then(|| prose::first_chars(&words, 30));
    let usual = entry.headings.iter().map(String::as_str).chain(opening).find_map(topic_called);
    let own_heading = entry.headings.last().map(String::as_str).filter(|it| !questions::is_their_heading(it));
    usual.or(own_heading).unwrap_or(if entry.is_reply { "Second look" } else { "Notes" })
}

fn topic_called(heading: &str) -> Option<&'static str> {
    TOPICS.iter().find(|(_, meaning)| meaning.is_in(heading)).map(|&(name, _)| name)
}
