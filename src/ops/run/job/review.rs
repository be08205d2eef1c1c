//! A second opinion on accepted work: another agent's, or the user's.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Attempted, Job};
use crate::evidence::change::Change;
use crate::evidence::{Cause, Refusal};
use crate::ops::run::Phase;
use crate::repo::process;
use crate::text::template::code_block;
use crate::text::{diff, prose};

/// The reviewer can read the files for the rest.
const LONGEST_DIFF: usize = 200_000;

#[derive(Deserialize, JsonSchema)]
struct Review {
    /// Empty where the change does what the task asks.
    objections: Vec<Objection>,
}

#[derive(Deserialize, JsonSchema)]
struct Objection {
    /// From the project root.
    file: String,
    /// In the file as it is now, counted from 1.
    line: usize,
    reason: String,
}

impl Job<'_> {
    pub(super) fn review(&mut self, change: &Change) -> Attempted {
        let options = self.runner.options;
        if options.reviewer.is_none() && !options.confirm {
            return Ok(Ok(()));
        }
        let diff = diff_of(change);
        if let Some(reviewer) = options.reviewer.as_ref().filter(|_| !change.files.is_empty()) {
            let question = format!(
                "Review one change to this repository. Its checks pass already. Object only where it does not do what \
                 its task asks: a special case for a test's input, a test that proves nothing, a part that is left out, \
                 or a plain bug. Do not object to style. Each objection must cite a file and a line that exist.\n\n\
                 ## The task\n\n{}\n\n## The change\n\n{}\n",
                self.task.body,
                code_block(&prose::shorten(&diff, LONGEST_DIFF))
            );
            let (project, tree) = (self.place.project.clone().confined(), self.place.tree.clone());
            let uncited = |review: &Review| {
                let lines = |file: &str| project.read_text(file).map_or(0, |text| text.lines().count());
                let is_deleted =
                    |file: &str| change.paths().any(|it| it == file) && !project.path(file).exists();
                let wrong = review
                    .objections
                    .iter()
                    .filter(|it| !(1..=lines(&it.file)).contains(&it.line) && !is_deleted(&it.file));
                wrong.map(|it| format!("{} has no line {}", it.file, it.line)).collect()
            };
            let review = self.request(Phase::Reviewing, |budget, observer| {
                reviewer.ask_within::<Review>(&tree, &question, budget, uncited, observer)
            })?;
            let review = review.map_err(|failure| {
                crate::Error::refused(format!("the reviewer gave no review: {failure}"))
            })?;
            if self.read_change().map(|now| diff_of(&now))? != diff {
                return Err(crate::Error::refused("the reviewer changed files, and it may only read"));
            }
            let lines: Vec<String> = review
                .objections
                .iter()
                .map(|it| format!("{}:{}: {}", it.file, it.line, it.reason))
                .collect();
            if !lines.is_empty() {
                return Ok(Err(Refusal::faulty(format!("the reviewer objects: {}", lines.join("\n")))));
            }
        }
        let is_declined = options.confirm && !self.reporter.watcher.confirm(&self.task.id, &diff);
        process::check_interrupted()?;
        Ok(if is_declined { Err(Refusal::new(Cause::Blocked, "its commit was declined")) } else { Ok(()) })
    }
}

fn diff_of(change: &Change) -> String {
    let of_file = |file: &crate::evidence::change::ChangedFile| match file.bytes() {
        [None, None] => format!("{} changed\n", file.path),
        [_, None] => format!("{} is deleted\n", file.path),
        [_, Some(new)] if new.contains(&0) => format!("{} changed, and is not text\n", file.path),
        [old, Some(new)] => String::from_utf8_lossy_owned(diff::git_diff(&file.path, old, new)),
    };
    change.files.iter().map(of_file).collect()
}
