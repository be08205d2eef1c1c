//! `planc next`: the unit of work to take now.

use std::path::PathBuf;

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::in_hand::plan_in_hand;
use crate::plan::tasks::TaskPlan;
use crate::repo::work::{Checker, Sheet};
use crate::{Project, Result};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// By default, the plan in hand.
    pub plan: Option<PathBuf>,
    /// Every unit that could start now, not only the first.
    pub all: bool,
}

#[derive(Debug)]
pub struct Next {
    /// Empty when nothing is left that an agent can do.
    pub tasks: Vec<Task>,
    /// Why this plan was chosen, or why nothing is left.
    pub notes: Vec<String>,
}

/// All that an agent needs to do one unit of work.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Task {
    pub plan: String,
    pub id: String,
    pub title: String,
    /// Its Markdown, as the plan has it.
    pub body: String,
    pub files: Vec<String>,
    /// The commands that must pass. Empty where only a person can check it.
    pub verify: Vec<String>,
}

pub fn run(project: &Project, options: &Options) -> Result<Next> {
    let mut notes = Vec::new();
    let name = match &options.plan {
        Some(plan) => project.locate(plan),
        None => match plan_in_hand(project, &mut notes)? {
            Some(name) => name,
            None => return Ok(Next { tasks: Vec::new(), notes }),
        },
    };
    let text = project.read_text(&name)?;
    if name.ends_with(".json") {
        return Ok(of_spec(&Sheet::read(project, &name, &text)?, options));
    }
    let plan = TaskPlan::read(&name, &text, &project.settings)?;
    plan.require_workable()?;
    let startable = plan.startable();
    if startable.is_empty() {
        let waiting: Vec<&str> =
            plan.units.iter().filter(|unit| plan.awaits_person(unit)).map(|unit| unit.id.as_str()).collect();
        notes.push(match waiting[..] {
            [] => format!("{name} is complete"),
            _ => format!("all that is left in {name} awaits a person: {}", waiting.join(", ")),
        });
    }
    let mut checks = Checker::new(project, &plan);
    let task = |index: usize| {
        let unit = &plan.units[index];
        Task {
            plan: name.clone(),
            id: unit.id.clone(),
            title: plan.title_of(unit),
            body: plan.body_of(unit),
            files: plan.files(&unit.scope),
            verify: checks.commands(index).unwrap_or_else(|reason| {
                notes.push(format!("only a person can tick task {}: {reason}", unit.id));
                Vec::new()
            }),
        }
    };
    let tasks = startable.into_iter().take(if options.all { usize::MAX } else { 1 }).map(task).collect();
    Ok(Next { tasks, notes })
}

fn of_spec(sheet: &Sheet<'_>, options: &Options) -> Next {
    let mut passed_over: HashSet<String> = sheet.awaiting_person().into_iter().map(|(id, _)| id).collect();
    let mut tasks = Vec::new();
    while (options.all || tasks.is_empty())
        && let Some(work) = sheet.next(&passed_over)
    {
        passed_over.insert(work.id.clone());
        tasks.push(Task {
            plan: sheet.name.to_owned(),
            id: work.id,
            title: work.title,
            body: work.body.trim_end().to_owned(),
            files: work.files_to_change,
            verify: work.checks.unwrap_or_default(),
        });
    }
    let note = tasks.is_empty().then(|| format!("{} has no task left that an agent can do", sheet.name));
    Next { tasks, notes: Vec::from_iter(note) }
}
