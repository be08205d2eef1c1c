//! Whether a plan is live, shipped, closed or parked. Every command asks here.
//!
//! [`Signs`] is what the text says, and is small enough to keep once the plan is dropped. History decides the rest.

mod distance;
mod promises;
mod traces;

use jiff::civil::Date;
use serde::Serialize;

use distance::Distance;
use promises::Promise;
pub use traces::Committed;
use traces::{Traces, Work};

use super::declared::{self, Declared};
use super::execplan::ExecPlan;
use super::history::{CommitId, History, Lineage, Origin};
use super::paths::Paths;
use super::tasks::{Dialect, Item, TaskPlan};
use crate::text::date;
use crate::text::path;

/// After this many days without work on a plan, its owner has moved on.
pub const IDLE_DAYS: u32 = 14;
/// So many commits with code are other work, and no longer the mending of a plan's own.
const OTHER_WORK: usize = 5;

/// Whether a plan still asks for work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Lifecycle {
    /// There is work to do.
    #[default]
    Live,
    /// Boxes are open, or there are none, but the work has been committed.
    Shipped,
    /// Finished, archived or given up.
    Closed,
    /// Put off by its owner, or long left unfinished.
    Parked,
}

/// What git knows, as far as the lifecycle and the audit need it.
#[derive(Debug, Default)]
pub struct Past {
    pub history: History,
    /// The tracked files, and those that the history at hand changed.
    pub paths: Paths,
    /// The plans that differ from HEAD.
    pub edited: foldhash::HashSet<String>,
}

/// All that a plan's own text and place say of its lifecycle.
#[derive(Debug, Default)]
pub struct Signs {
    path: String,
    /// Where it needs no history.
    settled: Option<Lifecycle>,
    ticks: Ticks,
    /// Its kind of plan is written ahead, and put away when done, so one that nobody has begun is waiting its turn.
    is_queued: bool,
    /// A quarter of its open boxes order a change. Leftovers are mostly checks and chores.
    asks_for_changes: bool,
    /// Its ticks reach into its last tenth, and most of its open boxes were passed over on the way.
    is_worked_through: bool,
    /// Its own status says that it is under way.
    is_said_to_be_open: bool,
    /// `None` for a kind of plan that has no place for one.
    has_outcome: Option<bool>,
    /// The days on which an ExecPlan says that work was done.
    stamps: Vec<Date>,
    promises: Vec<Promise>,
}

/// How many of the boxes are ticked, leaving aside those that are optional or a person's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Ticks {
    #[default]
    NoBoxes,
    None,
    Few,
    Half,
    Most,
    NearlyAll,
}

/// Where a plan stands, from its text and the history together.
#[derive(Debug, Default)]
pub struct Life {
    pub lifecycle: Lifecycle,
    pub last_worked: Option<Date>,
    /// The newest commit that worked on it; `None` where its last change is in no commit.
    pub last_commit: Option<CommitId>,
    /// The repository has moved on since the last work on it. The calendar plays no part in this.
    pub is_left_behind: bool,
    /// It is shipped or parked only because the repository has long gone on without it.
    pub has_lapsed: bool,
    /// The files of all its open tasks show their work.
    pub is_traced: bool,
    /// The open tasks whose new files are all committed.
    pub committed: Vec<Committed>,
}

impl Signs {
    /// `execplan` is needed only where the plan has work left.
    pub fn of(plan: &TaskPlan<'_>, execplan: Option<&ExecPlan>) -> Self {
        let signs = Self::without_a_past(plan, execplan);
        if !signs.needs_history() {
            return signs;
        }
        let open = || plan.items.iter().filter(|item| item.is_open() && !item.is_optional && !item.is_manual);
        let asks_for_changes =
            open().filter(|item| plan.orders_work(item)).count() * 4 >= open().count().max(1);
        let reach = plan.items.iter().rposition(|item| item.is_done).map_or(0, |last| last + 1);
        let passed_over = plan.items[..reach].iter().filter(|item| item.is_open()).count();
        let is_worked_through =
            reach * 10 >= plan.items.len() * 9 && passed_over > 1 && passed_over > plan.items.len() - reach;
        Self { promises: promises::of(plan), asks_for_changes, is_worked_through, ..signs }
    }

    /// For a plan that is in no commit. The files that it names cost the most to read, and would tell nothing.
    pub fn without_a_past(plan: &TaskPlan<'_>, execplan: Option<&ExecPlan>) -> Self {
        let given_up = execplan.is_some_and(|it| it.is_abandoned).then_some(Declared::GivenUp);
        let declared = [declared_by_folder(plan.path), plan.declared(), given_up].into_iter().flatten().min();
        let settled = match declared {
            Some(Declared::Parked) => Some(Lifecycle::Parked),
            Some(Declared::GivenUp | Declared::Done) => Some(Lifecycle::Closed),
            None if plan.is_finished() || has_only_options_left(plan) => Some(Lifecycle::Closed),
            None => plan.is_standing().then_some(Lifecycle::Live),
        };
        Self {
            path: plan.path.to_owned(),
            settled,
            ticks: Ticks::of(plan),
            is_queued: matches!(plan.dialect, Dialect::ExecPlan | Dialect::OpenSpec),
            is_said_to_be_open: settled.is_none()
                && plan
                    .frontmatter()
                    .as_ref()
                    .is_ok_and(|it| declared::is_said_to_be_open(&plan.outline, it)),
            has_outcome: execplan.map(|it| it.outcomes.filled),
            stamps: execplan.iter().flat_map(|it| &it.items).flat_map(|item| item.days_of_work()).collect(),
            ..Self::default()
        }
    }

    /// For a file that has no boxes to go by.
    pub fn of_place(path: &str) -> Self {
        let of = |declared| if declared == Declared::Parked { Lifecycle::Parked } else { Lifecycle::Closed };
        Self { path: path.to_owned(), settled: declared_by_folder(path).map(of), ..Self::default() }
    }

    /// Whether only history can tell its lifecycle.
    pub fn needs_history(&self) -> bool {
        self.settled.is_none()
    }

    pub fn life(&self, past: Option<&Past>, today: Date) -> Life {
        let mut life = Life {
            last_worked: self.stamps.iter().copied().filter(|&day| day <= today).max(),
            ..Life::default()
        };
        let Some(past @ Past { history, .. }) = past else {
            let is_idle = life.last_worked.is_some_and(|day| date::days_between(day, today) >= IDLE_DAYS);
            let by_text = if is_idle && self.is_written_up() { Lifecycle::Closed } else { Lifecycle::Live };
            return Life { lifecycle: self.settled.unwrap_or(by_text), ..life };
        };
        let lineage = history.lineage(&self.path);
        let traces = Traces::of(self, &lineage, past);
        if lineage.origin == Origin::Uncommitted || past.edited.contains(&self.path) {
            life.last_worked =
                life.last_worked.filter(|_| lineage.origin == Origin::Uncommitted).or(Some(today));
        } else if let Some(last) = traces.last_work {
            let (distance, day) =
                (Distance::since(last, &lineage, history), history.commits[last].header.date);
            life.last_commit = Some(last);
            life.last_worked = life.last_worked.max(Some(day).filter(|&day| day <= today));
            life.is_left_behind = distance.is_left_behind();
            life.is_traced = traces.work == Work::All;
            // While its owner's word is fresh, only the files of all its tasks outweigh it.
            let is_taken_at_its_word = self.is_said_to_be_open && distance.is_recent() && !life.is_traced;
            if self.settled.is_none() && !is_taken_at_its_word {
                let lapse = self.lapse(&traces, &distance);
                let end = self.end(&traces, &distance, || is_a_leftover(&lineage, past));
                life.has_lapsed = end.is_none() && lapse.is_some();
                life.lifecycle = end.or(lapse).unwrap_or_default();
            }
        }
        Life { lifecycle: self.settled.unwrap_or(life.lifecycle), committed: traces.committed, ..life }
    }

    fn is_waiting(&self) -> bool {
        self.is_queued && self.ticks == Ticks::None
    }

    fn is_written_up(&self) -> bool {
        self.ticks >= Ticks::Most && self.has_outcome == Some(true)
    }

    /// Where the history shows that the plan has been carried out.
    fn end(
        &self,
        traces: &Traces,
        distance: &Distance,
        is_a_leftover: impl Fn() -> bool,
    ) -> Option<Lifecycle> {
        if self.is_written_up() && distance.has_moved_on() || is_a_leftover() {
            return Some(Lifecycle::Closed);
        }
        let has_leftovers = self.has_outcome.is_none();
        let is_worked_off = traces.work >= Work::Begun && distance.is_passed();
        let has_turned_away = distance.code_commits >= OTHER_WORK;
        let is_followed = distance.code_commits > 1 || distance.is_over();
        let is_left_over = has_turned_away && !self.asks_for_changes && traces.work > Work::Unbuilt;
        let by_ticks = match self.ticks {
            Ticks::NearlyAll if self.asks_for_changes => {
                has_leftovers && (distance.is_over() || has_turned_away)
            }
            Ticks::NearlyAll => has_leftovers && is_followed,
            Ticks::Most if traces.work == Work::Unbuilt => {
                has_leftovers && distance.has_moved_on() && has_turned_away
            }
            Ticks::Most => has_leftovers && (distance.has_moved_on() || is_left_over),
            Ticks::Half => has_leftovers && (distance.is_overtaken() || is_worked_off || is_left_over),
            Ticks::Few => is_worked_off && has_turned_away,
            // Its owner does not tick, so the commits alone can tell.
            Ticks::None | Ticks::NoBoxes => {
                traces.came_with_its_work
                    || is_worked_off
                    || is_left_over && traces.work >= Work::Touched && !self.is_queued
            }
        };
        let is_all_there = self.ticks <= Ticks::None && traces.is_mostly_there;
        let by_files = match traces.work {
            Work::All => true,
            Work::Named => distance.is_over() || has_turned_away || is_all_there,
            Work::Most => distance.has_moved_on() || has_turned_away || is_all_there,
            _ => false,
        };
        let by_reach = self.is_worked_through && self.ticks >= Ticks::Half && is_followed;
        (by_ticks || by_files || by_reach).then_some(Lifecycle::Shipped)
    }

    /// What is likelier of a plan that nobody has come back to: that it was finished, or dropped.
    fn lapse(&self, traces: &Traces, distance: &Distance) -> Option<Lifecycle> {
        let (has_lapsed, enough) = match self.ticks {
            Ticks::NoBoxes if traces.work == Work::Unbuilt => (distance.is_left_behind(), Work::Unnamed),
            Ticks::NoBoxes => (distance.has_moved_on() || distance.is_followed(), Work::Unnamed),
            Ticks::None if self.is_queued => (distance.has_lost_its_turn(), Work::Begun),
            Ticks::None => (distance.is_long(), Work::Unnamed),
            Ticks::Few => (distance.is_long(), if self.is_queued { Work::Begun } else { Work::Unseen }),
            Ticks::Half | Ticks::Most | Ticks::NearlyAll => (distance.is_long(), Work::Unbuilt),
        };
        has_lapsed.then_some(if traces.work >= enough { Lifecycle::Shipped } else { Lifecycle::Parked })
    }
}

impl Life {
    /// What the digest's findings go by: those about idleness are for a lapsed plan too.
    pub fn unless_lapsed(&self) -> Lifecycle {
        if self.has_lapsed { Lifecycle::Live } else { self.lifecycle }
    }
}

impl Ticks {
    fn of(plan: &TaskPlan<'_>) -> Self {
        // A ticked box speaks for those nested in it.
        let is_left = |item: &&Item| {
            let is_covered = item.parent.is_some_and(|parent| plan.items[parent].is_done);
            item.is_open() && !item.is_optional && !item.is_manual && !is_covered
        };
        let (done, left) = (plan.done_count(), plan.items.iter().filter(is_left).count());
        match done * 100 / (done + left).max(1) {
            _ if done == 0 && !plan.has_boxes() && !plan.hides_boxes() => Self::NoBoxes,
            _ if done == 0 => Self::None,
            _ if plan.hides_boxes() => Self::Few,
            85.. => Self::NearlyAll,
            70.. => Self::Most,
            50.. => Self::Half,
            _ => Self::Few,
        }
    }
}

fn has_only_options_left(plan: &TaskPlan<'_>) -> bool {
    plan.done_count() > 0
        && plan.stated.is_none()
        && plan.items.iter().all(|item| !item.is_open() || item.is_optional)
        && !plan.hides_boxes()
        && plan.stray_boxes().is_empty()
}

/// Whether the plan was copied to an archive, and has not been edited since.
fn is_a_leftover(lineage: &Lineage, Past { history, paths, .. }: &Past) -> bool {
    let last_edit = history.last_edit(lineage);
    paths.copies_of(&lineage.paths[0]).any(|copy| {
        let is_newer = || history.touching(copy).last().is_some_and(|&id| Some(id) <= last_edit);
        paths.is_present(copy) && is_newer() && declared_by_folder(copy) == Some(Declared::Done)
    })
}

/// What the folders above a plan say of it.
pub fn declared_by_folder(plan: &str) -> Option<Declared> {
    if super::tasks::formats::is_a_folder(plan) {
        return None;
    }
    // `specs/backlog/tasks.md` is the plan of a feature of that name.
    let is_a_feature = path::stem(plan) == "tasks"
        && ["specs", "changes"].contains(&path::file_name(path::parent(path::parent(plan))));
    path::parent(plan).rsplit('/').skip(usize::from(is_a_feature)).filter_map(declared::of_folder_name).min()
}
