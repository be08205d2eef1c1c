//! The digest's JSON, key for key.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::health::{self, Attention, Health};
use crate::plan::execplan::{
    self, Identity, MilestoneSource, Outcomes, Purpose, SectionKind, Standing, State,
};
use crate::plan::history::CommitHeader;
use crate::text::{date, prose};
use crate::{Error, ErrorCode};

/// The digest of one ExecPlan, or of all.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Digest {
    pub schema_version: &'static str,
    pub generated_at: String,
    pub source: Source,
    pub errors: Vec<DigestError>,
    pub plans: Vec<PlanDigest>,
    #[serde(skip)]
    pub completeness: Completeness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    /// Every plan asked for was digested.
    Whole,
    /// A plan or a folder could not be read.
    Partial,
    /// The scope was wrong, or named nothing that exists.
    NotRun,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Source {
    pub repo_root: String,
    pub plans_dir: String,
    pub git_scan_enabled: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DigestError {
    pub code: ErrorCode,
    pub path: Option<String>,
    pub message: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlanDigest {
    pub identity: Identity,
    pub status: Status,
    pub purpose: Purpose,
    pub milestones: Vec<Milestone>,
    pub progress_items: Vec<ProgressItem>,
    pub discoveries: Vec<Discovery>,
    pub decisions: Vec<Decision>,
    pub outcomes: Outcomes,
    pub commits: Commits,
    pub spec_compliance: SpecCompliance,
    pub health: Health,
    pub human_attention: Vec<Attention>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Status {
    pub state: State,
    pub progress: Progress,
    /// The first 200 characters of the first open item.
    pub current_focus: Option<String>,
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub last_activity_date: Option<Date>,
    pub days_since_last_activity: Option<u32>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    /// Rounded half up.
    pub percent: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Milestone {
    pub title: String,
    pub source: MilestoneSource,
    pub state: MilestoneState,
    /// True where the plan records acceptance, else null.
    pub acceptance_met: Option<bool>,
    pub body: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MilestoneState {
    Pending,
    InProgress,
    Complete,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProgressItem {
    pub text: String,
    pub done: bool,
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub date: Option<Date>,
    pub split_from: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Discovery {
    pub summary: String,
    pub has_evidence: bool,
    pub resolved: Option<bool>,
    pub linked_decision: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Decision {
    pub summary: String,
    pub rationale: Option<String>,
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub date: Option<Date>,
    pub has_rationale: bool,
    pub has_date: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Commits {
    pub trailer_count: usize,
    pub last_commit_sha: Option<String>,
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub last_commit_date: Option<Date>,
    pub suspected_unlinked: Vec<CommitSummary>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct CommitSummary {
    pub sha: String,
    #[schemars(with = "String", extend("format" = "date"))]
    pub date: Date,
    pub subject: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SpecCompliance {
    pub missing_sections: Vec<&'static str>,
    pub revision_note_present: Option<bool>,
    pub intention_in_header: bool,
    pub intention_trailer_coverage: Option<f64>,
}

impl Digest {
    pub(super) fn empty(repo_root: String, plans_dir: String) -> Self {
        Self {
            schema_version: "1.0",
            generated_at: date::timestamp(),
            source: Source { repo_root, plans_dir, git_scan_enabled: false },
            errors: Vec::new(),
            plans: Vec::new(),
            completeness: Completeness::NotRun,
        }
    }

    /// The envelope for a project that could not be opened.
    pub fn of_failure(folder: String, error: Error) -> Self {
        Self {
            errors: vec![error.into()],
            ..Self::empty(folder, crate::repo::find::DEFAULT_EXECPLAN_FOLDER.to_owned())
        }
    }
}

impl From<Error> for DigestError {
    fn from(mut error: Error) -> Self {
        Self { code: error.code, path: error.path.take(), message: error.with_hint() }
    }
}

impl From<&CommitHeader> for CommitSummary {
    fn from(commit: &CommitHeader) -> Self {
        Self { sha: commit.short_sha().to_owned(), date: commit.date, subject: commit.subject.clone() }
    }
}

impl Progress {
    pub fn new(done: usize, total: usize) -> Self {
        Self { done, total, percent: (done * 200 + total).checked_div(total * 2).unwrap_or(0) }
    }
}

impl PlanDigest {
    pub(super) fn of(standing: &Standing<'_>) -> Self {
        let (plan, activity) = (standing.plan, &standing.activity);
        let (health, human_attention) = health::assess(standing);
        let item = |item: &execplan::Item| ProgressItem {
            text: item.text.clone(),
            done: item.done,
            date: item.date(standing.today),
            split_from: item.split_from.clone(),
        };
        let discovery = |discovery: &execplan::Discovery| Discovery {
            summary: discovery.summary.clone(),
            has_evidence: discovery.has_evidence,
            resolved: discovery.resolved,
            linked_decision: discovery.linked_decision.map(|index| plan.decisions[index].summary.clone()),
        };
        let decision = |decision: &execplan::Decision| Decision {
            summary: decision.summary.clone(),
            rationale: decision.rationale.clone(),
            date: decision.date,
            has_rationale: decision.rationale.is_some(),
            has_date: decision.date.is_some(),
        };
        Self {
            identity: plan.identity.clone(),
            status: Status {
                state: standing.state,
                progress: Progress::new(plan.done_count(), plan.items.len()),
                current_focus: plan
                    .items
                    .iter()
                    .find(|item| !item.done)
                    .map(|item| prose::first_chars(&item.text, 200).to_owned()),
                last_activity_date: activity.last,
                days_since_last_activity: standing.days_idle(),
            },
            purpose: plan.purpose.clone(),
            milestones: plan.milestones.iter().map(|it| milestone(it, standing)).collect(),
            progress_items: plan.items.iter().map(item).collect(),
            discoveries: plan.discoveries.iter().map(discovery).collect(),
            decisions: plan.decisions.iter().map(decision).collect(),
            outcomes: plan.outcomes.clone(),
            commits: Commits {
                trailer_count: activity.linked.len(),
                last_commit_sha: activity.linked.first().map(|commit| commit.short_sha().to_owned()),
                last_commit_date: activity.linked.first().map(|commit| commit.date),
                suspected_unlinked: activity.suspected_unlinked.iter().map(CommitSummary::from).collect(),
            },
            spec_compliance: SpecCompliance {
                missing_sections: plan.sections.missing().map(SectionKind::heading).collect(),
                revision_note_present: standing.revision_note_present(),
                intention_in_header: plan.identity.intention_id.is_some(),
                intention_trailer_coverage: standing.intention_coverage(),
            },
            health,
            human_attention,
        }
    }

    pub(super) fn summarized(mut self) -> Self {
        self.progress_items.clear();
        self.decisions.iter_mut().for_each(|decision| decision.rationale = None);
        self.milestones.iter_mut().for_each(|milestone| milestone.body = None);
        self
    }
}

fn milestone(milestone: &execplan::Milestone, standing: &Standing<'_>) -> Milestone {
    let done = milestone.items.iter().filter(|&&item| standing.plan.items[item].done).count();
    let state = match done {
        _ if standing.state == State::Complete => MilestoneState::Complete,
        0 => MilestoneState::Pending,
        _ if done == milestone.items.len() => MilestoneState::Complete,
        _ => MilestoneState::InProgress,
    };
    Milestone {
        title: milestone.title.clone(),
        source: milestone.source,
        state,
        acceptance_met: milestone.acceptance.filter(|&is_met| is_met),
        body: milestone.body.clone(),
    }
}
