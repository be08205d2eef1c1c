//! Runs the command that should show a fix's fault, before anything changes.

use super::Options;
use crate::evidence::check::{self, CheckRun};
use crate::plan::quality::QualityCommand;
use crate::plan::synth::{RealityCheck, reproduction};
use crate::plan::tasks::checks::Check;
use crate::repo::progress::{Event, Observer};
use crate::repo::secrets;
use crate::text::prose;
use crate::{Project, Result};

/// An output up to this many bytes is all about the failure.
const SHORT_OUTPUT: usize = 2000;

/// Also returns the part of the output that is about the failure; empty where there was none.
pub(super) fn run(
    project: &Project,
    goal: &str,
    commands: &[QualityCommand],
    options: &Options,
    observer: Observer<'_>,
) -> Result<(RealityCheck, String)> {
    let warn = |cause: &str| {
        observer(Event::Warning(&format!(
            "the failure did not reproduce ({cause}); name a command that shows it with --repro"
        )));
    };
    let given = options.repro.clone().filter(|command| !command.trim().is_empty());
    let Some(command) = given.or_else(|| reproduction::choose(goal, commands)) else {
        warn("the project has no test command");
        return Ok((RealityCheck::without_command(), String::new()));
    };
    let CheckRun { exit_code, ending, whole_output: output, .. } =
        check::run(&project.tree(), &Check::passing(&command), options.time_limit, observer)?;
    let output = secrets::mask(&output);
    let check = RealityCheck::of(&command, exit_code, ending.clone(), &output);
    if !check.reproduced {
        // A failure that does not count, such as a missing tool, is explained by its last words.
        let cause =
            exit_code.filter(|&code| code != 0).map(|_| format!(": {}", prose::last_lines(&output, 1)));
        warn(&format!("`{command}` {ending}{}", cause.unwrap_or_default()));
        return Ok((check, String::new()));
    }
    // What a long test run prints before its first error is about the tests that passed.
    let is_before_the_failure = |line: &&str| output.len() > SHORT_OUTPUT && !reproduction::is_an_error(line);
    Ok((check, output.lines().skip_while(is_before_the_failure).collect::<Vec<_>>().join("\n")))
}
