//! Gives a lane dependencies and a build folder of its own, so that no check passes through another tree's files.

use std::path::Path;

use super::Lanes;
use crate::evidence::check;
use crate::ops::run::events::Reporter;
use crate::ops::run::workplace::Workplace;
use crate::ops::run::{Options, journal};
use crate::plan::tasks::checks::Check;
use crate::repo::git::Git;
use crate::repo::secrets;
use crate::repo::transaction::{Reader, Writer};
use crate::repo::tree::Tree;
use crate::text::path;
use crate::{Error, Project, Result};

/// Each lock file, with the command that installs exactly what it says.
const INSTALLERS: [(&str, &str); 9] = [
    ("package-lock.json", "npm ci --no-audit --no-fund"),
    ("pnpm-lock.yaml", "pnpm install --frozen-lockfile"),
    ("yarn.lock", "yarn install --frozen-lockfile"),
    ("bun.lock", "bun install --frozen-lockfile"),
    ("bun.lockb", "bun install --frozen-lockfile"),
    ("uv.lock", "uv sync --frozen"),
    ("poetry.lock", "poetry install"),
    ("Gemfile.lock", "bundle install"),
    ("composer.lock", "composer install"),
];
const VIRTUAL_ENVIRONMENTS: [&str; 2] = [".venv", "venv"];
const INCLUDE_LIST: &str = ".worktreeinclude";

impl Lanes {
    /// Does nothing where the lane is set up for the lock files that it has now.
    pub fn set_up(&self, place: &mut Workplace, options: &Options, reporter: Reporter<'_>) -> Result<()> {
        let known = place.set_up_for.iter().flat_map(|locks| locks.keys().cloned());
        let listed = if place.set_up_for.is_some() { Vec::new() } else { place.git().tracked_files()? };
        // A lock file deeper down counts only where the user has installed from it, as fixtures have them too.
        let is_installed = |file: &str| {
            ["node_modules", ".venv", "vendor"]
                .iter()
                .any(|it| self.project.path(&path::join(path::parent(file), it)).exists())
        };
        let nested = listed.into_iter().filter(|file| installer(file).is_some() && is_installed(file));
        let files: Vec<String> =
            INSTALLERS.iter().map(|(file, _)| (*file).to_owned()).chain(known).chain(nested).collect();
        let locks = journal::snapshot(&place.project, files.iter().map(String::as_str));
        if place.set_up_for.as_ref() == Some(&locks) {
            return Ok(());
        }
        let present = locks.iter().filter(|(_, hash)| hash.is_some()).map(|(file, _)| file.as_str());
        let commands = self.commands(&place.project, &present.collect::<Vec<_>>());
        for command in &commands {
            let run =
                check::run_as_written(&place.tree, command, options.check_time_limit, &reporter.observer())?;
            if !run.passed {
                return Err(Error::refused(format!(
                    "a lane could not be set up: {}",
                    secrets::mask(&run.to_string())
                ))
                .hint("Set setup in planc.toml to the commands that make a fresh clone ready."));
            }
        }
        place.set_up_for = Some(locks);
        if commands.is_empty() { Ok(()) } else { place.absorb_check_effects().map(drop) }
    }

    fn commands(&self, lane: &Project, locks: &[&str]) -> Vec<Check> {
        if let Some(setup) = &self.project.settings.setup {
            return setup.to_vec().iter().map(|command| Check::passing(command)).collect();
        }
        let install = |file: &&str| {
            let folder = Some(path::parent(file).to_owned()).filter(|folder| !folder.is_empty());
            Some(Check { folder, ..Check::passing(installer(file)?) })
        };
        let mut commands: Vec<Check> = locks.iter().filter_map(install).collect();
        let has_lock = |names: &[(&str, &str)]| names.iter().any(|(name, _)| locks.contains(name));
        if !has_lock(&INSTALLERS[..5])
            && self.project.path("node_modules").exists()
            && lane.path("package.json").exists()
        {
            commands.push(Check::passing("npm install --no-package-lock --no-audit --no-fund"));
        }
        let is_lacking =
            |name: &&str| self.project.path(name).join("pyvenv.cfg").exists() && !lane.path(name).exists();
        for name in
            VIRTUAL_ENVIRONMENTS.into_iter().filter(is_lacking).filter(|_| !has_lock(&INSTALLERS[5..7]))
        {
            commands.push(Check::passing(&format!(
                "\"$PLANC_CHECKOUT/{name}/bin/python\" .planc/mirror_venv.py {name}"
            )));
        }
        commands
    }
}

fn installer(file: &str) -> Option<&'static str> {
    INSTALLERS.iter().find(|(name, _)| *name == path::file_name(file)).map(|&(_, command)| command)
}

/// The ignored files that `.worktreeinclude` lists, and the script that mirrors a virtual environment.
pub(super) fn copy_included(checkout: &Project, lane: &Project) -> Result<()> {
    let (reader, writer) = (Reader::open(checkout)?, Writer::lock(lane)?);
    if VIRTUAL_ENVIRONMENTS.iter().any(|name| checkout.path(name).exists()) {
        writer.write(".planc/mirror_venv.py", include_str!("mirror_venv.py"))?;
    }
    if !checkout.path(INCLUDE_LIST).exists() {
        return Ok(());
    }
    let list = checkout.path(INCLUDE_LIST);
    let files = Git::at(&checkout.root).ignored_files_matching(&list.to_string_lossy())?;
    let plain =
        files.iter().filter(|file| checkout.path(file).symlink_metadata().is_ok_and(|it| it.is_file()));
    plain.into_iter().try_for_each(|file| writer.write_derived(file, reader.read(file)?.as_ref()))
}

/// The lane, with the variables that keep its tools inside it. `folder` is the top of its worktree.
pub(super) fn tree(checkout: &Project, lane: &Project, folder: &Path, number: usize) -> Result<Tree> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let mut environment = vec![
        ("PLANC_LANE".to_owned(), number.to_string()),
        ("PLANC_CHECKOUT".to_owned(), text(&checkout.root)),
    ];
    if shares_cargo_output(checkout) {
        let own = text(&folder.with_extension("target"));
        environment
            .extend(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name.to_owned(), own.clone())));
    }
    // A search path that leads into the checkout leads to the same place in the lane.
    let moved = |name: &str| {
        let entries = std::env::var_os(name).map(|value| std::env::split_paths(&value).collect::<Vec<_>>());
        let within = |entry: std::path::PathBuf| match entry.strip_prefix(&checkout.root) {
            Ok(inner) if name == "PATH" => vec![lane.root.join(inner), entry],
            Ok(inner) => vec![lane.root.join(inner)],
            Err(_) => vec![entry],
        };
        entries.into_iter().flatten().flat_map(within).map(|entry| text(&entry)).collect::<Vec<_>>()
    };
    // An editable install points at the checkout, and this comes before it.
    let is_package = |file: &&String| ["pyproject.toml", "setup.py"].contains(&path::file_name(file));
    let tracked = Git::at(&lane.root).tracked_files()?;
    let packages = tracked
        .iter()
        .filter(is_package)
        .filter(|it| !path::is_test_file(it))
        .map(|it| lane.path(path::parent(it)));
    let sources = packages.map(|package| {
        Some(package.join("src"))
            .filter(|it| it.is_dir() && !it.join("__init__.py").exists())
            .unwrap_or(package)
    });
    let python_path: Vec<String> =
        moved("PYTHONPATH").into_iter().chain(sources.map(|it| text(&it))).collect();
    for (name, entries) in
        [("PATH", moved("PATH")), ("VIRTUAL_ENV", moved("VIRTUAL_ENV")), ("PYTHONPATH", python_path)]
    {
        environment.extend((!entries.is_empty()).then(|| (name.to_owned(), entries.join(":"))));
    }
    Ok(Tree { root: lane.root.clone(), environment })
}

/// Whether the user has sent Cargo's output to one folder for every checkout.
fn shares_cargo_output(checkout: &Project) -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some();
    let home =
        std::env::var_os("CARGO_HOME").map(Into::into).or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let folders = checkout.root.ancestors().map(|folder| folder.join(".cargo")).chain(home);
    let mut configs =
        folders.filter_map(|folder| crate::repo::files::read_text(&folder.join("config.toml")).ok());
    ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].into_iter().any(is_set)
        || configs.any(|text| text.contains("target-dir") || text.contains("build-dir"))
}
