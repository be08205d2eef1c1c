//! The rules that both forms of edit plan share: what a change means, ids, and the order of tasks.

use foldhash::HashMap;

use super::{Change, Edit, EditPlan, Problem, Task};
use crate::Error;
use crate::plan::order;
use crate::text::{Span, order::OrderBy, prose, source::Lines};

pub(super) const TYPES: [&str; 5] = ["replace", "create", "delete", "append", "manual"];

/// What a reader has found so far.
#[derive(Default)]
pub(super) struct Draft {
    pub title: Option<String>,
    pub tasks: Vec<Task>,
    /// A task's id, and the id of one that it needs, each with its place.
    pub dependencies: Vec<[(String, Span); 2]>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// A change as it is written.
#[derive(Default)]
pub(super) struct Fields {
    pub file: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    pub append: Option<String>,
    pub declared_type: Option<String>,
    pub all: bool,
    pub overwrite: bool,
}

impl Draft {
    pub fn fail(&mut self, span: Span, error: Error) {
        self.problems.push(Problem { error, span });
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.warnings.push(Problem { error: Error::invalid(message), span });
    }

    pub fn add_change(&mut self, task: &mut Task, fields: Fields, span: Span) {
        match change(fields, task.declared_type.as_deref()) {
            Ok((file, edit)) => {
                task.changes.push(Change { file, edit, repeat: 0, line: 0, has_acceptance: false, span })
            }
            Err(_) if task.declared_type.as_deref() == Some("manual") => {}
            Err(mut error) => {
                error.message = format!("{}: {}", task.id, error.message);
                self.fail(span, error);
            }
        }
    }

    pub fn finish(mut self, path: &str, lines: &Lines) -> Result<EditPlan, Vec<Problem>> {
        let mut tasks = std::mem::take(&mut self.tasks);
        let mut index_of: HashMap<String, usize> = HashMap::default();
        for (index, task) in tasks.iter().enumerate() {
            self.check_id(task);
            if index_of.insert(task.id.clone(), index).is_some() {
                self.fail(
                    task.span,
                    Error::invalid(format!("the id {} is used twice", task.id))
                        .hint("Give each task its own id."),
                );
            }
        }
        for pair in std::mem::take(&mut self.dependencies) {
            let found = pair.map(|(id, span)| {
                let unknown =
                    || Error::invalid(format!("a dependency names {id}, which is no task of the plan"));
                index_of.get(&id).copied().ok_or_else(|| {
                    self.fail(span, unknown().hint("Correct the id, or remove the dependency."))
                })
            });
            if let [Ok(task), Ok(needed)] = found {
                tasks[task].depends_on.push(needed);
            }
        }
        let needs: Vec<Vec<usize>> = tasks.iter().map(|task| task.depends_on.clone()).collect();
        let order = order::by_dependencies(&needs).unwrap_or_else(|cycle| {
            let message = format!(
                "the dependencies form a cycle: {}",
                order::describe_cycle(&cycle, |index| &tasks[index].id)
            );
            self.fail(
                tasks[cycle[0]].span,
                Error::invalid(message).hint("Remove one of these dependencies."),
            );
            Vec::new()
        });
        let place = |Problem { error, span }| Problem {
            error: error.in_file(path).at_line(lines.number(span.start)),
            span,
        };
        if !self.problems.is_empty() {
            self.problems.order_by(|problem| problem.span.start);
            return Err(self.problems.into_iter().map(place).collect());
        }
        number_changes(&mut tasks, &order, lines);
        let warnings = self.warnings.into_iter().map(|warning| place(warning).error).collect();
        Ok(EditPlan { path: path.to_owned(), title: self.title, tasks, order, warnings })
    }

    /// An id becomes a file's name and a word in a prompt.
    fn check_id(&mut self, Task { id, span, .. }: &Task) {
        let is_safe = id.starts_with(char::is_alphanumeric)
            && id.len() <= 100
            && id.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
        let number = ["TASK-", "Issue-", "Fix-"].iter().find_map(|prefix| id.strip_prefix(prefix));
        if !is_safe {
            let error =
                Error::invalid(format!("the task id {:?} is not a safe file name", prose::shorten(id, 100)));
            self.fail(*span, error.hint("Use letters, digits, `.`, `_` and `-`, as in TASK-1."));
        } else if number.is_none_or(|number| number.parse::<u64>().is_err()) {
            self.warn(*span, format!("the task id {id} is not of the usual form TASK-N, Issue-N or Fix-N"));
        }
    }
}

fn number_changes(tasks: &mut [Task], order: &[usize], lines: &Lines) {
    let mut seen: HashMap<(&str, &Edit), usize> = HashMap::default();
    let in_order = order.iter().flat_map(|&task| &tasks[task].changes);
    let repeats: Vec<usize> = in_order
        .map(|change| *seen.entry((&change.file, &change.edit)).and_modify(|count| *count += 1).or_default())
        .collect();
    let mut repeats = repeats.into_iter();
    for &task in order {
        let has_acceptance = !tasks[task].acceptance.is_empty();
        for (change, repeat) in tasks[task].changes.iter_mut().zip(repeats.by_ref()) {
            (change.repeat, change.line) = (repeat, lines.number(change.span.start));
            change.has_acceptance = has_acceptance;
        }
    }
}

/// Each change decides its own operation: real `create` tasks also hold edits.
fn change(fields: Fields, task_type: Option<&str>) -> crate::Result<(String, Edit)> {
    let Fields { file, before, after, append, declared_type, all, overwrite } = fields;
    let file = file
        .filter(|file| !file.trim().is_empty())
        .ok_or_else(|| Error::invalid("a change names no `file`"))?;
    let is_replacement = declared_type.as_deref().or(task_type) == Some("replace");
    let edit = match (before.filter(|before| !before.is_empty()), after, append) {
        (None, None, Some(text)) => Edit::Append { text },
        (None, Some(text), None) if declared_type.as_deref() == Some("append") => Edit::Append { text },
        (_, _, Some(_)) => {
            return Err(Error::invalid("a change has `append` beside `before` or `after`")
                .hint("Make it two changes."));
        }
        (None, None, None) => return Err(Error::invalid("a change has no `before`, `after` or `append`")),
        (Some(_), None, None) if is_replacement => {
            return Err(Error::invalid("a replacement has no `after`")
                .hint("Add it. To remove the text, write `after = \"\"`."));
        }
        (Some(before), after, None) => Edit::Replace { before, after: after.unwrap_or_default(), all },
        (None, Some(content), None) => Edit::Create { content, overwrite },
    };
    Ok((file, edit))
}
