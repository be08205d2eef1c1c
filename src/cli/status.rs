use std::path::PathBuf;

use anstyle::Style;

use super::output::{self, CYAN, DIM, GREEN, RED};
use super::table::{self, Cell, Column, Fit};
use super::{Exit, Place};
use crate::ops::status::{self, PlanStatus};
use crate::plan::tasks::PlanState;
use crate::text::json;
use crate::{ErrorCode, Result};

/// Show how far every plan is
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc status --all docs/plans")]
pub struct Arguments {
    /// Plans to read, or folders to search [default: the whole project]
    paths: Vec<PathBuf>,
    /// Also list the plans that are shipped, closed or parked
    #[arg(long)]
    all: bool,
    /// Print JSON, which lists every plan
    #[arg(long)]
    json: bool,
}

const COLUMNS: [Column; 6] = [
    Column { heading: "PLAN", fit: Fit::CutStart },
    Column { heading: "PROGRESS", fit: Fit::Optional },
    Column { heading: "DONE", fit: Fit::Whole },
    Column { heading: "STATE", fit: Fit::Whole },
    Column { heading: "DIALECT", fit: Fit::Optional },
    Column { heading: "NEXT", fit: Fit::CutEnd },
];

const BAR_WIDTH: usize = 10;

pub fn run(place: &Place, arguments: &Arguments) -> Result<Exit> {
    let project = place.project_holding(arguments.paths.first().map(PathBuf::as_path))?;
    let status = status::run(&project, &arguments.paths);
    output::warnings(&status.warnings);
    if arguments.json {
        output::json(&status)?;
    } else {
        let named: Vec<String> = arguments.paths.iter().map(|path| project.locate(path)).collect();
        let (shown, hidden): (Vec<&PlanStatus>, Vec<&PlanStatus>) = status
            .plans
            .iter()
            .partition(|plan| arguments.all || plan.is_live() || named.contains(&plan.path));
        let rows: Vec<Vec<Cell>> = shown.into_iter().map(row).collect();
        let counts: Vec<String> = hidden
            .chunk_by(|a, b| a.lifecycle == b.lifecycle)
            .map(|alike| format!("{} {}", alike.len(), json::variant_name(&alike[0].lifecycle)))
            .collect();
        let footer = match counts[..] {
            [] if rows.is_empty() && status.errors.is_empty() => {
                "No plan was found in the usual places. Name one: planc status PATH\n".to_owned()
            }
            [] => String::new(),
            _ => format!("{DIM}{}; --all lists them{DIM:#}\n", counts.join(", ")),
        };
        output::styled(&if rows.is_empty() { footer } else { table::render(&COLUMNS, rows) + &footer })?;
        output::plain(&status.running.iter().map(|task| format!("{task}\n")).collect::<String>())?;
        status.errors.iter().for_each(output::error);
    }
    Ok(match status.errors.iter().find(|error| error.code != ErrorCode::Invalid) {
        Some(_) if status.plans.is_empty() => Exit::CouldNotRun,
        Some(_) => Exit::Failed,
        None => Exit::Done,
    })
}

fn row(plan: &PlanStatus) -> Vec<Cell> {
    let style = match plan.state {
        _ if !plan.is_live() && plan.state.is_open() => DIM,
        PlanState::Active => CYAN,
        PlanState::Blocked => RED,
        PlanState::Complete => GREEN,
        PlanState::NotStarted | PlanState::NoTasks | PlanState::Abandoned => DIM,
    };
    // Only a finished plan has a full bar, and only an untouched one an empty bar.
    let filled = (plan.done * BAR_WIDTH).checked_div(plan.total).unwrap_or(0).max(plan.done.min(1));
    let next = match &plan.next {
        Some(next) => format!("{} {}", next.id, next.title),
        None if plan.state.is_open() && !plan.is_held_up && plan.done < plan.total => {
            "awaits a person".to_owned()
        }
        None => String::new(),
    };
    vec![
        (plan.path.strip_suffix("/tasks.md").unwrap_or(&plan.path).to_owned(), Style::new()),
        ("█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled), style),
        (format!("{}/{}", plan.done, plan.total), Style::new()),
        (plan.label(), style),
        (plan.dialect.name(), DIM),
        (next, Style::new()),
    ]
}
