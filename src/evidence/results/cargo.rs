//! `cargo test`: one run for each test binary.

use super::output::{Counts, Output, Run};
use super::{Status, count_before, number};
use crate::text::{order::OrderBy, path};

pub fn read(output: &mut Output<'_>) {
    let mut target = String::new();
    let mut binary = Binary::default();
    while let Some(line) = output.next_line() {
        if let Some(next) = target_of(line).filter(|_| !binary.is_quoting) {
            std::mem::take(&mut binary).record(&mut output.run);
            output.abandon();
            target = next;
        } else if let Some(announced) = announced(line).filter(|_| !binary.is_quoting) {
            std::mem::take(&mut binary).record(&mut output.run);
            output.begin_anew();
            binary = Binary { target: target.clone(), announced, ..Binary::default() };
        } else if let Some(summary) = line.strip_prefix("test result: ") {
            let count = |word| count_before(summary, word);
            let counts =
                Counts { passed: count("passed"), failed: count("failed"), skipped: count("ignored") };
            let reported = counts.total() + count("measured");
            if binary.is_quoting && reported != binary.announced {
                continue;
            }
            output.run.is_cut_short = reported < binary.announced;
            output.run.summary = Some(counts);
            std::mem::take(&mut binary).record(&mut output.run);
            output.end();
        } else if output.has_begun() && !line.starts_with("error: could not compile") {
            binary.read(line);
        } else if line.starts_with("error: could not compile") && !binary.is_quoting {
            output.fail_to_build();
        }
    }
    binary.record(&mut output.run);
}

#[derive(Default)]
struct Binary<'o> {
    target: String,
    announced: usize,
    results: Vec<(&'o str, Status)>,
    /// A test whose own output came between its name and its result.
    waiting: Option<&'o str>,
    /// The failed tests' output has begun, and may hold anything.
    is_quoting: bool,
    /// The names under the last "failures:", which are all that `--quiet` gives.
    listed: Vec<&'o str>,
}

impl<'o> Binary<'o> {
    fn read(&mut self, line: &'o str) {
        if line == "failures:" {
            self.is_quoting = true;
            self.listed.clear();
        } else if self.is_quoting {
            self.listed.extend(line.strip_prefix("    "));
        } else if let Some((name, result)) = line.strip_prefix("test ").and_then(|it| it.split_once(" ...")) {
            let name = [" - should panic", " - compile fail", " - compile"]
                .iter()
                .fold(name.trim_end(), |name, mode| name.strip_suffix(mode).unwrap_or(name));
            self.waiting = Some(name);
            self.finish(result.trim_start());
        } else {
            self.finish(line);
        }
    }

    fn finish(&mut self, result: &str) {
        let status = match result.split([' ', ',']).next() {
            Some("ok") => Status::Passed,
            Some("FAILED") => Status::Failed,
            Some("ignored") => Status::Skipped,
            _ => return,
        };
        self.results.extend(self.waiting.take().map(|name| (name, status)));
    }

    fn record(mut self, run: &mut Run) {
        if run.summary.is_some() && !self.results.iter().any(|&(_, status)| status == Status::Failed) {
            self.results.extend(self.listed.iter().map(|&name| (name, Status::Failed)));
        }
        // A doc test is named by its line, which moves with any edit above it: its order is kept instead.
        self.results.order_by(|&(name, _)| without_line(name));
        for (name, status) in self.results {
            run.add(format!("{}{}", self.target, without_line(name).0), status);
        }
    }
}

fn without_line(name: &str) -> (&str, usize) {
    let split = name.strip_suffix(')').and_then(|name| name.rsplit_once("(line "));
    split
        .and_then(|(name, line)| Some((name.trim_end_matches([' ', '-']), number(line)?)))
        .unwrap_or((name, 0))
}

fn announced(line: &str) -> Option<usize> {
    let (count, noun) = line.strip_prefix("running ")?.split_once(' ')?;
    number(count).filter(|_| matches!(noun, "test" | "tests"))
}

/// What the names of the next binary's tests start with: the crate for unit tests, else the file.
fn target_of(line: &str) -> Option<String> {
    if line.starts_with("   Doc-tests ") {
        return Some(String::new());
    }
    let (source, binary) = line.strip_prefix("     Running ")?.strip_suffix(')')?.rsplit_once(" (")?;
    let name =
        if source.starts_with("unittests") { path::file_name(binary).rsplit_once('-')?.0 } else { source };
    Some(format!("{}::", &name[..name.floor_char_boundary(300)]))
}
