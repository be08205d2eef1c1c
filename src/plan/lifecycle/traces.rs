//! Holds the files that a plan's open tasks name against what was committed since it was written.
//! A file that a plan named before it existed, and that then arrived, is its work in any language.

use std::mem::discriminant;

use foldhash::{HashMap, HashSet};

use super::{IDLE_DAYS, Past, Signs};
use crate::plan::audit;
use crate::plan::history::{ChangeKind, CommitId, Lineage, Origin};
use crate::plan::tasks::{Intent, Scope, TaskPlan};
use crate::text::{Span, date, path};

/// An open task whose new files are all committed.
#[derive(Debug, Clone)]
pub struct Committed {
    pub task: String,
    pub span: Span,
    pub files: Vec<String>,
}

/// The files that one open task names.
#[derive(Debug)]
pub(super) struct Promise {
    task: String,
    files: Vec<Named>,
}

#[derive(Debug)]
struct Named {
    path: String,
    span: Span,
    intent: Intent,
    /// No ticked task names it, nor any earlier one, so its arrival speaks for this task.
    is_own: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Arrived(CommitId),
    Changed,
    Untouched,
    Absent,
}

#[derive(Debug, Default)]
pub(super) struct Traces {
    pub last_work: Option<CommitId>,
    /// Every open task that names files has left its trace, and most name some.
    pub is_all_done: bool,
    pub is_mostly_done: bool,
    pub committed: Vec<Committed>,
}

/// Where the tasks name no file and none is ticked, the whole text counts as one task.
pub(super) fn promises(plan: &TaskPlan<'_>) -> Vec<Promise> {
    let (open, done): (Vec<_>, Vec<_>) = plan.units.iter().partition(|unit| !plan.is_done(unit));
    let spans = done.iter().flat_map(|unit| &unit.scope).map(|blocks| plan.outline.span_of(blocks.clone()));
    let mut seen: HashSet<&str> =
        spans.flat_map(|span| plan.outline.paths(span)).map(|(_, file)| file).collect();
    seen.extend(seen.iter().map(|file| path::file_name(file)).collect::<Vec<_>>());
    let mut promise = |task: &str, scope: &Scope| {
        let mut here = HashSet::default();
        let mentions =
            plan.mentions(scope).into_iter().filter(|it| audit::is_one_file(it.path) && here.insert(it.path));
        let named = mentions.map(|it| {
            let is_own = seen.insert(it.path);
            // A later task may call the file by its bare name.
            seen.insert(path::file_name(it.path));
            Named { path: it.path.to_owned(), span: it.span, intent: it.intent, is_own }
        });
        Promise { task: task.to_owned(), files: named.collect() }
    };
    let promises: Vec<Promise> = open.iter().map(|unit| promise(&unit.id, &unit.scope)).collect();
    if plan.done_count() == 0 && promises.iter().all(|promise| promise.files.is_empty()) {
        return vec![promise("", &vec![plan.outline.all()])];
    }
    promises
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
        let unaccounted = last_edit.filter(|_| signs.has_ticks).unwrap_or(written + 1);
        let mut since = Since { past, plan: &signs.path, written, unaccounted, named_in: HashMap::default() };
        let named = signs.promises.iter().flat_map(|promise| &promise.files);
        let files: HashSet<&str> = named.flat_map(|named| since.files_meant(named)).collect();
        for &id in files.into_iter().flat_map(|file| since.changes(file)).collect::<Vec<_>>() {
            *since.named_in.entry(id).or_default() += 1;
        }

        let [mut arrived, mut worked, mut waiting] = [0; 3];
        for promise in &signs.promises {
            let fates: Vec<_> =
                promise.files.iter().filter_map(|file| Some((file, since.fate(file)?))).collect();
            let count = |wanted: Fate| {
                fates.iter().filter(|(_, fate)| discriminant(fate) == discriminant(&wanted)).count()
            };
            let [new, changed, untouched, absent] =
                [Fate::Arrived(0), Fate::Changed, Fate::Untouched, Fate::Absent].map(count);
            if new > absent && (new + changed) * 3 >= untouched {
                arrived += 1;
            } else if absent == 0 && changed > 0 && changed >= untouched {
                worked += 1;
            } else if !fates.is_empty() {
                waiting += 1;
            }
            traces.note_creations(promise, &fates);
        }
        // A task that names no file may still be to do. An owner who ticks would have ticked the others.
        let (traced, tasks) = (arrived + worked, signs.promises.len());
        traces.is_all_done =
            arrived > 0 && waiting == 0 && (traced == tasks || !signs.has_ticks && traced * 2 > tasks);
        traces.is_mostly_done = traced > 0 && traced >= waiting * 2 && traced * 4 >= tasks;
        traces
    }

    fn note_creations(&mut self, promise: &Promise, fates: &[(&Named, Fate)]) {
        let created: Vec<_> =
            fates.iter().filter(|(file, _)| file.intent == Intent::Creates && file.is_own).collect();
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

impl<'p> Since<'p> {
    /// `None` for a name that may mean several files or none in particular, or one of the plan's own documents.
    fn fate(&self, named: &'p Named) -> Option<Fate> {
        let Past { history, paths, .. } = self.past;
        let file = match self.files_meant(named)[..] {
            [] => {
                let is_promised = named.intent == Intent::Creates
                    || named.intent != Intent::Deletes && named.path.contains('/');
                return (is_promised && !paths.has_namesake(&named.path)).then_some(Fate::Absent);
            }
            [file] if !(path::is_markdown(file) && path::parent(file) == path::parent(self.plan)) => file,
            _ => return None,
        };
        let changes = self.changes(file);
        let added = changes.last().copied().filter(|&id| history.commits[id].adds(file));
        let is_this_work = |id: CommitId| named.intent == Intent::Creates || self.serves_the_plan(id);
        let is_change = |&id: &CommitId| {
            id < self.unaccounted && Some(id) != added && self.serves_the_plan(id) && self.is_soon(id)
        };
        Some(match added.filter(|&id| named.is_own && is_this_work(id) && !self.was_moved(file, id)) {
            Some(id) => Fate::Arrived(id),
            None if changes.iter().any(is_change) => Fate::Changed,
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

    /// Whether the plan names a fair share of what a commit changed. A repository's first commit also adds
    /// all that the plan took for granted.
    fn serves_the_plan(&self, id: CommitId) -> bool {
        let commit = &self.past.history.commits[id];
        let named = self.named_in.get(&id).copied().unwrap_or(0);
        let changed = || commit.changes.iter().filter(|change| !path::is_markdown(&change.path)).count();
        commit.parents > 0 && named * 3 >= changed()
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
