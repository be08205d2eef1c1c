//! Reads and writes the TOML form of an edit plan.

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use super::assemble::{Draft, Fields, TYPES};
use super::{Edit, EditPlan, Task};
use crate::Error;
use crate::text::{Span, order::OrderBy, prose};

const PLAN_KEYS: [&str; 3] = ["meta", "dependencies", "tasks"];
const TASK_KEYS: [&str; 6] = ["description", "acceptance", "type", "severity", "depends_on", "changes"];
const CHANGE_KEYS: [&str; 7] = ["file", "before", "after", "append", "type", "all", "overwrite"];

type Node<'t> = Spanned<DeValue<'t>>;

pub(super) fn read(text: &str, draft: &mut Draft) {
    match DeTable::parse(text) {
        Ok(document) => Reader { draft, text }.plan(document.get_ref()),
        Err(cause) => {
            let span = cause.span().unwrap_or_default();
            let place = text.get(span.clone()).filter(|place| (1..60).contains(&place.trim().len()));
            let place = place.map(|place| format!(" at `{place}`")).unwrap_or_default();
            draft.fail(
                span.into(),
                Error::invalid(format!("this is not valid TOML: {}{place}", cause.message())),
            );
        }
    }
}

struct Reader<'d> {
    draft: &'d mut Draft,
    text: &'d str,
}

impl Reader<'_> {
    fn plan(&mut self, document: &DeTable<'_>) {
        for (key, value) in document {
            match key.get_ref().as_ref() {
                "meta" => {
                    self.draft.title = value
                        .get_ref()
                        .get("title")
                        .and_then(|title| title.get_ref().as_str())
                        .map(str::to_owned)
                }
                "dependencies" => {
                    for (id, needs) in self.table("dependencies", value).into_iter().flatten() {
                        self.dependencies((id.get_ref(), id.span().into()), needs);
                    }
                }
                "tasks" => self
                    .table("tasks", value)
                    .into_iter()
                    .flatten()
                    .for_each(|(id, task)| self.task(id.get_ref(), id.span().into(), task)),
                other => self.unknown(other, key.span().into(), &PLAN_KEYS),
            }
        }
        self.draft.tasks.order_by(|task| task.span.start);
    }

    fn task(&mut self, id: &str, span: Span, node: &Node<'_>) {
        let mut task = Task { id: id.to_owned(), span, ..Task::default() };
        let mut changes = None;
        for (key, value) in self.table(id, node).into_iter().flatten() {
            match key.get_ref().as_ref() {
                "description" => task.description = self.string("description", value).unwrap_or_default(),
                "type" => task.declared_type = self.declared_type(value),
                "acceptance" => {
                    task.acceptance =
                        self.strings("acceptance", value).into_iter().map(|(command, _)| command).collect()
                }
                "depends_on" => self.dependencies((id, span), value),
                "changes" => changes = Some(value),
                "severity" => {}
                other if CHANGE_KEYS.contains(&other) => {
                    let error =
                        Error::invalid(format!("{id}: `{other}` stands in the task, not in a change"));
                    self.draft
                        .fail(key.span().into(), error.hint(format!("Put it under [[tasks.{id}.changes]].")));
                }
                other => self.unknown(other, key.span().into(), &TASK_KEYS),
            }
        }
        match changes.map(|node| (node, node.get_ref().as_array())) {
            Some((_, Some(changes))) => changes.iter().for_each(|change| self.change(&mut task, change)),
            Some((node, None)) => self.mistyped(
                "changes",
                node,
                &format!("a list; write [[tasks.{id}.changes]], with double brackets"),
            ),
            None => {}
        }
        self.draft.tasks.push(task);
    }

    fn change(&mut self, task: &mut Task, node: &Node<'_>) {
        let mut fields = Fields::default();
        let problems_before = self.draft.problems.len();
        for (key, value) in self.table("a change", node).into_iter().flatten() {
            match key.get_ref().as_ref() {
                "file" => fields.file = self.string("file", value),
                "before" => fields.before = self.string("before", value),
                "after" => fields.after = self.string("after", value),
                "append" => fields.append = self.string("append", value),
                "type" => fields.declared_type = self.declared_type(value),
                "all" => fields.all = self.flag("all", value),
                "overwrite" => fields.overwrite = self.flag("overwrite", value),
                other => {
                    let hint = match prose::did_you_mean(other, CHANGE_KEYS) {
                        Some(known) => format!("Did you mean `{known}`?"),
                        None => format!("Did you mean one of: {}?", CHANGE_KEYS.join(", ")),
                    };
                    self.draft.fail(
                        key.span().into(),
                        Error::invalid(format!("{}: a change has the unknown key `{other}`", task.id))
                            .hint(hint),
                    );
                }
            }
        }
        if self.draft.problems.len() == problems_before {
            self.draft.add_change(task, fields, node.span().into());
        }
    }

    fn dependencies(&mut self, (id, span): (&str, Span), needs: &Node<'_>) {
        for needed in self.strings("a dependency", needs) {
            self.draft.dependencies.push([(id.to_owned(), span), needed]);
        }
    }

    /// A misspelt key would silently drop checks or changes; any other is the author's own.
    fn unknown(&mut self, key: &str, span: Span, known: &[&str]) {
        match prose::did_you_mean(key, known.iter().copied()) {
            Some(meant) => self.draft.fail(
                span,
                Error::invalid(format!("the key `{key}` is unknown"))
                    .hint(format!("Did you mean `{meant}`?")),
            ),
            None => self.draft.warn(span, format!("the key `{key}` is not used")),
        }
    }

    fn declared_type(&mut self, node: &Node<'_>) -> Option<String> {
        let name = self.string("type", node)?.to_lowercase();
        if !TYPES.contains(&name.as_str()) {
            let error = Error::invalid(format!("the type `{name}` is unknown"));
            self.draft.fail(node.span().into(), error.hint(format!("Use one of: {}.", TYPES.join(", "))));
        }
        Some(name)
    }

    /// The plan's own CRLF line ends are not part of its text, but an escaped `\r\n` is.
    fn string(&mut self, name: &str, node: &Node<'_>) -> Option<String> {
        let Some(text) = node.get_ref().as_str() else {
            self.mistyped(name, node, "a string");
            return None;
        };
        let has_own_line_ends = text.contains('\r') && self.text[node.span()].contains("\r\n");
        Some(if has_own_line_ends { text.replace("\r\n", "\n") } else { text.to_owned() })
    }

    /// A list of strings, or one by itself.
    fn strings(&mut self, name: &str, node: &Node<'_>) -> Vec<(String, Span)> {
        let nodes: Vec<&Node<'_>> =
            node.get_ref().as_array().map_or_else(|| vec![node], |list| list.iter().collect());
        nodes.into_iter().filter_map(|node| Some((self.string(name, node)?, node.span().into()))).collect()
    }

    fn flag(&mut self, name: &str, node: &Node<'_>) -> bool {
        node.get_ref().as_bool().ok_or_else(|| self.mistyped(name, node, "true or false")).unwrap_or(false)
    }

    fn table<'n, 't>(&mut self, name: &str, node: &'n Node<'t>) -> Option<&'n DeTable<'t>> {
        node.get_ref().as_table().ok_or_else(|| self.mistyped(name, node, "a table")).ok()
    }

    fn mistyped(&mut self, name: &str, node: &Node<'_>, wanted: &str) {
        self.draft.fail(
            node.span().into(),
            Error::invalid(format!("`{name}` must be {wanted}, not of type {}", node.get_ref().type_str())),
        );
    }
}

/// A TOML plan that reads back as the same tasks.
pub fn to_toml(plan: &EditPlan) -> String {
    let table = |entries: Vec<(&str, Option<Value>)>| -> Table {
        entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    };
    let text = |text: &str| Some(Value::from(text));
    let list = |values: Vec<Value>| (!values.is_empty()).then_some(Value::Array(values));
    let change = |change: &super::Change| {
        let mut entries = vec![("file", text(&change.file))];
        entries.extend(match &change.edit {
            Edit::Replace { before, after, all } => {
                vec![("before", text(before)), ("after", text(after)), ("all", all.then_some(true.into()))]
            }
            Edit::Create { content, overwrite } => {
                vec![("after", text(content)), ("overwrite", overwrite.then_some(true.into()))]
            }
            Edit::Append { text: added } => vec![("append", text(added))],
        });
        Value::Table(table(entries))
    };
    let task = |task: &Task| {
        let entries = vec![
            ("description", text(&task.description)),
            ("type", task.declared_type.as_deref().and_then(text)),
            (
                "depends_on",
                list(task.depends_on.iter().map(|&index| plan.tasks[index].id.as_str().into()).collect()),
            ),
            ("acceptance", list(task.acceptance.iter().map(|command| command.as_str().into()).collect())),
            ("changes", list(task.changes.iter().map(change).collect())),
        ];
        (task.id.clone(), Value::Table(table(entries)))
    };
    let meta = plan.title.as_deref().map(|title| Value::Table(table(vec![("title", text(title))])));
    table(vec![("meta", meta), ("tasks", Some(Value::Table(plan.tasks.iter().map(task).collect())))])
        .to_string()
}
