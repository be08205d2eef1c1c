//! Remembers the work on which uncommitted ticks rest, so that it earns no other task its tick.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::evidence::change::{Change, ChangedFile};
use crate::plan::list::Task;
use crate::repo::transaction::{Content, Writer};
use crate::text::{hash, json};
use crate::{Project, Result};

const FILE: &str = ".planc/done.json";
const VERSION: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Spent {
    version: u32,
    plan: String,
    /// The commit from which that work is measured. A committed tick moves it, and so ends the record.
    base: Option<String>,
    task: String,
    /// The hash of each changed file, as it was at the last tick.
    files: BTreeMap<String, String>,
    pub proving: BTreeSet<String>,
}

impl Spent {
    /// A task that is judged again, after its tick was taken off, may use its own work again.
    pub fn load(project: &Project, plan: &str, base: Option<&str>, task: &Task) -> Self {
        let stored = project.read_text(FILE).ok().and_then(|text| json::parse::<Self>(&text).ok());
        let holds = |it: &Self| {
            it.version == VERSION && it.plan == plan && it.base.as_deref() == base && it.task != task.id
        };
        let fresh = || Self {
            version: VERSION,
            plan: plan.to_owned(),
            base: base.map(str::to_owned),
            ..Self::default()
        };
        stored.filter(holds).unwrap_or_else(fresh)
    }

    /// The task that took all of this change, unless `task` names files or a check that can show its own part.
    pub fn taken_by(&self, task: &Task, change: &Change) -> Option<&str> {
        let is_spent = |file: &ChangedFile| self.files.get(&file.path) == Some(&fingerprint(file));
        let can_show_its_part = task.has_own_checks || !task.files_to_change.is_empty();
        (!can_show_its_part && !self.files.is_empty() && change.files.iter().all(is_spent))
            .then_some(&self.task)
    }

    pub fn add(&mut self, task: &Task, change: &Change, proving: &[String]) {
        self.task.clone_from(&task.id);
        self.files = change.files.iter().map(|file| (file.path.clone(), fingerprint(file))).collect();
        self.proving.extend(proving.iter().cloned());
    }

    pub fn store(&self, writer: &Writer) -> Result<()> {
        writer.write_derived(FILE, Some(&Content::new(json::pretty(self).into(), None)))
    }
}

fn fingerprint(file: &ChangedFile) -> String {
    hash::sha256(file.bytes()[1].unwrap_or_default())
}
