//! Where a plan stands on a given day, from its text and its history together.

use jiff::civil::Date;

use super::{Activity, Decision, ExecPlan, Habits, Stance};
use crate::plan::history::History;
use crate::plan::state::PlanState;
use crate::text::date;

/// All that the ExecPlan rules look at.
#[derive(Debug)]
pub struct Assessment<'p> {
    pub plan: &'p ExecPlan,
    pub activity: Activity,
    pub state: PlanState,
    pub today: Date,
    /// Only then can a finding about unfinished work be due.
    pub is_live: bool,
    pub habits: Habits,
}

/// Progress that spans more days than this has almost surely changed the plan.
const DAYS_WITHOUT_REVISION: u32 = 30;

impl<'p> Assessment<'p> {
    /// As a live plan with no siblings to compare it with.
    pub fn of(plan: &'p ExecPlan, history: Option<&History>, today: Date) -> Self {
        let activity = Activity::of(plan, history, today);
        let state = if plan.is_abandoned {
            PlanState::Abandoned
        } else if plan.is_blocked() {
            PlanState::Blocked
        } else if !plan.items.is_empty() && plan.open_count() == 0 && plan.outcomes.filled {
            PlanState::Complete
        } else if plan.items.is_empty() || (plan.done_count() == 0 && !activity.has_linked_work) {
            PlanState::NotStarted
        } else {
            PlanState::Active
        };
        Self { plan, activity, state, today, is_live: true, habits: Habits::STANDARD }
    }

    pub fn days_idle(&self) -> Option<u32> {
        self.activity.last.map(|last| date::days_between(last, self.today))
    }

    /// The share of linked commits that carry the plan's intention.
    pub fn intention_coverage(&self) -> Option<f64> {
        let linked = self.activity.linked.len();
        (self.plan.identity.intention_id.is_some() && linked > 0)
            .then(|| self.activity.linked_with_intention as f64 / linked as f64)
    }

    /// The earliest and the latest date in Progress.
    pub fn progress_dates(&self) -> Option<(Date, Date)> {
        let dates = || self.plan.items.iter().filter_map(|item| item.worked_on(self.today));
        dates().min().zip(dates().max())
    }

    /// `None` where nothing shows that a note is due.
    pub fn revision_note_present(&self) -> Option<bool> {
        let is_due = self
            .progress_dates()
            .is_some_and(|(first, last)| date::days_between(first, last) > DAYS_WITHOUT_REVISION);
        (self.plan.has_revision_note || is_due).then_some(self.plan.has_revision_note)
    }

    pub fn blocking_decision(&self) -> Option<&'p Decision> {
        blocking_decision(self.plan)
    }
}

impl ExecPlan {
    /// By an open item or by a decision.
    pub fn is_blocked(&self) -> bool {
        self.items.iter().any(|item| item.is_blocked) || blocking_decision(self).is_some()
    }
}

/// The decision that blocks the plan, unless a later one lifts it. Logs run in either order, so dates decide.
fn blocking_decision(plan: &ExecPlan) -> Option<&Decision> {
    let stances = plan.decisions.iter().filter(|decision| decision.stance.is_some());
    let all_dated = stances.clone().all(|decision| decision.date.is_some());
    let latest = stances.max_by_key(|decision| decision.date.filter(|_| all_dated))?;
    (latest.stance == Some(Stance::Blocks) && plan.open_count() > 0).then_some(latest)
}
