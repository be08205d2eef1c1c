//! `planc done`: runs one unit's checks, and ticks it only if they pass.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::check::{self, CheckRun};
use crate::plan::history::Origin;
use crate::plan::tasks::Voucher;
use crate::repo::progress::Observer;
use crate::repo::work::{self, Sheet, Standing, Unverifiable, Work};
use crate::repo::{git::Git, transaction::Writer};
use crate::text::date;
use crate::{Project, Result};

#[derive(Debug, Clone)]
pub struct Options {
    pub plan: PathBuf,
    pub id: String,
    /// A person's word for what no command can check. The unit's usable checks must still pass.
    pub manual: bool,
    /// For each check.
    pub time_limit: Duration,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Done {
    pub plan: String,
    pub id: String,
    pub outcome: Outcome,
    pub checks: Vec<CheckRun>,
    /// Why it was not ticked, or what is left of it.
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Ticked,
    AlreadyDone,
    NotTicked,
}

pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Done> {
    let name = project.locate(&options.plan);
    let done = |outcome, checks, reason| {
        Ok(Done { plan: name.clone(), id: options.id.clone(), outcome, checks, reason })
    };
    let refused = |reason: String| done(Outcome::NotTicked, Vec::new(), Some(reason));
    drop(Writer::lock_reporting(project, observer)?);
    let work = match Sheet::read(project, &name, &project.read_text(&name)?)?.find(&options.id)? {
        Standing::Done => return done(Outcome::AlreadyDone, Vec::new(), None),
        Standing::WaitsFor(other) => return refused(format!("task {other} must be done first")),
        Standing::Ready(work) => work,
    };
    let commands = match &work.checks {
        Err(reason) if !options.manual => {
            return refused(format!("{reason}. A person who has checked it can pass --manual"));
        }
        Ok(_) if !options.manual && !has_changed_something(project, &name, &work)? => {
            return refused(format!(
                "it is to change {}, and nothing has changed",
                work.files_to_change.join(", ")
            ));
        }
        Err(Unverifiable::InPart { usable, .. }) => usable.clone(),
        checks => checks.clone().unwrap_or_default(),
    };
    if !options.manual
        && let Some(file) = work.missing_file(project)?
    {
        return refused(format!(
            "it is to create {file}, which is not there. If another file took its place, pass --manual"
        ));
    }
    let results = check::run_scripts(&project.tree(), &commands, options.time_limit, observer)?;
    if let Some(failure) = check::failure(&results).map(ToString::to_string) {
        return done(Outcome::NotTicked, results, Some(failure));
    }

    // The plan may have been edited while the checks ran.
    let writer = Writer::lock_reporting(project, observer)?;
    let text = project.read_text(&name)?;
    let sheet = Sheet::read(project, &name, &text)?;
    if !matches!(sheet.find(&work.id)?, Standing::Ready(now) if now.title == work.title && now.checks == work.checks)
    {
        return done(
            Outcome::NotTicked,
            results,
            Some("the task was changed while its checks ran".to_owned()),
        );
    }
    let files = sheet.finished(
        &work.id,
        if options.manual { Voucher::Person } else { Voucher::Checks },
        date::today(),
    )?;
    work::save(&writer, files)?;
    let left = Sheet::read(project, &name, &project.read_text(&name)?)?.awaiting_person();
    let is_left_to_a_person = left.iter().any(|(id, _)| *id == work.id);
    done(
        Outcome::Ticked,
        results,
        is_left_to_a_person.then(|| "its manual boxes await a person, who can pass --manual".to_owned()),
    )
}

/// Work may be uncommitted, or committed since the plan: to the unit's files, or to any after the plan's last edit.
fn has_changed_something(project: &Project, name: &str, work: &Work) -> Result<bool> {
    if work.files_to_change.is_empty() {
        return Ok(true);
    }
    let modified = |file: &str| project.path(file).metadata().and_then(|metadata| metadata.modified()).ok();
    if !project.is_in_git() {
        return Ok(work.files_to_change.iter().any(|file| modified(file).is_some()));
    }
    let (git, is_work) = (Git::at(&project.root), work::is_work(name));
    let files: Vec<&str> = work.files_to_change.iter().map(String::as_str).collect();
    if git.uncommitted()?.iter().any(|change| is_work(&change.path))
        || git.ignored_among(&files).iter().any(|file| modified(file) >= modified(name))
    {
        return Ok(true);
    }
    let history = git.history(&[name.to_owned()])?;
    let Origin::Created(created) = history.lineage(name).origin else {
        let planned = modified(name)
            .and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok())
            .map_or(0, |since| since.as_secs());
        return Ok(git
            .last_commit_touching(&files)
            .is_some_and(|commit| commit.parent.is_some() && commit.time.unsigned_abs() >= planned));
    };
    let last_edit = history.touching(name).first().copied().unwrap_or(created);
    let is_its_work = |id: usize, file: &String| {
        is_work(file)
            && (id < last_edit
                || work.files_to_change.iter().any(|named| std::path::Path::new(file).ends_with(named)))
    };
    Ok((0..created).any(|id| history.commits[id].changes.iter().any(|change| is_its_work(id, &change.path))))
}
