use super::run::{summary, view};
use super::{Exit, output};
use crate::Result;
use crate::ops::demo;
use crate::repo::process;

/// Run a small example plan in a scratch folder, with a scripted agent that first tries to cheat
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc demo")]
pub struct Arguments {}

pub fn run() -> Result<Exit> {
    process::catch_signals()?;
    let demo = demo::run(&view::View::new(view::Stream::None))?;
    summary::print(&demo.run)?;
    output::plain(&format!("\nThe project and its commits are in {}\n", demo.folder.display()))?;
    Ok(demo.run.stopped.as_ref().map_or(Exit::Done, Exit::failed_with))
}
