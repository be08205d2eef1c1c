//! The tools that a Python project configures or depends on, run by its package manager.

use super::{Kind, QualityCommand, read};
use crate::Project;
use crate::text::list::List;
use crate::text::prose;

const FILES: List = List(
    "pyproject.toml, setup.cfg, pytest.ini, tox.ini, requirements-dev.txt, requirements.txt,
    .pre-commit-config.yaml",
);
const MANAGERS: [(&str, &str); 3] =
    [("uv.lock", "uv run "), ("poetry.lock", "poetry run "), ("pdm.lock", "pdm run ")];
/// Each with the word that shows it to be in use.
const TOOLS: [(Kind, &str, &str); 8] = [
    (Kind::Format, "ruff-format", "ruff format --check ."),
    (Kind::Format, "ruff.format", "ruff format --check ."),
    (Kind::Format, "black", "black --check ."),
    (Kind::Lint, "ruff", "ruff check ."),
    (Kind::Lint, "flake8", "flake8"),
    (Kind::Typecheck, "mypy", "mypy ."),
    (Kind::Typecheck, "pyright", "pyright"),
    (Kind::Test, "pytest", "pytest"),
];

pub(super) fn commands(project: &Project) -> Vec<QualityCommand> {
    let manager =
        MANAGERS.iter().find(|(lock, _)| project.path(lock).exists()).map_or("", |(_, prefix)| prefix);
    let settings = read(project, "pyproject.toml").and_then(|text| text.parse().ok()).unwrap_or_default();
    let mut found = Vec::new();
    for file in FILES.entries() {
        let text = read(project, file).unwrap_or_default();
        let lines =
            || text.lines().filter(|line| !line.contains("://") && !line.trim_start().starts_with('#'));
        let used = TOOLS.iter().filter(|(_, sign, _)| lines().any(|line| prose::has_phrase(line, sign)));
        found.extend(used.map(|&(kind, sign, usual)| {
            QualityCommand::new(
                kind,
                format!("{manager}{}", as_configured(sign, &settings).unwrap_or(usual)),
                file,
            )
        }));
    }
    found
}

/// The command for a tool whose settings make the usual one wrong.
fn as_configured(tool: &str, settings: &toml::Table) -> Option<&'static str> {
    let setting = |key: &str| settings.get("tool")?.get(tool)?.get(key);
    match tool {
        // A path on the command line would override the project's own choice of files.
        "mypy" => setting("files").or_else(|| setting("packages")).map(|_| "mypy"),
        // A check must change nothing.
        "ruff" => setting("fix")?.as_bool()?.then_some("ruff check --no-fix ."),
        _ => None,
    }
}
