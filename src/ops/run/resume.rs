//! Takes hold of a checkout, and does what a killed run could not, so that a kill leaves the same state as an
//! orderly stop.

use std::collections::BTreeSet;
use std::fs::File;
use std::time::SystemTime;

use super::journal::{self, InHand, Journal, Stage, TickedFile};
use super::{guard, presence};
use crate::plan::list::is_own_file;
use crate::repo::git::Git;
use crate::repo::progress::Observer;
use crate::repo::project::SETTINGS_FILE;
use crate::repo::transaction::{self, Writer};
use crate::repo::{process, task_list};
use crate::text::hash;
use crate::{Project, Result};

/// Keeps other runs, and `done` and `prove`, out of a checkout until it is dropped.
pub(in crate::ops) struct Hold {
    /// With the settings as they are once a stopped agent's edits have been taken back.
    pub project: Project,
    pub(super) journal: Journal,
    _lock: File,
}

impl Hold {
    pub fn take(project: &Project, observer: Observer<'_>) -> Result<Self> {
        let lock = presence::lock(project)?;
        let mut journal = Journal::load(project)?;
        if journal.was_killed() {
            presence::outlast(project, &journal.job_family);
            journal.restored.extend(transaction::unsettled_files(project)?);
            journal.store_with(&Writer::lock_reporting(project, observer)?)?;
        }
        let objects =
            transaction::is_swapped(project).then(|| Git::at(&project.root).objects()).transpose()?;
        transaction::undo_swap(project, objects.and_then(|objects| objects.head_log_time()), observer)?;
        let mut project = project.clone();
        if journal.was_killed() || journal.task.is_some() {
            put_in_order(&project, &mut journal, observer)?;
            project.settings = Project::at(&project.root)?.settings;
        }
        Ok(Self { project, journal, _lock: lock })
    }

    /// Lanes have journals of their own, so the checkout's only marks the run's processes.
    pub(super) fn journal_for_lanes(&self, has_lanes: bool) -> Option<Journal> {
        has_lanes.then(|| Journal { is_in_lanes: true, ..self.journal.clone() })
    }
}

fn put_in_order(project: &Project, journal: &mut Journal, observer: Observer<'_>) -> Result<()> {
    let git = Git::at(&project.root);
    let killed_at = (journal.was_killed() && !journal.is_in_lanes).then(|| presence::killed_at(project));
    let is_later = |file: &str| {
        killed_at.is_some_and(|moment| {
            !journal.restored.contains(file) && has_changed_after(project, file, moment)
        })
    };
    let later: BTreeSet<String> = task_list::own_files(project, &journal.plan)
        .into_iter()
        .chain([SETTINGS_FILE.to_owned()])
        .filter(|it| is_later(it))
        .collect();
    let mut task = journal.task.clone();
    if let Some(in_hand) = &mut task
        && was_committed(project, &journal.plan, in_hand)?
    {
        task = None;
    }
    let mut left = None;
    if let Some(task) = &mut task {
        let objects = git.objects()?;
        if killed_at.is_some_and(|moment| objects.head_log_time().is_some_and(|time| time <= moment))
            && let (Some(base), Some(head)) = (task.base(), objects.id("HEAD")?)
            && base != head
            && git.are_own_commits(Some(base), git.branch().as_deref())
        {
            git.uncommit_to(Some(base))?;
        }
        let status = git.status(&objects)?;
        // A later version that is committed, such as another branch's, is the user's.
        task.guarded.retain(|file, _| {
            !(later.contains(file) && project.path(file).exists()) || status.entries.contains_key(file)
        });
        guard::take_back_after_stop(project, &std::mem::take(&mut task.guarded), &later, observer)?;
        let is_work = task_list::is_work(&journal.plan);
        let own =
            status.entries.keys().filter(|it| is_work(it) && !journal.is_byproduct(it) && !is_later(it));
        left = killed_at.map(|_| journal::snapshot(project, own.map(String::as_str)));
    }
    process::check_interrupted()?;
    journal.left = left.unwrap_or_else(|| std::mem::take(&mut journal.left));
    (journal.task, journal.job_family, journal.restored) = (task, String::new(), BTreeSet::new());
    journal.is_in_lanes = false;
    journal.store(project)
}

/// Says whether a commit that was due was made. If it was not, the tick is taken back.
pub(super) fn was_committed(project: &Project, plan: &str, task: &mut InHand) -> Result<bool> {
    let Stage::Ticked(due) = &task.stage else {
        return Ok(false);
    };
    let git = Git::at(&project.root);
    // A hook may have added to the message.
    let subject = due.message.lines().next().unwrap_or_default().trim();
    let trailer = due.message.lines().rfind(|line| line.starts_with("Task: "));
    let is_it = |made: &String| made.contains(subject) && made.lines().any(|line| Some(line) == trailer);
    if git.messages_since(task.base()).iter().any(is_it) {
        return Ok(true);
    }
    let is_own = is_own_file(plan);
    let is_as_ticked = |file: &&TickedFile| {
        is_own(&file.name)
            && project
                .read_text(&file.name)
                .is_ok_and(|text| hash::sha256(text.as_bytes()) == file.hash_after)
    };
    let ticked: Vec<&TickedFile> = due.ticked.iter().filter(is_as_ticked).collect();
    // A file that the tick made has no text before it.
    let before =
        |file: &&TickedFile| (file.name.clone(), Some(file.text_before.clone()).filter(|it| !it.is_empty()));
    task_list::restore(project, ticked.iter().map(before).collect())?;
    // It fails where the index is locked, and then nothing was staged either.
    let _ = git.unstage(&ticked.iter().map(|file| file.name.as_str()).collect::<Vec<_>>());
    task.stage = Stage::Accepted;
    Ok(false)
}

/// A deleted file changed when the nearest folder above it did. A copy may keep an old time of change.
fn has_changed_after(project: &Project, file: &str, moment: SystemTime) -> bool {
    let metadata = project.path(file).ancestors().find_map(|path| path.symlink_metadata().ok());
    metadata.is_none_or(|metadata| metadata.modified().ok().max(metadata.created().ok()) > Some(moment))
}
