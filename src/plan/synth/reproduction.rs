//! Chooses the command that should show a fault, and reads what it printed.

use indexmap::IndexSet;

use super::{RealityCheck, findings};
use crate::plan::quality::{Kind, QualityCommand};
use crate::text::lexicon::{self, Meaning};
use crate::text::{order::OrderBy, prose};

const CI_RUNS: &str = "gh run list --limit 5 --json conclusion,name";
const LINES_KEPT: usize = 40;
const KEY_ERRORS: usize = 5;

/// The project's own command for what the goal says is failing; else its tests.
pub fn choose(goal: &str, commands: &[QualityCommand]) -> Option<String> {
    const SIGNS: [(Meaning, &[Kind]); 5] = [
        (lexicon::AboutEndToEnd, &[Kind::EndToEnd]),
        (lexicon::AboutTypes, &[Kind::Typecheck, Kind::Build]),
        (lexicon::AboutLint, &[Kind::Lint]),
        (lexicon::AboutTests, &[Kind::Test]),
        (lexicon::AboutTheBuild, &[Kind::Build]),
    ];
    let is_about_a_service = lexicon::AboutAService.is_in(goal);
    let urls = goal
        .split_whitespace()
        .map(|word| word.trim_matches(['(', ')', '<', '>', '`', '"', '.', ',']))
        .filter(|word| word.starts_with("http://") || word.starts_with("https://"));
    // A link to a bug report is not the thing that is broken.
    if let Some(url) = urls
        .into_iter()
        .find(|url| is_about_a_service && !url.contains("/issues/") && !url.contains("/pull/"))
    {
        return Some(format!("curl -fsS {}", shlex::try_quote(url).ok()?));
    }
    let named = SIGNS
        .iter()
        .filter(|(meaning, _)| meaning.is_in(goal))
        .find_map(|(_, kinds)| findings::command(commands, kinds));
    let of_ci = lexicon::AboutCi.is_in(goal).then_some(CI_RUNS);
    of_ci.or(named).or_else(|| findings::command(commands, &[Kind::Test, Kind::Build])).map(str::to_owned)
}

impl RealityCheck {
    pub(crate) fn without_command() -> Self {
        Self {
            command: None,
            exit_code: None,
            ending: "was not run".to_owned(),
            reproduced: false,
            output: String::new(),
            key_errors: Vec::new(),
        }
    }

    pub(crate) fn of(command: &str, exit_code: Option<i32>, ending: String, output: &str) -> Self {
        let reproduced = match exit_code {
            _ if command == CI_RUNS => output.contains("\"failure\""),
            // The shell could not find or start the program.
            Some(0 | 126 | 127) | None => false,
            Some(_) => !lacks_a_program(output),
        };
        let lines: Vec<&str> = output.lines().collect();
        let first_error = lines.iter().position(|line| reproduced && is_an_error(line));
        let first = first_error
            .map_or(lines.len(), |at| at.saturating_sub(2))
            .min(lines.len().saturating_sub(if reproduced { LINES_KEPT } else { 10 }));
        let shown =
            lines[first..].iter().take(LINES_KEPT).map(|line| prose::printable(&prose::shorten(line, 300)));
        Self {
            command: Some(command.to_owned()),
            exit_code,
            ending,
            reproduced,
            output: shown.collect::<Vec<_>>().join("\n"),
            key_errors: if reproduced { key_errors(output, KEY_ERRORS) } else { Vec::new() },
        }
    }
}

/// The first distinct error lines. A traceback quotes source that says "error" too, so lines that open
/// as a tool's own report come first.
pub fn key_errors(output: &str, count: usize) -> Vec<String> {
    let before = std::iter::once("").chain(output.lines());
    // pytest marks each line of a message with `E`; the first says what went wrong.
    let is_a_report = |(line, before): &(&str, &str)| {
        lexicon::ErrorReport.opens(line.trim_start())
            || (line.starts_with("E  ") && !before.starts_with("E "))
    };
    let mut lines: Vec<&str> = output.lines().zip(before).filter(is_a_report).map(|(line, _)| line).collect();
    // The lines that name a test say more than bare assertions.
    lines.order_by(|line| line.starts_with("E  "));
    if lines.is_empty() {
        lines.extend(output.lines().filter(|line| is_an_error(line)));
    }
    let distinct: IndexSet<String> = lines
        .iter()
        .map(|line| prose::shorten(&prose::one_line(line.trim_start_matches("E  ")), 200))
        .collect();
    distinct.into_iter().take(count).collect()
}

/// `make` and package managers pass on a missing tool under an exit code of their own.
fn lacks_a_program(output: &str) -> bool {
    let signs = ["Error 127", "code 127", "command not found", "No module named pytest", "Failed to spawn"];
    output.trim_end().lines().rev().take(3).any(|line| signs.iter().any(|sign| line.contains(sign)))
}

pub fn is_an_error(line: &str) -> bool {
    let lower = prose::first_chars(line, 300).to_lowercase();
    let is_a_pass = lower.ends_with(" ok")
        || lower.contains(" 0 failed")
        || lower.contains("passed in") && !lower.contains("failed")
        || lower.contains('✓');
    !is_a_pass
        && (lexicon::ErrorOutput.is_in(&lower) || lower.contains("error:") || lower.contains("exception"))
}

/// The places that a failure's output names, as written: `file:line`, or Python's `File "file", line N`.
pub fn places(output: &str) -> impl Iterator<Item = (&str, usize)> {
    output.lines().flat_map(|line| {
        let of_python = line.split_once("File \"").and_then(|(_, rest)| rest.split_once("\", line "));
        let words = line.split([' ', '\t', '\'', '"', '`']).filter_map(|word| {
            word.trim_start_matches(['(', '[']).trim_start_matches("file://").split_once([':', '('])
        });
        of_python
            .into_iter()
            .chain(words)
            .filter_map(|(file, rest)| Some((file, prose::words(rest).next()?.parse().ok()?)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_goal_chooses_among_the_projects_commands() {
        let commands = [(Kind::Lint, "make lint"), (Kind::Build, "make"), (Kind::Test, "make test")]
            .map(|(kind, command)| QualityCommand::new(kind, command, "Makefile"));
        for (goal, expected) in [
            ("Fix the lint warnings", "make lint"),
            ("Fix type errors", "make"),
            ("CI is failing", CI_RUNS),
            ("The site https://shop.invalid/ is down", "curl -fsS https://shop.invalid/"),
            ("Fix the API bug https://code.invalid/issues/4", "make test"),
        ] {
            assert_eq!(choose(goal, &commands).as_deref(), Some(expected), "{goal}");
        }
    }

    #[test]
    fn a_tools_report_beats_the_source_that_it_quotes() {
        let output = "    assert not result.exception\nE   assert 3 == 4\nE   \nE   More\nFAILED tests/test_cart.py::test_total\n";
        assert_eq!(key_errors(output, 5), ["FAILED tests/test_cart.py::test_total", "assert 3 == 4"]);
    }

    #[test]
    fn a_missing_tool_is_not_the_fault() {
        let check = |output| RealityCheck::of("make test", Some(2), String::new(), output);
        assert!(!check("make: go: No such file\nmake: *** [test] Error 127\n").reproduced);
        assert!(check("make: *** [test] Error 1\n").reproduced);
    }
}
