//! The lines that the readers go through, and the runs that they find there.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Status, Tests};

/// The totals of a runner's own summary.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn total(self) -> usize {
        self.passed + self.failed + self.skipped
    }

    fn of(statuses: impl Iterator<Item = Status>) -> Self {
        statuses.fold(Self::default(), |mut counts, status| {
            *match status {
                Status::Passed => &mut counts.passed,
                Status::Failed => &mut counts.failed,
                Status::Skipped => &mut counts.skipped,
            } += 1;
            counts
        })
    }
}

/// One run of one runner.
#[derive(Default)]
pub struct Run {
    pub tests: IndexMap<String, Status>,
    /// `None` where the names are all there is to count.
    pub summary: Option<Counts>,
    pub is_cut_short: bool,
    pub is_unbuilt: bool,
    /// Files that were reported as passed, with no test inside them.
    pub silent_files: Vec<String>,
    /// Tests that were reported as passed and as failed: a summary counts them twice.
    spoilt_passes: usize,
    repeats: HashMap<String, usize>,
}

impl Run {
    /// A further test, even where an earlier one has the same name.
    pub fn add(&mut self, name: String, status: Status) {
        let name = if self.tests.contains_key(&name) { numbered(&name, &mut self.repeats) } else { name };
        self.tests.insert(name, status);
    }

    /// A result of a test that may have been reported already. A failure outweighs the others.
    pub fn update(&mut self, name: String, status: Status) {
        let known = self.tests.entry(name).or_insert(status);
        if matches!((*known, status), (Status::Passed, Status::Failed) | (Status::Failed, Status::Passed)) {
            self.spoilt_passes += 1;
        }
        if status == Status::Failed {
            *known = status;
        }
    }

    pub fn named(&self) -> Counts {
        Counts::of(self.tests.values().copied())
    }
}

fn numbered(name: &str, repeats: &mut HashMap<String, usize>) -> String {
    let count = repeats.entry(name.to_owned()).or_insert(1);
    *count += 1;
    format!("{name} #{count}")
}

pub struct Output<'o> {
    lines: Vec<&'o str>,
    next: usize,
    /// What has been read since the last run ended. It counts only once it has begun or ended.
    pub run: Run,
    begun_at: Option<usize>,
    runs: Vec<Run>,
}

impl<'o> Output<'o> {
    pub fn new(text: &'o str) -> Self {
        // A progress display draws over its own line.
        let shown = |line: &'o str| line.trim_end().rsplit('\r').next().unwrap_or_default();
        let lines = text.lines().map(shown).collect();
        Self { lines, next: 0, run: Run::default(), begun_at: None, runs: Vec::new() }
    }

    pub fn next_line(&mut self) -> Option<&'o str> {
        let line = self.lines.get(self.next)?;
        self.next += 1;
        Some(line)
    }

    /// The lines after the current one.
    pub fn ahead(&self) -> &[&'o str] {
        &self.lines[self.next..]
    }

    pub fn has_begun(&self) -> bool {
        self.begun_at.is_some()
    }

    /// The current line can only be this runner's, so a summary must follow.
    pub fn begin(&mut self) {
        self.begun_at.get_or_insert(self.next.saturating_sub(1));
    }

    /// The current line opens a run, so one that is still open was cut short.
    pub fn begin_anew(&mut self) {
        self.abandon();
        self.begin();
    }

    /// The current line closes the run.
    pub fn end(&mut self) {
        if let Some(start) = self.begun_at.take() {
            self.lines[start..self.next].fill("");
        }
        self.runs.push(std::mem::take(&mut self.run));
    }

    /// What had begun turned out to be no run.
    pub fn forget(&mut self) {
        self.begun_at = None;
        self.run = Run::default();
    }

    /// Hides the current line from later readers.
    pub fn claim_line(&mut self) {
        self.lines[self.next - 1] = "";
    }

    /// Notes a build that failed before any test ran.
    pub fn fail_to_build(&mut self) {
        self.runs.push(Run { is_unbuilt: true, ..Run::default() });
    }

    /// Goes back to the first line, for the next reader.
    pub fn rewind(&mut self) {
        self.abandon();
        self.next = 0;
    }

    /// Closes a run that has begun as cut short.
    pub fn abandon(&mut self) {
        let run = std::mem::take(&mut self.run);
        if self.begun_at.take().is_some() {
            self.runs.push(Run { is_cut_short: true, ..run });
        }
    }

    pub fn into_runs(self) -> Vec<Run> {
        self.runs
    }
}

pub fn merge(runs: Vec<Run>) -> Tests {
    let mut tests = Tests { names_every_test: true, is_whole: true, ..Tests::default() };
    let mut repeats = HashMap::new();
    for run in runs {
        let named = run.named();
        let summary = run.summary.unwrap_or(named);
        let names_every_test =
            named.passed + run.spoilt_passes >= summary.passed && (named.failed > 0 || summary.failed == 0);
        tests.passed += if names_every_test { named.passed } else { summary.passed };
        tests.failed += if names_every_test { named.failed } else { summary.failed.max(named.failed) };
        tests.skipped += summary.skipped;
        tests.names_every_test &= names_every_test;
        tests.is_whole &= !run.is_cut_short;
        tests.is_unbuilt |= run.is_unbuilt;
        for (name, status) in run.tests {
            let mut unique = name.clone();
            while tests.by_name.contains_key(&unique) {
                unique = numbered(&name, &mut repeats);
            }
            tests.by_name.insert(unique, status);
        }
    }
    tests
}

/// The groups that enclose a line of an indented report.
#[derive(Default)]
pub struct Groups<'o>(Vec<(usize, &'o str)>);

impl<'o> Groups<'o> {
    /// Far above any real report, and it keeps a name's length in proportion to its line.
    const DEEPEST: usize = 16;

    pub fn enter(&mut self, indent: usize, name: &'o str) {
        self.leave(indent);
        if self.0.len() < Self::DEEPEST {
            self.0.push((indent, &name[..name.floor_char_boundary(300)]));
        }
    }

    /// Leaves the groups at `indent` or deeper, and gives the name of the one at `indent`.
    pub fn leave(&mut self, indent: usize) -> Option<&'o str> {
        let outer = self.0.partition_point(|&(at, _)| at < indent);
        self.0.drain(outer..).next().filter(|&(at, _)| at == indent).map(|(_, name)| name)
    }

    /// The full name of the test at `indent`.
    pub fn name(&mut self, indent: usize, test: &str) -> String {
        self.leave(indent);
        self.0.iter().flat_map(|&(_, group)| [group, " > "]).chain([test]).collect()
    }
}
