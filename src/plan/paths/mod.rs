//! Every path that the repository has or had, found by the ways in which a plan may spell it.

pub mod names;

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use self::names::plain;
use crate::text::path;

/// Names that say nothing without their folder.
const GENERIC: [&str; 14] = [
    "index", "mod", "main", "lib", "init", "readme", "skill", "page", "route", "layout", "types", "utils",
    "spec", "tasks",
];
/// A module may be one file, or a folder with one of these.
const MODULE_ROOTS: [&str; 3] = ["index", "mod", "init"];
/// Keeps the search for a renamed file linear in a folder of any size.
const MOST_NEIGHBOURS: usize = 300;

#[derive(Debug, Default)]
pub struct Paths {
    /// By the plain form of a file's name and, for a module's root, of its folder's.
    by_name: HashMap<String, Vec<String>>,
    /// By the name of a file's folder, and of the one above. Few runs need it.
    by_folder: OnceLock<HashMap<String, Vec<String>>>,
    present: HashSet<String>,
}

impl Paths {
    pub fn of_tree(names: Vec<String>) -> Self {
        let mut paths = Self::default();
        paths.add_present(names);
        paths
    }

    pub fn add_present(&mut self, names: Vec<String>) {
        for mut name in names {
            // A nested repository is listed as a folder.
            name.truncate(name.trim_end_matches('/').len());
            self.add_former(&name);
            self.present.insert(name);
        }
    }

    pub fn is_present(&self, name: &str) -> bool {
        self.present.contains(name)
    }

    pub fn add_former(&mut self, name: &str) {
        if self.present.contains(name) {
            return;
        }
        self.by_folder.take();
        let own = plain(path::stem(name));
        let of_folder =
            MODULE_ROOTS.contains(&own.as_str()).then(|| plain(path::file_name(path::parent(name))));
        for key in std::iter::once(own).chain(of_folder) {
            self.by_name.entry(key).or_default().push(name.to_owned());
        }
    }

    /// The files in the tree that `claimed` names in `plan`. A path is read from the folder nearest to the
    /// plan that has it, else from any package; a bare name may be anywhere.
    pub fn present_as<'s>(&'s self, claimed: &'s str, plan: &str) -> Vec<&'s str> {
        let mut folders = plan.rmatch_indices('/').map(|(slash, _)| &plan[..slash]).chain([""]);
        let nearest = folders.find_map(|folder| self.present.get(&path::join(folder, claimed)));
        match nearest {
            Some(exact) if claimed.contains('/') => vec![exact],
            _ => self.ever_as(claimed).filter(|name| self.present.contains(*name)).collect(),
        }
    }

    /// The project's own files, now or once, whose path ends in `claimed`.
    pub fn ever_as<'s>(&'s self, claimed: &'s str) -> impl Iterator<Item = &'s str> {
        self.namesakes(claimed)
            .filter(move |name| std::path::Path::new(name).ends_with(claimed) && !names::is_vendored(name))
    }

    /// The other places in which `plan` lies or lay, as when it is copied to an archive and deleted later.
    /// A `tasks.md` is told by its folder, which may have gained a date.
    pub fn copies_of<'s>(&'s self, plan: &'s str) -> impl Iterator<Item = &'s str> {
        let is_told_by_name = names::subject(plan).len() > 2;
        let folder = names::folder(plan);
        self.ever_as(path::file_name(plan))
            .filter(move |other| *other != plan && (is_told_by_name || names::folder(other) == folder))
    }

    /// Whether some file, now or once, is plainly the one that `claimed` means.
    pub fn has_equivalent(&self, claimed: &str) -> bool {
        if self.present.contains(claimed) {
            return true;
        }
        let (stem, folder) = (plain(path::stem(claimed)), names::folder(claimed));
        // Many folders have a `config.go`, but few a `rate_limit.go`.
        let is_told_by_name = !claimed.contains('/') || names::subject(claimed).len() > 1;
        let as_one_file =
            || self.by_name.get(&folder).into_iter().flatten().any(|name| names::is_same_kind(name, claimed));
        self.namesakes(claimed).any(|name| {
            let is_in_its_folder = || [name, path::parent(name)].map(names::folder).contains(&folder);
            names::is_same_kind(name, claimed) && (is_told_by_name || is_in_its_folder())
        }) || (MODULE_ROOTS.contains(&stem.as_str()) && as_one_file())
    }

    /// Whether the tree has a file of that name in any spelling, anywhere.
    pub fn has_namesake(&self, claimed: &str) -> bool {
        names::subject(claimed).len() > 1
            && self.namesakes(claimed).any(|name| self.is_present(name) && names::is_same_kind(name, claimed))
    }

    /// The files that could be `claimed` in another place or under a longer name, if they are new enough:
    /// `run/phase/task.go` for `run/task_phase.go`.
    pub fn lookalikes<'s>(&'s self, claimed: &'s str) -> impl Iterator<Item = &'s str> {
        let is_generic = GENERIC.contains(&plain(path::stem(claimed)).as_str());
        let subject = names::subject(claimed);
        let has_its_words = move |name: &&str| {
            let words = [names::subject(name), names::words(path::file_name(path::parent(name)))].concat();
            // The last word of a long name says only what form the thing took: `Form`, `Modal`.
            let telling = if subject.len() > 2 { &subject[..subject.len() - 1] } else { &subject };
            path::is_test_file(name) == path::is_test_file(claimed)
                && telling.iter().all(|word| words.contains(word))
        };
        self.namesakes(claimed).chain(self.neighbours(claimed).filter(has_its_words)).filter(move |name| {
            !is_generic && names::is_same_kind(name, claimed) && !names::is_vendored(name)
        })
    }

    /// The files in the folder of `claimed` that share a word with it which sets the two apart from their
    /// neighbours: `random_policy.py` for `random_planner.py`. The last of several words says only what form
    /// a thing takes, as in `layout_properties`.
    pub fn relatives<'s>(&'s self, claimed: &'s str) -> impl Iterator<Item = &'s str> {
        let mut subject = names::subject(claimed);
        subject.truncate(subject.len().saturating_sub(1).max(1));
        let is_alike = |name: &&str| {
            names::is_same_kind(name, claimed) && path::is_test_file(name) == path::is_test_file(claimed)
        };
        let neighbours: Vec<_> =
            self.neighbours(claimed).filter(is_alike).map(|name| (name, names::subject(name))).collect();
        subject.into_iter().filter_map(move |word| {
            let mut sharing = neighbours.iter().filter(|(_, words)| words.contains(&word));
            sharing.next().filter(|_| sharing.next().is_none()).map(|&(name, _)| name)
        })
    }

    /// The files right in the folder of `claimed`.
    pub fn beside<'s>(&'s self, claimed: &'s str) -> impl Iterator<Item = &'s str> {
        self.neighbours(claimed).filter(|name| path::parent(name).ends_with(path::parent(claimed)))
    }

    /// Whether the folder in which `claimed` would lie has ever held a file.
    pub fn has_folder_of(&self, claimed: &str) -> bool {
        self.neighbours(claimed).next().is_some()
    }

    /// Whether `claimed` lies inside a submodule, which git lists as one entry.
    pub fn is_in_submodule(&self, claimed: &str) -> bool {
        claimed.match_indices('/').any(|(slash, _)| self.present.contains(&claimed[..slash]))
    }

    fn namesakes(&self, claimed: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.by_name.get(&plain(path::stem(claimed))).into_iter().flatten().map(String::as_str)
    }

    /// The files in the folder of `claimed`, and in those right below it.
    fn neighbours<'s>(&'s self, claimed: &'s str) -> impl Iterator<Item = &'s str> {
        let folder = path::parent(claimed);
        let named_alike = self.by_folder().get(path::file_name(folder)).into_iter().flatten();
        named_alike.take(MOST_NEIGHBOURS).map(String::as_str).filter(move |name| name.contains(folder))
    }

    fn by_folder(&self) -> &HashMap<String, Vec<String>> {
        self.by_folder.get_or_init(|| {
            let mut all: Vec<&String> = self.by_name.values().flatten().collect();
            all.sort_unstable();
            all.dedup();
            let mut by_folder: HashMap<String, Vec<String>> = HashMap::default();
            for name in all {
                for folder in path::parent(name).rsplit('/').take(2) {
                    by_folder.entry(folder.to_owned()).or_default().push(name.clone());
                }
            }
            by_folder
        })
    }
}
