//! The units of a Markdown plan as work.

use jiff::civil::Date;

use super::{Standing, Unverifiable, Work, companions, creations};
use crate::plan::quality::LAST_RESORT;
use crate::plan::tasks::checks::Inherited;
use crate::plan::tasks::{Dialect, TaskPlan, Voucher};
use crate::{Project, Result};

/// Chooses the commands that decide whether a unit is done, looking each source up once.
#[derive(Debug)]
pub struct Checker<'p> {
    project: &'p Project,
    plan: &'p TaskPlan<'p>,
    inherited: Inherited<'p>,
    default: Option<Result<Vec<String>, Unverifiable>>,
}

impl<'p> Checker<'p> {
    pub fn new(project: &'p Project, plan: &'p TaskPlan<'p>) -> Self {
        Self { project, plan, inherited: Inherited::new(plan), default: None }
    }

    /// A unit whose stated check cannot be used gets no other in its place.
    pub fn commands(&mut self, unit: usize) -> Result<Vec<String>, Unverifiable> {
        let plan = self.plan;
        let is_last = || {
            let mut open = (0..plan.units.len()).filter(|&index| plan.has_work_left(&plan.units[index]));
            open.all(|index| index <= unit && unit < plan.units[index].end)
        };
        let ends_an_execplan = plan.dialect == Dialect::ExecPlan && is_last();
        let mut checks = if ends_an_execplan { plan.plan_checks() } else { self.inherited.checks_of(unit) };
        checks.commands.retain(|check| check.script != LAST_RESORT || !self.plan.is_generated());
        if let Some(check) = checks.missing() {
            let reason = format!("its check cannot be used, as {}: {}", check.reason, check.text);
            return Err(Unverifiable::InPart { reason, usable: checks.into_commands() });
        }
        if checks.commands.is_empty() {
            return self.default.get_or_insert_with(|| super::or_default(self.project, Vec::new())).clone();
        }
        Ok(checks.into_commands())
    }
}

pub(super) fn work(project: &Project, plan: &TaskPlan<'_>, index: usize) -> Work {
    let unit = &plan.units[index];
    let is_blocked = || {
        plan.as_execplan().is_some_and(|execplan| {
            execplan.items.iter().any(|item| item.is_blocked && item.span == unit.span)
        })
    };
    let checks = if plan.awaits_person(unit) {
        Err(Unverifiable::manual_boxes())
    } else if let Some(subtask) = open_subtasks(plan, index).next() {
        // Such a unit is reached only when the subtask was passed over.
        Err(Unverifiable::Manual(format!("its subtask {} must be done first", plan.units[subtask].id)))
    } else if is_blocked() {
        Err(Unverifiable::Manual("it is marked as blocked".to_owned()))
    } else {
        Checker::new(project, plan).commands(index)
    };
    let mut context: Vec<String> = plan
        .enclosing_sections(unit.section)
        .map(|section| plan.sections[section].heading.title.clone())
        .collect();
    context.push(plan.title());
    context.reverse();
    context.extend(unit.parent.map(|parent| plan.title_of(&plan.units[parent])));
    let claims = plan.claims(unit);
    Work {
        id: unit.id.clone(),
        title: plan.title_of(unit),
        body: plan.body_of(unit),
        context: context.join(" > "),
        files_to_change: companions::without_own_files(
            plan.path,
            claims.iter().map(|claim| claim.path.to_owned()).collect(),
        ),
        files_to_create: creations::promised(plan, unit, &claims),
        // A parent's change was made by its subtasks.
        asks_for_a_change: unit.end == index + 1
            && plan.orders_a_change(unit)
            && !plan.checks_in(&unit.scope).are_stated(),
        checks,
        commit_message: plan.commit_message(unit),
        is_exact_edit: false,
    }
}

pub(super) fn standing(project: &Project, plan: &TaskPlan<'_>, index: usize) -> Standing {
    let unit = &plan.units[index];
    let needed = plan.dependencies_of(index).flat_map(|dependency| dependency.units.clone());
    match needed
        .filter(|&other| plan.has_work_left(&plan.units[other]))
        .chain(open_subtasks(plan, index))
        .next()
    {
        _ if plan.is_done(unit) => Standing::Done,
        Some(other) => Standing::WaitsFor(plan.units[other].id.clone()),
        None => Standing::Ready(work(project, plan, index)),
    }
}

/// Optional ones, and those that await a person, hold nothing up.
fn open_subtasks(plan: &TaskPlan<'_>, index: usize) -> impl Iterator<Item = usize> {
    let nested = index + 1..plan.units[index].end;
    nested.filter(|&nested| !plan.units[nested].comes_last && plan.has_work_left(&plan.units[nested]))
}

pub(super) fn finished(
    project: &Project,
    plan: &TaskPlan<'_>,
    unit: usize,
    voucher: Voucher,
    today: Date,
) -> Result<Vec<(String, String)>> {
    let entry = format!("{} {}", plan.units[unit].id, plan.title_of(&plan.units[unit]));
    companions::after_ticking(project, plan, &plan.boxes_to_tick(unit, voucher), &entry, today)
}
