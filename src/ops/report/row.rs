//! What the page shows of one plan.

use std::cmp::Reverse;

use foldhash::HashMap;
use jiff::civil::Date;

use super::grades::Grades;
use super::tasks::{self, Known, Line, Mark};
use crate::ops::check::{Diagnostic, Examined, Reading};
use crate::ops::digest::CommitSummary;
use crate::ops::status::{self, PlanStatus};
use crate::plan::execplan::Assessment;
use crate::plan::history::History;
use crate::plan::lifecycle::Lifecycle;
use crate::plan::list::{Place, State};
use crate::plan::tasks::{PlanState, Unit};
use crate::rules::Severity;
use crate::text::json::variant_name;
use crate::text::order::OrderBy;

#[derive(Default)]
pub(super) struct Row {
    pub path: String,
    pub title: String,
    /// What tells it from other plans with its title.
    pub name: Option<String>,
    pub format: String,
    pub lifecycle: Lifecycle,
    /// What its boxes say, where that adds to its lifecycle.
    pub state: Option<String>,
    pub concern: Option<Concern>,
    pub done: usize,
    pub total: usize,
    pub purpose: Option<String>,
    pub tasks: Vec<Line>,
    pub last_activity: Option<Date>,
    pub errors: usize,
    pub warnings: usize,
    /// The gravest first.
    pub findings: Vec<Diagnostic>,
    pub decisions: Vec<Decision>,
    pub commits: Vec<CommitSummary>,
    /// One date for each item that is done.
    pub done_on: Vec<Date>,
}

/// Why a plan needs attention, the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Concern {
    Blocked,
    Error,
    Warning,
}

pub(super) struct Decision {
    pub date: Option<Date>,
    pub summary: String,
    pub rationale: Option<String>,
}

impl Row {
    /// `grades` is called only for a plan of which some commit names a task.
    pub fn of<'g>(examined: Examined<'_>, grades: impl FnOnce() -> &'g Grades) -> Self {
        let Examined { path, reading, life, assessment, history, diagnostics } = examined;
        let mut row = Self { path: path.to_owned(), lifecycle: life.lifecycle, ..Self::default() };
        let (state, known) = row.add_reading(reading, assessment.as_ref());
        if row.title.is_empty() {
            path.clone_into(&mut row.title);
        }
        if let Some(assessment) = &assessment {
            row.add_record(assessment);
        }
        let (paths, days) = history.map(|history| row.add_history(history)).unwrap_or_default();
        let graded = (!days.is_empty()).then(grades);
        row.tasks = tasks::lines(&known, |id| graded?.of(&paths, id));
        row.add_findings(diagnostics);
        if row.done_on.is_empty() {
            let done = row.tasks.iter().filter(|task| task.mark == Mark::Done);
            row.done_on =
                done.filter_map(|task| days.get(task.id.as_str()).copied()).take(row.done).collect();
        }
        // An item with no date of its own was done by the plan's last activity.
        row.done_on.extend(row.last_activity.into_iter().cycle().take(row.done - row.done_on.len()));
        let label = state.map_or_else(|| "unreadable".to_owned(), |it| status::label(it, life.lifecycle));
        row.state = Some(label).filter(|label| *label != variant_name(&life.lifecycle));
        if state == Some(PlanState::Blocked) && life.lifecycle == Lifecycle::Live {
            row.concern = Some(Concern::Blocked);
        }
        row
    }

    /// The task to take now, unless nobody works on the plan.
    pub fn next(&self) -> Option<&Line> {
        self.tasks.iter().find(|task| task.mark == Mark::Next).filter(|_| self.lifecycle == Lifecycle::Live)
    }

    /// The page states this order: keep the two alike.
    pub fn urgency(&self) -> impl Ord + use<> {
        (self.concern.is_none(), self.concern, self.lifecycle, Reverse(self.last_activity))
    }

    /// Returns the plan's state, unless it cannot be read, and its tasks.
    fn add_reading(
        &mut self,
        reading: &Reading<'_>,
        assessment: Option<&Assessment<'_>>,
    ) -> (Option<PlanState>, Vec<Known>) {
        match reading {
            Reading::Tasks { plan, .. } => {
                let state = match plan.state(assessment.map(|assessment| assessment.plan)) {
                    PlanState::NotStarted if assessment.is_some_and(|it| it.activity.has_linked_work) => {
                        PlanState::Active
                    }
                    state => state,
                };
                let PlanStatus { title, done, total, .. } = PlanStatus::of(plan, state);
                (self.title, self.format, self.done, self.total) = (title, plan.dialect.name(), done, total);
                let known = |(unit, place): (&Unit, Place)| Known {
                    id: unit.id.clone(),
                    title: plan.title_of(unit),
                    place,
                    is_cancelled: unit.boxes.iter().all(|&item| plan.items[item].is_struck),
                    hold: unit.hold.clone(),
                };
                (Some(state), plan.units.iter().zip(plan.places()).map(known).collect())
            }
            Reading::Edits { plan, is_applied } => {
                (self.title, self.format) = (plan.title.clone().unwrap_or_default(), "edit plan".to_owned());
                (self.done, self.total) = (is_applied.iter().filter(|it| **it).count(), plan.tasks.len());
                let known = plan.tasks.iter().zip(is_applied).map(|(task, &is_applied)| Known {
                    id: task.id.clone(),
                    title: task.description.clone(),
                    place: Place {
                        state: if is_applied { State::Done } else { State::Open },
                        needs: task.depends_on.iter().map(|&need| need..need + 1).collect(),
                        ..Place::default()
                    },
                    is_cancelled: false,
                    hold: None,
                });
                (Some(PlanState::of_counts(self.done, self.total)), known.collect())
            }
            Reading::Unreadable => (None, Vec::new()),
        }
    }

    /// What only an ExecPlan keeps: its purpose, its decisions and the day of each item.
    fn add_record(&mut self, Assessment { plan, activity, today, .. }: &Assessment<'_>) {
        self.purpose.clone_from(&plan.purpose.summary);
        self.last_activity = activity.last;
        self.decisions.extend(plan.decisions.iter().map(|decision| Decision {
            date: decision.date,
            summary: decision.summary.clone(),
            rationale: decision.rationale.clone(),
        }));
        let done = plan.items.iter().filter(|item| item.done);
        self.done_on = done.filter_map(|item| item.date(*today)).take(self.done).collect();
    }

    /// Returns the paths that the plan has had, and the day of each task's latest commit.
    fn add_history<'h>(&mut self, history: &'h History) -> (Vec<String>, HashMap<&'h str, Date>) {
        let lineage = history.lineage(&self.path);
        let linked = history.linked(&lineage);
        let last_edit = history.last_edit(&lineage).map(|id| history.commits[id].header.date);
        let last_commit = linked.first().map(|commit| commit.header.date);
        self.last_activity = self.last_activity.or(last_edit.max(last_commit));
        self.commits = linked.iter().map(|commit| CommitSummary::of(&commit.header)).collect();
        let days = linked.into_iter().rev().filter_map(|it| Some((it.task.as_deref()?, it.header.date)));
        (lineage.paths, days.collect())
    }

    fn add_findings(&mut self, mut diagnostics: Vec<Diagnostic>) {
        diagnostics.order_by(|diagnostic| Reverse(diagnostic.finding.severity));
        let count = |severity| diagnostics.iter().filter(|it| it.finding.severity == severity).count();
        (self.errors, self.warnings) = (count(Severity::Error), count(Severity::Warn));
        self.concern = match (self.errors, self.warnings) {
            (0, 0) => None,
            (0, _) => Some(Concern::Warning),
            _ => Some(Concern::Error),
        };
        self.findings = diagnostics;
    }
}
