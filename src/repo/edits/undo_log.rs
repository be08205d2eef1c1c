//! Keeps the journals of the latest applies under `.planc/undo/`, and takes them back.

use indexmap::IndexMap;
use indexmap::map::Entry;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::repo::transaction::{self, Content, Journal, Replacement, Writer};
use crate::text::{hash, json, path};

const FOLDER: &str = ".planc/undo";

/// How the name of a file of [`Rewrites`] ends. It lies beside the commit that it follows.
const REWRITES: &str = ".rewrites";

/// How many applies can be undone in a row.
pub const APPLIES_KEPT: u64 = 20;

/// The commits of one apply. Each is kept as `APPLY-STEP`, in numbers of fixed width.
#[derive(Debug, Default)]
pub struct Session {
    number: Option<u64>,
    steps: usize,
}

/// What acceptance commands, or the record of their ending, made of a file. Each side is a SHA-256.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Rewrite {
    pub path: String,
    pub from: String,
    pub to: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct Rewrites {
    version: u32,
    rewrites: Vec<Rewrite>,
}

/// What taking back some commits would write.
#[derive(Debug)]
pub struct Reversal {
    steps: Vec<String>,
    files: IndexMap<String, Replacement>,
    folders: Vec<String>,
    /// The files that were changed since, each with its content from before the commit.
    pub conflicts: Vec<(String, Option<Content>)>,
    /// The user's files that acceptance commands rewrote since.
    rewritten: Vec<String>,
}

/// A file as it is now, and as it was before the commits that were read so far.
struct Rewound {
    replacement: Replacement,
    has_steps: bool,
    is_changed_since: bool,
    is_rewritten: bool,
}

impl Session {
    /// The name under which the next commit will be kept.
    pub fn next_step(&mut self, writer: &Writer) -> String {
        let latest = || writer.list(FOLDER).iter().filter_map(|name| apply_of(name)).max().unwrap_or(0);
        let name = |number: u64| format!("{FOLDER}/{number:08}-{:08}", self.steps + 1);
        // Where this apply's commits were all rolled back, another may have taken its number.
        let number =
            self.number.filter(|&number| !writer.exists(&name(number))).unwrap_or_else(|| latest() + 1);
        self.number = Some(number);
        name(number)
    }

    pub fn commit(&mut self, writer: &Writer, replacements: &[Replacement]) -> Result<()> {
        if replacements.is_empty() {
            return Ok(());
        }
        writer.commit_keeping(replacements, &self.next_step(writer))?;
        self.steps += 1;
        let is_expired =
            |name: &String| apply_of(name).is_some_and(|apply| Some(apply + APPLIES_KEPT) <= self.number);
        let earlier = if self.steps == 1 { writer.list(FOLDER) } else { Vec::new() };
        earlier
            .into_iter()
            .filter(is_expired)
            .try_for_each(|name| writer.write_derived(&path::join(FOLDER, &name), None))
    }
}

fn apply_of(step: &str) -> Option<u64> {
    step.split_once('-')?.0.parse().ok()
}

/// The commits of the latest apply, oldest first.
pub fn last_apply(writer: &Writer) -> Vec<String> {
    let steps = writer.list(FOLDER);
    let last = steps.iter().filter_map(|name| apply_of(name)).max();
    steps
        .iter()
        .filter(|name| last.is_some() && apply_of(name) == last && !name.ends_with(REWRITES))
        .map(|name| path::join(FOLDER, name))
        .collect()
}

/// Lets the latest apply be undone in spite of these rewrites.
pub(super) fn allow(writer: &Writer, mut rewrites: Vec<Rewrite>) -> Result<()> {
    let Some(step) = last_apply(writer).pop().filter(|_| !rewrites.is_empty()) else { return Ok(()) };
    rewrites.splice(..0, rewrites_after(writer, &step)?);
    let content = Content::new(json::pretty(&Rewrites { version: 1, rewrites }).into(), None);
    writer.write_derived(&format!("{step}{REWRITES}"), Some(&content))
}

/// None where their file is damaged, which only makes `undo` refuse.
fn rewrites_after(writer: &Writer, step: &str) -> Result<Vec<Rewrite>> {
    let stored = writer.read(&format!("{step}{REWRITES}"))?;
    let read = stored.and_then(|it| serde_json::from_slice::<Rewrites>(&it.bytes).ok());
    Ok(read.map(|it| it.rewrites).unwrap_or_default())
}

impl Reversal {
    /// Reads one saved file at a time, so that memory does not grow with the number of commits.
    pub fn of(writer: &Writer, steps: &[String]) -> Result<Self> {
        let mut files: IndexMap<String, Rewound> = IndexMap::new();
        let mut folders = Vec::new();
        // Newest first.
        let mut rewrites: Vec<Rewrite> = Vec::new();
        for step in steps.iter().rev() {
            rewrites.extend(rewrites_after(writer, step)?.into_iter().rev());
            let mut input = writer.open(step)?;
            let journal = Journal::read_header(&mut input).map_err(|error| error.in_file(step))?;
            folders.extend(journal.folders);
            for mut saved in journal.files {
                let file = match files.entry(saved.path.clone()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Rewound {
                        replacement: writer.removal(&saved.path)?,
                        has_steps: false,
                        is_changed_since: false,
                        is_rewritten: false,
                    }),
                };
                let Replacement { old: now, new: earlier, .. } = &mut file.replacement;
                let later = earlier.take();
                let after_step = if file.has_steps { later.as_ref() } else { now.as_ref() };
                let found = after_step.map(|content| hash::sha256(&content.bytes));
                let own = rewrites.extract_if(.., |rewrite| rewrite.path == saved.path);
                let written = own.fold(found.clone(), |now, it| {
                    if now != saved.new_sha256 && now == Some(it.to) { Some(it.from) } else { now }
                });
                if found != saved.new_sha256 {
                    file.is_rewritten = true;
                    file.is_changed_since |= written != saved.new_sha256;
                }
                drop(later);
                saved.read_old(&mut input).map_err(|error| error.in_file(step))?;
                (*earlier, file.has_steps) = (saved.old, true);
            }
        }
        let mut reversal = Self {
            steps: steps.to_vec(),
            files: IndexMap::new(),
            folders,
            conflicts: Vec::new(),
            rewritten: Vec::new(),
        };
        for (name, Rewound { mut replacement, is_changed_since, is_rewritten, .. }) in files {
            if is_changed_since {
                let [now, earlier] =
                    [&replacement.old, &replacement.new].map(|side| side.as_ref().map(|it| &it.bytes));
                // The user restored it already, or it holds the records of other applies too.
                if now == earlier || transaction::is_state(&name) {
                    continue;
                }
                reversal.conflicts.push((name.clone(), replacement.new.take()));
            } else if is_rewritten && !transaction::is_state(&name) && replacement.changes_something() {
                reversal.rewritten.push(name.clone());
            }
            reversal.files.insert(name, replacement);
        }
        Ok(reversal)
    }

    /// Keeps a copy of each file that changed while acceptance commands ran, since the user may have edited
    /// it meanwhile. The notes say where.
    pub fn rescue_rewritten(&self, writer: &Writer) -> Result<Vec<String>> {
        let present = self.rewritten.iter().filter_map(|name| Some((name, self.files[name].old.as_ref()?)));
        present.map(|(name, now)| rescue(writer, name, now)).collect()
    }

    /// Settles each conflict by taking only the commit's own lines out of the file. Where they cannot be told
    /// apart, the old content returns and the displaced is rescued; the notes say where.
    pub fn merge(&mut self, writer: &Writer, committed: &[Replacement]) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for (name, old) in std::mem::take(&mut self.conflicts) {
            let file = &mut self.files[&name];
            let written =
                committed.iter().find(|replacement| replacement.path == name).and_then(|it| it.new.as_ref());
            let merged = match (written, &file.old, &old) {
                (Some(written), Some(now), Some(old)) => {
                    diffy::merge_bytes(&written.bytes, &now.bytes, &old.bytes).ok()
                }
                _ => None,
            };
            if let Some(now) = file.old.as_ref().filter(|_| merged.is_none()) {
                notes.push(rescue(writer, &name, now)?);
            }
            file.new = merged.map(|bytes| Content::new(bytes, old.as_ref().and_then(|old| old.mode))).or(old);
        }
        Ok(notes)
    }

    /// Returns the user's files that it restored or removed. A file in conflict stays as it is.
    pub fn commit(mut self, writer: &Writer) -> Result<Vec<String>> {
        for (name, _) in &self.conflicts {
            self.files.swap_remove(name);
        }
        let replacements: Vec<Replacement> =
            self.files.into_values().filter(Replacement::changes_something).collect();
        writer.commit(&replacements)?;
        // Newest first: whichever a crash leaves behind then find the files restored, and do nothing.
        let logs = self.steps.iter().rev().flat_map(|step| [format!("{step}{REWRITES}"), step.clone()]);
        logs.into_iter().try_for_each(|log| writer.write_derived(&log, None))?;
        writer.remove_empty_folders(&self.folders);
        let mut names: Vec<String> =
            replacements.into_iter().map(|it| it.path).filter(|name| !transaction::is_state(name)).collect();
        names.sort_unstable();
        Ok(names)
    }
}

fn rescue(writer: &Writer, name: &str, content: &Content) -> Result<String> {
    Ok(format!("{name} changed while its checks ran; that version is in {}", writer.rescue(name, content)?))
}
