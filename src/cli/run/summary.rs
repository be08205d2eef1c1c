//! What a run prints when it has ended.

use std::time::Duration;

use anstyle::Style;

use crate::Result;
use crate::cli::output::{self, DIM, GREEN, RED, YELLOW};
use crate::cli::table::{self, Cell, Column, Fit};
use crate::evidence::Grade;
use crate::ops::run::{Outcome, Run, TaskReport};
use crate::text::{date, prose};

const COLUMNS: [Column; 6] = [
    Column { heading: "ID", fit: Fit::Whole },
    Column { heading: "TASK", fit: Fit::CutEnd },
    Column { heading: "OUTCOME", fit: Fit::Whole },
    Column { heading: "ATTEMPTS", fit: Fit::Optional },
    Column { heading: "TIME", fit: Fit::Whole },
    Column { heading: "COST", fit: Fit::Optional },
];

pub fn print(run: &Run) -> Result<()> {
    let with = |outcome: Outcome| run.tasks.iter().filter(move |task| task.outcome == outcome);
    if run.tasks.is_empty() {
        let state =
            if run.skipped.is_empty() { "is complete" } else { "has only tasks left that were left out" };
        return output::plain(&format!("{} {state}\n", run.plan));
    }
    let planned: Vec<&TaskReport> = with(Outcome::WouldRun).collect();
    if planned.is_empty() {
        output::styled(&table::render(&COLUMNS, run.tasks.iter().map(row).collect()))?;
    }
    let mut text: String =
        planned.chunk_by(|one, other| one.round.is_some() && one.round == other.round).map(preview).collect();
    if !run.longest_chain.is_empty() {
        let chain = &run.longest_chain;
        text += &format!(
            "\nThe longest chain has {}: {}\n",
            prose::counted(chain.len(), "task"),
            chain.join(" → ")
        );
    }
    let done = with(Outcome::Done).count();
    if done > 0 {
        let proven = run.tasks.iter().filter(|task| task.evidence == Some(Grade::Proven)).count();
        let later: usize = run
            .tasks
            .iter()
            .flat_map(|it| &it.tests.proves)
            .filter(|id| with(Outcome::Done).any(|it| it.id == **id))
            .count();
        let later =
            if later > 0 { format!(" ({later} of those proven by later tests)") } else { String::new() };
        let cost = run.usage.cost_usd.map(|cost| format!(", for ${cost:.2}")).unwrap_or_default();
        text += &format!(
            "\n{} done: {proven} proven, {} checked{later}{cost}\n",
            prose::counted(done, "task"),
            done - proven
        );
    }
    let mut list = |heading: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            text += &format!("\n{heading}:\n  {}\n", lines.join("\n  "));
        }
    };
    let labelled = |task: &TaskReport, text: &str| {
        format!("{}: {}", task.id, text.lines().next().unwrap_or_default().trim_end_matches(':'))
    };
    list(
        "Changed tests",
        run.tasks.iter().flat_map(|task| task.changed_tests.iter().map(|it| labelled(task, it))).collect(),
    );
    list(
        "Work set aside",
        run.tasks.iter().filter_map(|task| Some(labelled(task, task.saved_as.as_ref()?))).collect(),
    );
    list(
        &format!("For a person, then `planc done {} ID --manual`", run.plan),
        with(Outcome::AwaitsPerson)
            .map(|task| labelled(task, task.reason.as_deref().unwrap_or_default()))
            .collect(),
    );
    output::plain(&text)
}

fn row(task: &TaskReport) -> Vec<Cell> {
    let (outcome, style) = match task.outcome {
        Outcome::Done => (format!("done, {}", task.evidence.unwrap_or_default()), GREEN),
        Outcome::AlreadyApplied => ("already applied".to_owned(), DIM),
        Outcome::Failed => ("failed".to_owned(), RED),
        Outcome::Interrupted => ("interrupted".to_owned(), YELLOW),
        Outcome::AwaitsPerson => ("awaits a person".to_owned(), YELLOW),
        Outcome::WouldRun => ("would run".to_owned(), DIM),
    };
    let if_taken = |text: String| (if task.attempts > 0 { text } else { String::new() }, Style::new());
    vec![
        (task.id.clone(), Style::new()),
        (task.title.clone(), Style::new()),
        (outcome, style),
        if_taken(task.attempts.to_string()),
        if_taken(date::duration_text(Duration::from_secs_f64(task.seconds))),
        if_taken(task.usage.cost_usd.map_or_else(|| "-".to_owned(), |cost| format!("${cost:.2}"))),
    ]
}

fn preview(together: &[&TaskReport]) -> String {
    let heading = together[0].round.map(|round| {
        format!(
            "Round {round}{}\n",
            if together.len() > 1 { format!(", {} together", together.len()) } else { String::new() }
        )
    });
    let indent = if heading.is_some() { "  " } else { "" };
    let task = |task: &&TaskReport| {
        let checks: String = task.checks.iter().map(|check| format!("{indent}  $ {check}\n")).collect();
        format!("{indent}{} {}\n{checks}", task.id, task.title)
    };
    heading.into_iter().chain(together.iter().map(task)).collect()
}
