//! What `planc.toml` can say.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::section_kind::SectionKind;
use crate::text::source;
use crate::{Error, Result};

#[derive(Debug, Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Folders that hold plans, relative to the project root.
    pub plans_dirs: Vec<String>,
    /// The checks of a task that states none.
    pub default_verify: Vec<String>,
    /// The least grade on which a change to code is ticked.
    pub require: Option<Requirement>,
    /// The subject of a task's commit where the plan gives none, with `{id}`, `{title}` and `{type}`.
    pub commit_subject: Option<String>,
    /// The commands that make a fresh lane ready for work, in place of the lock file's own.
    pub setup: Option<Commands>,
    /// Further headings for the sections of an ExecPlan.
    pub headings: BTreeMap<SectionKind, Vec<String>>,
    /// The level of a rule, by its code.
    pub rules: BTreeMap<String, Level>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Info,
    Warn,
    Error,
}

/// The least grade on which a change to code is accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Requirement {
    /// There is a real change, and nothing got worse.
    #[cfg_attr(feature = "cli", value(help = None))]
    Checked,
    /// A test fails without the change, and passes with it.
    #[cfg_attr(feature = "cli", value(help = None))]
    Proven,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected a command, or a list of commands")]
pub enum Commands {
    One(String),
    Several(Vec<String>),
}

impl Commands {
    pub fn to_vec(&self) -> Vec<String> {
        match self {
            Self::One(command) => vec![command.clone()],
            Self::Several(commands) => commands.clone(),
        }
    }
}

impl Settings {
    /// Whether a change to code must be proven. A flag beats the settings.
    pub fn requires_proof(&self, flag: Option<Requirement>) -> bool {
        flag.or(self.require) == Some(Requirement::Proven)
    }

    pub fn parse(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| toml_error(text, &error))
    }
}

pub(crate) fn toml_error(text: &str, error: &toml::de::Error) -> Error {
    Error::invalid(error.message()).at_line(source::line_of(text, error.span().map_or(0, |span| span.start)))
}
