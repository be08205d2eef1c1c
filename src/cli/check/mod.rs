mod github;
mod sarif;
mod text;

use std::path::PathBuf;

use jiff::civil::Date;

use super::{Exit, Place, output};
use crate::Result;
use crate::ops::check;
use crate::rules::Severity;

/// Lint plans, and audit their ticks against the tree and the history
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc check --fail-on warn")]
pub struct Arguments {
    /// Plans to read, or folders to search [default: the whole project]
    paths: Vec<PathBuf>,
    /// Also list the notes
    #[arg(long)]
    all: bool,
    /// Report only what is new since this commit
    #[arg(long, value_name = "REV", conflicts_with = "no_git")]
    since: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The least severity that exits 1
    #[arg(long, value_name = "SEVERITY", default_value = "error")]
    fail_on: Threshold,
    /// The date from which ages are counted, as YYYY-MM-DD [default: today in UTC]
    #[arg(long, value_name = "DATE")]
    today: Option<Date>,
    /// Do not read git history, and so do not audit the ticks
    #[arg(long)]
    no_git: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Threshold {
    Error,
    Warn,
}

pub fn run(place: &Place, arguments: Arguments) -> Result<Exit> {
    let Arguments { paths, all, since, format, json, fail_on, today, no_git } = arguments;
    let project = place.project_holding(paths.first().map(PathBuf::as_path))?;
    let mut checked =
        check::run(&project, &check::Options { paths, all, since, today, no_git, ..Default::default() })?;
    output::warnings(&checked.warnings);
    let format = if json { Format::Json } else { format };
    if let (Format::Sarif | Format::Github, Some(top)) = (format, project.git_top()) {
        // A forge knows a file by its path from the top of the repository.
        for finding in &mut checked.findings {
            let file = project.path(&finding.path);
            finding.path = file.strip_prefix(top).unwrap_or(&file).to_string_lossy().into_owned();
        }
    }
    match format {
        Format::Text => output::styled(&text::render(&checked))?,
        Format::Json => output::json(&checked)?,
        Format::Sarif => output::json(&sarif::log(&checked))?,
        Format::Github => {
            output::plain(&checked.findings.iter().map(github::annotation).collect::<String>())?
        }
    }
    let least = if fail_on == Threshold::Warn { Severity::Warn } else { Severity::Error };
    Ok(Exit::of_success(checked.findings.iter().all(|diagnostic| diagnostic.finding.severity < least)))
}
