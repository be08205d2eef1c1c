//! Whether a file that a task promises was never made, under any name.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::Audit;
use crate::plan::history::ChangeKind;
use crate::plan::tasks::{Act, Claim, FileMention};
use crate::text::path;

/// Facts about the whole plan, worked out when a file is first found missing.
#[derive(Debug, Default)]
pub(super) struct Learnt<'p> {
    is_about_elsewhere: OnceCell<bool>,
    /// Each file that a task names, by its name.
    mentioned: OnceCell<HashMap<&'p str, Vec<FileMention<'p>>>>,
    /// The extension of each file that a squash merge added unplanned, and whether it is a test.
    unplanned_kinds: OnceCell<HashSet<(&'p str, bool)>>,
}

impl<'p> Audit<'p> {
    /// Whether the claim says that its file is there afterwards, and nothing can be that file.
    pub fn was_never_made(&self, claim: &Claim<'_>) -> bool {
        let promises_it = match claim.act {
            Act::Creates | Act::Writes => true,
            Act::Listed => claim.path.contains('/') && !self.may_be_throwaway(claim),
            Act::WorksOn | Act::Changes | Act::Deletes => false,
        };
        promises_it
            && self.never_existed(claim.path)
            && !self.paths.lookalikes(claim.path).any(|file| self.could_stand_in(file, claim))
            && !self.paths.relatives(claim.path).any(|file| self.came_with_a_tick(file, claim))
            && (!self.is_about_elsewhere()
                || claim.path.contains('/') && self.paths.has_folder_of(claim.path))
            && !self.may_be_lost_in_a_squash(claim)
    }

    pub fn never_existed(&self, claimed: &str) -> bool {
        !self.closer.is_shallow
            && !self.closer.outside_git.contains(claimed)
            && !self.paths.has_equivalent(claimed)
            && !self.paths.is_in_submodule(claimed)
    }

    /// A `Files` field also names what a trial run reads or writes, often in a folder made for it.
    fn may_be_throwaway(&self, claim: &Claim<'_>) -> bool {
        let may_be_a_sample = path::is_markdown(claim.path) || claim.path.contains("fixture");
        claim.may_be_output() || may_be_a_sample && !self.paths.has_folder_of(claim.path)
    }

    /// A file that is older than the plan is not the one that a task creates, but a task may write in it.
    fn could_stand_in(&self, file: &str, claim: &Claim<'_>) -> bool {
        let is_in_time =
            |id| self.period.is_near(id) && (self.period.follows_plan(id) || self.may_precede_plan(claim));
        let mut recent = self.history.touching(file).iter().filter(|&&id| is_in_time(id));
        !self.is_planned_apart(file, claim)
            && (self.is_uncommitted(file)
                || recent.next_back().is_some_and(|&id| claim.act != Act::Creates || self.adds(id, file)))
    }

    /// Whether a file that no task names was added by a commit that may have ticked the claim.
    fn came_with_a_tick(&self, file: &str, claim: &Claim<'_>) -> bool {
        let was_ticked_then = || self.period.has_known_start() && self.stood_at_first(claim.span.start);
        let may_tick =
            |id| self.period.changes_plan(id) && (Some(id) != self.period.created() || was_ticked_then());
        !self.is_planned(file)
            && self.history.touching(file).last().is_some_and(|&id| may_tick(id) && self.adds(id, file))
    }

    /// A plan for another repository, in whole or in part, edits files that this one never had.
    fn is_about_elsewhere(&self) -> bool {
        *self.learnt.is_about_elsewhere.get_or_init(|| {
            let edited: HashSet<&str> = self
                .claims()
                .filter(|claim| matches!(claim.act, Act::Changes | Act::WorksOn))
                .map(|claim| claim.path)
                .collect();
            let unknown = edited.iter().filter(|file| !self.paths.has_equivalent(file)).count();
            let is_far_off = |file: &&str| {
                let folder = path::parent(file);
                !self.paths.has_equivalent(file) && !self.paths.has_folder_of(folder)
            };
            let listed = self.claims().filter(|claim| claim.act == Act::Listed).map(|claim| claim.path);
            let far_off: HashSet<&str> = listed.chain(edited.iter().copied()).filter(is_far_off).collect();
            unknown >= 2 && unknown * 2 > edited.len() || far_off.len() >= 2
        })
    }

    /// A squash merge hides what its branch renamed. Where one brought the tick, any file of the same kind
    /// that it added, and that no task claims, may be the claimed one.
    fn may_be_lost_in_a_squash(&self, claim: &Claim<'_>) -> bool {
        let Some(squash) = self.period.squash_merge() else {
            return false;
        };
        let unplanned = self.learnt.unplanned_kinds.get_or_init(|| {
            let claimed: HashSet<&str> = self.claims().map(|claim| path::file_name(claim.path)).collect();
            let added = squash.changes.iter().filter(|change| change.kind == ChangeKind::Added);
            added
                .map(|change| change.path.as_str())
                .filter(|file| !claimed.contains(path::file_name(file)))
                .filter(|file| path::parent(file) != path::parent(self.plan.path))
                .map(|file| (path::extension(file), path::is_test_file(file)))
                .collect()
        });
        unplanned.contains(&(path::extension(claim.path), path::is_test_file(claim.path)))
            && self.stood_at_first(claim.span.start)
            && self.stood_at_first(self.plan.items[claim.item].mark.start)
    }

    pub(super) fn is_planned(&self, file: &str) -> bool {
        self.mentioned().contains_key(path::file_name(file))
    }

    /// Whether another paragraph names the file as one of its own, beside the claimed one.
    fn is_planned_apart(&self, file: &str, claim: &Claim<'_>) -> bool {
        let ends_with = |long: &str, short: &str| std::path::Path::new(long).ends_with(short);
        self.mentioned().get(path::file_name(file)).into_iter().flatten().any(|other| {
            let is_a_note = self.plan.outline.blocks[other.block].span.contains(&claim.span.start);
            let is_the_same = ends_with(claim.path, other.path) || ends_with(other.path, claim.path);
            ends_with(file, other.path) && !is_the_same && !is_a_note
        })
    }

    fn mentioned(&self) -> &HashMap<&'p str, Vec<FileMention<'p>>> {
        self.learnt.mentioned.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
            for mention in self.plan.units.iter().flat_map(|unit| self.plan.mentions(&unit.scope)) {
                by_name.entry(path::file_name(mention.path)).or_default().push(mention);
            }
            by_name
        })
    }
}
