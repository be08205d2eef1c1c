use super::Facts;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A box is ticked while a box nested in it is open. A warning.
    ///
    /// Whoever reads only the outer box takes the work for finished. Optional and manual boxes do not count.
    ///
    /// ```markdown
    /// - [x] 1. Limit requests
    ///   - [ ] 1.1 Add the counter
    /// ```
    TICKED_WITH_OPEN_SUBTASK => Check::Tasks(check)
}

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let items = &facts.plan.items;
    let mut parents: Vec<usize> = items
        .iter()
        .filter(|item| item.is_open() && !item.is_optional && !item.is_manual)
        .filter_map(|item| item.parent)
        .filter(|&parent| items[parent].is_done)
        .collect();
    parents.sort_unstable();
    parents
        .chunk_by(usize::eq)
        .map(|open| {
            let message = format!("This task is ticked, with {} open", prose::counted(open.len(), "subtask"));
            RULE.finding(
                Severity::Warn,
                items[open[0]].span,
                message,
                "Untick it, or finish or remove the subtasks",
            )
            .with("open_subtasks", open.len())
        })
        .collect()
}
