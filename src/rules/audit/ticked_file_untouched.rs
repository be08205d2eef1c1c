use crate::plan::audit::Audit;
use crate::plan::tasks::Act;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task says that it changes a file which has not changed since the plan was written. A warning;
    /// a note once the plan is left behind, or where only the task's details name it and most of its files did change.
    ///
    /// Either the work went elsewhere, and the plan should say so, or it was not done. Where a task only lists
    /// its files, one changed file is enough. A task that was already ticked when its plan was first committed
    /// gets the two weeks before that too, and one in an uncommitted plan the last 30 days of history,
    /// but for commits that plainly served other work.
    ///
    /// ```markdown
    /// - [x] Update `src/router.rs` to call the limiter
    /// ```
    TICKED_FILE_UNTOUCHED => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for task in audit.tasks().filter(|task| !task.has_own_commit) {
        let ticked = || task.claims.iter().filter(|claim| claim.is_ticked);
        let untouched = ticked().filter(|claim| audit.is_untouched(claim)).count();
        let did_nothing = untouched == ticked().count();
        let did_most = ticked().filter(|claim| audit.has_changed(claim)).count() > untouched;
        let changed = ticked().filter(|claim| {
            matches!(claim.act, Act::Changes | Act::Writes | Act::WorksOn)
                || (claim.act == Act::Listed && did_nothing)
        });
        findings.extend(changed.filter(|claim| audit.is_untouched(claim)).map(|claim| {
            let message = format!(
                "Task {} is ticked, but {} has not changed since the plan was written",
                task.id, claim.path
            );
            let is_a_forecast = did_most && !audit.plan.items[claim.item].span.contains(&claim.span.start);
            RULE.finding(
                if is_a_forecast { Severity::Info } else { super::where_in_doubt(audit) },
                claim.span,
                message,
                "Make the change, name the file that did change, or untick the task",
            )
            .with("task", task.id)
            .with("file", claim.path)
        }));
    }
    findings
}
