//! Makes a plan's changes in memory. A dry run looks at the result; an apply commits it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::records::Records;
use crate::plan::edits::{Change, EditPlan, Effect, Fingerprint, Owner, Problem, Target};
use crate::repo::git::Git;
use crate::repo::transaction::{self, Content, Reader, Replacement};
use crate::{Error, Project, Result};

/// Past this size, a file's earlier versions would take too much memory.
const LARGEST_LOOKED_UP: usize = 2 << 20;

/// Which file each change of a plan goes to.
#[derive(Debug)]
pub struct Routes<'p> {
    pub(super) plan: &'p EditPlan,
    /// Each file once, however the plan spells it, with its changes in order.
    files: IndexMap<String, Vec<&'p Change>>,
    /// By task and change: the file, and the change's place among that file's.
    places: HashMap<usize, Vec<Result<(usize, usize)>>>,
    /// False for some tasks of a plan, which was held against the files as a whole before.
    is_whole: bool,
}

#[derive(Debug)]
pub struct Staging<'p> {
    project: &'p Project,
    routes: &'p Routes<'p>,
    reader: Reader,
    records: Records,
    files: BTreeMap<usize, Staged<'p>>,
}

#[derive(Debug)]
struct Staged<'p> {
    old: Option<Content>,
    target: Target<'p>,
    is_edited: bool,
}

#[derive(Debug, Default)]
pub struct TaskEffect {
    /// The files that it changed.
    pub files: Vec<String>,
    /// How many of its changes were there already.
    pub already_applied: usize,
    pub problems: Vec<Problem>,
}

impl TaskEffect {
    /// Whether every change was made just now. Any other answer needs the whole plan behind it.
    pub fn is_all_new(&self) -> bool {
        self.already_applied == 0 && self.problems.is_empty()
    }
}

impl<'p> Routes<'p> {
    pub fn new(project: &Project, plan: &'p EditPlan) -> Self {
        Self { is_whole: true, ..Self::of_tasks(project, plan, &plan.order) }
    }

    /// As if the plan had only these tasks.
    pub fn of_tasks(project: &Project, plan: &'p EditPlan, tasks: &[usize]) -> Self {
        let mut routes = Self { plan, files: IndexMap::new(), places: HashMap::default(), is_whole: false };
        let mut by_spelling: HashMap<&str, Result<usize>> = HashMap::default();
        for &task in tasks {
            for change in plan.tasks[task].automatic_changes() {
                let file = by_spelling.entry(&change.file).or_insert_with(|| {
                    match transaction::resolve(&project.root, &change.file)? {
                        _ if change.file.ends_with('/') => Err(Error::refused("the path names a folder")),
                        name if name.split('/').next() == Some(transaction::STATE_FOLDER) => {
                            Err(Error::refused("the path enters planc's own folder"))
                        }
                        name => {
                            let entry = routes.files.entry(name);
                            let file = entry.index();
                            entry.or_default();
                            Ok(file)
                        }
                    }
                });
                routes.places.entry(task).or_default().push(file.clone().map(|file| {
                    routes.files[file].push(change);
                    (file, routes.files[file].len() - 1)
                }));
            }
        }
        routes
    }
}

impl<'p> Staging<'p> {
    pub fn new(project: &'p Project, routes: &'p Routes<'p>) -> Result<Self> {
        Ok(Self {
            project,
            routes,
            reader: Reader::open(project)?,
            records: Records::default(),
            files: BTreeMap::new(),
        })
    }

    /// Makes every change of a task that can be made.
    pub fn apply(&mut self, task: usize) -> TaskEffect {
        let routes = self.routes;
        let mut effect = TaskEffect::default();
        for (change, place) in routes.plan.tasks[task].changes.iter().zip(routes.places(task)) {
            match place.clone().and_then(|(file, index)| Ok((file, self.apply_change(file, index)?))) {
                Ok((_, Effect::AlreadyApplied)) => effect.already_applied += 1,
                Ok((file, Effect::Applied)) => effect.files.push(routes.name(file).to_owned()),
                Err(mut error) => {
                    let place = error
                        .path
                        .take()
                        .filter(|path| transaction::is_state(path))
                        .unwrap_or_else(|| change.file.clone());
                    error.message = format!("{}: {place}: {}", routes.plan.tasks[task].id, error.message);
                    effect.problems.push(Problem {
                        error: error.in_file(&routes.plan.path).at_line(change.line),
                        span: change.span,
                    });
                }
            }
        }
        effect.files.sort_unstable();
        effect.files.dedup();
        effect
    }

    pub fn is_applied(&mut self, task: usize) -> bool {
        let places = self.routes.places(task);
        places.iter().all(|place| {
            place.as_ref().is_ok_and(|&(file, index)| {
                self.load(file).is_ok_and(|staged| staged.target.is_applied(index))
            })
        })
    }

    /// Whether its acceptance commands, as they are now, have passed since its changes were made.
    pub fn has_passed(&mut self, task: usize) -> bool {
        let (routes, mut passes) = (self.routes, Vec::new());
        let (owner, key) = (Owner::at(&routes.plan.path), routes.plan.tasks[task].acceptance_key());
        for (file, change) in routes.changes(task) {
            let record = self.load(file).ok().and_then(|it| owner.record_of(change, &mut it.target.records));
            passes.extend(record.map(|record| record.passed.as_ref() == Some(&key)));
        }
        !passes.is_empty() && !passes.contains(&false)
    }

    /// The files of a task's changes, as they are now. `None` where one is missing or cannot be read.
    pub fn fingerprints(&mut self, task: usize) -> Option<Vec<Fingerprint>> {
        let places = self.routes.places(task).iter();
        places.map(|place| self.load(place.as_ref().ok()?.0).ok()?.target.fingerprint()).collect()
    }

    /// The edited files, then their records.
    pub fn into_replacements(mut self) -> Vec<Replacement> {
        let mut replacements = Vec::new();
        for (file, Staged { old, target, .. }) in
            self.files.into_iter().filter(|(_, staged)| staged.is_edited)
        {
            let path = self.routes.name(file).to_owned();
            self.records.set(&path, &target.records);
            let new = target.content.map(|bytes| Content::new(bytes, old.as_ref().and_then(|old| old.mode)));
            replacements.push(Replacement { path, old, new });
        }
        replacements.extend(self.records.into_replacements());
        replacements
    }

    fn apply_change(&mut self, file: usize, index: usize) -> Result<Effect> {
        let staged = self.load(file)?;
        let effect = staged.target.apply(index)?;
        if effect == Effect::Applied {
            staged.is_edited = true;
            staged.old.iter().try_for_each(Content::check_writable)?;
        }
        Ok(effect)
    }

    fn load(&mut self, file: usize) -> Result<&mut Staged<'p>> {
        let routes = self.routes;
        Ok(match self.files.entry(file) {
            Entry::Occupied(staged) => staged.into_mut(),
            Entry::Vacant(place) => {
                let name = routes.name(file);
                let mut old = self.reader.read(name)?;
                let mut folders = name.match_indices('/').map(|(slash, _)| &name[..slash]);
                if let Some(folder) = folders.find(|&it| old.is_none() && routes.files.contains_key(it)) {
                    return Err(Error::refused(format!("the plan also uses {folder} as a file")));
                }
                let records = self.records.of(&self.reader, name)?;
                // Examining the file may copy it, so the copy that is kept is made afterwards.
                let content = old.as_mut().map(|old| std::mem::take(&mut old.bytes));
                let is_small = content.as_ref().is_some_and(|it| it.len() <= LARGEST_LOOKED_UP);
                let mut target =
                    Target::new(content, records, Owner::at(&routes.plan.path), &routes.files[file]);
                if routes.is_whole {
                    let is_known = is_small && self.project.is_in_git();
                    let git = is_known.then(|| Git::at(&self.project.root));
                    target.cross_check(|| git.map(|git| git.versions(name)).unwrap_or_default());
                }
                if let Some((old, content)) = old.as_mut().zip(target.content.as_ref()) {
                    old.bytes.clone_from(content);
                }
                place.insert(Staged { old, target, is_edited: false })
            }
        })
    }
}

impl<'p> Routes<'p> {
    /// Each change of a task, after the index of its file.
    pub(super) fn changes(&self, task: usize) -> impl Iterator<Item = (usize, &'p Change)> {
        self.places(task).iter().flatten().map(|&(file, index)| (file, self.files[file][index]))
    }

    /// The plan's files, by their indexes.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    fn places(&self, task: usize) -> &[Result<(usize, usize)>] {
        self.places.get(&task).map_or(&[], Vec::as_slice)
    }

    pub(super) fn name(&self, file: usize) -> &str {
        self.files.get_index(file).map_or("", |(name, _)| name)
    }
}
