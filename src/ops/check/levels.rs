//! Which of a plan's findings its owner wants, and at what level, by where the plan stands.

use super::reading::Read;
use crate::plan::execplan::Assessment;
use crate::plan::lifecycle::{IDLE_DAYS, Life, Lifecycle};
use crate::plan::settings::Settings;
use crate::rules::{self, Finding, Severity};
use crate::text::date;

/// All but the audit's. A plan that is not live keeps only the faults that hide its content.
pub(super) fn findings(
    plan: &Read<'_>,
    life: &Life,
    assessment: Option<&Assessment<'_>>,
    settings: &Settings,
) -> Vec<Finding> {
    let is_live = life.lifecycle == Lifecycle::Live;
    let is_in_hand = is_live && !life.is_left_behind;
    let lowered = |finding: &Finding, stands: bool| {
        let is_minor = !stands && finding.severity == Severity::Warn;
        Finding { severity: if is_minor { Severity::Info } else { finding.severity }, ..finding.clone() }
    };
    let mut findings: Vec<Finding> = plan.hidden.iter().map(|it| lowered(it, is_live)).collect();
    findings.extend(plan.findings.iter().filter(|_| is_live).map(|it| lowered(it, is_in_hand)));
    if let Some(assessment) = assessment {
        let is_idle = life.last_worked.is_none_or(|day| date::days_between(day, assessment.today) >= IDLE_DAYS)
            // Where nothing else has been committed either, it is the repository that rests.
            && (life.is_left_behind || life.last_commit.is_none());
        let is_asked_for = |finding: &Finding| {
            settings.rules.keys().filter_map(|code| rules::find(code)).any(|rule| rule.code == finding.code)
        };
        let wanted = rules::execplan::findings(assessment)
            .into_iter()
            .filter(|finding| is_live || is_asked_for(finding));
        findings.extend(wanted.map(|finding| {
            // The digest's levels speak of health; here only work that has stalled is more than a note.
            let has_stalled = !assessment.plan.outcomes.filled
                && is_idle
                && ["STALE_ACTIVE_PLAN", "BLOCKED_WITHOUT_DECISION"].contains(&finding.code);
            Finding { severity: if has_stalled { Severity::Warn } else { Severity::Info }, ..finding }
        }));
    }
    findings
}
