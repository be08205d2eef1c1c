//! Runs one check, and judges its expectation.

mod inner_shell;
mod paths;
mod watch;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use foldhash::HashSet;
use serde::Serialize;

use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::process::{self, End, Job};
use crate::repo::progress::{Event, Observer};
use crate::repo::tree::Tree;
use crate::text::prose;
use crate::text::shell::{self, Script};
use crate::{Error, Result};
use watch::{Seen, Watch};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10 * 60);

const LINES_KEPT: usize = 200;
/// The shell's status for a program that it cannot find.
const NOT_FOUND: i32 = 127;

/// What one run of a check showed.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct CheckRun {
    /// The check's script.
    pub command: String,
    /// Whether it did what the plan expects of it.
    pub passed: bool,
    /// That of the first test, lint or build that failed, else the script's. Null where it timed out.
    pub exit_code: Option<i32>,
    /// How it ended, in words.
    pub ending: String,
    /// The last lines of stdout and stderr together.
    pub output: String,
    /// All that it printed, without colour and before any filter, for reading test results.
    #[serde(skip)]
    pub whole_output: String,
    /// False where a program or a folder is missing.
    pub can_start: bool,
}

/// Announces a check and runs it in `tree`.
pub fn run(tree: &Tree, check: &Check, time_limit: Duration, observer: Observer<'_>) -> Result<CheckRun> {
    run_as(paths::in_tree(tree, check), tree, check, time_limit, observer)
}

/// As [`run`], but a path into another checkout means that checkout: a set-up command may copy from there.
pub fn run_as_written(
    tree: &Tree,
    check: &Check,
    time_limit: Duration,
    observer: Observer<'_>,
) -> Result<CheckRun> {
    let folder = tree.root.join(check.folder.as_deref().unwrap_or_default());
    run_as((check.script.clone(), folder), tree, check, time_limit, observer)
}

fn run_as(
    (text, folder): (String, PathBuf),
    tree: &Tree,
    check: &Check,
    time_limit: Duration,
    observer: Observer<'_>,
) -> Result<CheckRun> {
    process::check_interrupted()?;
    let command = check.to_string();
    observer(Event::Command(&command));
    if !folder.is_dir() {
        let ending =
            format!("cannot start, as there is no folder {}", check.folder.as_deref().unwrap_or("."));
        let (output, whole_output) = Default::default();
        return Ok(CheckRun {
            command,
            passed: false,
            exit_code: Some(NOT_FOUND),
            ending,
            output,
            whole_output,
            can_start: false,
        });
    }
    let script = Script::parse(&text);
    let watch = Watch::over(&text, script.as_ref(), &check.expectation)?;
    let mut job = Job::shell(&watch.text, &folder, time_limit);
    job.command.envs(tree.environment.iter().cloned()).envs(watch.variable());
    let finished = job.run().map_err(|cause| Error::io("start the shell", &cause))?;
    process::check_interrupted()?;

    let seen = watch.finish();
    let shown = without_colour(&finished.output) + &seen.printed;
    let whole_output = unfiltered(&seen.diverted, &shown);
    let status = if let End::Exited(code) = finished.end { Some(code) } else { None };
    let exit_code = status.map(|status| seen.failure.as_ref().map_or(status, |(code, _)| *code));
    let can_start = !matches!(exit_code, Some(126 | NOT_FOUND));
    let verdict = match status {
        Some(status) => {
            judge(&check.expectation, &script.unwrap_or_default(), status, &seen, &shown, &whole_output)
        }
        None => Err(finished.end.to_string()),
    };
    Ok(CheckRun {
        command,
        passed: can_start && verdict.is_ok(),
        exit_code,
        ending: verdict.err().unwrap_or_else(|| exit_code.map_or(finished.end, End::Exited).to_string()),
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

/// The error says how the script ended instead.
fn judge(
    expectation: &Expectation,
    script: &Script,
    status: i32,
    seen: &Seen,
    shown: &str,
    whole: &str,
) -> Result<(), String> {
    let require = |holds: bool, otherwise: &dyn Fn() -> String| if holds { Ok(()) } else { Err(otherwise()) };
    let exited = || End::Exited(status).to_string();
    if *expectation == Expectation::Fails {
        // These programs answer so, with an ordinary status, when what they should start is missing.
        let is_missing =
            [": No module named ", "Missing script", "No rule to make target"].iter().any(|answer| {
                whole.lines().any(|line| line.contains(answer) && !line.contains("Error: No module"))
            });
        require(!is_missing && !matches!(status, 126 | NOT_FOUND), &|| {
            format!("{}, as what it runs is missing", exited())
        })?;
        let has_failed = seen.failure.is_some() || (status != 0 && !seen.has_watched_a_checker);
        return require(has_failed, &|| "did not fail, and should".to_owned());
    }
    if let Some((code, command)) = &seen.failure {
        return Err(format!("failed, as `{command}` {}", End::Exited(*code)));
    }
    if let Some(command) = &seen.unheard {
        return Err(format!("proves nothing, as its inner shell would hide a failure of `{command}`"));
    }
    let is_an_answer = status == 0 || (seen.has_reached_the_end && means_none_found(script, status));
    match expectation {
        Expectation::Passes | Expectation::Fails => require(status == 0, &exited),
        Expectation::FindsNothing => {
            require(is_an_answer, &exited)?;
            let is_a_silent_hit =
                status == 0 && script.last().is_some_and(|last| last.invocation().sought().is_some());
            require(seen.printed.trim().is_empty() && !is_a_silent_hit, &|| {
                "found something, and should not".to_owned()
            })
        }
        Expectation::Count(range) => {
            require(is_an_answer, &exited)?;
            let count = count_in(&seen.printed).ok_or("printed no number")?;
            require(range.contains(&count), &|| format!("counted {count}"))
        }
        Expectation::Prints(text) => {
            require(status == 0, &exited)?;
            let has_line = |wanted: &str| {
                let fixed = shell::fixed_part(wanted);
                shown.lines().any(|line| {
                    if fixed == wanted { line.trim() == wanted.trim() } else { line.contains(fixed) }
                })
            };
            let is_echoed =
                script.commands.iter().any(|command| command.invocation().echoed().as_ref() == Some(text));
            let has_a_rival =
                script.verdicts().iter().flat_map(|(yes, no)| [yes, no]).any(|it| it != text && has_line(it));
            let is_printed = if is_echoed { has_line(text) } else { prose::has_phrase(shown, text) };
            require(is_printed && !has_a_rival, &|| {
                format!("did not print {text}{}", if has_a_rival { " alone" } else { "" })
            })
        }
    }
}

/// A search exits with 1 on no hit, and with 2 on a missing file, which counts only where it hushes that.
fn means_none_found(script: &Script, status: i32) -> bool {
    script.last().is_some_and(|last| {
        let is_hushed = !last.writes.is_empty() || last.invocation().has_short_option('s');
        let is_a_search = last.invocation().sought().is_some();
        (is_a_search && (status == 1 || (status == 2 && is_hushed)))
            || (last.invocation().name() == "ls" && status <= 2)
    })
}

/// The sum of what `grep -c` prints for each file, or the total of `wc`. ripgrep prints nothing for none.
fn count_in(printed: &str) -> Option<u64> {
    let number = |line: &str| line.rsplit(':').next()?.split_whitespace().next()?.parse::<u64>().ok();
    match printed.lines().last() {
        Some(last) if last.ends_with(" total") => number(last),
        _ => printed.lines().try_fold(0_u64, |sum, line| sum.checked_add(number(line)?)),
    }
}

/// What went into pipes and files, then the rest. A filter's copy of a line would count a test twice.
fn unfiltered(diverted: &str, shown: &str) -> String {
    let known: HashSet<&str> = diverted.lines().collect();
    let rest =
        shown.split_inclusive('\n').filter(|line| !known.contains(line.trim_end_matches(['\r', '\n'])));
    diverted.split_inclusive('\n').chain(rest).collect()
}

fn without_colour(output: &str) -> String {
    anstream::adapter::strip_str(output).to_string()
}

impl fmt::Display for CheckRun {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` {}", self.command, self.ending)?;
        if self.output.is_empty() { Ok(()) } else { write!(out, ":\n{}", self.output) }
    }
}
