//! The marked lines with which an agent may end.

use crate::text::{path, prose};

pub(super) const BLOCKED: &str = "BLOCKED:";
pub(super) const ALREADY_DONE: &str = "ALREADY DONE:";
pub(super) const CHANGED_TEST: &str = "CHANGED TEST:";

#[derive(Debug, Default)]
pub(super) struct Answer {
    /// Why the agent gave none.
    pub failure: Option<String>,
    pub blocked: Option<String>,
    /// What shows the work to be there already.
    pub cited: Vec<Citation>,
    /// Each a test or its file, and a reason.
    pub changed_tests: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Citation {
    pub file: String,
    pub lines: std::ops::RangeInclusive<usize>,
}

impl Answer {
    /// A line that the prompt has too was merely echoed.
    pub fn read(text: &str, prompt: &str) -> Self {
        let marked = |mark: &'static str| {
            let lines =
                text.lines().rev().take(200).filter(|line| !line.trim().is_empty() && !prompt.contains(line));
            let values = lines.filter_map(move |line| {
                line.trim_start_matches([' ', '-', '*', '`', '>']).strip_prefix(mark)
            });
            values.map(|value| prose::shorten(&prose::one_line(value.trim_matches([' ', '*'])), 500))
        };
        let citation = |word: &str| {
            let (file, lines) = word.trim_matches(['`', ',', ';', '.', '(', ')']).split_once(':')?;
            let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
            Some(Citation {
                file: file.trim_start_matches('/').to_owned(),
                lines: first.parse().ok()?..=last.parse().ok()?,
            })
        };
        Self {
            failure: None,
            blocked: marked(BLOCKED).next(),
            cited: marked(ALREADY_DONE)
                .flat_map(|it| it.split(' ').filter_map(citation).collect::<Vec<_>>())
                .collect(),
            changed_tests: marked(CHANGED_TEST).filter(|line| prose::words(line).nth(2).is_some()).collect(),
        }
    }
}

/// Whether a reason names a test, or one of the files in which tests changed.
pub(super) fn is_about(reason: &str, test: &str, test_files: &[&str]) -> bool {
    let own_name =
        test.split('[').next().and_then(|name| name.rsplit([':', '.', '>']).next()).map_or(test, str::trim);
    let may_hold_it = |file: &&str| {
        test.contains(path::stem(file)) || test_files.iter().all(|it| !test.contains(path::stem(it)))
    };
    reason.contains(test)
        || (own_name.len() > 3 && reason.contains(own_name))
        || test_files.iter().copied().filter(may_hold_it).any(|file| reason.contains(path::file_name(file)))
}
