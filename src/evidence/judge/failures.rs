//! Decides whether what fails after a change is the change's fault.

use super::Case;
use crate::evidence::observation::Observation;
use crate::evidence::results::Status;
use crate::evidence::split::is_runner_settings;
use crate::evidence::verdict::{Evidence, listed};
use crate::plan::tasks::checks::{Check, Expectation};
use crate::text::path;

/// Notes each failure that is excused in `evidence`, or fails with what is wrong.
pub(super) fn account_for(
    case: &Case<'_>,
    check: &Check,
    before: Option<&Observation>,
    after: &Observation,
    evidence: &mut Evidence,
) -> Result<(), String> {
    if check.expectation == Expectation::Fails {
        return red_step(before, after, evidence);
    }
    let run = &after.run;
    let with_output = |fault: &str| format!("`{}` {fault}:\n{}", run.command, run.output);
    if !case.change.touches_tests() && before.is_some_and(|before| after.fell_silent_since(before)) {
        return Err(with_output("ended before its tests did"));
    }
    if after.is_green() {
        return Ok(());
    }
    match &after.tests {
        Some(tests) if !tests.is_whole && run.passed => {
            return Err(with_output("ended before its tests did"));
        }
        _ if after.ran_no_test() && awaits_first_test(case, check, before, after) => {
            evidence.without_tests.push(run.command.clone());
            return Ok(());
        }
        _ if after.ran_no_test() => return Err(with_output("ran no test, which is no pass")),
        Some(_) if run.passed && !before.is_some_and(|before| before.run.passed && before.failed() > 0) => {
            return Err(with_output("exits with 0 although tests fail"));
        }
        _ => {}
    }
    let picks_own_tests = case.task.checks.contains(check) && check.picks_tests();
    let Some(before) = before.filter(|_| !picks_own_tests && run.exit_code.is_some() && run.can_start) else {
        return Err(run.to_string());
    };
    let may_stay_red = !case.is_last && !case.task.has_own_checks;
    let may_add_red = may_stay_red && case.task.leeway.red_tests && case.change.touches_tests();
    if after.is_broken() {
        // Tests that come before their code may well not compile.
        let could_run = !before.is_broken() || before.ran_no_test();
        if may_stay_red && before.is_broken() && !case.planned_failures.is_empty() {
            evidence.already_failing.push(run.command.clone());
        } else if may_add_red && could_run && !case.change.touches_code() && check.runs_tests() {
            evidence.added_failing.push(run.command.clone());
        } else {
            return Err(run.to_string());
        }
        return Ok(());
    }
    let was = before.status_of_tests_in(after);
    let (old, new): (Vec<&str>, Vec<&str>) = after.failing().partition(|it| was(it) == Some(Status::Failed));
    let is_planned = |name: &str| case.planned_failures.contains(name) || before.is_broken();
    let is_due = |name: &&str| {
        case.task.names_test(name) || (is_planned(name) && (case.is_last || case.planned_failures.is_empty()))
    };
    let due: Vec<&str> = old.iter().copied().filter(is_due).collect();
    let are_added = may_add_red
        && after.passed() >= before.passed()
        && new.iter().all(|it| before.with_status(Status::Passed).all(|passed| passed != *it));
    let has_more_unnamed = after.failed() > before.failed() && after.failed() > old.len() + new.len();
    if !new.is_empty() && !are_added {
        return Err(format!("{} now fails. {run}", listed(&new)));
    } else if !due.is_empty() && !may_add_red {
        return Err(format!("{} must pass, and fails. {run}", listed(&due)));
    } else if has_more_unnamed || (after.passed() == 0 && !are_added && case.planned_failures.is_empty()) {
        return Err(run.to_string());
    }
    let (added, old) =
        if before.is_broken() && may_add_red { ([old, new].concat(), Vec::new()) } else { (new, old) };
    evidence.already_failing.extend(old.into_iter().map(str::to_owned));
    evidence.added_failing.extend(added.into_iter().map(str::to_owned));
    if after.failing().next().is_none() {
        evidence.already_failing.push(run.command.clone());
    }
    Ok(())
}

/// A new project's first tasks come before its first test, which a later task must then bring.
fn awaits_first_test(
    case: &Case<'_>,
    check: &Check,
    before: Option<&Observation>,
    after: &Observation,
) -> bool {
    let is_as_before = |before: &Observation| {
        before.ran_no_test() && (after.run.passed || after.run.exit_code == before.run.exit_code)
    };
    let holds_tests = |file: &str| path::is_test_file(path::file_name(file)) && !is_runner_settings(file);
    let writes_tests = case.change.paths().any(holds_tests) && !case.task.leeway.stubs;
    let is_for_the_project = !case.task.has_own_checks && !check.picks_tests();
    is_for_the_project && !case.is_last && !writes_tests && before.is_some_and(is_as_before)
}

/// It is done when its own new tests fail, not when some other test does.
fn red_step(
    before: Option<&Observation>,
    after: &Observation,
    evidence: &mut Evidence,
) -> Result<(), String> {
    let run = &after.run;
    let is_unbuilt = after.tests.as_ref().is_none_or(|tests| tests.is_unbuilt);
    let is_new = |name: &&str| before.is_none_or(|before| before.failing().all(|other| other != *name));
    let mut added: Vec<String> = after.failing().filter(is_new).map(str::to_owned).collect();
    if added.is_empty() && (is_unbuilt || after.failed() > before.map_or(0, Observation::failed)) {
        added.push(run.command.clone());
    }
    if !run.passed || added.is_empty() {
        return Err(format!("no new test fails, as one must at this step. {run}"));
    }
    evidence.added_failing.extend(added);
    Ok(())
}
