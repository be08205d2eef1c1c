mod board;
pub(super) mod summary;
pub(super) mod view;

use std::path::PathBuf;
use std::time::Duration;

use super::{Exit, Place, agent, judging, output};
use crate::ops::run;
use crate::repo::process;
use crate::text::date;
use crate::{Error, ErrorCode, Result};

/// Run a plan to its end with an agent, ticking and committing only on evidence
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  planc run specs/add-search/tasks.md --agent claude --jobs 3 --max-cost 5"
)]
pub struct Arguments {
    /// A task plan, an ExecPlan, a .spec.json or an edit plan
    plan: PathBuf,
    /// Take only these tasks
    #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these tasks open, and those that depend on them
    #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    skip: Vec<String>,
    /// Leave the optional tasks open
    #[arg(long)]
    skip_optional: bool,
    /// Set a failed task's work aside under a ref, and go on with what does not depend on it
    #[arg(long)]
    keep_going: bool,
    /// Show each diff, and ask before its commit
    #[arg(long)]
    confirm: bool,
    /// Run this many tasks at once, each in a worktree of its own
    #[arg(long, short, value_name = "N")]
    jobs: Option<usize>,
    /// Work in one worktree, and leave this checkout free
    #[arg(long, conflicts_with = "jobs")]
    worktree: bool,
    /// Judge and land the tasks that other runs did on these branches
    #[arg(long, value_name = "BRANCH", num_args = 1.., conflicts_with_all = ["only", "dry_run"])]
    land: Vec<String>,
    /// List the tasks and their checks in order, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print each event as a line of JSON
    #[arg(long, conflicts_with_all = ["json", "dry_run"])]
    events: bool,
    #[command(flatten)]
    judging: judging::Arguments,
    #[command(flatten)]
    reviewer: agent::Reviewer,
    /// The attempts at each task
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    max_attempts: u32,
    /// Stop after this many tasks
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_tasks: Option<usize>,
    /// Stop once this many US dollars are spent, with an agent that reports cost
    #[arg(long, value_name = "USD", value_parser = dollars, help_heading = "Limits")]
    max_cost: Option<f64>,
    /// The longest that an attempt waits for rate limits
    #[arg(long, value_name = "TIME", default_value = "6h", value_parser = date::parse_duration, help_heading = "Limits")]
    max_wait: Duration,
    #[command(flatten)]
    agent: agent::Arguments,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let project = place.project_to_work_in(&arguments.plan)?;
    let agent = arguments.agent.resolve()?;
    let agent_time = agent.as_ref().map_or(crate::agent::DEFAULT_TIME_LIMIT, |agent| agent.limits.time);
    let options = run::Options {
        plan: arguments.plan,
        agent,
        reviewer: arguments.reviewer.resolve(agent_time),
        max_attempts: arguments.max_attempts,
        max_tasks: arguments.max_tasks,
        max_cost: arguments.max_cost,
        max_wait: arguments.max_wait,
        check_time_limit: arguments.agent.command_time_limit(),
        only: arguments.only,
        skip: arguments.skip,
        skip_optional: arguments.skip_optional,
        keep_going: arguments.keep_going,
        verify: arguments.judging.verify,
        require: arguments.judging.require,
        confirm: arguments.confirm,
        lanes: arguments.jobs.or(arguments.worktree.then_some(1)),
        land: arguments.land,
        dry_run: arguments.dry_run,
    };
    process::catch_signals()?;
    let view = view::View::new(if arguments.events { view::Stream::Json } else { view::Stream::None });
    let run = run::run(&project, &options, &view);
    drop(view);
    let run = run?;
    if arguments.json {
        output::json(&run)?;
    } else if !arguments.events {
        summary::print(&run)?;
    }
    Ok(match &run.stopped {
        Some(error @ Error { code: ErrorCode::Interrupted, .. }) => {
            output::error(error);
            Exit::Interrupted
        }
        Some(error) => Exit::failed_with(error),
        None => Exit::Done,
    })
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount: &f64| amount.is_finite() && *amount > 0.0)
        .ok_or("expected an amount above zero")
}
