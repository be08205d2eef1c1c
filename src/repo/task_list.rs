//! Reads a plan's tasks from the project, and writes its ticks back.

use super::project::{self, Project};
use super::transaction::{self, Writer};
use crate::plan::list::{NewTexts, Surroundings, TaskList, own_files};
use crate::plan::ralph::STATE_FILE;
use crate::plan::tasks::Voucher;
use crate::text::{date, path};
use crate::{Error, Result};

pub fn read(project: &Project, name: &str) -> Result<TaskList> {
    parse(project, name, project.read_text(name)?)
}

/// A version of the plan that is not the file's.
pub fn parse(project: &Project, name: &str, text: String) -> Result<TaskList> {
    within(project, |around| TaskList::read(name, text, around))
}

/// For a plan that is to be ticked.
pub fn require_inside(name: &str) -> Result<()> {
    if project::is_outside(name) {
        return Err(Error::refused("the plan is outside the project").in_file(name).hint(
            "Its ticks could not be committed with the work. Copy it into this project, or run planc in its own.",
        ));
    }
    Ok(())
}

/// Brings the list up to the file as it reads now.
pub fn refresh(project: &Project, list: &mut TaskList) -> Result<()> {
    within(project, |around| list.refresh(project.read_text(&list.name)?, around))
}

/// The files as a tick made today would leave them. None is written.
pub fn tick(project: &Project, list: &mut TaskList, index: usize, voucher: Voucher) -> Result<NewTexts> {
    within(project, |around| list.tick(index, voucher, date::today(), around))
}

/// Writes all of the files or none.
pub fn save(writer: &Writer, mut files: NewTexts) -> Result<()> {
    match files.pop() {
        Some((name, text)) if files.is_empty() => writer.write(&name, text),
        last => {
            let replacements =
                files.into_iter().chain(last).map(|(name, text)| writer.replacement(&name, text));
            writer.commit(&replacements.collect::<Result<Vec<_>>>()?)
        }
    }
}

/// Whether a change to a file is work. Another spec's loop state is none.
pub fn is_work(plan: &str) -> impl Fn(&str) -> bool + use<> {
    let own = own_files(plan);
    // A kill can leave planc's own folder before it ignores itself.
    move |file| {
        !transaction::is_own(file)
            && path::file_name(file) != STATE_FILE
            && !own.iter().any(|own| own == file)
    }
}

fn within<T>(project: &Project, work: impl FnOnce(Surroundings<'_>) -> T) -> T {
    work(Surroundings { settings: &project.settings, read: &|name| project.read_optional(name) })
}
