//! Changes the index and refs, with commands that are quick and run no hook.

use std::ops::ControlFlow;
use std::process::Command;

use super::{Git, checked};
use crate::Result;
use crate::repo::{platform, process};

impl Git<'_> {
    /// Makes the index hold what the tree holds for these files, whether git ignores them or not.
    pub fn stage(self, paths: &[&str]) -> Result<()> {
        self.with_input(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], paths)
    }

    /// Makes the index hold what HEAD has for these files.
    pub fn unstage(self, paths: &[&str]) -> Result<()> {
        self.with_paths(&["reset", "--quiet"], paths)
    }

    /// The tracked files that differ from the index.
    pub fn unstaged_files(self) -> Vec<String> {
        self.fields(&["diff", "--name-only", "--relative", "--no-ext-diff", "-z"]).unwrap_or_default()
    }

    pub(super) fn with_paths(self, arguments: &[&str], paths: &[&str]) -> Result<()> {
        self.with_input(&[arguments, &["--pathspec-from-file=-", "--pathspec-file-nul"]].concat(), paths)
    }

    /// With no path, git would take the command to mean all of them.
    fn with_input(self, arguments: &[&str], paths: &[&str]) -> Result<()> {
        let input: String = paths.iter().flat_map(|path| [*path, "\0"]).collect();
        if paths.is_empty() { Ok(()) } else { self.plumb(arguments, input.as_bytes()) }
    }

    pub(super) fn plumb(self, arguments: &[&str], input: &[u8]) -> Result<()> {
        let mut command = Command::new("git");
        let quiet = ["-c", "core.hooksPath=/dev/null", "-c", "gc.auto=0", "-c", "maintenance.auto=false"];
        command.current_dir(self.root).args(quiet).args(arguments).env("GIT_LITERAL_PATHSPECS", "1");
        // Ctrl-C must not stop it half-way.
        platform::lead_own_group(&mut command);
        let drain = |output: &mut dyn std::io::BufRead| {
            std::io::copy(output, &mut std::io::sink()).map(|_| ControlFlow::Continue(()))
        };
        checked(process::query(&mut command, input, drain))
    }
}
