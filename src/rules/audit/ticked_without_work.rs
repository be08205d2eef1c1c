use crate::plan::audit::Audit;
use crate::rules::{Check, Finding, Severity};
use crate::text::{prose, source::Lines};

rule! {
    /// Boxes that order a change have been ticked, though nothing but plans has changed since they were
    /// committed open. One warning a plan.
    ///
    /// Whatever the boxes ask for, no commit or edit since then can hold it.
    ///
    /// ```markdown
    /// - [x] Add a limit to the upload form
    /// ```
    TICKED_WITHOUT_WORK => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let idle = audit.idle_ticks();
    // Another rule may have more to say of a task that names what it makes.
    let is_plain =
        |id: &str| audit.tasks().any(|it| it.id == id && it.claims.is_empty() && it.names.is_empty());
    let Some((task, first)) = idle.iter().take(50).find(|(task, _)| is_plain(task)).or(idle.first()) else {
        return Vec::new();
    };
    let lines = Lines::new(audit.plan.outline.source);
    let message = format!(
        "The plan has {} for work, but only plans have changed since",
        prose::counted(idle.len(), "new tick")
    );
    let finding = RULE.finding(
        Severity::Warn,
        first.span,
        message,
        "Do the work, or untick the tasks; where it was committed earlier, the ticks can stand",
    );
    vec![
        finding
            .with("task", task)
            .with("lines", Vec::from_iter(idle.iter().map(|(_, item)| lines.number(item.span.start)))),
    ]
}
