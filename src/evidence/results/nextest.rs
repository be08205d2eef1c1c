//! `cargo nextest run`. It counts the tests that a filter leaves out as skipped.

use super::output::{Counts, Output};
use super::{Status, count_before, is_duration};

pub fn read(output: &mut Output<'_>) {
    let mut awaits_result = false;
    let mut last = None;
    while let Some(line) = output.next_line() {
        let text = line.trim_start();
        let labelled = labelled(text);
        if labelled.is_some() && std::mem::take(&mut awaits_result) {
            // Each test has a process of its own, and one that exits 0 halfway is reported as a pass.
            output.run.is_cut_short = true;
        }
        match labelled {
            Some(("Summary", summary)) if summary.contains(" run: ") => {
                let count = |word| count_before(summary, word);
                let failed = count("failed") + count("timed out") + count("exec failed");
                output.run.summary =
                    Some(Counts { passed: count("passed"), failed, skipped: count("skipped") });
                output.run.is_cut_short |= summary.split(' ').next().is_some_and(|ran| ran.contains('/'));
                output.end();
                last = None;
            }
            Some((label, test)) if output.has_begun() => {
                last = status(label);
                if let Some(status) = last {
                    // The last try of a test is the one that counts.
                    output.run.tests.insert(name(test), status);
                }
            }
            _ if text.starts_with("Starting ") && text.contains(" across ") && text.contains(" binar") => {
                output.begin_anew();
            }
            _ if text == "running 1 test" => awaits_result = last == Some(Status::Passed),
            _ if text.contains("test result: ") => awaits_result = false,
            _ => {}
        }
    }
}

/// The two sides of `PASS [ 0.015s] (1/4) crate test`.
fn labelled(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once(" [")?;
    let (time, rest) = rest.split_once("] ")?;
    (time.trim().is_empty() || is_duration(time.trim())).then_some((label, rest))
}

fn status(label: &str) -> Option<Status> {
    match label.rsplit(' ').next()? {
        "PASS" | "LEAK" if !label.contains("FAIL") => Some(Status::Passed),
        "SKIP" => Some(Status::Skipped),
        "LEAK" | "TIMEOUT" | "TMT" | "ABORT" | "ABRT" | "SEGV" => Some(Status::Failed),
        word => (word.contains("FAIL") || word.starts_with("SIG")).then_some(Status::Failed),
    }
}

fn name(test: &str) -> String {
    let test = test.strip_prefix('(').and_then(|test| test.split_once(") ")).map_or(test, |(_, test)| test);
    test.replacen(' ', "::", 1)
}
