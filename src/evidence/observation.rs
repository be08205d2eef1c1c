//! What one run of a check showed, test by test, and how two such runs differ.

use foldhash::HashMap;

use super::check::CheckRun;
use super::results::{Status, Tests};

#[derive(Debug, Clone)]
pub struct Observation {
    pub run: CheckRun,
    /// `None` where its output names and counts no tests, so that the whole command is one test.
    pub tests: Option<Tests>,
    /// Its output showed tests. A report file is no such sign, since a build tool may leave it as it is.
    pub printed_tests: bool,
}

impl Observation {
    /// It met its expectation, and any tests that it reports ran to their end and passed.
    pub fn is_green(&self) -> bool {
        self.run.passed && self.tests.as_ref().is_none_or(|it| it.is_whole && it.passed > 0 && it.failed == 0)
    }

    /// It failed as a whole, so every test in it counts as failed.
    pub fn is_broken(&self) -> bool {
        match &self.tests {
            None => !self.run.passed,
            Some(tests) => {
                !tests.is_whole
                    || (tests.is_unbuilt && tests.passed == 0)
                    || (!self.run.passed && tests.failed == 0)
            }
        }
    }

    /// Its runner reached its end, and found no test to run.
    pub fn ran_no_test(&self) -> bool {
        self.tests.as_ref().is_some_and(|it| it.passed + it.failed == 0 && !it.is_unbuilt && it.is_whole)
    }

    /// It shows no trace of the test runner that `before` shows.
    pub fn fell_silent_since(&self, before: &Observation) -> bool {
        self.tests.is_none() && self.run.passed && before.printed_tests
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &str> {
        let tests = self.tests.iter().flat_map(|tests| &tests.by_name);
        tests.filter(move |(_, it)| **it == status).map(|(name, _)| name.as_str())
    }

    pub fn failing(&self) -> impl Iterator<Item = &str> {
        self.with_status(Status::Failed)
    }

    pub fn passed(&self) -> usize {
        self.tests.as_ref().map_or(0, |tests| tests.passed)
    }

    pub fn failed(&self) -> usize {
        self.tests.as_ref().map_or(0, |tests| tests.failed)
    }

    /// How each test of `other` fared in this run; `None` where it is gone.
    pub fn status_of_tests_in<'s>(
        &'s self,
        other: &Observation,
    ) -> impl Fn(&str) -> Option<Status> + use<'s> {
        // A name may hold the time or a line number, so one that only this run has stands in for its like.
        let is_shared =
            |name: &String| other.tests.as_ref().is_some_and(|tests| tests.by_name.contains_key(name));
        let own = self.tests.iter().flat_map(|tests| &tests.by_name).filter(|(name, _)| !is_shared(name));
        let mut alike: HashMap<String, Status> = HashMap::default();
        for (name, &status) in own {
            let kept = alike.entry(without_numbers(name)).or_insert(status);
            if status == Status::Failed {
                *kept = status;
            }
        }
        let unnamed = match &self.tests {
            _ if self.is_broken() => Some(Status::Failed),
            Some(tests) if tests.names_every_test => None,
            _ => Some(Status::Passed),
        };
        move |name| {
            let named = self.tests.as_ref().and_then(|tests| tests.by_name.get(name));
            named.or_else(|| alike.get(&without_numbers(name))).copied().or(unnamed)
        }
    }

    /// The tests that fail in `before` and pass here. The command stands for those that have no name.
    pub fn fixed_since(&self, before: &Observation) -> Vec<String> {
        let whole = |is_fixed: bool| Vec::from_iter(is_fixed.then(|| self.run.command.clone()));
        if self.is_broken() || before.is_green() || self.fell_silent_since(before) {
            return Vec::new();
        }
        if self.tests.is_none() || before.tests.is_none() {
            return whole(self.is_green() && !before.run.passed);
        }
        if self.passed() <= before.passed() {
            return whole(before.is_broken() && self.is_green());
        }
        let now = self.status_of_tests_in(before);
        let named: Vec<String> =
            before.failing().filter(|it| now(it) == Some(Status::Passed)).map(str::to_owned).collect();
        // A file that could not be loaded fails under its own name, which goes once it loads.
        let was_unbuilt = before.tests.as_ref().is_some_and(|tests| tests.is_unbuilt);
        let has_fewer_failures =
            before.failed() > self.failed() && (was_unbuilt || before.failing().next().is_none());
        if named.is_empty() { whole(has_fewer_failures || before.is_broken()) } else { named }
    }

    /// The tests that ran in `before` and no longer do. A renamed test is not lost, so those that are merely
    /// gone count only where fewer run in all.
    pub fn lost_since(&self, before: &Observation) -> Vec<String> {
        if self.fell_silent_since(before) {
            return vec![format!("the tests of `{}`", self.run.command)];
        }
        if self.tests.is_none() || self.is_broken() || before.is_broken() {
            return Vec::new();
        }
        let fewer = (before.passed() + before.failed()).saturating_sub(self.passed() + self.failed());
        let now = self.status_of_tests_in(before);
        let is_lost = |name: &&str| now(name).map_or(fewer > 0, |status| status == Status::Skipped);
        let ran = before.failing().chain(before.with_status(Status::Passed));
        let mut lost: Vec<String> = ran.filter(is_lost).map(str::to_owned).collect();
        if lost.is_empty() && fewer > 0 {
            lost.push(format!("{fewer} of the tests of `{}`", self.run.command));
        }
        lost
    }
}

fn without_numbers(name: &str) -> String {
    let is_hexadecimal = |word: &str| word.len() >= 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let words = name
        .split(|it: char| !it.is_alphanumeric())
        .filter(|word| !is_hexadecimal(word.trim_start_matches("0x")));
    words.flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect()
}
