//! A receipt: an implementing agent's own claim about one step, and the faults that show in the claim itself.

use serde::{Deserialize, Serialize};

use super::steps::{self, Step, StepId};
use crate::text::json;

/// Only the fields that the checks need are required.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    pub schema_version: Option<String>,
    kind: Option<String>,
    owner: Option<String>,
    mode: Option<String>,
    pub step_id: StepId,
    pub plan_name: Option<String>,
    pub codex_exit_code: i64,
    pub criteria: Vec<Criterion>,
    pub files_changed: Vec<ChangedFile>,
    pub findings: Vec<ClaimedFinding>,
    pub final_verdict: FinalVerdict,
    #[serde(default)]
    pub digest_hints: Option<Hints>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    pub blast_radius_note: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Criterion {
    pub id: u32,
    pub acceptance_criterion: String,
    pub verdict: CriterionVerdict,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    pub rationale: Option<String>,
}

/// What a receipt claims for one acceptance criterion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum CriterionVerdict {
    /// It is met.
    Pass,
    /// It is not met.
    Fail,
    /// It was not tried.
    Skipped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum FinalVerdict {
    Pass,
    Findings,
    Fail,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Evidence {
    File { file: String, line_start: usize, line_end: Option<usize> },
    Command { command: String, exit_code: Option<i64> },
    Output { label: Option<String> },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangedFile {
    pub path: String,
    pub change_type: ChangeType,
    pub sha256_after: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeType {
    Added,
    Modified,
    Deleted,
    Renamed,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClaimedFinding {
    severity: Severity,
    category: Option<String>,
    summary: String,
    file: Option<String>,
    line_start: Option<usize>,
    line_end: Option<usize>,
    rationale: Option<String>,
    suggested_fix: Option<String>,
    criterion_id: Option<u32>,
}

/// One reason why a step does not pass.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// How grave it is.
    pub severity: Severity,
    /// The kind of fault.
    pub category: Category,
    /// What is wrong, in one line.
    pub summary: String,
    /// Why that is a fault.
    pub rationale: String,
    /// The lines that it is about.
    pub evidence: Vec<Lines>,
    /// The criterion that it is about, if any.
    pub criterion_id: Option<u32>,
}

/// How grave a finding of a receipt's review is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Severity {
    /// The gravest, and the level of a claim that the repository contradicts.
    High,
    /// Less grave.
    Medium,
    /// The least grave. It still keeps the step from passing.
    Low,
}

/// The kind of fault in a step's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Category {
    /// Something that the step asks for is not shown to be done.
    IncompleteWork,
    /// Code that uses what changed was left as it was.
    MissedConsumer,
    /// Types were weakened or bypassed.
    TypeSafety,
    /// A criterion was dropped or reworded.
    SilentScopeCut,
    /// The work departs from the project's conventions.
    WrongPattern,
    /// New behaviour has no test.
    MissingTest,
    /// Text for users cannot be translated.
    #[serde(rename = "MISSING_I18N")]
    MissingI18n,
    /// None of these.
    Other,
}

/// A range of lines in one file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Lines {
    /// Always `file`.
    #[serde(rename = "type")]
    kind: String,
    /// The file's path, as the receipt gives it.
    pub file: String,
    /// The first line, counted from 1.
    pub line_start: usize,
    /// The last line, which is included.
    pub line_end: usize,
}

impl Lines {
    pub(crate) fn new(file: &str, line_start: usize, line_end: Option<usize>) -> Self {
        Self {
            kind: "file".to_owned(),
            file: file.to_owned(),
            line_start,
            line_end: line_end.unwrap_or(line_start),
        }
    }
}

impl Finding {
    pub(crate) fn high(category: Category, summary: impl Into<String>, rationale: impl Into<String>) -> Self {
        Self {
            severity: Severity::High,
            category,
            summary: summary.into(),
            rationale: rationale.into(),
            evidence: Vec::new(),
            criterion_id: None,
        }
    }

    #[must_use]
    pub(crate) fn of_criterion(self, id: u32) -> Self {
        Self { criterion_id: Some(id), ..self }
    }

    #[must_use]
    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { evidence: vec![Lines::new(file, 1, None)], ..self }
    }
}

impl Receipt {
    /// Where the receipt contradicts itself, or is not the one asked for.
    pub fn inconsistencies(&self, step: StepId, plan_name: Option<&str>) -> Vec<Finding> {
        let has_faults = !self.findings.is_empty()
            || self.criteria.iter().any(|criterion| criterion.verdict != CriterionVerdict::Pass);
        let (due, because) = match (self.codex_exit_code, has_faults) {
            (0, false) => (FinalVerdict::Pass, "it has no finding and every criterion passed"),
            (0, true) => (FinalVerdict::Findings, "it has findings, or a criterion that did not pass"),
            _ => (FinalVerdict::Fail, "its exit code is not 0"),
        };
        let mut ids: Vec<u32> = self.criteria.iter().map(|criterion| criterion.id).collect();
        ids.sort_unstable();
        let [claimed, due] = [self.final_verdict, due].map(|verdict| json::variant_name(&verdict));
        let faults = [
            (self.step_id != step)
                .then(|| format!("The receipt is for step {}, not step {step}", self.step_id)),
            (self.plan_name.as_deref().zip(plan_name))
                .filter(|(a, b)| a != b)
                .map(|(claimed, name)| format!("The receipt is for the plan {claimed}, not {name}")),
            self.schema_version
                .as_ref()
                .filter(|version| !version.starts_with("1."))
                .map(|version| format!("The receipt's schemaVersion {version} is unknown")),
            ids.windows(2)
                .find(|pair| pair[0] == pair[1])
                .map(|pair| format!("The receipt has criterion {} twice", pair[0])),
            (claimed != due).then(|| {
                format!("The receipt's finalVerdict is {claimed}, but must be {due}, since {because}")
            }),
        ];
        faults
            .into_iter()
            .flatten()
            .map(|summary| {
                Finding::high(
                    Category::Other,
                    summary,
                    "A receipt that does not hold together cannot be trusted.",
                )
            })
            .collect()
    }

    /// Where its `kind`, `owner` or `mode` is not the step's. One that neither states is not compared.
    pub fn role_faults(&self, step: Option<&Step>) -> Vec<String> {
        // Without a plan, the fields can only be held against each other.
        let (owner, mode) = step.map_or((&self.owner, &self.mode), |step| (&step.owner, &step.mode));
        let is_stated = step.is_some() && (owner.is_some() || mode.is_some());
        let (owner, mode) = (owner.as_deref().unwrap_or("codex"), mode.as_deref().unwrap_or("codex-impl"));
        let kind = if owner == "codex" || mode == "codex-impl" { "implement" } else { "verify" };
        let fields = [("kind", &self.kind, kind), ("owner", &self.owner, owner), ("mode", &self.mode, mode)];
        let wrong =
            fields.into_iter().filter(|(_, given, due)| given.as_ref().map_or(is_stated, |it| it != due));
        wrong.map(|(name, _, due)| format!("the receipt's {name} is not {due}")).collect()
    }

    /// The faults that the receipt itself admits.
    pub fn admissions(&self) -> Vec<Finding> {
        let exit = (self.codex_exit_code != 0).then(|| {
            Finding::high(
                Category::IncompleteWork,
                format!("The agent's exit code was {}", self.codex_exit_code),
                "It did not finish its work.",
            )
        });
        let unmet = self.criteria.iter().filter_map(|criterion| {
            let fault = match criterion.verdict {
                CriterionVerdict::Pass if criterion.evidence.is_empty() => "passed with no evidence",
                CriterionVerdict::Pass => return None,
                CriterionVerdict::Fail => "failed",
                CriterionVerdict::Skipped => "was skipped",
            };
            let summary = format!("Criterion {} {fault}: {}", criterion.id, criterion.acceptance_criterion);
            Some(
                Finding::high(
                    Category::IncompleteWork,
                    summary,
                    criterion.rationale.as_deref().unwrap_or("The receipt gives no reason."),
                )
                .of_criterion(criterion.id),
            )
        });
        exit.into_iter().chain(unmet).chain(self.findings.iter().map(ClaimedFinding::carried_over)).collect()
    }

    /// Criteria of the step that the receipt dropped or reworded. The text decides: a copied hash beside
    /// other words is a rewording too.
    pub fn departures_from(&self, step: &Step) -> Vec<Finding> {
        let mut unclaimed: Vec<&Criterion> = self.criteria.iter().collect();
        let mut findings = Vec::new();
        for (text, id) in step.criteria().into_iter().zip(1..) {
            match unclaimed.iter().position(|claimed| {
                steps::plain_criterion(&claimed.acceptance_criterion) == steps::plain_criterion(text)
            }) {
                Some(index) => drop(unclaimed.remove(index)),
                None => findings.push(
                    Finding::high(
                        Category::SilentScopeCut,
                        format!("Criterion {id} of the plan is not in the receipt: {text}"),
                        "It was dropped or reworded.",
                    )
                    .of_criterion(id),
                ),
            }
        }
        findings.extend(unclaimed.into_iter().map(|claimed| {
            let summary = format!(
                "Criterion {} of the receipt is not the plan's: {}",
                claimed.id, claimed.acceptance_criterion
            );
            Finding::high(
                Category::SilentScopeCut,
                summary,
                "A receipt answers the step's criteria as they are written.",
            )
            .of_criterion(claimed.id)
        }));
        findings
    }
}

impl ClaimedFinding {
    fn carried_over(&self) -> Finding {
        let rationale = self.rationale.as_deref().unwrap_or("The receipt reports this itself.");
        Finding {
            severity: self.severity,
            category: serde_json::from_value(self.category.as_deref().into()).unwrap_or(Category::Other),
            summary: self.summary.clone(),
            rationale: self
                .suggested_fix
                .as_ref()
                .map_or_else(|| rationale.to_owned(), |fix| format!("{rationale} Suggested fix: {fix}")),
            evidence: self
                .file
                .iter()
                .map(|file| Lines::new(file, self.line_start.unwrap_or(1), self.line_end))
                .collect(),
            criterion_id: self.criterion_id,
        }
    }
}
