//! The files that a plan's open tasks name.

use foldhash::HashSet;

use crate::plan::paths::names;
use crate::plan::tasks::{Act, Scope, TaskPlan};
use crate::text::{Span, path};

/// The files that one open task names.
#[derive(Debug)]
pub(super) struct Promise {
    pub task: String,
    pub files: Vec<Named>,
}

#[derive(Debug)]
pub(super) struct Named {
    pub path: String,
    pub span: Span,
    pub act: Act,
    /// No ticked task names it, nor any earlier one, so its arrival speaks for this task.
    pub is_own: bool,
}

/// Where few tasks name a file and none is ticked, the boxes only list criteria, so the whole text counts as one task.
pub(super) fn of(plan: &TaskPlan<'_>) -> Vec<Promise> {
    let (open, done): (Vec<_>, Vec<_>) = plan.units.iter().partition(|unit| !plan.is_done(unit));
    let spans = done.iter().flat_map(|unit| &unit.scope).map(|blocks| plan.outline.span_of(blocks.clone()));
    let mut seen: HashSet<&str> =
        spans.flat_map(|span| plan.outline.paths(span)).map(|(_, file)| file).collect();
    seen.extend(seen.iter().map(|file| path::file_name(file)).collect::<Vec<_>>());
    let promises: Vec<Promise> =
        open.iter().map(|unit| promise(plan, &unit.id, &unit.scope, &mut seen)).collect();
    let with_files = promises.iter().filter(|promise| !promise.files.is_empty()).count();
    if plan.done_count() == 0 && (plan.has_steps || with_files == 0 || with_files * 4 < promises.len()) {
        return vec![promise(plan, "", &vec![plan.outline.all()], &mut HashSet::default())];
    }
    promises
}

fn promise<'a>(plan: &TaskPlan<'a>, task: &str, scope: &Scope, seen: &mut HashSet<&'a str>) -> Promise {
    let mut here = HashSet::default();
    let mentions =
        plan.mentions(scope).into_iter().filter(|it| names::is_one_file(it.path) && here.insert(it.path));
    let named = mentions.map(|it| {
        let is_own = seen.insert(it.path);
        // A later task may call the file by its bare name.
        seen.insert(path::file_name(it.path));
        Named { path: it.path.to_owned(), span: it.span, act: it.act, is_own }
    });
    Promise { task: task.to_owned(), files: named.collect() }
}
