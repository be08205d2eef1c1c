//! `planc done`: puts the work on one task before the judge, and ticks the task only on evidence.

mod commit;
mod spent;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::run::Hold;
use crate::evidence::change::Change;
use crate::evidence::check::{self, CheckRun};
use crate::evidence::checker::{self, Checker};
use crate::evidence::judge::{self, Case, Judgement, Observations};
use crate::evidence::{Cause, Evidence, Grade, NO_CHECK, Refusal};
use crate::plan::list::{Kind, Schedule, State, Task, TaskList, is_a_task_plan};
use crate::plan::project_files::Files;
use crate::plan::settings::Requirement;
use crate::plan::tasks::Source;
use crate::plan::tasks::TickedBy;
use crate::repo::git::{Git, Objects};
use crate::repo::plan_files::PlanFiles;
use crate::repo::progress::{Event, Observer};
use crate::repo::task_list;
use crate::repo::transaction::Writer;
use crate::text::path;
use crate::{Error, Project, Result};
use spent::Spent;

/// The task to tick, and what its tick must rest on.
#[derive(Debug, Clone)]
pub struct Options {
    /// The plan that has the task.
    pub plan: PathBuf,
    /// The task's id, as `next` gives it.
    pub id: String,
    /// A person's word. The task's checks run, and one that fails is only a warning.
    pub manual: bool,
    /// The commit from which the work is measured. By default, the plan's last committed tick.
    pub base: Option<String>,
    /// Commands in place of the task's checks.
    pub verify: Vec<String>,
    /// In place of the settings' own.
    pub require: Option<Requirement>,
    /// For each check.
    pub time_limit: Duration,
}

/// Whether a task was ticked, and on what evidence.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Done {
    /// The plan's path.
    pub plan: String,
    /// The task's id in the plan.
    pub id: String,
    /// What became of its box.
    pub outcome: Outcome,
    /// What the tick rests on.
    pub evidence: Option<Grade>,
    /// The tests behind that grade.
    pub tests: Evidence,
    /// Its checks, as they ran on the changed tree.
    pub checks: Vec<CheckRun>,
    /// Why it was not ticked, or what is left of it.
    pub reason: Option<String>,
}

/// What became of a task's box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It was ticked now.
    Ticked,
    /// It was ticked before.
    AlreadyDone,
    /// It stays open, and `reason` says why.
    NotTicked,
}

/// Judges the work on one task, and ticks it on evidence. Work that is refused is no `Err`.
pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Done> {
    let name = project.locate(&options.plan);
    task_list::require_no_other_checkouts(project, &name)?;
    drop(Writer::lock_reporting(project, observer)?);
    let hold = project.is_in_git().then(|| Hold::take(project, observer)).transpose()?;
    let project = hold.as_ref().map_or(project, |hold| &hold.project);
    let mut list = task_list::read(project, &name)?;
    if list.is_an_edit_plan() {
        return Err(Error::invalid("an edit plan has no boxes to tick").in_file(&name).hint(
            "Use planc apply, or planc run. A manual task is done once a commit has its Plan: and Task: trailers.",
        ));
    }
    if list.is_ticked_by_commits() && hold.is_none() {
        let error = Error::refused("this plan's progress is kept in commits, and this is no git repository");
        return Err(error.in_file(&name).hint("Run git init, and commit what is there."));
    }
    let index = list.find(&options.id)?;
    let task = list.task(index).checked_by(&options.verify);
    let (id, tests) = (options.id.clone(), Evidence::default());
    let mut done = Done {
        plan: name,
        id,
        outcome: Outcome::NotTicked,
        evidence: None,
        tests,
        checks: Vec::new(),
        reason: None,
    };
    if list.state(index) == State::Done {
        return Ok(Done { outcome: Outcome::AlreadyDone, ..done });
    }
    let schedule = Schedule::new(list.places());
    let mut work = Attempt::default();
    let Judgement { verdict, after } = match schedule.waits_for(index) {
        Some(other) => refused(format!("task {} must be done first", list.task(other).id)),
        None if options.manual => vouch(project, &task, options, observer)?,
        None => {
            let is_last =
                schedule.queued().all(|other| other == index || !schedule.place(other).nested.is_empty());
            let (judgement, judged) = examine(project, &list, &task, is_last, options, observer)?;
            work = judged;
            judgement
        }
    };
    done.checks = after.into_values().map(|observation| observation.run).collect();
    done.tests = match verdict {
        Ok(evidence) => evidence,
        Err(refusal) => return Ok(Done { reason: Some(refusal.message), ..done }),
    };
    done.tests.warnings().iter().for_each(|warning| observer(Event::Warning(warning)));

    // The plan may have been edited while the checks ran.
    let writer = Writer::lock_reporting(project, observer)?;
    task_list::refresh(project, &mut list)?;
    let index = list.find(&task.id)?;
    if !list.task(index).checked_by(&options.verify).asks_the_same_as(&task) {
        return Ok(Done { reason: Some("the task was changed while its checks ran".to_owned()), ..done });
    }
    let (ticked_by, grade) = if options.manual {
        (TickedBy::Person, Grade::Vouched)
    } else {
        (TickedBy::Checks, done.tests.grade())
    };
    let texts = task_list::tick(project, &mut list, index, ticked_by)?;
    if list.is_ticked_by_commits() {
        commit::record(project, writer, &list, (&task, grade), work.files, texts)?;
    } else {
        work.spent.iter().try_for_each(|spent| spent.store(&writer))?;
        task_list::save(&writer, texts)?;
    }
    task_list::refresh(project, &mut list)?;
    let is_left = list.state(list.find(&task.id)?) == State::LeftToConfirm;
    let reason = is_left.then(|| "its manual boxes await a person, who can pass --manual".to_owned());
    Ok(Done { outcome: Outcome::Ticked, evidence: Some(grade), reason, ..done })
}

/// What was judged.
#[derive(Default)]
struct Attempt {
    files: Vec<String>,
    /// What to remember of it, once the task is ticked.
    spent: Option<Spent>,
}

fn refused(message: String) -> Judgement {
    Judgement { verdict: Err(Refusal::faulty(message)), after: Observations::new() }
}

/// A person may know that a check is wrong, and should hear that it fails.
fn vouch(project: &Project, task: &Task, options: &Options, observer: Observer<'_>) -> Result<Judgement> {
    let checker = Checker::new(project, &project.tree(), options.time_limit, observer);
    let mut after = Observations::new();
    for check in &task.checks {
        let seen = checker.observe(check)?;
        if !seen.run.passed {
            observer(Event::Warning(&format!("ticked on your word, although {}", seen.run)));
        }
        after.insert(check.to_string(), seen);
    }
    Ok(Judgement { verdict: Ok(Evidence::default()), after })
}

fn examine(
    project: &Project,
    list: &TaskList,
    task: &Task,
    is_last: bool,
    options: &Options,
    observer: Observer<'_>,
) -> Result<(Judgement, Attempt)> {
    const BY_HAND: &str = "A person who has checked it can pass --manual";
    let refused = |message: String| (refused(message), Attempt::default());
    if let Some(reason) = &task.needs_a_person {
        return Ok(refused(format!("{reason}. {BY_HAND}")));
    }
    let git = Git::at(&project.root);
    let objects = project.is_in_git().then(|| git.objects()).transpose()?;
    let (mut change, mut spent) = (Change::default(), None);
    if let Some(objects) = &objects {
        let named = options.base.as_deref().map(|base| git.commit_named(base)).transpose()?;
        let base = named.map_or_else(|| last_tick(project, objects, list), |base| Ok(Some(base)))?;
        let status =
            base.as_ref().map_or_else(|| git.status(objects), |base| git.status_since(objects, base))?;
        spent = options.base.is_none().then(|| Spent::load(project, &list.name, base.as_deref(), task));
        change = Change::read(project, objects, &status, task, task_list::is_work(&list.name))?;
        if let Some(other) =
            spent.as_ref().and_then(|it| it.taken_by(task, &change)).filter(|_| task.kind == Kind::Change)
        {
            return Ok(refused(format!(
                "nothing has changed since task {other} was ticked. If that work did both, pass --base"
            )));
        }
        match judge::shortfall(project, task, &change)? {
            Some(Refusal { cause: Cause::Idle, .. })
                if task.is_about_the_plan && status.entries.contains_key(&list.name) => {}
            Some(Refusal { cause: Cause::Idle, message }) => {
                return Ok(refused(format!(
                    "{message}. If the work is older than the plan's last tick, pass --base"
                )));
            }
            Some(refusal) => return Ok(refused(format!("{}. {BY_HAND}", refusal.message))),
            None => {}
        }
    } else if task.kind == Kind::Change && task.checks.is_empty() {
        return Ok(refused(format!(
            "outside git planc cannot see a change, and the plan states no check for the task. {BY_HAND}"
        )));
    }
    let checks = checker::checks_for(project, task, change.paths());
    if checks.is_empty() {
        return Ok(refused(format!("{NO_CHECK}. {BY_HAND}")));
    }
    let case = Case {
        task,
        checks: &checks,
        change: &change,
        planned_failures: &BTreeSet::new(),
        is_last,
        requires_proof: project.settings.requires_proof(options.require),
        plan: objects.as_ref().map(|objects| (list.name.as_str(), objects)),
    };
    let checker = Checker::new(project, &project.tree(), options.time_limit, observer);
    let mut judgement = judge::judge(&checker, &case, &mut Observations::new())?;
    if let (Ok(evidence), Some(spent)) = (&mut judgement.verdict, &mut spent) {
        evidence.proving.retain(|test| !spent.proving.contains(test));
        spent.add(task, &change, &evidence.proving);
        if case.requires_proof
            && change.touches_code()
            && evidence.proving.is_empty()
            && evidence.added_failing.is_empty()
        {
            judgement.verdict = Err(Refusal::new(Cause::Unproven, crate::evidence::UNPROVEN));
        }
    }
    Ok((judgement, Attempt { files: change.paths().map(str::to_owned).collect(), spent }))
}

/// The last commit that ticked a box of the plan, else the plan's first. For a plan that is in no commit, the
/// last one from before it was saved.
fn last_tick(project: &Project, objects: &Objects, list: &TaskList) -> Result<Option<String>> {
    let (git, plan) = (Git::at(&project.root), list.name.as_str());
    if list.is_ticked_by_commits()
        && let Some(last) = PlanFiles::now(project).commits(plan)?.pop()
    {
        return Ok(Some(last.commit));
    }
    let commits = if path::is_outside(plan) { Vec::new() } else { git.commits_touching(plan) };
    let ticks = |commit: &String| {
        let files = PlanFiles::at(project, objects, commit);
        Ok::<_, Error>(if is_a_task_plan(plan) {
            Source::load(plan, &files).and_then(|source| Ok(source.parse(&files)?.done_count())).unwrap_or(0)
        } else {
            files.text(plan)?.unwrap_or_default().matches("\"validated\"").count()
        })
    };
    for [newer, older] in commits.array_windows() {
        if ticks(newer)? > ticks(older)? {
            return Ok(Some(newer.clone()));
        }
    }
    let saved = project.path(plan).metadata().and_then(|metadata| metadata.modified()).ok();
    Ok(commits.last().cloned().or_else(|| git.last_commit_before(saved?)))
}

impl Default for Options {
    fn default() -> Self {
        let (plan, id, manual, base, verify, require) = Default::default();
        Self { plan, id, manual, base, verify, require, time_limit: check::DEFAULT_TIME_LIMIT }
    }
}
