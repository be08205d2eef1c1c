//! What a ticked task says is in the files: the names that it adds, and its own searches.

use super::{Audit, Search, Task};
use crate::plan::history::{ChangeKind, CommitId};
use crate::plan::tasks::{Act, AddedName};
use crate::text::path;

/// Past this many versions to read for one question, it stays open.
const MOST_VERSIONS: usize = 2000;

/// A file as it once was: `REVISION:./PATH`.
pub type Version = String;

impl<'p> Audit<'p> {
    /// The names that the tree should hold.
    pub fn added_names(&self) -> impl Iterator<Item = &'p str> {
        self.judged_names().map(|(_, added)| added.name)
    }

    /// The names that no file in the tree holds, with their tasks.
    pub fn absent_names(&self) -> Vec<(&Task<'p>, &AddedName<'p>)> {
        self.judged_names().filter(|(_, added)| self.holders(added.name).next().is_none()).collect()
    }

    /// A task whose file is missing has said enough. In a plan that is left behind, a name that is absent
    /// from work that was done has nearly always been renamed, and is not worth a search through history.
    fn judged_names(&self) -> impl Iterator<Item = (&Task<'p>, &AddedName<'p>)> {
        let is_judged = |task: &&Task<'_>| {
            !(task.names.is_empty() || task.is_a_guess || self.closer.is_shallow || self.is_about_elsewhere())
                && task.claims.iter().all(|claim| self.paths.has_equivalent(claim.path))
                && !(self.is_left_behind && self.may_have_been_worked_on(task))
        };
        self.tasks().filter(is_judged).flat_map(|task| task.names.iter().map(move |name| (task, name)))
    }

    /// Whether some of what a task adds is there: a name that is absent beside it has most likely been changed.
    pub fn is_done_in_part(&self, task: &Task<'_>) -> bool {
        let is_new = |file: &str| {
            self.history
                .touching(file)
                .last()
                .is_some_and(|&id| self.adds(id, file) && self.period.follows_plan(id))
        };
        let mut created = task.claims.iter().filter(|claim| claim.act == Act::Creates);
        task.names.iter().any(|added| self.holders(added.name).any(|file| self.has_changed_in_time(file)))
            || created.any(|claim| self.paths.present_as(claim.path, self.plan.path).into_iter().any(is_new))
    }

    /// Of [`Self::absent_names`], those that no version from the plan's time holds either.
    pub fn names_never_held(&self) -> impl Iterator<Item = (&Task<'p>, &AddedName<'p>)> {
        self.absent_names().into_iter().filter(|(_, name)| self.closer.never_held.contains(name.name))
    }

    /// Every version that was committed while the plan was worked on, unless there are too many.
    pub fn versions_of_its_time(&self) -> Option<Vec<Version>> {
        let changes = self
            .period
            .commits()
            .flat_map(|id| self.history.commits[id].changes.iter().map(move |it| (id, it)));
        let is_in_the_tree = |id, file: &str| {
            self.history.touching(file) == [id] && self.paths.is_present(file) && !self.is_uncommitted(file)
        };
        let kept = changes.filter(|(id, it)| {
            it.kind != ChangeKind::Deleted && !self.is_a_paper(&it.path) && !is_in_the_tree(*id, &it.path)
        });
        at_most(kept.map(|(id, change)| self.version(id, "", &change.path)))
    }

    /// The searches that fail in the tree, with their tasks.
    pub fn failing_searches(&self) -> impl Iterator<Item = (&Task<'p>, &Search)> {
        let searches = self.tasks().flat_map(|task| task.searches.iter().map(move |search| (task, search)));
        searches.filter(|(task, search)| {
            // A path that is not there, but is like one that is, was moved or is meant from another folder.
            let is_placed = search.was_found
                || self.never_existed(&search.place)
                    && !self.paths.has_folder_of(&format!("{}/.", search.place));
            is_placed
                && !task.is_a_guess
                && !self.closer.is_shallow
                && !self.closer.outside_git.contains(&search.place)
                && !self.is_about_elsewhere()
        })
    }

    /// Of [`Self::failing_searches`], those that fail in every version since the plan was written.
    pub fn searches_never_passed(&self) -> impl Iterator<Item = (&Task<'p>, &Search)> {
        self.failing_searches().filter(|(_, search)| self.closer.never_passed.contains(&search.span.start))
    }

    /// Each version that a search's files have had since the plan was written, but the one in the tree.
    /// `None` where there are too many, or one of them was deleted, which a search may have asked for.
    pub fn versions_for(&self, search: &Search) -> Option<Vec<Version>> {
        let mut versions = Vec::new();
        for file in self.history.changed_paths().filter(|file| path::is_under(file, &search.place)) {
            for &id in self.history.touching(file).iter().filter(|&&id| self.period.may_include(id)) {
                match self.history.kind_of(id, file)? {
                    ChangeKind::Deleted | ChangeKind::Added
                        if search.is_negated && self.period.follows_plan(id) =>
                    {
                        return None;
                    }
                    ChangeKind::Added => {}
                    ChangeKind::Modified | ChangeKind::Deleted => versions.push(self.version(id, "^", file)),
                }
            }
        }
        let edited =
            self.closer.uncommitted.iter().flatten().filter(|file| path::is_under(file, &search.place));
        let at_head = edited
            .filter(|file| !self.history.touching(file).is_empty())
            .map(|file| format!("HEAD:./{file}"));
        at_most(versions.into_iter().chain(at_head))
    }

    /// Whether anything at or under `place` has changed in the plan's time, and so could be a task's work.
    pub fn may_hold_work(&self, place: &str) -> bool {
        let uncommitted = self.closer.uncommitted.iter().flatten().map(String::as_str);
        let mut files = self.history.changed_paths().chain(uncommitted);
        files.any(|file| {
            path::is_under(file, place) && !self.is_a_paper(file) && self.has_changed_in_time(file)
        })
    }

    /// Whether one of a task's files has changed in the plan's time; where it names none, any file.
    pub fn may_have_been_worked_on(&self, task: &Task<'_>) -> bool {
        match task.claims[..] {
            [] => *self.has_any_work.get_or_init(|| self.may_hold_work("")),
            _ => !task.claims.iter().all(|claim| self.is_untouched(claim)),
        }
    }

    pub(super) fn has_changed_in_time(&self, file: &str) -> bool {
        let is_in_time = |&id: &CommitId| {
            let came_ticked = || {
                self.closer
                    .first_version
                    .as_ref()
                    .is_none_or(|first| first.contains("[x]") || first.contains("[X]"))
            };
            self.period.follows_plan(id) || self.period.may_include(id) && came_ticked()
        };
        self.is_uncommitted(file) || self.history.touching(file).first().is_some_and(is_in_time)
    }

    pub(super) fn holders(&self, name: &str) -> impl Iterator<Item = &'p str> {
        self.closer
            .holders
            .get(name)
            .into_iter()
            .flatten()
            .map(String::as_str)
            .filter(|file| !self.is_a_paper(file))
    }

    pub(super) fn version(&self, commit: CommitId, suffix: &str, file: &str) -> Version {
        format!("{}{suffix}:./{file}", self.history.commits[commit].header.sha)
    }
}

fn at_most(versions: impl Iterator<Item = Version>) -> Option<Vec<Version>> {
    Some(versions.take(MOST_VERSIONS + 1).collect::<Vec<_>>()).filter(|it| it.len() <= MOST_VERSIONS)
}
