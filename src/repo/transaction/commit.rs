//! The steps of a commit, in the order that makes each safe to interrupt.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use cap_std::fs::{File, OpenOptions};
use rayon::prelude::*;

use super::{Content, Journal, Replacement, STATE_FOLDER, Writer};
use crate::repo::platform;
use crate::text::path;
use crate::{Error, Result};

pub(super) const JOURNAL: &str = ".planc/journal";
const JOURNAL_DRAFT: &str = ".planc/journal.tmp";
const IGNORE_FILE: &str = ".planc/.gitignore";

/// Below this many files, starting threads costs more than waiting for the disk in turn.
const FILES_WORTH_THREADS: usize = 8;

/// Called before each step that writes, so that tests can make any of them fail.
pub(super) type BeforeStep<'a> = &'a (dyn Fn() -> io::Result<()> + Sync);

impl Writer {
    /// Makes every replacement, or none.
    pub fn commit(&self, replacements: &[Replacement]) -> Result<()> {
        self.commit_stepwise(replacements, None, &|| Ok(()))
    }

    /// Also keeps the journal as `record`, from which the commit can be undone.
    pub fn commit_keeping(&self, replacements: &[Replacement], record: &str) -> Result<()> {
        self.commit_stepwise(replacements, Some(record), &|| Ok(()))
    }

    /// Replaces one file. A single rename is atomic, so this needs no journal and no state folder.
    pub fn write(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let replacement = self.replacement(name, bytes)?;
        if !replacement.changes_something() {
            return Ok(());
        }
        replacement.check_writable()?;
        self.put(&replacement.path, replacement.new.as_ref(), File::sync_all)
    }

    /// Replaces or removes a file that can be made again, without waiting for the disk.
    pub fn write_derived(&self, name: &str, content: Option<&Content>) -> Result<()> {
        self.put(&super::resolve(&self.root, name)?, content, |_| Ok(()))
    }

    /// An empty file in planc's own folder, to be written bit by bit.
    pub fn start_log(&self, name: &str) -> Result<std::fs::File> {
        let path = super::resolve(&self.root, name)?;
        let start = || {
            self.make_state_folder()?;
            self.folder.create_dir_all(path::parent(&path))?;
            self.create(&path)
        };
        start().map(File::into_std).map_err(|cause| Error::io("write the file", &cause).in_file(name))
    }

    pub(super) fn put(
        &self,
        target: &str,
        content: Option<&Content>,
        settle: fn(&File) -> io::Result<()>,
    ) -> Result<()> {
        let draft = draft_name(target, 0);
        let put = || {
            if let Some(content) = content {
                if super::is_state(target) {
                    self.make_state_folder()?;
                }
                self.folder.create_dir_all(path::parent(target))?;
                settle(&self.write_draft(&draft, target, content)?)?;
            }
            self.swap_in(&draft, target, content)
        };
        put().map_err(|cause| {
            let _ = self.folder.remove_file(&draft);
            Error::io("write the file", &cause).in_file(target)
        })
    }

    pub(super) fn commit_stepwise(
        &self,
        all: &[Replacement],
        record: Option<&str>,
        before_step: BeforeStep<'_>,
    ) -> Result<()> {
        let replacements: Vec<&Replacement> =
            all.iter().filter(|replacement| replacement.changes_something()).collect();
        if replacements.is_empty() {
            return Ok(());
        }
        replacements.iter().try_for_each(|replacement| replacement.check_writable())?;
        let folders = self.missing_folders(&replacements);
        if let Err(cause) = self.write_journal(&replacements, &folders, before_step) {
            let _ = self.folder.remove_file(JOURNAL_DRAFT);
            return Err(Error::io("write the journal", &cause).in_file(JOURNAL).hint("No file was changed."));
        }
        self.replace_all(&replacements, &folders, record, before_step).map_err(|error| match self.recover() {
            Ok(_) => error.hint("No file was changed."),
            Err(_) => error.hint("Fix the cause and run planc again: it will first take this change back."),
        })
    }

    fn write_journal(
        &self,
        replacements: &[&Replacement],
        folders: &[String],
        before_step: BeforeStep<'_>,
    ) -> io::Result<()> {
        before_step()?;
        self.make_state_folder()?;
        let file = self.create(JOURNAL_DRAFT)?;
        // It holds copies of files that others may not be allowed to read.
        platform::set_mode(&file, 0o600)?;
        let mut out = BufWriter::with_capacity(1 << 16, file);
        Journal::write(&mut out, replacements, folders)?;
        out.into_inner()?.sync_all()?;
        before_step()?;
        self.folder.rename(JOURNAL_DRAFT, &self.folder, JOURNAL)?;
        self.sync_folder(STATE_FOLDER)
    }

    fn replace_all(
        &self,
        replacements: &[&Replacement],
        folders: &[String],
        record: Option<&str>,
        before_step: BeforeStep<'_>,
    ) -> Result<()> {
        let step = |name: &str, action: &dyn Fn() -> io::Result<()>| {
            before_step().and_then(|()| action()).map_err(|cause| Error::io("write", &cause).in_file(name))
        };
        for folder in folders.iter().map(String::as_str).chain(record.map(path::parent)) {
            step(folder, &|| self.folder.create_dir_all(folder))?;
        }
        for_each(replacements, |index, Replacement { path, new, .. }| match new {
            Some(content) => {
                step(path, &|| self.write_draft(&draft_name(path, index), path, content)?.sync_all())
            }
            None => Ok(()),
        })?;
        replacements.iter().try_for_each(|replacement| self.check_unchanged(replacement))?;
        for (index, Replacement { path, new, .. }) in replacements.iter().enumerate() {
            step(path, &|| self.swap_in(&draft_name(path, index), path, new.as_ref()))?;
        }
        let changed = replacements.iter().map(|replacement| &replacement.path).chain(folders);
        let parents: Vec<&str> =
            changed.map(|name| path::parent(name)).collect::<BTreeSet<_>>().into_iter().collect();
        for_each(&parents, |_, folder| step(folder, &|| self.sync_folder(folder)))?;
        step(JOURNAL, &|| match record {
            Some(record) => self.folder.rename(JOURNAL, &self.folder, record),
            None => self.folder.remove_file(JOURNAL),
        })?;
        // The commit stands now; should this fail, a power cut could at worst take it back whole.
        let _ = self.sync_folder(STATE_FOLDER);
        Ok(())
    }

    /// Editors do not take planc's lock.
    fn check_unchanged(&self, replacement: &Replacement) -> Result<()> {
        let now = self
            .folder
            .metadata(&replacement.path)
            .ok()
            .map(|metadata| (metadata.len(), super::modified(&metadata)));
        if now == replacement.old.as_ref().map(|old| (old.bytes.len() as u64, old.modified)) {
            return Ok(());
        }
        Err(Error::refused("another program changed the file while planc was working on it")
            .in_file(&replacement.path))
    }

    fn missing_folders(&self, replacements: &[&Replacement]) -> Vec<String> {
        let new_files = replacements.iter().filter(|replacement| replacement.old.is_none());
        let ancestors =
            new_files.flat_map(|new| new.path.match_indices('/').map(|(slash, _)| &new.path[..slash]));
        let distinct: BTreeSet<&str> = ancestors.filter(|&folder| folder != STATE_FOLDER).collect();
        distinct.into_iter().filter(|folder| !self.folder.exists(folder)).map(str::to_owned).collect()
    }

    pub(super) fn make_state_folder(&self) -> io::Result<()> {
        if self.folder.metadata(IGNORE_FILE).is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(());
        }
        self.folder.create_dir_all(STATE_FOLDER)?;
        self.create(IGNORE_FILE)?.write_all(b"*\n")
    }

    fn write_draft(&self, draft: &str, target: &str, content: &Content) -> io::Result<File> {
        let mut file = self.create(draft)?;
        if let Some(mode) = content.mode {
            if let Ok(original) = self.folder.metadata(target) {
                platform::keep_owner(&file, &original);
            }
            platform::set_mode(&file, mode)?;
        }
        file.write_all(&content.bytes)?;
        Ok(file)
    }

    /// Never writes through whatever already has the name, which could be a link.
    fn create(&self, name: &str) -> io::Result<File> {
        let create = || self.folder.open_with(name, OpenOptions::new().write(true).create_new(true));
        match create() {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                self.folder.remove_file(name).and_then(|()| create())
            }
            other => other,
        }
    }

    fn swap_in(&self, draft: &str, target: &str, content: Option<&Content>) -> io::Result<()> {
        match content {
            Some(_) => self.folder.rename(draft, &self.folder, target),
            None if !self.folder.exists(target) => Ok(()),
            None => self.folder.remove_file(target),
        }
    }

    pub(super) fn sync_folder(&self, folder: &str) -> io::Result<()> {
        self.folder.open(if folder.is_empty() { "." } else { folder })?.sync_all()
    }
}

/// A draft lies beside its target, since a rename cannot cross file systems.
pub(super) fn draft_name(target: &str, index: usize) -> String {
    path::join(path::parent(target), &format!(".planc-{index}.tmp"))
}

fn for_each<T: Sync>(items: &[T], action: impl Fn(usize, &T) -> Result<()> + Sync) -> Result<()> {
    if items.len() < FILES_WORTH_THREADS {
        items.iter().enumerate().try_for_each(|(index, item)| action(index, item))
    } else {
        items.par_iter().enumerate().try_for_each(|(index, item)| action(index, item))
    }
}
