//! Reads a reviewer's verdict on each step, in whatever layout it chose.
//!
//! An item, row or section with one step or range and one label has that verdict. Every other verdict word must
//! be accounted for, or the round stays open. So a layout that is not understood costs a second look. Doubts
//! with no verdict word are only kept.
//!
//! A file becomes lines (`lines`, `tables`, `records`). Each line has verdict words (`words`) and may name steps
//! (`headline`). The `reader` gathers lines into passages, and the [`Tally`] of a round's files gives a [`Review`].

mod context;
mod headline;
mod lines;
mod notes;
mod numbers;
mod passage;
mod reader;
mod records;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use context::{Context, Part};
pub use notes::{Note, joined};
pub use reader::read;
pub use tally::Tally;

use super::steps::StepId;

/// What a reviewer says of one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// It can be done as planned.
    Accept,
    /// It needs the change that the reviewer asks for.
    Modify,
    /// It should not be done as planned.
    Reject,
    /// A person must decide.
    Escalate,
}

/// All that the files of one round say.
#[derive(Debug, Default)]
pub struct Review {
    pub steps: BTreeMap<StepId, StepReview>,
    /// What is about no single step, and reservations about accepted ones.
    pub concerns: Vec<String>,
    /// The first text with a verdict that no step accounts for. It keeps the round open.
    pub leftover: Option<String>,
}

#[derive(Debug, Default)]
pub struct StepReview {
    /// As the review gives it.
    pub title: String,
    /// Distinct, the gravest last; more than one is a conflict.
    pub verdicts: Vec<Verdict>,
    pub notes: Vec<Note>,
    /// The first text that speaks against it. With one, its verdict does not count.
    pub objection: Option<String>,
}
