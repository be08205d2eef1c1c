use crate::plan::execplan::Assessment;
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

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let gap = assessment.intention_coverage().filter(|&coverage| coverage < 1.0);
    let Some((coverage, intention)) = gap.zip(assessment.plan.identity.intention_id.as_ref()) else {
        return Vec::new();
    };
    let linked = assessment.activity.linked.len();
    let message = format!(
        "The intention is in only {} of {}",
        assessment.activity.linked_with_intention,
        prose::counted(linked, "linked commit")
    );
    let action = format!("End each commit for this plan with `Intention: {intention}`");
    vec![
        RULE.finding(Severity::Warn, assessment.plan.title_span, message, action)
            .with("intention_id", intention)
            .with("coverage", coverage)
            .with("trailer_count", linked),
    ]
}
