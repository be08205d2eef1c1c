//! The findings: one file a rule. A rule's doc comment is the only copy of its documentation.

/// Declares a rule's `RULE`, and keeps its doc comment for `planc explain`.
macro_rules! rule {
    ($(#[doc = $doc:literal])+ $code:ident => $check:expr) => {
        $(#[doc = $doc])+
        pub(super) const RULE: $crate::rules::Rule = $crate::rules::Rule {
            code: stringify!($code),
            doc_lines: &[$($doc),+],
            check: $check,
        };
    };
}

pub mod audit;
pub mod execplan;
pub mod files;
pub mod tasks;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::plan::audit::Audit;
use crate::plan::execplan::Assessment;
use crate::text::{Span, prose};

/// One kind of finding, with its documentation.
#[derive(Debug)]
pub struct Rule {
    /// Its name in findings and in `planc.toml`, such as `MISSING_SECTION`.
    pub code: &'static str,
    doc_lines: &'static [&'static str],
    check: Check,
}

/// A rule's test, by the kind of plan that it looks at.
#[derive(Debug)]
enum Check {
    ExecPlan(fn(&Assessment<'_>) -> Vec<Finding>),
    Tasks(fn(&tasks::Facts<'_>) -> Vec<Finding>),
    Audit(fn(&Audit<'_>) -> Vec<Finding>),
    /// A reader, the lifecycle or the simulation of an edit plan meets the fault, and the rule gives it its severity.
    Reported(Severity),
}

/// How grave a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A note.
    Info,
    /// Probably a fault.
    Warn,
    /// A fault that must be mended.
    Error,
}

/// One thing that a rule found in a plan.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Finding {
    /// The rule's name, which `planc explain` takes.
    pub code: &'static str,
    /// How grave it is.
    pub severity: Severity,
    /// What is wrong, for a person.
    pub message: String,
    /// The facts behind it; each rule has its own keys.
    pub evidence: Map<String, Value>,
    /// What would mend it.
    pub suggested_action: String,
    #[serde(skip)]
    pub(crate) span: Span,
}

/// Every rule, in the order of the reference.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    execplan::RULES.iter().chain(&audit::RULES).chain(&tasks::RULES).chain(&files::RULES)
}

/// The rule with this code, in any case and with `-` for `_`.
pub fn find(code: &str) -> Option<&'static Rule> {
    let code = code.replace('-', "_");
    all().find(|rule| rule.code.eq_ignore_ascii_case(&code))
}

impl Rule {
    /// Markdown: what it finds, why that matters, and an example.
    pub fn documentation(&self) -> String {
        self.doc_lines.iter().map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()
    }

    /// The first sentence of its documentation.
    pub fn summary(&self) -> String {
        let text = self.documentation();
        prose::sentences(&text).next().map_or_else(String::new, |span| prose::one_line(&text[span]))
    }

    /// Its documentation up to the example, as plain text.
    pub fn description(&self) -> String {
        prose::one_line(self.documentation().split("```").next().unwrap_or_default())
    }

    fn finding(
        &self,
        severity: Severity,
        span: Span,
        message: impl Into<String>,
        action: impl Into<String>,
    ) -> Finding {
        let (message, suggested_action) = (message.into(), action.into());
        Finding { code: self.code, severity, message, evidence: Map::new(), suggested_action, span }
    }
}

impl Finding {
    pub(crate) fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.evidence.insert(key.to_owned(), serde_json::json!(value));
        self
    }
}
