//! Tells what lies in a tree but belongs in no commit: secrets, dependencies, caches and very large files.

use foldhash::HashMap;
use memchr::memmem;

use super::split::{Part, is_test_file};
use crate::Project;
use crate::plan::list::{Task, is_meant};
use crate::repo::files;
use crate::repo::git::status::{Entry, Status};
use crate::text::list::List;
use crate::text::path;

/// Hosts refuse files of some 100 MB, and history keeps every one for good.
pub const LARGEST_FILE: u64 = 20 << 20;

/// A folder that holds one of these says itself that a tool filled it.
const MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
const TOOL_FOLDERS: List = List(
    "node_modules, __pycache__, .venv, .tox, .gradle, .next, .terraform, .nyc_output, .turbo, .hypothesis",
);
const SECRET_NAMES: [&str; 7] =
    ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", ".netrc", ".pypirc", ".git-credentials"];
const SECRET_EXTENSIONS: [&str; 5] = ["env", "p12", "pfx", "jks", "keystore"];
const LITTER_EXTENSIONS: [&str; 7] = ["log", "pyc", "orig", "rej", "swp", "bak", "DS_Store"];

/// A new file, or a folder of them, that is left out.
#[derive(Debug, Clone)]
pub struct Stray {
    pub path: String,
    /// The file, or the folder that makes it a stray.
    pub shown_as: String,
    pub reason: &'static str,
}

/// Sorts the new files of one change. What the task says it creates or changes is kept.
pub struct Sieve<'a> {
    project: &'a Project,
    status: &'a Status,
    task: &'a Task,
    /// Files that were staged in spite of an ignore rule.
    forced: Vec<String>,
    is_tool_folder: HashMap<String, bool>,
}

impl<'a> Sieve<'a> {
    pub fn new(project: &'a Project, status: &'a Status, task: &'a Task, mut forced: Vec<String>) -> Self {
        forced.sort_unstable();
        Self { project, status, task, forced, is_tool_folder: HashMap::default() }
    }

    pub fn by_name(&mut self, path: &str, entry: &Entry) -> Option<Stray> {
        if self.forced.binary_search_by(|other| other.as_str().cmp(path)).is_ok() {
            return (!self.task.asks_to_track(path)).then(|| stray(path, path, "git ignores it"));
        }
        let tool_folder = path::with_folders(path).find(|folder| self.is_tool_folder(folder));
        let is_large = || self.project.path(path).metadata().is_ok_and(|it| it.len() > LARGEST_FILE);
        let (shown_as, reason) = match tool_folder {
            Some(folder) => (folder, "it holds dependencies or a cache"),
            None if entry.is_repository
                && !(entry.is_staged && self.status.entries.contains_key(".gitmodules")) =>
            {
                (path, "it is a repository of its own")
            }
            None if is_named_as_secret(path) => (path, "it may hold secrets"),
            None if LITTER_EXTENSIONS.contains(&path::extension(path)) && !is_test_file(path) => {
                (path, "it is a log or a tool's leftover")
            }
            None if is_large() => (path, "it is over 20 MB"),
            None => return None,
        };
        (!self.is_asked_for(shown_as)).then(|| stray(path, shown_as, reason))
    }

    /// Code that holds a secret cannot be left out, so [`super::objection`] deals with that.
    pub fn by_content(&self, path: &str, part: &Part, bytes: &[u8]) -> Option<Stray> {
        let is_copied = |other: &String| {
            is_named_as_secret(other)
                && !bytes.is_empty()
                && files::read_bytes(&self.project.path(other), bytes.len() as u64)
                    .is_ok_and(|it| it == bytes)
        };
        let is_bare_key = bytes.trim_ascii_start().starts_with(b"-----BEGIN") && private_keys(bytes) > 0;
        let is_secret = (is_bare_key && !matches!(part, Part::Tests))
            || self.status.ignored.iter().chain(&self.forced).any(is_copied);
        (is_secret && !self.is_asked_for(path)).then(|| stray(path, path, "it holds secrets"))
    }

    fn is_tool_folder(&mut self, folder: &str) -> bool {
        *self.is_tool_folder.entry(folder.to_owned()).or_insert_with(|| is_tool_folder(self.project, folder))
    }

    /// Naming a folder above it is not enough.
    fn is_asked_for(&self, path: &str) -> bool {
        let names_it = |named: &String| is_meant(named, path) && !is_meant(named, path::parent(path));
        self.task.files_to_change.iter().any(names_it) || self.task.asks_to_track(path)
    }
}

pub fn is_tool_folder(project: &Project, folder: &str) -> bool {
    let name = path::file_name(folder);
    let is_named_so = TOOL_FOLDERS.has(name) || name.ends_with(".egg-info");
    // Tests keep small fake packages as fixtures.
    let is_fixture = name == "node_modules" && is_test_file(&path::join(path::parent(folder), "x"));
    (is_named_so && !is_fixture) || MARKERS.iter().any(|marker| project.path(folder).join(marker).exists())
}

fn stray(path: &str, shown_as: &str, reason: &'static str) -> Stray {
    Stray { path: path.to_owned(), shown_as: shown_as.to_owned(), reason }
}

pub fn is_named_as_secret(path: &str) -> bool {
    let (name, extension) = (path::file_name(path), path::extension(path));
    let is_sample = ["example", "sample", "template", "dist"].iter().any(|word| name.contains(word));
    !is_sample
        && (name.starts_with(".env.")
            || SECRET_NAMES.contains(&name)
            || SECRET_EXTENSIONS.contains(&extension))
}

/// Code that merely reads keys has the header without the key.
pub(super) fn private_keys(bytes: &[u8]) -> usize {
    let has_body = |&at: &usize| {
        let mut runs = bytes[at..bytes.len().min(at + 300)]
            .split(|it| !it.is_ascii_alphanumeric() && !b"+/".contains(it));
        runs.any(|run| run.len() >= 40)
    };
    memmem::find_iter(bytes, b"PRIVATE KEY-----").filter(has_body).count()
}
