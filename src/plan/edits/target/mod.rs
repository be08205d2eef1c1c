//! One file in memory while a plan's changes are made to it.

mod doubts;
mod rehearsal;

use foldhash::HashMap;

use super::matching::{self, locate};
use super::record::{Fingerprint, Owner, Record, Trace};
use super::{Change, Edit, nearest, recorded, refusals, unrecorded};
use crate::text::Span;
use crate::{Error, Result};

/// A file, with the changes that a plan has for it.
#[derive(Debug)]
pub struct Target<'p> {
    /// `None` while there is no such file.
    pub content: Option<Vec<u8>>,
    /// What planc has applied to it, oldest first.
    pub records: Vec<Record>,
    fingerprint: Option<Fingerprint>,
    owner: Owner,
    /// Every change that the plan has for it, in order and with its key.
    planned: Vec<(String, &'p Change)>,
    statuses: Vec<Status>,
    /// Whether someone else changed it after planc had made some of these changes.
    is_edited: bool,
    /// What the latest edit replaced, from its first place to its last.
    last_span: Span,
}

/// Whether a planned change is in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    /// No record says, and [`Target::cross_check`] has not looked.
    Unknown,
    Pending,
    Made,
    /// The file could be from before it or from after it.
    Unclear,
    /// It was made, and its place was edited since.
    EditedSince,
    /// It seems to be a later version of a change that was made.
    Corrected,
}

/// What became of a change that was not refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Applied,
    AlreadyApplied,
}

impl<'p> Target<'p> {
    /// Goes by the records alone. Call [`Self::cross_check`] next, unless the whole plan was held against this file.
    pub fn new(
        content: Option<Vec<u8>>,
        mut records: Vec<Record>,
        owner: Owner,
        planned: &[&'p Change],
    ) -> Self {
        let planned = planned.iter().map(|&change| (owner.key_of(change), change)).collect();
        let mut target = Self::untouched(content, owner, planned);
        let Some(fingerprint) = target.fingerprint else {
            return target;
        };
        let held = recorded::count_held(&records, &target.owner, fingerprint);
        let traces = match held {
            Some(count) => [vec![Trace::Intact; count], vec![Trace::Gone; records.len() - count]].concat(),
            None => recorded::trace_all(&records, target.bytes()),
        };
        let by_key: HashMap<&str, Trace> = records.iter().map(|it| &*it.key).zip(traces.clone()).collect();
        for (status, (key, _)) in target.statuses.iter_mut().zip(&target.planned) {
            *status = match by_key.get(key.as_str()) {
                Some(Trace::Intact | Trace::Likely) => Status::Made,
                Some(Trace::Either | Trace::Altered) => Status::EditedSince,
                Some(Trace::Gone) if held.is_some() => Status::Pending,
                Some(Trace::Gone) | None => Status::Unknown,
            };
        }
        target.is_edited = held.is_none() && target.statuses.iter().any(|it| *it != Status::Unknown);
        recorded::forget_gone(&mut records, &traces);
        Self { records, ..target }
    }

    fn untouched(content: Option<Vec<u8>>, owner: Owner, planned: Vec<(String, &'p Change)>) -> Self {
        Self {
            fingerprint: content.as_deref().map(Fingerprint::of),
            content,
            records: Vec::new(),
            owner,
            statuses: vec![Status::Unknown; planned.len()],
            planned,
            is_edited: false,
            last_span: Span::default(),
        }
    }

    /// Makes the planned change with this index, unless its result is there already.
    pub fn apply(&mut self, index: usize) -> Result<Effect> {
        let (change, status) = (self.planned[index].1, self.statuses[index]);
        match status {
            Status::Made => return Ok(Effect::AlreadyApplied),
            Status::EditedSince => return Err(refusals::edited_since()),
            Status::Corrected => return Err(refusals::corrected()),
            Status::Unknown | Status::Pending | Status::Unclear => {}
        }
        let content = self.content.as_deref();
        let shows_result = || content.is_some_and(|it| unrecorded::reversal(&change.edit, 0, it).is_some());
        let is_repeated = change.repeat > 0 && !matches!(change.edit, Edit::Append { .. });
        let may_be_doubled = (is_repeated || status == Status::Unknown) && change.edit.is_insertion();
        let (edit, spans) = match self.find(&change.edit) {
            // An earlier task may have done the same already.
            Err(_) if (is_repeated || matches!(change.edit, Edit::Create { .. })) && shows_result() => {
                return Ok(Effect::AlreadyApplied);
            }
            Err(error) if status == Status::Unclear || shows_result() => {
                return Err(refusals::cannot_tell(error));
            }
            Ok(_) if status == Status::Unclear || (may_be_doubled && shows_result()) => {
                return Err(refusals::start_or_result());
            }
            found => found?,
        };
        refusals::check_encoding(self.bytes(), &edit)?;
        self.make(index, edit, &spans);
        Ok(Effect::Applied)
    }

    /// Whether the file holds the planned change with this index.
    pub fn is_applied(&self, index: usize) -> bool {
        self.statuses[index] == Status::Made
    }

    fn bytes(&self) -> &[u8] {
        self.content.as_deref().unwrap_or_default()
    }

    fn indexes(&self) -> std::ops::Range<usize> {
        0..self.planned.len()
    }

    fn edit(&self, index: usize) -> &'p Edit {
        &self.planned[index].1.edit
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
        let (start, new) = (spans[0].start, edit.texts().1);
        let result = Span::from(start..start + matching::in_line_ends_of(content, start, new).len());
        matching::replace(content, spans, new);
        let mut record = Record::new(self.planned[index].0.clone(), edit, self.fingerprint, content, result);
        record.folder = Some(self.owner.folder.clone());
        self.last_span = (start..spans[spans.len() - 1].end).into();
        (self.fingerprint, self.statuses[index]) = (record.left, Status::Made);
        self.records.push(record);
    }
}
