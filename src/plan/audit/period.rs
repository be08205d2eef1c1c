//! The part of history in which a plan's work can lie.

use std::cell::OnceCell;

use jiff::ToSpan;
use jiff::civil::Date;

use super::Paths;
use crate::plan::history::{ChangeKind, Commit, CommitId, History, Lineage, Origin};
use crate::text::{date, path};

/// Plans are often committed after their work, and most are done within this time.
const DAYS_AROUND_COMMIT: i64 = 14;
/// A plan that waits for its first commit has seldom waited longer.
const DAYS_UNCOMMITTED: i64 = 30;
/// A commit that adds so many plans imports old ones.
const PLANS_OF_AN_IMPORT: usize = 5;

#[derive(Debug)]
pub(super) struct Period<'h> {
    history: &'h History,
    lineage: Lineage,
    created: Option<CommitId>,
    /// Older than `created` where the plan was also committed on a branch, or deleted and restored.
    /// Known even where the trail to `created` is lost.
    first_seen: Option<CommitId>,
    /// The date in the plan's path.
    named_for: Option<Date>,
    /// Never committed, though git does not ignore it.
    awaits_commit: bool,
    is_older_than_its_commit: OnceCell<bool>,
}

impl<'h> Period<'h> {
    pub fn of(history: &'h History, lineage: Lineage, paths: &Paths) -> Self {
        let created = if let Origin::Created(id) = lineage.origin { Some(id) } else { None };
        let oldest = lineage.paths.iter().filter_map(|path| history.touching(path).last().copied()).max();
        Self {
            history,
            created,
            first_seen: oldest.filter(|_| lineage.origin != Origin::Uncommitted),
            named_for: lineage.paths.iter().filter_map(|path| Some(date::dates(path).next()?.1)).min(),
            awaits_commit: lineage.origin == Origin::Uncommitted
                && lineage.paths.iter().any(|path| paths.is_present(path)),
            is_older_than_its_commit: OnceCell::new(),
            lineage,
        }
    }

    /// The commit that added the plan.
    pub fn created(&self) -> Option<CommitId> {
        self.created
    }

    pub fn awaits_commit(&self) -> bool {
        self.awaits_commit
    }

    /// Whether a forge made the plan's first commit from a pull request.
    pub fn came_squashed(&self) -> bool {
        self.created.is_some_and(|id| self.history.commits[id].is_a_squash_merge())
    }

    /// Whether a commit added the plan or came later.
    pub fn follows_plan(&self, commit: CommitId) -> bool {
        Some(commit) <= self.first_seen
    }

    /// Whether a commit is late enough to hold the work of a plan that was committed afterwards, or never.
    pub fn may_include(&self, commit: CommitId) -> bool {
        let date_of = |id: CommitId| self.history.commits.get(id).map(|commit| commit.header.date);
        let (from, days) = self.first_seen.map_or((0, DAYS_UNCOMMITTED), |id| (id, DAYS_AROUND_COMMIT));
        let lead = date_of(from).map(|day| day.saturating_sub(days.days()));
        self.follows_plan(commit) || date_of(commit) >= lead.into_iter().chain(self.named_for).min()
    }

    /// Whether a commit lies close to the plan's first, or changes the plan too.
    pub fn is_near(&self, commit: CommitId) -> bool {
        let date_of = |id: CommitId| self.history.commits[id].header.date;
        let is_much_later =
            |first| date_of(commit) > date_of(first).saturating_add(DAYS_AROUND_COMMIT.days());
        self.may_include(commit) && (!self.first_seen.is_some_and(is_much_later) || self.changes_plan(commit))
    }

    pub fn changes_plan(&self, commit: CommitId) -> bool {
        self.lineage.paths.iter().any(|path| self.history.touching(path).binary_search(&commit).is_ok())
    }

    /// Whether anything says when the plan was written.
    pub fn has_known_start(&self) -> bool {
        self.named_for.is_some()
            || self.awaits_commit
            || self.created.is_some_and(|id| !self.is_older_than(&self.history.commits[id]))
    }

    pub fn is_a_fellow_plan(&self, file: &str) -> bool {
        self.lineage.is_a_fellow_plan(file)
    }

    /// The commits from the plan's last edit back to where its work may have begun, newest first.
    pub fn commits(&self) -> impl Iterator<Item = CommitId> {
        /// A tick may come a little before its work.
        const COMMITS_AFTER: usize = 10;
        let newest = self.history.last_edit(&self.lineage).unwrap_or(0).saturating_sub(COMMITS_AFTER);
        (newest..self.history.commits.len()).take_while(|&id| self.may_include(id))
    }

    /// Whether the commit that added the plan renamed it, or imported it with many others.
    fn is_older_than(&self, commit: &Commit) -> bool {
        *self.is_older_than_its_commit.get_or_init(|| {
            let of_kind = |kind| commit.changes.iter().filter(move |change| change.kind == kind);
            of_kind(ChangeKind::Deleted).any(|change| path::is_markdown(&change.path))
                || of_kind(ChangeKind::Added).filter(|change| self.is_a_fellow_plan(&change.path)).count()
                    >= PLANS_OF_AN_IMPORT
        })
    }
}
