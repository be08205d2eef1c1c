//! `planc prove`: the judge of `run`, for a branch or for uncommitted work. It changes no tick and no file.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::run::Hold;
use crate::evidence::change::Change;
use crate::evidence::check::{self, CheckRun};
use crate::evidence::checker::{self, Checker};
use crate::evidence::judge::{self, Case, Judgement, Observations};
use crate::evidence::{Evidence, Grade, Refusal};
use crate::plan::list::{Kind, Leeway, State, Task, is_own_file};
use crate::plan::settings::Requirement;
use crate::plan::tasks::checks::{Check, Expectation};
use crate::plan::tasks::formats;
use crate::repo::git::status::Status;
use crate::repo::git::{Git, Objects};
use crate::repo::progress::{Event, Observer};
use crate::repo::{plans, task_list, transaction};
use crate::text::path;
use crate::{Error, ErrorCode, Project, Result};

/// Which change to judge, and by what.
#[derive(Debug, Clone)]
pub struct Options {
    /// The plan whose new ticks are judged. By default, every plan that the change ticks.
    pub plan: Option<PathBuf>,
    /// The change is measured from where HEAD and this revision part. By default, the default branch.
    pub base: Option<String>,
    /// Commands in place of the project's tests.
    pub verify: Vec<String>,
    /// In place of the settings' own.
    pub require: Option<Requirement>,
    /// For each check.
    pub time_limit: Duration,
}

/// What the checks show of a change.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Proof {
    /// The commit from which the change is measured.
    pub base: String,
    /// The verdict on the change as a whole.
    pub evidence: Finding,
    /// Why it is refused, or short of what is required.
    pub reason: Option<String>,
    /// The tests behind the grade.
    pub tests: Evidence,
    /// The files that changed since the base.
    pub files: Vec<String>,
    /// The tasks that were ticked since the base.
    pub tasks: Vec<TickedTask>,
    /// As they ran on the changed tree.
    pub checks: Vec<CheckRun>,
}

/// The verdict on a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// With the same tests on both sides, something fails without the change and passes with it.
    Proven,
    /// There is a real change and nothing got worse, but no check tells it from the old code.
    Checked,
    /// It is not accepted, and `reason` says why.
    Refused,
}

/// A task that the change ticks.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct TickedTask {
    /// The path of the plan that has it.
    pub plan: String,
    /// Its id in that plan.
    pub id: String,
    /// What it asks for, in one line.
    pub title: String,
}

/// Runs the checks with and without the change, and compares them. A change that is refused is no `Err`.
pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Proof> {
    if !project.is_in_git() {
        return Err(Error::new(
            ErrorCode::Git,
            "prove compares with a commit, and this is no git repository",
        ));
    }
    let hold = Hold::take(project, observer)?;
    let (project, git) = (&hold.project, Git::at(&project.root));
    let (objects, base) = (git.objects()?, base(git, options.base.as_deref())?);
    let status = git.status_since(&objects, &base)?;
    let plans = match &options.plan {
        Some(plan) => vec![project.locate(plan)],
        None => touched_plans(project, &status, &base)?,
    };
    let mut ticked = Vec::new();
    for plan in &plans {
        ticked.extend(
            ticked_since(project, &objects, (&base, &status), plan, observer)?
                .into_iter()
                .map(|task| (plan, task)),
        );
    }
    let whole = as_one_task(ticked.iter().map(|(_, task)| task));
    let of_plans: Vec<_> = plans.iter().map(|plan| is_own_file(plan)).collect();
    let is_work = |file: &str| !transaction::is_own(file) && !of_plans.iter().any(|is_own| is_own(file));
    let change = Change::read(project, &objects, &status, &whole, is_work)?;

    let mut fault = (change.files.is_empty() && status.entries.is_empty())
        .then(|| "nothing has changed since the base; --base names an earlier one".to_owned());
    for (plan, task) in &ticked {
        match &task.needs_a_person {
            Some(reason) => observer(Event::Warning(&format!(
                "task {} of {plan} is ticked on a person's word: {reason}",
                task.id
            ))),
            None => {
                fault = fault.or(judge::shortfall(project, task, &change)?
                    .map(|it| format!("task {} is ticked, but {}", task.id, it.message)))
            }
        }
    }
    let Judgement { verdict, after } = match fault {
        Some(fault) => Judgement { verdict: Err(Refusal::faulty(fault)), after: Observations::new() },
        None => examine(project, &whole, &change, options, observer)?,
    };
    let is_short = |evidence: &Evidence| {
        let requires_proof = project.settings.requires_proof(options.require);
        requires_proof && evidence.grade() != Grade::Proven && change.touches_code()
    };
    let (evidence, reason, tests) = match verdict {
        Err(refusal) => (Finding::Refused, Some(refusal.message), Evidence::default()),
        Ok(tests) if tests.grade() == Grade::Proven => (Finding::Proven, None, tests),
        Ok(tests) => {
            (Finding::Checked, is_short(&tests).then(|| crate::evidence::UNPROVEN.to_owned()), tests)
        }
    };
    let summary =
        |(plan, task): (&String, Task)| TickedTask { plan: plan.clone(), id: task.id, title: task.title };
    Ok(Proof {
        base,
        evidence,
        reason,
        tests,
        files: change.paths().map(str::to_owned).collect(),
        tasks: ticked.into_iter().map(summary).collect(),
        checks: after.into_values().map(|observation| observation.run).collect(),
    })
}

/// The plans whose files have changed, and those whose progress is in the new commits.
fn touched_plans(project: &Project, status: &Status, base: &str) -> Result<Vec<String>> {
    let changed: BTreeSet<&str> =
        status.entries.keys().map(|it| formats::plan_of(it).unwrap_or(it)).collect();
    let commits = Git::at(&project.root).task_commits(&format!("{base}..HEAD"))?;
    let named: BTreeSet<&str> = commits.iter().map(|commit| commit.plan.as_str()).collect();
    let is_in_commits = |name: &&str| {
        !path::is_outside(name)
            && task_list::read(project, name)
                .is_ok_and(|it| it.is_ticked_by_commits() && !it.is_an_edit_plan())
    };
    let changed = changed
        .into_iter()
        .filter(|name| path::extension(name) != "toml" && plans::is_plan_file(project, name));
    let all: BTreeSet<&str> = changed.chain(named.into_iter().filter(is_in_commits)).collect();
    Ok(all.into_iter().map(str::to_owned).collect())
}

fn base(git: Git<'_>, named: Option<&str>) -> Result<String> {
    let fork = match named {
        Some(revision) => git.merge_base(&git.commit_named(revision)?).ok(),
        None => git.fork_point(),
    };
    fork.ok_or_else(|| {
        Error::new(
            ErrorCode::Git,
            format!("HEAD shares no commit with {}", named.unwrap_or("a default branch")),
        )
        .hint("Name one with --base. A shallow clone must be deepened first.")
    })
}

/// The tasks that are ticked now and were not at the base, as the base states them: a branch may have eased a check.
fn ticked_since(
    project: &Project,
    objects: &Objects,
    (base, status): (&str, &Status),
    plan: &str,
    observer: Observer<'_>,
) -> Result<Vec<Task>> {
    let now = task_list::read(project, plan)?;
    let read_old = |name: &str| task_list::read_at(project, name, objects, base).ok();
    // A finished plan is often moved.
    let mut namesakes = status
        .entries
        .keys()
        .filter(|it| path::file_name(it) == path::file_name(plan) && !project.path(it).exists());
    let was = read_old(plan).or_else(|| read_old(namesakes.next()?));
    let is_ticked = |state: State| matches!(state, State::Done | State::LeftToConfirm);
    let done: Vec<usize> = (0..now.places().len())
        .filter(|&index| is_ticked(now.state(index)) && !now.is_cancelled(index))
        .collect();
    let as_stated = |task: Task| match was.as_ref().and_then(|was| Some((was, was.find(&task.id).ok()?))) {
        Some((was, index))
            if was.state(index) == State::ForAPerson && was.task(index).needs_a_person.is_none() =>
        {
            observer(Event::Warning(&format!("task {} of {plan} is ticked on a person's word", task.id)));
            Some(was.task(index))
        }
        Some((was, index)) => (!is_ticked(was.state(index))).then(|| was.task(index)),
        None => Some(task),
    };
    Ok(now.tasks(&done).into_iter().filter_map(as_stated).collect())
}

/// All that the ticked tasks name and check. A red step's tests have been made to pass since, or will be.
fn as_one_task<'t>(tasks: impl Iterator<Item = &'t Task>) -> Task {
    let mut tasks = tasks.peekable();
    let leeway =
        Leeway { comments: true, documents: true, removals: tasks.peek().is_none(), ..Leeway::default() };
    let mut whole = Task { leeway, ..Task::default() };
    for task in tasks {
        whole.body.push_str(&format!("{}\n", task.body));
        whole.files.extend(task.files.iter().cloned());
        whole.files_to_change.extend(task.files_to_change.iter().cloned());
        whole.leeway.removals |= task.leeway.removals;
        whole.leeway.stubs |= task.leeway.stubs;
        checker::add_checks(
            &mut whole.checks,
            task.checks.iter().filter(|it| it.expectation != Expectation::Fails).cloned(),
        );
    }
    whole
}

fn examine(
    project: &Project,
    whole: &Task,
    change: &Change,
    options: &Options,
    observer: Observer<'_>,
) -> Result<Judgement> {
    let mut checks: Vec<Check> = options.verify.iter().map(|script| Check::passing(script)).collect();
    if checks.is_empty() {
        checks = checker::project_checks(project, &change.paths().map(str::to_owned).collect::<Vec<_>>());
    }
    checker::add_checks(&mut checks, whole.checks.iter().cloned());
    if checks.is_empty() {
        return Err(Error::refused("the project has no test command")
            .hint("Pass --verify, or set default_verify in planc.toml."));
    }
    let planned_failures = &BTreeSet::new();
    let case = Case {
        task: whole,
        checks: &checks,
        change,
        planned_failures,
        is_last: true,
        requires_proof: false,
        plan: None,
    };
    let checker = Checker::new(project, &project.tree(), options.time_limit, observer);
    let Judgement { verdict, after } = judge::judge(&checker, &case, &mut Observations::new())?;
    // No task says what was asked. Comments may be all of it, but they mend no failing test.
    let is_red = verdict.as_ref().is_ok_and(|evidence| !evidence.already_failing.is_empty());
    let leeway = Leeway { comments: !is_red, ..whole.leeway };
    let asked = Task {
        leeway,
        kind: if change.files.is_empty() { Kind::Checkpoint } else { Kind::Change },
        ..Task::default()
    };
    let hollow = verdict.is_ok().then(|| judge::shortfall(project, &asked, change)).transpose()?.flatten();
    Ok(Judgement { verdict: hollow.map_or(verdict, Err), after })
}

impl Default for Options {
    fn default() -> Self {
        let (plan, base, verify, require) = Default::default();
        Self { plan, base, verify, require, time_limit: check::DEFAULT_TIME_LIMIT }
    }
}
