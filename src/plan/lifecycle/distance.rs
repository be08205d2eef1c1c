//! How far a repository has gone on since the last work on a plan. The calendar plays no part in this.

use foldhash::HashSet;

use super::IDLE_DAYS;
use crate::plan::history::{Commit, CommitId, History, Lineage};
use crate::text::{date, path};

const IDLE_COMMITS: usize = 50;
/// More commits than it takes to tidy up after a piece of work.
const SOME_COMMITS: usize = 10;
const LONG_IDLE_COMMITS: usize = 100;
const LONG_IDLE_DAYS: u32 = 30;
/// A plan that has waited so long for its turn is no longer next in line.
const DAYS_IN_A_QUEUE: u32 = 45;

#[derive(Debug, Default)]
pub(super) struct Distance {
    days: u32,
    /// On any branch.
    commits: usize,
    /// Those that build on the work, counted up to [`LONG_IDLE_COMMITS`]. Other people's branches are not among them.
    descendants: usize,
    /// Those of them that change code.
    pub code_commits: usize,
    /// The commits that have each begun another plan of its kind, along with code; counted up to two.
    later_plans: usize,
    /// The work came in by a merge.
    is_merged: bool,
}

impl Distance {
    pub fn since(last_work: CommitId, lineage: &Lineage, history: &History) -> Self {
        let (last, later) = (&history.commits[last_work], &history.commits[..last_work]);
        let mut distance = Self {
            days: date::days_between(last.header.date, history.commits[0].header.date),
            commits: later.len(),
            later_plans: later.iter().rev().filter(|it| lineage.is_followed_in(it)).take(2).count(),
            is_merged: last.is_a_squash_merge(),
            ..Self::default()
        };
        let mut line = HashSet::from_iter([last.header.sha.as_str()]);
        for commit in later.iter().rev() {
            if let Some(parent) = commit.parents.iter().position(|parent| line.contains(parent.as_str())) {
                distance.is_merged |= parent > 0;
                distance.descendants += 1;
                distance.code_commits += usize::from(is_other_work(commit));
                line.insert(&commit.header.sha);
            }
            if distance.descendants == LONG_IDLE_COMMITS {
                break;
            }
        }
        distance
    }

    /// Something else has had its turn, or the work was handed in.
    pub fn is_over(&self) -> bool {
        self.is_merged || self.is_passed()
    }

    /// Something else has had its turn.
    pub fn is_passed(&self) -> bool {
        self.descendants >= SOME_COMMITS || self.later_plans > 0 || self.is_left_behind()
    }

    /// However busy the repository is, its newest commit came within days.
    pub fn is_recent(&self) -> bool {
        self.days < IDLE_DAYS
    }

    pub fn is_left_behind(&self) -> bool {
        self.descendants >= IDLE_COMMITS || self.days >= IDLE_DAYS
    }

    /// The owner has turned to other things.
    pub fn has_moved_on(&self) -> bool {
        self.is_left_behind() || self.later_plans > 1
    }

    /// Another plan has been begun, and worked on for a while.
    pub fn is_followed(&self) -> bool {
        self.later_plans > 0 && self.descendants >= SOME_COMMITS
    }

    /// Two have.
    pub fn is_overtaken(&self) -> bool {
        self.later_plans > 1 && self.is_followed()
    }

    pub fn has_lost_its_turn(&self) -> bool {
        self.days >= DAYS_IN_A_QUEUE && self.commits >= SOME_COMMITS
    }

    /// So much has happened since that nobody is in the middle of it.
    pub fn is_long(&self) -> bool {
        let signs = [self.days >= IDLE_DAYS, self.descendants >= IDLE_COMMITS, self.later_plans > 1];
        signs.into_iter().filter(|&it| it).count() > 1
            || self.descendants >= LONG_IDLE_COMMITS
            || self.days >= LONG_IDLE_DAYS && self.commits >= SOME_COMMITS
    }
}

/// Bots keep dependencies and workflows up to date while nobody works.
fn is_other_work(commit: &Commit) -> bool {
    commit.code().any(|it| !it.path.starts_with('.')) && !commit.code().any(|it| path::is_lock_file(&it.path))
}
