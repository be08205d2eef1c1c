//! Takes back what an agent must not change in its plan, and keeps its other notes.

use diffy::{DiffOptions, Line};
use foldhash::HashMap;

use super::checks::Inherited;
use super::{Dialect, TaskPlan};
use crate::plan::settings::Settings;
use crate::text::prose;

/// Each trial reads the whole plan, so past this many the remaining edits are all taken back.
const MOST_TRIALS: usize = 200;

/// All that decides what is asked, and what counts as done.
#[derive(PartialEq)]
struct Terms {
    dialect: Dialect,
    /// Each box: whether it is ticked, and whether it is a person's.
    boxes: Vec<(bool, bool)>,
    units: Vec<UnitTerms>,
    plan_checks: Vec<String>,
}

#[derive(PartialEq)]
struct UnitTerms {
    id: String,
    checks: Vec<String>,
    has_unusable_check: bool,
    needs: Vec<std::ops::Range<usize>>,
    names_files: bool,
}

/// `edited` without the edits that tick, add, drop or reword a task, or change a check.
pub fn without_forbidden_edits(path: &str, original: &str, edited: &str, settings: &Settings) -> String {
    let Some((terms, wordings)) = read(path, original, settings) else {
        return original.to_owned();
    };
    let edited = &with_line_ends_of(original, edited);
    let mut trials = 0;
    let mut is_allowed = |text: &str| {
        trials += 1;
        // A note may be added to a task's line.
        let keeps_terms = |(now, now_worded): (Terms, Vec<String>)| {
            now == terms && now_worded.iter().zip(&wordings).all(|(now, was)| now.contains(was))
        };
        trials <= MOST_TRIALS && read(path, text, settings).is_some_and(keeps_terms)
    };
    if is_allowed(edited) {
        return edited.to_owned();
    }
    let lines: Vec<&str> = original.split_inclusive('\n').collect();
    let (mut kept, mut copied) = (String::new(), 0);
    for hunk in DiffOptions::new().set_context_len(0).create_patch(original, edited).hunks() {
        let old = hunk.old_range();
        // An empty range is numbered by the line before it.
        let start = if old.is_empty() { old.start() } else { old.start() - 1 };
        kept.extend(lines[copied..start].iter().copied());
        copied = start + old.len();
        let rest = lines[copied..].concat();
        let added: Vec<&str> = hunk
            .lines()
            .iter()
            .filter_map(|line| if let Line::Insert(text) = line { Some(*text) } else { None })
            .collect();
        let unticked = added.concat().replace("[x]", "[ ]").replace("[X]", "[ ]");
        if let Some(whole) =
            [added.concat(), unticked].into_iter().find(|new| is_allowed(&format!("{kept}{new}{rest}")))
        {
            kept.push_str(&whole);
            continue;
        }
        // A note may stand right beside a forbidden edit, but a rewritten line is no note.
        let removed = &lines[start..copied];
        kept.extend(removed.iter().copied());
        for line in added
            .into_iter()
            .filter(|line| removed.iter().all(|old| old.trim().get(..8) != line.trim().get(..8)))
        {
            let gap = if kept.ends_with('\n') || kept.is_empty() { "" } else { "\n" };
            if is_allowed(&format!("{kept}{gap}{line}{rest}")) {
                kept.extend([gap, line]);
            }
        }
    }
    kept + &lines[copied..].concat()
}

/// `edited` with each box open again that is open in `original`.
pub fn without_new_ticks(path: &str, original: &str, edited: &str, settings: &Settings) -> String {
    let [Ok(before), Ok(after)] = [original, edited].map(|text| TaskPlan::read(path, text, settings)) else {
        return edited.to_owned();
    };
    let mut text = edited.to_owned();
    for item in after.ticked_since(&before).into_iter().rev() {
        text.replace_range(after.items[item].mark, " ");
    }
    text
}

impl TaskPlan<'_> {
    /// The ticked boxes that `before` does not have ticked. A note may have been added to a box's words.
    pub fn ticked_since(&self, before: &TaskPlan<'_>) -> Vec<usize> {
        let opening = |plan: &TaskPlan<'_>, item: usize| {
            let words = plan.outline.text(plan.items[item].span);
            prose::first_chars(words.split(" (").next().unwrap_or_default(), 40).to_owned()
        };
        let ticked = |plan: &TaskPlan<'_>| {
            (0..plan.items.len()).filter(|&it| plan.items[it].is_done).collect::<Vec<_>>()
        };
        if self.items.len() == before.items.len() {
            return ticked(self).into_iter().filter(|&item| !before.items[item].is_done).collect();
        }
        let mut known: HashMap<String, usize> = HashMap::default();
        ticked(before).into_iter().for_each(|item| *known.entry(opening(before, item)).or_default() += 1);
        let is_new = |&item: &usize| {
            let left = known.entry(opening(self, item)).or_default();
            std::mem::replace(left, left.saturating_sub(1)) == 0
        };
        ticked(self).into_iter().filter(is_new).collect()
    }
}

/// An agent's tools may write LF throughout, which would make every line an edit.
fn with_line_ends_of(original: &str, edited: &str) -> String {
    match original.matches("\r\n").count() {
        0 => edited.replace("\r\n", "\n"),
        count if count == original.matches('\n').count() => {
            edited.replace("\r\n", "\n").replace('\n', "\r\n")
        }
        _ => edited.to_owned(),
    }
}

/// The terms, and the wording of each box.
fn read(path: &str, text: &str, settings: &Settings) -> Option<(Terms, Vec<String>)> {
    let plan = TaskPlan::read(path, text, settings).ok().filter(|plan| plan.faults.is_empty())?;
    let mut inherited = Inherited::new(&plan);
    let unit_terms = |(index, unit): (usize, &super::Unit)| {
        let checks = inherited.checks_of(index);
        UnitTerms {
            id: unit.id.clone(),
            has_unusable_check: checks.missing().is_some(),
            checks: checks.into_commands(),
            needs: unit.dependencies.iter().map(|dependency| dependency.units.clone()).collect(),
            names_files: !plan.claims(unit).is_empty(),
        }
    };
    let terms = Terms {
        dialect: plan.dialect,
        boxes: plan.items.iter().map(|item| (item.is_done, item.is_manual)).collect(),
        units: plan.units.iter().enumerate().map(unit_terms).collect(),
        plan_checks: plan.plan_checks().into_commands(),
    };
    Some((terms, plan.items.iter().map(|item| plan.outline.text(item.title)).collect()))
}
