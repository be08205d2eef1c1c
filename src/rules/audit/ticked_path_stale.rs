use foldhash::HashSet;

use crate::plan::audit::{Audit, Missing};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task promises a file that was never committed, but another file could be its work. A warning,
    /// once for each path, where the other file has a like name or holds the names that the task adds. A note where
    /// it is only a guess, or once the plan is left behind.
    ///
    /// The plan sends its reader to a file that is not there. A guess is another file of the same task, or the one
    /// new file in that folder that no task names. In a squash merge or a plan that is left behind, any that no
    /// task names will do.
    ///
    /// ```markdown
    /// - [x] Create `src/quota_store.rs`
    /// ```
    TICKED_PATH_STALE => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let mut warned_of = HashSet::default();
    let finding = |Missing { task, claim, likely, is_traced, .. }: &Missing<'_>| {
        let likely = (*likely)?;
        let is_news = *is_traced && warned_of.insert(claim.path.to_owned());
        let severity = if is_news { super::where_in_doubt(audit) } else { Severity::Info };
        let message =
            format!("Task {task} names {}, which never existed; its work may be in {likely}", claim.path);
        let action = "Correct the path, or untick the task if the work is not there";
        let finding = RULE.finding(severity, claim.span, message, action);
        Some(finding.with("task", task).with("file", claim.path).with("likely", likely))
    };
    audit.missing().iter().filter_map(finding).collect()
}
