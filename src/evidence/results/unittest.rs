//! Python's unittest. It names the tests that pass only with `-v`.

use super::output::{Counts, Output};
use super::{Status, count_before, is_duration, number};

pub fn read(output: &mut Output<'_>) {
    let mut waiting = None;
    let mut ran = None;
    // Failures in setting up a class or a module, which "Ran" leaves out.
    let mut outside_tests = 0;
    while let Some(line) = output.next_line() {
        let failed =
            ["FAIL: ", "ERROR: ", "UNEXPECTED SUCCESS: "].iter().find_map(|it| line.strip_prefix(it));
        if let Some(test) = failed.and_then(test_name) {
            output.run.is_unbuilt |= line.contains("(unittest.loader._FailedTest");
            outside_tests += usize::from(line.contains(": setUp") || line.contains(": tearDown"));
            output.run.update(test, Status::Failed);
        } else if let Some((count, time)) = line.strip_prefix("Ran ").and_then(|it| it.split_once(" in ")) {
            ran = is_duration(time).then(|| count_before(count, "test"));
        } else if let Some(total) = ran.take_if(|_| is_verdict(line)) {
            let count = |key| value(line, key);
            let named = output.run.named().failed;
            // Each subtest's failure is in the verdict's count.
            let failed = if named > 0 { named } else { count("failures") + count("errors") };
            let skipped = count("skipped") + count("expected failures");
            let passed = (total + std::mem::take(&mut outside_tests)).saturating_sub(failed + skipped);
            output.run.summary = Some(Counts { passed, failed, skipped });
            output.end();
        } else {
            if let Some(test) = test_name(line) {
                if line.contains(") ...") {
                    output.begin();
                }
                waiting = Some(test);
            }
            // A docstring or the test's own output can come between its name and its result.
            let result = line.rsplit_once(" ... ").map_or(line, |(_, result)| result);
            if let Some(status) = status(result)
                && let Some(test) = waiting.take()
            {
                output.run.update(test, status);
            }
        }
    }
}

fn is_verdict(line: &str) -> bool {
    matches!(line.split(" (").next(), Some("OK" | "FAILED" | "NO TESTS RAN"))
}

/// The number of `key` in "FAILED (failures=2, skipped=1)".
fn value(verdict: &str, key: &str) -> usize {
    let mut parts = verdict.split(['(', ',', ')']).filter_map(|part| part.trim().split_once('='));
    parts.find(|&(name, _)| name == key).and_then(|(_, count)| number(count)).unwrap_or(0)
}

fn status(result: &str) -> Option<Status> {
    match result {
        "ok" => Some(Status::Passed),
        "FAIL" | "ERROR" | "unexpected success" => Some(Status::Failed),
        _ => (result == "expected failure" || result.starts_with("skipped ")).then_some(Status::Skipped),
    }
}

/// `module.Class.method` from "method (module.Class.method)". Before Python 3.11 the brackets lack the method.
fn test_name(text: &str) -> Option<String> {
    let (method, rest) = text.split_once(" (")?;
    let place = rest.split_once(')')?.0;
    let is_dotted = |name: &str| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '.'))
    };
    if !is_dotted(method) || !is_dotted(place) {
        None
    } else if place.starts_with("unittest.loader.") {
        Some(method.to_owned())
    } else if place.ends_with(&format!(".{method}")) {
        Some(place.to_owned())
    } else {
        Some(format!("{place}.{method}"))
    }
}
