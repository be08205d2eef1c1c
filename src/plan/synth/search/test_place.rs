//! Where the tests of a change belong.

use super::Repository;
use super::role::Role;
use super::scan::Scanned;
use crate::plan::synth::DraftFile;
use crate::text::{definition, path, prose};

/// The test file named after `source`, else the one that `nearest` finds, else a new one.
pub(super) fn choose(
    project: &dyn Repository,
    files: &[Scanned],
    source: Option<&str>,
    nearest: impl FnOnce() -> Option<String>,
) -> Option<DraftFile> {
    let existing = |path: String| DraftFile { path, is_new: false };
    let Some(source) = source else {
        return nearest().map(existing);
    };
    let tests: Vec<&str> =
        files.iter().filter(|file| file.role == Role::Test).map(|file| file.path.as_str()).collect();
    let holds_its_own = || source.ends_with(".rs") && project.text(source).contains("#[cfg(test)]");
    if let Some(file) = namesake(&tests, source).or_else(|| holds_its_own().then_some(source)) {
        return Some(existing(file.to_owned()));
    }
    let is_alike = |test: &str| definition::language(test) == definition::language(source);
    // A new module gets a test file of its own, and Go's tests must be in the package that they test.
    let needs_its_own = !project.has(source) || source.ends_with(".go");
    // A language that the project does not test has no runner for a new file.
    let has_no_runner = !tests.is_empty() && !tests.iter().any(|test| is_alike(test));
    let shared = if needs_its_own && !has_no_runner { None } else { nearest() };
    if let Some(test) = shared.filter(|test| is_alike(test) || (has_no_runner && !source.ends_with(".rs"))) {
        return Some(existing(test));
    }
    let path = conventional_name(&tests, source)?;
    let is_new = path != source && project.is_free(&path);
    (is_new || path == source || tests.contains(&path.as_str())).then_some(DraftFile { path, is_new })
}

fn namesake<'t>(tests: &[&'t str], source: &str) -> Option<&'t str> {
    let stem = path::stem(source);
    let is_telling = !["index", "mod", "main", "lib", "__init__"].contains(&stem) && !source.ends_with(".go");
    let is_apart = |test: &str| path::parent(test) != path::parent(source);
    let named_after = tests.iter().copied().filter(|test| {
        prose::has_phrase(path::stem(test), stem)
            && definition::language(test) == definition::language(source)
            && (is_telling || !is_apart(test))
    });
    named_after.min_by_key(|test| (is_apart(test), test.len()))
}

fn conventional_name(tests: &[&str], source: &str) -> Option<String> {
    let (folder, stem, extension) = (path::parent(source), path::stem(source), path::extension(source));
    let shared_folder =
        ["tests", "test"].into_iter().find(|top| tests.iter().any(|it| path::parent(it) == *top));
    Some(match extension {
        "rs" => source.to_owned(),
        "go" => path::join(folder, &format!("{stem}_test.go")),
        "py" => path::join(shared_folder.unwrap_or("tests"), &format!("test_{stem}.py")),
        "ts" | "tsx" | "js" | "jsx" | "mjs" => {
            path::join(shared_folder.unwrap_or(folder), &format!("{stem}.test.{extension}"))
        }
        _ => (*tests.first()?).to_owned(),
    })
}
