//! Lanes: worktrees outside the project in which tasks run side by side, and the one queue through which they land.

mod queue;
mod setup;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(super) use queue::{Queue, Tip};

use super::events::Reporter;
use super::journal::Journal;
use super::workplace::{self, Workplace};
use super::{Options, shelf};
use crate::evidence::checker::{self, Checker};
use crate::plan::list::{Task, TaskList};
use crate::repo::git::{Git, Objects};
use crate::repo::threads::lock;
use crate::repo::{platform, task_list, transaction};
use crate::text::{hash, path};
use crate::{Error, Project, Result};

pub(super) struct Lanes {
    pub count: usize,
    /// The user's checkout.
    project: Project,
    objects: Objects,
    plan: String,
    /// Holds this project's lanes, each under its number. Locked while one is made, as git fails at two at once.
    home: Mutex<PathBuf>,
    pub queue: Mutex<Queue>,
    /// Apart from the queue, so that a task can start while another lands.
    tip: Mutex<Tip>,
}

impl Lanes {
    /// Also for a run in place, which has none: what a killed run left in lanes is saved, and what waits is landed.
    pub fn open(
        project: &Project,
        plan: &str,
        count: Option<usize>,
        reporter: Reporter<'_>,
    ) -> Result<Option<Self>> {
        let home = home_of(project);
        let git = Git::at(&project.root);
        let objects = git.objects()?;
        workplace::require_no_operation(&objects)?;
        let waiting = queue::land_waiting(project, &objects, plan)?;
        let tip = waiting.clone().or(objects.id("HEAD")?);
        clear_away(project, &home, tip.as_deref().unwrap_or_default(), reporter)?;
        let Some(count) = count else {
            return waiting.map_or(Ok(None), |_| Err(queue::waiting_error(plan)));
        };
        if project.git_top().is_some_and(|top| top.join(".gitmodules").exists()) {
            return Err(Error::refused("this repository has submodules, which a lane would lack")
                .hint("Run it in place."));
        }
        let is_outside = path::is_outside(plan);
        let is_edited = !is_outside && waiting.is_none() && !git.uncommitted_among(&[plan])?.is_empty();
        let committed = tip
            .filter(|tip| is_outside || objects.id(&format!("{tip}:./{plan}")).is_ok_and(|id| id.is_some()));
        let Some(commit) = committed.filter(|_| !is_edited) else {
            return Err(Error::refused(
                "the plan is not committed as it stands, and a lane has only what is",
            )
            .in_file(plan)
            .hint("Commit it, then run again."));
        };
        let queue = Mutex::new(Queue::new(git.branch(), waiting.is_some()));
        let (tip, home) = (Mutex::new(Tip { commit, landed: 0 }), Mutex::new(home));
        Ok(Some(Self { count, project: project.clone(), objects, plan: plan.to_owned(), home, queue, tip }))
    }

    pub fn tip(&self) -> Tip {
        lock(&self.tip).clone()
    }

    /// As the tip has it.
    pub fn plan(&self) -> Result<TaskList> {
        task_list::read_at(&self.project, &self.plan, &self.objects, &self.tip().commit)
    }

    pub fn make(&self, number: usize) -> Result<Workplace> {
        let home = lock(&self.home);
        let folder = home.join(number.to_string());
        Git::at(&self.project.root).add_worktree(&folder, &self.tip().commit).map_err(|error| {
            error.hint(format!(
                "A lane is a whole checkout. See that {} has room, or set XDG_CACHE_HOME.",
                home.display()
            ))
        })?;
        drop(home);
        let project = self.project.in_checkout(&folder)?;
        setup::copy_included(&self.project, &project)?;
        let tree = setup::tree(&self.project, &project, &folder, number)?;
        Workplace::open(project, tree, &self.plan, Some(number), Journal::default())
    }

    /// Makes a lane ready for its next task. Returns how many tasks have landed on what it now holds.
    pub fn bring_to_tip(
        &self,
        place: &mut Workplace,
        options: &Options,
        reporter: Reporter<'_>,
    ) -> Result<usize> {
        let tip = self.tip();
        if place.status.head.as_ref() != Some(&tip.commit) {
            place.git().force_to(&tip.commit)?;
            place.status.head = Some(tip.commit);
            place.status.entries.retain(|_, entry| entry.old.is_none());
            place.incidental.clear();
            place.seen.clear();
        }
        self.set_up(place, options, reporter).map(|()| tip.landed)
    }

    /// Makes the first lane, and stops the run where the first task's checks fare worse there than in the checkout.
    pub fn rehearse(&self, task: &Task, options: &Options, reporter: Reporter<'_>) -> Result<Workplace> {
        let reporter = Reporter { lane: Some(1), ..reporter };
        let (mut place, observer) = (self.make(1)?, reporter.observer());
        self.set_up(&mut place, options, reporter)?;
        let checks = checker::checks_for(&place.project, task, std::iter::empty());
        let in_lane = Checker::new(&place.project, &place.tree, options.check_time_limit, &observer);
        for check in checks.iter().filter(|check| !check.only_inspects()) {
            let seen = in_lane.observe(check)?;
            let in_checkout = || {
                Checker::new(&self.project, &self.project.tree(), options.check_time_limit, &observer)
                    .observe(check)
            };
            let is_red_step = check.expectation == crate::plan::tasks::checks::Expectation::Fails;
            if !seen.is_green() && !is_red_step && !in_checkout()?.fixed_since(&seen).is_empty() {
                return Err(Error::refused(format!("a check fares worse in a fresh lane than in your checkout: {}", seen.run))
                    .hint("A lane lacks what is ignored or uncommitted. Commit it, list it in .worktreeinclude, or make it with setup in planc.toml."));
            }
            place.seen.insert(check.to_string(), seen);
        }
        place.absorb_check_effects().map(|_| place)
    }

    /// Removes every lane, and fails where finished commits could not be put on the user's branch.
    pub fn close(&self, reporter: Reporter<'_>) -> Result<()> {
        clear_away(&self.project, &lock(&self.home), &self.tip().commit, reporter)?;
        if lock(&self.queue).is_waiting { Err(queue::waiting_error(&self.plan)) } else { Ok(()) }
    }
}

/// Outside the project, where no tool finds the project's own dependencies by looking upwards.
fn home_of(project: &Project) -> PathBuf {
    let top = project.git_top().unwrap_or(&project.root);
    let cache =
        platform::cache_folder().filter(|folder| !folder.starts_with(top)).unwrap_or_else(std::env::temp_dir);
    cache.join("planc/lanes").join(&hash::sha256(project.root.as_os_str().as_encoded_bytes())[..12])
}

/// A lane goes only once its work has landed or is saved under a ref.
fn clear_away(project: &Project, home: &Path, tip: &str, reporter: Reporter<'_>) -> Result<()> {
    let Ok(entries) = home.read_dir() else {
        return Ok(());
    };
    let mut folders: Vec<PathBuf> = entries.flatten().map(|it| it.path()).filter(|it| it.is_dir()).collect();
    folders.sort_unstable();
    for folder in folders.iter().filter(|it| it.join(".git").exists()) {
        // One that was killed while it was being made, or whose repository is gone, holds no work.
        if let Ok(lane) = project.in_checkout(folder)
            && Git::at(&lane.root).head().is_some()
        {
            save_work(lane, tip, reporter)?;
        }
    }
    // Git will not forget a worktree whose folder stands without its `.git`, as a kill can leave it.
    folders.iter().try_for_each(|folder| transaction::remove_own_folder(folder))?;
    Git::at(&project.root).forget_worktrees_in(home)?;
    transaction::remove_own_folder(home)
}

fn save_work(lane: Project, tip: &str, reporter: Reporter<'_>) -> Result<()> {
    let journal = Journal::load(&lane)?;
    let Some(in_hand) = journal.task.clone() else {
        return Ok(());
    };
    transaction::undo_swap(&lane, None, &|_| ())?;
    let git = Git::at(&lane.root);
    git.uncommit_to(Some(&git.merge_base(tip)?))?;
    let (tree, plan) = (lane.tree(), journal.plan.clone());
    let mut place = Workplace::open(lane, tree, &plan, None, journal)?;
    let task = Task { id: in_hand.id, ..Task::default() };
    if let Some(name) = shelf::put_away(&mut place, &task)? {
        reporter.warn(&format!(
            "the unfinished work on task {} is in {name}, from which the next run goes on",
            task.id
        ));
    }
    Ok(())
}
