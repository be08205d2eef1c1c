use std::path::PathBuf;

use super::{Exit, Place, agent, output, progress};
use crate::ops::synth::{self, Source, Synthesized};
use crate::plan::synth::GoalType;
use crate::text::{json, prose};
use crate::{ErrorCode, Result};

/// Turn a goal into a committed spec that a loop can start on
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc synth \"Add rate limiting to the API\"")]
pub struct Arguments {
    /// What is to be done
    goal: Option<String>,
    /// Read the goal from a plan file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The spec's folder under specs/ [default: from the goal's words]
    #[arg(long)]
    name: Option<String>,
    /// The goal's type [default: from its words]
    #[arg(long = "type", value_name = "TYPE")]
    goal_type: Option<Type>,
    /// For a fix, the command that shows the fault
    #[arg(long, value_name = "CMD")]
    repro: Option<String>,
    /// Print the findings and the draft's schema as JSON, and write nothing
    #[arg(long, conflicts_with = "draft")]
    brief: bool,
    /// Use this draft, written from --brief; - reads stdin
    #[arg(long, value_name = "FILE")]
    draft: Option<PathBuf>,
    /// Do not commit the spec
    #[arg(long)]
    no_commit: bool,
    /// Replace an existing spec of the same name
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    agent: agent::Arguments,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Type {
    Fix,
    Add,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { goal, from, name, goal_type, repro, brief, draft, no_commit, force, json, agent } =
        arguments;
    let project = place.project()?;
    let source = match draft {
        Some(file) => Source::File(file),
        None => agent.resolve()?.map_or(Source::BuiltIn, Source::Agent),
    };
    let goal_type = goal_type.map(|chosen| if chosen == Type::Fix { GoalType::Fix } else { GoalType::Add });
    let options = synth::Options {
        goal,
        from,
        name,
        goal_type,
        repro,
        time_limit: agent.command_time_limit(),
        source,
        no_commit,
        force,
    };
    if brief {
        return output::json(&progress::watch(|observer| synth::brief(&project, &options, observer))?)
            .map(|()| Exit::Done);
    }
    match progress::watch(|observer| synth::run(&project, &options, observer)) {
        Ok(spec) if json => output::json(&spec)?,
        Ok(spec) => output::plain(&summary(&spec))?,
        Err(error) if matches!(error.code, ErrorCode::Git | ErrorCode::Agent) => {
            return Ok(Exit::failed_with(&error));
        }
        Err(error) => return Err(error),
    }
    Ok(Exit::Done)
}

fn summary(spec: &Synthesized) -> String {
    let Synthesized { name, total_tasks, stories, requirements, tasks, .. } = spec;
    let word =
        spec.decided_by.as_ref().map(|word| format!(" (from the word \"{word}\")")).unwrap_or_default();
    let stories = if *stories == 1 { "1 story".to_owned() } else { format!("{stories} stories") };
    let requirements = prose::counted(*requirements, "FR");
    format!(
        "Generated spec '{name}' with {total_tasks} tasks\nGoal type: {}{word}\n\n\
         Artifacts:\n| File | Summary |\n|------|---------|\n\
         | discovery.md | {stories}, {requirements} |\n| tasks.md | {total_tasks} tasks, 4 phases |\n\n\
         ## Next Steps\n1. Review the generated artifacts in specs/{name}\n2. Start execution: planc run {tasks} --agent claude\n",
        json::variant_name(&spec.goal_type),
    )
}
