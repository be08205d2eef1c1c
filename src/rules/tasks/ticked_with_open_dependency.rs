use super::Facts;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// A task is ticked while a task that it depends on is open. A warning.
    ///
    /// One of the two boxes is wrong, or the dependency is. Boxes that await a person do not count.
    ///
    /// ```markdown
    /// - [ ] T001 Add the model
    /// - [x] T002 Add the route (depends on T001)
    /// ```
    TICKED_WITH_OPEN_DEPENDENCY => Check::Tasks(check)
}

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let plan = facts.plan;
    let open: Vec<usize> = (0..plan.units.len())
        .filter(|&index| plan.open_boxes(&plan.units[index]).any(|item| !item.is_manual && !item.is_optional))
        .collect();
    let stated = plan
        .units
        .iter()
        .filter(|unit| plan.is_done(unit) && unit.boxes.iter().any(|&item| plan.items[item].is_done))
        .flat_map(|unit| unit.dependencies.iter().map(move |dependency| (unit, dependency)));
    stated
        .filter_map(|(unit, dependency)| {
            let needed = open
                .get(open.partition_point(|&index| index < dependency.units.start))
                .filter(|index| dependency.units.contains(index))?;
            let needed = &plan.units[*needed].id;
            let message = format!("Task {} is ticked, but it depends on {needed}, which is open", unit.id);
            Some(
                RULE.finding(
                    Severity::Warn,
                    dependency.span,
                    message,
                    "Correct one of the two boxes, or remove the dependency",
                )
                .with("task", &unit.id)
                .with("dependency", needed),
            )
        })
        .collect()
}
