//! Puts other versions of files in their place for a while, so that a crash at any moment loses nothing.

use std::time::SystemTime;

use super::commit::JOURNAL;
use super::{Content, Journal, Reader, Replacement, Writer};
use crate::repo::progress::{Event, Observer};
use crate::{Project, Result};

/// The journal of the swap, which holds the real files until they are back.
const RECORD: &str = ".planc/swapped";

/// Runs `look` while each path has the content given, or is gone for `None`.
/// The caller holds the lock on the tree, and has called [`undo_swap`] since it took it.
pub fn with_swapped<T>(
    project: &Project,
    files: Vec<(&str, Option<Content>)>,
    observer: Observer<'_>,
    look: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let writer = Writer::lock(project)?;
    let replacement = |(path, new): (&str, Option<Content>)| Ok(Replacement { new, ..writer.removal(path)? });
    let replacements = files.into_iter().map(replacement).collect::<Result<Vec<_>>>()?;
    writer.commit_keeping(&replacements, RECORD)?;
    drop(writer);
    let seen = look();
    let writer = Writer::lock(project)?;
    // A check may have changed the files, or cleaned the record away, so they come back from memory.
    for Replacement { path, old, new } in &replacements {
        let now = writer.read(path)?;
        let [found, left, real] = [&now, new, old].map(|side| side.as_ref().map(|content| &content.bytes));
        if let Some(edited) = now.as_ref().filter(|_| found != left && found != real) {
            let copy = writer.rescue(path, edited)?;
            observer(Event::Warning(&format!(
                "{path} was changed while another version stood in for it; that is in {copy}"
            )));
        }
        writer.put(path, old.as_ref(), cap_std::fs::File::sync_all)?;
    }
    writer.recover_from(RECORD).and(seen)
}

/// Brings back the files of a swap that was killed. Where HEAD has moved since, they may belong to another
/// commit, so they are only kept.
pub fn undo_swap(project: &Project, head_moved_at: Option<SystemTime>, observer: Observer<'_>) -> Result<()> {
    let writer = Writer::lock_reporting(project, observer)?;
    let notes = match writer.read(RECORD)? {
        Some(record) if head_moved_at > record.modified => {
            let files = Journal::parse(&record.bytes).map_err(|error| error.in_file(RECORD))?.files;
            let keep = |(path, own): (&str, &Content)| {
                let copy = writer.rescue(path, own)?;
                Ok(format!(
                    "a killed check left an older {path} in place, and HEAD has moved since; yours is in {copy}"
                ))
            };
            let own = files.iter().filter_map(|saved| Some((&*saved.path, saved.old.as_ref()?)));
            let notes = own.map(keep).collect::<Result<_>>()?;
            writer.write_derived(RECORD, None).map(|()| notes)?
        }
        _ => writer.recover_from(RECORD)?,
    };
    notes.iter().for_each(|note| observer(Event::Warning(note)));
    Ok(())
}

/// The files that a kill left in the middle of a swap or a commit, and that no one has edited since.
pub fn unsettled_files(project: &Project) -> Result<Vec<String>> {
    let (reader, mut files) = (Reader::open(project)?, Vec::new());
    for record in [JOURNAL, RECORD] {
        let journal = reader.read(record)?.map(|content| Journal::parse(&content.bytes)).transpose();
        for saved in journal.map_err(|error| error.in_file(record))?.into_iter().flat_map(|it| it.files) {
            let now = reader.read(&saved.path).unwrap_or_default();
            files.extend(
                (saved.is_as_committed(now.as_ref()) || saved.is_as_before(now.as_ref()))
                    .then_some(saved.path),
            );
        }
    }
    Ok(files)
}

/// Whether some files are not the user's own versions: a check is running, or was killed.
pub fn is_swapped(project: &Project) -> bool {
    project.path(RECORD).exists()
}
