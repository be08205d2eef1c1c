//! Runs one check, and judges its expectation.

use std::fmt;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::process::{self, End, Job};
use crate::repo::progress::{Event, Observer};
use crate::repo::tree::Tree;
use crate::text::prose;
use crate::{Error, Result};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10 * 60);

const LINES_KEPT: usize = 200;

/// What one run of a check showed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CheckRun {
    pub command: String,
    /// Whether it did what the plan expects of it.
    pub passed: bool,
    /// Null where it timed out.
    pub exit_code: Option<i32>,
    /// How it ended, in words.
    pub ending: String,
    /// The last lines of stdout and stderr together.
    pub output: String,
    /// All that it printed, without colour, for reading test results.
    #[serde(skip)]
    pub whole_output: String,
    /// False where its program or its folder is missing.
    pub can_start: bool,
}

/// Announces a check and runs it in `tree`.
pub fn run(tree: &Tree, check: &Check, time_limit: Duration, observer: Observer<'_>) -> Result<CheckRun> {
    process::check_interrupted()?;
    let command = check.to_string();
    observer(Event::Command(&command));
    let mut job = Job::shell(&check.script, &tree.root, time_limit);
    job.command.envs(tree.environment.iter().cloned());
    let finished = job.run().map_err(|cause| Error::io("start the shell", &cause))?;
    process::check_interrupted()?;
    let whole_output = anstream::adapter::strip_str(&finished.output).to_string();
    let exit_code = if let End::Exited(code) = finished.end { Some(code) } else { None };
    let can_start = !matches!(exit_code, Some(126 | 127));
    let must_fail = check.expectation == Expectation::Fails;
    Ok(CheckRun {
        command,
        passed: can_start && exit_code.is_some_and(|code| (code != 0) == must_fail),
        exit_code,
        ending: finished.end.to_string(),
        output: prose::last_lines(&whole_output, LINES_KEPT),
        whole_output,
        can_start,
    })
}

/// Runs scripts that must each pass, in order, up to the first that fails.
pub fn run_scripts(
    tree: &Tree,
    scripts: &[String],
    time_limit: Duration,
    observer: Observer<'_>,
) -> Result<Vec<CheckRun>> {
    let mut runs = Vec::new();
    for script in scripts {
        if !runs.push_mut(run(tree, &Check::passing(script), time_limit, observer)?).passed {
            break;
        }
    }
    Ok(runs)
}

/// The first run that did not pass.
pub fn failure(runs: &[CheckRun]) -> Option<&CheckRun> {
    runs.iter().find(|run| !run.passed)
}

impl fmt::Display for CheckRun {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` {}", self.command, self.ending)?;
        if self.output.is_empty() { Ok(()) } else { write!(out, ":\n{}", self.output) }
    }
}
