//! The digest's JSON, key for key.

use jiff::civil::Date;
use serde::Serialize;

use super::health::{self, Attention, Health};
use crate::plan::execplan::{self, Assessment, Identity, MilestoneSource, Outcomes, Purpose, SectionKind};
use crate::plan::history::CommitHeader;
use crate::plan::state::PlanState;
use crate::text::{date, prose};
use crate::{Error, ErrorCode};

/// The digest of one ExecPlan, or of all.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Digest {
    /// The version of this format.
    pub schema_version: &'static str,
    /// When it was made, in RFC 3339.
    pub generated_at: String,
    /// Where the plans were read.
    pub source: Source,
    /// What could not be digested, and why.
    pub errors: Vec<DigestError>,
    /// One entry for each plan that could be read.
    pub plans: Vec<PlanDigest>,
    /// Whether `errors` kept any plan out. It is not in the JSON.
    #[serde(skip)]
    pub completeness: Completeness,
}

/// How much of what was asked for is in a digest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    /// Every plan asked for was digested.
    Whole,
    /// A plan or a folder could not be read.
    Partial,
    /// The scope was wrong, or named nothing that exists.
    NotRun,
}

/// Where a digest's facts come from.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Source {
    /// The project root's absolute path.
    pub repo_root: String,
    /// The folder of the plans.
    pub plans_dir: String,
    /// Whether git's history was read.
    pub git_scan_enabled: bool,
}

/// Something that could not be digested.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct DigestError {
    /// The class of the fault.
    pub code: ErrorCode,
    /// The file or folder at fault, where there is one.
    pub path: Option<String>,
    /// The cause, and what to do about it.
    pub message: String,
}

/// All that the digest says of one ExecPlan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct PlanDigest {
    /// What the plan calls itself.
    pub identity: Identity,
    /// How far it is.
    pub status: Status,
    /// What it is for.
    pub purpose: Purpose,
    /// The stages into which it divides the work.
    pub milestones: Vec<Milestone>,
    /// The boxes under Progress. Empty with `--summary`.
    pub progress_items: Vec<ProgressItem>,
    /// The entries of Surprises & Discoveries.
    pub discoveries: Vec<Discovery>,
    /// The entries of the Decision Log.
    pub decisions: Vec<Decision>,
    /// What Outcomes & Retrospective says.
    pub outcomes: Outcomes,
    /// What git's history says of it.
    pub commits: Commits,
    /// How well it keeps to the form of an ExecPlan.
    pub spec_compliance: SpecCompliance,
    /// Its findings, and their sum.
    pub health: Health,
    /// What a person should look at, the most pressing first.
    pub human_attention: Vec<Attention>,
}

/// How far a plan is, and when it was last worked on.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Status {
    /// What its text and its commits say together.
    #[cfg_attr(feature = "schemas", schemars(extend("not" = {"const": "no_tasks"})))]
    pub state: PlanState,
    /// The count of its Progress items.
    pub progress: Progress,
    /// The first 200 characters of the first open item.
    pub current_focus: Option<String>,
    /// The latest of its Progress dates and its newest linked commit.
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>", extend("format" = "date")))]
    pub last_activity_date: Option<Date>,
    /// From that date to today.
    pub days_since_last_activity: Option<u32>,
}

/// The count of a plan's Progress items.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Progress {
    /// Those that are ticked.
    pub done: usize,
    /// Ticked or open.
    pub total: usize,
    /// Rounded half up.
    pub percent: usize,
}

/// One stage of a plan's work.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Milestone {
    /// As the plan names it.
    pub title: String,
    /// How it was found.
    pub source: MilestoneSource,
    /// By the Progress items that refer to it.
    pub state: MilestoneState,
    /// True where the plan records acceptance, else null.
    pub acceptance_met: Option<bool>,
    /// What the plan says of it. Null with `--summary`.
    pub body: Option<String>,
}

/// How far a milestone is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum MilestoneState {
    /// None of its items is done.
    Pending,
    /// Some of its items are done.
    InProgress,
    /// All its items are done, or the whole plan is complete.
    Complete,
}

/// One box under Progress.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct ProgressItem {
    /// What the item says.
    pub text: String,
    /// Whether it is ticked.
    pub done: bool,
    /// The date with which it is stamped.
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>", extend("format" = "date")))]
    pub date: Option<Date>,
    /// The words by which it refers to an item that it continues.
    pub split_from: Option<String>,
}

/// One entry of Surprises & Discoveries.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Discovery {
    /// What was observed.
    pub summary: String,
    /// Whether the entry backs that up.
    pub has_evidence: bool,
    /// Whether it was dealt with. Null where the plan does not say.
    pub resolved: Option<bool>,
    /// The summary of the decision that answers it.
    pub linked_decision: Option<String>,
}

/// One entry of the Decision Log.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Decision {
    /// What was decided.
    pub summary: String,
    /// The reason that is given. Null with `--summary`.
    pub rationale: Option<String>,
    /// The day on which it was decided.
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>", extend("format" = "date")))]
    pub date: Option<Date>,
    /// Whether a reason is given, even with `--summary`.
    pub has_rationale: bool,
    /// Whether the entry is dated.
    pub has_date: bool,
}

/// What git's history says of one plan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Commits {
    /// How many commits name the plan in their message.
    pub trailer_count: usize,
    /// The short hash of the newest of them.
    pub last_commit_sha: Option<String>,
    /// The day of the newest of them.
    #[cfg_attr(feature = "schemas", schemars(with = "Option<String>", extend("format" = "date")))]
    pub last_commit_date: Option<Date>,
    /// Commits that touch the plan's files and name no plan, newest first.
    pub suspected_unlinked: Vec<CommitSummary>,
}

/// One commit, in brief.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct CommitSummary {
    /// Its short hash.
    pub sha: String,
    /// The day on which it was made.
    #[cfg_attr(feature = "schemas", schemars(with = "String", extend("format" = "date")))]
    pub date: Date,
    /// The first line of its message.
    pub subject: String,
}

/// How well a plan keeps to the form of an ExecPlan.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct SpecCompliance {
    /// The headings of the required sections that it lacks.
    pub missing_sections: Vec<&'static str>,
    /// Whether it has a revision note. Null where it has none and nothing shows that one is due.
    pub revision_note_present: Option<bool>,
    /// Whether it names an intention.
    pub intention_in_header: bool,
    /// The share of its linked commits with an `Intention:` trailer, from 0 to 1. Null where it has no intention
    /// or no linked commit.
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

impl CommitSummary {
    pub(crate) fn of(commit: &CommitHeader) -> Self {
        Self { sha: commit.short_sha().to_owned(), date: commit.date, subject: commit.subject.clone() }
    }
}

impl Progress {
    pub(crate) fn new(done: usize, total: usize) -> Self {
        Self { done, total, percent: (done * 200 + total).checked_div(total * 2).unwrap_or(0) }
    }
}

impl PlanDigest {
    pub(super) fn of(assessment: &Assessment<'_>) -> Self {
        let (plan, activity) = (assessment.plan, &assessment.activity);
        let (health, human_attention) = health::assess(assessment);
        let item = |item: &execplan::Item| ProgressItem {
            text: item.text.clone(),
            done: item.done,
            date: item.date(assessment.today),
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
                state: assessment.state,
                progress: Progress::new(plan.done_count(), plan.items.len()),
                current_focus: plan
                    .items
                    .iter()
                    .find(|item| !item.done)
                    .map(|item| prose::first_chars(&item.text, 200).to_owned()),
                last_activity_date: activity.last,
                days_since_last_activity: assessment.days_idle(),
            },
            purpose: plan.purpose.clone(),
            milestones: plan.milestones.iter().map(|it| milestone(it, assessment)).collect(),
            progress_items: plan.items.iter().map(item).collect(),
            discoveries: plan.discoveries.iter().map(discovery).collect(),
            decisions: plan.decisions.iter().map(decision).collect(),
            outcomes: plan.outcomes.clone(),
            commits: Commits {
                trailer_count: activity.linked.len(),
                last_commit_sha: activity.linked.first().map(|commit| commit.short_sha().to_owned()),
                last_commit_date: activity.linked.first().map(|commit| commit.date),
                suspected_unlinked: activity.suspected_unlinked.iter().map(CommitSummary::of).collect(),
            },
            spec_compliance: SpecCompliance {
                missing_sections: plan.sections.missing().map(SectionKind::heading).collect(),
                revision_note_present: assessment.revision_note_present(),
                intention_in_header: plan.identity.intention_id.is_some(),
                intention_trailer_coverage: assessment.intention_coverage(),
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

fn milestone(milestone: &execplan::Milestone, assessment: &Assessment<'_>) -> Milestone {
    let done = milestone.items.iter().filter(|&&item| assessment.plan.items[item].done).count();
    let state = match done {
        _ if assessment.state == PlanState::Complete => MilestoneState::Complete,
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
