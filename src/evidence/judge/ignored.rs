//! Finds work that the checks need and that no commit holds, which a fresh clone would lack.

use super::{Case, Observations};
use crate::Result;
use crate::evidence::checker::Checker;
use crate::evidence::strays::{LARGEST_FILE, is_tool_folder};
use crate::evidence::tokens::Language;
use crate::evidence::verdict::{Refusal, listed};
use crate::plan::tasks::checks::Check;
use crate::repo::progress::Event;
use crate::text::path;

/// Where builds put what a fresh clone would build too.
const OUTPUT_FOLDERS: [&str; 8] = ["bin", "build", "coverage", "dist", "generated", "obj", "out", "target"];
/// No one writes more files than this for one task.
const MOST_FILES: usize = 50;

/// Runs the checks without the source files and the strays among `left_out`, which are files and folders.
pub fn needs_ignored(
    checker: &Checker<'_>,
    case: &Case<'_>,
    after: &Observations,
    left_out: &[String],
) -> Result<Option<Refusal>> {
    let project = checker.project;
    let is_by_hand = |name: &&str| {
        let own_name = path::file_name(name);
        !own_name.starts_with(['.', '_'])
            && !OUTPUT_FOLDERS.contains(&own_name)
            && !is_tool_folder(project, name)
    };
    let roots = left_out.iter().map(|name| name.trim_end_matches('/')).filter(is_by_hand);
    let walked = roots.flat_map(|name| {
        ignore::WalkBuilder::new(project.path(name)).standard_filters(false).build().flatten()
    });
    let plain = walked.filter(|entry| entry.file_type().is_some_and(|it| it.is_file())).take(MOST_FILES + 1);
    let mut files: Vec<String> = plain.map(|entry| project.name_of(entry.path())).collect();
    let is_data = |file: &String| {
        let is_small = project.path(file).metadata().is_ok_and(|it| it.len() <= LARGEST_FILE);
        is_small && case.change.strays.iter().any(|stray| stray.path == *file)
    };
    let is_too_many = files.len() > MOST_FILES;
    files.retain(|file| Language::of(file, "").is_some() || is_data(file));
    if files.is_empty() || is_too_many {
        return Ok(None);
    }
    files.sort_unstable();
    (checker.observer)(Event::Step("without the files that no commit would hold"));
    let checks: Vec<&Check> = case.checks.iter().collect();
    let without = checker.observe_with(files.iter().map(|file| (file.as_str(), None)).collect(), &checks)?;
    let mut needs_them =
        checks.iter().zip(&without).map(|(check, without)| after[&check.to_string()].fixed_since(without));
    Ok(needs_them.any(|tests| !tests.is_empty()).then(|| {
        Refusal::faulty(format!(
            "the checks need {}, which no commit would hold: it is ignored or left out",
            listed(&files)
        ))
    }))
}
