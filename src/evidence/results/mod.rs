//! Reads which tests passed, failed and were skipped from what test runners print.

mod cargo;
mod environment;
mod excerpt;
mod go;
mod jest;
mod junit;
mod mocha;
mod nextest;
mod node;
mod output;
mod pytest;
mod tap;
mod unittest;
mod vitest;

use std::collections::BTreeMap;

pub use environment::environment;
pub use excerpt::excerpt;
pub use junit::read_junit;
use output::Output;

/// How one test ended. An error is a failure; an expected failure, a to-do and an ignored test are skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    Skipped,
}

/// The results of every test run in one command's output.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tests {
    /// A name that repeats ends in ` #2`, ` #3`… A file that does not load is one failed test.
    pub by_name: BTreeMap<String, Status>,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// Every test that passed or failed is in `by_name`, so one that is absent did not run.
    pub names_every_test: bool,
    /// False where a runner did not reach its summary, or reports fewer tests than it announced.
    pub is_whole: bool,
    /// Some or all of the tests did not compile or load.
    pub is_unbuilt: bool,
}

impl Tests {
    /// The results of both, as of one run.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.by_name.extend(other.by_name);
        Self {
            passed: self.passed + other.passed,
            failed: self.failed + other.failed,
            skipped: self.skipped + other.skipped,
            names_every_test: self.names_every_test && other.names_every_test,
            is_whole: self.is_whole && other.is_whole,
            is_unbuilt: self.is_unbuilt || other.is_unbuilt,
            by_name: self.by_name,
        }
    }
}

/// Runners that quote other output inside their own come first: a finished run is hidden from later readers.
const READERS: [fn(&mut Output<'_>); 10] = [
    nextest::read,
    cargo::read,
    pytest::read,
    go::read,
    vitest::read,
    jest::read,
    node::read,
    tap::read,
    mocha::read,
    unittest::read,
];

/// [`read_run`] for output alone.
#[cfg(any(test, feature = "internals"))]
pub fn read(output: &str) -> Option<Tests> {
    read_run("", output, |_| None)
}

/// The results in `output`, which holds standard output and error in the order written.
/// `None` where it shows no runner that is known.
///
/// The caller gives the command, and the text of a file that the output names.
/// Those tell a test file that Node left early from a plain script, and from one whose tests were filtered out.
pub fn read_run(command: &str, output: &str, source_of: impl Fn(&str) -> Option<String>) -> Option<Tests> {
    let plain = without_colour(output);
    let mut output = Output::new(&plain);
    for reader in READERS {
        reader(&mut output);
        output.rewind();
    }
    let mut runs = output.into_runs();
    node::account_for_files(&mut runs, [command, &plain], source_of);
    (!runs.is_empty()).then(|| output::merge(runs))
}

fn without_colour(output: &str) -> String {
    anstream::adapter::strip_str(output).collect()
}

/// The number before `word` in a summary such as "3 passed; 1 failed".
fn count_before(summary: &str, word: &str) -> usize {
    let before = summary.match_indices(word).map(|(start, _)| summary[..start].trim_end());
    let mut numbers =
        before.filter_map(|text| text.rsplit(|it: char| !it.is_ascii_digit()).next()?.parse().ok());
    numbers.next().map_or(0, |number: u32| number as usize)
}

/// The number that `text` consists of.
fn number(text: &str) -> Option<usize> {
    text.parse::<u32>().ok().map(|number| number as usize)
}

fn is_duration(text: &str) -> bool {
    let amount = text.trim_end_matches(['m', 's']);
    amount.len() < text.len()
        && amount.starts_with(|it: char| it.is_ascii_digit())
        && amount.trim_end().chars().all(|it| it.is_ascii_digit() || it == '.')
}

/// `text` without a closing "(12 ms)".
fn without_duration(text: &str) -> &str {
    let split = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    split.filter(|(_, time)| is_duration(time)).map_or(text, |(name, _)| name)
}

/// The width of a line's indentation, and the rest of it.
fn indented(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches(' ');
    (line.len() - text.len(), text)
}
