//! Task Master: the tasks of the current tag in `.taskmaster/tasks/tasks.json`.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json_tasks::{Id, Lines};
use super::listing::{Tick, with_code_marks};
use super::{Entry, Format, Listing, Status};
use crate::plan::project_files::Files;
use crate::text::command::is_command;
use crate::text::{json, order::OrderBy, path, prose};
use crate::{Error, Result};

const DEFAULT_TAG: &str = "master";

pub(super) struct TaskMaster;

#[derive(Deserialize)]
#[serde(expecting = "a tag with its tasks")]
struct Tag<'t> {
    #[serde(borrow)]
    tasks: Vec<Task<'t>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a task")]
struct Task<'t> {
    #[serde(borrow)]
    id: Id<'t>,
    title: String,
    #[serde(default)]
    description: Lines,
    #[serde(default)]
    details: Lines,
    #[serde(default)]
    test_strategy: Lines,
    status: Option<String>,
    priority: Option<String>,
    dependencies: Option<Vec<Id<'t>>>,
    subtasks: Option<Vec<Task<'t>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct State {
    current_tag: Option<String>,
}

impl Format for TaskMaster {
    fn name(&self) -> &'static str {
        "task-master"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        file.ends_with(".taskmaster/tasks/tasks.json").then_some(file)
    }

    fn companions(&self, plan: &str) -> Vec<String> {
        vec![state_file(plan)]
    }

    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        let text = files.required(plan)?;
        let state = files.local_text(&state_file(plan))?.as_deref().map(json::parse::<State>).transpose();
        let current = state.map_err(|error| error.in_file(state_file(plan)))?.and_then(|it| it.current_tag);
        let (tag, tasks) = tasks_of(&text, current.as_deref().unwrap_or(DEFAULT_TAG))?;
        let mut ordered: Vec<_> = tasks.iter().enumerate().collect();
        ordered.order_by(|(_, task)| turn(task));
        let mut entries = Vec::new();
        for (index, task) in ordered {
            let place = Vec::from_iter(tag.iter().cloned().chain(["tasks".to_owned(), index.to_string()]));
            entries.push(entry(task, None, &place, &text));
            for (index, subtask) in task.subtasks.iter().flatten().enumerate() {
                let place = [&place[..], &["subtasks".to_owned(), index.to_string()]].concat();
                entries.push(entry(subtask, Some(task), &place, &text));
            }
        }
        Ok(Some(Listing {
            title: format!("Task Master: {}", tag.as_deref().unwrap_or(DEFAULT_TAG)),
            entries,
            files: vec![(plan.to_owned(), text.clone())],
            is_standing: true,
            ..Listing::default()
        }))
    }
}

fn state_file(plan: &str) -> String {
    path::join(path::parent(path::parent(plan)), "state.json")
}

/// A file from before there were tags has its tasks at the top.
fn tasks_of<'t>(text: &'t str, current: &str) -> Result<(Option<String>, Vec<Task<'t>>)> {
    let keys: IndexMap<String, IgnoredAny> = json::parse(text)?;
    if keys.contains_key("tasks") && !keys.contains_key(current) {
        return Ok((None, json::parse::<Tag<'t>>(text)?.tasks));
    }
    let tag = Some(current).filter(|&tag| keys.contains_key(tag) || keys.len() != 1);
    let tag = tag.or(keys.keys().next().map(String::as_str)).unwrap_or(current);
    let found: Option<Tag<'t>> = json::parse_member(text, tag)?;
    let missing = || {
        Error::invalid(format!("there is no tag {tag}"))
            .at_line(1)
            .hint("Choose one with task-master use-tag.")
    };
    Ok((Some(tag.to_owned()), found.ok_or_else(missing)?.tasks))
}

/// Work that has begun comes first; then by priority, and by the fewest dependencies.
fn turn(task: &Task<'_>) -> (bool, usize, usize) {
    let priority = task.priority.as_deref().unwrap_or("medium");
    let rank = ["critical", "high", "medium", "low"].iter().position(|it| *it == priority).unwrap_or(2);
    let has_begun =
        task.status.as_deref() == Some("in-progress") && task.subtasks.iter().flatten().next().is_some();
    (!has_begun, rank, task.dependencies.iter().flatten().count())
}

fn entry(task: &Task<'_>, parent: Option<&Task<'_>>, place: &[String], text: &str) -> Entry {
    // Within a task, a bare number is a subtask's, unless no other subtask has it.
    let qualified = |id: &str| match parent {
        Some(parent) if !id.contains('.') => format!("{}.{id}", parent.id.text()),
        _ => id.to_owned(),
    };
    let is_a_sibling = |id: &str| {
        id != task.id.text()
            && parent.iter().flat_map(|it| it.subtasks.iter().flatten()).any(|it| it.id.text() == id)
    };
    let needs = task.dependencies.iter().flatten().map(|id| id.text());
    let mut entry = Entry {
        id: qualified(task.id.text()),
        title: task.title.clone(),
        status: match prose::lower_words(task.status.as_deref().unwrap_or("pending"), "-").as_str() {
            "pending" => Status::Open,
            "in-progress" => Status::Started,
            "done" | "completed" => Status::Done,
            "cancelled" => Status::Cancelled,
            other => Status::held_as(other),
        },
        needs: needs.map(|id| if is_a_sibling(id) { qualified(id) } else { id.to_owned() }).collect(),
        is_subtask: parent.is_some(),
        offset: task.id.offset_in(text),
        tick: Tick::Json([place, &["status".to_owned()]].concat(), "done".into()),
        ..Entry::default()
    };
    entry.add(&task.description.markdown());
    entry.add(&task.details.markdown());
    // Most strategies say which tests to write. Only one that opens with a command is a check as a whole.
    let strategy = with_code_marks(&task.test_strategy.markdown());
    let opening = strategy.strip_prefix('`').and_then(|rest| rest.split_once('`'));
    let is_a_check = opening.is_some_and(|(code, _)| is_command(code));
    entry.add_field(if is_a_check { "Verify" } else { "Test strategy" }, &strategy);
    entry
}
