use std::path::PathBuf;
use std::time::Duration;

use super::output::{self, DIM, GREEN, RED};
use super::{Exit, Place, progress};
use crate::ops::apply::{self, Applied, Outcome, TaskReport};
use crate::text::prose::{counted, printable};
use crate::text::{date, json};
use crate::{ErrorCode, Result};

/// Apply an edit plan: each task wholly or not at all, checked by its acceptance commands
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc apply plans/rename.toml --dry-run")]
pub struct Arguments {
    /// The edit plan
    plan: PathBuf,
    /// Apply only this task; may be repeated
    #[arg(long = "task", value_name = "ID")]
    tasks: Vec<String>,
    /// Print the changes as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Run no acceptance command, and apply the whole plan as one transaction
    #[arg(long)]
    no_verify: bool,
    /// Keep the changes of a task whose acceptance fails
    #[arg(long)]
    keep_failed: bool,
    /// The time limit of each acceptance command
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = date::parse_duration)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { plan, tasks, dry_run, no_verify, keep_failed, timeout, json } = arguments;
    let options = apply::Options { plan, tasks, dry_run, no_verify, keep_failed, time_limit: timeout };
    let applied = progress::watch(|observer| apply::run(&place.project()?, &options, observer))?;
    if json {
        output::json(&applied)?;
    } else {
        render(&applied)?;
    }
    Ok(if applied.problems.iter().any(|problem| problem.code == ErrorCode::Invalid) {
        Exit::CouldNotRun
    } else {
        Exit::of_success(
            applied.problems.is_empty() && !applied.tasks.iter().any(|task| task.outcome.is_failure()),
        )
    })
}

fn render(applied: &Applied) -> Result<()> {
    if !applied.problems.is_empty() {
        applied.problems.iter().for_each(output::error);
        output::to_stderr(&format!("{}; nothing was written\n", counted(applied.problems.len(), "problem")));
        return Ok(());
    }
    let width = applied.tasks.iter().map(|task| task.id.len()).max().unwrap_or(0);
    let mut lines: String = applied.tasks.iter().map(|task| line(task, width)).collect();
    if lines.is_empty() {
        lines.push_str("The plan has no tasks: there is nothing to do\n");
    }
    match &applied.diff {
        Some(diff) => output::exact(diff).map(|()| output::to_stderr(&lines)),
        None => output::styled(&lines),
    }
}

fn line(task: &TaskReport, width: usize) -> String {
    let style = match task.outcome {
        Outcome::Applied | Outcome::WouldApply => GREEN,
        Outcome::AlreadyApplied | Outcome::Unverified | Outcome::Skipped => DIM,
        Outcome::RolledBack | Outcome::FailedKept | Outcome::Blocked => RED,
    };
    let mut detail = task.reason.clone().unwrap_or_else(|| task.files.join(", "));
    if task.already_applied > 0 && !task.files.is_empty() {
        detail.push_str(&format!(" ({} already applied)", counted(task.already_applied, "change")));
    }
    let outcome = json::variant_name(&task.outcome).replace('_', " ");
    let gap = if detail.is_empty() { "" } else { "  " };
    format!("{:width$}  {style}{outcome}{style:#}{gap}{}\n", task.id, printable(&detail))
}
