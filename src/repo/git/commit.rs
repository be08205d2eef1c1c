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

    /// Commits all that changed under the root.
    pub fn commit_all(self, message: &str) -> Result<()> {
        // What is staged above the root is not this project's.
        let limit: &[&str] = if self.root.join(".git").exists() { &[] } else { &["--", "."] };
        self.write(&["add", "--all", "--", "."])?;
        self.write(&[&["commit", "--quiet", "--allow-empty", "--message", message], limit].concat())?;
        // A commit of named paths has an index of its own, so the real one misses what a hook staged.
        if limit.is_empty() { Ok(()) } else { self.write(&["add", "--update", "--", "."]) }
    }

    /// Makes the index hold what the tree holds for this file.
    pub fn stage(self, path: &str) -> Result<()> {
        self.write(&["update-index", "--", path])
    }

    /// The messages of the branch's commits after `base`, or of all. None before the first commit.
    pub fn messages_since(self, base: Option<&str>) -> Vec<String> {
        let range = base.map_or_else(|| "HEAD".to_owned(), |base| format!("{base}..HEAD"));
        self.fields(&["log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%B", &range, "--"])
            .unwrap_or_default()
    }

    fn write(self, arguments: &[&str]) -> Result<()> {
        let mut command = Command::new("git");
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
