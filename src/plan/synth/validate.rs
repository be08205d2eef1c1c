//! The checks that every draft passes before anything is written, whoever wrote it.

use foldhash::HashSet;
use serde_json::Value;

use super::{Draft, DraftTask, TaskKind, render, statement};

const COMMIT_TYPES: [&str; 11] =
    ["feat", "fix", "refactor", "test", "docs", "chore", "perf", "style", "build", "ci", "revert"];

/// `exists` says whether a path is in the project, and fails for one that leaves it.
pub fn faults(draft: &Draft, exists: &dyn Fn(&str) -> crate::Result<bool>) -> Vec<String> {
    let mut faults = Vec::new();
    let required = [
        ("goal", draft.goal.trim().is_empty()),
        ("stories", draft.stories.is_empty()),
        ("requirements", draft.requirements.is_empty()),
        ("design", draft.design.is_empty()),
    ];
    faults.extend(
        required.iter().filter(|(_, is_empty)| *is_empty).map(|(field, _)| format!("{field} is empty")),
    );
    faults.extend(empty_texts(draft));
    let phases: Vec<u8> =
        draft.tasks.chunk_by(|a, b| a.phase == b.phase).map(|tasks| tasks[0].phase).collect();
    faults.extend(
        (phases != [1, 2, 3, 4])
            .then(|| format!("the tasks' phases must run 1, 2, 3, 4, but run {phases:?}")),
    );

    let covered: HashSet<&str> =
        draft.tasks.iter().flat_map(|task| &task.requirements).map(String::as_str).collect();
    let functional = || (1..=draft.requirements.len()).map(|number| format!("FR-{number}"));
    faults.extend(
        functional().filter(|id| !covered.contains(id.as_str())).map(|id| format!("{id} has no task")),
    );
    let criteria = draft.stories.iter().zip(1..).flat_map(|(story, of)| {
        (1..=story.criteria.len()).map(move |number| format!("AC-{of}.{number}")).chain([format!("US-{of}")])
    });
    let ids: HashSet<String> = functional()
        .chain((1..=draft.non_functional.len()).map(|number| format!("NFR-{number}")))
        .chain(criteria)
        .collect();

    let mut created: HashSet<&str> = HashSet::default();
    for (index, task) in draft.tasks.iter().enumerate() {
        let mut own = field_faults(task);
        own.extend(
            task.requirements
                .iter()
                .filter(|id| !ids.contains(*id))
                .map(|id| format!("the requirement {id} does not exist")),
        );
        own.extend(
            task.design
                .iter()
                .filter(|name| !draft.design.iter().any(|point| point.name == **name))
                .map(|name| format!("the design point {name} does not exist")),
        );
        for file in &task.files {
            created.extend(file.is_new.then_some(file.path.as_str()));
            match exists(&file.path) {
                Ok(false) if !created.contains(file.path.as_str()) => {
                    own.push(format!("{} does not exist, and is not marked is_new", file.path))
                }
                Ok(true) if file.is_new => own.push(format!("{} is marked is_new, but exists", file.path)),
                Ok(_) => {}
                Err(error) => own.push(error.to_string()),
            }
        }
        faults.extend(own.into_iter().map(|fault| format!("tasks[{index}]: {fault}")));
    }
    placeholders(&serde_json::json!(draft), &mut faults);
    faults
}

/// What a draft lacks that only its writer can know. The built-in one leaves files open that it did not find.
pub fn omissions(draft: &Draft) -> impl Iterator<Item = String> {
    let without_files =
        draft.tasks.iter().enumerate().filter(|(_, it)| it.kind == TaskKind::Work && it.files.is_empty());
    without_files.map(|(index, _)| format!("tasks[{index}]: files is empty"))
}

fn empty_texts(draft: &Draft) -> impl Iterator<Item = String> {
    let requirements =
        draft.requirements.iter().enumerate().map(|(index, it)| ("requirements", index, &it.text));
    let design = draft.design.iter().enumerate().map(|(index, it)| ("design", index, &it.text));
    let empty = requirements.chain(design).filter(|(_, _, text)| text.trim().is_empty());
    empty.map(|(list, index, _)| format!("{list}[{index}]: text is empty"))
}

fn field_faults(task: &DraftTask) -> Vec<String> {
    let is_work = task.kind == TaskKind::Work;
    let missing = [
        ("title", task.title.trim().is_empty()),
        ("steps", task.steps.iter().all(|step| step.trim().is_empty())),
        ("done_when", task.done_when.trim().is_empty()),
        ("verify", task.verify.trim().is_empty()),
        ("commit", is_work && task.commit.is_none()),
    ];
    let mut faults: Vec<String> = missing
        .iter()
        .filter(|(_, is_missing)| *is_missing)
        .map(|(field, _)| format!("{field} is empty"))
        .collect();
    if task.kind != TaskKind::PullRequest && !task.verify.trim().is_empty() {
        faults.extend(
            render::check_as_read(&task.verify)
                .err()
                .map(|reason| format!("verify cannot be run as a check, as {reason}: {}", task.verify)),
        );
    }
    if task.must_be_proven && !is_work {
        faults.push("only a task of the kind work can be proven".to_owned());
    }
    faults.extend(
        task.commit
            .as_deref()
            .filter(|message| !is_conventional(message))
            .map(|message| format!("the commit is not conventional: {message}")),
    );
    faults
}

fn is_conventional(message: &str) -> bool {
    message.split_once(": ").is_some_and(|(head, subject)| {
        let kind = head
            .trim_end_matches('!')
            .strip_suffix(')')
            .and_then(|scoped| scoped.split_once('('))
            .map_or(head.trim_end_matches('!'), |(kind, _)| kind);
        COMMIT_TYPES.contains(&kind) && !subject.trim().is_empty() && !message.contains('\n')
    })
}

fn placeholders(value: &Value, faults: &mut Vec<String>) {
    match value {
        Value::String(text) if statement::is_a_placeholder(text) => {
            let fault = format!("{text} is a placeholder");
            faults.extend((!faults.contains(&fault)).then_some(fault));
        }
        Value::Array(values) => values.iter().for_each(|value| placeholders(value, faults)),
        Value::Object(fields) => fields.values().for_each(|value| placeholders(value, faults)),
        _ => {}
    }
}
