//! What one file held in the past.

use super::Git;

const MOST_VERSIONS: &str = "--max-count=20";

impl Git<'_> {
    /// The file in the latest commits that changed it, newest first. None where git cannot tell.
    pub fn versions(self, path: &str) -> Vec<Vec<u8>> {
        let commits = self.line(&["rev-list", MOST_VERSIONS, "HEAD", "--", path]).unwrap_or_default();
        let names: Vec<String> = commits.lines().map(|commit| format!("{commit}:./{path}")).collect();
        let texts = if names.is_empty() { Vec::new() } else { self.read_objects(&names).unwrap_or_default() };
        texts.into_iter().flatten().map(String::into_bytes).collect()
    }
}
