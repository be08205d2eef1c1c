//! Edit plans: tasks made of exact before/after changes, in TOML or in the deprecated Markdown form.

mod assemble;
mod corrections;
mod markdown;
mod matching;
mod nearest;
mod record;
mod recorded;
mod refusals;
mod target;
mod toml_form;
mod unrecorded;

use serde::{Deserialize, Serialize};

pub use markdown::has_edit_tasks;
pub use record::{Fingerprint, Owner, Record};
pub use target::{Effect, Target};
pub use toml_form::to_toml;

use crate::Error;
use crate::text::{Span, path, source::Lines};

#[derive(Debug, Default)]
pub struct EditPlan {
    /// Relative to the project root.
    pub path: String,
    pub title: Option<String>,
    /// In plan order.
    pub tasks: Vec<Task>,
    /// Indexes of the tasks: after their dependencies, else in plan order.
    pub order: Vec<usize>,
    pub warnings: Vec<Error>,
}

#[derive(Debug, Default)]
pub struct Task {
    pub id: String,
    pub description: String,
    /// The `type` that the plan declares. It does not decide what the changes do.
    pub declared_type: Option<String>,
    pub acceptance: Vec<String>,
    pub changes: Vec<Change>,
    pub depends_on: Vec<usize>,
    pub span: Span,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change {
    pub file: String,
    pub edit: Edit,
    /// How many equal changes of the plan come before it.
    pub repeat: usize,
    pub line: usize,
    /// Whether its task has acceptance commands.
    #[serde(skip)]
    pub has_acceptance: bool,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// An empty `after` removes the text.
    Replace {
        before: String,
        after: String,
        all: bool,
    },
    Create {
        content: String,
        overwrite: bool,
    },
    Append {
        text: String,
    },
}

/// Something wrong at a place in a plan.
#[derive(Debug)]
pub struct Problem {
    pub error: Error,
    pub span: Span,
}

impl EditPlan {
    /// Reads Markdown or TOML, by the file's extension. Fails with every problem that the plan has.
    pub fn read(plan_path: &str, text: &str) -> Result<Self, Vec<Problem>> {
        let mut draft = assemble::Draft::default();
        if path::is_markdown(plan_path) {
            markdown::read(text, &mut draft)
        } else {
            toml_form::read(text, &mut draft)
        }
        draft.finish(plan_path, &Lines::new(text))
    }

    pub fn find_task(&self, id: &str) -> crate::Result<usize> {
        self.tasks.iter().position(|task| task.id == id).ok_or_else(|| {
            let ids: Vec<&str> = self.tasks.iter().map(|task| task.id.as_str()).collect();
            let hint = format!("Its tasks are: {}", crate::text::prose::shorten(&ids.join(", "), 300));
            Error::new(crate::ErrorCode::NotFound, format!("the plan has no task {id}"))
                .in_file(&self.path)
                .hint(hint)
        })
    }
}

impl Task {
    /// Why planc cannot apply it.
    pub fn skip_reason(&self) -> Option<&'static str> {
        match self.declared_type.as_deref() {
            Some("manual") => Some("manual"),
            _ => self.changes.is_empty().then_some("no changes"),
        }
    }

    /// Stands for its acceptance commands in the records of a pass, which other commands cannot use.
    pub fn acceptance_key(&self) -> String {
        crate::text::hash::sha256(self.acceptance.join("\0"))[..16].to_owned()
    }

    /// The changes that planc applies.
    pub fn automatic_changes(&self) -> &[Change] {
        if self.skip_reason().is_some() { &[] } else { &self.changes }
    }
}

impl Edit {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Replace { after, .. } if after.is_empty() => "delete",
            Self::Replace { .. } => "replace",
            Self::Create { .. } => "create",
            Self::Append { .. } => "append",
        }
    }

    /// The text that it takes away, and the text that it puts there.
    fn texts(&self) -> (&str, &str) {
        match self {
            Self::Replace { before, after, .. } => (before, after),
            Self::Create { content: new, .. } | Self::Append { text: new } => ("", new),
        }
    }

    /// Whether it leaves what it looks for, and so could be made again and again.
    fn is_insertion(&self) -> bool {
        let (old, new) = self.texts();
        !matches!(self, Self::Create { .. })
            && new.len() > old.len()
            && new.contains(matching::without_final_newline(old))
    }
}
