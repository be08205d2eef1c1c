//! Reads a plan's tasks from the project, and writes its ticks back.

use super::git::{Git, Objects};
use super::plan_files::PlanFiles;
use super::project::Project;
use super::transaction::{self, Writer};
use crate::plan::list::{self, Task, TaskList};
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::ralph::STATE_FILE;
use crate::plan::tasks::TickedBy;
use crate::plan::tasks::formats;
use crate::text::{date, path};
use crate::{Error, Result};

pub fn read(project: &Project, name: &str) -> Result<TaskList> {
    TaskList::read(name, &PlanFiles::now(project))
}

/// The plan as a commit has it.
pub fn read_at(project: &Project, name: &str, objects: &Objects, commit: &str) -> Result<TaskList> {
    TaskList::read(name, &PlanFiles::at(project, objects, commit))
}

/// A plan in another checkout of this repository would keep its open boxes there.
pub fn require_no_other_checkouts(project: &Project, name: &str) -> Result<()> {
    let folder = project.path(path::parent(name));
    if path::is_outside(name)
        && project.is_in_git()
        && folder.is_dir()
        && Git::at(&project.root).shares_history_with(&folder)
    {
        let error = Error::refused("the plan is outside the project, in another checkout of its repository");
        return Err(error.in_file(name).hint("Name this checkout's copy, or run planc in that one."));
    }
    Ok(())
}

/// Brings the list up to the files as they read now.
pub fn refresh(project: &Project, list: &mut TaskList) -> Result<()> {
    list.refresh(&PlanFiles::now(project))
}

/// The files as a tick made today would leave them. None is written.
pub fn tick(project: &Project, list: &mut TaskList, index: usize, ticked_by: TickedBy) -> Result<NewTexts> {
    list.tick(index, ticked_by, date::today(), &PlanFiles::now(project))
}

/// The trailers that link a commit to a task. `of_plan` are the plan's own, where it has any.
pub fn trailers(plan: &str, of_plan: Option<&str>, task: &Task) -> String {
    let name = super::git::trailers::name_in_commits(plan);
    let of_plan = of_plan.map_or_else(|| format!("Plan: {name}"), |lines| lines.replace(plan, &name));
    let fingerprint = task.fingerprint.iter().map(|it| format!("\nTask-hash: {it}"));
    format!("{of_plan}\nTask: {}{}", crate::text::prose::one_line(&task.id), fingerprint.collect::<String>())
}

/// The plan's files and their companions, whether they exist or not.
pub fn own_files(project: &Project, plan: &str) -> Vec<String> {
    let (is_own, files) = (list::is_own_file(plan), PlanFiles::now(project));
    let within = |name: String| if formats::is_a_folder(&name) { files.names_in(&name) } else { vec![name] };
    list::own_files(plan).into_iter().flat_map(within).filter(|file| is_own(file)).collect()
}

/// Writes all of the files or none.
pub fn save(writer: &Writer, mut files: NewTexts) -> Result<()> {
    match files.pop() {
        Some((name, text)) if files.is_empty() => writer.write(&name, text),
        None => Ok(()),
        last => {
            let replacements =
                files.into_iter().chain(last).map(|(name, text)| writer.replacement(&name, text));
            writer.commit(&replacements.collect::<Result<Vec<_>>>()?)
        }
    }
}

/// Gives files their earlier texts again, and removes those that had none.
pub fn restore(project: &Project, earlier: Vec<(String, Option<String>)>) -> Result<()> {
    let writer = Writer::lock(project)?;
    let replacement = |(name, text): (String, Option<String>)| {
        text.map_or_else(|| writer.removal(&name), |text| writer.replacement(&name, text))
    };
    writer.commit(&earlier.into_iter().map(replacement).collect::<Result<Vec<_>>>()?)
}

/// Whether a change to a file is work. Another spec's loop state is none.
pub fn is_work(plan: &str) -> impl Fn(&str) -> bool + use<> {
    let is_own = list::is_own_file(plan);
    // A kill can leave planc's own folder before it ignores itself.
    move |file| !transaction::is_own(file) && path::file_name(file) != STATE_FILE && !is_own(file)
}
