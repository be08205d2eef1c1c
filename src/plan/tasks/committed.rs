//! The progress of a plan that has no place for it, or lies outside the project, is in the commits' trailers.

use foldhash::HashMap;

use super::{TaskPlan, TickedBy, Unit};
use crate::Result;
use crate::plan::project_files::Files;
use crate::text::{hash, path};

impl TaskPlan<'_> {
    pub fn is_ticked_by_commits(&self) -> bool {
        self.has_steps
            || path::is_outside(self.path)
            || self.translation.is_some_and(|it| it.is_ticked_by_commits())
    }

    /// With each task ticked that a commit has finished, where the commits keep its progress.
    pub fn with_commits(mut self, files: &dyn Files) -> Result<Self> {
        if !self.is_ticked_by_commits() || !self.items.iter().any(super::Item::is_open) {
            return Ok(self);
        }
        let commits = files.commits(self.path)?;
        let by_id: HashMap<String, usize> =
            self.units.iter().enumerate().map(|(at, it)| (it.id.clone(), at)).collect();
        for commit in commits {
            let is_same = |&unit: &usize| {
                commit.fingerprint.as_ref().is_none_or(|it| *it == self.fingerprint(&self.units[unit]))
            };
            let is_vouched = commit.evidence.as_deref().is_none_or(|grade| grade == "vouched");
            let ticked_by = if is_vouched { TickedBy::Person } else { TickedBy::Checks };
            let unit = by_id.get(&commit.task).copied().filter(is_same);
            for item in unit.map(|unit| self.boxes_to_tick(unit, ticked_by)).unwrap_or_default() {
                self.items[item].is_done = true;
            }
        }
        Ok(self)
    }

    /// A file such as `PLAN.md` is written anew for each feature, whose steps are numbered from 1 again.
    pub fn fingerprint(&self, unit: &Unit) -> String {
        hash::sha256(format!("{}\n{}", self.title(), self.title_of(unit)).as_bytes())[..8].to_owned()
    }
}
