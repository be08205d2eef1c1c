use std::path::{Path, PathBuf};

use super::{Exit, Place, agent, output, progress};
use crate::ops::review::receipt::{self, Judge, Verified};
use crate::ops::review::{consensus, exploration, gate};
use crate::plan::review::steps::StepId;
use crate::{ErrorCode, Project, Result};

/// Digest reviews, and check an agent's receipt against the repository
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc review consensus plans/retry 1")]
pub struct Arguments {
    #[command(subcommand)]
    mode: Mode,
}

#[derive(Debug, clap::Subcommand)]
enum Mode {
    /// Merge exploration notes into discovery-digest.md
    #[command(after_help = "Example:\n  planc review exploration plans/retry")]
    Exploration {
        /// The plan's folder
        dir: PathBuf,
        #[command(flatten)]
        agent: agent::Arguments,
    },
    /// Count a round's verdicts; exits 1 on a rejection or an open disagreement
    #[command(after_help = "Example:\n  planc review consensus plans/retry 1")]
    Consensus {
        /// The plan's folder
        dir: PathBuf,
        /// The round, from 1
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        round: u32,
        #[command(flatten)]
        agent: agent::Arguments,
    },
    /// Check a step's receipt, and write its review; exits 0 only for PASS
    #[command(after_help = "Example:\n  planc review receipt plans/retry 2 --agent claude")]
    Receipt(ReceiptArguments),
    /// Check that a step's review is a PASS of the receipt as it is now
    #[command(after_help = "Example:\n  planc review gate plans/retry 2")]
    Gate {
        /// The plan's folder
        dir: PathBuf,
        /// The step's id
        step: StepId,
    },
}

#[derive(Debug, clap::Args)]
struct ReceiptArguments {
    /// The plan's folder
    dir: PathBuf,
    /// The step's id
    step: StepId,
    /// The revision from before the step's work [default: HEAD, or the parent of the step's commit]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Print the cited lines and a judgement to fill in; write nothing
    #[arg(long, group = "judge")]
    excerpts: bool,
    /// The filled-in judgement of those lines; - reads stdin
    #[arg(long, value_name = "FILE", group = "judge")]
    judgement: Option<PathBuf>,
    /// Pass without a judgement of the cited lines
    #[arg(long, group = "judge")]
    mechanical_only: bool,
    #[command(flatten)]
    agent: agent::Arguments,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    match arguments.mode {
        Mode::Exploration { dir, agent } => {
            let payload = progress::watch(|observer| {
                exploration::run(&project(place, &dir)?, &dir, agent.resolve()?.as_ref(), observer)
            })?;
            output::json(&payload).map(|()| Exit::Done)
        }
        Mode::Consensus { dir, round, agent } => {
            let payload = progress::watch(|observer| {
                consensus::run(&project(place, &dir)?, &dir, round, agent.resolve()?.as_ref(), observer)
            })?;
            output::json(&payload).map(|()| Exit::of_success(payload.passes()))
        }
        Mode::Receipt(arguments) => match review_receipt(place, arguments) {
            Err(error) if error.code != ErrorCode::Interrupted => Ok(Exit::failed_with(&error)),
            other => other,
        },
        Mode::Gate { dir, step } => {
            let payload = gate::run(&project(place, &dir)?, &dir, step);
            output::json(&payload).map(|()| Exit::of_success(payload.passed))
        }
    }
}

fn review_receipt(place: &Place, arguments: ReceiptArguments) -> Result<Exit> {
    let ReceiptArguments { dir, step, base, excerpts, judgement, mechanical_only, agent } = arguments;
    let project = project(place, &dir)?;
    if excerpts {
        return output::json(&receipt::excerpts(&project, &dir, step)?).map(|()| Exit::Done);
    }
    let judge = match judgement {
        Some(file) => Judge::File(file),
        None if mechanical_only => Judge::Waived,
        None => agent.resolve()?.map_or(Judge::Nobody, Judge::Agent),
    };
    let payload = progress::watch(|observer| {
        receipt::run(&project, &receipt::Options { folder: dir, step, base, judge }, observer)
    })?;
    output::json(&payload).map(|()| Exit::of_success(payload.claude_verified == Verified::Pass))
}

/// A plan's folder may be kept outside the repository that it is about.
fn project(place: &Place, folder: &Path) -> Result<Project> {
    let holding = place.project_holding(Some(folder))?;
    if holding.root.join(".git").exists() { Ok(holding) } else { place.project() }
}
