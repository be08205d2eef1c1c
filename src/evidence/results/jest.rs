//! Jest. It names the tests that pass only for a single file, or with `--verbose`.

use super::output::{Counts, Groups, Output};
use super::{Status, count_before, indented, without_duration};
use crate::text::path;

pub fn read(output: &mut Output<'_>) {
    let mut file = "";
    let mut groups = None;
    while let Some(line) = output.next_line() {
        let (indent, text) = indented(line);
        if let Some(name) = file_of(text) {
            file = name;
            groups = Some(Groups::default());
        } else if let Some(summary) = line.strip_prefix("Tests: ").filter(|it| it.ends_with(" total")) {
            let count = |word| count_before(summary, word);
            let skipped = count("skipped") + count("todo");
            output.run.summary = Some(Counts { passed: count("passed"), failed: count("failed"), skipped });
            output.end();
            (file, groups) = ("", None);
        } else if line.starts_with("No tests found, exiting with code") {
            output.end();
        } else if let Some(suites) = line.strip_prefix("Test Suites: ") {
            // "1 failed, 1 of 3 total" after `--bail`; skipped files are left out of the first number too.
            output.run.is_cut_short |= suites.contains(" of ")
                && count_before(suites, "of") + count_before(suites, "skipped")
                    < count_before(suites, "total");
        } else if text.starts_with("●  process.exit called with") {
            output.begin();
        } else if let Some(title) = line.strip_prefix("  ● ").filter(|_| !file.is_empty()) {
            groups = None;
            if title == "Test suite failed to run" {
                output.run.is_unbuilt = true;
                output.run.update(file.to_owned(), Status::Failed);
            } else if title != "Console" {
                output.run.update(format!("{file} > {}", title.replace(" › ", " > ")), Status::Failed);
            }
        } else if text.is_empty() {
            groups = None;
        } else if let Some(groups) = &mut groups {
            match result(text) {
                Some((test, status)) => {
                    output.run.add(format!("{file} > {}", groups.name(indent, test)), status)
                }
                None => groups.enter(indent, text),
            }
        }
    }
}

/// The file in `PASS ./a.test.js (5.1 s)`, after its project's name if it has one.
fn file_of(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("PASS ").or_else(|| text.strip_prefix("FAIL "))?;
    let file = rest.split(" (").next()?.trim().trim_start_matches("./");
    (!path::extension(file).is_empty() && file.len() < 500).then_some(file)
}

fn result(text: &str) -> Option<(&str, Status)> {
    [
        ("✓ ", Status::Passed),
        ("✕ ", Status::Failed),
        ("○ skipped ", Status::Skipped),
        ("✎ todo ", Status::Skipped),
    ]
    .into_iter()
    .find_map(|(mark, status)| Some((without_duration(text.strip_prefix(mark)?), status)))
}
