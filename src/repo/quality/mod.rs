//! Finds the commands by which a project checks itself, each with the file that says so.

mod languages;
mod node;
mod packages;
mod python;
mod runners;
mod workflows;

pub use packages::test_commands_for;
pub use runners::make_targets;

use super::project::Project;
use crate::plan::quality::{Kind, QualityCommand};
use crate::text::{order::OrderBy, prose, source};

/// At most one command of each kind. What the project wrote down beats what its language suggests.
pub fn commands(project: &Project) -> Vec<QualityCommand> {
    let mut found = declared(project);
    found.extend(workflows::commands(project));
    found.extend(languages::commands(project));
    found.order_by(|command| command.kind);
    found.dedup_by_key(|command| command.kind);
    found
}

/// The checks of a task that states none: those of the settings, else the project's test command.
pub fn default_checks(project: &Project) -> Vec<String> {
    if !project.settings.default_verify.is_empty() {
        return project.settings.default_verify.clone();
    }
    let test =
        |commands: Vec<QualityCommand>| commands.into_iter().find(|command| command.kind == Kind::Test);
    let found = test(declared(project))
        .or_else(|| test(languages::commands(project)))
        .or_else(|| test(workflows::commands(project)));
    found.into_iter().map(|found| found.command).collect()
}

fn declared(project: &Project) -> Vec<QualityCommand> {
    let mut found = node::commands(project);
    found.extend(runners::commands(project));
    found
}

/// The names that projects give each kind of script or target, the likeliest first.
const NAMES: [(Kind, &[&str]); 6] = [
    (Kind::Format, &["format check", "fmt check", "check format", "check fmt", "prettier check"]),
    (Kind::Lint, &["lint check", "lint", "clippy", "vet", "eslint", "test lint"]),
    (
        Kind::Typecheck,
        &["typecheck", "type check", "check types", "types", "test types", "tsc", "mypy", "typing"],
    ),
    (Kind::Build, &["build", "compile"]),
    (Kind::Test, &["test", "tests", "test run", "test unit", "test ci", "unit", "check"]),
    (Kind::EndToEnd, &["test e2e", "e2e", "e2e test"]),
];

/// For each kind, the best-named of a project's scripts or targets.
fn by_name<'n>(names: &[&'n str]) -> Vec<(Kind, &'n str)> {
    let plain: Vec<String> = names.iter().map(|name| prose::lower_words(name, " ")).collect();
    let best =
        |wanted: &[&str]| wanted.iter().find_map(|wanted| plain.iter().position(|name| name == wanted));
    NAMES.iter().filter_map(|&(kind, wanted)| Some((kind, names[best(wanted)?]))).collect()
}

/// A file that cannot be read suggests no command.
fn read(project: &Project, name: &str) -> Option<String> {
    project.read_text(name).ok().map(|text| source::without_bom(&text).to_owned())
}
