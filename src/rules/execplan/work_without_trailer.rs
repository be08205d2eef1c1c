use crate::plan::execplan::{Assessment, SectionKind};
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// Commits touch files that Plan of Work names but name no plan, where most work on plans does. A warning.
    ///
    /// Commits that only write plans, serve another plan or mostly change other files do not count.
    /// Without the trailer, history cannot show that the work happened. End each commit message with:
    ///
    /// ```text
    /// ExecPlan: docs/plans/7-search.md
    /// ```
    WORK_WITHOUT_TRAILER => Check::ExecPlan(check)
}

fn check(assessment: &Assessment<'_>) -> Vec<Finding> {
    let (plan, activity) = (assessment.plan, &assessment.activity);
    let suspects: Vec<&str> = activity.suspected_unlinked.iter().map(|commit| commit.short_sha()).collect();
    if !activity.trailers_are_the_habit {
        return Vec::new();
    }
    let message = format!(
        "{} changed this plan's files without naming a plan: {}",
        prose::counted(suspects.len(), "commit"),
        suspects.join(", ")
    );
    let action = format!("End each commit for this plan with `ExecPlan: {}`", plan.identity.path);
    vec![
        RULE.finding(Severity::Warn, plan.span_of(SectionKind::PlanOfWork), message, action)
            .with("suspected_commits", suspects),
    ]
}
