//! The command line: each command reads its arguments, calls one operation and renders the result.

mod agent;
mod apply;
mod check;
mod compile;
mod compiled_task;
mod completions;
mod demo;
mod digest;
mod done;
mod explain;
mod hook;
mod judging;
mod live;
mod mcp;
mod next;
mod output;
mod progress;
mod prove;
mod report;
mod review;
mod run;
mod schema;
mod spec;
mod status;
mod synth;
mod table;
mod undo;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{Error, ErrorCode, Project, Result};

/// A compiler, linter and runner for the plans that coding agents work from
#[derive(Debug, Parser)]
#[command(name = "planc", version, max_term_width = 110, after_help = "Example:\n  planc status")]
struct Cli {
    #[command(flatten)]
    place: Place,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Args)]
struct Place {
    /// The project root [default: the nearest folder above with planc.toml or .git]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    root: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Status(status::Arguments),
    Next(next::Arguments),
    Done(done::Arguments),
    Run(run::Arguments),
    Prove(prove::Arguments),
    Synth(synth::Arguments),
    Check(check::Arguments),
    Report(report::Arguments),
    Digest(digest::Arguments),
    Spec(spec::Arguments),
    Compile(compile::Arguments),
    CompiledTask(compiled_task::Arguments),
    Apply(apply::Arguments),
    Undo(undo::Arguments),
    Review(review::Arguments),
    Demo(demo::Arguments),
    Explain(explain::Arguments),
    Schema(schema::Arguments),
    Mcp(mcp::Arguments),
    Hook(hook::Arguments),
    Completions(completions::Arguments),
}

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// There are findings, or the work failed.
    Failed = 1,
    CouldNotRun = 2,
    Interrupted = 130,
}

/// The whole command line, from which completions and the reference are generated.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    let Cli { place, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        // To an agent, a hook's exit code 2 means "do not go on".
        Err(error) if error.use_stderr() && std::env::args_os().take(4).any(|word| word == "hook") => {
            let _ = error.print();
            return ExitCode::from(Exit::Failed as u8);
        }
        Err(error) => error.exit(),
    };
    let result = match command {
        Command::Digest(arguments) => digest::run(&place, arguments),
        Command::Status(arguments) => status::run(&place, &arguments),
        Command::Next(arguments) => next::run(&place, arguments),
        Command::Spec(arguments) => spec::run(&place, arguments),
        Command::Compile(arguments) => compile::run(&place, arguments),
        Command::CompiledTask(arguments) => compiled_task::run(&arguments),
        Command::Apply(arguments) => apply::run(&place, arguments),
        Command::Undo(arguments) => undo::run(&place, &arguments),
        Command::Review(arguments) => review::run(&place, arguments),
        Command::Synth(arguments) => synth::run(&place, arguments),
        Command::Check(arguments) => check::run(&place, arguments),
        Command::Report(arguments) => report::run(&place, arguments),
        Command::Done(arguments) => done::run(&place, arguments),
        Command::Run(arguments) => run::run(&place, arguments),
        Command::Prove(arguments) => prove::run(&place, arguments),
        Command::Demo(_) => demo::run(),
        Command::Mcp(_) => mcp::run(&place),
        Command::Hook(arguments) => Ok(hook::run(&place, &arguments)),
        Command::Completions(arguments) => completions::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Schema(arguments) => schema::run(&arguments),
    };
    let exit = result.unwrap_or_else(|error| {
        output::error(&error);
        if error.code == ErrorCode::Interrupted { Exit::Interrupted } else { Exit::CouldNotRun }
    });
    ExitCode::from(exit as u8)
}

impl Exit {
    fn of_success(is_success: bool) -> Self {
        if is_success { Self::Done } else { Self::Failed }
    }

    fn failed_with(error: &Error) -> Self {
        output::error(error);
        Self::Failed
    }
}

impl Place {
    fn project(&self) -> Result<Project> {
        let here = Path::new(".");
        match &self.root {
            Some(root) => Project::at(root)?.working_in(here),
            None => Project::around(here),
        }
    }

    /// For commands that work and commit: they stay in the project in which the user stands, if there is one.
    fn project_to_work_in(&self, plan: &Path) -> Result<Project> {
        let project = self.project()?;
        if project.is_marked() || self.root.is_some() || !plan.is_file() {
            return Ok(project);
        }
        let holding =
            Project::around(&project.root.join(plan).with_file_name(""))?.working_in(Path::new("."))?;
        if holding.is_marked() { Ok(holding) } else { self.project_holding(Some(plan)) }
    }

    /// For commands that only read: a path in another project is read as part of that project.
    fn project_holding(&self, path: Option<&Path>) -> Result<Project> {
        let project = self.project()?;
        let outside =
            path.map(|path| project.locate(path)).filter(|name| crate::repo::project::is_outside(name));
        let folder =
            outside.as_ref().and_then(|name| Path::new(name).ancestors().find(|ancestor| ancestor.is_dir()));
        match folder {
            Some(folder) if self.root.is_none() => {
                let holding = Project::around(folder)?.working_in(Path::new("."))?;
                // A plan that lies in no project, as in `~/.claude/plans`, has its progress in this one's commits.
                let is_ours = !holding.is_marked() && project.is_in_git() && path.is_some_and(Path::is_file);
                Ok(if is_ours { project } else { holding })
            }
            _ => Ok(project),
        }
    }
}
