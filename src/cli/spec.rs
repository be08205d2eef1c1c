use std::path::PathBuf;

use super::{Exit, Place, output};
use crate::Result;
use crate::ops::spec;
use crate::text::prose::counted;

/// Convert a Markdown plan to a runner's .spec.json, beside the plan
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc spec docs/plans/search.md --default-verify 'cargo test'")]
pub struct Arguments {
    /// The Markdown plan, which is never modified
    plan: PathBuf,
    /// Print the spec and write nothing
    #[arg(long)]
    stdout: bool,
    /// Also convert ticked tasks
    #[arg(long)]
    include_done: bool,
    /// Set every section back to pending
    #[arg(long)]
    force: bool,
    /// The check of a section that states none; may be repeated [default: make check where that target exists, else the test command]
    #[arg(long, value_name = "CMD", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    default_verify: Vec<String>,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { plan, stdout, include_done, force, default_verify } = arguments;
    let project = place.project_holding(Some(&plan))?;
    let conversion =
        spec::run(&project, &spec::Options { plan, dry_run: stdout, include_done, force, default_verify })?;
    output::warnings(&conversion.warnings);
    if stdout {
        output::json(&conversion.spec)?;
    } else {
        let sections = &conversion.spec.sections;
        let tasks = counted(sections.iter().map(|section| section.tasks.len()).sum(), "task");
        let kept = if conversion.kept > 0 {
            format!("; kept the state of {}", counted(conversion.kept, "section"))
        } else {
            String::new()
        };
        let warnings = counted(conversion.warnings.len(), "warning");
        output::plain(&format!(
            "Wrote {}: {}, {tasks}, {warnings}{kept}\n",
            conversion.path,
            counted(sections.len(), "section")
        ))?;
    }
    Ok(Exit::Done)
}
