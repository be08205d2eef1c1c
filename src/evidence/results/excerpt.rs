//! The part of a long output that says what went wrong.

use super::without_colour;

const MOST_LINES: usize = 60;
/// A summary, or the error of whatever ran the tests.
const LAST_LINES: usize = 8;
const LINES_AFTER_A_FAILURE: usize = 12;
const LONGEST_LINE: usize = 400;

const PASS_MARKS: [&str; 10] =
    ["ok ", "✔", "✓", "PASS", "--- PASS", "=== RUN", "# Subtest", "▶", "Compiling ", "Checking "];
const FAILURE_MARKS: [&str; 9] = ["not ok", "✖", "✕", "×", "✗", "●", "E  ", "---- ", "Traceback"];
const FAILURE_WORDS: [&str; 6] = ["fail", "error", "panic", "fatal", "assert", "exception"];

/// At most 60 lines of `output`: the failures with their messages, and its end. `…` stands for what is left out.
pub fn excerpt(output: &str) -> String {
    let plain = without_colour(output);
    let mut lines: Vec<&str> = plain.trim_end().lines().map(str::trim_end).collect();
    if lines.len() > MOST_LINES {
        let last = lines.split_off(lines.len() - LAST_LINES);
        lines.retain(|line| !line.is_empty() && !is_a_pass(line) && !is_a_library_frame(line));
        lines = around_failures(&lines, MOST_LINES - LAST_LINES - 1);
        lines.push("…");
        lines.extend(last);
    }
    let shortened = lines.iter().map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]);
    shortened.collect::<Vec<_>>().join("\n")
}

fn around_failures<'o>(lines: &[&'o str], room: usize) -> Vec<&'o str> {
    let failures: Vec<usize> = (0..lines.len()).filter(|&index| is_a_failure(lines[index])).collect();
    if lines.len() <= room || failures.is_empty() {
        return lines[lines.len().saturating_sub(room)..].to_vec();
    }
    let mut shown = Vec::new();
    let mut next = 0;
    // A list of failed tests would fill the room before the first message: a few of each row will do.
    let is_deep_in_a_row = |place: usize| place >= 5 && failures[place - 5] + 5 == failures[place];
    for (place, &failure) in failures.iter().enumerate() {
        if shown.len() >= room {
            break;
        }
        let is_followed = failures.get(place + 1) == Some(&(failure + 1));
        if is_followed && is_deep_in_a_row(place) {
            continue;
        }
        let start = failure.saturating_sub(2).max(next);
        shown.extend((start > next).then_some("…"));
        next = lines.len().min(failure + if is_followed { 1 } else { 1 + LINES_AFTER_A_FAILURE }).max(start);
        shown.extend(&lines[start..next]);
    }
    shown.truncate(room);
    shown
}

fn is_a_pass(line: &str) -> bool {
    let text = line.trim_start();
    PASS_MARKS.iter().any(|mark| text.starts_with(mark))
        || text.ends_with(" ... ok")
        || text.contains(" PASSED")
        || text.starts_with("test result: ok.")
}

fn is_a_library_frame(line: &str) -> bool {
    line.trim_start().starts_with("at ")
        && ["node:", "node_modules", "/rustc/"].iter().any(|it| line.contains(it))
}

fn is_a_failure(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    FAILURE_MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
        || FAILURE_WORDS.iter().any(|word| lower.contains(word))
}
