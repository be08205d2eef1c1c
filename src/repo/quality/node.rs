//! The scripts of `package.json`, run by the package manager that the project uses.

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Kind, QualityCommand, by_name, read};
use crate::Project;
use crate::text::list::List;
use crate::text::prose;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Package {
    scripts: IndexMap<String, String>,
    package_manager: String,
}

const LOCK_FILES: [(&str, &str); 4] =
    [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun"), ("bun.lockb", "bun")];

pub(super) fn commands(project: &Project) -> Vec<QualityCommand> {
    let Some(package) =
        read(project, "package.json").and_then(|text| serde_json::from_str::<Package>(&text).ok())
    else {
        return Vec::new();
    };
    let named = ["npm", "pnpm", "yarn", "bun"]
        .into_iter()
        .find(|name| prose::opens_with(&package.package_manager, name));
    let locked =
        || LOCK_FILES.iter().find(|(file, _)| project.path(file).exists()).map(|&(_, manager)| manager);
    let manager = named.or_else(locked).unwrap_or("npm");
    let is_usable = |script: &str| {
        !["no test specified", "--watch", "--fix", "--write"].iter().any(|sign| script.contains(sign))
    };
    let names: Vec<&str> = package
        .scripts
        .iter()
        .filter(|(_, script)| is_usable(script))
        .map(|(name, _)| name.as_str())
        .collect();
    let command = |(kind, name): (Kind, &str)| {
        let needs_run = manager == "bun" || (manager == "npm" && name != "test");
        let command = format!("{manager} {}{name}", if needs_run { "run " } else { "" });
        QualityCommand::new(kind, command, format!("package.json scripts.{name}"))
    };
    // In package.json, `check` is a lint or a type check far more often than the tests.
    let mut found: Vec<_> =
        by_name(&names).into_iter().filter(|&(_, name)| name != "check").map(command).collect();
    // `format` rewrites files in most projects, and checks them in some.
    let checks_format = |name: &&str| {
        package.scripts.get(*name).is_some_and(|script| List("--check, --list-different").is_in(script))
    };
    found.extend(
        ["format", "fmt", "prettier"]
            .into_iter()
            .find(checks_format)
            .map(|name| command((Kind::Format, name))),
    );
    // Where the tests run `tsc`, they know its project file better than a guess would.
    let checks_types = found.iter().any(|command| command.kind == Kind::Typecheck)
        || package.scripts.get("test").is_some_and(|script| prose::has_phrase(script, "tsc"));
    if project.path("tsconfig.json").exists() && !checks_types {
        let runner = match manager {
            "npm" => "npx",
            "bun" => "bunx",
            other => other,
        };
        found.push(QualityCommand::new(Kind::Typecheck, format!("{runner} tsc --noEmit"), "tsconfig.json"));
    }
    found
}
