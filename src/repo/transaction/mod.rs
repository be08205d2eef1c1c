//! The one place that writes files: under a lock, inside the root, and all or nothing.
//!
//! A commit first saves what it replaces in a journal, then writes each new file beside its target and
//! renames it into place. Removing the journal is the moment at which it counts. The next writer that
//! finds a journal takes that commit back.
#![allow(clippy::disallowed_methods)]

mod commit;
mod guard;
mod journal;
mod recovery;
mod swap;
#[cfg(test)]
mod tests;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cap_std::fs::Dir;

pub use guard::resolve;
pub use journal::Journal;
pub use swap::{is_swapped, undo_swap, unsettled_files, with_swapped};

use super::platform::{self, Mode};
use super::progress::{Event, Observer};
use super::project::{self, Project};
use crate::{Error, ErrorCode, Result};

/// planc's own folder in a project.
pub const STATE_FOLDER: &str = ".planc";

/// The largest file that planc edits, in bytes.
pub const MAX_TARGET_SIZE: u64 = 1 << 30;

/// Holds the project's write lock until it is dropped.
#[derive(Debug)]
pub struct Writer {
    folder: Dir,
    root: PathBuf,
    /// What taking back an interrupted commit did, for the user.
    pub recovery_notes: Vec<String>,
    _lock: std::fs::File,
}

#[derive(Debug, Clone)]
pub struct Content {
    pub bytes: Vec<u8>,
    /// `None` for a new file, which gets the user's default.
    pub mode: Option<Mode>,
    modified: Option<SystemTime>,
}

/// One file's part in a commit. `None` stands for no file.
#[derive(Debug)]
pub struct Replacement {
    /// From [`resolve`].
    pub path: String,
    pub old: Option<Content>,
    pub new: Option<Content>,
}

impl Writer {
    /// Waits for the lock, then takes back any interrupted commit.
    pub fn lock(project: &Project) -> Result<Self> {
        let mut writer = Self::lock_folder(&project.root)?;
        writer.recovery_notes = writer.recover()?;
        Ok(writer)
    }

    /// Like [`Self::lock`], and tells the observer of any recovery.
    pub fn lock_reporting(project: &Project, observer: Observer<'_>) -> Result<Self> {
        let writer = Self::lock(project)?;
        writer.recovery_notes.iter().for_each(|note| observer(Event::Warning(note)));
        Ok(writer)
    }

    /// For a path that the user chose for output, which may lie outside the project.
    /// Also returns that path's name for this writer.
    pub fn for_output(project: &Project, name: &str) -> Result<(Self, String)> {
        if !project::is_outside(name) {
            return Ok((Self::lock(project)?, name.to_owned()));
        }
        let path = Path::new(name);
        let folder = path.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(path);
        Ok((
            Self::lock_folder(folder)?,
            path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned(),
        ))
    }

    /// The lock is on the folder itself, so that taking it leaves no file behind.
    fn lock_folder(root: &Path) -> Result<Self> {
        let open = || {
            let lock = std::fs::File::open(root)?;
            lock.lock()?;
            let folder = Dir::open_ambient_dir(root, cap_std::ambient_authority())?;
            Ok(Self { folder, root: root.to_owned(), recovery_notes: Vec::new(), _lock: lock })
        };
        open().map_err(|cause| Error::io("lock the folder", &cause).in_file(root.to_string_lossy()))
    }

    /// Gives a file new bytes and keeps its mode.
    pub fn replacement(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<Replacement> {
        let path = resolve(&self.root, name)?;
        let old = self.read(&path)?;
        let new = Content::new(bytes.into(), old.as_ref().and_then(|old| old.mode));
        Ok(Replacement { path, old, new: Some(new) })
    }

    pub fn removal(&self, name: &str) -> Result<Replacement> {
        let path = resolve(&self.root, name)?;
        Ok(Replacement { old: self.read(&path)?, path, new: None })
    }

    pub fn read(&self, path: &str) -> Result<Option<Content>> {
        read_in(&self.folder, path)
    }

    /// For a file too large to hold beside the others.
    pub fn open(&self, path: &str) -> Result<impl io::BufRead + use<>> {
        let file =
            self.folder.open(path).map_err(|cause| Error::io("read the file", &cause).in_file(path))?;
        Ok(io::BufReader::new(file))
    }

    pub fn exists(&self, name: &str) -> bool {
        self.folder.exists(name)
    }

    /// The names in a folder, in order; none where it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self
            .folder
            .read_dir(if folder.is_empty() { "." } else { folder })
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    /// Removes those of `folders` that are empty, innermost first.
    pub fn remove_empty_folders(&self, folders: &[String]) {
        let mut folders: Vec<&String> = folders.iter().collect();
        folders.sort_unstable();
        for folder in folders.into_iter().rev().filter(|folder| resolve(&self.root, folder).is_ok()) {
            // One that is not empty now holds something of the user's.
            let _ = self.folder.remove_dir(folder);
        }
    }
}

/// Reads files as a [`Writer`] does, without the lock, for commands that write nothing.
#[derive(Debug)]
pub struct Reader(Dir);

impl Reader {
    pub fn open(project: &Project) -> Result<Self> {
        let folder = Dir::open_ambient_dir(&project.root, cap_std::ambient_authority());
        folder.map(Self).map_err(|cause| Error::io("open the project", &cause))
    }

    pub fn read(&self, path: &str) -> Result<Option<Content>> {
        read_in(&self.0, path)
    }
}

fn read_in(folder: &Dir, path: &str) -> Result<Option<Content>> {
    let unreadable = |cause: io::Error| Error::io("read the file", &cause).in_file(path);
    let metadata = match folder.metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(unreadable)?,
    };
    if !metadata.is_file() {
        return Err(Error::refused("this is not a regular file").in_file(path));
    }
    if metadata.len() > MAX_TARGET_SIZE && !is_state(path) {
        return Err(Error::new(ErrorCode::TooLarge, "the file is over the limit of 1 GiB").in_file(path));
    }
    let mut bytes = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or(0));
    folder.open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(Some(Content { bytes, mode: Some(platform::mode(&metadata)), modified: modified(&metadata) }))
}

fn modified(metadata: &cap_std::fs::Metadata) -> Option<SystemTime> {
    metadata.modified().ok().map(cap_std::time::SystemTime::into_std)
}

/// A file outside the project for another program to read. It is removed when it is dropped.
pub fn scratch_file(text: &str) -> io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new()?;
    io::Write::write_all(&mut file, text.as_bytes()).map(|()| file)
}

/// Removes a folder that planc made outside the project, with all that is in it.
pub fn remove_own_folder(folder: &Path) -> Result<()> {
    let removed = std::fs::remove_dir_all(folder).map_err(|cause| Error::io("remove the folder", &cause));
    super::files::optional(removed).map(drop).map_err(|error| error.in_file(folder.to_string_lossy()))
}

/// Whether planc made a file for itself: its state, or a draft that a kill left behind.
pub fn is_own(path: &str) -> bool {
    let name = crate::text::path::file_name(path);
    is_state(path) || (name.starts_with(".planc-") && name.ends_with(".tmp"))
}

/// An empty repository outside the project for another program to start in. It is removed when it is dropped.
pub fn scratch_folder() -> io::Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    // Programs look for settings in each folder above, up to a repository's root. Anyone can write above this one.
    let git = folder.path().join(".git");
    ["objects", "refs"].into_iter().try_for_each(|name| std::fs::create_dir_all(git.join(name)))?;
    std::fs::write(git.join("HEAD"), "ref: refs/heads/main\n").map(|()| folder)
}

/// Whether a path is one of planc's own.
pub fn is_state(path: &str) -> bool {
    path.strip_prefix(STATE_FOLDER).is_some_and(|rest| rest.starts_with('/'))
}

impl Content {
    pub fn new(bytes: Vec<u8>, mode: Option<Mode>) -> Self {
        Self { bytes, mode, modified: None }
    }

    pub fn is_executable(&self) -> bool {
        self.mode.is_some_and(|mode| mode & 0o100 != 0)
    }

    /// A rename would replace a read-only file without asking, so planc asks itself.
    pub fn check_writable(&self) -> Result<()> {
        if self.mode.is_some_and(platform::is_read_only) {
            return Err(Error::refused("the file is read-only").hint("Make it writable and run again."));
        }
        Ok(())
    }
}

impl Replacement {
    pub fn changes_something(&self) -> bool {
        let [old, new] =
            [&self.old, &self.new].map(|side| side.as_ref().map(|content| (&content.bytes, content.mode)));
        old != new
    }

    fn check_writable(&self) -> Result<()> {
        self.old.iter().try_for_each(Content::check_writable).map_err(|error| error.in_file(&self.path))
    }
}
