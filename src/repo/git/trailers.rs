//! The tasks that commits say they finished, and the files of a folder at some commit.

use std::collections::BTreeSet;

use super::Git;
use crate::Result;
use crate::plan::project_files::TaskCommit;
use crate::text::path;

const REVERTS: &str = "This reverts commit ";

impl Git<'_> {
    /// Those of every plan, oldest first, without the ones that were reverted. None where there is no commit yet.
    pub fn task_commits(self, range: &str) -> Result<Vec<TaskCommit>> {
        let reverts = format!("--grep={REVERTS}");
        let search = ["--format=%H%n%B", "--fixed-strings", "--grep=Task: ", &reverts, "--ignore-missing"];
        let (mut found, mut reverted) = (Vec::new(), BTreeSet::new());
        for record in self.log(&[&search[..], &["--end-of-options", range, "--"]].concat())? {
            let Some((id, message)) = record.split_once('\n').filter(|(id, _)| !reverted.contains(*id))
            else {
                continue;
            };
            let undone =
                message.lines().filter_map(|line| line.strip_prefix(REVERTS)?.split(['.', ',']).next());
            reverted.extend(undone.map(str::to_owned));
            // A squashed commit holds the trailers of several.
            let mut plan = message.lines().find_map(|line| line.strip_prefix("Plan: "));
            let first = found.len();
            for line in message.lines().map(str::trim) {
                match (line.split_once(": "), found[first..].last_mut()) {
                    (Some(("Plan" | "ExecPlan", name)), _) => plan = Some(name),
                    (Some(("Task", task)), _) => found.extend(plan.map(|plan| TaskCommit {
                        commit: id.to_owned(),
                        plan: plan.to_owned(),
                        task: task.to_owned(),
                        fingerprint: None,
                        evidence: None,
                        proves: Vec::new(),
                    })),
                    (Some(("Task-hash", hash)), Some(last)) => last.fingerprint = Some(hash.to_owned()),
                    (Some(("Evidence", grade)), Some(last)) => last.evidence = Some(grade.to_owned()),
                    (Some(("Proves", ids)), Some(last)) => {
                        last.proves = ids.split(", ").map(str::to_owned).collect()
                    }
                    _ => {}
                }
            }
        }
        found.reverse();
        Ok(found)
    }

    /// The paths of what lies right in a folder.
    pub fn names_at(self, commit: &str, folder: &str) -> Vec<String> {
        let listed = self.fields(&["ls-tree", "-z", "--name-only", commit, "--", &format!("./{folder}/")]);
        listed.unwrap_or_default()
    }

    /// Commits these files alone, or nothing but the message.
    pub fn record(self, paths: &[String], message: &str) -> Result<()> {
        if paths.is_empty() {
            self.write(&["commit", "--quiet", "--allow-empty", "--only", "--message", message])
        } else {
            self.commit_only(paths, message)
        }
    }
}

/// A plan in the user's home folder is `~/…`, so that no commit tells where that is.
pub fn name_in_commits(plan: &str) -> String {
    let home = path::is_outside(plan).then(|| std::env::home_dir()?.canonicalize().ok()).flatten();
    let inner =
        home.and_then(|home| Some(std::path::Path::new(plan).strip_prefix(home).ok()?.display().to_string()));
    inner.map_or_else(|| plan.to_owned(), |inner| format!("~/{inner}"))
}
