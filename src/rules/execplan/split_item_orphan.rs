use crate::plan::execplan::Assessment;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// A Progress item reads as a continuation, but no item before it can be its first part. A note.
    ///
    /// The finished part of the work has gone missing from the record.
    ///
    /// ```markdown
    /// ## Progress
    /// - [ ] Remaining: the error messages
    /// ```
    SPLIT_ITEM_ORPHAN => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let continuations = assessment.plan.items.iter().enumerate().filter(|(index, item)| {
        item.split_from.as_deref().is_some_and(|reference| {
            let cited_item = reference
                .strip_prefix("continued from item")
                .and_then(|number| number.trim_matches([' ', '#']).parse().ok());
            *index == 0 || cited_item.is_some_and(|number: usize| number > *index)
        })
    });
    continuations
        .map(|(index, item)| {
            let message = format!(
                "An item continues work that Progress does not show: {}",
                prose::shorten(&item.text, 100)
            );
            RULE.finding(
                Severity::Info,
                item.span,
                message,
                "Restore the first part, or reword the item to stand alone",
            )
            .with("item_index", index)
            .with("text", &item.text)
        })
        .collect()
}
