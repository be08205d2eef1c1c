use crate::plan::execplan::{SectionKind, Standing, State};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// The Purpose of an active or complete plan holds no code, though most plans' in its folder do. A warning.
    ///
    /// A purpose that names no command, file or output cannot be checked by trying it.
    ///
    /// ```markdown
    /// ## Purpose / Big Picture
    /// Search becomes much better.
    /// ```
    PURPOSE_MISSING_OBSERVABLE => Check::ExecPlan(check)
}

fn check(standing: &Standing<'_>) -> Vec<Finding> {
    let plan = standing.plan;
    let is_due = matches!(standing.state, State::Active | State::Complete)
        && !plan.purpose.has_code
        && standing.habits.purpose_has_code;
    let Some(span) = plan.sections.heading_span(SectionKind::Purpose).filter(|_| is_due) else {
        return Vec::new();
    };
    vec![RULE.finding(
        Severity::Warn,
        span,
        "Purpose names nothing that a reader could run or look at",
        "Show the command or output by which one sees that it works",
    )]
}
