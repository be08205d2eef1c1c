//! What planc finds out before a spec is drafted.

use serde::Serialize;

use super::{Goal, GoalType};
use crate::plan::quality::{Kind, QualityCommand};

/// What planc found out about a goal and its project.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Findings {
    /// The spec's name, which is that of its folder.
    pub name: String,
    /// The goal, sorted into its statements.
    pub goal: Goal,
    /// Whether the goal reports a fault or asks for something new.
    pub goal_type: GoalType,
    /// The word of the goal that decided its type.
    pub decided_by: Option<String>,
    /// For a fix.
    pub reality_check: Option<RealityCheck>,
    /// The commands by which the project checks itself.
    pub quality_commands: Vec<QualityCommand>,
    /// What a search of the project's files showed.
    #[serde(flatten)]
    pub exploration: Exploration,
}

/// What a search of the project's files showed.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Exploration {
    /// Languages and manifests, in words.
    pub stack: Vec<String>,
    /// Where the project keeps its tests, in words.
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
    pub(crate) language: Option<&'static str>,
    /// A free path for the work, should no file match the goal.
    #[serde(skip)]
    pub(crate) unused_source_name: Option<String>,
}

/// A file that bears on the goal.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct RelevantFile {
    /// Relative to the project root.
    pub path: String,
    /// The line that matches best.
    pub line: usize,
    /// What pointed to it.
    pub origin: Origin,
    /// The same for a person.
    pub why: String,
    /// Some of the functions, types and constants that it defines.
    pub definitions: Vec<Definition>,
    /// Whether it is a test file.
    pub is_test: bool,
}

/// What pointed to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The reproduction's output names it.
    Failure,
    /// It is named like a test that failed.
    FailingTest,
    /// The goal names it.
    Goal,
    /// It holds words of the goal.
    Search,
}

/// A function, type or constant in a file.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Definition {
    /// As the code spells it.
    pub name: String,
    /// Where it is defined, counted from 1.
    pub line: usize,
}

/// What happened when planc tried to show a fix's fault.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct RealityCheck {
    /// Null where the project has no command that could show the fault.
    pub command: Option<String>,
    /// Null where it did not end by itself.
    pub exit_code: Option<i32>,
    /// How it ended, in words.
    pub ending: String,
    /// Whether the command showed a failure.
    pub reproduced: bool,
    /// An excerpt of what it printed.
    pub output: String,
    /// The lines of its output that name errors.
    pub key_errors: Vec<String>,
}

impl Findings {
    /// The first of these kinds that the project has.
    pub(crate) fn command(&self, kinds: &[Kind]) -> Option<&str> {
        command(&self.quality_commands, kinds)
    }
}

pub(super) fn command<'c>(commands: &'c [QualityCommand], kinds: &[Kind]) -> Option<&'c str> {
    kinds
        .iter()
        .find_map(|&kind| commands.iter().find(|command| command.kind == kind))
        .map(|found| found.command.as_str())
}
