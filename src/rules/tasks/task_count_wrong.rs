use super::Facts;
use crate::rules::{Check, Finding, Severity};
use crate::text::source;

rule! {
    /// The frontmatter's `total_tasks` is not the number of tasks. A note.
    ///
    /// A loop that trusts the number stops early, or never.
    ///
    /// ```markdown
    /// ---
    /// total_tasks: 3
    /// ---
    /// - [ ] 1.1 The only task
    /// ```
    TASK_COUNT_WRONG => Check::Tasks(check)
}

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let plan = facts.plan;
    let outermost = plan.items.iter().filter(|item| item.parent.is_none()).count();
    let declared = facts.frontmatter.total_tasks.as_deref().and_then(|count| count.parse::<usize>().ok());
    let Some((declared, block)) = declared
        .filter(|count| outermost > 0 && ![outermost, plan.units.len(), plan.items.len()].contains(count))
        .zip(plan.outline.frontmatter)
    else {
        return Vec::new();
    };
    let span = source::line_span(
        plan.outline.source,
        block.start + plan.outline.slice(block).find("total_tasks").unwrap_or(0),
    );
    let message = format!("total_tasks is {declared}, but the plan has {outermost}");
    vec![
        RULE.finding(Severity::Info, span, message, format!("Set it to {outermost}"))
            .with("declared", declared)
            .with("actual", outermost),
    ]
}
