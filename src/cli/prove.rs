use std::path::PathBuf;
use std::time::Duration;

use super::{Exit, Place, judging, output, progress};
use crate::Result;
use crate::evidence::listed;
use crate::ops::prove::{self, Finding, Proof};
use crate::text::{date, prose};

/// Judge a branch or uncommitted work by running its tests against the old and the new code
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc prove --base origin/main --require proven")]
pub struct Arguments {
    /// The plan whose new ticks are judged too [default: each plan that the change ticks]
    plan: Option<PathBuf>,
    /// Measure the change from where HEAD left this revision [default: the default branch]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    #[command(flatten)]
    judging: judging::Arguments,
    /// The time limit of each check
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = date::parse_duration)]
    timeout: Duration,
    /// How to print the result
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,
    /// Print JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { plan, base, judging: judging::Arguments { verify, require }, timeout, format, json } =
        arguments;
    let project = place.project()?;
    let options = prove::Options { plan, base, verify, require, time_limit: timeout };
    let proof = progress::watch(|observer| prove::run(&project, &options, observer))?;
    match if json { Format::Json } else { format } {
        Format::Json => output::json(&proof)?,
        Format::Text => {
            output::warnings(&proof.tests.warnings());
            output::plain(&format!("{}\n", verdict(&proof)))?;
        }
        Format::Github => {
            let warnings = proof.tests.warnings().into_iter().map(|text| ("warning", text));
            let all =
                warnings.chain([(if proof.reason.is_some() { "error" } else { "notice" }, verdict(&proof))]);
            let annotation = |(level, text): (&str, String)| {
                format!("::{level} title=planc prove::{}\n", output::for_github(&text))
            };
            output::plain(&all.map(annotation).collect::<String>())?;
        }
    }
    Ok(Exit::of_success(proof.reason.is_none()))
}

fn verdict(proof: &Proof) -> String {
    let change = format!(
        "{} changed since {}",
        prose::counted(proof.files.len(), "file"),
        prose::first_chars(&proof.base, 10)
    );
    let mut lines = vec![match (proof.evidence, &proof.reason) {
        (Finding::Refused, reason) => format!("Refused: {}", reason.as_deref().unwrap_or_default()),
        (Finding::Proven, _) => format!("Proven: {change}"),
        (Finding::Checked, Some(reason)) => format!("Checked, and short of what is required: {reason}"),
        (Finding::Checked, None) => {
            format!("Checked: {change}. Nothing got worse, and no test tells the new code from the old")
        }
    }];
    let tasks: Vec<String> = proof.tasks.iter().map(|task| task.id.clone()).collect();
    let lists = [
        ("fail without the change", &proof.tests.proving),
        ("changed with the behaviour", &proof.tests.changed),
        ("ticked", &tasks),
    ];
    lines.extend(
        lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(label, names)| format!("  {label}: {}", listed(names))),
    );
    lines.join("\n")
}
