//! Shows that a run is at work: to another run and to `status` while it lives, and to the next one if it is killed.

use std::fmt;
use std::fs::File;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Phase;
use super::journal::Journal;
use crate::plan::list::Task;
use crate::repo::process::{self, DeathWatch};
use crate::repo::threads;
use crate::repo::transaction::{self, Content, Writer};
use crate::text::{date, json, prose};
use crate::{Error, Project, Result};

/// Touched when a killed run, and the last of its jobs, was gone.
const STAMP: &str = ".planc/run/ended";
/// Lists the running tasks. It is written anew while a run lives, for an end that nothing outlives to note, such
/// as a power cut.
const PULSE: &str = ".planc/run/alive";
const PULSE_PERIOD: Duration = Duration::from_secs(2);
/// A change is written this much later, so that a burst of them costs one write.
const PULSE_DELAY: Duration = Duration::from_millis(50);
/// What a killed run leaves behind takes a moment to end.
const BRIEF_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT_FOR_GIT: Duration = Duration::from_secs(5);

/// A task that a run is working on now.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Running {
    /// The path of the plan that has it.
    pub plan: String,
    /// Its id in that plan.
    pub id: String,
    /// What it asks for, in one line.
    pub title: String,
    /// Where it stands.
    pub phase: Phase,
    /// When the run took it up.
    #[cfg_attr(feature = "schemas", schemars(with = "String", extend("format" = "date-time")))]
    pub since: Timestamp,
}

/// The tasks that a run in this project is working on now.
pub fn running(project: &Project) -> Vec<Running> {
    let is_fresh = modified(project, PULSE).is_some_and(|time| time + 3 * PULSE_PERIOD > SystemTime::now());
    let text = (is_fresh && !project.path(STAMP).exists()).then(|| project.read_text(PULSE).ok()).flatten();
    text.and_then(|text| json::parse(&text).ok()).unwrap_or_default()
}

/// What the user must know where `done`, `prove` or `run` has put old files in place of theirs.
pub fn left_swapped(project: &Project) -> Option<Error> {
    transaction::is_swapped(project).then(|| {
        Error::invalid(
            "older versions stand in for some of your files, for a check that is running or was killed",
        )
        .hint("planc prove, done and run each put yours back first.")
    })
}

impl fmt::Display for Running {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = date::duration_text(Timestamp::now().duration_since(self.since).unsigned_abs());
        let (title, phase) = (prose::shorten(&self.title, 60), json::variant_name(&self.phase));
        write!(out, "Running {} {title}, of {}: {phase}, for {time}", self.id, self.plan)
    }
}

/// Refuses beside another run. The lock is on `.git` itself, which it only opens: `git clean -x` would
/// remove a file of planc's own.
pub(super) fn lock(project: &Project) -> Result<File> {
    let top = project.git_top().unwrap_or(&project.root);
    let file = File::open(top.join(".git")).map_err(|cause| Error::io("open the repository", &cause))?;
    // A job that a killed run was just starting holds the lock until its own program is loaded.
    if !wait_for(BRIEF_WAIT, || file.try_lock().is_ok()) {
        return Err(Error::refused("another planc run is working in this tree")
            .hint("Wait for it, or use a git worktree."));
    }
    Ok(file)
}

/// Keeps track of what this run is doing and of when it ends, until it is dropped.
pub(super) struct Presence {
    project: Project,
    plan: String,
    running: Arc<Mutex<Vec<Running>>>,
    pulse: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    journal: Option<Journal>,
    _death_watch: DeathWatch,
}

impl Presence {
    /// This forgets when the run before it ended. It keeps `journal` marked for as long as the run lives.
    pub fn start(project: &Project, plan: &str, mut journal: Option<Journal>) -> Result<Self> {
        let running = Arc::<Mutex<Vec<Running>>>::default();
        let (home, shown) = (project.clone(), Arc::clone(&running));
        let beat = move || {
            let text = json::pretty(&*threads::lock(&shown));
            Writer::lock(&home)?.write_derived(PULSE, Some(&Content::new(text.into(), None)))
        };
        beat()?;
        Writer::lock(project)?.write_derived(STAMP, None)?;
        let death_watch = DeathWatch::start(&project.path(&transaction::resolve(&project.root, STAMP)?))
            .map_err(|cause| Error::io("start the shell", &cause))?;
        if let Some(journal) = &mut journal {
            process::job_family().clone_into(&mut journal.job_family);
            journal.store(project)?;
        }
        let (changed, changes) = mpsc::channel();
        let pulse = std::thread::spawn(move || {
            while changes.recv_timeout(PULSE_PERIOD) != Err(RecvTimeoutError::Disconnected) {
                let due = Instant::now() + PULSE_DELAY;
                while changes.recv_timeout(due.saturating_duration_since(Instant::now())).is_ok() {}
                // A missed beat only makes the next run more careful.
                let _ = beat();
            }
        });
        let (project, plan) = (project.clone(), plan.to_owned());
        Ok(Self { project, plan, running, pulse: Some((changed, pulse)), journal, _death_watch: death_watch })
    }

    /// `None` for a task that has ended.
    pub fn show(&self, task: &Task, phase: Option<Phase>) {
        let mut running = threads::lock(&self.running);
        match (running.iter_mut().find(|it| it.id == task.id), phase) {
            (Some(shown), Some(phase)) => shown.phase = phase,
            (None, Some(phase)) => {
                let (plan, id, title) = (self.plan.clone(), task.id.clone(), task.title.clone());
                running.push(Running { plan, id, title, phase, since: Timestamp::now() });
            }
            (_, None) => running.retain(|it| it.id != task.id),
        }
        self.pulse.iter().for_each(|(changed, _)| _ = changed.send(()));
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if let Some((changed, pulse)) = self.pulse.take() {
            drop(changed);
            let _ = pulse.join();
        }
        // Should either fail, the next run takes this one for killed, which is only more careful.
        if let Some(journal) = &mut self.journal {
            (journal.job_family, journal.is_in_lanes) = (String::new(), false);
            let _ = journal.store(&self.project);
        }
        let _ = Writer::lock(&self.project)
            .and_then(|writer| writer.write_derived(PULSE, Some(&Content::new(b"[]".into(), None))));
    }
}

/// Ends what a killed run left running. Git can leave its lock behind when it is stopped, so a commit gets a
/// moment to end by itself, and git's quick commands are only waited for.
pub(super) fn outlast(project: &Project, job_family: &str) {
    let has_ended = || project.path(STAMP).exists();
    let is_recent = modified(project, PULSE).is_some_and(|time| time + 30 * PULSE_PERIOD > SystemTime::now());
    wait_for(BRIEF_WAIT, has_ended);
    process::stop_family(job_family);
    wait_for(if is_recent { LONGEST_WAIT_FOR_GIT } else { BRIEF_WAIT }, has_ended);
}

/// When a run that did not end in order was gone.
pub(super) fn killed_at(project: &Project) -> SystemTime {
    let last_beat = || Some(modified(project, PULSE)? + 2 * PULSE_PERIOD);
    modified(project, STAMP).or_else(last_beat).unwrap_or(SystemTime::UNIX_EPOCH)
}

fn modified(project: &Project, file: &str) -> Option<SystemTime> {
    project.path(file).metadata().and_then(|metadata| metadata.modified()).ok()
}

fn wait_for(longest: Duration, has_happened: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    while !has_happened() {
        if started.elapsed() > longest {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
