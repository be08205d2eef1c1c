//! Holds what a plan's ticked tasks claim against the tree and the history.
//! Where history cannot tell, every question here answers "no fault".

mod changes;
mod contents;
mod missing;
mod period;
mod searches;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

pub use contents::Version;
use missing::Learnt;
pub use missing::Missing;
use period::Period;
pub use searches::Search;

use super::history::{CommitId, History};
use super::lifecycle::{self, Life, Past};
use super::paths::{Paths, names};
use super::tasks::{Act, AddedName, Claim, TaskPlan, Unit};
use crate::text::{path, source};

/// One unit's claims.
#[derive(Debug, Clone)]
pub struct Task<'p> {
    pub id: &'p str,
    pub unit: &'p Unit,
    /// Only those about one concrete file.
    pub claims: Vec<Claim<'p>>,
    pub names: Vec<AddedName<'p>>,
    /// Those of its checks that only search. Once the tree is searched, those that fail in it.
    pub searches: Vec<Search>,
    /// A commit names it in a `Task:` trailer and changes more than plans.
    pub has_own_commit: bool,
    /// Its files were guessed by a generator, and its own commit shows where the work went.
    pub is_a_guess: bool,
}

#[derive(Debug)]
pub struct Audit<'p> {
    pub plan: &'p TaskPlan<'p>,
    tasks: Vec<Task<'p>>,
    history: &'p History,
    paths: &'p Paths,
    period: Period<'p>,
    is_left_behind: bool,
    /// Whether the plan differs from HEAD.
    is_edited: bool,
    /// What a closer look found, once the first raised a suspicion.
    closer: &'p CloserLook,
    learnt: Learnt<'p>,
    lines_at_first: OnceCell<HashSet<&'p str>>,
    came_with_its_work: OnceCell<bool>,
    has_any_work: OnceCell<bool>,
}

/// What was found out beyond the history. All but `holders` is sought only on a suspicion.
#[derive(Debug, Default)]
pub struct CloserLook {
    /// For each name that was sought, some files in the tree that hold it.
    pub holders: HashMap<String, Vec<String>>,
    /// The names that no version at hand holds either.
    pub never_held: HashSet<String>,
    /// Where each search stands that fails in every version of its files.
    pub never_passed: HashSet<usize>,
    /// Claimed paths that git ignores, or that exist all the same.
    pub outside_git: HashSet<String>,
    /// The files that differ from HEAD, once asked for. In a fresh clone, git must read every file to tell.
    pub uncommitted: Option<HashSet<String>>,
    /// The plan as it was first committed.
    pub first_version: Option<String>,
    /// The text of [`Audit::version_before_idle_ticks`].
    pub before_idle_ticks: Option<String>,
    pub is_shallow: bool,
}

/// Each unit's claims; none for a plan with no tick.
pub fn claims<'p>(plan: &'p TaskPlan<'p>) -> Vec<Task<'p>> {
    let task = |unit: &'p Unit| Task {
        id: &unit.id,
        unit,
        claims: plan.claims(unit).into_iter().filter(is_concrete).collect(),
        names: plan.added_names(unit),
        searches: searches::of(plan, unit),
        has_own_commit: false,
        is_a_guess: false,
    };
    if plan.done_count() == 0 { Vec::new() } else { plan.units.iter().map(task).collect() }
}

/// Whether a claim is about one file that stays.
pub fn is_concrete(claim: &Claim<'_>) -> bool {
    names::is_one_file(claim.path)
}

impl<'p> Audit<'p> {
    pub fn new(
        plan: &'p TaskPlan<'p>,
        mut tasks: Vec<Task<'p>>,
        Past { history, paths, edited }: &'p Past,
        life: &Life,
        closer: &'p CloserLook,
    ) -> Self {
        let mut lineage = history.lineage(plan.path);
        let did_work = |sha: &str| {
            history.find(sha).is_some_and(|id| {
                history.commits[id]
                    .changes
                    .iter()
                    .any(|change| path::parent(&change.path) != path::parent(plan.path))
            })
        };
        let committed: HashSet<&str> = history
            .linked(&lineage)
            .into_iter()
            .filter(|commit| did_work(&commit.header.sha))
            .filter_map(|commit| commit.task.as_deref())
            .collect();
        if closer.uncommitted.is_some() {
            lineage.paths.extend(paths.copies_of(plan.path).map(str::to_owned));
        }
        // A file that the plan itself deletes again may never have been committed.
        let deleted: HashSet<&str> = tasks
            .iter()
            .flat_map(|task| &task.claims)
            .filter(|claim| claim.act == Act::Deletes)
            .map(|claim| claim.path)
            .collect();
        for task in &mut tasks {
            task.claims.retain(|claim| claim.act == Act::Deletes || !deleted.contains(claim.path));
            task.has_own_commit = committed.contains(task.id);
            task.is_a_guess = task.has_own_commit && plan.is_generated();
        }
        Self {
            plan,
            tasks,
            history,
            paths,
            period: Period::of(history, lineage, paths),
            is_edited: edited.contains(plan.path),
            is_left_behind: life.is_left_behind,
            closer,
            learnt: Learnt::default(),
            lines_at_first: OnceCell::new(),
            came_with_its_work: OnceCell::new(),
            has_any_work: OnceCell::new(),
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task<'p>> {
        self.tasks.iter()
    }

    /// Whether a detail that is out of date is past mending: the plan's owner has moved on, or the commits in which
    /// it may have been true are hidden.
    pub fn is_settled(&self) -> bool {
        self.is_left_behind || self.came_after_the_fact() && !self.is_edited
    }

    /// By a squash merge, or into an archive.
    fn came_after_the_fact(&self) -> bool {
        self.period.came_squashed() || lifecycle::declared_by_folder(self.plan.path).is_some()
    }

    fn claims(&self) -> impl Iterator<Item = &Claim<'p>> {
        self.tasks.iter().flat_map(|task| &task.claims)
    }

    fn is_uncommitted(&self, file: &str) -> bool {
        self.closer.uncommitted.as_ref().is_some_and(|files| files.contains(file))
    }

    /// Whether a file is this plan, another, or one of the documents beside it.
    fn is_a_paper(&self, file: &str) -> bool {
        let folder = path::parent(self.plan.path);
        let is_beside = !folder.is_empty() && path::is_under(file, folder);
        self.period.is_a_fellow_plan(file)
            || is_beside && (path::is_markdown(file) || path::extension(file) == "json")
    }

    fn adds(&self, commit: CommitId, file: &str) -> bool {
        self.history.commits[commit].adds(file)
    }

    /// Whether the work may be older than the plan's first commit: there is none, or it had the tick.
    /// A first version with no open box counts too, as the line may have been reworded since.
    fn may_precede_plan(&self, item: usize) -> bool {
        self.period.created().is_none()
            || self.stood_at_first(self.plan.items[item].mark.start)
            || self.closer.first_version.as_ref().is_some_and(|first| !first.contains("[ ]"))
    }

    /// Whether the line at `offset` was in the plan's first commit, as it is now.
    fn stood_at_first(&self, offset: usize) -> bool {
        let text = self.plan.outline.source;
        let first =
            || self.closer.first_version.iter().flat_map(|first| first.lines()).map(str::trim).collect();
        self.lines_at_first.get_or_init(first).contains(text[source::line_span(text, offset)].trim())
    }
}
