//! Asks git, while the plans are being read, for what their lifecycle and their audit need.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use super::Git;
use super::history::surroundings;
use super::log_stream::MESSAGES;
use crate::Result;
use crate::plan::audit::Paths;
use crate::plan::history::{History, Lineage, Origin};
use crate::plan::lifecycle::Past;
use crate::repo::threads::join;

impl Git<'_> {
    /// The past of `plans`, with every commit message.
    pub fn past_of(self, plans: &[String]) -> Result<Past> {
        thread::scope(|scope| {
            let tree = scope.spawn(|| self.tree_of(plans));
            Ok(joined(self.history(plans)?, join(tree)?))
        })
    }

    /// Runs `read`, and gives the past of the plans that it names, no further back than the oldest of them.
    pub fn past_beside<T>(self, read: impl FnOnce() -> (T, Vec<String>)) -> (T, Result<Past>) {
        thread::scope(|scope| {
            let (sender, starts) = mpsc::channel();
            let log = scope.spawn(move || self.changes_since_creation(&starts, MESSAGES));
            let (value, plans) = read();
            let lineages = if plans.is_empty() { Vec::new() } else { self.committed_as(&plans) };
            let is_any_committed = lineages.iter().any(|it: &Lineage| it.origin != Origin::Uncommitted);
            // The log may have failed, and then nobody listens.
            let _ = sender.send(lineages);
            let tree = if is_any_committed { self.tree_of(&plans) } else { Ok(Past::default()) };
            let history = join(log).map(|log| History::new(log.commits, log.tagged, log.lineages));
            (value, history.and_then(|history| Ok(joined(history, tree?))))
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

    /// The tracked files that an ignore rule matches; none where git fails.
    pub fn tracked_but_ignored(self) -> Vec<String> {
        self.fields(&["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]).unwrap_or_default()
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
