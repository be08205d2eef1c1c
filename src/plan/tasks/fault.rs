//! What keeps a plan from being worked through.

use crate::Error;
use crate::text::Span;

#[derive(Debug, Clone)]
pub enum Fault {
    Unknown {
        unit: String,
        name: String,
        span: Span,
    },
    Cycle {
        description: String,
        span: Span,
    },
    /// A part that does not have the shape that its tool gives it.
    Malformed {
        error: Error,
        span: Span,
    },
    /// The markers of a failed merge. The span is the first.
    Conflict {
        span: Span,
    },
    /// A block that is never closed, and holds an open box. The span is its first line.
    Unclosed {
        block: &'static str,
        span: Span,
    },
}

impl Fault {
    pub fn span(&self) -> Span {
        match self {
            Self::Unknown { span, .. }
            | Self::Cycle { span, .. }
            | Self::Malformed { span, .. }
            | Self::Conflict { span }
            | Self::Unclosed { span, .. } => *span,
        }
    }

    pub fn message(&self) -> String {
        match self {
            Self::Unknown { unit, name, .. } => {
                format!("task {unit} depends on {name}, which is not in the plan")
            }
            Self::Cycle { description, .. } => format!("the dependencies form a cycle: {description}"),
            Self::Malformed { error, .. } => error.message.clone(),
            Self::Conflict { .. } => "the plan holds the markers of a merge conflict".to_owned(),
            Self::Unclosed { block, .. } => format!("this {block} is never closed, and hides an open box"),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Unknown { .. } => "Correct the id, or remove the dependency.",
            Self::Cycle { .. } => "Remove one of these dependencies.",
            Self::Malformed { .. } => "Correct it, in the form that its tool writes.",
            Self::Conflict { .. } => "Keep one version of each task, and remove the markers.",
            Self::Unclosed { .. } => "Close it where it should end.",
        }
    }
}
