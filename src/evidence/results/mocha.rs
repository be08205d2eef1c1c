//! Mocha's `spec` report, and the counts of its other ones.

use super::output::{Counts, Groups, Output};
use super::{Status, count_before, indented, number, without_duration};

pub fn read(output: &mut Output<'_>) {
    let mut groups = Groups::default();
    let mut is_in_report = true;
    while let Some(line) = output.next_line() {
        let (indent, text) = indented(line);
        if let Some(passed) = without_duration(text).strip_suffix(" passing").and_then(number)
            && indent == 2
        {
            let rest = output.ahead().iter().take(2).copied().collect::<Vec<_>>().join(" ");
            let (failed, skipped) = (count_before(&rest, "failing"), count_before(&rest, "pending"));
            output.run.summary = Some(Counts { passed, failed, skipped });
            output.end();
            // The failures follow, numbered like the tests above.
            is_in_report = failed == 0;
        } else if text.starts_with("Exception during run:") {
            output.fail_to_build();
        } else if indent == 0 {
            is_in_report |= !text.is_empty();
        } else if let Some((test, status)) = result(text) {
            if is_in_report {
                output.run.add(groups.name(indent, test), status);
            }
        } else if indent % 2 == 0 && !text.starts_with("at ") {
            groups.enter(indent, text);
        }
    }
}

fn result(text: &str) -> Option<(&str, Status)> {
    let (mark, test) = text.split_once(' ')?;
    match mark {
        "✔" | "✓" => Some((without_duration(test), Status::Passed)),
        "-" => Some((test, Status::Skipped)),
        _ => mark.strip_suffix(')').and_then(number).map(|_| (test, Status::Failed)),
    }
}
