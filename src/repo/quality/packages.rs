//! The test command of each package in a project that holds several.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{Kind, QualityCommand, declared, default_checks, languages};
use crate::Project;
use crate::text::list::List;
use crate::text::path;

/// For each language, its manifests, and the extensions of its sources.
const LANGUAGES: [(List, List); 4] = [
    (List("Cargo.toml"), List("rs")),
    (List("go.mod"), List("go")),
    (List("package.json"), List("js, jsx, cjs, mjs, ts, tsx, cts, mts, vue, svelte")),
    (
        List("pyproject.toml, setup.cfg, pytest.ini, tox.ini, requirements-dev.txt, requirements.txt"),
        List("py"),
    ),
];

/// The folder, from the root, and the test command of each package that holds some of `files`.
/// With no files it is the project's own, and `default_verify` stands for every package.
pub fn test_commands_for(project: &Project, files: &[String]) -> Vec<(String, String)> {
    let own = || default_checks(project).into_iter().map(|command| (String::new(), command));
    if !project.settings.default_verify.is_empty() {
        return own().collect();
    }
    let mut packages = Packages { project, commands: HashMap::new() };
    let mut found = IndexSet::new();
    let mut needs_own = true;
    for file in files.iter().filter(|file| !path::is_markdown(file)) {
        match packages.holder_of(file) {
            Holder::Tested { folder, command } => drop(found.insert((folder.to_owned(), command))),
            Holder::Untested => needs_own = false,
            Holder::None => {}
        }
    }
    if found.is_empty() && needs_own {
        found.extend(own());
    }
    found.into_iter().map(|(folder, command)| (folder, reporting_every_test(command))).collect()
}

/// Cargo stops at the first test binary that fails, which hides the results of all later ones.
fn reporting_every_test(command: String) -> String {
    let is_plain_cargo = matches!(command.as_str(), "cargo test" | "cargo test --workspace");
    if is_plain_cargo { command + " --no-fail-fast" } else { command }
}

enum Holder<'f> {
    Tested {
        folder: &'f str,
        command: String,
    },
    /// A package with no test command, which those around it do not test either.
    Untested,
    None,
}

struct Packages<'p> {
    project: &'p Project,
    commands: HashMap<&'p str, Vec<QualityCommand>>,
}

impl<'p> Packages<'p> {
    fn holder_of(&mut self, file: &'p str) -> Holder<'p> {
        let language = language_of(file);
        let project = self.project;
        let mut holder = Holder::None;
        let mut folder = file.trim_start_matches('/');
        while !folder.is_empty() {
            folder = path::parent(folder);
            // A manifest among test data is no package of the project.
            if path::is_test_file(&path::join(folder, "Cargo.toml")) || folder.split('/').any(|it| it == "..")
            {
                continue;
            }
            let commands = self.commands.entry(folder).or_insert_with(|| test_commands(project, folder));
            let covers_file = |found: &&QualityCommand| {
                let source = found.source.split(' ').next().and_then(language_of);
                source.is_none() || language.is_none() || source == language
            };
            if let Some(found) = commands.iter().find(covers_file) {
                return Holder::Tested { folder, command: found.command.clone() };
            }
            let has = |manifest: &str| project.path(&path::join(folder, manifest)).exists();
            if !folder.is_empty() && language.is_some_and(|language| LANGUAGES[language].0.entries().any(has))
            {
                holder = Holder::Untested;
            }
        }
        holder
    }
}

fn test_commands(project: &Project, folder: &str) -> Vec<QualityCommand> {
    let Ok(package) = Project::at(&project.path(folder)) else { return Vec::new() };
    let all = declared(&package).into_iter().chain(languages::commands(&package));
    all.filter(|command| command.kind == Kind::Test).collect()
}

fn language_of(file: &str) -> Option<usize> {
    LANGUAGES.iter().position(|(manifests, extensions)| {
        manifests.has(path::file_name(file)) || extensions.has(path::extension(file))
    })
}
