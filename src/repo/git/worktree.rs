//! Makes and moves checkouts, and keeps unfinished work under refs.

use std::path::Path;

use super::Git;
use crate::Result;

impl Git<'_> {
    pub fn add_worktree(self, folder: &Path, commit: &str) -> Result<()> {
        // Forced, since a kill can leave the folder registered and locked.
        self.plumb(
            &[
                "worktree",
                "add",
                "--quiet",
                "--force",
                "--force",
                "--detach",
                &folder.to_string_lossy(),
                commit,
            ],
            b"",
        )
    }

    /// For worktrees whose folders are gone. The user's own stay registered, also those on a disk that is away.
    pub fn forget_worktrees_in(self, folder: &Path) -> Result<()> {
        let fields = self.fields(&["worktree", "list", "--porcelain", "-z"])?;
        let listed = fields.iter().filter_map(|field| field.strip_prefix("worktree "));
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let mut own = listed.filter(|path| Path::new(path).starts_with(&real));
        own.try_for_each(|path| self.plumb(&["worktree", "remove", "--force", "--force", path], b""))
    }

    /// Moves HEAD, and carries the uncommitted work along. Fails, changing nothing, where both changed a file.
    pub fn carry_to(self, commit: &str) -> Result<()> {
        self.plumb(&["checkout", "--quiet", "--detach", commit, "--"], b"")
    }

    /// Moves HEAD, and drops every change to a tracked file.
    pub fn force_to(self, commit: &str) -> Result<()> {
        self.plumb(&["checkout", "--quiet", "--force", "--detach", commit, "--"], b"")
    }

    /// Undoes the commits after `commit`, and leaves their work in the tree.
    pub fn uncommit_to(self, commit: Option<&str>) -> Result<()> {
        match commit {
            Some(commit) => self.plumb(&["reset", "--quiet", "--soft", commit, "--"], b""),
            None => self.plumb(&["update-ref", "-d", "HEAD"], b""),
        }
    }

    /// Makes these files what HEAD has, and removes those that it lacks.
    pub fn discard(self, paths: &[&str]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        self.stage(paths)?;
        self.with_paths(&["restore", "--quiet", "--source=HEAD", "--staged", "--worktree"], paths)
    }

    /// A commit on top of HEAD that holds these files, and to which no branch moves.
    pub fn snapshot(self, paths: &[&str], message: &str) -> Result<String> {
        self.stage(paths)?;
        let tree = self.line(&["write-tree"])?;
        self.line(&["commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", message, &tree])
    }

    /// Merges a commit's change into the tree, uncommitted. Returns the files that are left with conflict markers.
    pub fn merge_change(self, commit: &str) -> Result<Vec<String>> {
        let merged = self.plumb(&["cherry-pick", "--no-commit", "--no-rerere-autoupdate", commit], b"");
        let conflicts = self.fields(&["diff", "--name-only", "--relative", "--diff-filter=U", "-z"])?;
        if conflicts.is_empty() {
            return merged.map(|()| conflicts);
        }
        // No agent may run git, so the markers are all that is left of the conflict.
        self.plumb(&["reset", "--quiet", "--", "."], b"")?;
        self.plumb(&["cherry-pick", "--quit"], b"").map(|()| conflicts)
    }

    /// Moves the branch and its checkout on. Fails, changing nothing, where that would overwrite a file.
    pub fn fast_forward(self, commit: &str) -> Result<()> {
        let careful = ["--ff-only", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures"];
        self.plumb(&[&["merge", "--quiet"], &careful[..], &[commit]].concat(), b"")
    }

    pub fn set_ref(self, name: &str, commit: &str) -> Result<()> {
        self.plumb(&["update-ref", "--create-reflog", name, commit], b"")
    }

    pub fn delete_ref(self, name: &str) -> Result<()> {
        self.plumb(&["update-ref", "-d", name], b"")
    }

    /// The ignored files that a list of patterns names.
    pub fn ignored_files_matching(self, list: &str) -> Result<Vec<String>> {
        let listed =
            self.fields(&["ls-files", "-z", "--others", "--ignored", &format!("--exclude-from={list}")])?;
        Ok(self.ignored_among(&listed.iter().map(String::as_str).collect::<Vec<_>>()))
    }
}
