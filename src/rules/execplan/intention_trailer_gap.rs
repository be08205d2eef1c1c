use crate::plan::execplan::Standing;
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// The plan declares an intention, and some of its linked commits carry no `Intention:` trailer. A warning.
    ///
    /// Tools that gather work by intention miss those commits. Give each both trailers:
    ///
    /// ```text
    /// ExecPlan: docs/plans/7-search.md
    /// Intention: faster-search
    /// ```
    INTENTION_TRAILER_GAP => Check::ExecPlan(check)
}

fn check(standing: &Standing<'_>) -> Vec<Finding> {
    let gap = standing.intention_coverage().filter(|&coverage| coverage < 1.0);
    let Some((coverage, intention)) = gap.zip(standing.plan.identity.intention_id.as_ref()) else {
        return Vec::new();
    };
    let linked = standing.activity.linked.len();
    let message = format!(
        "The intention is in only {} of {}",
        standing.activity.linked_with_intention,
        prose::counted(linked, "linked commit")
    );
    let action = format!("End each commit for this plan with `Intention: {intention}`");
    vec![
        RULE.finding(Severity::Warn, standing.plan.title_span, message, action)
            .with("intention_id", intention)
            .with("coverage", coverage)
            .with("trailer_count", linked),
    ]
}
