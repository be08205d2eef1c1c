//! Finds the commits that probably serve a plan but do not name it.

use foldhash::HashSet;
use jiff::{ToSpan, civil::Date};

use super::ExecPlan;
use crate::plan::history::{ChangeKind, Commit, CommitHeader, CommitId, History, Lineage, Origin};
use crate::text::{lexicon, list::List, path};

const MOST_SUSPECTS: usize = 10;
const DAYS_BEFORE_LAST_ACTIVITY: i64 = 7;
/// A commit that touches more files than this is a sweep, not one plan's work.
const SWEEP_SIZE: usize = 100;
/// Bounds the work for a file that every plan names and every commit changes.
const MOST_COMMITS_PER_FILE: usize = 200;
/// A file is common ground where other plans made `OTHER_PLANS_COMMITS` of its `NEIGHBOURS` changes to
/// either side of a commit.
const NEIGHBOURS: usize = 10;
const OTHER_PLANS_COMMITS: usize = 3;

/// Newest first.
pub(super) fn find(
    plan: &ExecPlan,
    history: &History,
    lineage: &Lineage,
    linked: &[CommitHeader],
    last_activity: Option<Date>,
) -> Vec<CommitHeader> {
    let oldest = match lineage.origin {
        Origin::Created(id) => id,
        Origin::Unknown if last_activity.is_some() => history.commits.len(),
        Origin::Unknown | Origin::Uncommitted => return Vec::new(),
    };
    let date_of = |id: CommitId| history.commits[id].header.date;
    let since = last_activity.map_or(Date::MIN, |last| last.saturating_sub(DAYS_BEFORE_LAST_ACTIVITY.days()));
    let is_finished = plan.is_abandoned || (!plan.items.is_empty() && plan.open_count() == 0);
    let last_edit = || history.touching(&plan.identity.path).first().map(|&id| date_of(id));
    let until = last_activity.or_else(last_edit).filter(|_| is_finished).unwrap_or(Date::MAX);
    // Each date is in its committer's zone, so the order of commits holds only to within a day.
    let surely_later = until.saturating_add(1.day());

    let linked: HashSet<&str> = linked.iter().map(|commit| commit.sha.as_str()).collect();
    let serves_another_plan = |&&id: &&CommitId| {
        let commit = &history.commits[id];
        history.names_a_plan(commit) && !linked.contains(commit.header.sha.as_str())
    };
    let mut found = Vec::new();
    for file in plan.work_files.iter().filter(|it| !is_shared_by_all_work(it) && !lineage.paths.contains(it))
    {
        let changes = history.touching(file);
        let changes = &changes[..changes.partition_point(|&id| id <= oldest)];
        let first = changes.partition_point(|&id| date_of(id) > surely_later);
        for (at, &id) in changes.iter().enumerate().skip(first).take(MOST_COMMITS_PER_FILE) {
            let commit = &history.commits[id];
            let is_common_ground = || {
                let near = &changes[at.saturating_sub(NEIGHBOURS)..changes.len().min(at + NEIGHBOURS + 1)];
                near.iter().filter(serves_another_plan).count() >= OTHER_PLANS_COMMITS
            };
            let may_serve_it = (since..=until).contains(&commit.header.date) && !history.names_a_plan(commit);
            if may_serve_it && !is_sweep(commit) && is_tied(commit, plan, lineage, is_common_ground) {
                found.push(id);
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found.into_iter().take(MOST_SUSPECTS).map(|id| history.commits[id].header.clone()).collect()
}

/// Whether more than one file ties a commit to a plan: it edits the plan too, or lies half in its files.
fn is_tied(commit: &Commit, plan: &ExecPlan, lineage: &Lineage, is_common_ground: impl Fn() -> bool) -> bool {
    let paths = || commit.changes.iter().map(|change| &change.path);
    let is_a_plan = |file: &&String| lineage.is_a_fellow_plan(file) && file.contains('/');
    if let Some(edit) = commit.changes.iter().find(|change| lineage.paths.contains(&change.path)) {
        let is_planning = paths().all(|file| path::is_markdown(file))
            && (edit.kind == ChangeKind::Added || paths().filter(is_a_plan).count() > 1);
        return !is_planning;
    }
    let telling = || paths().filter(|file| !is_shared_by_all_work(file));
    let named = telling().filter(|file| plan.work_files.binary_search(file).is_ok()).count();
    let is_elsewhere = paths().any(|file| is_a_plan(&file)) || lexicon::Chore.opens(&commit.header.subject);
    named * 2 >= telling().count() && !is_elsewhere && !is_common_ground()
}

fn is_sweep(commit: &Commit) -> bool {
    commit.is_a_merge()
        || commit.changes.len() > SWEEP_SIZE
        || lexicon::StyleCommit.opens(&commit.header.subject)
        || (commit.changes.len() > 5 && lexicon::Formatting.is_in(&commit.header.subject))
}

/// Lock files, manifests and the pages that every change edits say nothing about which plan a commit serves.
fn is_shared_by_all_work(file: &str) -> bool {
    const NAMES: List = List(
        "Cargo.toml, package.json, pyproject.toml, requirements.txt, go.mod, Gemfile, pom.xml, package.yaml, cabal.project,
        flake.nix, CHANGELOG.md, README.md, AGENTS.md, CLAUDE.md, Makefile, Justfile, .gitignore",
    );
    NAMES.has(path::file_name(file))
        || path::is_lock_file(file)
        || matches!(path::extension(file), "cabal" | "csproj")
}
