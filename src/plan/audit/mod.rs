//! Holds what a plan's tasks claim about files against the tree and the history.
//! Where history cannot tell, every question here answers "no fault".

mod changes;
mod missing;
mod names;
mod paths;
mod period;

use std::cell::OnceCell;

use foldhash::HashSet;

use missing::Learnt;
pub use paths::Paths;
use period::Period;

use super::history::{CommitId, History};
use super::tasks::{Act, Claim, TaskPlan};
use crate::text::{path, source};

/// These stand for a number or a date that the plan could not know.
const PLACEHOLDERS: [&str; 5] = ["nnn", "yyyy", "xxx", "xx_", "[timestamp]"];

/// One unit's claims.
#[derive(Debug)]
pub struct Task<'p> {
    pub id: &'p str,
    /// Only those about one concrete file.
    pub claims: Vec<Claim<'p>>,
    /// Whether it has a box left that an agent could tick.
    pub is_open: bool,
    /// A commit names it in a `Task:` trailer and changes more than plans.
    pub has_own_commit: bool,
    /// Its files were guessed by a generator, and its own commit shows where the work went.
    pub is_a_guess: bool,
}

#[derive(Debug)]
pub struct Audit<'p> {
    plan: &'p TaskPlan<'p>,
    tasks: Vec<Task<'p>>,
    history: &'p History,
    paths: &'p Paths,
    period: Period<'p>,
    /// What a closer look found, once the first raised a suspicion.
    closer: &'p CloserLook,
    learnt: Learnt<'p>,
    lines_at_first: OnceCell<HashSet<&'p str>>,
    came_with_its_work: OnceCell<bool>,
}

/// Facts that cost more, and that can only clear a claim.
#[derive(Debug, Default)]
pub struct CloserLook {
    /// Claimed paths that git ignores, or that exist all the same.
    pub outside_git: HashSet<String>,
    /// The files that differ from HEAD, once asked for. In a fresh clone, git must read every file to tell.
    pub uncommitted: Option<HashSet<String>>,
    /// The plan as it was first committed.
    pub first_version: Option<String>,
    pub is_shallow: bool,
}

/// The units that claim anything.
pub fn claims<'p>(plan: &'p TaskPlan<'p>) -> Vec<Task<'p>> {
    let task = |unit: &'p super::tasks::Unit| {
        let claims: Vec<Claim<'p>> = plan.claims(unit).into_iter().filter(is_concrete).collect();
        let is_open = !plan.is_done(unit) && !plan.awaits_person(unit);
        (!claims.is_empty()).then_some(Task {
            id: &unit.id,
            claims,
            is_open,
            has_own_commit: false,
            is_a_guess: false,
        })
    };
    plan.units.iter().filter_map(task).collect()
}

/// Whether a claim is about one file that stays.
pub fn is_concrete(claim: &Claim<'_>) -> bool {
    let lower = claim.path.to_ascii_lowercase();
    let is_pattern = claim.path.contains(['*', '{', '$', '?'])
        || PLACEHOLDERS.iter().any(|placeholder| lower.contains(placeholder))
        || claim.path.contains("...") && !claim.path.contains("[...");
    let is_scratch = claim.path.split('/').any(|part| ["..", "tmp", "temp"].contains(&part));
    !is_pattern && !is_scratch && !path::extension(claim.path).is_empty()
}

impl<'p> Audit<'p> {
    pub fn new(
        plan: &'p TaskPlan<'p>,
        mut tasks: Vec<Task<'p>>,
        history: &'p History,
        paths: &'p Paths,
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
            task.claims.retain(|claim| !deleted.contains(claim.path));
            task.has_own_commit = committed.contains(task.id);
            task.is_a_guess = task.has_own_commit && plan.is_generated();
        }
        Self {
            plan,
            tasks,
            history,
            paths,
            period: Period::of(history, &lineage, paths),
            closer,
            learnt: Learnt::default(),
            lines_at_first: OnceCell::new(),
            came_with_its_work: OnceCell::new(),
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task<'p>> {
        self.tasks.iter()
    }

    fn claims(&self) -> impl Iterator<Item = &Claim<'p>> {
        self.tasks.iter().flat_map(|task| &task.claims)
    }

    fn is_uncommitted(&self, file: &str) -> bool {
        self.closer.uncommitted.as_ref().is_some_and(|files| files.contains(file))
    }

    fn adds(&self, commit: CommitId, file: &str) -> bool {
        self.history.commits[commit].adds(file)
    }

    /// Whether the work may be older than the plan's first commit: there is none, or it had the tick.
    /// A first version with no open box counts too, as the line may have been reworded since.
    fn may_precede_plan(&self, claim: &Claim<'_>) -> bool {
        self.period.created().is_none()
            || self.stood_at_first(self.plan.items[claim.item].mark.start)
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
