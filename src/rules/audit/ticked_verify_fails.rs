use crate::plan::audit::{Audit, Search, Task};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task's own `Verify:` only searches or tests for files, and has never passed. An error where what it
    /// searches has not changed; otherwise a warning, and a note once the plan is left behind.
    ///
    /// The task was ticked against its own check. The answer comes from git, and no command is run.
    ///
    /// ```markdown
    /// - [x] 1.2 Read the limit
    ///   - **Verify**: `grep -q retry_limit src/settings.rs`
    /// ```
    TICKED_VERIFY_FAILS => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let finding = |(task, search): (&Task<'_>, &Search)| {
        let severity =
            if audit.may_hold_work(&search.place) { super::where_in_doubt(audit) } else { Severity::Error };
        let message = format!(
            "Task {} is ticked, but its check of {} fails, and failed when it was ticked",
            task.id, search.place
        );
        RULE.finding(severity, search.span, message, "Finish the work, correct the check, or untick the task")
            .with("task", task.id)
            .with("file", &search.place)
    };
    let mut findings: Vec<Finding> = audit.searches_never_passed().map(finding).collect();
    findings.dedup_by_key(|finding| finding.span.start);
    findings
}
