//! What planc finds out before a spec is drafted.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Goal, GoalType};
use crate::plan::quality::{Kind, QualityCommand};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Findings {
    pub name: String,
    pub goal: Goal,
    pub goal_type: GoalType,
    /// The word of the goal that decided its type.
    pub decided_by: Option<String>,
    /// For a fix.
    pub reality_check: Option<RealityCheck>,
    pub quality_commands: Vec<QualityCommand>,
    #[serde(flatten)]
    pub exploration: Exploration,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Exploration {
    /// Languages and manifests, in words.
    pub stack: Vec<String>,
    pub test_layout: Option<String>,
    /// The most relevant first.
    pub files: Vec<RelevantFile>,
    /// For each of the goal's requirements, the files that match it best.
    pub files_by_requirement: Vec<Vec<RelevantFile>>,
    /// For each of the goal's requirements, the files that it says to create.
    pub new_files_by_requirement: Vec<Vec<String>>,
    /// The project's instructions for contributors.
    pub guides: Vec<String>,
    /// Where tests of the most relevant file belong.
    pub test_file: Option<super::DraftFile>,
    /// The goal's words that no file holds.
    pub unmatched_terms: Vec<String>,
    /// The language with the most files.
    #[serde(skip)]
    pub language: Option<&'static str>,
    /// A free path for the work, should no file match the goal.
    #[serde(skip)]
    pub unused_source_name: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RelevantFile {
    pub path: String,
    /// The line that matches best.
    pub line: usize,
    pub origin: Origin,
    pub why: String,
    pub definitions: Vec<Definition>,
    pub is_test: bool,
}

/// What pointed to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Failure,
    /// It is named like a test that failed.
    FailingTest,
    Goal,
    Search,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Definition {
    pub name: String,
    pub line: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RealityCheck {
    /// Null where the project has no command that could show the fault.
    pub command: Option<String>,
    /// Null where it did not end by itself.
    pub exit_code: Option<i32>,
    /// How it ended, in words.
    pub ending: String,
    pub reproduced: bool,
    pub output: String,
    pub key_errors: Vec<String>,
}

impl Findings {
    /// The first of these kinds that the project has.
    pub fn command(&self, kinds: &[Kind]) -> Option<&str> {
        command(&self.quality_commands, kinds)
    }
}

pub(super) fn command<'c>(commands: &'c [QualityCommand], kinds: &[Kind]) -> Option<&'c str> {
    kinds
        .iter()
        .find_map(|&kind| commands.iter().find(|command| command.kind == kind))
        .map(|found| found.command.as_str())
}
