//! One check: a script, a folder and an expectation.

use std::fmt;
use std::ops::RangeInclusive;

use super::invocation::Invocation;
use super::{effects, recognition};
use crate::text::{Span, shell};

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
    /// Its last command finds or prints nothing.
    FindsNothing,
    /// Its output holds this text.
    Prints(String),
    /// Its last command counts so many.
    Count(RangeInclusive<u64>),
}

impl Check {
    /// A script that must pass in the project root.
    pub fn passing(script: &str) -> Self {
        Self { script: script.to_owned(), folder: None, expectation: Expectation::Passes, span: 0..0 }
    }

    /// One line that exits with 0 exactly when the expectation holds, if one can be written.
    pub fn shell_line(&self) -> Option<String> {
        (self.expectation == Expectation::Passes).then(|| self.script.clone())
    }

    /// Its simple commands.
    pub fn commands(&self) -> Vec<String> {
        self.simple_commands().iter().map(|simple| simple.words.join(" ")).collect()
    }

    /// Whether it runs a test runner, or a script or target that is named for tests.
    pub fn runs_tests(&self) -> bool {
        self.simple_commands().iter().any(|simple| runs_tests(&Invocation::of(simple)))
    }

    /// Whether it selects some tests by file, name or filter, rather than a whole suite.
    pub fn picks_tests(&self) -> bool {
        let selects = |it: &Invocation<'_>| {
            it.has(&["-k", "-t"]) || it.operands().any(|word| !["run", "test", "./..."].contains(&word))
        };
        self.simple_commands().iter().map(Invocation::of).any(|it| runs_tests(&it) && selects(&it))
    }

    /// Whether it only looks at files, and so runs none of the project's code.
    pub fn only_inspects(&self) -> bool {
        let commands = self.simple_commands();
        let inspects = |it: Invocation<'_>| it.is_search() || effects::FILE_READERS.contains(&it.name());
        !commands.is_empty() && commands.iter().map(Invocation::of).all(inspects)
    }

    fn simple_commands(&self) -> Vec<shell::Simple> {
        shell::split(&self.script).unwrap_or_default()
    }
}

fn runs_tests(invocation: &Invocation<'_>) -> bool {
    let is_test = |word: &str| word.contains("test") || word == "jest";
    !effects::FILE_READERS.contains(&invocation.name())
        && recognition::is_test_or_build(invocation)
        && (is_test(invocation.name()) || invocation.arguments.iter().any(|word| is_test(word)))
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.script)
    }
}
