//! Cursor: the `todos` in the frontmatter of a `.plan.md`.

use super::fields::{Fields, error_at};
use super::listing::Tick;
use super::{Entry, Format, Listing, Status};
use crate::Result;
use crate::plan::project_files::Files;
use crate::plan::tasks::{Scope, TaskPlan, verification_in};
use crate::text::outline::Outline;
use crate::text::{path, prose, source};

pub(super) struct Cursor;

impl Format for Cursor {
    fn name(&self) -> &'static str {
        "cursor"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        file.ends_with(".plan.md").then_some(file)
    }

    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        let text = files.required(plan)?;
        let outline = Outline::parse(&text)?;
        let has_todos = |yaml: &_| outline.slice(*yaml).lines().any(|line| line.starts_with("todos:"));
        let Some(yaml) = outline.frontmatter.filter(has_todos) else {
            return Ok(None);
        };
        let fields = Fields::read(&text, yaml)?;
        let todos = fields.get("todos").map_or(Ok(Vec::new()), |todos| todos.mappings())?;
        if todos.is_empty() {
            return Ok(None);
        }
        let entries = todos.iter().enumerate().map(|(index, todo)| entry(index, todo, &text, yaml.start));
        Ok(Some(Listing {
            title: Some(fields.text("name"))
                .filter(|it| !it.is_empty())
                .or(outline.title())
                .unwrap_or_default(),
            goal: format!("{}\n\n{}", fields.text("overview"), outline.slice(outline.span_of(outline.all()))),
            verification: verification_in(&outline).to_owned(),
            entries: entries.collect::<Result<_>>()?,
            files: vec![(plan.to_owned(), text.clone())],
            ..Listing::default()
        }))
    }

    /// Older plans have boxes, and some have no todos at all.
    fn boxes_in(&self, plan: &str, outline: &Outline<'_>) -> Option<Scope> {
        path::parent(plan).split('/').any(|folder| folder == ".cursor").then(|| vec![outline.all()])
    }

    fn refine(&self, plan: &mut TaskPlan<'_>, _: &dyn Files) -> Result<()> {
        let says_so =
            plan.outline.frontmatter.is_some_and(|yaml| plan.outline.slice(yaml).contains("todos:"));
        if plan.items.is_empty() && !says_so {
            let error =
                plan.error_at(0, "there are no todos in the frontmatter, and no boxes or steps below it");
            return Err(
                error.hint("The frontmatter stands between two `---` lines, and holds a list `todos`.")
            );
        }
        Ok(())
    }
}

fn entry(index: usize, todo: &Fields<'_>, text: &str, fallback: usize) -> Result<Entry> {
    let offset = todo.all().first().map_or(fallback, |first| first.start);
    let content = todo.get("content").ok_or_else(|| error_at(text, offset, "this todo has no content"))?;
    let without_status = || {
        let line = source::line_span(text, content.start);
        let line_end = if text[line.end..].starts_with('\r') { "\r\n" } else { "\n" };
        let status = format!("status: completed{line_end}{}", " ".repeat(content.start - line.start));
        Tick::Replace((content.start..content.start).into(), status)
    };
    Ok(Entry {
        id: Some(todo.word("id").to_owned())
            .filter(|id| !id.is_empty())
            .unwrap_or_else(|| (index + 1).to_string()),
        title: todo.text("content"),
        status: match prose::lower_words(todo.word("status"), "_").as_str() {
            "" | "pending" => Status::Open,
            "in_progress" => Status::Started,
            "completed" | "done" => Status::Done,
            "cancelled" | "canceled" => Status::Cancelled,
            other => Status::held_as(other),
        },
        needs: todo.words("dependencies"),
        offset,
        tick: todo.get("status").map_or_else(without_status, |status| status.set_to("completed")),
        ..Entry::default()
    })
}
