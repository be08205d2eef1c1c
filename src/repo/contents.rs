//! Searches the files of the working tree for many names at once.

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::files;
use super::project::Project;
use crate::plan::paths::names;

/// Finds names in any of their spellings.
#[derive(Debug)]
pub struct NameFinder<'n> {
    searcher: AhoCorasick,
    /// The name behind each of the searcher's patterns.
    names: Vec<&'n str>,
}

impl<'n> NameFinder<'n> {
    /// `None` where there is nothing to seek.
    pub fn new(sought: impl Iterator<Item = &'n str>) -> Option<Self> {
        let sought: HashSet<&str> = sought.collect();
        let spelt =
            sought.into_iter().flat_map(|name| names::spellings(name).into_iter().map(move |it| (name, it)));
        let (names, patterns): (Vec<&str>, Vec<String>) = spelt.unzip();
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(patterns).ok()?;
        (!names.is_empty()).then_some(Self { searcher, names })
    }

    /// Each name as often as `content` has it.
    pub fn in_text(&self, content: &[u8]) -> impl Iterator<Item = &'n str> {
        self.searcher.find_overlapping_iter(content).map(|found| self.names[found.pattern()])
    }

    /// For each name, the files that hold it or have it in their path, in the order of `files`.
    pub fn in_files(&self, project: &Project, files: &[&str]) -> HashMap<String, Vec<String>> {
        let search = |content: &mut Vec<u8>, file: &&str| {
            let is_text = read_own_file(project, file, content);
            let content = if is_text { &content[..] } else { &[] };
            self.in_text(content).chain(self.in_text(file.as_bytes())).collect::<HashSet<&str>>()
        };
        let found: Vec<HashSet<&str>> = files.par_iter().map_init(Vec::new, search).collect();
        let mut holders: HashMap<String, Vec<String>> = HashMap::default();
        for (file, names) in files.iter().zip(found) {
            names
                .into_iter()
                .for_each(|name| holders.entry(name.to_owned()).or_default().push((*file).to_owned()));
        }
        holders
    }
}

/// Reads source text, and follows no link, which could lead out of the project or to a device.
pub fn read_own_file(project: &Project, name: &str, content: &mut Vec<u8>) -> bool {
    let path = project.path(name);
    path.symlink_metadata().is_ok_and(|it| it.is_file()) && files::read_source_into(&path, content)
}
