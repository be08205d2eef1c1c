use std::path::PathBuf;
use std::time::Duration;

use super::{Exit, Place, judging, output, progress};
use crate::Result;
use crate::ops::done::{self, Outcome};
use crate::text::date;

/// Judge the work on one task, and tick it on evidence
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc done specs/add-search/tasks.md 1.2")]
pub struct Arguments {
    /// The plan
    plan: PathBuf,
    /// The task's id, as planc next shows it
    id: String,
    /// Tick it on a person's word, whatever its checks say
    #[arg(long)]
    manual: bool,
    /// Measure the work from this commit [default: the plan's last committed tick]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    #[command(flatten)]
    judging: judging::Arguments,
    /// The time limit of each check
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = date::parse_duration)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { plan, id, manual, base, judging: judging::Arguments { verify, require }, timeout, json } =
        arguments;
    let project = place.project_to_work_in(&plan)?;
    let options = done::Options { plan, id, manual, base, verify, require, time_limit: timeout };
    let done = progress::watch(|observer| done::run(&project, &options, observer))?;
    let verdict = match done.outcome {
        Outcome::Ticked => format!("is ticked, {}", done.evidence.unwrap_or_default()),
        Outcome::AlreadyDone => "is ticked already".to_owned(),
        Outcome::NotTicked => "is not ticked".to_owned(),
    };
    let reason = done.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    if json { output::json(&done) } else { output::plain(&format!("Task {} {verdict}{reason}\n", done.id)) }?;
    Ok(Exit::of_success(done.outcome != Outcome::NotTicked))
}
