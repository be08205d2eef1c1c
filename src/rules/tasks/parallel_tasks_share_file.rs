use foldhash::{HashMap, HashSet};

use super::Facts;
use crate::rules::{Check, Finding, Severity};

rule! {
    /// Two tasks that are marked to run in parallel change the same file, and both are open. One note a file.
    ///
    /// Agents that take them at once overwrite each other's edits.
    ///
    /// ```markdown
    /// - [ ] T001 [P] Add the model in src/app.py
    /// - [ ] T002 [P] Add the route in src/app.py
    /// ```
    PARALLEL_TASKS_SHARE_FILE => Check::Tasks(check)
}

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let plan = facts.plan;
    let mut findings = Vec::new();
    let (mut start, mut reported) = (0, HashSet::default());
    while start < plan.units.len() {
        let group = plan.parallel_group(start);
        start = group.end.max(start + 1);
        let mut first_with: HashMap<&str, usize> = HashMap::default();
        for index in group.clone().filter(|&index| group.len() > 1 && !plan.is_done(&plan.units[index])) {
            let unit = &plan.units[index];
            for claim in plan.claims(unit).into_iter().filter(|claim| !claim.path.ends_with('/')) {
                let other = *first_with.entry(claim.path).or_insert(index);
                let is_ordered = unit.dependencies.iter().any(|dependency| dependency.units.contains(&other));
                let other = &plan.units[other];
                if other.id != unit.id && !is_ordered && reported.insert(claim.path) {
                    let message = format!(
                        "Tasks {} and {} are marked parallel, but both change {}",
                        other.id, unit.id, claim.path
                    );
                    findings.push(
                        RULE.finding(Severity::Info, claim.span, message, "Take [P] off one of them")
                            .with("tasks", [&other.id, &unit.id])
                            .with("file", claim.path),
                    );
                }
            }
        }
    }
    findings
}
