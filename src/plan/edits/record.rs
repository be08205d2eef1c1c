//! What planc notes of a change that it makes, and how it finds the change again in a file that was edited.
//!
//! Neither "`before` is there" nor "`after` is there" decides: `after` often contains `before`, and is
//! sometimes in the file from the start. So a record also holds the text around the place.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::matching::{self, find_all, lies_inside, occurrences, unspaced};
use super::unrecorded::{self, Reversal};
use super::{Change, Edit};
use crate::text::{Span, hash, path, prose};

/// How many bytes are kept on each side of a change.
const CONTEXT: usize = 32;
/// The context of a change at the very start or end of the file.
const EDGE: u8 = 0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    /// Identifies the change in its plan.
    pub(super) key: String,
    /// As it was made: without final newlines, where they had to go.
    pub(super) edit: Edit,
    offset: usize,
    context: (String, String),
    /// The whole file, right before the change and right after it.
    pub(super) found: Option<Fingerprint>,
    pub(super) left: Option<Fingerprint>,
    /// Where its plan lies, since plans in different folders often share a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) folder: Option<String>,
    /// The [`super::Task::acceptance_key`] with which its task passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<String>,
}

/// A plan, as its records know it: by its file's stem, so that a Markdown plan and its TOML share them.
#[derive(Debug, Clone)]
pub struct Owner {
    key: String,
    pub(super) folder: String,
}

/// Recognises a file's content. It is taken after every change, so it must cost no more than a search.
/// Another build may compute another, which only sends planc the slower way, by context.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

/// What a file shows of a recorded change, from the least sign of it to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trace {
    Gone,
    /// Its place was edited since, so that neither making it again nor passing over it is safe.
    Altered,
    /// Its result is there, though the text around it has changed.
    Likely,
    /// Its old text and its new both stand amid all the recorded text.
    Either,
    /// Its result stands amid all the recorded text.
    Intact,
}

/// The matches of a change's new text, and the likeliest place of its new and of its old, each with its fit.
struct Sighting {
    results: Vec<Span>,
    result: Option<(Span, usize)>,
    source: Option<(Span, usize)>,
}

impl Owner {
    /// The plan at this path.
    pub fn at(plan: &str) -> Self {
        Self { key: hash::sha256(path::stem(plan))[..8].to_owned(), folder: path::parent(plan).to_owned() }
    }

    /// The record of one of its changes.
    pub fn record_of<'r>(&self, change: &Change, records: &'r mut [Record]) -> Option<&'r mut Record> {
        let key = self.key_of(change);
        records.iter_mut().rfind(|record| record.key == key)
    }

    pub(super) fn key_of(&self, change: &Change) -> String {
        let (old, new) = change.edit.texts();
        let hash = hash::sha256(format!("{}\0{}\0{old}\0{new}", change.repeat, change.edit.type_name()));
        [&self.key, &hash[..16]].concat()
    }

    pub(super) fn owns(&self, record: &Record) -> bool {
        record.key.starts_with(&self.key)
    }
}

impl Fingerprint {
    /// Of a whole file.
    pub fn of(content: &[u8]) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(content))
    }
}

impl Record {
    /// `content` is the file right after the change, and `result` the first place that it wrote.
    pub(super) fn new(
        key: String,
        edit: Edit,
        found: Option<Fingerprint>,
        content: &[u8],
        result: Span,
    ) -> Self {
        let mut left = content[result.start.saturating_sub(CONTEXT)..result.start].to_vec();
        let mut right = content[result.end..content.len().min(result.end + CONTEXT)].to_vec();
        left.extend(left.is_empty().then_some(EDGE));
        right.extend(right.is_empty().then_some(EDGE));
        let left = left.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let [left, right] =
            [left, right.utf8_chunks().next()].map(|chunk| chunk.map_or("", |it| it.valid()).to_owned());
        let (offset, context) = (result.start, (left, right));
        Self {
            key,
            edit,
            offset,
            context,
            found,
            left: Some(Fingerprint::of(content)),
            folder: None,
            passed: None,
        }
    }

    /// Whether the file is exactly as it was before the change.
    pub fn was_taken_back(&self, now: Fingerprint) -> bool {
        self.found == Some(now) && self.found != self.left
    }

    /// Notes that an acceptance command, such as a formatter, rewrote the file as the change had left it.
    pub fn follow(&mut self, earlier: Fingerprint, now: Fingerprint) {
        if self.left == Some(earlier) && !self.was_taken_back(now) {
            self.left = Some(now);
        }
    }

    /// What `content`, the file without the later changes, shows of it, and how to take it back if it is there.
    pub(super) fn trace(&self, content: &[u8]) -> (Trace, Option<Reversal<'_>>) {
        let (old, new) = self.edit.texts();
        if let Edit::Create { overwrite, .. } = self.edit {
            let is_there = !find_all(content, new).is_empty() || (new.is_empty() && !overwrite);
            return match (is_there || matching::is_whole(content, new), overwrite) {
                (true, true) => (Trace::Intact, Some(Reversal::Unknown)),
                (true, false) => (Trace::Intact, Some(Reversal::Remove)),
                (false, true) if self.has_remains_in(content) => (Trace::Altered, None),
                (false, _) => (Trace::Gone, None),
            };
        }
        let restore = |trace, spans| (trace, Some(Reversal::Restore { spans, text: old }));
        let is_everywhere = matches!(self.edit, Edit::Replace { all: true, .. }) && !new.is_empty();
        // Most results have not moved, which saves the search.
        let is_old_back = old.len() > new.len() && matching::starts_at(content, self.offset, old).is_some();
        let unmoved =
            matching::starts_at(content, self.offset, new).filter(|_| !is_everywhere && !is_old_back);
        if let Some(result) = unmoved.filter(|result| self.is_perfect(self.fit(content, result))) {
            return restore(Trace::Intact, vec![result]);
        }
        let Sighting { results, result, source } = self.sight(content);
        let rival = source.map(|(_, fit)| fit);
        let Some((result, fit)) = result.filter(|&(_, fit)| Some(fit) >= rival) else {
            // Where its result is in the file too, only all the recorded text around the old one shows it gone.
            let is_gone = source.is_none_or(|(source, fit)| {
                (results.is_empty() || self.is_perfect(fit)) && !self.has_remains_near(content, source, fit)
            });
            return (if is_gone { Trace::Gone } else { Trace::Altered }, None);
        };
        let spans = if is_everywhere { results } else { vec![result] };
        match (self.is_perfect(fit), rival) {
            (true, Some(rival)) if rival == fit => (Trace::Either, None),
            (true, _) => restore(Trace::Intact, spans),
            (false, _)
                if (rival.is_none() || self.edit.is_insertion()) && self.is_its_place(content, &result) =>
            {
                restore(Trace::Likely, spans)
            }
            (false, _) => (Trace::Altered, None),
        }
    }

    /// Whether an insertion was moved or rewritten, rather than taken out. It would go in at `source`.
    fn has_remains_near(&self, content: &[u8], source: Span, fit: usize) -> bool {
        let reach = 2 * self.edit.texts().1.len();
        let around = &content[source.start.saturating_sub(reach)..content.len().min(source.end + reach)];
        self.edit.is_insertion()
            && (self.was_moved_in(content) || (!self.is_perfect(fit) && self.has_remains_in(around)))
    }

    /// The place of its old text, where that has all the recorded text on one side, and fits better than its new.
    pub(super) fn restored_at(&self, content: &[u8]) -> Option<Span> {
        if matches!(self.edit, Edit::Create { .. } | Edit::Replace { all: true, .. }) {
            return None;
        }
        let Sighting { results, source, .. } = self.sight(content);
        let (source, fit) = source?;
        let [left, right] = self.fit_by_side(content, &source);
        let is_back = (left == self.context.0.len() || right == self.context.1.len())
            && results.iter().all(|result| self.fit(content, result) < fit);
        (is_back && !self.has_remains_near(content, source, fit)).then_some(source)
    }

    fn sight(&self, content: &[u8]) -> Sighting {
        let (old, new) = self.edit.texts();
        let results = if new.is_empty() { self.seams(content) } else { find_all(content, new) };
        let sources = match self.edit {
            Edit::Append { .. } => vec![(content.len()..content.len()).into()],
            _ => find_all(content, old),
        };
        let source = self.likeliest(content, &sources, if old.len() < new.len() { &results } else { &[] });
        let result = self.likeliest(content, &results, if new.len() < old.len() { &sources } else { &[] });
        Sighting { results, result, source }
    }

    /// The match that fits the context best, and its fit. A match within a longer rival is only a part of
    /// that one, unless it fits perfectly.
    fn likeliest(&self, content: &[u8], matches: &[Span], rivals: &[Span]) -> Option<(Span, usize)> {
        let fits = matches.iter().map(|span| (*span, self.fit(content, span)));
        fits.filter(|(span, fit)| self.is_perfect(*fit) || !lies_inside(span, rivals))
            .max_by_key(|(span, fit)| (*fit, Reverse(span.start.abs_diff(self.offset))))
    }

    /// How many bytes of the context stand around `span`.
    fn fit(&self, content: &[u8], span: &Span) -> usize {
        self.fit_by_side(content, span).iter().sum()
    }

    fn fit_by_side(&self, content: &[u8], span: &Span) -> [usize; 2] {
        let (left, right) = &self.context;
        let leftward = content[..span.start].iter().rev().chain([&EDGE]).zip(left.as_bytes().iter().rev());
        let rightward = content[span.end..].iter().chain([&EDGE]).zip(right.as_bytes());
        [leftward.take_while(|(a, b)| a == b).count(), rightward.take_while(|(a, b)| a == b).count()]
    }

    /// Whether `result`, which lacks some of the recorded context, is what the change wrote.
    fn is_its_place(&self, content: &[u8], result: &Span) -> bool {
        let (old, new) = self.edit.texts();
        let [left, right] = self.fit_by_side(content, result);
        // Where a change added nothing, the text on one side of it is there whether it was made or not.
        let shows = || {
            let (_, [removed, added]) = unrecorded::shared_and_own(old, new);
            let near =
                result.start.saturating_sub(2 * old.len())..content.len().min(result.end + 2 * old.len());
            !added.trim().is_empty() || !has_most_words(&content[near], removed, self.neighbouring_words(new))
        };
        match (left == self.context.0.len(), right == self.context.1.len()) {
            _ if matching::splits_a_word(content, result) => false,
            // The end of the line above passes for a blank line.
            _ if new.len() > old.len() && unspaced(old) == unspaced(new) => false,
            (true, false) | (false, true) if shows() => true,
            // The `before` within an insertion was in the file once only.
            _ => {
                (self.edit.is_insertion() && !old.is_empty())
                    || unrecorded::is_convincing(&self.edit, content)
            }
        }
    }

    /// Whether the lines that it inserted stand elsewhere now, as after sorting imports.
    fn was_moved_in(&self, content: &[u8]) -> bool {
        let (old, new) = self.edit.texts();
        let (_, [_, added]) = unrecorded::shared_and_own(old, new);
        let content = unspaced(content);
        let is_there = |line: &str| occurrences(&content, &unspaced(line)).next().is_some();
        let mut lines = added.lines().filter(|line| prose::words(line).next().is_some()).peekable();
        lines.peek().is_some() && lines.all(is_there)
    }

    fn is_perfect(&self, fit: usize) -> bool {
        fit == self.context.0.len() + self.context.1.len()
    }

    /// Where a removal may have been: beside either half of its context.
    fn seams(&self, content: &[u8]) -> Vec<Span> {
        let [left, right] = [&self.context.0, &self.context.1].map(|it| it.trim_matches(char::from(EDGE)));
        let ends = find_all(content, left).into_iter().map(|span| span.end);
        let starts = find_all(content, right).into_iter().map(|span| span.start);
        let edges = [left.is_empty().then_some(0), right.is_empty().then_some(content.len())];
        ends.chain(starts).chain(edges.into_iter().flatten()).map(|at| (at..at).into()).collect()
    }

    /// Whether `text` has most of the words that the change added.
    fn has_remains_in(&self, text: &[u8]) -> bool {
        let (old, new) = self.edit.texts();
        has_most_words(text, new, self.neighbouring_words(old))
    }

    fn neighbouring_words<'t>(&'t self, text: &'t str) -> HashSet<&'t str> {
        [text, &self.context.0, &self.context.1].into_iter().flat_map(prose::words).collect()
    }
}

/// Whether `content` has half or more of the words of `text`, apart from the `ignored` ones.
pub(super) fn has_most_words(content: &[u8], text: &str, ignored: HashSet<&str>) -> bool {
    let mut missing: HashSet<&str> = prose::words(text).filter(|word| !ignored.contains(word)).collect();
    let count = missing.len();
    for word in content.utf8_chunks().flat_map(|chunk| prose::words(chunk.valid())) {
        missing.remove(word);
    }
    count > 0 && 2 * missing.len() <= count
}
