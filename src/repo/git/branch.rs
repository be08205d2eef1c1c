//! What the current branch's commits say.

use super::Git;
use crate::Result;

/// Enough to reach back over any one plan's run.
const MOST_COMMITS: &str = "--max-count=5000";

/// A commit and the paths that it changed under the root.
#[derive(Debug)]
pub struct Logged {
    pub id: String,
    pub parent: Option<String>,
    pub message: String,
    pub paths: Vec<String>,
}

impl Logged {
    pub fn trailer<'s>(&'s self, key: &'s str) -> Option<&'s str> {
        self.trailers(key).last()
    }

    pub fn trailers<'s>(&'s self, key: &'s str) -> impl Iterator<Item = &'s str> {
        self.message.lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
    }
}

impl Git<'_> {
    /// The commits of `range` whose trailers name this plan, newest first.
    pub fn commits_for(self, plan: &str, range: &str) -> Result<Vec<Logged>> {
        let plan = &*super::trailers::name_in_commits(plan);
        let grep = format!("--grep=Plan: {plan}");
        let options =
            ["--format=%x01%H %P%n%B", "--name-only", "--relative", "--no-renames", "--fixed-strings"];
        let mut commits: Vec<Logged> = Vec::new();
        for field in
            self.log(&[&options[..], &[MOST_COMMITS, &grep, "--end-of-options", range, "--"]].concat())?
        {
            let field = field.trim_start_matches('\n');
            match (field.strip_prefix('\u{1}').and_then(|record| record.split_once('\n')), commits.last_mut())
            {
                (Some((ids, message)), _) => {
                    let mut ids = ids.split_whitespace().map(str::to_owned);
                    let (id, parent) = (ids.next().unwrap_or_default(), ids.next());
                    commits.push(Logged { id, parent, message: message.to_owned(), paths: Vec::new() });
                }
                (None, Some(commit)) => commit.paths.push(field.to_owned()),
                (None, None) => {}
            }
        }
        commits.retain(|commit| commit.trailer("Plan").or(commit.trailer("ExecPlan")) == Some(plan));
        Ok(commits)
    }

    /// The messages of the branch's commits after `base`, or of all. None before the first commit.
    pub fn messages_since(self, base: Option<&str>) -> Vec<String> {
        let range = base.map_or_else(|| "HEAD".to_owned(), |base| format!("{base}..HEAD"));
        self.log(&["--format=%B", &range, "--"]).unwrap_or_default()
    }

    pub fn recent_subjects(self) -> Vec<String> {
        self.log(&["--format=%s", "--no-merges", "--max-count=20"]).unwrap_or_default()
    }

    /// The commits that changed a file, newest first.
    pub fn commits_touching(self, path: &str) -> Vec<String> {
        self.log(&["--format=%H", "--no-follow", MOST_COMMITS, "--", path]).unwrap_or_default()
    }

    /// `None` where HEAD is detached.
    pub fn branch(self) -> Option<String> {
        let name = self.line(&["symbolic-ref", "--quiet", "HEAD"]).ok()?;
        name.strip_prefix("refs/heads/").map(str::to_owned)
    }

    pub fn is_ancestor(self, older: &str, newer: &str) -> bool {
        self.line(&["merge-base", "--is-ancestor", older, newer]).is_ok()
    }

    pub fn merge_base(self, commit: &str) -> Result<String> {
        self.line(&["merge-base", "HEAD", commit])
    }

    /// Whether HEAD comes after `base`, by commits that no other branch and no remote has.
    pub fn are_own_commits(self, base: Option<&str>, branch: Option<&str>) -> bool {
        let range = base.map_or_else(|| "HEAD".to_owned(), |base| format!("{base}..HEAD"));
        let own_branch = format!("--exclude={}", branch.unwrap_or("HEAD"));
        let count = |more: &[&str]| self.line(&[&["rev-list", "--count", &range], more].concat()).ok();
        base.is_none_or(|base| self.is_ancestor(base, "HEAD"))
            && count(&[])
                .is_some_and(|all| Some(all) == count(&["--not", &own_branch, "--branches", "--remotes"]))
    }

    pub fn last_commit_before(self, time: std::time::SystemTime) -> Option<String> {
        let seconds = time.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs();
        self.log(&["--format=%H", "--max-count=1", &format!("--min-age={seconds}")]).ok()?.pop()
    }

    /// Where HEAD left the default branch: the one that the remote names, else `main` or `master`.
    pub fn fork_point(self) -> Option<String> {
        let names = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
        let forks = names.into_iter().filter_map(|name| self.line(&["merge-base", "HEAD", name]).ok());
        let branch = self.branch();
        // On the default branch itself, what was not pushed is the work. Elsewhere the nearest fork counts.
        let is_on_default = branch.is_some_and(|branch| names.contains(&branch.as_str()));
        forks.reduce(
            |fork, other| if !is_on_default && self.is_ancestor(&fork, &other) { other } else { fork },
        )
    }

    pub(super) fn log(self, arguments: &[&str]) -> Result<Vec<String>> {
        let plain =
            ["log", "-z", "--root", "--no-color", "--no-show-signature", "--no-notes", "--encoding=UTF-8"];
        self.fields(&[&plain, arguments].concat())
    }
}
