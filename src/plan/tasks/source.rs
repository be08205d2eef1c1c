//! A task plan as it is stored, whichever tool wrote it.

use super::TaskPlan;
use super::formats::{self, Translation};
use crate::plan::project_files::Files;
use crate::text::path;
use crate::{Error, Result};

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
