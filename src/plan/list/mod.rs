//! A plan of any format as a list of tasks to be scheduled, done and ticked.

mod companions;
mod edits;
mod leeway;
mod markdown;
mod spec;
mod subject;
mod task;

use jiff::civil::Date;

pub use super::schedule::{Place, Schedule, State};
pub use companions::{CURRENT_SPEC, is_own_file, own_files, with_notes};
pub use leeway::Leeway;
pub use subject::{Scope, SubjectStyle};
pub use task::{Kind, Task, is_meant};

use super::tasks::TickedBy;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::tasks::Source;
use crate::text::path;
use crate::{Error, ErrorCode, Result};

/// One plan. Its tasks are known by their index.
pub struct TaskList {
    pub name: String,
    format: Box<dyn Tasks>,
}

/// What a plan says of all its tasks.
#[derive(Debug, Clone, Default)]
pub struct Overview {
    /// Its goal and constraints, in its own words.
    pub goal: String,
    /// The trailers that link a commit to it, where they are not just `Plan:`.
    pub trailers: Option<String>,
    pub is_abandoned: bool,
}

/// What is particular to one kind of plan. Those of other tools are all [task plans](super::tasks::formats).
trait Tasks: Send {
    /// The text of its file, where it rests on nothing else.
    fn text(&self) -> Option<&str> {
        None
    }

    fn overview(&self) -> Overview;

    /// It has nowhere to put a tick, so a task is done once its commit is on the branch.
    fn is_ticked_by_commits(&self) -> bool {
        false
    }

    fn is_an_edit_plan(&self) -> bool {
        false
    }

    /// A task that counts as done because it was called off.
    fn is_cancelled(&self, _index: usize) -> bool {
        false
    }

    /// Why its tool keeps agents from a task.
    fn hold(&self, _index: usize) -> Option<&str> {
        None
    }

    /// Every file that a task names, which costs less to read than the whole task.
    fn files(&self, index: usize) -> Vec<String> {
        self.tasks(&[index]).swap_remove(0).files
    }

    /// Fails where the plan may hold an open task that is not among its tasks.
    fn require_nothing_hidden(&self) -> Result<()> {
        Ok(())
    }

    fn places(&self) -> Vec<Place>;

    fn state(&self, index: usize) -> State;

    fn find(&self, id: &str) -> Option<usize>;

    fn tasks(&self, indices: &[usize]) -> Vec<Task>;

    fn tick(
        &mut self,
        index: usize,
        ticked_by: TickedBy,
        today: Date,
        around: &dyn Files,
    ) -> Result<NewTexts>;
}

impl TaskList {
    /// Fails unless the plan has tasks, and an order in which they can be done.
    pub fn read(name: &str, files: &dyn Files) -> Result<Self> {
        let format = match path::extension(name) {
            "json" if !is_a_task_plan(name) => {
                spec::read(name, files).map_err(|error| error.in_file(name))?
            }
            "toml" => edits::read(name, &files.required(name)?, files)?,
            _ => markdown::read(Source::load(name, files)?, files)?,
        };
        Ok(Self { name: name.to_owned(), format })
    }

    /// Reads the plan again, unless it is known to be the same.
    pub fn refresh(&mut self, files: &dyn Files) -> Result<()> {
        if !self.format.text().is_some_and(|text| files.required(&self.name).is_ok_and(|now| now == text)) {
            *self = Self::read(&self.name, files)?;
        }
        Ok(())
    }

    pub fn is_an_edit_plan(&self) -> bool {
        self.format.is_an_edit_plan()
    }

    pub fn overview(&self) -> Overview {
        self.format.overview()
    }

    pub fn is_ticked_by_commits(&self) -> bool {
        self.format.is_ticked_by_commits()
    }

    pub fn is_cancelled(&self, index: usize) -> bool {
        self.format.is_cancelled(index)
    }

    pub fn hold(&self, index: usize) -> Option<&str> {
        self.format.hold(index)
    }

    pub fn files(&self, index: usize) -> Vec<String> {
        self.format.files(index)
    }

    /// For a caller that is about to call the plan complete.
    pub fn require_nothing_hidden(&self) -> Result<()> {
        self.format.require_nothing_hidden()
    }

    pub fn places(&self) -> Vec<Place> {
        self.format.places()
    }

    pub fn state(&self, index: usize) -> State {
        self.format.state(index)
    }

    pub fn find(&self, id: &str) -> Result<usize> {
        self.format.find(id).ok_or_else(|| {
            Error::new(ErrorCode::NotFound, format!("the plan has no task {id}"))
                .in_file(&self.name)
                .hint("planc run --dry-run shows the ids of the open tasks.")
        })
    }

    /// Files and checks cost far more to read than boxes, so only those asked for are read.
    pub fn tasks(&self, indices: &[usize]) -> Vec<Task> {
        self.format.tasks(indices)
    }

    pub fn task(&self, index: usize) -> Task {
        self.tasks(&[index]).swap_remove(0)
    }

    /// Changes no file: the caller saves the result. Empty where the task has nothing left to tick.
    pub fn tick(
        &mut self,
        index: usize,
        ticked_by: TickedBy,
        today: Date,
        around: &dyn Files,
    ) -> Result<NewTexts> {
        self.format.tick(index, ticked_by, today, around)
    }
}

/// Whether a name is not that of a spec, nor of an edit plan in TOML.
pub fn is_a_task_plan(name: &str) -> bool {
    !["json", "toml"].contains(&path::extension(name)) || super::tasks::formats::of(name).is_some()
}
