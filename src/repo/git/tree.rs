//! What the working tree and single commits hold.

use std::ops::ControlFlow;

use super::Git;
use crate::plan::history::{Change, ChangeKind};
use crate::repo::process;
use crate::{Error, ErrorCode, Result};

const DIFF: [&str; 6] =
    ["diff", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color"];

/// The latest commit that touched some files.
#[derive(Debug)]
pub struct LastCommit {
    pub parent: Option<String>,
    /// Seconds since 1970.
    pub time: i64,
}

impl Git<'_> {
    /// What differs from HEAD, staged or not, with each untracked file.
    pub fn uncommitted(self) -> Result<Vec<Change>> {
        self.changes_among(&["."])
    }

    /// Those of `paths` that differ from HEAD and that git does not ignore.
    pub fn uncommitted_among(self, paths: &[&str]) -> Result<Vec<String>> {
        Ok(self.changes_among(paths)?.into_iter().map(|change| change.path).collect())
    }

    fn changes_among(self, paths: &[&str]) -> Result<Vec<Change>> {
        let change = |(status, path): (String, String)| {
            let kind = if status.contains('D') {
                ChangeKind::Deleted
            } else if status.contains(['?', 'A']) {
                ChangeKind::Added
            } else {
                ChangeKind::Modified
            };
            Change { kind, path }
        };
        let entries = self.status_entries(&[&["--"], paths].concat())?;
        Ok(entries.into_iter().filter(|(status, _)| !status.starts_with("AD")).map(change).collect())
    }

    /// The status letters and the path of each.
    fn status_entries(self, arguments: &[&str]) -> Result<Vec<(String, String)>> {
        // `status` names paths from the top of the repository, which may lie above the root.
        let prefix = if self.root.join(".git").exists() {
            String::new()
        } else {
            self.line(&["rev-parse", "--show-prefix"])?
        };
        let flags = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
        let split = |entry: &String| {
            let (status, path) = entry.split_at_checked(3)?;
            Some((status.to_owned(), path.strip_prefix(&prefix)?.to_owned()))
        };
        Ok(self.fields(&[&flags, arguments].concat())?.iter().filter_map(split).collect())
    }

    /// The tracked files that differ from a commit or a tree.
    pub fn changed_since(self, base: &str) -> Result<Vec<Change>> {
        let fields = self.fields(&[&DIFF[..], &["--name-status", "-z", base, "--"]].concat())?;
        Ok(fields
            .as_chunks()
            .0
            .iter()
            .map(|[status, path]| Change {
                kind: ChangeKind::of_status(status.as_bytes()[0]),
                path: path.clone(),
            })
            .collect())
    }

    pub fn tracked_files(self) -> Result<Vec<String>> {
        self.fields(&["ls-files", "-z"])
    }

    /// The tracked files, and the others that git does not ignore. Unlike `status`, this reads no file.
    pub fn listed_files(self) -> Result<Vec<String>> {
        self.fields(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    }

    /// Those of `paths` that git would ignore, whether they exist or not.
    pub fn ignored_among(self, paths: &[&str]) -> Vec<String> {
        let input: String = paths.iter().map(|path| format!("./{path}\0")).collect();
        let mut command = self.reader(&["check-ignore", "-z", "--stdin", "--no-index"]);
        let mut output = Vec::new();
        // It exits with 1 when nothing is ignored, and refuses the literal mode.
        let _ = process::query(command.env_remove("GIT_LITERAL_PATHSPECS"), input.as_bytes(), |names| {
            names.read_to_end(&mut output).map(|_| ControlFlow::Continue(()))
        });
        super::split_fields(&output)
            .into_iter()
            .map(|name| name.trim_start_matches("./").to_owned())
            .collect()
    }

    /// Those of `paths` whose changes no commit would take.
    pub fn untracked_and_ignored(self, paths: &[&str]) -> Vec<String> {
        let mut ignored = self.ignored_among(paths);
        ignored.retain(|path| {
            self.fields(&["ls-files", "-z", "--", path]).is_ok_and(|tracked| tracked.is_empty())
        });
        ignored
    }

    /// The text of each of `paths` at one revision.
    pub fn read_files(self, revision: &str, paths: &[&str]) -> Result<Vec<Option<String>>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        self.read_objects(&paths.iter().map(|path| format!("{revision}:./{path}")).collect::<Vec<_>>())
    }

    /// The text of each `REVISION:./PATH`, or `None` where there is no such file.
    pub fn read_objects(self, names: &[String]) -> Result<Vec<Option<String>>> {
        let input: String = names.iter().map(|name| format!("{}\n", name.replace('\n', "?"))).collect();
        let mut texts = Vec::new();
        self.stream(&["cat-file", "--batch"], input.as_bytes(), |output| {
            let mut header = String::new();
            while output.read_line(&mut header)? > 0 {
                let size: Option<usize> =
                    header.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
                let mut bytes = vec![0; size.map_or(0, |size| size + 1)];
                output.read_exact(&mut bytes)?;
                texts.push(bytes.pop().map(|_| String::from_utf8_lossy(&bytes).into_owned()));
                header.clear();
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(texts)
    }

    /// `None` before the first commit.
    pub fn head(self) -> Option<String> {
        self.line(&["rev-parse", "--verify", "--quiet", "HEAD"]).ok()
    }

    /// The hash of a revision that the user named.
    pub fn commit_named(self, revision: &str) -> Result<String> {
        let found = self.line(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]);
        found.map_err(|_| Error::new(ErrorCode::Git, format!("git knows no commit {revision}")))
    }

    /// `None` where no commit touched them, or there is no commit.
    pub fn last_commit_touching(self, paths: &[&str]) -> Option<LastCommit> {
        let line = self
            .line(
                &[&["log", "-1", "--no-show-signature", "--no-follow", "--format=%ct %P", "--"], paths]
                    .concat(),
            )
            .ok()?;
        let mut words = line.split_whitespace();
        Some(LastCommit { time: words.next()?.parse().ok()?, parent: words.next().map(str::to_owned) })
    }

    /// What a first commit is compared with.
    pub fn empty_tree(self) -> Result<String> {
        self.line(&["hash-object", "-t", "tree", "--stdin"])
    }
}
