//! The record of one checkout's task in hand, from which the same command resumes after any stop.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::repo::files;
use crate::repo::transaction::{Content, Writer};
use crate::text::{json, path};
use crate::{Error, Project, Result};

const FILE: &str = ".planc/run/state.json";
const VERSION: u32 = 2;

/// The hash of each file that has content.
pub(super) type Snapshot = BTreeMap<String, Option<String>>;

/// The text of each file, or null for no file.
pub(super) type Texts = BTreeMap<String, Option<String>>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Journal {
    pub version: u32,
    pub plan: String,
    /// Marks the processes of the run. Empty once it has ended, or has been put in order after a kill.
    pub job_family: String,
    /// The run works in lanes, so nothing in this checkout is its doing.
    pub is_in_lanes: bool,
    /// The untracked files and folders that belong in no commit, such as those that checks wrote.
    pub byproducts: BTreeSet<String>,
    /// Once the run has ended: the uncommitted files that it left.
    pub left: Snapshot,
    /// After a kill: the files that planc itself puts back, which are no later edits of the user's.
    pub restored: BTreeSet<String>,
    pub task: Option<InHand>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct InHand {
    pub id: String,
    /// Tells it from a task that has taken its place, and so its id.
    pub title: String,
    /// HEAD when the task began.
    pub base: Option<String>,
    /// What git ignored when it began.
    pub ignored: Vec<String>,
    /// While an agent may be editing them: each file that says what is asked.
    pub guarded: Texts,
    pub stage: Stage,
    pub last_failure: Option<String>,
    /// The agent's reasons for the tests that it changed.
    pub changed_tests: Vec<String>,
}

/// How far the task's work has come, as far as resuming is concerned.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    #[default]
    Unfinished,
    /// The judge accepted it, so it needs no agent.
    Accepted,
    /// It is ticked, and perhaps not committed.
    Ticked(DueCommit),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct DueCommit {
    pub message: String,
    pub ticked: Vec<TickedFile>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct TickedFile {
    pub name: String,
    pub text_before: String,
    pub hash_after: String,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Version1 {
    plan: String,
    task: String,
    title: String,
    ignored: Vec<String>,
    job_family: String,
    base: Option<String>,
    guarded: Texts,
    has_passed: bool,
    due: Option<DueCommit>,
    left: Option<Snapshot>,
    last_failure: Option<String>,
}

impl Journal {
    pub fn load(project: &Project) -> Result<Self> {
        // A power cut can leave it empty.
        let Some(text) = project.read_optional(FILE)?.filter(|text| !text.is_empty()) else {
            return Ok(Self::default());
        };
        let read = || match json::parse::<Versioned>(&text)?.version {
            1 => json::parse::<Version1>(&text).map(Self::from),
            VERSION => json::parse(&text),
            _ => Err(Error::invalid("this is from a newer planc")),
        };
        read().map_err(|error| error.in_file(FILE).hint("Upgrade planc, or delete the file."))
    }

    /// It does not wait for the disk: after a power cut, an older record only makes the next run more careful.
    pub fn store(&mut self, project: &Project) -> Result<()> {
        self.store_with(&Writer::lock(project)?)
    }

    pub fn store_with(&mut self, writer: &Writer) -> Result<()> {
        self.version = VERSION;
        let is_empty = self.task.is_none() && self.byproducts.is_empty() && self.job_family.is_empty();
        let content = (!is_empty).then(|| Content::new(json::pretty(self).into(), None));
        writer.write_derived(FILE, content.as_ref())
    }

    pub fn was_killed(&self) -> bool {
        !self.job_family.is_empty()
    }

    pub fn is_byproduct(&self, path: &str) -> bool {
        path::with_folders(path).any(|name| self.byproducts.contains(name))
    }
}

impl InHand {
    /// The file may have come with a clone, so its base must not be taken for an option.
    pub fn base(&self) -> Option<&str> {
        self.base.as_deref().filter(|base| base.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }
}

impl From<Version1> for Journal {
    fn from(old: Version1) -> Self {
        let Version1 { plan, task: id, title, ignored, job_family, base, guarded, last_failure, .. } = old;
        let unticked = if old.has_passed { Stage::Accepted } else { Stage::Unfinished };
        let stage = old.due.map_or(unticked, Stage::Ticked);
        Self {
            plan,
            job_family: if old.left.is_some() { String::new() } else { job_family },
            left: old.left.unwrap_or_default(),
            task: Some(InHand {
                id,
                title,
                base,
                ignored,
                guarded,
                stage,
                last_failure,
                changed_tests: Vec::new(),
            }),
            ..Self::default()
        }
    }
}

pub(super) fn snapshot<'n>(project: &Project, names: impl Iterator<Item = &'n str>) -> Snapshot {
    names.map(|name| (name.to_owned(), files::sha256(&project.path(name)).ok())).collect()
}
