//! The tools that keep plans in a form of their own. Each is one file here, and one line in [`ALL`].
//!
//! A tool whose tasks are no Markdown boxes gives a [`Listing`], which is translated into a checklist. So every
//! command, and the readers of checks and files, see one kind of plan. A tool that does use boxes only says where
//! they stand and what else it knows of them.

mod backlog;
mod bmad;
mod conductor;
mod cursor;
mod fields;
mod gsd;
mod json_tasks;
mod listing;
mod ralph;
mod task_master;
mod translation;

pub use listing::{Entry, Listing, Status};
pub use translation::Translation;

use super::{Scope, TaskPlan};
use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::text::outline::Outline;

const ALL: [&dyn Format; 7] = [
    &backlog::Backlog,
    &bmad::Bmad,
    &conductor::Conductor,
    &cursor::Cursor,
    &gsd::Gsd,
    &ralph::Ralph,
    &task_master::TaskMaster,
];

/// What is particular to one tool.
pub trait Format: Sync {
    /// Its `dialect` in JSON.
    fn name(&self) -> &'static str;

    /// The plan that this path is, or is a part of. Every file of a project is asked about, so it must be quick.
    fn plan_of<'p>(&self, path: &'p str) -> Option<&'p str>;

    /// Whether a file is one of its other papers, which is no plan whatever its name.
    fn sets_aside(&self, _path: &str) -> bool {
        false
    }

    /// Whether a plan is a folder, with a file for each task.
    fn is_a_folder(&self) -> bool {
        false
    }

    /// Its tasks, unless they are the boxes of a Markdown file.
    fn list(&self, _plan: &str, _files: &dyn Files) -> Result<Option<Listing>> {
        Ok(None)
    }

    /// The part of a Markdown file whose boxes are tasks. `None` leaves the file to be read as any checklist.
    fn boxes_in(&self, _plan: &str, _outline: &Outline<'_>) -> Option<Scope> {
        None
    }

    /// Adds what the tool knows of those boxes.
    fn refine(&self, _plan: &mut TaskPlan<'_>, _files: &dyn Files) -> Result<()> {
        Ok(())
    }

    /// The other files in which the tool keeps a plan's progress, whether they exist or not.
    fn companions(&self, _plan: &str) -> Vec<String> {
        Vec::new()
    }

    /// What else the tool writes once `boxes` are ticked. `texts` holds the ticks themselves.
    fn after_ticking(
        &self,
        _plan: &TaskPlan<'_>,
        _boxes: &[usize],
        _files: &dyn Files,
        _texts: &mut NewTexts,
    ) -> Result<()> {
        Ok(())
    }
}

/// The format of the plan that has this name.
pub fn of(plan: &str) -> Option<&'static dyn Format> {
    ALL.into_iter().find(|format| format.plan_of(plan) == Some(plan))
}

/// The plan of some tool that a path is, or is a part of.
pub fn plan_of(path: &str) -> Option<&str> {
    ALL.into_iter().find_map(|format| format.plan_of(path))
}

/// Whether a plan is a folder, with a file for each task.
pub fn is_a_folder(plan: &str) -> bool {
    of(plan).is_some_and(Format::is_a_folder)
}

/// Whether some tool keeps this file, and not as a plan.
pub fn is_set_aside(path: &str) -> bool {
    ALL.iter().any(|format| format.sets_aside(path))
}
