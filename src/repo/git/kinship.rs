//! Whether two checkouts are of one repository.

use std::path::Path;

use super::Git;

impl Git<'_> {
    /// Whether the checkout in `other` is a worktree or a clone of this repository.
    pub fn shares_history_with(self, other: &Path) -> bool {
        let first_commits =
            |git: Git<'_>| git.line(&["rev-list", "--max-parents=0", "HEAD"]).unwrap_or_default();
        let other = Git::at(other);
        self.common_folder().is_some_and(|folder| other.common_folder() == Some(folder)) || {
            let theirs = first_commits(other);
            first_commits(self).lines().any(|commit| theirs.contains(commit))
        }
    }

    /// The name of the main worktree's folder.
    pub fn project_name(self) -> Option<String> {
        let folder = self.common_folder();
        let main = folder.as_deref().and_then(|folder| Path::new(folder).parent()).unwrap_or(self.root);
        Some(main.file_name()?.to_str()?.to_owned())
    }

    fn common_folder(self) -> Option<String> {
        self.line(&["rev-parse", "--path-format=absolute", "--git-common-dir"]).ok()
    }
}
