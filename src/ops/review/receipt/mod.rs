//! `planc review receipt`: holds an agent's claims about one step against the repository.

mod changes;
mod consumers;
mod evidence;
mod renames;
mod scope;
mod snapshot;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use evidence::{CriterionExcerpts, Excerpt, Excerpts, Judgement};

use super::Folder;
use crate::agent::Agent;
use crate::plan::review::receipt::Receipt;
pub use crate::plan::review::receipt::{Category, CriterionVerdict, Finding, Lines, Severity};
use crate::plan::review::steps::StepId;
use crate::repo::progress::Observer;
use crate::repo::transaction::Writer;
use crate::text::{date, hash, json, order::OrderBy, prose};
use crate::{Project, Result};
use snapshot::Snapshot;

pub(super) const REVIEW_KIND: &str = "claude-verification-digest";
pub(super) const SCHEMA_VERSION: &str = "1.0.0";

/// Which step's receipt to review, and who judges it.
#[derive(Debug, Clone)]
pub struct Options {
    /// The plan's folder, which holds the receipt.
    pub folder: PathBuf,
    /// The step's number in the plan.
    pub step: StepId,
    /// The revision from before the step's work.
    pub base: Option<String>,
    /// Who says whether the cited lines satisfy their criteria.
    pub judge: Judge,
}

/// Who says whether the cited lines satisfy their criteria.
#[derive(Debug, Clone)]
pub enum Judge {
    /// No judge is named, so a step whose criteria need one does not pass.
    Nobody,
    /// Only the mechanical checks count.
    Waived,
    /// A [`Judgement`] that was filled in and saved as JSON.
    File(PathBuf),
    /// This agent is asked.
    Agent(Agent),
}

/// What the review of one step's receipt comes to.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    /// Always `verification`.
    pub kind: &'static str,
    /// The step's number in the plan.
    pub step_id: StepId,
    /// Whether the receipt held up.
    pub claude_verified: Verified,
    /// How many findings the review file has.
    pub finding_count: usize,
    /// The review file, beside the receipt.
    pub review_path: String,
    /// What the receipt claims for each criterion.
    pub criteria: Vec<CriterionResult>,
    /// The review in a few words, with what it could not check.
    pub summary: String,
}

/// What a receipt claims for one criterion.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct CriterionResult {
    /// The criterion's number in the receipt.
    pub id: u32,
    /// The receipt's own claim. Where the review disagrees, it has a finding.
    pub verdict: CriterionVerdict,
}

/// Whether a receipt held up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Verified {
    /// The review has no finding.
    Pass,
    /// The review has at least one finding.
    Findings,
}

/// The file beside the receipt.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ReviewFile {
    /// The version of this format.
    pub schema_version: String,
    /// Tells this file from a receipt. `review gate` checks it.
    pub kind: String,
    /// The step's number in the plan.
    pub step_id: StepId,
    /// The absolute path of the receipt that was reviewed.
    pub receipt_path: String,
    /// That receipt's hash, by which `review gate` notices a later change.
    pub receipt_sha256: String,
    /// Whether the receipt held up.
    pub claude_verified: Verified,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The results of the mechanical checks.
    pub cross_checks: CrossChecks,
    /// When the review was made, in RFC 3339.
    pub generated_at: String,
    /// The SHA-256 at the time of the review, of each changed file for which the receipt gives none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub reviewed_files: BTreeMap<String, String>,
}

/// The mechanical checks of a receipt; each is true where it passed.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CrossChecks {
    /// The files that it declares are those that changed.
    pub diff_matches_receipt: bool,
    /// The hashes that it gives are those of the files.
    pub sha256_all_match: bool,
    /// It is the receipt that was asked for, and does not contradict itself.
    pub findings_receipt_consistent: bool,
}

/// Where it fails, an earlier review is removed: a PASS must not outlive what it was about.
pub fn run(project: &Project, options: &Options, observer: Observer<'_>) -> Result<Payload> {
    let folder = Folder::open(project, &options.folder)?;
    review(&folder, options, observer).or_else(|error| {
        let (writer, name) = Writer::for_output(project, &folder.name_of(&review_name(options.step)))?;
        writer.write_derived(&name, None).and(Err(error))
    })
}

/// The cited lines, for a calling agent to judge. Writes nothing.
pub fn excerpts(project: &Project, folder: &std::path::Path, step: StepId) -> Result<Excerpts> {
    let (receipt, sha256) = read_receipt(&Folder::open(project, folder)?, step)?;
    Ok(evidence::gather(project, &receipt, &sha256).0)
}

fn review(folder: &Folder<'_>, options: &Options, observer: Observer<'_>) -> Result<Payload> {
    let (project, step_id) = (folder.project, options.step);
    let (receipt, sha256) = read_receipt(folder, step_id)?;
    let plan = folder.plan()?;
    let step = folder.step(plan.as_ref(), step_id)?;

    let compare = || changes::compare(folder, &receipt, step, options.base.as_deref());
    let receipt_file = folder.name_of(&receipt_name(step_id));
    let snapshot = |own: &[String]| Snapshot::take(project, &receipt, own.iter().chain([&receipt_file]));
    let diff = compare()?;
    let before_judging = matches!(options.judge, Judge::Agent(_)).then(|| snapshot(&diff.own));
    let (mut hashes, unchecked) = changes::check_hashes(project, &receipt);
    let reviewed_files =
        unchecked.iter().filter_map(|name| Some((name.clone(), changes::sha256(project, name)?))).collect();
    let inconsistencies =
        receipt.inconsistencies(step_id, plan.as_ref().and_then(|plan| plan.name.as_deref()));
    let (excerpts, citations) = evidence::gather(project, &receipt, &sha256);
    let departures = step.map(|step| receipt.departures_from(step)).unwrap_or_default();
    let judged = evidence::judge(project, &excerpts, &options.judge, observer)?;
    if let Some(before) = before_judging {
        hashes.extend(before.changes_in(&snapshot(&compare()?.own)));
    }
    let cross_checks = CrossChecks {
        diff_matches_receipt: diff.findings.is_empty(),
        sha256_all_match: hashes.is_empty(),
        findings_receipt_consistent: inconsistencies.is_empty(),
    };
    let mut findings =
        [diff.findings, hashes, inconsistencies, departures, citations, receipt.admissions(), judged]
            .concat();
    findings.extend(receipt.criteria.is_empty().then(|| {
        Finding::high(
            Category::SilentScopeCut,
            "The receipt has no criteria",
            "Nothing shows that the step was done.",
        )
    }));
    findings.order_by(|finding| finding.severity);

    let caveats = [
        plan.is_none().then(|| "there is no plan.json, so the criteria were not compared".to_owned()),
        matches!(options.judge, Judge::Waived)
            .then(|| "mechanical only, so the cited lines were not judged".to_owned()),
        listed("hash unchecked for", &unchecked),
        listed("ignored by git, so not compared with the base:", &diff.ignored),
        listed("also changed, outside this step:", &diff.others),
        listed("nearby unchanged files that use a changed definition:", &diff.consumers),
        receipt
            .digest_hints
            .as_ref()
            .and_then(|hints| hints.blast_radius_note.as_ref())
            .map(|note| format!("the receipt notes: {}", prose::one_line(note))),
    ];
    let summary = summary(
        &receipt,
        &findings,
        &cross_checks,
        &diff.base,
        &caveats.into_iter().flatten().collect::<Vec<_>>(),
    );
    let claude_verified = if findings.is_empty() { Verified::Pass } else { Verified::Findings };
    let finding_count = findings.len();
    let file = ReviewFile {
        schema_version: SCHEMA_VERSION.to_owned(),
        kind: REVIEW_KIND.to_owned(),
        step_id,
        receipt_path: folder.absolute(&receipt_name(step_id)),
        receipt_sha256: sha256,
        claude_verified,
        findings,
        cross_checks,
        generated_at: date::timestamp(),
        reviewed_files,
    };
    let criteria = receipt
        .criteria
        .iter()
        .map(|criterion| CriterionResult { id: criterion.id, verdict: criterion.verdict })
        .collect();
    let review_path = folder.write(&review_name(step_id), json::pretty(&file))?;
    Ok(Payload {
        kind: "verification",
        step_id,
        claude_verified,
        finding_count,
        review_path,
        criteria,
        summary,
    })
}

fn summary(
    receipt: &Receipt,
    findings: &[Finding],
    cross_checks: &CrossChecks,
    base: &str,
    caveats: &[String],
) -> String {
    let passed =
        receipt.criteria.iter().filter(|criterion| criterion.verdict == CriterionVerdict::Pass).count();
    let mut sentences = vec![match findings.first() {
        None => format!("PASS, {passed}/{} criteria", receipt.criteria.len()),
        Some(top) => format!(
            "FINDINGS ({}), first {}: {}",
            findings.len(),
            json::variant_name(&top.category),
            prose::one_line(&top.summary).trim_end_matches('.')
        ),
    }];
    sentences.extend(listed(
        "Failed cross-checks:",
        &cross_checks.failed().map(str::to_owned).collect::<Vec<_>>(),
    ));
    sentences.push(format!("The base is {base}"));
    sentences
        .extend((!caveats.is_empty()).then(|| format!("Note: {}", caveats.join("; ").trim_end_matches('.'))));
    sentences.join(". ") + "."
}

fn listed(opening: &str, names: &[String]) -> Option<String> {
    const MOST: usize = 20;
    let more = if names.len() > MOST { format!(" and {} more", names.len() - MOST) } else { String::new() };
    (!names.is_empty()).then(|| format!("{opening} {}{more}", names[..names.len().min(MOST)].join(", ")))
}

/// How the step's files differ from those that were reviewed.
pub(super) fn changes_since(project: &Project, receipt: &Receipt, review: &ReviewFile) -> Vec<String> {
    let (findings, unhashed) = changes::check_hashes(project, receipt);
    let changed = |name: &String| match review.reviewed_files.get(name) {
        reviewed if reviewed == changes::sha256(project, name).as_ref() => None,
        Some(_) => Some(format!("{name} has changed since the review")),
        None => {
            Some(format!("neither the receipt nor the review has a hash of {name}: review the step again"))
        }
    };
    let faults = findings.into_iter().map(|it| format!("the reviewed work is not in place: {}", it.summary));
    faults.chain(unhashed.iter().filter_map(changed)).collect()
}

pub(super) fn receipt_name(step: StepId) -> String {
    format!("codex-receipt-step-{step}.json")
}

pub(super) fn review_name(step: StepId) -> String {
    format!("codex-receipt-step-{step}.claude-review.json")
}

/// The receipt, and the hash of the very bytes that were read.
pub(super) fn read_receipt(folder: &Folder<'_>, step: StepId) -> Result<(Receipt, String)> {
    let name = folder.name_of(&receipt_name(step));
    let text = folder.project.read_text(&name)?;
    Ok((json::parse(&text).map_err(|error| error.in_file(name))?, hash::sha256(text)))
}

impl CrossChecks {
    pub(super) fn failed(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("diffMatchesReceipt", self.diff_matches_receipt),
            ("sha256AllMatch", self.sha256_all_match),
            ("findingsReceiptConsistent", self.findings_receipt_consistent),
        ];
        all.into_iter().filter(|(_, holds)| !holds).map(|(name, _)| name)
    }
}
