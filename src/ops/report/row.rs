//! What the page shows of one plan.

use std::cmp::Reverse;

use jiff::civil::Date;
use serde::Serialize;

use super::graph::{self, Graph, Node};
use crate::ops::check::{Diagnostic, Examined, Reading};
use crate::ops::digest::CommitSummary;
use crate::ops::status::{self, PlanStatus};
use crate::plan::edits::EditPlan;
use crate::plan::execplan::Standing;
use crate::plan::lifecycle::Lifecycle;
use crate::plan::tasks::{PlanState, TaskPlan};
use crate::rules::Severity;
use crate::text::prose;

const OPEN_TASKS_SHOWN: usize = 8;
const COMMITS_SHOWN: usize = 30;

#[derive(Default, Serialize)]
pub(super) struct Row {
    path: String,
    title: String,
    dialect: String,
    state: String,
    #[serde(skip)]
    rank: Option<PlanState>,
    pub is_in_hand: bool,
    pub done: usize,
    pub total: usize,
    purpose: Option<String>,
    /// Each one's id and title.
    open_tasks: Vec<(String, String)>,
    more_open_tasks: usize,
    last_activity: Option<Date>,
    pub errors: usize,
    pub warnings: usize,
    /// The gravest first.
    findings: Vec<Remark>,
    decisions: Vec<Decision>,
    commits: Vec<CommitSummary>,
    commit_count: usize,
    graph: Option<Graph>,
    /// One date for each item that is done.
    #[serde(skip)]
    pub done_on: Vec<Date>,
}

#[derive(Serialize)]
struct Remark {
    severity: Severity,
    code: &'static str,
    line: usize,
    message: String,
    help: String,
}

#[derive(Serialize)]
struct Decision {
    date: Option<Date>,
    summary: String,
    rationale: Option<String>,
}

impl Row {
    pub fn of(Examined { path, reading, life, standing, history, mut diagnostics }: Examined<'_>) -> Self {
        let mut row = match reading {
            Reading::Tasks { plan, .. } => Self::of_tasks(plan, standing.as_ref()),
            Reading::Edits { plan, is_applied } => Self::of_edits(plan, is_applied),
            Reading::Unreadable => Self { state: "unreadable".to_owned(), ..Self::default() },
        };
        if let Some(history) = history {
            let linked = history.linked(&history.lineage(path));
            let last_edit = history.touching(path).first().map(|&id| history.commits[id].header.date);
            row.last_activity =
                row.last_activity.or(last_edit.max(linked.first().map(|commit| commit.header.date)));
            row.commits =
                linked.iter().take(COMMITS_SHOWN).map(|commit| CommitSummary::from(&commit.header)).collect();
            row.commit_count = linked.len();
        }
        // An item with no date of its own was done by the plan's last activity.
        row.done_on.extend(row.last_activity.into_iter().cycle().take(row.done - row.done_on.len()));
        diagnostics.sort_by_key(|diagnostic| Reverse(diagnostic.finding.severity));
        let count = |severity| {
            diagnostics.iter().filter(|diagnostic| diagnostic.finding.severity == severity).count()
        };
        (row.errors, row.warnings) = (count(Severity::Error), count(Severity::Warn));
        let remark = |Diagnostic { line, finding, .. }| Remark {
            severity: finding.severity,
            code: finding.code,
            line,
            message: finding.message,
            help: finding.suggested_action,
        };
        row.findings = diagnostics.into_iter().map(remark).collect();
        row.is_in_hand = row.rank.is_some() && life.lifecycle == Lifecycle::Live;
        if let Some(state) = row.rank {
            row.state = status::label(state, life.lifecycle);
        }
        Self {
            path: path.to_owned(),
            title: if row.title.is_empty() { path.to_owned() } else { row.title },
            ..row
        }
    }

    /// Faults in work at hand come first; then other faults; then the rest, by state and by date.
    pub fn urgency(&self) -> impl Ord + use<> {
        let has_faults = self.errors + self.warnings > 0;
        (!has_faults, !self.is_in_hand, self.errors == 0, self.rank, Reverse(self.last_activity))
    }

    fn of_tasks(plan: &TaskPlan<'_>, standing: Option<&Standing<'_>>) -> Self {
        let state = match plan.state(standing.map(|standing| standing.plan)) {
            PlanState::NotStarted if standing.is_some_and(|it| it.activity.has_linked_work) => {
                PlanState::Active
            }
            state => state,
        };
        let status = PlanStatus::of(plan, state);
        let open: Vec<_> = plan.units.iter().filter(|unit| !plan.is_done(unit)).collect();
        let node = |(index, unit): (usize, &crate::plan::tasks::Unit)| Node {
            id: unit.id.clone(),
            title: plan.title_of(unit),
            is_done: plan.is_done(unit),
            needs: plan
                .dependencies_of(index)
                .flat_map(|dependency| dependency.units.clone().take(graph::MOST_NODES))
                .collect(),
        };
        let has_dependencies = plan.units.iter().any(|unit| !unit.dependencies.is_empty());
        let execplan = standing.map(|standing| standing.plan);
        let decision = |decision: &crate::plan::execplan::Decision| Decision {
            date: decision.date,
            summary: prose::shorten(&decision.summary, 400),
            rationale: decision.rationale.as_deref().map(|text| prose::shorten(text, 400)),
        };
        Self {
            title: status.title,
            dialect: plan.dialect.name(),
            rank: Some(status.state),
            done: status.done,
            total: status.total,
            purpose: execplan.and_then(|execplan| execplan.purpose.summary.clone()),
            open_tasks: open
                .iter()
                .take(OPEN_TASKS_SHOWN)
                .map(|unit| (unit.id.clone(), prose::shorten(&plan.title_of(unit), 160)))
                .collect(),
            more_open_tasks: open.len().saturating_sub(OPEN_TASKS_SHOWN),
            last_activity: standing.and_then(|standing| standing.activity.last),
            decisions: execplan.iter().flat_map(|execplan| &execplan.decisions).map(decision).collect(),
            graph: has_dependencies
                .then(|| graph::of(plan.units.iter().enumerate().map(node).collect()))
                .flatten(),
            done_on: standing
                .iter()
                .flat_map(|standing| {
                    standing
                        .plan
                        .items
                        .iter()
                        .filter(|item| item.done)
                        .filter_map(|item| item.date(standing.today))
                })
                .take(status.done)
                .collect(),
            ..Self::default()
        }
    }

    fn of_edits(plan: &EditPlan, is_applied: &[bool]) -> Self {
        let tasks = || plan.tasks.iter().zip(is_applied);
        let open: Vec<_> = tasks()
            .filter(|(_, is_applied)| !**is_applied)
            .map(|(task, _)| (task.id.clone(), prose::shorten(&task.description, 160)))
            .collect();
        let nodes = tasks().map(|(task, &is_done)| Node {
            id: task.id.clone(),
            title: task.description.clone(),
            is_done,
            needs: task.depends_on.clone(),
        });
        let done = plan.tasks.len() - open.len();
        Self {
            title: plan.title.clone().unwrap_or_default(),
            dialect: "edit plan".to_owned(),
            rank: Some(PlanState::of_counts(done, plan.tasks.len())),
            done,
            total: plan.tasks.len(),
            more_open_tasks: open.len().saturating_sub(OPEN_TASKS_SHOWN),
            open_tasks: open.into_iter().take(OPEN_TASKS_SHOWN).collect(),
            graph: graph::of(nodes.collect()),
            ..Self::default()
        }
    }
}
