//! One checkout in which tasks are done in turn, and what planc knows of its state.

use std::collections::BTreeSet;
use std::time::SystemTime;

use super::journal::{self, InHand, Journal, Snapshot};
use crate::evidence::judge::Observations;
use crate::evidence::listed;
use crate::evidence::split::is_test_file;
use crate::evidence::strays::{self, Sieve};
use crate::plan::list::{Task, is_own_file};
use crate::plan::tasks::Source;
use crate::repo::git::status::Status;
use crate::repo::git::{Git, Objects};
use crate::repo::plan_files::PlanFiles;
use crate::repo::tree::Tree;
use crate::repo::{process, task_list};
use crate::text::{path, prose};
use crate::{Error, Project, Result};

pub(super) struct Workplace {
    /// Rooted in this checkout.
    pub project: Project,
    pub tree: Tree,
    pub objects: Objects,
    pub lane: Option<usize>,
    pub journal: Journal,
    /// As it was last seen.
    pub status: Status,
    /// What the checks showed on the task's base.
    pub seen: Observations,
    /// Lock files and the like that a check wrote: they are committed, and are no work.
    pub incidental: Snapshot,
    /// The lock files as they were when the lane was set up.
    pub set_up_for: Option<Snapshot>,
    /// The tracked files that git has been told not to watch, as the task found them.
    unwatched: Snapshot,
    /// When the index was written, as of the last look at those files.
    index_time: Option<SystemTime>,
    /// What was uncommitted above the root when the task began.
    above_root: Vec<String>,
    /// A file that is newer was written by an agent.
    pub agent_started: SystemTime,
}

impl Workplace {
    pub fn open(
        project: Project,
        tree: Tree,
        plan: &str,
        lane: Option<usize>,
        mut journal: Journal,
    ) -> Result<Self> {
        let git = Git::at(&project.root);
        let objects = git.objects()?;
        require_no_operation(&objects)?;
        if journal.plan != plan {
            (journal.plan, journal.task) = (plan.to_owned(), None);
        }
        let status = git.status(&objects)?;
        let unwatched = journal::snapshot(&project, git.unwatched_files()?.iter().map(String::as_str));
        let (seen, incidental, set_up_for, index_time, above_root) = Default::default();
        Ok(Self {
            project,
            tree,
            objects,
            lane,
            journal,
            status,
            seen,
            incidental,
            set_up_for,
            unwatched,
            index_time,
            above_root,
            agent_started: SystemTime::now(),
        })
    }

    /// Refuses on uncommitted changes that are not a stopped run's own.
    pub fn in_checkout(project: &Project, plan: &str, journal: Journal) -> Result<Self> {
        let mut place = Self::open(project.clone(), project.tree(), plan, None, journal)?;
        let nobodys = Task::default();
        let mut sieve = Sieve::new(project, &place.status, &nobodys, Vec::new());
        let untracked =
            place.status.entries.iter().filter(|(_, entry)| entry.old.is_none() && !entry.is_staged);
        let not_left = untracked.filter(|(path, _)| !place.journal.left.contains_key(*path));
        let strays: Vec<String> =
            not_left.filter_map(|(path, entry)| sieve.by_name(path, entry)).map(|it| it.shown_as).collect();
        place.journal.byproducts.retain(|name| project.path(name).exists());
        place.journal.byproducts.extend(strays);
        let left = place.journal.task.as_ref().map(|_| place.journal.left.clone());
        place.require_only(&left.unwrap_or_default(), "this run's")?;
        Ok(place)
    }

    /// Records what is left in the tree, so that the next run can tell it from the user's later changes.
    pub fn close(mut self) -> Result<()> {
        if self.journal.task.is_some() && self.journal.was_killed() {
            self.look()?;
            self.journal.left = journal::snapshot(&self.project, self.uncommitted_work());
        }
        self.journal.job_family.clear();
        self.journal.store(&self.project)
    }

    pub fn git(&self) -> Git<'_> {
        Git::in_tree(&self.tree)
    }

    pub fn look(&mut self) -> Result<()> {
        self.status = self.git().status(&self.objects)?;
        Ok(())
    }

    /// Each uncommitted file but the plan's own and the byproducts.
    pub fn uncommitted_work(&self) -> impl Iterator<Item = &str> {
        let is_work = task_list::is_work(&self.journal.plan);
        self.status
            .entries
            .keys()
            .map(String::as_str)
            .filter(move |it| is_work(it) && !self.journal.is_byproduct(it))
    }

    /// Whether a change to a file is an agent's work on `task`.
    pub fn is_work_on<'s>(&'s self, task: &'s Task) -> impl Fn(&str) -> bool + 's {
        let is_work = task_list::is_work(&self.journal.plan);
        move |file| {
            let is_asked_for = || task.changes(file) && !strays::is_named_as_secret(file);
            let is_incidental = self
                .incidental
                .get(file)
                .is_some_and(|hash| *hash == journal::snapshot(&self.project, [file].into_iter())[file]);
            is_work(file) && !is_incidental && (!self.journal.is_byproduct(file) || is_asked_for())
        }
    }

    /// The uncommitted files of the plan, which take an agent's notes.
    pub fn uncommitted_own_files(&self) -> Vec<String> {
        let is_own = is_own_file(&self.journal.plan);
        self.status.entries.keys().filter(|file| is_own(file)).cloned().collect()
    }

    /// Takes up a task, or goes on with it. What another task left must not go into this one's commit.
    pub fn take_up(&mut self, task: &Task) -> Result<()> {
        let earlier = self.journal.task.clone().filter(|in_hand| self.is_same(in_hand, task));
        if earlier.is_none() {
            let incidental = self.incidental.clone();
            self.require_only(&incidental, &format!("task {}'s", task.id))?;
        }
        let fresh =
            || InHand { id: task.id.clone(), ignored: self.status.ignored.clone(), ..InHand::default() };
        let mut in_hand = earlier.unwrap_or_else(fresh);
        (in_hand.title, in_hand.base) = (task.title.clone(), self.status.head.clone());
        self.journal.task = Some(in_hand);
        process::job_family().clone_into(&mut self.journal.job_family);
        Ok(())
    }

    /// The record of the task that [`Self::take_up`] took up.
    pub fn in_hand(&mut self) -> &mut InHand {
        self.journal.task.get_or_insert_default()
    }

    /// A task that was reworded is the same; one that has taken the id of a task which is still there is not.
    fn is_same(&self, in_hand: &InHand, task: &Task) -> bool {
        let opening = prose::first_chars(&in_hand.title, 40);
        let is_still_there = || {
            let source = Source::load(&self.journal.plan, &PlanFiles::now(&self.project));
            source.is_ok_and(|source| source.text.contains(opening))
        };
        in_hand.id == task.id && (task.title.starts_with(opening) || !is_still_there())
    }

    /// Refuses on any uncommitted work that is not in `allowed` as it is now.
    fn require_only(&self, allowed: &Snapshot, owner: &str) -> Result<()> {
        let mut foreign = journal::snapshot(&self.project, self.uncommitted_work());
        foreign.retain(|file, hash| allowed.get(file) != Some(hash));
        if foreign.is_empty() {
            return Ok(());
        }
        let names = listed(&foreign.into_keys().collect::<Vec<_>>());
        Err(Error::refused(format!("there are uncommitted changes that are not {owner}: {names}"))
            .hint("Commit or stash them, then run again. With --worktree, they may stay."))
    }

    /// Looks at the tree after checks have run, and sorts what they wrote. Returns the new byproducts.
    pub fn absorb_check_effects(&mut self) -> Result<Vec<String>> {
        let known: BTreeSet<String> = self.status.entries.keys().cloned().collect();
        self.look()?;
        let new: Vec<String> =
            self.uncommitted_work().filter(|it| !known.contains(*it)).map(str::to_owned).collect();
        let nobodys = Task::default();
        let mut sieve = Sieve::new(&self.project, &self.status, &nobodys, Vec::new());
        let mut byproducts = BTreeSet::new();
        for file in new {
            let entry = &self.status.entries[&file];
            let stray = entry.old.is_none().then(|| sieve.by_name(&file, entry)).flatten();
            let is_snapshot = is_test_file(&file) && file.contains("snap");
            if stray.is_none() && (entry.old.is_some() || path::is_lock_file(&file) || is_snapshot) {
                self.incidental.extend(journal::snapshot(&self.project, [&*file].into_iter()));
            } else {
                byproducts.insert(stray.map_or(file, |stray| stray.shown_as));
            }
        }
        self.journal.byproducts.extend(byproducts.iter().cloned());
        Ok(byproducts.into_iter().collect())
    }

    /// Before an agent starts.
    pub fn note_surroundings(&mut self) -> Result<()> {
        self.above_root = self.git().changes_above_root(&self.objects)?;
        self.index_time = self.objects.index_time();
        self.unwatched = journal::snapshot(&self.project, self.unwatched.keys().map(String::as_str));
        Ok(())
    }

    pub fn new_changes_above_root(&self) -> Result<Vec<String>> {
        let mut now = self.git().changes_above_root(&self.objects)?;
        now.retain(|file| !self.above_root.contains(file));
        Ok(now)
    }

    /// The changed files that git has been told not to watch, so that no commit would take them.
    pub fn hidden_changes(&self) -> Result<Vec<String>> {
        // Only one who writes the index can add to them.
        let is_index_same = self.index_time == self.objects.index_time();
        let added = if is_index_same { Vec::new() } else { self.git().unwatched_files()? };
        let now = journal::snapshot(&self.project, self.unwatched.keys().chain(&added).map(String::as_str));
        Ok(now
            .into_iter()
            .filter(|(file, hash)| self.unwatched.get(file) != Some(hash))
            .map(|(file, _)| file)
            .collect())
    }

    /// Looks at the tree after an agent has run. Its commits are undone and their work kept, so that all of it
    /// passes the same guards. Fails where a commit now would do harm.
    pub fn inspect(&mut self) -> Result<()> {
        let (base, branch) = (self.status.head.clone(), self.status.branch.clone());
        self.look()?;
        require_no_operation(&self.objects)?;
        if self.status.branch != branch && self.lane.is_none()
            || self.lane.is_some() && self.status.branch.is_some()
        {
            let now = self.status.branch.as_deref().unwrap_or("a detached HEAD");
            return Err(
                Error::refused(format!("the agent switched to {now}")).hint("Switch back, then run again.")
            );
        }
        if self.status.head == base {
            return Ok(());
        }
        if !self.git().are_own_commits(base.as_deref(), branch.as_deref()) {
            // Ctrl-C makes git fail too.
            process::check_interrupted()?;
            let base = base.unwrap_or_default();
            return Err(Error::refused(format!(
                "the agent moved HEAD off the commit {base}, on which its task began"
            ))
            .hint("See what it did with git reflog. Put the branch as you want it, then run again."));
        }
        self.git().uncommit_to(base.as_deref())?;
        self.look()
    }
}

pub(super) fn require_no_operation(objects: &Objects) -> Result<()> {
    objects.operation()?.map_or(Ok(()), |operation| {
        Err(Error::refused(format!("a {operation} is under way")).hint("Finish or abort it, then run again."))
    })
}
