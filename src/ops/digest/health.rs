//! Ranks a plan's findings into its health and the rows that need a person.

use serde::Serialize;

use crate::plan::execplan::Assessment;
use crate::rules::{self, Finding, Severity};
use crate::text::order::OrderBy;

/// A plan's findings, and their sum.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Health {
    /// By the gravest finding.
    pub score: Score,
    /// The most pressing first.
    pub findings: Vec<Finding>,
}

/// A plan's health in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// It has notes at most.
    Green,
    /// It has a warning, and no error.
    Yellow,
    /// It has an error.
    Red,
}

/// One rule's findings, as a request to a person.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Attention {
    /// How pressing it is.
    pub priority: Priority,
    /// The rule's name, which `planc explain` takes.
    pub code: &'static str,
    /// The first finding's message, and how many more there are.
    pub what: String,
    /// The section that it is in, or `Whole plan`.
    #[serde(rename = "where")]
    pub place: String,
    /// What would mend it.
    pub suggested_action: String,
}

/// How pressing a request to a person is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    /// An error, or a warning of a stale plan or a missing section.
    High,
    /// Any other warning.
    Medium,
    /// A note.
    Low,
}

/// Notes fill the list only up to this many rows.
const ROWS_WITH_NOTES: usize = 5;

pub(super) fn assess(assessment: &Assessment<'_>) -> (Health, Vec<Attention>) {
    let mut findings = rules::execplan::findings(assessment);
    findings.order_by(|finding| (priority(finding), finding.code));
    let score = match findings.iter().map(|finding| finding.severity).max() {
        Some(Severity::Error) => Score::Red,
        Some(Severity::Warn) => Score::Yellow,
        Some(Severity::Info) | None => Score::Green,
    };
    let mut rows: Vec<Attention> = Vec::new();
    for group in findings.chunk_by(|a, b| a.code == b.code && a.severity == b.severity) {
        let first = &group[0];
        let is_crowded_out = priority(first) == Priority::Low && rows.len() >= ROWS_WITH_NOTES;
        if is_crowded_out || rows.iter().any(|row| row.code == first.code) {
            continue;
        }
        let more = if group.len() > 1 { format!(" (and {} more)", group.len() - 1) } else { String::new() };
        let section = assessment.plan.sections.kind_at(first.span.start);
        rows.push(Attention {
            priority: priority(first),
            code: first.code,
            what: format!("{}{more}", first.message),
            place: section
                .map_or_else(|| "Whole plan".to_owned(), |kind| format!("{} section", kind.heading())),
            suggested_action: first.suggested_action.clone(),
        });
    }
    (Health { score, findings }, rows)
}

fn priority(finding: &Finding) -> Priority {
    match finding.severity {
        Severity::Error => Priority::High,
        Severity::Warn if ["STALE_ACTIVE_PLAN", "MISSING_SECTION"].contains(&finding.code) => Priority::High,
        Severity::Warn => Priority::Medium,
        Severity::Info => Priority::Low,
    }
}
