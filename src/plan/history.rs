//! What git knows about a set of plans, as plain data.

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;
use memchr::memmem;

use crate::text::path;

/// An index into [`History::commits`]. A smaller one is newer.
pub type CommitId = usize;

#[derive(Debug, Default)]
pub struct History {
    /// Commits with their changed paths, newest first, back to where the oldest plan asked for was written.
    pub commits: Vec<Commit>,
    /// Every commit whose message names a plan, newest first.
    tagged: Vec<TaggedCommit>,
    lineages: HashMap<String, Lineage>,
    commit_by_sha: HashMap<String, CommitId>,
    tagged_by_sha: HashMap<String, usize>,
    tagged_by_plan: HashMap<String, Vec<usize>>,
    commits_by_path: HashMap<String, Vec<CommitId>>,
}

/// What identifies a commit to a reader.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CommitHeader {
    pub sha: String,
    /// The committer's own calendar date.
    pub date: Date,
    pub subject: String,
}

#[derive(Debug)]
pub struct Commit {
    pub header: CommitHeader,
    /// Their hashes; that of the branch on which it was made comes first.
    pub parents: Vec<String>,
    /// Sorted by path. A merge has only what differs from every parent; the commit at which a shallow clone
    /// is cut has none.
    pub changes: Vec<Change>,
}

#[derive(Debug)]
pub struct Change {
    pub kind: ChangeKind,
    pub path: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Added,
    Modified,
    Deleted,
}

#[derive(Debug)]
pub struct TaggedCommit {
    pub header: CommitHeader,
    /// The paths in its `ExecPlan:` and `Plan:` trailers.
    pub plans: Vec<String>,
    pub has_intention: bool,
    /// The id in its `Task:` trailer.
    pub task: Option<String>,
}

/// Where a plan came from.
#[derive(Debug, Clone, Default)]
pub struct Lineage {
    /// Its present path, then each earlier one.
    pub paths: Vec<String>,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    Created(CommitId),
    Uncommitted,
    /// Older than the history at hand.
    #[default]
    Unknown,
}

impl History {
    pub fn new(commits: Vec<Commit>, tagged: Vec<TaggedCommit>, lineages: Vec<Lineage>) -> Self {
        let mut history = Self::default();
        history.add_older(commits);
        for (index, commit) in tagged.iter().enumerate() {
            history.tagged_by_sha.insert(commit.header.sha.clone(), index);
            for plan in &commit.plans {
                push_under(&mut history.tagged_by_plan, plan, index);
            }
        }
        history.lineages = lineages
            .into_iter()
            .filter_map(|lineage| Some((lineage.paths.first()?.clone(), lineage)))
            .collect();
        Self { tagged, ..history }
    }

    /// Adds the commits that follow those at hand in the log.
    pub fn add_older(&mut self, mut commits: Vec<Commit>) {
        for (commit, id) in commits.iter_mut().zip(self.commits.len()..) {
            commit.changes.sort_by(|a, b| a.path.cmp(&b.path));
            self.commit_by_sha.insert(commit.header.sha.clone(), id);
            for change in &commit.changes {
                push_under(&mut self.commits_by_path, &change.path, id);
            }
        }
        self.commits.extend(commits);
    }

    pub fn lineage(&self, plan: &str) -> Lineage {
        let unknown = || Lineage { paths: vec![plan.to_owned()], origin: Origin::Unknown };
        self.lineages.get(plan).cloned().unwrap_or_else(unknown)
    }

    /// The commits that name the plan under any of its paths, newest first.
    pub fn linked(&self, lineage: &Lineage) -> Vec<&TaggedCommit> {
        let mut found: Vec<usize> = lineage
            .paths
            .iter()
            .filter_map(|path| self.tagged_by_plan.get(path))
            .flatten()
            .copied()
            .collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.tagged[index]).collect()
    }

    /// The commits that changed `path`, newest first.
    pub fn touching(&self, path: &str) -> &[CommitId] {
        self.commits_by_path.get(path).map_or(&[], Vec::as_slice)
    }

    /// What a commit did to a file.
    pub fn kind_of(&self, commit: CommitId, file: &str) -> Option<ChangeKind> {
        self.commits[commit].kind_of(file)
    }

    /// The newest commit that changed the plan for its own sake, rather than along with many others;
    /// failing that, the oldest.
    pub fn last_edit(&self, lineage: &Lineage) -> Option<CommitId> {
        let edits = || lineage.paths.iter().flat_map(|path| self.touching(path)).copied();
        edits().filter(|&id| !self.commits[id].is_a_sweep(lineage)).min().or_else(|| edits().max())
    }

    /// Every path that any commit at hand changed, in no order.
    pub fn changed_paths(&self) -> impl Iterator<Item = &str> {
        self.commits_by_path.keys().map(String::as_str)
    }

    pub fn find(&self, sha: &str) -> Option<CommitId> {
        self.commit_by_sha.get(sha).copied()
    }

    pub fn names_a_plan(&self, commit: &Commit) -> bool {
        self.tagged_by_sha.contains_key(&commit.header.sha)
    }

    /// How many commits name a plan.
    pub fn tagged_count(&self) -> usize {
        self.tagged.len()
    }
}

impl Lineage {
    /// Whether a commit begins another plan of its kind, along with code.
    pub fn is_followed_in(&self, commit: &Commit) -> bool {
        commit.changes.iter().any(|it| it.kind == ChangeKind::Added && self.is_a_fellow_plan(&it.path))
            && commit.code().next().is_some()
    }

    /// Whether a file is this plan, or is kept as it is: under the same name, or in the same folder of plans.
    pub fn is_a_fellow_plan(&self, file: &str) -> bool {
        let is_like = |plan: &String| {
            path::file_name(file) == path::file_name(plan)
                || path::parent(file) == path::parent(plan) && path::stem(plan) != "tasks"
        };
        path::is_markdown(file) && self.paths.iter().any(is_like)
    }
}

fn push_under(index: &mut HashMap<String, Vec<usize>>, key: &str, value: usize) {
    match index.get_mut(key) {
        Some(values) => values.push(value),
        None => drop(index.insert(key.to_owned(), vec![value])),
    }
}

impl Commit {
    pub fn is_a_merge(&self) -> bool {
        self.parents.len() > 1
    }

    /// Whether a forge made it from a pull request.
    pub fn is_a_squash_merge(&self) -> bool {
        let number = self.header.subject.strip_suffix(')').and_then(|rest| rest.rsplit_once("(#"));
        number.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    }

    /// Its changes to anything but Markdown.
    pub fn code(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !path::is_markdown(&change.path))
    }

    /// Whether it changes so many plans beside this one, or documents in so many folders, that it worked on none.
    fn is_a_sweep(&self, lineage: &Lineage) -> bool {
        const MANY: usize = 5;
        let kept = self.changes.iter().filter(|change| change.kind != ChangeKind::Deleted);
        let edited =
            self.changes.iter().filter(|it| it.kind == ChangeKind::Modified && path::is_markdown(&it.path));
        kept.filter(|change| lineage.is_a_fellow_plan(&change.path)).nth(MANY - 1).is_some()
            || edited.map(|change| path::parent(&change.path)).collect::<HashSet<_>>().len() > MANY
    }

    pub fn adds(&self, file: &str) -> bool {
        self.kind_of(file) == Some(ChangeKind::Added)
    }

    pub fn kind_of(&self, file: &str) -> Option<ChangeKind> {
        let index = self.changes.binary_search_by(|change| change.path.as_str().cmp(file)).ok()?;
        Some(self.changes[index].kind)
    }
}

impl ChangeKind {
    /// From the letter that `--name-status` prints.
    pub fn of_status(letter: u8) -> Self {
        match letter {
            b'A' => Self::Added,
            b'D' => Self::Deleted,
            _ => Self::Modified,
        }
    }
}

impl CommitHeader {
    pub fn short_sha(&self) -> &str {
        self.sha.get(..8).unwrap_or(&self.sha)
    }
}

impl TaggedCommit {
    /// Reads the trailers from the message's text, since git's own parser misses those after a blank line.
    pub fn from_message(header: &CommitHeader, message: &str) -> Option<Self> {
        let unescaped = message.contains("\\n").then(|| message.replace("\\n", "\n"));
        let message = unescaped.as_deref().unwrap_or(message);
        let mut plans = Vec::new();
        let mut is_tagged = false;
        for at in memmem::find_iter(message.as_bytes(), "Plan:") {
            let before = &message[..at];
            let Some(plan) = trailer_path(&message[at + "Plan:".len()..]) else {
                continue;
            };
            let is_link = before.ends_with("Exec") || before.is_empty() || before.ends_with('\n');
            is_tagged |= is_link || before.ends_with("Master");
            plans.extend(is_link.then(|| plan.to_owned()));
        }
        // Trailers stand last.
        let lines = || message.lines().rev();
        is_tagged.then(|| Self {
            header: header.clone(),
            plans,
            has_intention: lines().any(|line| line.trim_start().starts_with("Intention:")),
            task: lines().find_map(|line| line.strip_prefix("Task: ")).map(|id| id.trim().to_owned()),
        })
    }
}

fn trailer_path(value: &str) -> Option<&str> {
    let line = value.lines().next()?.trim().trim_start_matches('`').trim_start_matches("./");
    let token = line.split_whitespace().next()?.trim_end_matches(['.', ',', ';', ')', '`']);
    let has_spaces = !path::is_markdown(token) && token.contains('/') && path::is_markdown(line);
    if has_spaces { Some(line) } else { Some(token).filter(|token| token.contains(['/', '.'])) }
}

/// Of the paths that vanished, the one that `path` was moved from: the same file name, and the longest
/// shared ending, since `tasks.md` is told apart only by its folder.
pub fn moved_from<'p>(path: &str, vanished: impl Iterator<Item = &'p str>) -> Option<&'p str> {
    vanished
        .filter(|other| path::file_name(other) == path::file_name(path))
        .max_by_key(|other| shared_ending(path, other))
}

pub fn shared_ending(path: &str, other: &str) -> usize {
    other.bytes().rev().zip(path.bytes().rev()).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plans(message: &str) -> Option<Vec<String>> {
        let header = CommitHeader { sha: String::new(), date: Date::ZERO, subject: String::new() };
        TaggedCommit::from_message(&header, message).map(|commit| commit.plans)
    }

    #[test]
    fn trailers_are_read_from_the_text() {
        assert_eq!(plans("a\n\nExecPlan: p/1.md\n\nIntention: i\n").unwrap(), ["p/1.md"]);
        assert_eq!(plans("a\\n\\nExecPlan: p/1.md\\nIntention: i").unwrap(), ["p/1.md"]);
        assert_eq!(plans("ExecPlan: p/my plan.md").unwrap(), ["p/my plan.md"]);
        assert_eq!(plans("ExecPlan: p/1.md.bak").unwrap(), ["p/1.md.bak"]);
        assert!(plans("MasterPlan: m/1.md").unwrap().is_empty());
        assert_eq!(plans("Close the ExecPlan: all done"), None);
    }
}
