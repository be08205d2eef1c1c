use crate::plan::audit::{Audit, Missing};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task promises a file that was never committed. An error where nothing in the history could be its
    /// work; a note where several new files could, or the task has a condition.
    ///
    /// The tick claims work that was not done. The same file in another package or with a sibling extension
    /// counts. The rule says nothing of ignored files, or in a shallow clone.
    ///
    /// ```markdown
    /// - [x] Create `src/limiter.rs`
    /// ```
    TICKED_FILE_NEVER_EXISTED => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let finding = |Missing { task, claim, is_in_doubt, .. }: &Missing<'_>| {
        let message =
            format!("Task {task} is ticked, but {} is not in the tree, and was never committed", claim.path);
        RULE.finding(
            if *is_in_doubt { Severity::Info } else { Severity::Error },
            claim.span,
            message,
            "Create the file, correct its path, or untick the task",
        )
        .with("task", task)
        .with("file", claim.path)
    };
    audit.missing().iter().filter(|missing| missing.likely.is_none()).map(finding).collect()
}
