//! A task plan as it is stored, whichever tool wrote it, and what it needs from its project.

use super::formats::{self, Translation};
use super::settings::Settings;
use super::tasks::TaskPlan;
use crate::text::path;
use crate::{Error, ErrorCode, Result};

/// The name and the new text of each file that a tick changes.
pub type NewTexts = Vec<(String, String)>;

/// A project's files and commits, as they are now or were at some commit.
pub trait Files: Sync {
    fn settings(&self) -> &Settings;

    /// Fails with [`ErrorCode::NotFound`] where there is no such file.
    fn required(&self, name: &str) -> Result<String>;

    /// A tool's own state, which git may not track, as the user's checkout has it now.
    fn local_text(&self, name: &str) -> Result<Option<String>>;

    /// The paths of what lies right in a folder, in order.
    fn names_in(&self, folder: &str) -> Vec<String>;

    /// The commits that finished a task of this plan, oldest first.
    fn commits(&self, plan: &str) -> Result<Vec<TaskCommit>>;

    fn text(&self, name: &str) -> Result<Option<String>> {
        match self.required(name) {
            Err(error) if error.code == ErrorCode::NotFound => Ok(None),
            other => other.map(Some),
        }
    }
}

/// What a commit's trailers say of the task that it finished.
#[derive(Debug, Clone)]
pub struct TaskCommit {
    pub commit: String,
    pub plan: String,
    pub task: String,
    /// Tells the task from a later one that has taken its id. A commit that is made by hand needs none.
    pub fingerprint: Option<String>,
    /// The grade that it names, as it is written.
    pub evidence: Option<String>,
    /// The earlier tasks that its tests prove too.
    pub proves: Vec<String>,
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// The file's own text, or the translation's checklist.
    pub text: String,
    pub translation: Option<Translation>,
}

impl Source {
    pub fn load(name: &str, files: &dyn Files) -> Result<Self> {
        if let Some(plan) = formats::plan_of(name).filter(|&plan| plan != name) {
            let error = Error::invalid(format!("this is one task of the plan {plan}")).in_file(name);
            return Err(error.hint("Name that folder, and the task by its id."));
        }
        if let Some(format) = formats::of(name)
            && let Some(mut listing) = format.list(name, files).map_err(|error| error.in_file(name))?
        {
            if listing.title.trim().is_empty() {
                path::stem(name).clone_into(&mut listing.title);
            }
            let (translation, text) = Translation::new(format.name(), listing);
            return Ok(Self { name: name.to_owned(), text, translation: Some(translation) });
        }
        Ok(Self { name: name.to_owned(), text: files.required(name)?, translation: None })
    }

    /// The plan as its files have it. See [`TaskPlan::with_commits`] for the rest.
    pub fn parse(&self, files: &dyn Files) -> Result<TaskPlan<'_>> {
        if let Some(translation) = &self.translation {
            return TaskPlan::of_translation(&self.name, &self.text, translation);
        }
        let mut plan = TaskPlan::read(&self.name, &self.text, files.settings())?;
        plan.add_steps();
        if let Some(format) = formats::of(&self.name).filter(|_| plan.dialect.is_a_tools()) {
            format.refine(&mut plan, files)?;
        }
        Ok(plan)
    }

    /// The plan with all its progress.
    pub fn plan(&self, files: &dyn Files) -> Result<TaskPlan<'_>> {
        self.parse(files)?.with_commits(files)
    }
}
