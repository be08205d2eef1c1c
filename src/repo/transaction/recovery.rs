//! Takes back a commit that was interrupted.

use cap_std::fs::File;

use super::commit::{JOURNAL, draft_name};
use super::{Content, Journal, Writer, resolve};
use crate::Result;
use crate::text::{hash, path};

impl Writer {
    /// Safe to interrupt too: the journal goes last.
    pub(super) fn recover(&self) -> Result<Vec<String>> {
        self.recover_from(JOURNAL)
    }

    pub(super) fn recover_from(&self, record: &str) -> Result<Vec<String>> {
        let Some(content) = self.read(record)? else {
            return Ok(Vec::new());
        };
        let journal = Journal::parse(&content.bytes).map_err(|error| error.in_file(record))?;
        drop(content);
        // A cloned repository could bring a journal of its own making.
        let targets: Vec<String> =
            journal.files.iter().map(|saved| resolve(&self.root, &saved.path)).collect::<Result<_>>()?;
        // Drafts first: on a full disk, restoring needs their room.
        for (index, target) in targets.iter().enumerate() {
            let _ = [index, 0].map(|index| self.folder.remove_file(draft_name(target, index)));
        }
        let mut notes = vec!["an interrupted change was taken back".to_owned()];
        for (saved, target) in journal.files.iter().zip(&targets) {
            // A folder in the file's place must not stop every later command.
            let is_folder = self.folder.is_dir(target);
            let current = if is_folder { None } else { self.read(target)? };
            if !is_folder && saved.is_as_committed(current.as_ref()) {
                self.put(target, saved.old.as_ref(), File::sync_all)?;
                // The journal must not leave the disk before this rename has reached it.
                let _ = self.sync_folder(path::parent(target));
            } else if !saved.is_as_before(current.as_ref()) && !super::is_state(target) {
                let kept = saved.old.as_ref().map(|old| self.rescue(target, old)).transpose()?;
                let earlier = kept
                    .map(|copy| format!("; its content from before that change is in {copy}"))
                    .unwrap_or_default();
                notes.push(format!("{target} was edited since, so it stays as it is{earlier}"));
            }
        }
        self.remove_empty_folders(&journal.folders);
        self.put(record, None, File::sync_all)?;
        Ok(notes)
    }

    /// Keeps content that would otherwise be lost, and returns the copy's path.
    pub fn rescue(&self, target: &str, content: &Content) -> Result<String> {
        let copy =
            format!(".planc/rescued/{}/{}", &hash::sha256(&content.bytes)[..12], path::file_name(target));
        self.put(&copy, Some(content), File::sync_all)?;
        Ok(copy)
    }
}
