//! The commands by which a project checks itself.

use serde::Serialize;

/// What a project's command checks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub enum Kind {
    /// The layout of the code.
    Format,
    /// Likely faults, without running the code.
    Lint,
    /// The types alone.
    Typecheck,
    /// That the project compiles or bundles.
    Build,
    /// Behaviour, by the project's tests.
    Test,
    /// The whole product, from outside.
    #[serde(rename = "E2E")]
    EndToEnd,
}

/// A command by which the project checks itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct QualityCommand {
    /// What it checks.
    pub kind: Kind,
    /// A line of shell, for the project root.
    pub command: String,
    /// The file that names it.
    pub source: String,
}

impl QualityCommand {
    pub(crate) fn new(kind: Kind, command: impl Into<String>, source: impl Into<String>) -> Self {
        Self { kind, command: command.into(), source: source.into() }
    }
}

/// The Verify of a generated task in a project with no check. It fails only on conflict markers and stray
/// white space, so no tick rests on it.
pub const LAST_RESORT: &str = "git diff --check";
