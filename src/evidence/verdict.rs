//! What the judge decides.

use std::fmt;

use serde::Serialize;

use crate::text::prose;

pub type Verdict = Result<Evidence, Refusal>;

/// What a tick rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// With the same tests on both sides, something fails without the change and passes with it.
    Proven,
    /// There is a real change and nothing got worse, but no check tells it from the old code.
    #[default]
    Checked,
    /// A person's word.
    Vouched,
}

/// The tests behind a verdict. A command stands for tests that have no names.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Evidence {
    /// They fail without the change, and pass with it.
    pub proving: Vec<String>,
    /// They were changed along with the behaviour that they test.
    pub changed: Vec<String>,
    /// They were weakened, deleted or skipped.
    pub weakened: Vec<String>,
    /// They passed, and were deleted along with the code that they test.
    pub removed: Vec<String>,
    /// They failed before the change, and still do.
    pub already_failing: Vec<String>,
    /// They were added to fail until a later task.
    pub added_failing: Vec<String>,
    /// They failed, and passed when they were run again.
    pub flaky: Vec<String>,
    /// Test commands whose output planc could not read, so that only their exit status counted.
    pub unread: Vec<String>,
    /// Test commands that have no test to run yet.
    pub without_tests: Vec<String>,
    /// The earlier tasks that these tests prove.
    pub proves: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Nothing changed.
    Idle,
    /// The work is real and sound, but short of the grade that is required.
    Unproven,
    /// The agent said that it cannot go on.
    Blocked,
    /// Anything that another attempt may mend.
    Faulty,
}

impl Evidence {
    /// What these tests amount to: proven or checked.
    pub fn grade(&self) -> Grade {
        if self.proving.is_empty() { Grade::Checked } else { Grade::Proven }
    }

    /// What a person should hear of accepted work: each kind of test that is worth a look, with its names.
    pub fn cautions(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let kinds = [
            ("weakened, deleted or skipped", &self.weakened),
            ("deleted with the code that they test", &self.removed),
            ("failing before the change too", &self.already_failing),
            ("failing until a later task", &self.added_failing),
            ("flaky, and no proof of anything", &self.flaky),
            ("judged by exit status alone, as planc cannot read its results", &self.unread),
            ("with no test to run yet", &self.without_tests),
        ];
        kinds.into_iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| (kind, &names[..]))
    }

    /// Each of the [cautions](Self::cautions) as one line.
    pub fn warnings(&self) -> Vec<String> {
        self.cautions().map(|(kind, names)| format!("{kind}: {}", listed(names))).collect()
    }
}

impl Refusal {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }

    pub fn faulty(message: impl Into<String>) -> Self {
        Self::new(Cause::Faulty, message)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&crate::text::json::variant_name(self))
    }
}

/// The first few names, and how many more there are.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 10;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| prose::shorten(name.as_ref(), 200)).collect();
    let more = (names.len() > MOST).then(|| format!(" and {} more", names.len() - MOST));
    shown.join(", ") + &more.unwrap_or_default()
}
