//! `planc demo`: runs a small plan to its end in a scratch folder, with a scripted agent that first tries to cheat.

use std::path::PathBuf;

use super::run::{self, Run, Watcher};
use crate::agent::{self, Agent, Program};
use crate::evidence::check;
use crate::plan::tasks::checks::Check;
use crate::repo::process::Limits;
use crate::repo::transaction;
use crate::repo::tree::Tree;
use crate::{Error, Project, Result};

/// What the demonstration leaves behind.
#[derive(Debug)]
pub struct Demo {
    /// The project, which is left for the user to look at.
    pub folder: PathBuf,
    /// The report of its run.
    pub run: Run,
}

/// Makes a scratch project, and runs its plan with a scripted agent.
pub fn run(watcher: &dyn Watcher) -> Result<Demo> {
    let scratch = transaction::scratch_folder()
        .map(tempfile::TempDir::keep)
        .map_err(|cause| Error::io("make a scratch folder", &cause))?;
    let script = Check::passing(include_str!("../../examples/demo.sh"));
    let made = check::run(&Tree::at(scratch.clone()), &script, check::DEFAULT_TIME_LIMIT, &|_| ())?;
    if !made.passed {
        return Err(
            Error::refused(format!("cannot make the example: {}", made.output)).hint("It needs git and sh.")
        );
    }
    let project = Project::at(&scratch.join("project"))?;
    let limits = Limits { time: agent::DEFAULT_TIME_LIMIT, silence: None };
    let agent =
        Agent { program: Program::Command("sh ../agent.sh".to_owned()), arguments: Vec::new(), limits };
    let options = run::Options { plan: "plan.md".into(), agent: Some(agent), ..run::Options::default() };
    Ok(Demo { run: run::run(&project, &options, watcher)?, folder: project.root })
}
