//! `planc review gate`: whether a step's review still lets it pass.

use std::path::Path;

use serde::Serialize;

use super::Folder;
use super::receipt::{self, ReviewFile, Verified, read_receipt, receipt_name, review_name};
use crate::plan::review::receipt::{FinalVerdict, Receipt};
use crate::plan::review::steps::StepId;
use crate::text::{json, prose};
use crate::{Project, Result};

/// Whether a step may pass.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    /// Always `gate`.
    pub kind: &'static str,
    /// The step's number in the plan.
    pub step_id: StepId,
    /// True where there is no reason against it.
    pub passed: bool,
    /// Why not.
    pub reasons: Vec<String>,
}

/// Whatever cannot be read is a reason not to pass.
pub fn run(project: &Project, folder: &Path, step: StepId) -> Payload {
    let reasons = Folder::open(project, folder)
        .and_then(|folder| reasons(&folder, step))
        .unwrap_or_else(|error| vec![error.to_string()]);
    Payload { kind: "gate", step_id: step, passed: reasons.is_empty(), reasons }
}

fn reasons(folder: &Folder<'_>, step: StepId) -> Result<Vec<String>> {
    let (receipt, sha256) = read_receipt(folder, step)?;
    let name = folder.name_of(&review_name(step));
    let review: ReviewFile =
        json::parse(&folder.project.read_text(&name)?).map_err(|error| error.in_file(name))?;
    let real = |path: &str| folder.project.path(path).canonicalize().ok();
    let faults = [
        (review.kind != receipt::REVIEW_KIND)
            .then(|| format!("the review's kind is not {}", receipt::REVIEW_KIND)),
        (review.schema_version != receipt::SCHEMA_VERSION)
            .then(|| format!("the review's schemaVersion is not {}", receipt::SCHEMA_VERSION)),
        (real(&review.receipt_path) != real(&folder.absolute(&receipt_name(step))))
            .then(|| "receiptPath is not this receipt".to_owned()),
        (review.receipt_sha256 != sha256)
            .then(|| "the receipt has changed since its review: receiptSha256 does not match".to_owned()),
        (review.step_id != step || receipt.step_id != step).then(|| format!("stepId is not {step}")),
        (review.claude_verified != Verified::Pass).then(|| "claudeVerified is not PASS".to_owned()),
        (!review.findings.is_empty())
            .then(|| format!("the review has {}", prose::counted(review.findings.len(), "finding"))),
        (receipt.final_verdict != FinalVerdict::Pass)
            .then(|| "the receipt's finalVerdict is not PASS".to_owned()),
    ];
    Ok(faults
        .into_iter()
        .flatten()
        .chain(review.cross_checks.failed().map(|name| format!("{name} is false")))
        .chain(receipt_faults(folder, &receipt, step)?)
        .chain(receipt::changes_since(folder.project, &receipt, &review))
        .collect())
}

/// The review may be another writer's, and the plan may have changed since, so the receipt is checked again.
fn receipt_faults(folder: &Folder<'_>, receipt: &Receipt, id: StepId) -> Result<Vec<String>> {
    let plan = folder.plan()?;
    let step = folder.step(plan.as_ref(), id)?;
    let findings = [
        receipt.inconsistencies(id, plan.as_ref().and_then(|plan| plan.name.as_deref())),
        receipt.admissions(),
        step.map(|step| receipt.departures_from(step)).unwrap_or_default(),
    ];
    Ok(findings
        .into_iter()
        .flatten()
        .map(|finding| finding.summary)
        .chain(receipt.role_faults(step))
        .collect())
}
