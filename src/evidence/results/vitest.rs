//! Vitest. Only its `verbose` reporter names the tests that pass.

use super::output::{Counts, Output};
use super::{Status, count_before, is_duration, number};

pub fn read(output: &mut Output<'_>) {
    while let Some(line) = output.next_line() {
        let text = line.trim_start();
        if text.starts_with("RUN  v") {
            output.begin_anew();
        } else if let Some(summary) = text.strip_prefix("Tests  ").filter(|_| line.starts_with("      Tests"))
        {
            let count = |word| count_before(summary, word);
            let skipped = count("skipped") + count("todo") + count("expected fail");
            let counts = Counts { passed: count("passed"), failed: count("failed"), skipped };
            let announced = summary.rsplit_once('(').and_then(|(_, total)| number(total.strip_suffix(')')?));
            output.run.is_cut_short = counts.total() < announced.unwrap_or(0);
            output.run.summary = Some(counts);
            output.end();
        } else if text.starts_with("No test files found, exiting with code") {
            output.end();
        } else if !output.has_begun() {
        } else if let Some(failed) = text.strip_prefix("FAIL  ") {
            let file = failed.strip_suffix(" ]").and_then(|failed| failed.rsplit_once(" [ "));
            output.run.is_unbuilt |= file.is_some();
            output.run.update(file.map_or(failed, |(file, _)| file).to_owned(), Status::Failed);
        } else if let Some((test, status)) = verbose_result(line) {
            output.run.add(test.to_owned(), status);
        }
    }
}

/// ` ✓ a.test.js > group > test 3ms`
fn verbose_result(line: &str) -> Option<(&str, Status)> {
    let (mark, rest) = line.strip_prefix(' ')?.split_once(' ')?;
    let status = match mark {
        "✓" => Status::Passed,
        "×" => Status::Failed,
        "↓" | "□" => Status::Skipped,
        _ => return None,
    };
    let test = rest.rsplit_once(' ').filter(|(_, time)| is_duration(time)).map_or(rest, |(test, _)| test);
    test.contains(" > ").then_some((test, status))
}
