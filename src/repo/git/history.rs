//! Reads history once for all plans: changed paths as far back as the plans go, and every message.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use foldhash::{HashMap, HashSet};

use super::Git;
use super::log_stream::{self, MESSAGES, Record, SUBJECTS};
use crate::plan::history::{self, ChangeKind, Commit, History, Lineage, Origin, TaggedCommit};
use crate::repo::project;
use crate::text::path;
use crate::{Error, ErrorCode, Result};

/// These keep the log independent of the user's config.
const LOG: [&str; 12] = [
    "log",
    "--exclude=refs/replace/*",
    "--exclude=refs/stash",
    "--exclude=refs/notes/*",
    "--all",
    "-z",
    "--root",
    "--no-color",
    "--no-show-signature",
    "--no-notes",
    "--no-mailmap",
    "--encoding=UTF-8",
];

const CHANGES: [&str; 5] =
    ["--relative", "--name-status", "--no-renames", "--no-ext-diff", "--diff-merges=combined"];

/// Reading up to this many plans leaves a core idle, on which the messages can have a pass of their own.
const FEW_PLANS: usize = 32;

/// Plans often begin with their project, so reading on by this share of the way often saves the second pass.
const OVERSHOOT: usize = 16;

/// What the pass over changed paths found.
#[derive(Debug, Default)]
pub(super) struct Changes {
    pub commits: Vec<Commit>,
    pub lineages: Vec<Lineage>,
    /// Where it read the messages too: those among `commits` that name a plan, or all of them.
    pub tagged: Vec<TaggedCommit>,
    has_every_message: bool,
}

/// Follows plans back through the commits, to where each was created.
struct Trail {
    lineages: Vec<Lineage>,
    sought: HashMap<String, usize>,
    /// How many commits it took so far.
    length: usize,
}

impl Git<'_> {
    /// The history of `plans`, back to the commit that created the oldest.
    pub fn history(self, plans: &[String]) -> Result<History> {
        thread::scope(|scope| {
            let own_pass = (plans.len() <= FEW_PLANS).then(|| scope.spawn(|| self.tagged_commits(&LOG)));
            let format = if own_pass.is_some() { SUBJECTS } else { MESSAGES };
            let (sender, starts) = mpsc::channel();
            scope.spawn(move || sender.send(self.committed_as(plans)));
            let changes = self.changes_since_creation(&starts, format)?;
            let tagged = match own_pass {
                Some(pass) => crate::repo::threads::join(pass)?,
                None if changes.has_every_message => changes.tagged,
                None => self.tagged_commits(&LOG)?,
            };
            Ok(History::new(changes.commits, tagged, changes.lineages))
        })
    }

    /// Reads on to the first commit, for a question that the plans' own time cannot answer.
    pub fn complete(self, history: &mut History) -> Result<()> {
        let (mut older, prefix) = (Vec::new(), self.prefix());
        let skip = format!("--skip={}", history.commits.len());
        self.stream(&[&LOG[..], &CHANGES, &[SUBJECTS, &skip]].concat(), b"", |log| {
            log_stream::read(log, |record| {
                older.push(self.tidied(record.commit, &prefix));
                ControlFlow::Continue(())
            })
        })?;
        history.add_older(older);
        Ok(())
    }

    fn tagged_commits(self, log: &[&str]) -> Result<Vec<TaggedCommit>> {
        let mut tagged = Vec::new();
        let arguments = [log, &["--fixed-strings", "--grep=Plan:", MESSAGES]].concat();
        self.stream(&arguments, b"", |log| {
            log_stream::read(log, |record| {
                tagged.extend(record.tagged);
                ControlFlow::Continue(())
            })
        })?;
        Ok(tagged)
    }

    /// The log is already running while the plans are read and looked up; `starts` brings them.
    pub(super) fn changes_since_creation(
        self,
        starts: &Receiver<Vec<Lineage>>,
        format: &str,
    ) -> Result<Changes> {
        let mut changes = Changes { has_every_message: format == MESSAGES, ..Changes::default() };
        let (mut trail, prefix): (Option<Trail>, _) = (None, self.prefix());
        self.stream(&[&LOG[..], &CHANGES, &[format]].concat(), b"", |log| {
            let flow = log_stream::read(log, |Record { commit, tagged }| {
                changes.commits.push(self.tidied(commit, &prefix));
                changes.tagged.extend(tagged);
                trail = trail.take().or_else(|| starts.try_recv().ok().map(Trail::from));
                let has_enough = trail.as_mut().is_some_and(|trail| {
                    trail.follow(&changes.commits);
                    let further = if changes.has_every_message { trail.length / OVERSHOOT } else { 0 };
                    trail.sought.is_empty() && changes.commits.len() >= trail.length + further
                });
                if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            changes.has_every_message &= flow.is_continue();
            Ok(flow)
        })
        .map_err(|error| self.explained(error))?;
        let mut trail = trail.unwrap_or_else(|| starts.recv().unwrap_or_default().into());
        trail.follow(&changes.commits);
        changes.commits.truncate(trail.length.max(1));
        Ok(Changes { lineages: trail.lineages, ..changes })
    }

    /// Where a shallow clone is cut, every file looks new. A merge's paths ignore `--relative`.
    fn tidied(self, mut commit: Commit, prefix: &str) -> Commit {
        if commit.parents.is_empty() && self.is_shallow() {
            commit.changes.clear();
        } else if commit.is_a_merge() && !prefix.is_empty() {
            commit.changes.retain(|change| change.path.starts_with(prefix));
            commit.changes.iter_mut().for_each(|change| change.path.replace_range(..prefix.len(), ""));
        }
        commit
    }

    /// The root's path from the top of the repository, with its final slash.
    fn prefix(self) -> String {
        let is_the_top = self.root.join(".git").exists();
        if is_the_top {
            String::new()
        } else {
            self.line(&["rev-parse", "--show-prefix"]).unwrap_or_default()
        }
    }

    /// A clone without trees cannot say what a commit changed, and git's own words do not say why.
    fn explained(self, error: Error) -> Error {
        match self.line(&["config", "--get-regexp", "partialclonefilter$", "tree:"]) {
            Ok(_) => {
                Error::new(ErrorCode::Git, "this is a treeless clone, which lacks what each commit changed")
                    .hint("Clone again with --filter=blob:none, or with no filter.")
            }
            Err(_) => error,
        }
    }

    pub fn is_shallow(self) -> bool {
        let folder = self.root.join(".git");
        if folder.is_dir() && !folder.join("shallow").exists() {
            return false;
        }
        self.line(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    /// Starts each plan's lineage. One that HEAD lacks was either moved since, or never committed;
    /// seeking its creation would read all of history for nothing.
    pub(super) fn committed_as(self, plans: &[String]) -> Vec<Lineage> {
        let tops = surroundings(plans);
        // It fails in a repository with no commit, where nothing is committed.
        let listed = self
            .fields(&[&["ls-tree", "-r", "-z", "--name-only", "HEAD", "--"], &tops[..]].concat())
            .unwrap_or_default();
        let committed: HashSet<&str> = listed.iter().map(String::as_str).collect();
        let mut vanished: Option<Vec<&str>> = None;
        let mut lineage = |plan: &String| {
            let mut paths = vec![plan.clone()];
            if !committed.contains(plan.as_str()) {
                let is_gone = |other: &&str| path::is_markdown(other) && !self.root.join(other).exists();
                let vanished = vanished
                    .get_or_insert_with(|| listed.iter().map(String::as_str).filter(is_gone).collect());
                match history::moved_from(plan, vanished.iter().copied()) {
                    Some(earlier) => paths.push(earlier.to_owned()),
                    None => return Lineage { paths, origin: Origin::Uncommitted },
                }
            }
            Lineage { paths, origin: Origin::Unknown }
        };
        plans.iter().map(&mut lineage).collect()
    }
}

/// The folders, two levels from the root, within which these plans are moved about.
pub(super) fn surroundings(plans: &[String]) -> Vec<&str> {
    let inside = plans.iter().filter(|plan| !project::is_outside(plan));
    let mut tops: Vec<&str> = inside
        .map(|plan| plan.match_indices('/').take(2).last().map_or(&**plan, |(slash, _)| &plan[..slash]))
        .collect();
    tops.sort_unstable();
    tops.dedup();
    tops
}

impl From<Vec<Lineage>> for Trail {
    fn from(lineages: Vec<Lineage>) -> Self {
        let committed = lineages.iter().enumerate().filter(|(_, lineage)| lineage.origin == Origin::Unknown);
        let sought =
            committed.filter_map(|(index, lineage)| Some((lineage.paths.last()?.clone(), index))).collect();
        Self { lineages, sought, length: 0 }
    }
}

impl Trail {
    fn follow(&mut self, commits: &[Commit]) {
        while let Some(commit) = commits.get(self.length).filter(|_| !self.sought.is_empty()) {
            follow(commit, self.length, &mut self.sought, &mut self.lineages);
            self.length += 1;
        }
    }
}

/// Takes each sought plan that the commit adds back one step: to its earlier path, or to its creation.
fn follow(commit: &Commit, id: usize, sought: &mut HashMap<String, usize>, lineages: &mut [Lineage]) {
    let of_kind = |kind| {
        commit.changes.iter().filter(move |change| change.kind == kind).map(|change| change.path.as_str())
    };
    let added: Vec<(&str, usize)> =
        of_kind(ChangeKind::Added).filter_map(|path| Some((path, sought.remove(path)?))).collect();
    if added.is_empty() {
        return;
    }
    let [gone, arrived] = [ChangeKind::Deleted, ChangeKind::Added].map(|kind| {
        let mut by_name: HashMap<&str, Vec<&str>> = HashMap::default();
        of_kind(kind).for_each(|file| by_name.entry(path::file_name(file)).or_default().push(file));
        by_name
    });
    for (new_path, index) in added {
        let name = path::file_name(new_path);
        let namesakes = gone.get(name).into_iter().flatten().copied();
        // A commit may archive one `tasks.md` and start another.
        let went_here = |earlier: &&str| {
            let best = history::moved_from(earlier, arrived[name].iter().copied());
            best.is_some_and(|best| {
                history::shared_ending(earlier, best) == history::shared_ending(earlier, new_path)
            })
        };
        match history::moved_from(new_path, namesakes).filter(went_here) {
            Some(earlier) => {
                lineages[index].paths.push(earlier.to_owned());
                sought.insert(earlier.to_owned(), index);
            }
            None => lineages[index].origin = Origin::Created(id),
        }
    }
}
