//! Reads the candidates that turn out to be plans, side by side.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use super::find::{self, Candidate};
use super::plan_files::PlanFiles;
use super::project::{self, Project};
use crate::Result;
use crate::plan::execplan::{ExecPlan, Habits, Sections};
use crate::plan::frontmatter::Frontmatter;
use crate::plan::tasks::Source;
use crate::plan::tasks::{Dialect, TaskPlan};
use crate::text::{outline::Outline, path};

/// Maps each plan, in order. A file that cannot be read gives an error and hides no other.
pub fn map<T: Send>(
    project: &Project,
    candidates: &[Candidate],
    visit: impl Fn(&TaskPlan<'_>) -> T + Sync,
) -> Vec<Result<T>> {
    let files = PlanFiles::now(project);
    let read = |candidate: &Candidate| {
        if find::is_toml(&candidate.name) && !candidate.is_named {
            return Ok(None);
        }
        let source = Source::load(&candidate.name, &files)?;
        let plan = source.parse(&files)?;
        let is_one = candidate.is_named || is_a_plan(project, &plan);
        is_one.then(|| plan.with_commits(&files).map(|plan| visit(&plan))).transpose()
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
    let is_spec_folder = || {
        path::parent(plan.path)
            .split('/')
            .any(|folder| ["specs", "changes"].contains(&folder.to_ascii_lowercase().as_str()))
    };
    // `search.progress.md` is the log of `search.md`.
    let is_a_companion = || {
        let of = path::stem(plan.path).rsplit_once('.').map(|(stem, _)| format!("{stem}.md"));
        !plan.has_boxes() && of.is_some_and(|of| project.path(path::parent(plan.path)).join(of).exists())
    };
    plan.dialect == Dialect::ExecPlan
        || plan.dialect.is_a_tools()
        || find::is_in_plan_folder(project, plan.path) && !is_a_companion()
        || (is_spec_folder() && path::file_name(plan.path) == "tasks.md")
        || (plan.has_boxes() && !(is_spec_folder() && (path::stem(plan.path) == "plan" || is_beside_tasks())))
}

/// Whether a file is a plan, wherever it was found.
pub fn is_plan_file(project: &Project, name: &str) -> bool {
    let files = PlanFiles::now(project);
    let holds_one =
        |source: Source| source.parse(&files).is_ok_and(|plan| plan.has_boxes() && is_a_plan(project, &plan));
    find::may_be_a_plan(project, name, "") && Source::load(name, &files).is_ok_and(holds_one)
}

/// Whether a Markdown file is an edit plan: it has before/after changes under task ids, and no boxes.
pub fn is_markdown_edit_plan(plan: &TaskPlan<'_>) -> bool {
    plan.items.is_empty() && crate::plan::edits::has_edit_tasks(&plan.outline)
}

/// So many plans, spread evenly over a folder, show its habits.
const MOST_SIBLINGS: usize = 25;

/// The habits of some folders of ExecPlans.
#[derive(Debug)]
pub struct FolderHabits(HashMap<String, Habits>);

impl FolderHabits {
    pub fn around(&self, plan: &ExecPlan) -> Habits {
        self.0.get(home_of(plan)).copied().unwrap_or(Habits::STANDARD)
    }
}

/// Looks only at the folders in which one of `plans` departs from the standard form. Their other plans are read
/// for it, so that one plan gets the same findings alone as among all; `read` are those at hand.
pub fn habits<'p>(
    project: &Project,
    plans: impl Iterator<Item = &'p ExecPlan>,
    read: &[&ExecPlan],
) -> FolderHabits {
    let folders: BTreeSet<&str> = plans.filter(|plan| !plan.has_the_standard_form()).map(home_of).collect();
    let read: HashMap<&str, &ExecPlan> =
        read.iter().map(|plan| (plan.identity.path.as_str(), *plan)).collect();
    let form_of = |name: &String| {
        let of = |plan: &ExecPlan| plan.is_an_execplan.then(|| Habits::of(plan));
        match read.get(name.as_str()) {
            Some(plan) => of(plan),
            None => {
                let text = project.read_text(name).ok()?;
                let outline = Outline::parse(&text).ok()?;
                let sections = Sections::find(&outline, &project.settings);
                of(&ExecPlan::gist(name, &outline, &Ok(Frontmatter::default()), sections))
            }
        }
    };
    let of_folder = |folder: &str| {
        // At the root, or outside it, the files around a plan are not its siblings.
        let has_siblings = !folder.is_empty() && !project::is_outside(folder);
        let siblings =
            if has_siblings { find::execplans(project, &[folder.to_owned()]).files } else { Vec::new() };
        let sample: Vec<&String> =
            siblings.iter().step_by(siblings.len().div_ceil(MOST_SIBLINGS).max(1)).collect();
        (folder.to_owned(), Habits::of_most(&sample.into_par_iter().filter_map(form_of).collect::<Vec<_>>()))
    };
    FolderHabits(folders.into_iter().map(of_folder).collect())
}

/// The folder of plans in which a plan lies, above any `active/` or `completed/`.
fn home_of(plan: &ExecPlan) -> &str {
    let own = path::parent(&plan.identity.path);
    let mut folders = std::iter::successors(Some(own), |folder| Some(folder.rsplit_once('/')?.0));
    folders.find(|folder| find::is_a_plan_folder(path::file_name(folder))).unwrap_or(own)
}
