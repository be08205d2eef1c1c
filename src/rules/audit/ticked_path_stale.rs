use crate::plan::audit::{Audit, Missing};
use crate::rules::{Check, Finding};

rule! {
    /// A ticked task promises a file that was never committed, but another file could be its work. A warning;
    /// a note once the plan is left behind.
    ///
    /// The plan sends its reader to a file that is not there. The other file has a like name, or holds the names
    /// that the task adds, or is the one new file in that folder that no task names. In a squash merge or a plan
    /// that is left behind, any that no task names will do.
    ///
    /// ```markdown
    /// - [x] Create `src/quota_store.rs`
    /// ```
    TICKED_PATH_STALE => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let finding = |Missing { task, claim, likely, .. }: &Missing<'_>| {
        let likely = (*likely)?;
        let message =
            format!("Task {task} names {}, which never existed; its work may be in {likely}", claim.path);
        let action = "Correct the path, or untick the task if the work is not there";
        let finding = RULE.finding(super::where_in_doubt(audit), claim.span, message, action);
        Some(finding.with("task", task).with("file", claim.path).with("likely", likely))
    };
    audit.missing().iter().filter_map(finding).collect()
}
