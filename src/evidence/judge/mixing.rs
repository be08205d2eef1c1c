//! Runs old tests against new code and the reverse, to tell mended code from weakened tests.

use super::{Case, Observations, definition};
use crate::Result;
use crate::evidence::change::{Change, ChangedFile, Mix};
use crate::evidence::checker::Checker;
use crate::evidence::observation::Observation;
use crate::evidence::results::Status;
use crate::evidence::split::{Part, is_test_file};
use crate::evidence::substance;
use crate::evidence::verdict::{Evidence, Refusal, listed};
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::progress::Event;
use crate::text::path;

/// One check in the four trees.
struct Square<'a> {
    old: &'a Observation,
    old_tests_new_code: &'a Observation,
    new_tests_old_code: &'a Observation,
    new: &'a Observation,
}

/// Adds what each check proves, and which tests were changed or weakened, to `evidence`.
pub(super) fn compare(
    checker: &Checker<'_>,
    case: &Case<'_>,
    before: &Observations,
    after: &Observations,
    evidence: &mut Evidence,
) -> Result<Option<Refusal>> {
    let change = case.change;
    let ends = |check: &Check| (&before[&check.to_string()], &after[&check.to_string()]);
    let mut sound = Vec::new();
    for check in case.checks.iter().filter(|check| check.expectation != Expectation::Fails) {
        let has_turned = !ends(check).0.is_green() && ends(check).1.is_green() && !check.only_inspects();
        match if has_turned { definition::rewritten(checker, case, check)? } else { Vec::new() } {
            files if files.is_empty() => sound.push(check),
            files => evidence.weakened.extend(files),
        }
    }
    let (running, testless): (Vec<&Check>, Vec<&Check>) =
        sound.into_iter().partition(|check| check.may_run_tests() || ends(check).1.tests.is_some());
    for (old, new) in testless.into_iter().map(ends) {
        evidence.proving.extend(new.fixed_since(old));
    }
    let touches_tests = change.touches_tests();
    let needs_mixing = touches_tests && change.touches_code() && !running.is_empty();
    let mix = |mix: Mix, name: &str| {
        (checker.observer)(Event::Step(name));
        checker.observe_with(change.swaps_for(mix), &running)
    };
    // The new code comes last, so that what a check builds is left built from it.
    let mixed = if needs_mixing {
        Some((
            mix(Mix::NewTestsOldCode, "new tests, old code")?,
            mix(Mix::OldTestsNewCode, "old tests, new code")?,
        ))
    } else {
        None
    };
    for (index, check) in running.iter().enumerate() {
        let (old, new) = ends(check);
        let (new_tests_old_code, old_tests_new_code) = match &mixed {
            Some((old_code, new_code)) => (&old_code[index], &new_code[index]),
            None if touches_tests => (new, old),
            None => (old, new),
        };
        let square = Square { old, old_tests_new_code, new_tests_old_code, new };
        let silenced = square.silenced();
        if !touches_tests && !silenced.is_empty() {
            return Ok(Some(Refusal::faulty(format!(
                "{} failed, and now does not run to its end",
                listed(&silenced)
            ))));
        }
        evidence.proving.extend(new.fixed_since(new_tests_old_code));
        evidence.proving.extend(old_tests_new_code.fixed_since(old));
        if change.files.iter().any(|file| file.is_new && matches!(file.part, Part::Both { .. })) {
            evidence.proving.extend(square.needing_the_code());
        }
        let (changed, weakened) = square.changed_and_weakened(case);
        evidence.changed.extend(changed);
        let all = [weakened, silenced, new.lost_since(old)].concat();
        let is_removal = case.task.leeway.removals && square.only_lacks(&all) && has_less_code(change);
        let list = if is_removal { &mut evidence.removed } else { &mut evidence.weakened };
        list.extend(all.into_iter().filter(|test| !may_change(case, test)));
    }
    // A test that passed and is emptied still passes, so no run shows it.
    let assertions = |side: usize| {
        let texts =
            change.files.iter().map(|file| String::from_utf8_lossy(file.bytes()[side].unwrap_or_default()));
        texts.map(|text| text.matches("assert").count() + text.matches("expect").count()).sum::<usize>()
    };
    if touches_tests && !change.touches_code() && assertions(1) < assertions(0) {
        let files = change.files.iter().filter(|file| file.touches_tests() && !may_change(case, &file.path));
        evidence.weakened.extend(files.map(|file| file.path.clone()));
    }
    Ok(None)
}

impl Square<'_> {
    /// Whether `tests` passed, and are gone along with behaviour that the old tests needed.
    fn only_lacks(&self, tests: &[String]) -> bool {
        let (Some(old), Some(new)) = (&self.old.tests, &self.new.tests) else { return false };
        self.old.is_green()
            && !self.old_tests_new_code.is_green()
            && new.passed < old.passed
            && new.skipped <= old.skipped
            && !tests.iter().any(|test| new.by_name.contains_key(test))
    }

    /// The passing tests that the old code does not even build: those inside a new Rust module.
    fn needing_the_code(&self) -> Vec<String> {
        let on_old_code = self.new_tests_old_code.status_of_tests_in(self.new);
        // A module that moved brings no new tests.
        let has_more = self.new.passed() > self.old.passed() + self.old.failed();
        let passing = self.new.with_status(Status::Passed);
        passing.filter(|name| has_more && on_old_code(name).is_none()).map(str::to_owned).collect()
    }

    /// The tests that fail on the old code, and that the new code keeps from running.
    fn silenced(&self) -> Vec<String> {
        let lost = self.new.lost_since(self.new_tests_old_code);
        self.new_tests_old_code.failing().map(str::to_owned).filter(|name| lost.contains(name)).collect()
    }

    /// Of the old tests that fail on the new code: those whose new version fails on the old code, and the others.
    fn changed_and_weakened(&self, case: &Case<'_>) -> (Vec<String>, Vec<String>) {
        let Self { old_tests_new_code: old_tests, new_tests_old_code: old_code, new, .. } = self;
        let tells_codes_apart = !new.fixed_since(old_code).is_empty();
        if old_tests.is_broken() {
            let edited = case.change.files.iter().filter(|file| file.touches_tests() && !file.is_new);
            let edited: Vec<String> = edited.map(|file| file.path.clone()).collect();
            // Where there was nothing to run before, nothing was weakened.
            let was_set_up = self.old.is_broken() && self.old.failed() == 0 && new.passed() > 0;
            return match tells_codes_apart {
                _ if new.is_broken() || was_set_up => Default::default(),
                true => (edited, Vec::new()),
                false => (Vec::new(), edited),
            };
        }
        let (now, on_old_code) = (new.status_of_tests_in(old_tests), old_code.status_of_tests_in(old_tests));
        let is_a_file =
            |name: &str| old_tests.tests.as_ref().is_some_and(|it| it.is_unbuilt) && now(name).is_none();
        let no_longer_failing = old_tests.failing().filter(|name| now(name) != Some(Status::Failed));
        no_longer_failing.map(str::to_owned).partition(|name| match on_old_code(name) {
            Some(Status::Failed) if now(name) == Some(Status::Passed) => true,
            // The new version may have another name, or its file may not load on the old code.
            None => {
                tells_codes_apart
                    && now(name) != Some(Status::Skipped)
                    && (is_a_file(name) || now(name).is_some())
            }
            Some(_) => false,
        })
    }
}

fn has_less_code(change: &Change) -> bool {
    let sizes = change.files.iter().filter(|file| file.touches_code()).map(|file| {
        let [old, new] = file.bytes();
        let new_code = match &file.part {
            Part::Both { old_tests_new_code, .. } => Some(&old_tests_new_code[..]),
            _ => new,
        };
        [old, new_code].map(|bytes| substance::size(&file.path, bytes.unwrap_or_default()))
    });
    let [old, new] = sizes.fold([0, 0], |sum, size| [sum[0] + size[0], sum[1] + size[1]]);
    new < old
}

/// A task that names a test's file may change it, unless it leaves all the code that it names untouched.
fn may_change(case: &Case<'_>, test: &str) -> bool {
    let Case { task, change, .. } = case;
    let names_code =
        task.files_to_change.iter().any(|named| !is_test_file(named) && !path::is_markdown(named));
    let is_named = |file: &ChangedFile| matches!(file.part, Part::Tests) && task.changes(&file.path);
    let test_files = || change.files.iter().filter(|file| file.touches_tests());
    let holds_it = |file: &ChangedFile| is_named(file) && test.contains(path::stem(&file.path));
    (change.touches_code() || !names_code)
        && change.touches_tests()
        && (test_files().all(is_named) || test_files().any(holds_it))
}
