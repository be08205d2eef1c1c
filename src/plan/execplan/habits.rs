//! The form that most ExecPlans of a folder have. A finding about form is a departure from it.

use super::{Decision, ExecPlan, SectionKind};

/// With fewer plans than this in a folder, the standard form is the habit.
const ENOUGH_PLANS: usize = 4;

/// The parts that one plan has, or that most plans have. `None` where there is nothing to judge by.
#[derive(Debug, Clone, Copy)]
pub struct Habits {
    sections: [bool; SectionKind::ALL.len()],
    pub purpose_has_code: Option<bool>,
    pub decisions_have_rationale: Option<bool>,
    pub decisions_have_date: Option<bool>,
}

impl ExecPlan {
    /// Whether no habit could bring it a finding, or spare it one.
    pub fn has_the_standard_form(&self) -> bool {
        self.sections.missing().next().is_none()
            && self.purpose.has_code
            && self.decisions.iter().all(|it| it.rationale.is_some() && it.date.is_some())
    }

    /// The decisions that lack a part which most of the plan's other decisions have, or most plans' decisions.
    /// With nothing at all to compare with, the part is due.
    pub fn decisions_lacking(
        &self,
        has_part: fn(&Decision) -> bool,
        habit: Option<bool>,
    ) -> impl Iterator<Item = (usize, &Decision)> {
        let (having, others) =
            (self.decisions.iter().filter(|it| has_part(it)).count(), self.decisions.len().saturating_sub(1));
        let is_due =
            if others == 0 { habit != Some(false) } else { having * 2 >= others || habit == Some(true) };
        self.decisions.iter().enumerate().filter(move |(_, decision)| is_due && !has_part(decision))
    }
}

impl Habits {
    pub const STANDARD: Self = Self {
        sections: [true; SectionKind::ALL.len()],
        purpose_has_code: Some(true),
        decisions_have_rationale: None,
        decisions_have_date: None,
    };

    pub fn of(plan: &ExecPlan) -> Self {
        Self {
            sections: SectionKind::ALL.map(|kind| plan.sections.has(kind)),
            purpose_has_code: plan.sections.has(SectionKind::Purpose).then_some(plan.purpose.has_code),
            decisions_have_rationale: most(plan.decisions.iter().map(|it| it.rationale.is_some())),
            decisions_have_date: most(plan.decisions.iter().map(|it| it.date.is_some())),
        }
    }

    pub fn of_most(plans: &[Self]) -> Self {
        let of_most = |part: &dyn Fn(&Self) -> Option<bool>| most(plans.iter().filter_map(part));
        let common = Self {
            sections: SectionKind::ALL.map(|kind| of_most(&|it| Some(it.has(kind))) == Some(true)),
            purpose_has_code: of_most(&|it| it.purpose_has_code),
            decisions_have_rationale: of_most(&|it| it.decisions_have_rationale),
            decisions_have_date: of_most(&|it| it.decisions_have_date),
        };
        if plans.len() < ENOUGH_PLANS { Self::STANDARD } else { common }
    }

    pub fn has(&self, kind: SectionKind) -> bool {
        self.sections[kind as usize]
    }
}

/// Whether more than half are true. `None` where there are none.
fn most(values: impl Iterator<Item = bool>) -> Option<bool> {
    let (yes, all) = values.fold((0, 0), |(yes, all), value| (yes + usize::from(value), all + 1));
    (all > 0).then_some(yes * 2 > all)
}
