use foldhash::HashSet;

use super::Facts;
use crate::plan::tasks::spec::{self, Boxes};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// The `.spec.json` beside the plan lacks an open task, or has a task that the plan no longer has. A warning.
    ///
    /// A runner would work from the old list. Converting again keeps the progress of what has not changed:
    ///
    /// ```sh
    /// planc spec docs/plans/limits.md
    /// ```
    SPEC_OUT_OF_DATE => Check::Tasks(check)
}

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let (plan, Some(spec)) = (facts.plan, facts.spec) else {
        return Vec::new();
    };
    let in_spec: HashSet<&str> =
        spec.sections.iter().flat_map(|section| &section.tasks).map(String::as_str).collect();
    let texts: Vec<String> = (0..plan.items.len()).map(|index| plan.item_text(index)).collect();
    let in_plan: HashSet<&str> = texts.iter().map(String::as_str).collect();
    let converted = plan.convert(Boxes::Open);
    let lacking =
        converted.iter().find(|now| now.section.tasks.iter().any(|task| !in_spec.contains(task.as_str())));
    let outdated = || {
        spec.sections.iter().find(|section| section.tasks.iter().any(|task| !in_plan.contains(task.as_str())))
    };
    let (span, id) = match (lacking, outdated()) {
        (Some(now), _) => (now.span, &now.section.id),
        (None, Some(section)) => {
            (plan.sections.get(1).map(|first| first.span).unwrap_or_default(), &section.id)
        }
        (None, None) => return Vec::new(),
    };
    let message = format!("{} is out of date, first in section {id}", spec::path_for(plan.path));
    vec![
        RULE.finding(Severity::Warn, span, message, "Convert the plan again with planc spec")
            .with("section", id),
    ]
}
