//! pytest, with or without xdist, at any verbosity.

use super::output::{Counts, Output, Run};
use super::{Status, count_before, is_duration, number};

/// The part of the report that a line lies in.
#[derive(Default, PartialEq)]
enum Part {
    #[default]
    Progress,
    /// Tracebacks and the tests' own output, which may hold anything.
    Details,
    ShortSummary,
}

#[derive(Default)]
struct Session {
    part: Part,
    has_header: bool,
    announced: usize,
    reached_last_test: bool,
    /// Sessions that the tests ran themselves, and that are still being quoted.
    inner_sessions: usize,
}

pub fn read(output: &mut Output<'_>) {
    let mut session = Session::default();
    while let Some(line) = output.next_line() {
        let title = line.trim_matches(['=', ' ']);
        let is_heading = line.starts_with("= ") || line.starts_with("==") && line.ends_with('=');
        if is_heading && title == "test session starts" {
            if session.part == Part::Details {
                session.inner_sessions += 1;
            } else {
                output.begin_anew();
                session = Session { has_header: true, ..Session::default() };
            }
        } else if let Some(counts) = summary(title) {
            if session.inner_sessions > 0 {
                session.inner_sessions -= 1;
                continue;
            }
            output.run.is_cut_short |= counts.total() < session.announced && !output.run.is_unbuilt;
            output.run.is_cut_short |= output.ahead().first().is_some_and(|next| is_interruption(next));
            // Collecting alone is a listing, and no run.
            if title.contains(" collected") {
                output.forget();
            } else {
                output.run.summary = Some(counts);
                output.end();
            }
            session = Session::default();
        } else if session.inner_sessions > 0 {
        } else if is_heading && title == "short test summary info" {
            output.begin();
            session.part = Part::ShortSummary;
        } else if is_heading && !title.is_empty() && output.has_begun() {
            session.part = Part::Details;
        } else if line.starts_with("ImportError while loading conftest") {
            output.fail_to_build();
        } else {
            session.read(line, output);
        }
    }
    // `-qq` prints neither header nor summary.
    if output.has_begun() && !session.has_header && (session.reached_last_test || output.run.is_unbuilt) {
        output.end();
    }
}

impl Session {
    fn read(&mut self, line: &str, output: &mut Output<'_>) {
        if is_interruption(line) && output.has_begun() {
            output.run.is_cut_short = true;
        } else if line.starts_with("INTERNALERROR>") {
            output.begin();
            output.run.is_cut_short = true;
        } else if self.part == Part::ShortSummary {
            read_short_summary(line, &mut output.run);
        } else if self.part == Part::Progress {
            self.reached_last_test |= line.ends_with("[100%]");
            if let Some((_, collected)) = line.split_once("collected ").filter(|_| self.has_header) {
                self.announced =
                    count_before(collected, "item").saturating_sub(count_before(collected, "deselected"));
            } else if let Some((name, status)) = verbose_result(line) {
                output.begin();
                output.run.update(name.to_owned(), status);
            }
        }
    }
}

fn is_interruption(line: &str) -> bool {
    line.starts_with("!!!") && line.ends_with("!!!") && !line.contains("during collection")
}

/// "2 failed, 3 passed in 0.05s"
fn summary(title: &str) -> Option<Counts> {
    let (counts, time) = title.rsplit_once(" in ")?;
    let is_count = |part: &str| part.split_once(' ').is_some_and(|(count, _)| number(count).is_some());
    let count = |word| count_before(counts, word);
    let found = Counts {
        passed: count("passed"),
        failed: count("failed") + count("error"),
        skipped: count("skipped") + count("xfailed") + count("xpassed"),
    };
    let is_known =
        found.total() + count("deselected") + count("warning") > 0 || counts.contains(" collected");
    let is_summary = counts == "no tests ran" || (is_known && counts.split(", ").all(is_count));
    let seconds = time.split(' ').next()?;
    (is_summary && is_duration(seconds) && seconds.contains('.') && !seconds.ends_with("ms")).then_some(found)
}

fn status(word: &str) -> Option<Status> {
    match word {
        "PASSED" => Some(Status::Passed),
        "FAILED" | "ERROR" => Some(Status::Failed),
        "SKIPPED" | "XFAIL" | "XPASS" => Some(Status::Skipped),
        _ => None,
    }
}

/// `a.py::test PASSED [ 40%]`, or xdist's `[gw0] [ 40%] PASSED a.py::test`.
fn verbose_result(line: &str) -> Option<(&str, Status)> {
    if line.starts_with("[gw") {
        let result = line.split_once("] ")?.1;
        let result = result.strip_prefix('[').and_then(|it| it.split_once("] ")).map_or(result, |it| it.1);
        let (word, rest) = result.split_once(' ')?;
        return Some((test_id(rest).0, status(word)?));
    }
    let (name, rest) = test_id(line);
    // `-vv` says where an inherited test is defined.
    let word = rest.split(' ').nth(if rest.starts_with("<- ") { 2 } else { 0 })?;
    name.contains("::").then_some((name, status(word)?))
}

fn read_short_summary(line: &str, run: &mut Run) {
    if line.starts_with("SUBFAIL") {
        let start = line.find("::").and_then(|colons| line[..colons].rfind(' '));
        if let Some(start) = start {
            run.update(test_id(&line[start + 1..]).0.to_owned(), Status::Failed);
        }
    } else if let Some((word, rest)) = line.split_once(' ')
        && let Some(status) = status(word)
        && !rest.starts_with('[')
    {
        let name = test_id(rest).0;
        run.is_unbuilt |= word == "ERROR" && !name.contains("::");
        run.update(name.to_owned(), status);
    }
}

/// Splits a test's id from what follows it. Its path and its parameters may hold spaces.
fn test_id(text: &str) -> (&str, &str) {
    let before_message = text.find(" - ").unwrap_or(text.len());
    let Some(colons) = text[..before_message].find("::") else { return (&text[..before_message], "") };
    let mut end = text[colons..].find([' ', '[']).map_or(text.len(), |length| colons + length);
    if text[end..].starts_with('[') {
        let is_end = |rest: &str| {
            let word = rest.split(' ').next().unwrap_or_default();
            matches!(word, "-" | "<-") || status(word).is_some()
        };
        let mut depth = 0_isize;
        let mut closers = text[end..].char_indices().filter_map(|(offset, letter)| {
            depth += isize::from(letter == '[') - isize::from(letter == ']');
            let rest = text[end + offset..].strip_prefix("] ")?;
            (is_end(rest) && (depth <= 0 || !rest.starts_with('-'))).then_some(end + offset + 1)
        });
        end = closers.next().unwrap_or(text.len());
    }
    (&text[..end], text[end..].trim_start())
}
