use crate::plan::audit::Audit;
use crate::plan::tasks::Act;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task says that it deletes or moves a file which never left the tree. An error where the file has
    /// not even changed; otherwise a warning, and a note once the plan is left behind.
    ///
    /// What was meant to go is still built, read and maintained.
    ///
    /// ```markdown
    /// - [x] Delete `src/legacy.rs`
    /// ```
    TICKED_FILE_STILL_THERE => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for task in audit.tasks().filter(|task| !task.is_a_guess) {
        for claim in task.claims.iter().filter(|claim| claim.is_ticked && claim.act == Act::Deletes) {
            let Some(file) = audit.still_there(claim) else {
                continue;
            };
            let severity =
                if audit.is_untouched(claim) { Severity::Error } else { super::where_in_doubt(audit) };
            let message =
                format!("Task {} is ticked, but {file} is still there, and was never deleted", task.id);
            let action = "Delete the file, say why it stays, or untick the task";
            findings.push(
                RULE.finding(severity, claim.span, message, action).with("task", task.id).with("file", file),
            );
        }
    }
    findings
}
