//! Reads a reviewer's verdict on each step, in whatever layout it chose.
//!
//! An item, row or section with one step or range and one label has that verdict. Every other verdict word must
//! be accounted for, or the round stays open. So a layout that is not understood costs a second look, never a
//! false ACCEPT.
//!
//! A file becomes lines (`lines`, `tables`, `records`). Each line has verdict words (`words`) and may name steps
//! (`headline`). The `reader` gathers lines into passages, and a round's statements become a [`Review`].

mod context;
mod headline;
mod line;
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

pub use context::Context;
pub use notes::joined;

use super::steps::StepId;
use crate::Result;
use crate::text::outline::Outline;
use line::{Kind, Line};
use words::Quantifier;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The whole round in one file.
    Whole,
    /// The file with this number, among so many.
    Batch {
        number: usize,
        of: usize,
    },
    CrossCutting,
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
    /// Distinct; more than one is a conflict.
    pub verdicts: Vec<Verdict>,
    pub notes: Vec<Note>,
    /// The first text that speaks against it. With one, its verdict does not count.
    pub objection: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    /// Code, a quotation or an earlier position: kept, but no part of the request.
    pub is_aside: bool,
}

/// One passage of a review.
#[derive(Debug)]
pub struct Statement {
    subject: Subject,
    title: String,
    verdicts: Vec<Verdict>,
    notes: Vec<Note>,
}

#[derive(Debug)]
enum Subject {
    Steps(Vec<StepId>),
    /// Those of these steps that get no verdict by name: "all five", "the rest".
    Unlisted(Vec<StepId>, Quantifier),
    /// Prose that gives no verdict, and the steps that it names.
    Mention(Vec<StepId>),
    /// Steps that are announced, and so need a verdict.
    Covered(Vec<StepId>),
    /// A verdict word that its passage does not account for, and the steps beside it.
    Leftover(Vec<StepId>),
    /// A count, or the verdict on the whole plan. Any step with that verdict accounts for it.
    Total,
}

impl Note {
    pub fn prose(text: String) -> Self {
        Self { text, is_aside: false }
    }
}

/// Quotations and code blocks are read for verdicts only in a file that has none outside them.
pub fn read(text: &str, part: Part, context: &Context<'_>) -> Result<Vec<Statement>> {
    let read = |lines: &[Line]| reader::read(lines, part, context);
    if let Some(lines) = records::read(text) {
        return Ok(read(&lines));
    }
    let mut lines = lines::read(&Outline::parse(text)?);
    let plain = read(&lines);
    let is_on_steps =
        |statement: &Statement| matches!(statement.subject, Subject::Steps(_) | Subject::Unlisted(..));
    let has_verdicts = |all: &[Statement]| all.iter().any(|it| is_on_steps(it) && !it.verdicts.is_empty());
    if has_verdicts(&plain) || part == Part::CrossCutting {
        return Ok(plain);
    }
    // From round 2 on, a quotation may be from an earlier round.
    lines.iter_mut().for_each(|line| line.is_quoted &= context.round > 1);
    if !plain.iter().any(is_on_steps) {
        lines = lines.into_iter().map(code_as_text).collect::<Result<Vec<_>>>()?.concat();
    }
    Ok(Some(read(&lines)).filter(|all| has_verdicts(all)).unwrap_or(plain))
}

fn code_as_text(line: Line) -> Result<Vec<Line>> {
    match line.text.strip_circumfix("```\n", "```").filter(|_| line.place.kind == Kind::Code) {
        Some(code) => records::read(code).map_or_else(|| Ok(lines::read(&Outline::parse(code)?)), Ok),
        None => Ok(vec![line]),
    }
}
