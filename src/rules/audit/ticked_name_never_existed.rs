use crate::plan::audit::{Audit, Task};
use crate::plan::tasks::AddedName;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A ticked task says that it adds a name which no file but the plan ever held. An error where none of the
    /// task's files has changed, and otherwise a note.
    ///
    /// The work was not done, or goes by another name. Case, `_` and `-` do not matter.
    ///
    /// ```markdown
    /// - [x] Add `retry_limit` to the settings
    /// ```
    TICKED_NAME_NEVER_EXISTED => Check::Audit(check)
}

fn check(audit: &Audit<'_>) -> Vec<Finding> {
    let finding = |(task, added): (&Task<'_>, &AddedName<'_>)| {
        let is_in_doubt = audit.is_done_in_part(task) || audit.may_have_been_worked_on(task);
        let severity = if is_in_doubt { Severity::Info } else { Severity::Error };
        let message = format!("Task {} is ticked, but no file holds `{}`, and none did", task.id, added.name);
        RULE.finding(severity, added.span, message, "Add it, correct the name, or untick the task")
            .with("task", task.id)
            .with("name", added.name)
    };
    audit.names_never_held().map(finding).collect()
}
