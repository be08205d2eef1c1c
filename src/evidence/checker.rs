//! Runs checks in one checkout, on its files as they are or with others swapped in.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::check;
use super::observation::Observation;
use super::results::{self, Tests};
use crate::plan::list::Task;
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::progress::Observer;
use crate::repo::transaction::{self, Content};
use crate::repo::tree::Tree;
use crate::repo::{files, process, quality, secrets};
use crate::text::path;
use crate::{Project, Result};

/// Where build tools write JUnit reports unasked.
const REPORT_FOLDERS: [&str; 5] =
    ["", "reports", "test-results", "target/surefire-reports", "build/test-results/test"];

pub struct Checker<'a> {
    /// Rooted in the checkout.
    pub project: &'a Project,
    tree: Tree,
    /// The same, with the variables that make test runners name each test.
    talkative_tree: Tree,
    time_limit: Duration,
    pub observer: Observer<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a Project, tree: &Tree, time_limit: Duration, observer: Observer<'a>) -> Self {
        let mut tree = tree.clone();
        // Python would take the byte code of one version of a file for another's of the same size and second.
        tree.environment.push(("PYTHONDONTWRITEBYTECODE".to_owned(), "1".to_owned()));
        let mut talkative_tree = tree.clone();
        talkative_tree.environment.extend(results::environment());
        Self { project, tree, talkative_tree, time_limit, observer }
    }

    pub fn observe(&self, check: &Check) -> Result<Observation> {
        let started = SystemTime::now();
        let has_tests =
            matches!(check.expectation, Expectation::Passes | Expectation::Fails) && !check.only_inspects();
        // A check that counts lines, or lists tests with pytest's `--co`, must see what its author saw.
        let lists_tests =
            check.script.split_whitespace().any(|word| matches!(word, "--co" | "--collect-only"));
        let tree = if has_tests && !lists_tests { &self.talkative_tree } else { &self.tree };
        let mut run = check::run(tree, check, self.time_limit, self.observer)?;
        let output = std::mem::take(&mut run.whole_output);
        let output = secrets::mask(&output);
        let folder = check.folder.as_deref().unwrap_or_default();
        let source_of = |file: &str| self.project.read_text(&path::join(folder, file)).ok();
        let printed = has_tests.then(|| results::read_run(&check.script, &output, source_of)).flatten();
        let printed_tests = printed.as_ref().is_some_and(|tests| tests.passed + tests.failed > 0);
        let tests = printed.or_else(|| has_tests.then(|| self.reported_tests(check, started))?);
        run.output = results::excerpt(&output);
        Ok(Observation { run, tests, printed_tests })
    }

    /// Runs each check while these files have this content, or are gone.
    pub fn observe_with(
        &self,
        files: Vec<(&str, Option<Content>)>,
        checks: &[&Check],
    ) -> Result<Vec<Observation>> {
        let observe_all = || checks.iter().map(|check| self.observe(check)).collect();
        if files.is_empty() || checks.is_empty() {
            return observe_all();
        }
        self.outwait_byte_code(&files)?;
        transaction::with_swapped(self.project, files, self.observer, observe_all)
    }

    /// Byte code that someone else left would pass for that of a swapped file of the same size and second.
    fn outwait_byte_code(&self, files: &[(&str, Option<Content>)]) -> Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let is_at_risk = |(name, content): &(&str, Option<Content>)| {
            let is_alike = |found: std::fs::Metadata| {
                let changed = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                content.as_ref().is_some_and(|it| it.bytes.len() as u64 == found.len())
                    && changed.is_some_and(|time| time.as_secs() + 1 >= now.as_secs())
            };
            path::extension(name) == "py"
                && self.project.path(&path::join(path::parent(name), "__pycache__")).exists()
                && self.project.path(name).metadata().is_ok_and(is_alike)
        };
        let wait = Duration::from_millis(u64::from(1020 - now.subsec_millis()));
        if files.iter().any(is_at_risk) { process::sleep(wait) } else { Ok(()) }
    }

    /// The JUnit reports that the check has just written.
    fn reported_tests(&self, check: &Check, started: SystemTime) -> Option<Tests> {
        if !check.runs_tests() {
            return None;
        }
        let root = self.project.path(check.folder.as_deref().unwrap_or_default());
        let named =
            check.script.split([' ', '=', '"', '\'']).filter(|word| word.ends_with(".xml")).map(path::parent);
        let mut folders: Vec<&str> = REPORT_FOLDERS.into_iter().chain(named).collect();
        folders.sort_unstable();
        folders.dedup();
        // A file's clock is coarser than the system's.
        let since = started - Duration::from_millis(10);
        let entries = folders.into_iter().flat_map(|folder| root.join(folder).read_dir()).flatten().flatten();
        let reports = entries.filter(|entry| {
            entry.path().extension().is_some_and(|it| it == "xml")
                && entry.metadata().and_then(|it| it.modified()).is_ok_and(|time| time >= since)
        });
        let read = reports.filter_map(|entry| results::read_junit(&files::read_text(&entry.path()).ok()?));
        read.reduce(Tests::merged)
    }
}

/// A task's checks; else the tests of each package that holds a file which it names, or one of `changed`.
pub fn checks_for<'p>(project: &Project, task: &Task, changed: impl Iterator<Item = &'p str>) -> Vec<Check> {
    if task.checks.is_empty() {
        let files: Vec<String> =
            task.files_to_change.iter().cloned().chain(changed.map(str::to_owned)).collect();
        project_checks(project, &files)
    } else {
        task.checks.clone()
    }
}

pub fn project_checks(project: &Project, files: &[String]) -> Vec<Check> {
    let check = |(folder, command): (String, String)| Check {
        folder: Some(folder).filter(|folder| !folder.is_empty()),
        ..Check::passing(&command)
    };
    quality::test_commands_for(project, files).into_iter().map(check).collect()
}

/// Adds those of `more` that run something new.
pub fn add_checks(checks: &mut Vec<Check>, more: impl IntoIterator<Item = Check>) {
    for check in more {
        if checks.iter().all(|other| other.to_string() != check.to_string()) {
            checks.push(check);
        }
    }
}
