//! `planc check`: one linter for every kind of plan.

mod auditing;
mod carried_out;
mod diagnostic;
mod levels;
pub(crate) mod news;
mod reading;
mod versions;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::thread;

use jiff::civil::Date;
use rayon::prelude::*;
use serde::Serialize;

pub use diagnostic::Diagnostic;
pub(crate) use reading::{Depth, Reading};

use crate::plan::execplan::Assessment;
use crate::plan::history::History;
use crate::plan::lifecycle::{Life, Lifecycle, Past};
use crate::plan::tasks::Source;
use crate::repo::find::{self, Candidate};
use crate::repo::plan_files::PlanFiles;
use crate::repo::{git::Git, plans, project};
use crate::rules::audit::work_done_but_unticked::{self, Ticking};
use crate::rules::{Finding, Severity, files::Fault};
use crate::text::date;
use crate::{Error, ErrorCode, Project, Result};

/// Which plans to check, and what to report.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Plans to read, or folders to search; the whole project where it is empty.
    pub paths: Vec<PathBuf>,
    /// Today in UTC by default.
    pub today: Option<Date>,
    /// Ask git nothing, which leaves out the findings that need history.
    pub no_git: bool,
    /// List the notes too.
    pub all: bool,
    /// Report only what is new since this revision.
    pub since: Option<String>,
    /// By name, text to check in place of what a file holds.
    pub texts: BTreeMap<String, String>,
}

/// The findings of all the plans that were checked.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Checked {
    /// How many plans were checked.
    pub plans: usize,
    /// By path, then by place. Notes are among them only with `--all`.
    pub findings: Vec<Diagnostic>,
    /// How many notes there are, listed or not.
    pub notes: usize,
    /// What could not be checked, and why.
    pub warnings: Vec<String>,
}

/// All that is known of one plan once it is checked.
#[derive(Debug)]
pub(crate) struct Examined<'e> {
    pub path: &'e str,
    pub reading: &'e Reading<'e>,
    pub life: &'e Life,
    pub assessment: Option<Assessment<'e>>,
    pub history: Option<&'e History>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Checks the plans. A finding, however grave, is no `Err`.
pub fn run(project: &Project, options: &Options) -> Result<Checked> {
    let (candidates, errors) = find::candidates(project, &options.paths);
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    let mut checked = run_on(project, &candidates, options)?;
    if let Some(revision) = &options.since {
        news::keep_since(project, &candidates, options, revision, &mut checked.findings)?;
    }
    let is_a_note = |diagnostic: &Diagnostic| diagnostic.finding.severity == Severity::Info;
    checked.notes = checked.findings.iter().filter(|it| is_a_note(it)).count();
    checked.findings.retain(|it| options.all || !is_a_note(it));
    Ok(checked)
}

/// Every finding of plans that are found already.
fn run_on(project: &Project, candidates: &[Candidate], options: &Options) -> Result<Checked> {
    let (each, warnings) =
        examine(project, candidates, options, Depth::ForFindings, |examined| examined.diagnostics)?;
    Ok(Checked { plans: each.len(), findings: each.into_iter().flatten().collect(), notes: 0, warnings })
}

/// Checks each plan and maps it, in order. Also returns what could not be checked.
pub(crate) fn examine<T: Send>(
    project: &Project,
    candidates: &[Candidate],
    options: &Options,
    depth: Depth,
    visit: impl Fn(Examined<'_>) -> T + Sync,
) -> Result<(Vec<T>, Vec<String>)> {
    for code in project.settings.rules.keys() {
        super::explain::run(code).map_err(|error| error.in_file(project::SETTINGS_FILE))?;
    }
    let is_missing = |candidate: &Candidate| candidate.is_named && !project.path(&candidate.name).exists();
    if let Some(missing) = candidates.first().filter(|_| candidates.iter().all(is_missing)) {
        return Err(Error::new(ErrorCode::NotFound, "there is no such file or folder").in_file(&missing.name));
    }
    let names: Vec<String> = candidates.iter().map(|candidate| candidate.name.clone()).collect();
    let git = Git::at(&project.root);
    let wants_git = !options.no_git && !names.is_empty();
    let uses_git = wants_git && project.is_in_git();
    let unaudited =
        (wants_git && !uses_git).then_some("the ticks were not audited, as this is no git repository");
    let today = options.today.unwrap_or_else(date::today);
    thread::scope(|threads| {
        let past = uses_git.then(|| threads.spawn(|| git.past_of(&names)));
        let files = PlanFiles::now(project).with_texts(&options.texts);
        let texts: Vec<Result<Source>> = names.par_iter().map(|name| Source::load(name, &files)).collect();
        let read: Vec<_> = candidates
            .par_iter()
            .zip(&texts)
            .filter_map(|(candidate, text)| reading::read(project, &files, candidate, text, depth))
            .collect();
        let claims =
            uses_git.then(|| auditing::claims(project, read.iter().map(|plan| &plan.reading).collect()));
        let mut past = past.map(crate::repo::threads::join).transpose().map_err(without_git)?;
        let lives = lives(git, &read, past.as_ref(), today)?;
        let audited = match past.as_mut().zip(claims) {
            Some((past, claims)) => auditing::run(project, past, claims?, &lives).map_err(without_git)?,
            None => vec![Vec::new(); read.len()],
        };

        let history = past.as_ref().map(|past| &past.history);
        let execplans: Vec<_> = read.iter().filter_map(|plan| plan.reading.execplan()).collect();
        let is_judged = |life: &Life| life.lifecycle == Lifecycle::Live || !project.settings.rules.is_empty();
        let judged = read.iter().zip(&lives).filter(|(_, life)| is_judged(life));
        let habits =
            plans::habits(project, judged.filter_map(|(plan, _)| plan.reading.execplan()), &execplans);
        let ticking = Ticking::among(lives.iter().map(|life| life.lifecycle));
        let finish = |((plan, life), audited): ((&reading::Read<'_>, &Life), Vec<Finding>)| {
            let assessment = plan.reading.execplan().map(|execplan| Assessment {
                is_live: life.lifecycle == Lifecycle::Live,
                habits: habits.around(execplan),
                ..Assessment::of(execplan, history, today)
            });
            let mut findings =
                [levels::findings(plan, life, assessment.as_ref(), &project.settings), audited].concat();
            if let Reading::Tasks { plan, .. } = &plan.reading {
                findings.extend(work_done_but_unticked::finding(plan, life, ticking));
            }
            let comments = plan.reading.comments(plan.text);
            let mut diagnostics =
                diagnostic::place(plan.path, plan.text, findings, &comments, &project.settings);
            if let Reading::Tasks { plan, .. } = &plan.reading {
                diagnostics.iter_mut().for_each(|diagnostic| diagnostic.trace_back(plan));
            }
            visit(Examined {
                path: plan.path,
                reading: &plan.reading,
                life,
                assessment,
                history,
                diagnostics,
            })
        };
        let each = read.par_iter().zip(&lives).zip(audited).map(finish).collect();
        Ok((each, unaudited.into_iter().map(str::to_owned).collect()))
    })
}

/// An edit plan has no boxes: it is closed once its changes are in the files, or were.
fn lives(git: Git<'_>, read: &[reading::Read<'_>], past: Option<&Past>, today: Date) -> Result<Vec<Life>> {
    let mut lives: Vec<Life> = read.par_iter().map(|plan| plan.signs.life(past, today)).collect();
    let edits = read.iter().zip(&mut lives).filter_map(|(plan, life)| match &plan.reading {
        Reading::Edits { plan, is_applied } if life.lifecycle == Lifecycle::Live => {
            Some(((plan, &is_applied[..]), life))
        }
        _ => None,
    });
    let (plans, open): (Vec<_>, Vec<&mut Life>) = edits.unzip();
    let carried_out =
        carried_out::among(git, past.map_or(&History::default(), |past| &past.history), &plans)?;
    open.into_iter()
        .zip(carried_out)
        .filter(|(_, it)| *it)
        .for_each(|(life, _)| life.lifecycle = Lifecycle::Closed);
    Ok(lives)
}

fn without_git(error: Error) -> Error {
    let own = error.hint.as_ref().map(|hint| format!("{hint} ")).unwrap_or_default();
    error.hint(format!("{own}The ticks cannot be audited. Pass --no-git to check the rest."))
}

fn unreadable(error: &Error) -> Finding {
    let place = error.line.map(|line| format!(" (line {line})")).unwrap_or_default();
    Fault::Unreadable
        .finding(Error { message: format!("{}{place}", error.message), ..error.clone() }, Default::default())
}
