//! Holds the files that a plan's open tasks name against what was committed since it was written.
//! A file that a plan named before it existed, and that then arrived, is its work in any language.

use foldhash::{HashMap, HashSet};

use super::promises::{Named, Promise};
use super::{IDLE_DAYS, Past, Signs, Ticks};
use crate::plan::history::{Change, ChangeKind, CommitId, Lineage, Origin};
use crate::plan::paths::names;
use crate::plan::tasks::Act;
use crate::text::{Span, date, path};

/// Keeps the search among subjects linear in a history of any size.
const MOST_SUBJECTS: usize = 100;
const CHANGES_BY_CHANCE: usize = 5;

/// An open task whose new files are all committed.
#[derive(Debug, Clone)]
pub struct Committed {
    pub task: String,
    pub span: Span,
    pub files: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Arrived(CommitId),
    Changed,
    /// Changed soon after, by a commit that mostly did other things.
    Touched,
    Untouched,
    Absent,
}

/// How many files have met each [`Fate`].
#[derive(Default)]
struct Tally {
    arrived: usize,
    changed: usize,
    touched: usize,
    untouched: usize,
    absent: usize,
}

#[derive(Debug, Default)]
pub(super) struct Traces {
    pub last_work: Option<CommitId>,
    pub work: Work,
    /// The plan's first commit has its work, or came after it.
    pub came_with_its_work: bool,
    /// Three quarters of all open tasks have left their trace, and no new file is missing.
    pub is_mostly_there: bool,
    pub committed: Vec<Committed>,
}

/// What the history shows of the work of a plan's open tasks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    /// Most of its new files are not there.
    Unbuilt,
    /// Few of its files have changed.
    #[default]
    Unseen,
    /// It names no file to go by.
    Unnamed,
    /// Many of its files changed soon after, for whatever reason.
    Touched,
    /// A commit with code is named after it, or half of the tasks that name files have left their trace.
    Begun,
    /// Two thirds of them have.
    Most,
    /// All of them have, though most tasks name no file, or none is new.
    Named,
    All,
}

/// One plan's part of the past.
struct Since<'p> {
    past: &'p Past,
    plan: &'p str,
    written: CommitId,
    /// Only the commits before this one can hold work that no tick accounts for.
    unaccounted: CommitId,
    /// For each commit since `written`, how many of the open tasks' files it changed.
    named_in: HashMap<CommitId, usize>,
    /// How many files the open tasks name.
    named: usize,
}

impl Traces {
    pub fn of(signs: &Signs, lineage: &Lineage, past: &Past) -> Self {
        let history = &past.history;
        let written = match lineage.origin {
            Origin::Created(id) => id,
            Origin::Unknown => history.commits.len().saturating_sub(1),
            Origin::Uncommitted => return Self::default(),
        };
        let last_edit = history.last_edit(lineage);
        let linked = history.linked(lineage).into_iter().find_map(|commit| history.find(&commit.header.sha));
        let mut traces = Self { last_work: last_edit.into_iter().chain(linked).min(), ..Self::default() };
        if !signs.needs_history() {
            return traces;
        }
        let unaccounted = last_edit.filter(|_| signs.ticks > Ticks::None).unwrap_or(written + 1);
        let mut since =
            Since { past, plan: &signs.path, written, unaccounted, named_in: HashMap::default(), named: 0 };
        let named = signs.promises.iter().flat_map(|promise| &promise.files);
        let files: HashSet<&str> = named.flat_map(|named| since.files_meant(named)).collect();
        since.named = files.len();
        for &id in files.into_iter().flat_map(|file| since.changes(file)).collect::<Vec<_>>() {
            *since.named_in.entry(id).or_default() += 1;
        }

        let named_after = since.commits_named_after_it();
        traces.last_work = traces.last_work.into_iter().chain(named_after.last().copied()).min();

        let [mut arrived, mut worked, mut waiting] = [0; 3];
        let mut by_file: HashMap<&str, (&Named, Fate)> = HashMap::default();
        for promise in &signs.promises {
            let fates: Vec<_> =
                promise.files.iter().filter_map(|file| Some((file, since.fate(file)?))).collect();
            let files = Tally::of(fates.iter());
            let untouched = files.untouched + files.touched;
            if files.arrived > files.absent && (files.arrived + files.changed) * 3 >= untouched {
                arrived += 1;
            } else if files.absent == 0 && files.changed > 0 && files.changed >= untouched {
                worked += 1;
            } else if !fates.is_empty() {
                waiting += 1;
            }
            traces.note_creations(promise, &fates);
            for (file, fate) in fates {
                by_file.entry(&file.path).or_insert((file, fate));
            }
        }

        let files = Tally::of(by_file.values());
        let (tasks, has_ticks) = (signs.promises.len(), signs.ticks > Ticks::None);
        // While a plan waits its turn, other work comes to change a few of its files.
        let may_be_chance = signs.is_waiting() && files.arrived == 0 && files.changed <= CHANGES_BY_CHANCE;
        let traced = if may_be_chance { 0 } else { arrived + worked };
        let moved = files.arrived + files.changed + files.touched;
        traces.is_mostly_there = files.absent == 0 && traced * 4 >= tasks * 3;
        traces.work = match () {
            // A task that names no file may still be to do. An owner who ticks would have ticked the others.
            () if arrived > 0 && waiting == 0 && (traced == tasks || !has_ticks && traced * 2 > tasks) => {
                Work::All
            }
            () if traced >= 3 && waiting == 0 && traced * 4 >= tasks => Work::Named,
            () if traced > 0 && traced >= waiting * 2 && traced * 4 >= tasks => Work::Most,
            () if files.absent > files.arrived.max(1) && files.absent * 2 > moved => Work::Unbuilt,
            () if !named_after.is_empty() || traced * 4 >= tasks.max(1) && traced >= waiting => Work::Begun,
            () if by_file.is_empty() => Work::Unnamed,
            () if moved * 2 >= files.untouched + files.absent => Work::Touched,
            () => Work::Unseen,
        };
        let is_older = |(file, fate): &&(&Named, Fate)| {
            file.act == Act::Creates && file.is_own && !matches!(fate, Fate::Arrived(_) | Fate::Absent)
        };
        traces.came_with_its_work = named_after.first() == Some(&written) && traces.work > Work::Unbuilt
            || by_file.values().filter(is_older).count() >= files.absent.max(3);
        traces
    }

    fn note_creations(&mut self, promise: &Promise, fates: &[(&Named, Fate)]) {
        let created: Vec<_> =
            fates.iter().filter(|(file, _)| file.act == Act::Creates && file.is_own).collect();
        let arrivals: Option<Vec<CommitId>> = created
            .iter()
            .map(|(_, fate)| if let Fate::Arrived(id) = fate { Some(*id) } else { None })
            .collect();
        if let Some(newest) = arrivals.and_then(|ids| ids.into_iter().min()) {
            self.last_work = self.last_work.into_iter().chain([newest]).min();
            let files = created.iter().map(|(file, _)| file.path.clone()).collect();
            self.committed.push(Committed { task: promise.task.clone(), span: created[0].0.span, files });
        }
    }
}

impl Tally {
    fn of<'f>(fates: impl Iterator<Item = &'f (&'f Named, Fate)>) -> Self {
        let mut tally = Self::default();
        for (_, fate) in fates {
            *match fate {
                Fate::Arrived(_) => &mut tally.arrived,
                Fate::Changed => &mut tally.changed,
                Fate::Touched => &mut tally.touched,
                Fate::Untouched => &mut tally.untouched,
                Fate::Absent => &mut tally.absent,
            } += 1;
        }
        tally
    }
}

impl<'p> Since<'p> {
    /// The commits with code that no tick accounts for, and whose subject has most of the words of the plan's name.
    /// Oldest first.
    fn commits_named_after_it(&self) -> Vec<CommitId> {
        let (commits, words) = (&self.past.history.commits, names::of_plan(self.plan));
        // A planning tool writes files of its own beside its plans, and in hidden folders.
        let home = self.plan.split('/').next().unwrap_or_default();
        let is_work = |change: &&Change| !change.path.starts_with('.') && !path::is_under(&change.path, home);
        let is_named_after_it = |&id: &CommitId| {
            let subject = commits[id].header.subject.to_lowercase();
            let shared = words.iter().filter(|word| subject.contains(word.as_str())).count();
            shared >= 2 && shared * 2 >= words.len() && commits[id].code().filter(is_work).nth(1).is_some()
        };
        let soon = (0..commits.len().min(self.unaccounted)).rev().take_while(|&id| self.is_soon(id));
        soon.take(MOST_SUBJECTS).filter(is_named_after_it).collect()
    }

    /// `None` for a name that may mean several files or none in particular, or one of the plan's own documents.
    fn fate(&self, named: &'p Named) -> Option<Fate> {
        let Past { history, paths, .. } = self.past;
        let file = match self.files_meant(named)[..] {
            [] => {
                let is_promised =
                    named.act == Act::Creates || named.act != Act::Deletes && named.path.contains('/');
                return (is_promised && !paths.has_namesake(&named.path)).then_some(Fate::Absent);
            }
            [file] if !(path::is_markdown(file) && path::parent(file) == path::parent(self.plan)) => file,
            _ => return None,
        };
        let changes = self.changes(file);
        let added = changes.last().copied().filter(|&id| history.commits[id].adds(file));
        let is_this_work = |id: CommitId| named.act == Act::Creates || self.serves_the_plan(id);
        let is_in_time = |id: CommitId| id < self.unaccounted && self.is_soon(id);
        let is_change = |&id: &CommitId| is_in_time(id) && Some(id) != added && self.serves_the_plan(id);
        Some(match added.filter(|&id| named.is_own && is_this_work(id) && !self.was_moved(file, id)) {
            Some(id) => Fate::Arrived(id),
            None if changes.iter().any(is_change) => Fate::Changed,
            None if changes.iter().any(|&id| is_in_time(id)) => Fate::Touched,
            None => Fate::Untouched,
        })
    }

    /// A file that is gone was still made; one that lies only on another branch is not shipped.
    fn files_meant(&self, named: &'p Named) -> Vec<&'p str> {
        let Past { history, paths, .. } = self.past;
        let was_removed = |file: &&str| {
            self.changes(file)
                .first()
                .is_some_and(|&id| history.kind_of(id, file) == Some(ChangeKind::Deleted))
        };
        let present = paths.present_as(&named.path, self.plan);
        if present.is_empty() {
            paths.ever_as(&named.path).filter(was_removed).min().into_iter().collect()
        } else {
            present
        }
    }

    /// Newest first.
    fn changes(&self, file: &str) -> &'p [CommitId] {
        let changes = self.past.history.touching(file);
        &changes[..changes.partition_point(|&id| id <= self.written)]
    }

    /// Whether the plan names a fair share of what a commit changed, or the commit changed most of what it names.
    /// A repository's first commit also adds
    /// all that the plan took for granted.
    fn serves_the_plan(&self, id: CommitId) -> bool {
        let commit = &self.past.history.commits[id];
        let named = self.named_in.get(&id).copied().unwrap_or(0);
        !commit.parents.is_empty()
            && (named >= 3 && named * 2 >= self.named || commit.code().nth(named * 3).is_none())
    }

    /// Over the months, other work comes to change any file.
    fn is_soon(&self, id: CommitId) -> bool {
        let [start, day] =
            [self.unaccounted.min(self.written), id].map(|id| self.past.history.commits[id].header.date);
        date::days_between(start, day) <= IDLE_DAYS
    }

    /// Whether the commit that added a file took away an older one of its name.
    fn was_moved(&self, file: &str, id: CommitId) -> bool {
        let history = &self.past.history;
        let is_older = |other: &str| {
            self.changes(other).last().is_some_and(|&first| !history.commits[first].adds(other))
        };
        let mut namesakes = self.past.paths.ever_as(path::file_name(file));
        namesakes.any(|other| history.kind_of(id, other) == Some(ChangeKind::Deleted) && is_older(other))
    }
}
