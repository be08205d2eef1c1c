//! `go test`: one run for each package.

use super::output::{Counts, Output};
use super::{Status, without_duration};

pub fn read(output: &mut Output<'_>) {
    let is_verbose = output.ahead().iter().any(|line| line.starts_with("=== RUN "));
    let mut results = Vec::new();
    let mut has_verdict = false;
    while let Some(line) = output.next_line() {
        if line.starts_with("=== RUN ") {
            output.begin();
        } else if let Some(result) = result(line) {
            results.push(result);
        } else if matches!(line, "PASS" | "FAIL") {
            has_verdict = !results.is_empty();
        } else if let Some((verdict, package, remark)) = package_line(line) {
            output.claim_line();
            let run = &mut output.run;
            run.is_unbuilt = remark.ends_with("[build failed]") || remark.ends_with("[setup failed]");
            let has_tests = verdict != "?" && !remark.contains("[no tests to run]");
            // A panic, or an exit before the tests, ends the binary before its own verdict.
            run.is_cut_short =
                has_tests && !run.is_unbuilt && !has_verdict && (is_verbose || verdict == "FAIL");
            for (test, status) in results.drain(..) {
                run.add(format!("{package}::{test}"), status);
            }
            if verdict == "FAIL" && run.named().failed == 0 {
                run.add(package.to_owned(), Status::Failed);
            }
            if !is_verbose && has_tests && !run.is_unbuilt {
                // The tests that passed are not even counted: the package stands for them.
                run.summary = Some(Counts { passed: 1, ..run.named() });
            }
            has_verdict = false;
            output.end();
        }
    }
    for (test, status) in results {
        output.run.add(test.to_owned(), status);
    }
    // A test binary that is run by itself prints no line for its package.
    if has_verdict {
        output.end();
    }
}

fn result(line: &str) -> Option<(&str, Status)> {
    // Output that lacks a last newline runs into the result.
    let (word, test) = line.rsplit_once("--- ")?.1.split_once(": ")?;
    let status = match word {
        "PASS" => Status::Passed,
        "FAIL" => Status::Failed,
        "SKIP" => Status::Skipped,
        _ => return None,
    };
    Some((without_duration(test), status)).filter(|(name, _)| name.len() < test.len())
}

/// The verdict, the package and the rest of `ok  <tab>example.com/a<tab>0.004s`.
fn package_line(line: &str) -> Option<(&str, &str, &str)> {
    let (verdict, rest) = line.split_once('\t')?;
    let (package, remark) = rest.split_once(['\t', ' '])?;
    (matches!(verdict, "ok  " | "FAIL" | "?   ") && package.len() < 500)
        .then(|| (verdict.trim_end(), package, remark))
}
