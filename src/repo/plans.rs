//! Reads the candidates that turn out to be plans, side by side.

use rayon::prelude::*;

use super::find::{self, Candidate};
use super::project::Project;
use crate::Result;
use crate::plan::tasks::{Dialect, TaskPlan};
use crate::text::path;

/// Maps each plan, in order. A file that cannot be read gives an error and hides no other.
pub fn map<T: Send>(
    project: &Project,
    candidates: &[Candidate],
    visit: impl Fn(&TaskPlan<'_>) -> T + Sync,
) -> Vec<Result<T>> {
    let read = |candidate: &Candidate| {
        if find::is_toml(&candidate.name) && !candidate.is_named {
            return Ok(None);
        }
        let text = project.read_text(&candidate.name)?;
        let plan = TaskPlan::read(&candidate.name, &text, &project.settings)?;
        Ok((candidate.is_named || is_a_plan(project, &plan)).then(|| visit(&plan)))
    };
    match candidates {
        [one] => read(one).transpose().into_iter().collect(),
        _ => candidates.par_iter().filter_map(|candidate| read(candidate).transpose()).collect(),
    }
}

/// Leaves out notes that only have a plan's name, and the other checklists of a spec's folder.
pub fn is_a_plan(project: &Project, plan: &TaskPlan<'_>) -> bool {
    let is_beside_tasks = || {
        path::file_name(plan.path) != "tasks.md"
            && project.path(&path::join(path::parent(plan.path), "tasks.md")).exists()
    };
    let is_spec_folder =
        || path::parent(plan.path).split('/').any(|folder| ["specs", "changes"].contains(&folder));
    plan.dialect == Dialect::ExecPlan
        || find::is_in_plan_folder(project, plan.path)
        || (is_spec_folder() && path::file_name(plan.path) == "tasks.md")
        || (!plan.items.is_empty()
            && !(is_spec_folder() && (path::stem(plan.path) == "plan" || is_beside_tasks())))
}

/// Whether a file is a plan, wherever it was found.
pub fn is_plan_file(project: &Project, name: &str) -> bool {
    let text = project.read_text(name).unwrap_or_default();
    find::may_be_a_plan(project, name, "")
        && TaskPlan::read(name, &text, &project.settings)
            .is_ok_and(|plan| !plan.items.is_empty() && is_a_plan(project, &plan))
}

/// Whether a Markdown file is an edit plan: it has before/after changes under task ids, and no boxes.
pub fn is_markdown_edit_plan(plan: &TaskPlan<'_>) -> bool {
    plan.items.is_empty() && crate::plan::edits::has_edit_tasks(&plan.outline)
}
