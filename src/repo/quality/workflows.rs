//! The checks that the project's GitHub workflows run.

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Kind, QualityCommand, by_name, read};
use crate::Project;
use crate::plan::tasks::checks;
use crate::text::list::List;
use crate::text::{command, order::OrderBy, path, prose};

const FOLDER: &str = ".github/workflows";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Workflow {
    jobs: IndexMap<String, Job>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Job {
    steps: Vec<Step>,
    defaults: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Step {
    run: String,
    working_directory: Option<String>,
}

/// Only what runs as it is on a developer's machine, from the root. The plainest command of a kind is first.
pub(super) fn commands(project: &Project) -> Vec<QualityCommand> {
    let entries = project.path(FOLDER).read_dir().into_iter().flatten().flatten();
    let mut files: Vec<String> =
        entries.map(|entry| path::join(FOLDER, &entry.file_name().to_string_lossy())).collect();
    files.retain(|file| !List("release, publish, deploy, docs, nightly, bench, fuzz").is_in(file));
    files.sort_unstable();
    let mut found = Vec::new();
    for file in files {
        let workflow: Workflow =
            read(project, &file).and_then(|text| serde_saphyr::from_str(&text).ok()).unwrap_or_default();
        let steps = workflow.jobs.values().filter(|job| job.defaults.is_none()).flat_map(|job| &job.steps);
        let scripts =
            steps.filter(|step| step.working_directory.is_none() && !prose::has_phrase(&step.run, "cd"));
        for line in scripts.flat_map(|step| command::script_lines(&step.run)) {
            if let Some(kind) = kind_of(&line).filter(|_| is_general(&line) && checks::judge(&line).is_ok()) {
                found.push(QualityCommand::new(kind, line, &file));
            }
        }
    }
    found.order_by(|found| found.command.split(' ').count());
    found
}

/// False for a line that needs CI's variables, checks one part or platform, or leaves a report behind.
fn is_general(line: &str) -> bool {
    const SPECIAL: List = List(
        "--target, -p, --no-default-features, --no-run, --doc, --test, --manifest-path, miri,
        -coverprofile, --coverage, --cov",
    );
    !line.contains(['$', '+', '|']) && !SPECIAL.is_in(line)
}

fn kind_of(line: &str) -> Option<Kind> {
    let is_a_script = !line.contains(' ') && line.contains('/');
    if is_a_script { kind_of_script(path::stem(line)) } else { kind_of_tool(line) }
}

/// For a script of the project's own, such as `scripts/test`.
fn kind_of_script(name: &str) -> Option<Kind> {
    match name {
        // Beside a script for the tests, `check` is the static checks.
        "check" => Some(Kind::Lint),
        _ => by_name(&[name]).first().map(|&(kind, _)| kind),
    }
}

fn kind_of_tool(line: &str) -> Option<Kind> {
    const SIGNS: [(Kind, List); 6] = [
        (Kind::Format, List("fmt, format, prettier, black")),
        (Kind::Lint, List("lint, clippy, vet, eslint, ruff, flake8")),
        (Kind::Typecheck, List("tsc, mypy, pyright, typecheck")),
        (Kind::EndToEnd, List("e2e, playwright")),
        (Kind::Test, List("test, pytest, nextest, vitest, jest")),
        (Kind::Build, List("build")),
    ];
    let program = line.split(' ').next().filter(|program| {
        crate::text::shell::is_familiar(program) && !["test", "docker"].contains(program)
    })?;
    let opening = line
        .split(' ')
        .filter(|word| !word.starts_with('-'))
        .take(if program == "cargo" { 2 } else { 4 })
        .collect::<Vec<_>>()
        .join(" ");
    SIGNS.iter().find(|(_, signs)| signs.is_in(&opening)).map(|&(kind, _)| kind)
}
