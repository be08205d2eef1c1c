//! `planc apply`: makes an edit plan's changes, each task wholly or not at all.

mod verified;

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::evidence::check::{self, CheckRun};
use crate::plan::edits::EditPlan;
use crate::repo::edits::{Routes, Staging, TaskEffect, undo_log::Session};
use crate::repo::progress::{Event, Observer};
use crate::repo::transaction::{self, Replacement, Writer};
use crate::text::diff;
use crate::{Error, Project, Result};

/// What to apply, and how carefully.
#[derive(Debug, Clone)]
pub struct Options {
    /// The edit plan, in TOML or Markdown.
    pub plan: PathBuf,
    /// The ids to apply; all where it is empty.
    pub tasks: Vec<String>,
    /// Write nothing, and give the diff.
    pub dry_run: bool,
    /// Run no acceptance command, and make the whole plan one transaction.
    pub no_verify: bool,
    /// Leave the changes of a task whose acceptance fails.
    pub keep_failed: bool,
    /// For each acceptance command.
    pub time_limit: Duration,
}

/// What became of each task of an edit plan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Applied {
    /// The plan's path.
    pub plan: String,
    /// In the order in which they were taken. Empty where there are problems.
    pub tasks: Vec<TaskReport>,
    /// What stopped it before anything was written.
    pub problems: Vec<Error>,
    /// For a dry run.
    #[serde(serialize_with = "lossy")]
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>"))]
    pub diff: Option<Vec<u8>>,
}

/// What became of one task of an edit plan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct TaskReport {
    /// The task's id in the plan.
    pub id: String,
    /// How it ended.
    pub outcome: Outcome,
    /// The files that it changed.
    pub files: Vec<String>,
    /// How many of its changes were there already.
    pub already_applied: usize,
    /// Its acceptance commands, as they ran.
    pub checks: Vec<CheckRun>,
    /// Why it failed, was blocked or was skipped.
    pub reason: Option<String>,
}

/// How a task of an edit plan ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Its changes were made now.
    Applied,
    /// In a dry run: its changes can be made.
    WouldApply,
    /// Its changes were there, and its acceptance commands have passed.
    AlreadyApplied,
    /// Its changes were there, but its acceptance commands have not passed. Only where none is run.
    Unverified,
    /// Manual, or without changes.
    Skipped,
    /// It failed, and none of it is in the files.
    RolledBack,
    /// It failed, and its changes are in the files.
    FailedKept,
    /// A task that it depends on failed.
    Blocked,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            plan: PathBuf::new(),
            tasks: Vec::new(),
            dry_run: false,
            no_verify: false,
            keep_failed: false,
            time_limit: check::DEFAULT_TIME_LIMIT,
        }
    }
}

/// Applies the plan. A change that does not fit the files is in [`Applied::problems`].
pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Applied> {
    let name = project.locate(&options.plan);
    match EditPlan::read(&name, &project.read_text(&name)?) {
        Ok(plan) => {
            plan.warnings.iter().for_each(|warning| observer(Event::Warning(&warning.to_string())));
            run_plan(project, &plan, options, observer)
        }
        Err(problems) => Ok(Applied {
            plan: name,
            tasks: Vec::new(),
            problems: problems.into_iter().map(|it| it.error).collect(),
            diff: None,
        }),
    }
}

/// For a plan that is read already; `options.plan` is not used.
pub(crate) fn run_plan(
    project: &Project,
    plan: &EditPlan,
    options: &Options,
    observer: Observer<'_>,
) -> Result<Applied> {
    let mut is_selected = vec![options.tasks.is_empty(); plan.tasks.len()];
    for id in &options.tasks {
        is_selected[plan.find_task(id)?] = true;
    }
    let selected: Vec<usize> = plan.order.iter().copied().filter(|&task| is_selected[task]).collect();
    let writer = (!options.dry_run).then(|| Writer::lock_reporting(project, observer)).transpose()?;
    let routes = Routes::new(project, plan);
    let mut staging = Staging::new(project, &routes)?;
    let mut applied = Applied {
        plan: plan.path.clone(),
        tasks: Vec::new(),
        problems: unmet_dependencies(plan, &is_selected, &mut staging),
        diff: None,
    };
    for &task in &selected {
        let mut effect = staging.apply(task);
        applied.problems.extend(effect.problems.drain(..).map(|problem| problem.error));
        let report = applied.tasks.push_mut(TaskReport::of(plan, task, effect));
        let has_checks = !plan.tasks[task].acceptance.is_empty();
        if report.outcome == Outcome::AlreadyApplied && has_checks && !staging.has_passed(task) {
            report.outcome = Outcome::Unverified;
        }
    }
    match writer {
        _ if !applied.problems.is_empty() => applied.tasks.clear(),
        None => {
            applied.diff =
                Some(staging.into_replacements().iter().flat_map(|file| file_diff(project, file)).collect());
            applied
                .tasks
                .iter_mut()
                .filter(|task| task.outcome == Outcome::Applied)
                .for_each(|task| task.outcome = Outcome::WouldApply);
        }
        Some(writer)
            if options.no_verify || selected.iter().all(|&task| plan.tasks[task].acceptance.is_empty()) =>
        {
            Session::default().commit(&writer, &staging.into_replacements())?;
        }
        Some(writer) => {
            drop((writer, staging));
            let simulated = selected.into_iter().zip(applied.tasks);
            applied.tasks = verified::apply_in_turn(project, plan, &routes, simulated, options, observer)?;
        }
    }
    Ok(applied)
}

/// A task that was not asked for is never applied unasked, so those that depend on it must wait.
fn unmet_dependencies(plan: &EditPlan, is_selected: &[bool], staging: &mut Staging<'_>) -> Vec<Error> {
    let edges = plan
        .order
        .iter()
        .filter(|&&task| is_selected[task])
        .flat_map(|&task| plan.tasks[task].depends_on.iter().map(move |&needed| (task, needed)));
    let unmet = edges.filter(|&(_, needed)| !is_selected[needed] && !staging.is_applied(needed));
    let problem = |(task, needed): (usize, usize)| {
        let (id, needed) = (&plan.tasks[task].id, &plan.tasks[needed].id);
        Error::refused(format!("{id} depends on {needed}, which is not applied"))
            .in_file(&plan.path)
            .hint(format!("Add --task {needed}."))
    };
    unmet.map(problem).collect()
}

/// Git reads the paths of a diff from the top of the repository.
fn file_diff(project: &Project, replacement: &Replacement) -> Vec<u8> {
    match &replacement.new {
        Some(new) if replacement.changes_something() && !transaction::is_state(&replacement.path) => {
            let file = project.path(&replacement.path);
            let name = file.strip_prefix(project.git_top().unwrap_or(&project.root)).unwrap_or(&file);
            diff::git_diff(
                &name.to_string_lossy(),
                replacement.old.as_ref().map(|old| &old.bytes[..]),
                &new.bytes,
            )
        }
        _ => Vec::new(),
    }
}

fn lossy<S: serde::Serializer>(bytes: &Option<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
    bytes.as_deref().map(String::from_utf8_lossy).serialize(serializer)
}

impl TaskReport {
    fn of(plan: &EditPlan, task: usize, effect: TaskEffect) -> Self {
        let reason = plan.tasks[task].skip_reason();
        let outcome = match reason {
            Some(_) => Outcome::Skipped,
            None if effect.files.is_empty() => Outcome::AlreadyApplied,
            None => Outcome::Applied,
        };
        let (id, reason) = (plan.tasks[task].id.clone(), reason.map(str::to_owned));
        Self {
            id,
            outcome,
            files: effect.files,
            already_applied: effect.already_applied,
            checks: Vec::new(),
            reason,
        }
    }
}

impl Outcome {
    /// Whether it makes the apply as a whole fail.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::RolledBack | Self::FailedKept | Self::Blocked)
    }
}
