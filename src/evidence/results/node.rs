//! The `spec` report of `node --test`.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::output::{Groups, Output, Run};
use super::{Status, indented, number, without_duration};
use crate::text::path;

pub fn read(output: &mut Output<'_>) {
    let mut groups = Groups::default();
    let mut has_failed_inside = false;
    let mut is_repeat = false;
    while let Some(line) = output.next_line() {
        let (indent, text) = indented(line);
        if let Some(total) = line.strip_prefix("ℹ tests ").and_then(number) {
            if total == 0 {
                // What is left are suites with nothing in them.
                output.run.tests.retain(|_, status| *status == Status::Failed);
            }
            output.end();
        } else if let Some(group) = text.strip_prefix("▶ ") {
            groups.enter(indent, group);
        } else if let Some((test, status)) = result(text) {
            output.claim_line();
            let is_group = groups.leave(indent).is_some_and(|group| test.starts_with(group));
            // A group counts only where it failed for a reason of its own, such as a hook.
            if !is_repeat && (!is_group || (status == Status::Failed && !has_failed_inside)) {
                add(&mut output.run, groups.name(indent, test), status);
            }
            has_failed_inside = indent > 0 && (has_failed_inside || status == Status::Failed);
        }
        is_repeat = line.starts_with("test at ");
    }
}

/// Adds a test, or a file, which Node reports as a test where it heard of none inside it.
pub fn add(run: &mut Run, name: String, status: Status) {
    let is_script = ["js", "cjs", "mjs", "ts", "cts", "mts"].contains(&path::extension(&name));
    if is_script && !name.contains(' ') && path::is_test_file(&name) {
        run.is_unbuilt |= status == Status::Failed;
        run.silent_files.extend((status == Status::Passed).then(|| name.clone()));
    }
    run.add(name, status);
}

/// A file that declares tests and reported none left early, unless one of `commands` filtered them out.
pub fn account_for_files(runs: &mut [Run], commands: [&str; 2], source_of: impl Fn(&str) -> Option<String>) {
    const FILTERS: [&str; 3] = ["--test-name-pattern", "--test-skip-pattern", "--test-only"];
    let is_filtered =
        LazyCell::new(|| commands.iter().any(|text| FILTERS.iter().any(|it| text.contains(it))));
    let declares_tests = |file: &String| match source_of(file) {
        // Other libraries have such functions too, and report nothing to Node.
        Some(source) => {
            source.contains("node:test")
                && source.lines().any(|line| {
                    let called = line.trim_start_matches("await ").split_once('(');
                    called.is_some_and(|(name, _)| matches!(name, "test" | "it" | "describe" | "suite"))
                })
        }
        None => path::is_test_file(path::file_name(file)),
    };
    for run in runs {
        let files: HashSet<String> = run.silent_files.drain(..).filter(declares_tests).collect();
        if !files.is_empty() {
            run.tests.retain(|name, _| !files.contains(name));
            run.is_cut_short |= !*is_filtered;
        }
    }
}

fn result(text: &str) -> Option<(&str, Status)> {
    let (mark, rest) = text.split_once(' ')?;
    let status = match mark {
        "✔" => Status::Passed,
        "✖" => Status::Failed,
        "﹣" | "⚠" => Status::Skipped,
        _ => return None,
    };
    // The reason for a skip or a to-do follows the time.
    let (timed, status) =
        rest.rfind("ms) # ").map_or((rest, status), |end| (&rest[..end + 3], Status::Skipped));
    let test = without_duration(timed);
    // Other runners use these marks too, with whole milliseconds or none. A cancelled test has no time.
    (timed[test.len()..].contains('.') || (mark != "✔" && rest != "failing tests:")).then_some((test, status))
}
