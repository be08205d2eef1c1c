//! What the readers of plans need from their project.

use super::settings::Settings;
use crate::{ErrorCode, Result};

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
