//! The findings about a file that cannot be used as it is.

mod box_not_counted;
mod conflict_markers;
mod edit_does_not_match;
mod edit_plan_malformed;
mod frontmatter_invalid;
mod plan_has_no_tasks;
mod plan_unreadable;
mod unclosed_block;

use super::{Check, Finding, Rule};
use crate::Error;
use crate::text::Span;

pub(super) static RULES: [Rule; 8] = [
    box_not_counted::RULE,
    conflict_markers::RULE,
    edit_does_not_match::RULE,
    edit_plan_malformed::RULE,
    frontmatter_invalid::RULE,
    plan_has_no_tasks::RULE,
    plan_unreadable::RULE,
    unclosed_block::RULE,
];

/// What a reader or a simulation can meet.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Unreadable,
    Frontmatter,
    NoTasks,
    Unclosed,
    Conflict,
    StrayBox,
    MalformedEdits,
    EditDoesNotMatch,
}

impl Fault {
    pub fn finding(self, error: Error, span: Span) -> Finding {
        let rule = match self {
            Self::Unreadable => &plan_unreadable::RULE,
            Self::Frontmatter => &frontmatter_invalid::RULE,
            Self::NoTasks => &plan_has_no_tasks::RULE,
            Self::Unclosed => &unclosed_block::RULE,
            Self::Conflict => &conflict_markers::RULE,
            Self::StrayBox => &box_not_counted::RULE,
            Self::MalformedEdits => &edit_plan_malformed::RULE,
            Self::EditDoesNotMatch => &edit_does_not_match::RULE,
        };
        let severity =
            if let Check::Reported(severity) = rule.check { severity } else { super::Severity::Error };
        rule.finding(
            severity,
            span,
            error.message,
            error.hint.unwrap_or_else(|| "Correct the file".to_owned()),
        )
    }
}
