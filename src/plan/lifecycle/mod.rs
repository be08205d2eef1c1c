//! Whether a plan is live, shipped, closed or parked. Every command asks here.
//!
//! [`Signs`] is what the text says, and is small enough to keep once the plan is dropped. History decides the rest.

mod traces;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

pub use traces::Committed;
use traces::{Promise, Traces};

use super::audit::Paths;
use super::declared::{self, Declared};
use super::execplan::ExecPlan;
use super::history::{CommitId, History, Origin};
use super::tasks::TaskPlan;
use crate::text::date;

/// After this many days, or this many commits, without work on a plan, its owner has moved on.
pub const IDLE_DAYS: u32 = 14;
const IDLE_COMMITS: usize = 50;
/// The share of boxes, in percent, from which the rest are leftovers.
const NEARLY_ALL: usize = 70;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Lifecycle {
    /// There is work to do.
    #[default]
    Live,
    /// Boxes are open, or there are none, but the work has been committed.
    Shipped,
    /// Finished, archived or given up.
    Closed,
    /// Put off by its owner.
    Parked,
}

/// What git knows, as far as the lifecycle and the audit need it.
#[derive(Debug, Default)]
pub struct Past {
    pub history: History,
    /// The tracked files, and those that the history at hand changed.
    pub paths: Paths,
    /// The plans that differ from HEAD.
    pub edited: foldhash::HashSet<String>,
}

/// All that a plan's own text and place say of its lifecycle.
#[derive(Debug, Default)]
pub struct Signs {
    path: String,
    /// Where it needs no history.
    settled: Option<Lifecycle>,
    has_ticks: bool,
    is_nearly_done: bool,
    /// `None` for a kind of plan that has no place for one.
    has_outcome: Option<bool>,
    /// The days on which an ExecPlan says that work was done.
    stamps: Vec<Date>,
    promises: Vec<Promise>,
}

/// Where a plan stands, from its text and the history together.
#[derive(Debug, Default)]
pub struct Life {
    pub lifecycle: Lifecycle,
    pub last_worked: Option<Date>,
    /// The newest commit that worked on it; `None` where its last change is in no commit.
    pub last_commit: Option<CommitId>,
    /// The repository has moved on since the last work on it. The calendar plays no part in this.
    pub is_left_behind: bool,
    /// The open tasks whose new files are all committed.
    pub committed: Vec<Committed>,
}

impl Signs {
    /// `execplan` is needed only where the plan has work left.
    pub fn of(plan: &TaskPlan<'_>, execplan: Option<&ExecPlan>) -> Self {
        let given_up = execplan.is_some_and(|it| it.is_abandoned).then_some(Declared::GivenUp);
        let declared =
            [declared::by_folder(plan.path), plan.declared(), given_up].into_iter().flatten().min();
        let settled = match declared {
            Some(Declared::Parked) => Some(Lifecycle::Parked),
            Some(Declared::GivenUp | Declared::Done) => Some(Lifecycle::Closed),
            None => plan.is_finished().then_some(Lifecycle::Closed),
        };
        let open = plan.items.iter().filter(|item| item.is_open() && !item.is_optional).count();
        let done = plan.done_count();
        Self {
            path: plan.path.to_owned(),
            settled,
            has_ticks: done > 0,
            is_nearly_done: done > 0 && done * 100 >= (done + open) * NEARLY_ALL && !plan.hides_boxes(),
            has_outcome: execplan.map(|it| it.outcomes.filled),
            stamps: execplan.iter().flat_map(|it| &it.items).flat_map(|item| item.days_of_work()).collect(),
            promises: if settled.is_none() { traces::promises(plan) } else { Vec::new() },
        }
    }

    /// For a file that has no boxes to go by.
    pub fn of_place(path: &str) -> Self {
        let of = |declared| if declared == Declared::Parked { Lifecycle::Parked } else { Lifecycle::Closed };
        Self { path: path.to_owned(), settled: declared::by_folder(path).map(of), ..Self::default() }
    }

    /// Whether only history can tell its lifecycle.
    pub fn needs_history(&self) -> bool {
        self.settled.is_none()
    }

    pub fn life(&self, past: Option<&Past>, today: Date) -> Life {
        let mut life = Life {
            last_worked: self.stamps.iter().copied().filter(|&day| day <= today).max(),
            ..Life::default()
        };
        let mut is_shipped = false;
        if let Some(past @ Past { history, .. }) = past {
            let lineage = history.lineage(&self.path);
            let traces = Traces::of(self, &lineage, past);
            if lineage.origin == Origin::Uncommitted || past.edited.contains(&self.path) {
                life.last_worked =
                    life.last_worked.filter(|_| lineage.origin == Origin::Uncommitted).or(Some(today));
            } else if let Some(last) = traces.last_work {
                let [day, newest] = [last, 0].map(|id| history.commits[id].header.date);
                life.last_commit = Some(last);
                life.last_worked = life.last_worked.max(Some(day).filter(|&day| day <= today));
                life.is_left_behind = last >= IDLE_COMMITS || date::days_between(day, newest) >= IDLE_DAYS;
                let has_only_leftovers = self.is_nearly_done && self.has_outcome.is_none();
                is_shipped = traces.is_all_done
                    || (life.is_left_behind || history.has_later_plans(&lineage, last))
                        && (traces.is_mostly_done || has_only_leftovers);
            }
            life.committed = traces.committed;
        }
        let is_idle = life.is_left_behind
            || life.last_worked.is_some_and(|day| date::days_between(day, today) >= IDLE_DAYS);
        life.lifecycle = match self.settled {
            Some(settled) => settled,
            None if self.is_nearly_done && self.has_outcome == Some(true) && is_idle => Lifecycle::Closed,
            None if is_shipped => Lifecycle::Shipped,
            None => Lifecycle::Live,
        };
        life
    }
}
