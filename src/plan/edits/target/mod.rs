//! One file in memory while a plan's changes are made to it.

mod doubts;
mod stretches;

use super::history::{History, Standing};
use super::matching::{self, locate};
use super::record::{Fingerprint, Owner, Record};
use super::{Change, Edit, Sources, nearest, refusals, unrecorded};
use crate::text::Span;
use crate::{Error, Result};

#[derive(Debug, Clone)]
pub struct Target<'p> {
    /// `None` while there is no such file.
    pub content: Option<Vec<u8>>,
    /// What planc has applied to it, oldest first.
    pub records: Vec<Record>,
    fingerprint: Option<Fingerprint>,
    owner: Owner,
    /// Every change that the plan has for it, in order and with its key.
    planned: Vec<(String, &'p Change)>,
    standings: Vec<Standing>,
    /// From the first edit on: what the file showed until then of each change that seemed applied.
    signs: Option<Vec<Option<Signs>>>,
    /// What the latest edit replaced, from its first place to its last.
    last_span: Span,
}

#[derive(Debug, Clone, Copy)]
struct Signs {
    sources: Sources,
    has_result: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Applied,
    AlreadyApplied,
}

impl<'p> Target<'p> {
    /// For some of a plan's changes, where the file is known to be one that they were checked against.
    pub fn new(
        content: Option<Vec<u8>>,
        mut records: Vec<Record>,
        owner: Owner,
        planned: &[&'p Change],
    ) -> Self {
        let planned: Vec<_> = planned.iter().map(|&change| (owner.key_of(change), change)).collect();
        let fingerprint = content.as_deref().map(Fingerprint::of);
        let standings = match content.as_deref().zip(fingerprint) {
            Some((content, fingerprint)) => {
                History { content, fingerprint, owner: &owner, planned: &planned }.examine(&mut records)
            }
            None => {
                records.clear();
                vec![Standing::Pending; planned.len()]
            }
        };
        Self {
            content,
            records,
            fingerprint,
            owner,
            planned,
            standings,
            signs: None,
            last_span: Span::default(),
        }
    }

    /// Makes the planned change with this index, unless its result is there already.
    pub fn apply(&mut self, index: usize) -> Result<Effect> {
        if self.is_applied(index) {
            return Ok(Effect::AlreadyApplied);
        }
        let change = self.planned[index].1;
        match self.standings[index] {
            Standing::Altered => return Err(refusals::edited_since()),
            Standing::Corrected => return Err(refusals::corrected()),
            Standing::Doubled => return Err(refusals::doubled()),
            _ => {}
        }
        let (found, content) = (self.find(&change.edit), self.content.as_deref());
        let shows_result = || content.is_some_and(|it| unrecorded::reversal(&change.edit, 0, it).is_some());
        let is_repeated = change.repeat > 0 && !matches!(change.edit, Edit::Append { .. });
        let is_doubted = self.standings[index] == Standing::Doubtful && self.still_seems_applied(index);
        let (edit, spans) = match found {
            // An earlier task may have done the same already.
            Err(_) if (is_repeated || matches!(change.edit, Edit::Create { .. })) && shows_result() => {
                return Ok(Effect::AlreadyApplied);
            }
            Err(error) if is_doubted || shows_result() => return Err(refusals::cannot_tell(error)),
            Ok(_) if is_doubted || (is_repeated && change.edit.is_insertion() && shows_result()) => {
                return Err(refusals::doubled());
            }
            found => found?,
        };
        refusals::check_encoding(content.unwrap_or_default(), &edit)?;
        self.make(index, edit, &spans);
        Ok(Effect::Applied)
    }

    /// Whether the file holds the planned change with this index.
    pub fn is_applied(&self, index: usize) -> bool {
        matches!(self.standings[index], Standing::Recorded | Standing::Evident | Standing::Proven)
            && self.still_seems_applied(index)
    }

    fn still_seems_applied(&self, index: usize) -> bool {
        let then = self.signs.as_ref().and_then(|signs| signs[index]);
        let content = self.content.as_deref().unwrap_or_default();
        // It only seemed applied if an earlier change has now written the text that it works on, or taken away
        // what passed for its result.
        let still_seems_so = |then: Signs| {
            let edit = &self.planned[index].1.edit;
            let now = Signs::of(edit, content);
            let could_be_made = now.sources.any > 0 || matches!(edit, Edit::Append { .. });
            now.sources <= then.sources && (now.has_result || !then.has_result || !could_be_made)
        };
        then.is_none_or(still_seems_so)
    }

    /// Of the content as it is now.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    /// The edit as it can be made, and the places that it replaces.
    fn find(&self, edit: &Edit) -> Result<(Edit, Vec<Span>)> {
        let at = |span: Span| Ok((edit.clone(), vec![span]));
        match (edit, &self.content) {
            (Edit::Create { overwrite: false, .. }, Some(_)) => {
                let hint =
                    "Edit it with `before` and `after`, or set `overwrite = true` to replace all of it.";
                Err(Error::refused("the file exists already, with other content").hint(hint))
            }
            (Edit::Create { content: text, .. }, existing) => {
                let existing = existing.as_deref().unwrap_or_default();
                let has_bom = existing.starts_with("\u{feff}".as_bytes()) && !text.starts_with('\u{feff}');
                at((if has_bom { 3 } else { 0 }..existing.len()).into())
            }
            (_, None) => Err(Error::refused("there is no such file")
                .hint("Correct the path, which is relative to the project root.")),
            (Edit::Append { text }, Some(content)) => {
                let is_apart =
                    matching::is_line_start(content, content.len()) || text.starts_with(['\r', '\n']);
                let text = if is_apart || text.is_empty() { text.clone() } else { format!("\n{text}") };
                Ok((Edit::Append { text }, vec![(content.len()..content.len()).into()]))
            }
            (Edit::Replace { before, after, all }, Some(content)) => {
                let (spans, found) = locate(content, before);
                if spans.is_empty() {
                    return Err(nearest::no_match(content, before));
                }
                if spans.len() > 1 && !all {
                    return Err(refusals::several_matches(content, &spans));
                }
                let after =
                    if found.len() < before.len() { matching::without_final_newline(after) } else { after };
                Ok((Edit::Replace { before: found.to_owned(), after: after.to_owned(), all: *all }, spans))
            }
        }
    }

    fn make(&mut self, index: usize, edit: Edit, spans: &[Span]) {
        let content = self.content.get_or_insert_default();
        let signs = self.signs.get_or_insert_with(|| {
            // A record is in doubt only once a change before it was taken out.
            let mut is_after_reverted = false;
            let count = |(&standing, (_, change)): (&Standing, &(String, &Change))| {
                is_after_reverted |= standing == Standing::Reverted;
                (matches!(standing, Standing::Evident | Standing::Doubtful | Standing::Proven)
                    || (standing == Standing::Recorded && is_after_reverted))
                    .then(|| Signs::of(&change.edit, content))
            };
            self.standings.iter().zip(&self.planned).map(count).collect()
        });
        let (start, new) = (spans[0].start, edit.texts().1);
        let result = Span::from(start..start + matching::in_line_ends_of(content, start, new).len());
        matching::replace(content, spans, new);
        let mut record = Record::new(self.planned[index].0.clone(), edit, self.fingerprint, content, result);
        record.folder = Some(self.owner.folder.clone());
        self.last_span = (start..spans[spans.len() - 1].end).into();
        (self.fingerprint, self.standings[index], signs[index]) = (record.left, Standing::Recorded, None);
        self.records.push(record);
    }
}

impl Signs {
    fn of(edit: &Edit, content: &[u8]) -> Self {
        Self {
            sources: edit.count_sources(content),
            has_result: !locate(content, edit.texts().1).0.is_empty(),
        }
    }
}
