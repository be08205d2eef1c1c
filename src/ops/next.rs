//! `planc next`: the task to take now.

use std::path::PathBuf;

use serde::Serialize;

use super::in_hand::plan_in_hand;
use crate::evidence::{NO_CHECK, checker};
use crate::plan::list::{self, Schedule, State};
use crate::repo::task_list;
use crate::{Error, Project, Result};

/// Where to look for a task.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// By default, the plan in hand.
    pub plan: Option<PathBuf>,
    /// Every task that could start now, not only the first.
    pub all: bool,
}

/// The tasks to take now.
#[derive(Debug)]
pub struct Next {
    /// Empty when nothing is left that an agent can do.
    pub tasks: Vec<Task>,
    /// Why this plan was chosen, or why nothing is left.
    pub notes: Vec<String>,
}

/// All that an agent needs to do one task.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Task {
    /// The path of the plan that has it.
    pub plan: String,
    /// Its id, which `done` takes.
    pub id: String,
    /// What it asks for, in one line.
    pub title: String,
    /// Its Markdown, as the plan has it.
    pub body: String,
    /// The files that it names.
    pub files: Vec<String>,
    /// The commands that must pass. Empty where only a person can check it.
    pub verify: Vec<String>,
}

/// Finds the first open task that can start. It writes nothing.
pub fn run(project: &Project, options: &Options) -> Result<Next> {
    let mut notes = Vec::new();
    let name = match &options.plan {
        Some(plan) => project.locate(plan),
        None => match plan_in_hand(project, &mut notes)? {
            Some(name) => name,
            None => return Ok(Next { tasks: Vec::new(), notes }),
        },
    };
    let list = task_list::read(project, &name)?;
    if list.is_an_edit_plan() {
        return Err(Error::invalid("an edit plan has no boxes")
            .in_file(name)
            .hint("planc run --dry-run lists its tasks."));
    }
    let places = list.places();
    let left: Vec<usize> = (0..places.len()).filter(|&index| places[index].state != State::Done).collect();
    let schedule = Schedule::new(places);
    let startable = match options.all {
        true => schedule.startable(usize::MAX, |index| list.files(index)),
        false => Vec::from_iter(schedule.first()),
    };
    if startable.is_empty() {
        let waiting: Vec<String> = list.tasks(&left).into_iter().map(|task| task.id).collect();
        let holds: indexmap::IndexSet<&str> = left.iter().filter_map(|&index| list.hold(index)).collect();
        if waiting.is_empty() {
            list.require_nothing_hidden()?;
        }
        notes.push(match waiting[..] {
            [] => format!("{name} is complete"),
            _ => format!("all that is left in {name} awaits a person: {}", waiting.join(", ")),
        });
        notes.extend(holds.into_iter().map(|hold| format!("some of it is held back: {hold}")));
    }
    let task = |task: list::Task| {
        let checks = checker::checks_for(project, &task, std::iter::empty());
        let obstacle = task.needs_a_person.as_deref().or(checks.is_empty().then_some(NO_CHECK));
        notes.extend(obstacle.map(|reason| format!("only a person can tick task {}: {reason}", task.id)));
        let verify = checks.iter().filter(|_| obstacle.is_none()).map(ToString::to_string).collect();
        Task {
            plan: name.clone(),
            id: task.id,
            title: task.title,
            body: task.body,
            files: task.files,
            verify,
        }
    };
    let tasks = list.tasks(&startable).into_iter().map(task).collect();
    Ok(Next { tasks, notes })
}
