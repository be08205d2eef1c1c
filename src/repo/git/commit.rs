//! Makes commits. These run the user's hooks, so they are watched like any other job.

use std::process::Command;
use std::time::Duration;

use super::Git;
use crate::repo::process::{self, End, Job, Manner};
use crate::text::prose;
use crate::{Error, ErrorCode, Result};

/// A signal can make git leave its lock behind, so it first gets the time that it usually needs.
const REPRIEVE: Duration = Duration::from_secs(1);

impl Git<'_> {
    /// Commits these files alone. Whatever else is staged stays staged, and after a failure these are not.
    pub fn commit_only(self, paths: &[String], message: &str) -> Result<()> {
        let literal: Vec<String> = paths.iter().map(|path| format!(":(literal){path}")).collect();
        let with_paths = |arguments: &[&str]| {
            self.write(
                &arguments
                    .iter()
                    .copied()
                    .chain(["--"])
                    .chain(literal.iter().map(String::as_str))
                    .collect::<Vec<_>>(),
            )
        };
        with_paths(&["add"])
            .and_then(|()| with_paths(&["commit", "--quiet", "--only", "--message", message]))
            .inspect_err(|_| _ = with_paths(&["reset", "--quiet"]))
    }

    /// Fails where git would refuse every commit, so that no work is done in vain.
    pub fn require_identity(self) -> Result<()> {
        let known =
            self.line(&["var", "GIT_COMMITTER_IDENT"]).and_then(|_| self.line(&["var", "GIT_AUTHOR_IDENT"]));
        known.map(drop).map_err(|_| {
            Error::new(ErrorCode::Git, "git does not know who commits")
                .hint("Set user.name and user.email with git config.")
        })
    }

    /// Commits what is staged under the root.
    pub fn commit_staged(self, message: &str) -> Result<()> {
        // What is staged above the root is not this project's.
        let limit: &[&str] = if self.root.join(".git").exists() { &[] } else { &["--", "."] };
        // By default a line that starts with `#` may be dropped.
        let commit = ["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--message", message];
        self.write(&[&commit, limit].concat())?;
        // A commit of named paths has an index of its own, so the real one misses what a hook staged.
        if limit.is_empty() { Ok(()) } else { self.write(&["add", "--update", "--", "."]) }
    }

    /// Git finds the hook itself, wherever it is set.
    pub fn passes_pre_commit_hook(self) -> bool {
        self.write(&["hook", "run", "--ignore-missing", "pre-commit"]).is_ok()
    }

    pub(super) fn write(self, arguments: &[&str]) -> Result<()> {
        let mut command = Command::new("git");
        command.envs(self.environment.iter().cloned());
        // Git's housekeeping would go on in the background, and be stopped with the job.
        command.args(["-c", "gc.auto=0", "-c", "maintenance.auto=false"]).args(arguments);
        // Signing may ask for a passphrase.
        let manner = if arguments[0].starts_with("commit") { Manner::Attended } else { Manner::Batch };
        let finished =
            Job { reprieve: REPRIEVE, manner, ..Job::new(command, self.root, Duration::from_mins(10)) }
                .run()
                .map_err(|cause| Error::new(ErrorCode::Git, format!("cannot run git: {cause}")))?;
        if finished.end == End::Exited(0) {
            return Ok(());
        }
        process::check_interrupted()?;
        Err(Error::new(
            ErrorCode::Git,
            format!("git {} {}:\n{}", arguments[0], finished.end, prose::last_lines(&finished.output, 40)),
        ))
    }
}
