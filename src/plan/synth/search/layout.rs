//! A project's languages and guides, and where it keeps its code and tests.

use std::collections::BTreeMap;

use super::Repository;
use super::role::{self, Role};
use super::scan::Scanned;
use crate::text::{definition, order::OrderBy, path, prose};

const MANIFESTS: [&str; 12] = [
    "Cargo.toml",
    "package.json",
    "tsconfig.json",
    "pyproject.toml",
    "go.mod",
    "pom.xml",
    "build.gradle",
    "Gemfile",
    "mix.exs",
    "Package.swift",
    "Makefile",
    "Dockerfile",
];

const GUIDES: [&str; 7] = [
    "AGENTS.md",
    "CLAUDE.md",
    "CONTRIBUTING.md",
    ".github/CONTRIBUTING.md",
    "docs/CONTRIBUTING.md",
    "docs/contributing.md",
    "CONTRIBUTING.rst",
];

/// Each with its number of files, the most used first.
pub(super) fn languages(files: &[Scanned]) -> Vec<(&'static str, usize)> {
    most_common(files.iter().filter_map(|file| file.language))
}

pub(super) fn stack(project: &dyn Repository, languages: &[(&str, usize)]) -> Vec<String> {
    let mut stack: Vec<String> = languages
        .iter()
        .take(3)
        .map(|(language, count)| format!("{language} ({})", prose::counted(*count, "file")))
        .collect();
    let manifests: Vec<&str> = MANIFESTS.into_iter().filter(|name| project.has(name)).collect();
    stack.extend((!manifests.is_empty()).then(|| format!("built with {}", manifests.join(", "))));
    stack
}

pub(super) fn guides(project: &dyn Repository) -> Vec<String> {
    GUIDES.into_iter().filter(|name| project.has(name)).map(str::to_owned).collect()
}

pub(super) fn tests(files: &[Scanned]) -> Option<String> {
    let tests: Vec<&str> = with_role(files, Role::Test).collect();
    let folders = most_common(tests.iter().map(|name| top_folder(name)));
    let (main_folder, _) = folders.first()?;
    let in_main_folder = tests.iter().filter(|name| top_folder(name) == *main_folder);
    // A helper such as `conftest.py` shows nothing of how tests are named.
    let is_a_helper = |name: &str| role::tested_stem(name) == path::stem(name);
    let example = in_main_folder.min_by_key(|name| (is_a_helper(name), name.matches('/').count()))?;
    let places: Vec<String> = folders.iter().take(3).map(|(folder, _)| format!("`{folder}/`")).collect();
    Some(format!(
        "Tests: {} in {}, such as `{example}`",
        prose::counted(tests.len(), "file"),
        places.join(", ")
    ))
}

/// A path named after `stem`, in the folder that has the most source files.
pub(super) fn unused_source_name(
    project: &dyn Repository,
    files: &[Scanned],
    language: Option<&str>,
    stem: &str,
) -> Option<String> {
    let sources = || with_role(files, Role::Source).filter(|name| definition::language(name) == language);
    let (folder, _) = *most_common(sources().map(path::parent)).first()?;
    let (extension, _) = *most_common(sources().map(path::extension)).first()?;
    let name =
        path::join(folder, &format!("{}.{extension}", stem.trim_start_matches("add-").replace('-', "_")));
    project.is_free(&name).then_some(name)
}

fn with_role(files: &[Scanned], role: Role) -> impl Iterator<Item = &str> {
    files.iter().filter(move |file| file.role == role).map(|file| file.path.as_str())
}

fn top_folder(name: &str) -> &str {
    name.split_once('/').map_or(".", |(top, _)| top)
}

fn most_common<'n>(names: impl Iterator<Item = &'n str>) -> Vec<(&'n str, usize)> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.order_by(|&(_, count)| std::cmp::Reverse(count));
    counts
}
