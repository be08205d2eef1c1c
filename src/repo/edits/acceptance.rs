//! Records how a task's acceptance commands ended, and what they did to the plan's files.
//!
//! A formatter among them rewrites what planc has just written. That counts as part of the apply, so that the
//! changes are still recognised and can still be undone.

use std::time::SystemTime;

use super::Routes;
use super::records::Records;
use super::undo_log::{self, Rewrite};
use crate::plan::edits::{Fingerprint, Owner};
use crate::repo::transaction::{Content, Reader, Writer};
use crate::text::hash;
use crate::{Project, Result};

/// The files of a plan, as they were last seen.
#[derive(Debug)]
pub struct Watch<'p> {
    project: &'p Project,
    routes: &'p Routes<'p>,
    seen: Vec<Option<Seen>>,
}

#[derive(Debug, Clone)]
struct Seen {
    /// The size and the time.
    stamp: (u64, SystemTime),
    sha256: String,
    fingerprint: Fingerprint,
}

/// How acceptance commands ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Passed,
    Failed,
}

impl<'p> Watch<'p> {
    /// Reads nothing yet.
    pub fn new(project: &'p Project, routes: &'p Routes<'p>) -> Self {
        Self { project, routes, seen: routes.names().map(|_| None).collect() }
    }

    /// Looks at the files, before a task's commands run.
    pub fn begin(&mut self, task: usize) -> Result<()> {
        self.look(task).map(drop)
    }

    /// Records the ending of the task's commands and their rewrites. Returns a file that they put back as it
    /// was before the task, in which case it has not passed.
    pub fn finish(&mut self, writer: &Writer, task: usize, ending: Ending) -> Result<Option<String>> {
        let (routes, reader) = (self.routes, Reader::open(self.project)?);
        let (mut records, mut rewrites) = (Records::default(), Vec::new());
        let (owner, key) = (Owner::at(&routes.plan.path), routes.plan.tasks[task].acceptance_key());
        let (changed, mut restored) = (self.look(task)?, None);
        let mut files: Vec<usize> = routes.changes(task).map(|(file, _)| file).collect();
        files.extend(changed.iter().map(|(file, ..)| file));
        files.sort_unstable();
        files.dedup();
        let mut updated = Vec::new();
        for file in files {
            let name = routes.name(file);
            let mut own = records.of(&reader, name)?;
            if let Some((_, earlier, now)) = changed.iter().find(|(other, ..)| *other == file) {
                let mut changes = routes.changes(task).filter(|(other, _)| *other == file);
                let is_restored = changes.any(|(_, change)| {
                    owner.record_of(change, &mut own).is_some_and(|it| it.was_taken_back(now.fingerprint))
                });
                restored = restored.or(is_restored.then(|| name.to_owned()));
                if let Some(last) = own.last_mut().filter(|_| !is_restored) {
                    last.follow(earlier.fingerprint, now.fingerprint);
                }
                rewrites.push(Rewrite {
                    path: name.to_owned(),
                    from: earlier.sha256.clone(),
                    to: now.sha256.clone(),
                });
            }
            updated.push((file, own));
        }
        let passed = (ending == Ending::Passed && restored.is_none()).then_some(key);
        for (file, mut own) in updated.into_iter().filter(|(_, own)| !own.is_empty()) {
            for (_, change) in routes.changes(task).filter(|(other, _)| *other == file) {
                owner.record_of(change, &mut own).into_iter().for_each(|it| it.passed.clone_from(&passed));
            }
            records.set(routes.name(file), &own);
        }
        for shard in records.into_replacements().filter(|shard| shard.changes_something()) {
            let [old, new] = [shard.old, shard.new].map(|it| it.map(|it| it.bytes).unwrap_or_default());
            rewrites.push(Rewrite {
                path: shard.path.clone(),
                from: hash::sha256(old),
                to: hash::sha256(&new),
            });
            writer.write(&shard.path, new)?;
        }
        undo_log::allow(writer, rewrites).map(|()| restored)
    }

    /// The files that changed since the last look. Those of other tasks are read only if their stamp moved.
    fn look(&mut self, task: usize) -> Result<Vec<(usize, Seen, Seen)>> {
        let (reader, mut changed) = (Reader::open(self.project)?, Vec::new());
        let own: Vec<usize> = self.routes.changes(task).map(|(file, _)| file).collect();
        for ((file, name), seen) in self.routes.names().enumerate().zip(&mut self.seen) {
            let metadata = self.project.path(name).metadata().ok();
            let stamp = metadata.and_then(|it| Some((it.len(), it.modified().ok()?)));
            if !own.contains(&file) && stamp == seen.as_ref().map(|it| it.stamp) {
                continue;
            }
            let now = stamp.zip(reader.read(name).ok().flatten()).map(|(stamp, Content { bytes, .. })| {
                Seen { stamp, sha256: hash::sha256(&bytes), fingerprint: Fingerprint::of(&bytes) }
            });
            let pair = std::mem::replace(seen, now.clone()).zip(now);
            changed.extend(
                pair.filter(|(earlier, now)| earlier.sha256 != now.sha256)
                    .map(|(earlier, now)| (file, earlier, now)),
            );
        }
        Ok(changed)
    }
}
