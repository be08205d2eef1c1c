//! `planc undo`: takes back the last apply.

use crate::repo::edits::undo_log::{self, Reversal};
use crate::repo::progress::{Event, Observer};
use crate::repo::transaction::Writer;
use crate::{Error, Project, Result};

/// Returns the files that were restored or removed. Refuses, and writes nothing, where one was changed since.
pub fn run(project: &Project, observer: Observer<'_>) -> Result<Vec<String>> {
    let writer = Writer::lock_reporting(project, observer)?;
    let steps = undo_log::last_apply(&writer);
    if steps.is_empty() {
        return Err(Error::refused("there is nothing to undo"));
    }
    let reversal = Reversal::of(&writer, &steps)?;
    let mut changed: Vec<&str> = reversal.conflicts.iter().map(|(name, _)| name.as_str()).collect();
    changed.sort_unstable();
    if !changed.is_empty() {
        let error = Error::refused(format!("changed since the last apply: {}", changed.join(", ")));
        return Err(error.hint("Nothing was undone. Take out first what was changed there."));
    }
    reversal.rescue_rewritten(&writer)?.iter().for_each(|note| observer(Event::Warning(note)));
    reversal.commit(&writer)
}
