//! The findings that hold a plan's ticks against the tree and the history.

mod ticked_file_never_existed;
mod ticked_file_still_there;
mod ticked_file_untouched;
mod ticked_name_never_existed;
mod ticked_path_stale;
mod ticked_verify_fails;
mod ticked_without_work;
pub mod work_done_but_unticked;

use foldhash::HashSet;

use super::{Check, Finding, Rule, Severity};
use crate::plan::audit::Audit;

/// The plainest evidence first.
pub(super) static RULES: [Rule; 8] = [
    ticked_file_never_existed::RULE,
    ticked_path_stale::RULE,
    ticked_file_still_there::RULE,
    ticked_name_never_existed::RULE,
    ticked_verify_fails::RULE,
    ticked_file_untouched::RULE,
    ticked_without_work::RULE,
    work_done_but_unticked::RULE,
];

/// A task that one rule has reported gets nothing more from a later one, unless that is graver.
pub fn findings(audit: &Audit<'_>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for rule in &RULES {
        let Check::Audit(check) = rule.check else {
            continue;
        };
        let task_of = |finding: &Finding| finding.evidence.get("task").map(ToString::to_string);
        let reported: HashSet<_> = findings.iter().map(|it| (task_of(it), it.severity as u8)).collect();
        let is_news = |it: &Finding| {
            (it.severity as u8..=Severity::Error as u8).all(|level| !reported.contains(&(task_of(it), level)))
        };
        findings.extend(check(audit).into_iter().filter(is_news));
    }
    findings
}

/// The level of a finding where something in the history could be the work.
fn where_in_doubt(audit: &Audit<'_>) -> Severity {
    if audit.is_settled() { Severity::Info } else { Severity::Warn }
}
