//! `planc review`: a few lines of checked fact in place of raw reviews and an agent's own claims.
//! Each mode writes one file in the plan's folder, and touches nothing else there.

pub mod consensus;
pub mod exploration;
pub mod gate;
pub mod receipt;

use std::path::Path;

use crate::agent::Failure;
pub use crate::plan::review::steps::StepId;
use crate::plan::review::steps::{Step, StepPlan};
use crate::repo::progress::{Event, Observer};
use crate::repo::transaction::Writer;
use crate::text::{json, path};
use crate::{Error, ErrorCode, Project, Result};

const PLAN_FILE: &str = "plan.json";

/// The folder of the plan under review.
struct Folder<'p> {
    project: &'p Project,
    name: String,
}

impl<'p> Folder<'p> {
    fn open(project: &'p Project, argument: &Path) -> Result<Self> {
        let name = project.locate_folder(argument);
        if !project.path(&name).is_dir() {
            return Err(Error::new(ErrorCode::NotFound, "there is no such folder").in_file(name));
        }
        Ok(Self { project, name })
    }

    fn name_of(&self, file: &str) -> String {
        path::join(&self.name, file)
    }

    fn absolute(&self, file: &str) -> String {
        self.project.path(&self.name_of(file)).to_string_lossy().into_owned()
    }

    fn read(&self, file: &str) -> Result<Option<String>> {
        self.project.read_optional(&self.name_of(file))
    }

    fn modified(&self, file: &str) -> Option<std::time::SystemTime> {
        self.project.path(&self.name_of(file)).metadata().and_then(|metadata| metadata.modified()).ok()
    }

    fn plan(&self) -> Result<Option<StepPlan>> {
        self.read(PLAN_FILE)?
            .map(|text| json::parse(&text).map_err(|error| error.in_file(self.name_of(PLAN_FILE))))
            .transpose()
    }

    /// `None` where there is no plan.
    fn step<'s>(&self, plan: Option<&'s StepPlan>, id: StepId) -> Result<Option<&'s Step>> {
        let missing =
            || Error::invalid(format!("steps: there is no step {id}")).in_file(self.name_of(PLAN_FILE));
        plan.map(|plan| plan.steps.iter().find(|step| step.id == id).ok_or_else(missing)).transpose()
    }

    fn plan_name(&self, plan: Option<&StepPlan>) -> String {
        let own = || path::file_name(&self.project.path(&self.name).to_string_lossy()).to_owned();
        crate::text::prose::one_line(&plan.and_then(|plan| plan.name.clone()).unwrap_or_else(own))
    }

    /// Returns the file's absolute path.
    fn write(&self, file: &str, text: String) -> Result<String> {
        let (writer, name) = Writer::for_output(self.project, &self.name_of(file))?;
        writer.write(&name, text).map(|()| self.absolute(file))
    }
}

/// The rules' own reading stands where an agent fails, so only an interruption ends the command.
fn answer_or_warning<T>(answer: Result<T, Failure>, observer: Observer<'_>) -> Result<Option<T>> {
    match answer.map_err(Failure::into_error) {
        Ok(answer) => Ok(Some(answer)),
        Err(error) if error.code == ErrorCode::Interrupted => Err(error),
        Err(error) => {
            observer(Event::Warning(&format!("{error}; the digest is made without it")));
            Ok(None)
        }
    }
}
