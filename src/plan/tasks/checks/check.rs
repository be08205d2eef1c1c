//! One check: a script, a folder and an expectation.

use std::fmt;
use std::ops::RangeInclusive;

use super::expectation;
use crate::text::Span;
use crate::text::shell::{self, Command, Effect, Script};

/// A script that says whether some work is done.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Check {
    pub script: String,
    /// Where it runs; `None` is the project root.
    pub folder: Option<String>,
    pub expectation: Expectation,
    /// Where the plan states it.
    pub span: Span,
}

/// What the plan says that a check does once the work is done.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expectation {
    Passes,
    /// A test fails or does not compile.
    Fails,
    /// The searches that end it find or print nothing.
    FindsNothing,
    /// Its output holds this text.
    Prints(String),
    /// Its last command counts so many.
    Count(RangeInclusive<u64>),
}

impl Check {
    /// A script that must pass in the project root. For `… && echo PASS || echo FAIL`, to pass is to print `PASS`.
    pub fn passing(script: &str) -> Self {
        let parsed = Some(script).filter(|script| script.contains("echo")).and_then(Script::parse);
        let verdict = parsed.and_then(|parsed| expectation::good_verdict(&parsed, ""));
        let expectation = verdict.map_or(Expectation::Passes, Expectation::Prints);
        Self { script: script.to_owned(), folder: None, expectation, span: Span::default() }
    }

    /// Its simple commands, with their words quoted as the plan has them.
    pub fn commands(&self) -> Vec<String> {
        let written = |command: &Command| {
            let words = command.words.iter().zip(&command.spans).map(|(word, span)| match span {
                Some(span) => self.script[*span].into(),
                None => shell::quote(word),
            });
            words.collect::<Vec<_>>().join(" ")
        };
        self.parsed().commands.iter().filter(|command| command.start().is_some()).map(written).collect()
    }

    /// Whether it runs a test runner, or a script or target that is named for tests.
    pub fn runs_tests(&self) -> bool {
        self.parsed().has(Effect::Tests)
    }

    /// Whether it selects its tests by file, name or filter, and runs no whole suite.
    pub fn picks_tests(&self) -> bool {
        let script = self.parsed();
        let mut tests = script.commands.iter().filter(|command| command.effect == Effect::Tests);
        script.has(Effect::Tests) && tests.all(Command::picks_tests)
    }

    /// Whether it only looks at files, and so runs none of the project's code.
    pub fn only_inspects(&self) -> bool {
        Script::parse(&self.script)
            .is_some_and(|script| script.commands.iter().all(|command| command.effect.only_reads()))
    }

    /// Whether it may run tests, by name or within something unknown. A lint or a search runs none.
    pub fn may_run_tests(&self) -> bool {
        Script::parse(&self.script).is_none_or(|script| script.has(Effect::Tests) || script.has(Effect::Runs))
    }

    fn parsed(&self) -> Script {
        Script::parse(&self.script).unwrap_or_default()
    }
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(folder) = &self.folder {
            write!(out, "cd {} && ", shell::quote(folder))?;
        }
        out.write_str(&self.script)?;
        // As a comment, so that what is shown can still be run.
        let gap = if self.script.contains('\n') { "\n" } else { "  " };
        if self.expectation == Expectation::Passes {
            Ok(())
        } else {
            write!(out, "{gap}# {}", self.expectation)
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passes => out.write_str("should pass"),
            Self::Fails => out.write_str("should fail"),
            Self::FindsNothing => out.write_str("should find nothing"),
            Self::Prints(text) => write!(out, "should print {text}"),
            Self::Count(range) => match (range.start(), range.end()) {
                (least, most) if least == most => write!(out, "should count {least}"),
                (least, &u64::MAX) => write!(out, "should count at least {least}"),
                (0, most) => write!(out, "should count at most {most}"),
                (least, most) => write!(out, "should count {least} to {most}"),
            },
        }
    }
}
