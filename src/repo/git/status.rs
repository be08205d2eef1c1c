//! How a checkout differs from a commit.

use std::collections::BTreeMap;

use super::{Git, Objects};
use crate::Result;
use crate::repo::platform::Mode;

pub const SYMLINK: Mode = 0o120000;
pub const GITLINK: Mode = 0o160000;

#[derive(Debug, Clone, Default)]
pub struct Status {
    /// `None` before the first commit.
    pub head: Option<String>,
    /// `None` where HEAD is detached.
    pub branch: Option<String>,
    /// By path. A repository within this one is one entry.
    pub entries: BTreeMap<String, Entry>,
    /// The files that an ignore rule names, and the folders, with a final slash.
    pub ignored: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// Its hash and its mode in the commit; `None` where it is new.
    pub old: Option<(String, Mode)>,
    pub is_staged: bool,
    /// It was taken out of the index, and is gone or ignored.
    pub is_staged_deletion: bool,
    pub is_repository: bool,
    /// It is a submodule with uncommitted work of its own.
    pub holds_changes: bool,
}

impl Git<'_> {
    /// What differs from HEAD under the root, staged or not, with each untracked file.
    pub fn status(self, objects: &Objects) -> Result<Status> {
        let fields = self.fields(&[
            "status",
            "--porcelain=v2",
            "-z",
            "--branch",
            "--no-ahead-behind",
            "--no-renames",
            "--untracked-files=all",
            "--ignored=matching",
            "--",
            ".",
        ])?;
        let mut status = Status::default();
        fields.iter().for_each(|field| _ = status.read(field, &objects.prefix));
        status.ignored.sort_unstable();
        Ok(status)
    }

    /// Like [`Self::status`], with the entries measured from an earlier commit.
    pub fn status_since(self, objects: &Objects, base: &str) -> Result<Status> {
        let mut status = self.status(objects)?;
        if status.head.as_deref() == Some(base) {
            return Ok(status);
        }
        let uncommitted = std::mem::take(&mut status.entries);
        let raw =
            ["diff", "--raw", "-z", "--no-abbrev", "--relative", "--no-renames", "--no-ext-diff", base, "--"];
        for [record, path] in self.fields(&raw)?.as_chunks().0 {
            if let [old_mode, new_mode, id, ..] =
                record.trim_start_matches(':').split(' ').collect::<Vec<_>>()[..]
            {
                let is_repository = [old_mode, new_mode].map(mode).contains(&GITLINK);
                let now = uncommitted.get(path).cloned().unwrap_or_default();
                status.entries.insert(path.clone(), Entry { old: old(id, old_mode), is_repository, ..now });
            }
        }
        for (path, entry) in uncommitted.into_iter().filter(|(_, entry)| entry.old.is_none()) {
            status.entries.entry(path).or_insert(entry);
        }
        Ok(status)
    }

    /// The uncommitted files that lie outside a root below the repository's top, named from that top.
    pub fn changes_above_root(self, objects: &Objects) -> Result<Vec<String>> {
        if objects.prefix.is_empty() {
            return Ok(Vec::new());
        }
        let fields =
            self.fields(&["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"])?;
        let paths = fields.iter().filter_map(|field| field.get(3..));
        Ok(paths
            .filter(|it| !it.starts_with(&objects.prefix) && !objects.prefix.starts_with(it))
            .map(str::to_owned)
            .collect())
    }

    /// A stored file as a checkout would write it: with its line ends, and through its filters.
    pub fn as_checked_out(self, id: &str, path: &str) -> Result<Vec<u8>> {
        self.output(&["cat-file", "--filters", &format!("--path={path}"), id], b"")
    }

    /// The tracked files whose changes git has been told not to see.
    pub fn unwatched_files(self) -> Result<Vec<String>> {
        let unwatched = |field: &String| {
            let (tag, path) = field.split_once(' ')?;
            (tag.starts_with(char::is_lowercase) || tag == "S").then(|| path.to_owned())
        };
        Ok(self.fields(&["ls-files", "-v", "-z"])?.iter().filter_map(unwatched).collect())
    }
}

impl Status {
    /// Git names paths from the top of the repository, which `prefix` leads down from.
    fn read(&mut self, field: &str, prefix: &str) -> Option<()> {
        let (kind, rest) = field.split_once(' ')?;
        match kind {
            "#" => match rest.split_once(' ')? {
                ("branch.oid", id) if id != "(initial)" => self.head = Some(id.to_owned()),
                ("branch.head", name) if name != "(detached)" => self.branch = Some(name.to_owned()),
                _ => {}
            },
            "!" => self.ignored.push(rest.strip_prefix(prefix)?.to_owned()),
            // A file that was taken out of the index is listed as deleted too.
            "?" => {
                let path = rest.strip_prefix(prefix)?.trim_end_matches('/');
                let entry = self.entries.entry(path.to_owned()).or_default();
                (entry.is_repository, entry.is_staged_deletion) = (rest.ends_with('/'), false);
            }
            _ => {
                let is_unmerged = kind == "u";
                let parts: Vec<&str> = rest.splitn(if is_unmerged { 10 } else { 8 }, ' ').collect();
                let (id, old_mode) = if is_unmerged { (7, 3) } else { (5, 2) };
                let entry = Entry {
                    old: old(parts.get(id)?, parts.get(old_mode)?),
                    is_staged: !parts[0].starts_with('.'),
                    is_staged_deletion: parts[0] == "D.",
                    is_repository: parts[1].starts_with('S'),
                    holds_changes: parts[1].contains(['M', 'U']),
                };
                self.entries.insert(parts.last()?.strip_prefix(prefix)?.to_owned(), entry);
            }
        }
        Some(())
    }
}

fn old(id: &str, old_mode: &str) -> Option<(String, Mode)> {
    Some((id.to_owned(), mode(old_mode))).filter(|&(_, mode)| mode != 0)
}

fn mode(octal: &str) -> Mode {
    Mode::from_str_radix(octal, 8).unwrap_or(0)
}
