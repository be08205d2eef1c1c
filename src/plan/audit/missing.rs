//! Whether a file that a task promises was never made, under any name.

use std::cell::OnceCell;
use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::{Audit, Task, names};
use crate::plan::history::ChangeKind;
use crate::plan::tasks::{Act, Claim, FileMention};
use crate::text::{lexicon, order::OrderBy, path};

/// Keeps the search for a likely file linear in a history of any size.
const MOST_CANDIDATES: usize = 300;

/// Facts about the whole plan, worked out when a file is first found missing.
#[derive(Debug, Default)]
pub(super) struct Learnt<'p> {
    is_about_elsewhere: OnceCell<bool>,
    /// Each file that a task names, by its name.
    mentioned: OnceCell<HashMap<&'p str, Vec<FileMention<'p>>>>,
    /// The files that changed in the plan's time, and that no task names.
    unplanned: OnceCell<Vec<&'p str>>,
    missing: OnceCell<Vec<Missing<'p>>>,
}

/// A file that a ticked task promises, and that the repository never had.
#[derive(Debug)]
pub struct Missing<'p> {
    pub task: &'p str,
    pub claim: Claim<'p>,
    /// The file that could hold the work instead.
    pub likely: Option<&'p str>,
    /// That file has a like name, or holds what the task adds. Otherwise it is only near in place or time.
    pub is_traced: bool,
    /// Some file could, though none is likelier than the others, or the task may not have needed it.
    pub is_in_doubt: bool,
}

impl<'p> Audit<'p> {
    /// In plan order.
    pub fn missing(&self) -> &[Missing<'p>] {
        self.learnt.missing.get_or_init(|| {
            let mut taken = HashSet::default();
            let mut missing = Vec::new();
            for task in self.tasks().filter(|task| !task.is_a_guess) {
                for claim in task.claims.iter().filter(|claim| claim.is_ticked && self.was_never_made(claim))
                {
                    // One file stands in for one that is missing.
                    let stand_in = self.stand_ins(claim).find(|&file| taken.insert(file));
                    let is_there = |file: &&str| self.paths.is_present(file);
                    let traced = stand_in.filter(is_there).or_else(|| self.holder_of_work(task, claim));
                    let likely = traced.or_else(|| self.companion(task, claim)).or(stand_in);
                    let likely =
                        likely.or_else(|| self.unplanned_work(claim).find(|&file| taken.insert(file)));
                    let unplanned = if likely.is_none() { self.new_neighbours(claim) } else { Vec::new() };
                    let only_one =
                        unplanned.first().filter(|&&file| unplanned.len() == 1 && taken.insert(file));
                    missing.push(Missing {
                        task: task.id,
                        claim: claim.clone(),
                        likely: likely.or(only_one.copied()),
                        is_traced: traced.is_some(),
                        is_in_doubt: unplanned.len() > 1,
                    });
                }
            }
            self.weigh_together(missing)
        })
    }

    /// What is known of one missing file holds for each task that names it. A plan that names several whose work
    /// lies elsewhere, or one of the same name for each folder, was laid out otherwise as a whole.
    /// A task with a condition may have had nothing to do.
    fn weigh_together(&self, mut missing: Vec<Missing<'p>>) -> Vec<Missing<'p>> {
        const MOST_BY_CHANCE: usize = 2;
        let found: HashMap<&str, &str> =
            missing.iter().rev().filter_map(|it| Some((it.claim.path, it.likely?))).collect();
        let mut namesakes: HashMap<&str, HashSet<&str>> = HashMap::default();
        for Missing { claim, .. } in &missing {
            namesakes.entry(path::file_name(claim.path)).or_default().insert(claim.path);
        }
        for it in &mut missing {
            let text = self.plan.outline.prose(self.plan.items[it.claim.item].span);
            it.likely = it.likely.or(found.get(it.claim.path).copied());
            let alike = namesakes[path::file_name(it.claim.path)].len();
            it.is_in_doubt |= found.len().max(alike) > MOST_BY_CHANCE || lexicon::If.is_in(&text);
        }
        missing
    }

    /// Whether the claim says that its file is there afterwards, and it never was.
    fn was_never_made(&self, claim: &Claim<'_>) -> bool {
        let promises_it = match claim.act {
            Act::Creates | Act::Writes => true,
            Act::Listed => claim.path.contains('/') && !self.may_be_throwaway(claim),
            Act::WorksOn | Act::Changes | Act::Deletes | Act::Mentions => false,
        };
        promises_it
            && self.never_existed(claim.path)
            && (!self.is_about_elsewhere()
                || claim.path.contains('/') && self.paths.has_folder_of(claim.path))
    }

    fn stand_ins(&self, claim: &Claim<'p>) -> impl Iterator<Item = &'p str> {
        let (paths, claimed) = (self.paths, claim.path);
        let mut lookalikes: Vec<&str> =
            paths.lookalikes(claimed).filter(|file| self.could_stand_in(file, claim)).collect();
        lookalikes.order_by(|file| (names::subject(file).len(), *file));
        let relatives = paths
            .relatives(claimed)
            .filter(move |file| !self.is_planned(file) && self.could_stand_in(file, claim));
        lookalikes.into_iter().chain(relatives)
    }

    /// The names by which the work of each missing file can be found in another: what its task adds, and its own.
    pub fn clues(&self) -> impl Iterator<Item = &'p str> {
        let missing = self.tasks().flat_map(|task| task.claims.iter().map(move |claim| (task, claim)));
        missing
            .filter(|(_, claim)| claim.is_ticked && self.was_never_made(claim))
            .flat_map(|(task, claim)| self.clues_to(task, claim))
    }

    /// Beside the names that it says it adds, any in its box that is spelt as code is: `score_node`, `ScoreResult`.
    fn clues_to(&self, task: &Task<'p>, claim: &Claim<'p>) -> impl Iterator<Item = &'p str> {
        const MOST_CLUES: usize = 6;
        let (claimed, text) = (claim.path, self.plan.outline.slice(self.plan.items[claim.item].span));
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let spelt = words
            .filter(move |word| word.len() >= 10 && names::words(word).len() > 1 && !claimed.contains(word));
        task.names.iter().map(|it| it.name).chain(names::telling_stem(claimed)).chain(spelt.take(MOST_CLUES))
    }

    /// A file that changed in time and holds one of the clues, unless many do.
    fn holder_of_work(&self, task: &Task<'p>, claim: &Claim<'p>) -> Option<&'p str> {
        const MOST_HOLDERS: usize = 3;
        let holders = |name| self.holders(name).filter(|file| is_alike(file, claim.path));
        let mut rare = self
            .clues_to(task, claim)
            .filter(|name| holders(name).nth(MOST_HOLDERS).is_none())
            .flat_map(holders);
        rare.find(|file| self.has_changed_in_time(file))
    }

    /// A file that the same task lists and that did change: a module is often written into its neighbour.
    fn companion(&self, task: &Task<'p>, claim: &Claim<'p>) -> Option<&'p str> {
        let others =
            task.claims.iter().filter(|other| other.act == Act::Listed && is_alike(other.path, claim.path));
        let mut files = others.flat_map(|other| self.paths.present_as(other.path, self.plan.path));
        files.find(|file| path::parent(file) == path::parent(claim.path) && self.has_changed_in_time(file))
    }

    /// Where history is blurred, any file that no task names may be the missing one: a squash merge hides what
    /// its branch renamed, and who has moved on cannot be asked. Those most like it come first.
    fn unplanned_work(&self, claim: &Claim<'p>) -> impl Iterator<Item = &'p str> {
        let is_blurred =
            self.is_left_behind || self.came_after_the_fact() && self.may_precede_plan(claim.item);
        let changed = || {
            let commits = self.period.commits().flat_map(|id| &self.history.commits[id].changes);
            let kept = commits
                .filter(|change| change.kind != ChangeKind::Deleted)
                .map(|change| change.path.as_str());
            let unplanned = kept
                .filter(|file| !self.is_planned(file) && !self.is_a_paper(file) && !names::is_vendored(file));
            unplanned.collect::<IndexSet<_>>().into_iter().take(MOST_CANDIDATES).collect()
        };
        let mut files: Vec<&str> =
            if is_blurred { self.learnt.unplanned.get_or_init(changed).clone() } else { Vec::new() };
        files.retain(|file| {
            path::is_test_file(file) == path::is_test_file(claim.path)
                && (names::is_same_kind(file, claim.path) || self.is_left_behind && !path::is_markdown(file))
        });
        let words = names::words(claim.path);
        files.order_by(|file| {
            (
                !names::is_same_kind(file, claim.path),
                Reverse(names::words(file).iter().filter(|it| words.contains(it)).count()),
            )
        });
        files.into_iter()
    }

    /// The files of its kind that came into its folder along with an edit of the plan, and that no task names: code
    /// may get quite another name than was planned. A test's name says what it tests, so no other will do.
    fn new_neighbours(&self, claim: &Claim<'p>) -> Vec<&'p str> {
        let came_with_the_plan = |file: &&str| {
            let added = self.history.touching(file).last().filter(|&&id| self.adds(id, file));
            added.is_some_and(|&id| {
                self.period.changes_plan(id) && !self.history.commits[id].parents.is_empty()
            })
        };
        let is_other_code = |file: &&str| {
            is_alike(file, claim.path)
                && !path::is_test_file(file)
                && !self.is_planned(file)
                && !self.is_a_paper(file)
        };
        self.paths.beside(claim.path).filter(is_other_code).filter(came_with_the_plan).collect()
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
        let is_in_time = |id| {
            self.period.is_near(id) && (self.period.follows_plan(id) || self.may_precede_plan(claim.item))
        };
        let mut recent = self.history.touching(file).iter().filter(|&&id| is_in_time(id));
        !self.is_planned_apart(file, claim)
            && (self.is_uncommitted(file)
                || recent.next_back().is_some_and(|&id| claim.act != Act::Creates || self.adds(id, file)))
    }

    /// A plan for another repository, in whole or in part, edits files that this one never had.
    pub(super) fn is_about_elsewhere(&self) -> bool {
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

fn is_alike(file: &str, other: &str) -> bool {
    names::is_same_kind(file, other) && path::is_test_file(file) == path::is_test_file(other)
}
