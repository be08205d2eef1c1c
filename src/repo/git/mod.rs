//! The one place that calls git.

mod access;
mod branch;
mod commit;
mod history;
mod index;
pub mod kinship;
pub mod log_stream;
mod objects;
pub mod past;
pub mod status;
pub mod trailers;
mod tree;
mod versions;
mod worktree;

use std::io::{self, BufRead};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;

pub use branch::Logged;
pub use objects::Objects;

use super::process;
use crate::{Error, ErrorCode, Result};

/// Git, run in the project root. Paths in and out are relative to that root.
#[derive(Debug, Clone, Copy)]
pub struct Git<'a> {
    root: &'a Path,
    /// For the hooks of a commit.
    environment: &'a [(String, String)],
}

impl<'a> Git<'a> {
    pub fn at(root: &'a Path) -> Self {
        Self { root, environment: &[] }
    }

    pub fn in_tree(tree: &'a super::tree::Tree) -> Self {
        Self { root: &tree.root, environment: &tree.environment }
    }

    /// A command that writes nothing, fetches nothing, and runs no program from the repository's config.
    fn reader(self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(self.root).args([
            "--no-pager",
            "--no-optional-locks",
            "-c",
            "core.fsmonitor=false",
        ]);
        // Without GIT_FLUSH=0, git writes to a pipe once for every commit.
        command.args(arguments).envs([
            ("GIT_NO_LAZY_FETCH", "1"),
            ("GIT_FLUSH", "0"),
            ("GIT_LITERAL_PATHSPECS", "1"),
        ]);
        command
    }

    fn stream(
        self,
        arguments: &[&str],
        input: &[u8],
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<ControlFlow<()>>,
    ) -> Result<()> {
        checked(process::query(&mut self.reader(arguments), input, read))
    }

    fn output(self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(arguments, input, |output| {
            output.read_to_end(&mut bytes).map(|_| ControlFlow::Continue(()))
        })?;
        Ok(bytes)
    }

    fn line(self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.output(arguments, b"")?).trim_end_matches('\n').to_owned())
    }

    /// The fields of a command that was given `-z`.
    fn fields(self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(split_fields(&self.output(arguments, b"")?))
    }
}

fn split_fields(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).split_terminator('\0').map(str::to_owned).collect()
}

fn checked(outcome: io::Result<process::Queried>) -> Result<()> {
    match outcome {
        Ok(queried) if queried.succeeded => Ok(()),
        Ok(queried) => Err(Error::new(ErrorCode::Git, format!("git failed: {}", queried.stderr))),
        Err(cause) => Err(Error::new(ErrorCode::Git, format!("cannot run git: {cause}"))),
    }
}
