//! The draft: all of a spec that needs thought. The doc comments here are what an agent reads in its schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A spec's requirements, stories, design and tasks. Keep every text short, and no wider than the goal.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    /// One or two sentences.
    pub goal: String,
    pub constraints: Vec<String>,
    /// Practice from outside the repository that bears on the goal.
    pub external_findings: Vec<String>,
    /// Patterns in the repository to follow, beyond what planc found, each with its file.
    pub internal_findings: Vec<String>,
    /// Rules that the work must not break.
    pub principles: Vec<String>,
    /// Numbered US-1, US-2, … in order.
    pub stories: Vec<Story>,
    /// Numbered FR-1, FR-2, … in order. Each needs a task.
    pub requirements: Vec<Requirement>,
    /// Numbered NFR-1, NFR-2, … in order.
    pub non_functional: Vec<NonFunctional>,
    /// Risks, and all that is not known. Never invent an answer.
    pub open_questions: Vec<String>,
    pub dependencies: Vec<String>,
    pub out_of_scope: Vec<String>,
    /// Components, data flow and key decisions.
    pub design: Vec<DesignPoint>,
    /// In order, with at least one in each of the four phases.
    pub tasks: Vec<DraftTask>,
    /// What phase 1 leaves rough.
    pub shortcuts: Vec<String>,
    /// What phase 2 must put right.
    pub todos: Vec<String>,
    /// For whoever carries the tasks out.
    pub learnings: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Story {
    pub title: String,
    pub as_a: String,
    pub i_want: String,
    pub so_that: String,
    /// Those of story 1 are numbered AC-1.1, AC-1.2, ….
    pub criteria: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub text: String,
    pub priority: Priority,
    /// How to see that it is met.
    pub acceptance: String,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub enum Priority {
    High,
    Medium,
    Low,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NonFunctional {
    pub text: String,
    pub metric: String,
    pub target: String,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DesignPoint {
    /// A few words, by which tasks refer to it.
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DraftTask {
    /// 1: make it work. 2: refactoring. 3: testing. 4: quality gates.
    pub phase: u8,
    pub kind: TaskKind,
    pub title: String,
    /// Exact steps.
    pub steps: Vec<String>,
    /// The files that it changes.
    pub files: Vec<DraftFile>,
    pub done_when: String,
    /// One line of shell that exits 0 only when the task is done, changes nothing and ends by itself.
    pub verify: String,
    /// For the task that adds tests of new behaviour: it is done only when they fail without the code of the
    /// tasks before it.
    pub must_be_proven: bool,
    /// A conventional commit message, such as `feat(api): limit requests`.
    pub commit: Option<String>,
    /// Ids such as FR-1, NFR-1, US-1 or AC-1.1.
    pub requirements: Vec<String>,
    /// Names of design points.
    pub design: Vec<String>,
}

/// `work` needs files and a commit, and is ticked only with a real change. A `checkpoint` may change nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaskKind {
    #[default]
    Work,
    Checkpoint,
    PullRequest,
}

/// A file that a task changes or creates.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DraftFile {
    /// Relative to the project root.
    pub path: String,
    /// Whether the task creates it.
    #[serde(default)]
    pub is_new: bool,
}
