//! Finds the files that use a definition which a step changed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use foldhash::HashSet;
use rayon::prelude::*;

use crate::Project;
use crate::repo::{files, git::Git};
use crate::text::definition::{self, is_identifier_byte};
use crate::text::order::OrderBy;

/// Names that every file has, whatever it uses.
const COMMON: [&str; 12] =
    ["main", "new", "init", "__init__", "test", "run", "get", "set", "default", "fmt", "from", "index"];

/// Reading every file of a large repository would take several times as long as the review itself.
const MOST_READ: usize = 3_000;

/// This is advice, so it is empty where git cannot say.
pub(super) fn find(project: &Project, base: &str, paths: &[&str]) -> Vec<String> {
    let git = Git::at(&project.root);
    let sources: Vec<&str> =
        paths.iter().copied().filter(|path| definition::language(path).is_some()).collect();
    let earlier = git.read_files(base, &sources).unwrap_or_default();
    let mut names = BTreeSet::new();
    let mut present = Vec::new();
    for (path, old) in sources.iter().zip(&earlier) {
        let is_read = files::read_source_into(&project.path(path), &mut present);
        if let Some(old) = old.as_deref().filter(|_| is_read || !project.path(path).exists()) {
            names.extend(definition::changed(old, &String::from_utf8_lossy(&present)));
        }
    }
    names.retain(|name| name.len() > 2 && !COMMON.contains(name));
    let finder = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(&names);
    let Some(finder) = finder.ok().filter(|_| !names.is_empty()) else {
        return Vec::new();
    };
    let languages: BTreeSet<_> = sources.iter().map(|path| definition::language(path)).collect();
    let uses_one = |buffer: &mut Vec<u8>, name: String| {
        let is_read = files::read_source_into(&project.path(&name), buffer);
        let is_word = |found: aho_corasick::Match| {
            let [before, after] = [found.start().checked_sub(1), Some(found.end())]
                .map(|at| at.and_then(|at| buffer.get(at)).is_some_and(|&byte| is_identifier_byte(byte)));
            !before && !after
        };
        (is_read && finder.find_overlapping_iter(&*buffer).any(is_word)).then_some(name)
    };
    let mut candidates = git.tracked_files().unwrap_or_default();
    candidates.retain(|name| languages.contains(&definition::language(name)));
    nearest(candidates, &sources).into_par_iter().map_init(Vec::new, uses_one).flatten_iter().collect()
}

/// Those that share the deepest folder with a changed file, in order of name.
fn nearest(mut candidates: Vec<String>, changed: &[&str]) -> Vec<String> {
    fn folders(name: &str) -> impl Iterator<Item = &str> {
        name.match_indices('/').map(|(at, _)| &name[..at])
    }
    if candidates.len() > MOST_READ {
        let near: HashSet<&str> = changed.iter().flat_map(|name| folders(name)).collect();
        candidates.order_by(|name| Reverse(folders(name).take_while(|it| near.contains(it)).count()));
        candidates.truncate(MOST_READ);
        candidates.sort_unstable();
    }
    candidates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_repository_keeps_the_neighbours() {
        let mut names: Vec<String> = (0..MOST_READ).map(|index| format!("a/{index}.rs")).collect();
        names.push("z/y/neighbour.rs".to_owned());
        let kept = nearest(names, &["z/y/changed.rs"]);
        assert_eq!((kept.len(), kept.last().unwrap().as_str()), (MOST_READ, "z/y/neighbour.rs"));
    }
}
