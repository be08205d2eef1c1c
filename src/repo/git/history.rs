//! Reads history once for all plans: changed paths as far back as the plans go, and every message.

use std::ops::ControlFlow;
use std::thread;

use foldhash::{HashMap, HashSet};

use super::Git;
use super::log_stream::{self, MESSAGES, Record, SUBJECTS};
use crate::Result;
use crate::plan::history::{self, ChangeKind, Commit, History, Lineage, Origin, TaggedCommit};
use crate::repo::project;
use crate::text::path;

/// These keep the log independent of the user's config.
const LOG: [&str; 11] = [
    "log",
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

const CHANGES: [&str; 4] = ["--relative", "--name-status", "--no-renames", "--no-ext-diff"];

/// Reading up to this many plans leaves a core idle, on which the messages can have a pass of their own.
const FEW_PLANS: usize = 32;

/// Plans often begin with their project, so reading on by this share of the way often saves the second pass.
const OVERSHOOT: usize = 16;

/// What the pass over changed paths found.
struct Changes {
    commits: Vec<Commit>,
    lineages: Vec<Lineage>,
    /// Only where it read the messages too, and reached the first commit.
    tagged: Option<Vec<TaggedCommit>>,
}

impl Git<'_> {
    /// The history of `plans`, back to the commit that created the oldest.
    pub fn history(self, plans: &[String]) -> Result<History> {
        thread::scope(|scope| {
            let own_pass = (plans.len() <= FEW_PLANS).then(|| scope.spawn(|| self.tagged_commits(&LOG)));
            let format = if own_pass.is_some() { SUBJECTS } else { MESSAGES };
            let changes = self.changes_since_creation(plans, format)?;
            let tagged = match (own_pass, changes.tagged) {
                (Some(pass), _) => crate::repo::threads::join(pass)?,
                (None, Some(tagged)) => tagged,
                (None, None) => self.tagged_commits(&LOG)?,
            };
            Ok(History::new(changes.commits, tagged, changes.lineages))
        })
    }

    /// Reads on to the first commit, for a question that the plans' own time cannot answer.
    pub fn complete(self, history: &mut History) -> Result<()> {
        let mut older = Vec::new();
        let skip = format!("--skip={}", history.commits.len());
        self.stream(&[&LOG[..], &CHANGES, &[SUBJECTS, &skip]].concat(), b"", |log| {
            log_stream::read(log, |record| {
                older.push(record.commit);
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

    fn changes_since_creation(self, plans: &[String], format: &str) -> Result<Changes> {
        let (mut commits, mut lineages, mut tagged) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_every_message = format == MESSAGES;
        self.stream(&[&LOG[..], &CHANGES, &[format]].concat(), b"", |log| {
            // The log is already running while the plans are looked up.
            lineages = self.committed_as(plans);
            let is_committed = |(_, lineage): &(usize, &Lineage)| lineage.origin == Origin::Unknown;
            let oldest_path =
                |(index, lineage): (usize, &Lineage)| Some((lineage.paths.last()?.clone(), index));
            let mut sought: HashMap<String, usize> =
                lineages.iter().enumerate().filter(is_committed).filter_map(oldest_path).collect();
            let mut last_needed = 0;
            let flow = log_stream::read(log, |Record { mut commit, has_parent, tagged: message }| {
                // Where a shallow clone is cut, every file looks new.
                if !has_parent && self.is_shallow() {
                    commit.changes.clear();
                }
                if !sought.is_empty() {
                    last_needed = commits.len();
                    follow(&commit, last_needed, &mut sought, &mut lineages);
                }
                commits.push(commit);
                tagged.extend(message);
                let further = if has_every_message { last_needed / OVERSHOOT } else { 0 };
                let has_enough = sought.is_empty() && commits.len() > last_needed + further;
                if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            commits.truncate(last_needed + 1);
            has_every_message &= flow.is_continue();
            Ok(flow)
        })?;
        Ok(Changes { commits, lineages, tagged: has_every_message.then_some(tagged) })
    }

    pub fn is_shallow(self) -> bool {
        self.line(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    /// Starts each plan's lineage. One that HEAD lacks was either moved since, or never committed;
    /// seeking its creation would read all of history for nothing.
    fn committed_as(self, plans: &[String]) -> Vec<Lineage> {
        let mut tops: Vec<&str> =
            plans.iter().filter(|plan| !project::is_outside(plan)).map(|plan| surroundings(plan)).collect();
        tops.sort_unstable();
        tops.dedup();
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

/// The folder, two levels from the root, within which a plan is moved about.
fn surroundings(plan: &str) -> &str {
    plan.match_indices('/').take(2).last().map_or(plan, |(slash, _)| &plan[..slash])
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
