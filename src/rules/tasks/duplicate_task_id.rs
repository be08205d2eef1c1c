use foldhash::HashMap;

use super::Facts;
use crate::plan::tasks::{Dialect, Unit};
use crate::rules::{Check, Finding, Severity};

rule! {
    /// Two tasks have the same id. An error while either is open; a note once both are done, or where so many ids
    /// repeat that the numbering plainly starts again.
    ///
    /// A dependency or a runner that names the id may get the wrong task.
    ///
    /// ```markdown
    /// - [ ] T004 Add the model
    /// - [ ] T004 Add the route
    /// ```
    DUPLICATE_TASK_ID => Check::Tasks(check)
}

const MOST_SLIPS: usize = 3;

fn check(facts: &Facts<'_>) -> Vec<Finding> {
    let plan = facts.plan;
    let mut first_with: HashMap<_, &Unit> = HashMap::default();
    let mut findings = Vec::new();
    for (unit, label) in plan.units.iter().filter_map(|unit| Some((unit, unit.label.as_deref()?))) {
        if is_part_of_a_longer_id(plan.outline.slice(unit.span), label) {
            continue;
        }
        // Plain numbers may start again in each list, and under each phase.
        let is_plain = label.bytes().all(|byte| byte.is_ascii_digit()) && plan.dialect != Dialect::Kiro;
        let within = is_plain.then(|| {
            if unit.item.is_some() {
                (Some(unit.section), unit.parent)
            } else {
                (plan.sections[unit.section].parent, None)
            }
        });
        let first = *first_with.entry((label, within)).or_insert(unit);
        if first.id != unit.id {
            let severity =
                if plan.is_done(first) && plan.is_done(unit) { Severity::Info } else { Severity::Error };
            let action = format!("Give it an id of its own; until then planc calls it {}", unit.id);
            findings.push(
                RULE.finding(severity, unit.span, format!("An earlier task has the id {label} too"), action)
                    .with("id", label),
            );
        }
    }
    if findings.len() > MOST_SLIPS {
        findings.iter_mut().for_each(|finding| finding.severity = Severity::Info);
    }
    findings
}

/// "T001–T021 are all done" is a range, and "T144-docs" an id of its own.
fn is_part_of_a_longer_id(title: &str, label: &str) -> bool {
    let after = title.split_once(label).map_or("", |(_, after)| after);
    after.strip_prefix(['-', '–']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()))
}
