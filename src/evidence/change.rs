//! What a task did to the tree: each file's old and new content, apart from what belongs in no commit.

use super::split::{self, Part};
use super::strays::{self, LARGEST_FILE, Stray};
use crate::plan::list::Task;
use crate::repo::git::status::{Entry, GITLINK, SYMLINK, Status};
use crate::repo::git::{Git, Objects};
use crate::repo::transaction::{Content, Reader};
use crate::text::path;
use crate::{Project, Result};

#[derive(Debug, Default)]
pub struct Change {
    /// By path.
    pub files: Vec<ChangedFile>,
    pub strays: Vec<Stray>,
    /// The submodules that hold work which no commit here could carry.
    pub dirty_submodules: Vec<String>,
}

#[derive(Debug)]
pub struct ChangedFile {
    pub path: String,
    pub is_new: bool,
    /// `None` for a link, a submodule or a very large file, which planc neither reads nor swaps.
    pub sides: Option<Sides>,
    pub part: Part,
}

/// `None` stands for no file.
#[derive(Debug)]
pub struct Sides {
    pub old: Option<Content>,
    pub new: Option<Content>,
}

/// A tree that the change passes through, other than its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mix {
    Old,
    OldTestsNewCode,
    NewTestsOldCode,
}

impl Change {
    /// Of the entries of `status`, those that `is_work` accepts.
    pub fn read(
        project: &Project,
        objects: &Objects,
        status: &Status,
        task: &Task,
        is_work: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let reader = Reader::open(project)?;
        let entries = || status.entries.iter().filter(|(path, _)| is_work(path));
        let added: Vec<&str> =
            entries().filter(|(_, it)| it.old.is_none() && it.is_staged).map(|(path, _)| &**path).collect();
        let forced = if added.is_empty() { Vec::new() } else { Git::at(&project.root).ignored_among(&added) };
        let mut sieve = strays::Sieve::new(project, status, task, forced);
        let mut change = Self::default();
        for (path, entry) in entries() {
            if entry.holds_changes {
                change.dirty_submodules.push(path.clone());
            }
            if let Some(stray) = entry.old.is_none().then(|| sieve.by_name(path, entry)).flatten() {
                change.strays.push(stray);
                continue;
            }
            let sides = sides(project, &reader, objects, path, entry)?;
            if sides.as_ref().is_some_and(Sides::are_equal) {
                continue;
            }
            let [old, new] = sides.as_ref().map_or([None, None], Sides::bytes);
            let part = split::part(path, old, new);
            let file = ChangedFile { path: path.clone(), is_new: entry.old.is_none(), sides, part };
            let added = if let [None, Some(bytes)] = file.bytes() { Some(bytes) } else { None };
            match added.and_then(|bytes| sieve.by_content(path, &file.part, bytes)) {
                Some(stray) => change.strays.push(stray),
                None => change.files.push(file),
            }
        }
        change.count_hooks_as_tests();
        Ok(change)
    }

    /// A new module that only the test runner's settings name is loaded into the runner, and is none of the code.
    fn count_hooks_as_tests(&mut self) {
        let loads = |file: &ChangedFile| split::loaded_modules(file.bytes()[1].unwrap_or_default());
        let settings =
            || self.files.iter().filter(|file| file.touches_tests() && !split::is_test_file(&file.path));
        let loaded: Vec<String> = settings().flat_map(loads).collect();
        let is_a_hook = |file: &ChangedFile| {
            let name = path::stem(&file.path);
            let uses_it = |other: &ChangedFile| {
                other.path != file.path
                    && split::is_module(&other.path)
                    && !split::is_runner_settings(&other.path)
                    && memchr::memmem::find(other.bytes()[1].unwrap_or_default(), name.as_bytes()).is_some()
            };
            file.is_new
                && split::is_module(&file.path)
                && loaded.iter().any(|module| module == name)
                && !self.files.iter().any(uses_it)
        };
        let are_hooks: Vec<bool> = self.files.iter().map(is_a_hook).collect();
        for (file, _) in self.files.iter_mut().zip(are_hooks).filter(|(_, is_a_hook)| *is_a_hook) {
            file.part = Part::Tests;
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    pub fn touches_tests(&self) -> bool {
        self.files.iter().any(ChangedFile::touches_tests)
    }

    pub fn touches_code(&self) -> bool {
        self.files.iter().any(ChangedFile::touches_code)
    }

    /// The files to put in place of the tree's own to make it a mix.
    pub fn swaps_for(&self, mix: Mix) -> Vec<(&str, Option<Content>)> {
        self.files.iter().filter_map(|file| Some((file.path.as_str(), file.content_in(mix)?))).collect()
    }
}

impl ChangedFile {
    /// Its old and its new bytes, where planc read them.
    pub fn bytes(&self) -> [Option<&[u8]>; 2] {
        self.sides.as_ref().map_or([None, None], Sides::bytes)
    }

    pub fn touches_tests(&self) -> bool {
        matches!(self.part, Part::Tests | Part::Both { .. })
    }

    pub fn touches_code(&self) -> bool {
        matches!(self.part, Part::Code | Part::Both { .. })
    }

    /// `None` where the mix has this file as the tree has it. Documents go with the code, as a test may read them.
    fn content_in(&self, mix: Mix) -> Option<Option<Content>> {
        let Sides { old, new } = self.sides.as_ref()?;
        let mode = new.as_ref().or(old.as_ref())?.mode;
        match (&self.part, mix) {
            (Part::Both { old_tests_new_code: bytes, .. }, Mix::OldTestsNewCode)
            | (Part::Both { new_tests_old_code: bytes, .. }, Mix::NewTestsOldCode) => {
                Some(Some(Content::new(bytes.clone(), mode)))
            }
            (Part::Tests, Mix::NewTestsOldCode) | (Part::Code | Part::Document, Mix::OldTestsNewCode) => None,
            _ => Some(old.clone()),
        }
    }
}

impl Sides {
    fn bytes(&self) -> [Option<&[u8]>; 2] {
        [&self.old, &self.new].map(|side| side.as_ref().map(|content| &content.bytes[..]))
    }

    /// As git sees them: of a mode, it keeps only whether the file can be run.
    fn are_equal(&self) -> bool {
        let [old, new] =
            [&self.old, &self.new].map(|side| side.as_ref().map(|it| (&it.bytes, it.is_executable())));
        old == new
    }
}

fn sides(
    project: &Project,
    reader: &Reader,
    objects: &Objects,
    path: &str,
    entry: &Entry,
) -> Result<Option<Sides>> {
    let is_plain = match project.path(path).symlink_metadata() {
        Ok(found) => found.is_file() && found.len() <= LARGEST_FILE && !found.permissions().readonly(),
        Err(cause) => cause.kind() == std::io::ErrorKind::NotFound,
    };
    if !is_plain {
        return Ok(None);
    }
    let new = if entry.is_staged_deletion { None } else { reader.read(path)? };
    let old = match &entry.old {
        None => None,
        Some((_, SYMLINK | GITLINK)) => return Ok(None),
        Some((id, mode)) => {
            let Some(stored) = objects.read(id, LARGEST_FILE)? else {
                return Ok(None);
            };
            // Asking git costs a process, so it is asked only where it may have converted the file.
            let may_be_converted = new.as_ref().is_some_and(|it| it.bytes.contains(&b'\r'))
                || project
                    .path(path)
                    .ancestors()
                    .skip(1)
                    .any(|folder| folder.join(".gitattributes").exists());
            let from_top = format!("{}{path}", objects.prefix);
            let bytes =
                if may_be_converted { Git::at(&project.root).as_checked_out(id, &from_top)? } else { stored };
            Some(Content::new(bytes, Some(mode & 0o777)))
        }
    };
    Ok(Some(Sides { old, new }))
}
