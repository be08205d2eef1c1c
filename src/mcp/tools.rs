//! The tools. Each calls one operation, and is brief unless it is asked for more.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::ops::{apply, check, digest, next, status};
use crate::repo::transaction;
use crate::rules::Severity;
use crate::text::{json, order::OrderBy, prose};
use crate::{Error, Project, Result};

const ROWS_IN_BRIEF: usize = 30;
const DIFF_LINES_IN_BRIEF: usize = 200;

pub(super) struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub schema: fn() -> Map<String, Value>,
    run: fn(&Project, &Value) -> Result<String>,
}

pub(super) const ALL: [Tool; 5] = [
    Tool {
        name: "status",
        description: "List the project's live plans, with progress and next task.",
        schema: schema::<Search>,
        run: status,
    },
    Tool {
        name: "next",
        description: "The next task of a plan, with its files and checks. When it is done, run `planc done PLAN ID` in the shell.",
        schema: schema::<Next>,
        run: next,
    },
    Tool {
        name: "digest",
        description: "The state and health of one ExecPlan, or of all.",
        schema: schema::<OnePlan>,
        run: digest,
    },
    Tool {
        name: "check",
        description: "Lint plans, and audit their ticks against the files and git history.",
        schema: schema::<Search>,
        run: check,
    },
    Tool {
        name: "preview",
        description: "The diff that an edit plan would make, or why it cannot be applied. Writes nothing.",
        schema: schema::<OnePlan>,
        run: preview,
    },
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A plan or folder; default: the whole project
    path: Option<String>,
    /// Leave nothing out
    #[serde(default)]
    all: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Next {
    /// Default: the plan in hand
    plan: Option<String>,
    /// Every task that could start now
    #[serde(default)]
    all: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OnePlan {
    /// Path from the project root
    plan: Option<String>,
    /// Leave nothing out
    #[serde(default)]
    full: bool,
}

impl Tool {
    /// The project is opened for each call, since its settings may have changed.
    pub fn call(&self, root: &Path, arguments: &Value) -> Result<String> {
        (self.run)(&Project::at(root)?.confined(), arguments)
    }
}

/// Every byte of it is in the model's context on every turn.
fn schema<T: JsonSchema>() -> Map<String, Value> {
    let mut schema = json::answer_schema::<T>().as_object().cloned().unwrap_or_default();
    schema.retain(|key, _| key != "title" && key != "required");
    for property in schema["properties"].as_object_mut().into_iter().flat_map(Map::values_mut) {
        property["type"] = property["type"].get(0).unwrap_or(&property["type"]).clone();
    }
    schema
}

fn read<T: DeserializeOwned>(arguments: &Value) -> Result<T> {
    json::parse(&arguments.to_string())
        .map_err(|error| Error::invalid(format!("invalid arguments: {}", error.message)))
}

fn inside(project: &Project, path: Option<String>) -> Result<Option<PathBuf>> {
    let path = path.filter(|path| !project.locate(path.as_ref()).is_empty());
    path.map(|path| transaction::resolve(&project.root, &path).map(|_| path.into())).transpose()
}

fn listing(mut rows: Vec<String>, total: usize, is_whole: bool, flag: &str) -> String {
    rows.truncate(if is_whole { usize::MAX } else { ROWS_IN_BRIEF });
    let left_out = total - rows.len();
    rows.extend((left_out > 0).then(|| format!("{left_out} more with `{flag}`")));
    if rows.is_empty() { "None.".to_owned() } else { rows.join("\n") }
}

fn status(project: &Project, arguments: &Value) -> Result<String> {
    let Search { path, all } = read(arguments)?;
    let status = status::run(project, Vec::from_iter(inside(project, path)?).as_slice());
    if let ([], [error]) = (&status.plans[..], &status.errors[..]) {
        return Err(error.clone());
    }
    let row = |plan: &status::PlanStatus| {
        let next = plan
            .next
            .as_ref()
            .map(|next| format!("; next: {} {}", next.id, prose::shorten(&next.title, 80)))
            .unwrap_or_default();
        format!("{}: {}, {}/{}{next}", plan.path, plan.label(), plan.done, plan.total)
    };
    let shown = status.plans.iter().filter(|plan| all || plan.is_live() || status.plans.len() == 1).map(row);
    Ok(listing(
        status.errors.iter().map(Error::to_string).chain(shown).collect(),
        status.plans.len() + status.errors.len(),
        all,
        "all",
    ))
}

fn next(project: &Project, arguments: &Value) -> Result<String> {
    let Next { plan, all } = read(arguments)?;
    let next = next::run(project, &next::Options { plan: inside(project, plan)?, all })?;
    let tasks = match &next.tasks[..] {
        [] => return Ok(next.notes.join("\n")),
        [task] if !all => json!(task),
        tasks => json!(tasks),
    };
    Ok(with_notes(tasks, &next.notes).to_string())
}

/// Puts the notes into the first task, so that the answer stays one JSON value.
fn with_notes(mut tasks: Value, notes: &[String]) -> Value {
    let first = if tasks.is_array() { &mut tasks[0] } else { &mut tasks };
    if !notes.is_empty() {
        first["notes"] = json!(notes);
    }
    tasks
}

fn digest(project: &Project, arguments: &Value) -> Result<String> {
    let OnePlan { plan, full } = read(arguments)?;
    let plan = inside(project, plan)?;
    let is_one = plan.is_some();
    let digest = digest::run(project, &digest::Options { all: !is_one, plan, ..digest::Options::default() });
    if let (digest::Completeness::NotRun, Some(error)) = (digest.completeness, digest.errors.first()) {
        return Err(Error::new(error.code, &error.message));
    }
    let row = |plan: &digest::PlanDigest| {
        let attention: Vec<Value> = plan
            .human_attention
            .iter()
            .map(|row| if is_one { json!(row) } else { json!(row.code) })
            .collect();
        json!({"path": plan.identity.path, "status": plan.status, "health": plan.health.score, "attention": attention}).to_string()
    };
    let needs_a_look = |plan: &&digest::PlanDigest| {
        is_one || plan.health.score != digest::Score::Green || plan.status.current_focus.is_some()
    };
    let rows = digest
        .errors
        .iter()
        .map(|error| json!(error).to_string())
        .chain(digest.plans.iter().filter(needs_a_look).map(row));
    Ok(if full {
        json!(digest).to_string()
    } else {
        listing(rows.collect(), digest.errors.len() + digest.plans.len(), false, "full")
    })
}

fn check(project: &Project, arguments: &Value) -> Result<String> {
    let Search { path, all } = read(arguments)?;
    let mut checked = check::run(
        project,
        &check::Options {
            paths: Vec::from_iter(inside(project, path)?),
            all: true,
            ..check::Options::default()
        },
    )?;
    checked.findings.order_by(|diagnostic| std::cmp::Reverse(diagnostic.finding.severity));
    let rows = checked
        .findings
        .iter()
        .filter(|diagnostic| all || diagnostic.finding.severity > Severity::Info)
        .map(ToString::to_string);
    let findings = listing(rows.collect(), checked.findings.len(), all, "all");
    Ok(format!(
        "Findings in {}:\n{findings}\n{}",
        prose::counted(checked.plans, "plan"),
        checked.warnings.join("\n")
    ))
}

fn preview(project: &Project, arguments: &Value) -> Result<String> {
    let OnePlan { plan, full } = read(arguments)?;
    let plan =
        inside(project, plan)?.ok_or_else(|| Error::invalid("invalid arguments: `plan` is required"))?;
    let applied =
        apply::run(project, &apply::Options { plan, dry_run: true, ..apply::Options::default() }, &|_| ())?;
    if !applied.problems.is_empty() {
        return Err(Error::refused(listing(
            applied.problems.iter().map(Error::with_hint).collect(),
            applied.problems.len(),
            full,
            "full",
        )));
    }
    let tasks = applied
        .tasks
        .iter()
        .map(|task| format!("{}: {}", task.id, json::variant_name(&task.outcome)))
        .collect();
    let diff = String::from_utf8_lossy(applied.diff.as_deref().unwrap_or_default());
    let shown: String =
        diff.split_inclusive('\n').take(if full { usize::MAX } else { DIFF_LINES_IN_BRIEF }).collect();
    let more = if shown.len() < diff.len() { "The rest of the diff with `full`" } else { "" };
    Ok(format!("{}\n\n{shown}{more}", listing(tasks, applied.tasks.len(), full, "full")))
}
