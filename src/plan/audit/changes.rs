//! What has happened since the plan was written to a file that is there.

use foldhash::HashSet;

use super::{Audit, Task, Version};
use crate::plan::history::{ChangeKind, CommitId};
use crate::plan::tasks::{Act, Claim, Item};
use crate::text::{path, source};

impl<'p> Audit<'p> {
    /// Whether the file is there, and nothing has changed it since the plan was written.
    pub fn is_untouched(&self, claim: &Claim<'_>) -> bool {
        let mut files = self.paths.present_as(claim.path, self.plan.path);
        if files.is_empty() {
            return false;
        }
        if !claim.path.contains('/') {
            // A bare name may mean a file that has gone since.
            files.extend(self.paths.ever_as(claim.path));
        }
        let last_change = files.iter().filter_map(|file| self.history.touching(file).first().copied()).min();
        if files.iter().any(|file| self.is_uncommitted(file))
            || last_change.is_some_and(|id| self.period.follows_plan(id))
        {
            return false;
        }
        let needs_a_closer_look = self.period.awaits_commit() && self.closer.uncommitted.is_none();
        if needs_a_closer_look || !self.may_precede_plan(claim.item) {
            return true;
        }
        let is_other_work = |id| {
            // "Write the route in `a.py`" may be met by a file that was made just before the plan.
            let made_it = claim.act == Act::Writes && files.iter().any(|file| self.adds(id, file));
            !(made_it && self.period.may_include(id)) && self.is_other_work(id)
        };
        if last_change.is_some_and(is_other_work) {
            return true;
        }
        // The work may have come before the plan's first commit, so only dates can tell.
        let oldest = self.history.commits.len().saturating_sub(1);
        let is_cut_short = self.closer.is_shallow && self.period.may_include(oldest);
        self.period.has_known_start()
            && !is_cut_short
            && !last_change.is_some_and(|id| self.period.may_include(id))
    }

    /// Whether the file is there, and has changed in the plan's time.
    pub fn has_changed(&self, claim: &Claim<'_>) -> bool {
        self.paths
            .present_as(claim.path, self.plan.path)
            .into_iter()
            .any(|file| self.has_changed_in_time(file))
    }

    /// The file that a claim says is deleted or moved, where it is in the tree and never left it.
    pub fn still_there(&self, claim: &Claim<'p>) -> Option<&'p str> {
        let [file] = self.paths.present_as(claim.path, self.plan.path)[..] else {
            return None;
        };
        let was_deleted = |file: &str| {
            self.history
                .touching(file)
                .iter()
                .any(|&id| self.history.kind_of(id, file) == Some(ChangeKind::Deleted))
        };
        let is_plain = file == claim.path && !self.closer.is_shallow && !self.is_uncommitted(file);
        (is_plain && !self.paths.ever_as(claim.path).any(was_deleted)).then_some(file)
    }

    /// The plan's first version since anything but plans last changed, where it has been edited after that.
    /// A plan that came along with code may have had its work from the start.
    pub fn version_before_idle_ticks(&self) -> Option<Version> {
        let created = self.period.created()?;
        let has_work =
            |&id: &CommitId| self.history.commits[id].changes.iter().any(|it| !self.is_a_paper(&it.path));
        let last_work = (0..created).find(has_work).unwrap_or(created);
        let edits = self.history.touching(self.plan.path);
        let newer = edits.partition_point(|&id| id <= last_work).checked_sub(1)?;
        let mut changed = self.history.commits[created].changes.iter().map(|change| &change.path);
        let came_with_code =
            edits[newer] == created && changed.any(|it| !path::is_markdown(it) && !self.is_a_paper(it));
        let is_idle = self.closer.uncommitted.iter().flatten().all(|file| self.is_a_paper(file));
        ((newer > 0 || self.is_edited) && is_idle && !came_with_code)
            .then(|| self.version(edits[newer], "", self.plan.path))
    }

    /// The boxes that order work, and that were open in that version.
    pub fn idle_ticks(&self) -> Vec<(&str, &Item)> {
        let Some(before) = self
            .closer
            .before_idle_ticks
            .as_ref()
            .filter(|_| self.version_before_idle_ticks().is_some() && !self.is_about_elsewhere())
        else {
            return Vec::new();
        };
        let (text, lines): (_, HashSet<&str>) =
            (self.plan.outline.source, before.lines().map(str::trim_end).collect());
        let was_open = |item: &Item| {
            let line = source::line_span(text, item.mark.start);
            let as_open =
                format!("{} {}", &text[line.start..item.mark.start], &text[item.mark.end..line.end]);
            lines.contains(as_open.trim_end()) && !lines.contains(text[line].trim_end())
        };
        let is_for_git = |task: &&Task<'_>| {
            !task
                .claims
                .iter()
                .any(|it| self.closer.outside_git.contains(it.path) || self.is_a_paper(it.path))
        };
        let boxes = self
            .tasks()
            .filter(is_for_git)
            .flat_map(|task| task.unit.boxes.iter().map(|&item| (task.id, item)));
        let boxes = boxes.map(|(task, item)| (task, &self.plan.items[item]));
        boxes.filter(|(_, item)| item.is_done && was_open(item) && self.plan.orders_work(item)).collect()
    }

    /// Whether a commit from before the plan's first plainly served something else.
    fn is_other_work(&self, commit: CommitId) -> bool {
        let changes = &self.history.commits[commit].changes;
        let planned = changes.iter().filter(|change| self.is_planned(&change.path)).count();
        let is_mostly_unplanned = planned * 2 < changes.len();
        let has_its_own_plan = !self.period.changes_plan(commit)
            && changes.iter().any(|change| self.period.is_a_fellow_plan(&change.path));
        if self.came_with_its_work() {
            is_mostly_unplanned || has_its_own_plan || !self.period.may_include(commit)
        } else {
            is_mostly_unplanned && has_its_own_plan && self.period.has_known_start()
        }
    }

    /// Whether the plan's first commit, or the uncommitted changes beside a new plan, hold its work. Earlier
    /// changes to a file then belong to other work.
    fn came_with_its_work(&self) -> bool {
        *self.came_with_its_work.get_or_init(|| {
            let came_along = |file: &&str| match self.period.created() {
                Some(id) => self.history.touching(file).binary_search(&id).is_ok(),
                None => self.period.awaits_commit() && self.is_uncommitted(file),
            };
            let (mut along, mut apart) = (HashSet::default(), HashSet::default());
            for claim in self.claims().filter(|claim| claim.is_ticked && self.may_precede_plan(claim.item)) {
                let files = self.paths.present_as(claim.path, self.plan.path);
                match (files.iter().copied().find(came_along), files.first()) {
                    (Some(file), _) => along.insert(file),
                    // What the plan creates was there before it, so the work had begun.
                    (None, Some(_)) if claim.act == Act::Creates => return false,
                    (None, Some(&file)) => apart.insert(file),
                    (None, None) => continue,
                };
            }
            along.len() >= 2 * apart.len().max(1)
        })
    }
}
