//! What history says about one plan: its linked commits, and those that probably should be.

use jiff::civil::Date;

use super::{ExecPlan, suspects};
use crate::plan::history::{Commit, CommitHeader, History, Lineage, Origin};
use crate::text::path;

#[derive(Debug, Default)]
pub struct Activity {
    /// Commits whose message names the plan, newest first.
    pub linked: Vec<CommitHeader>,
    /// How many of them also carry an `Intention:` trailer.
    pub linked_with_intention: usize,
    /// Whether a linked commit did more than add the plan.
    pub has_linked_work: bool,
    /// Commits that touch the plan's files and name no plan, newest first.
    pub suspected_unlinked: Vec<CommitHeader>,
    pub created: Option<Date>,
    /// The latest of the Progress dates and the newest linked commit.
    pub last: Option<Date>,
    /// Whether most commits that work on plans name them. Known only where there are suspects.
    pub trailers_are_the_habit: bool,
}

impl Activity {
    pub fn of(plan: &ExecPlan, history: Option<&History>, today: Date) -> Self {
        let last_item = plan.items.iter().filter_map(|item| item.worked_on(today)).max();
        let Some(history) = history else {
            return Self { last: last_item, ..Self::default() };
        };
        let lineage = history.lineage(&plan.identity.path);
        let linked = history.linked(&lineage);
        let last =
            last_item.max(linked.iter().map(|commit| commit.header.date).filter(|&day| day <= today).max());
        let headers: Vec<CommitHeader> = linked.iter().map(|commit| commit.header.clone()).collect();
        let suspected_unlinked = suspects::find(plan, history, &lineage, &headers, last);
        Self {
            linked_with_intention: linked.iter().filter(|commit| commit.has_intention).count(),
            has_linked_work: has_linked_work(history, &lineage),
            trailers_are_the_habit: !suspected_unlinked.is_empty()
                && trailers_are_the_habit(history, &lineage),
            suspected_unlinked,
            linked: headers,
            created: match lineage.origin {
                Origin::Created(id) => Some(history.commits[id].header.date),
                Origin::Uncommitted | Origin::Unknown => None,
            },
            last,
        }
    }
}

/// Whether a commit that names the plan has started it.
pub fn has_linked_work(history: &History, lineage: &Lineage) -> bool {
    let shows_work = |sha: &str| history.find(sha).is_none_or(|id| is_work(&history.commits[id], lineage));
    history.linked(lineage).iter().any(|commit| shows_work(&commit.header.sha))
}

/// Weighs the commits that name a plan against those, soon after this plan, that change a plan and code and name none.
fn trailers_are_the_habit(history: &History, lineage: &Lineage) -> bool {
    const COMMITS_WEIGHED: usize = 200;
    let end = if let Origin::Created(id) = lineage.origin { id } else { history.commits.len() };
    let is_unnamed_work = |commit: &&Commit| {
        let paths = || commit.changes.iter().map(|change| change.path.as_str());
        !history.names_a_plan(commit)
            && paths().any(|file| lineage.is_a_fellow_plan(file))
            && !paths().all(path::is_markdown)
    };
    let unnamed = history.commits[end.saturating_sub(COMMITS_WEIGHED)..end].iter().filter(is_unnamed_work);
    history.tagged_count() >= unnamed.count().max(1)
}

/// Whether a linked commit is known to do more than add the plan.
fn is_work(commit: &Commit, lineage: &Lineage) -> bool {
    // The commit at which a shallow clone is cut shows no changes, and may be the one that added the plan.
    let is_hidden = commit.changes.is_empty() && lineage.origin == Origin::Unknown;
    let only_adds_the_plan = commit.changes.iter().all(|change| path::is_markdown(&change.path))
        && lineage.paths.iter().any(|plan| commit.adds(plan));
    !is_hidden && !only_adds_the_plan
}
