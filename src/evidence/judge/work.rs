//! What shows, whatever the checks say, that a change is not the work that its task asks for.

use crate::evidence::change::{Change, ChangedFile};
use crate::evidence::split::Part;
use crate::evidence::strays::is_named_as_secret;
use crate::evidence::substance::{self, Substance};
use crate::evidence::verdict::{Cause, Refusal, listed};
use crate::plan::list::{Kind, Task, is_meant};
use crate::plan::paths::Paths;
use crate::repo::git::Git;
use crate::text::path;
use crate::{Project, Result};

/// Asked before the checks run, since they may leave files of their own.
pub fn shortfall(project: &Project, task: &Task, change: &Change) -> Result<Option<Refusal>> {
    if let Some(submodule) = change.dirty_submodules.first() {
        return Ok(Some(Refusal::faulty(format!(
            "there is uncommitted work inside the submodule {submodule}, which no commit here would hold"
        ))));
    }
    if task.kind != Kind::Change {
        return Ok(None);
    }
    let work: Vec<&ChangedFile> =
        change.files.iter().filter(|file| hollowness(task, file).is_none()).collect();
    let is_done_to = |named: &String| work.iter().any(|file| is_equivalent(named, &file.path));
    let untouched: Vec<&str> =
        task.files_to_change.iter().filter(|it| !is_done_to(it)).map(String::as_str).collect();
    let has_missed_all = !untouched.is_empty() && untouched.len() == task.files_to_change.len();
    let is_due = |name: &&str| {
        has_missed_all || (task.files_to_create.iter().any(|it| it == name) && !is_named_as_secret(name))
    };
    let present: Vec<&str> =
        untouched.iter().copied().filter(is_due).filter(|it| project.path(it).exists()).collect();
    let ignored =
        if present.is_empty() { Vec::new() } else { Git::at(&project.root).untracked_and_ignored(&present) };
    let mut hollow = change.files.iter().filter_map(|file| Some((file, hollowness(task, file)?)));
    let hollow = hollow.find(|(file, _)| work.is_empty() || (has_missed_all && task.changes(&file.path)));
    let subject = if untouched.is_empty() { "the project".to_owned() } else { listed(&untouched) };
    Ok(Some(if !ignored.is_empty() {
        Refusal::faulty(format!("git ignores {}, so that work would be in no commit", listed(&ignored)))
    } else if let Some((file, what)) = hollow {
        Refusal::faulty(format!("the change to {} is only {what}, which is no work", file.path))
    } else if work.is_empty() {
        Refusal::new(Cause::Idle, format!("the task is to change {subject}, and nothing has changed"))
    } else if let Some(file) = missing_file(project, task)? {
        Refusal::faulty(format!("the task is to create {file}, which is not there"))
    } else if has_missed_all {
        let changed: Vec<&str> = change.paths().collect();
        Refusal::faulty(format!("the task is to change {subject}, and only {} changed", listed(&changed)))
    } else {
        return Ok(None);
    }))
}

/// Asked where nothing is proven: a note somewhere is no work on a task that does not speak of documents.
pub(super) fn only_documents(task: &Task, change: &Change) -> Option<Refusal> {
    let is_a_note = |file: &ChangedFile| {
        let is_data = task.files.is_empty() && may_be_data(&file.path);
        (matches!(file.part, Part::Document) && !is_data && !task.mentions(&file.path))
            || hollowness(task, file).is_some()
    };
    let is_refused = task.kind == Kind::Change && !task.leeway.documents && !change.files.is_empty();
    (is_refused && change.files.iter().all(is_a_note)).then(|| {
        let changed: Vec<&str> = change.paths().collect();
        Refusal::faulty(format!("only notes changed, which the task does not ask for: {}", listed(&changed)))
    })
}

/// Programs read plain text files too.
fn may_be_data(file: &str) -> bool {
    let name = path::stem(file).to_lowercase();
    path::extension(file) == "txt"
        && !["note", "todo", "log", "readme"].iter().any(|word| name.contains(word))
}

/// What a file's change consists of, where that is no work on this task.
fn hollowness(task: &Task, file: &ChangedFile) -> Option<&'static str> {
    let [old, new] = file.bytes();
    // These do their job by being there.
    let is_marker = || {
        let name = path::file_name(&file.path);
        file.is_new
            && (name.starts_with(['.', '_']) || name == "py.typed" || matches!(file.part, Part::Document))
    };
    let is_empty = new.is_some_and(|bytes| bytes.trim_ascii().is_empty());
    let is_same_text = old == new;
    match substance::of(&file.path, old, new) {
        _ if is_same_text || (is_marker() && task.changes(&file.path)) => None,
        Substance::Real => None,
        Substance::OnlyComments if is_empty => (!task.leeway.stubs).then_some("an empty file"),
        Substance::OnlyComments => {
            (!task.leeway.comments && !task.leeway.stubs).then_some("comments or blank lines")
        }
        Substance::Stub => (!task.leeway.stubs).then_some("a stub"),
        Substance::SkippedTest => (!task.leeway.stubs).then_some("a skipped test"),
    }
}

/// The file itself, its namesake in another folder or language, or the folder that it became.
fn is_equivalent(named: &str, changed: &str) -> bool {
    let stem = path::stem(named);
    let is_a_note = |name: &str| ["md", "txt", "log"].contains(&path::extension(name));
    let is_namesake = || path::stem(changed) == stem || path::file_name(path::parent(changed)) == stem;
    is_meant(named, changed) || (!stem.is_empty() && is_a_note(named) == is_a_note(changed) && is_namesake())
}

/// A file that the task is to create, and that is not there under that or a plainly equivalent path.
fn missing_file<'t>(project: &Project, task: &'t Task) -> Result<Option<&'t str>> {
    let Some(top) = project.git_top() else {
        return Ok(None);
    };
    let is_absent = |file: &&str| !project.path(file).exists() && !top.join(file).exists();
    let absent: Vec<&str> = task.files_to_create.iter().map(String::as_str).filter(is_absent).collect();
    if absent.is_empty() {
        return Ok(None);
    }
    let git = Git::at(&project.root);
    let (paths, ignored) = (Paths::of_tree(git.listed_files()?), git.ignored_among(&absent));
    Ok(absent.into_iter().find(|file| {
        !paths.has_equivalent(file) && !paths.is_in_submodule(file) && !ignored.iter().any(|it| it == file)
    }))
}
