//! Asks git, while the plans are being read, for what their lifecycle and their audit need.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread::{self, Scope, ScopedJoinHandle};

use foldhash::HashMap;

use super::Git;
use super::history::{Changes, surroundings};
use super::log_stream::MESSAGES;
use crate::Result;
use crate::plan::history::{History, Lineage, Origin};
use crate::plan::lifecycle::Past;
use crate::plan::paths::Paths;
use crate::repo::threads::join;

/// The log, started before it is known which plans need it, and stopped at the oldest that does.
#[derive(Debug)]
pub struct Inquiry<'s> {
    log: ScopedJoinHandle<'s, Result<Changes>>,
    starts: mpsc::Sender<Vec<Lineage>>,
    lineages: HashMap<String, Lineage>,
    tree: Option<ScopedJoinHandle<'s, Result<Past>>>,
    git: Git<'s>,
}

impl<'s> Inquiry<'s> {
    pub fn start(git: Git<'s>, threads: &'s Scope<'s, '_>) -> Self {
        let (starts, awaited) = mpsc::channel();
        let log = threads.spawn(move || git.changes_since_creation(&awaited, MESSAGES));
        Self { log, starts, lineages: HashMap::default(), tree: None, git }
    }

    /// Learns which of the files are committed, and starts to ask about the tree.
    pub fn look_up(&mut self, files: Vec<String>, threads: &'s Scope<'s, '_>) {
        let git = self.git;
        let lineages = if files.is_empty() { Vec::new() } else { git.committed_as(&files) };
        self.lineages = files.iter().cloned().zip(lineages).collect();
        let is_needed = files.iter().any(|file| self.is_committed(file));
        self.tree = is_needed.then(|| threads.spawn(move || git.tree_of(&files)));
    }

    pub fn is_committed(&self, file: &str) -> bool {
        self.lineages.get(file).is_some_and(|lineage| lineage.origin != Origin::Uncommitted)
    }

    /// The past of those among the files that were looked up.
    pub fn finish<'p>(mut self, plans: impl Iterator<Item = &'p str>) -> Result<Past> {
        // The log may have failed, and then nobody listens.
        let _ = self.starts.send(plans.filter_map(|plan| self.lineages.remove(plan)).collect());
        let log = join(self.log)?;
        let tree = self.tree.map(join).transpose()?.unwrap_or_default();
        Ok(joined(History::new(log.commits, log.tagged, log.lineages), tree))
    }
}

impl Git<'_> {
    /// The past of `plans`, with every commit message.
    pub fn past_of(self, plans: &[String]) -> Result<Past> {
        thread::scope(|scope| {
            let tree = scope.spawn(|| self.tree_of(plans));
            Ok(joined(self.history(plans)?, join(tree)?))
        })
    }

    fn tree_of(self, plans: &[String]) -> Result<Past> {
        const DIFF: [&str; 9] = [
            "diff",
            "--relative",
            "--no-renames",
            "--no-ext-diff",
            "--no-textconv",
            "--name-only",
            "-z",
            "HEAD",
            "--",
        ];
        thread::scope(|scope| {
            // It fails before the first commit, when every plan is new anyway.
            let edited =
                scope.spawn(|| self.fields(&[&DIFF[..], &surroundings(plans)].concat()).unwrap_or_default());
            let paths = Paths::of_tree(self.tracked_files()?);
            Ok(Past { paths, edited: join(edited).into_iter().collect(), ..Past::default() })
        })
    }

    /// Hands `visit` the index and the content of each `REVISION:./PATH`, one at a time and through one process.
    /// What the repository lacks, as a partial clone may, is passed over.
    pub fn visit_objects(self, names: &[String], mut visit: impl FnMut(usize, &[u8])) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let input: String = names.iter().map(|name| format!("{}\n", name.replace('\n', "?"))).collect();
        self.stream(&["cat-file", "--batch=%(objectsize)", "--buffer"], input.as_bytes(), |output| {
            let (mut header, mut content) = (Vec::new(), Vec::new());
            for index in 0..names.len() {
                header.clear();
                output.read_until(b'\n', &mut header)?;
                if let Ok(size) = String::from_utf8_lossy(&header).trim_end().parse::<u64>() {
                    content.clear();
                    (&mut *output).take(size + 1).read_to_end(&mut content)?;
                    content.pop();
                    visit(index, &content);
                }
            }
            // Some versions of git end with an error at an object that they may not fetch.
            Ok(ControlFlow::Break(()))
        })
    }
}

fn joined(history: History, mut past: Past) -> Past {
    history.changed_paths().for_each(|name| past.paths.add_former(name));
    Past { history, ..past }
}
