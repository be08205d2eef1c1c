//! The table of programs, and what a command does by its program, options and operands.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Command, Invocation, names};
use crate::text::list::List;
use crate::text::path;

/// What running a command does.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It reads or prints, and succeeds whatever it sees.
    Shows,
    /// It reads, and its status says what it saw.
    Inspects,
    Tests,
    /// It lints or builds.
    Checks,
    /// It runs code of which nothing is known.
    #[default]
    Runs,
    /// It makes or formats files, and can do so again.
    Prepares,
    /// It fetches the project's dependencies.
    Installs,
    Deletes,
    /// It changes the project in a way that is done once, or rewrites what tests expect.
    Edits,
    Commits,
    /// It asks a server.
    Requests,
    /// It publishes, deploys, or changes the machine or a database.
    ReachesOut,
    NeverEnds,
}

impl Effect {
    /// Whether it is a test, a lint or a build.
    pub fn is_a_checker(self) -> bool {
        matches!(self, Self::Tests | Self::Checks)
    }

    pub fn only_reads(self) -> bool {
        matches!(self, Self::Shows | Self::Inspects)
    }
}

/// An effect, the tools that have it, and the programs and subcommands that have it but whose names in code
/// marks are as likely to be something else. Where the effect is `Runs`, the operands decide.
const TABLE: [(Effect, List, List); 13] = [
    (
        Effect::Shows,
        List("awk, cat, cd, echo, find, gofmt, head, sed, tail, true, wc"),
        List(
            ":, basename, cut, date, declare, dirname, du, exit, export, local, mktemp, nl, popd, printf, pushd, pwd,
            read, realpath, seq, set, sleep, sort, tee, tr, tree, uniq, unset, wait, yes, git blame, git cat-file,
            git describe, git diff, git log, git ls-files, git ls-tree, git merge-base, git rev-list,
            git rev-parse, git show, git status, docker images, docker logs, docker ps",
        ),
    ),
    (
        Effect::Inspects,
        List("cmp, diff, egrep, false, grep, jq, ls, rg, stat, test, yq"),
        List("((, [, [[, command, fgrep, readlink, sha256sum, shasum, which, git check-ignore, git grep"),
    ),
    (
        Effect::Tests,
        List("bats, busted, ctest, jest, mocha, nox, phpunit, pytest, rspec, tox, vitest"),
        List("ava, pest, prove, unittest, cargo nextest, cypress run, gradle check, gradlew check, mvn verify, mvnw verify"),
    ),
    (
        Effect::Checks,
        List(
            "actionlint, bandit, clang, eslint, flake8, g++, gcc, gfortran, golangci-lint, govulncheck, hadolint,
            javac, knip, luacheck, markdownlint, markdownlint-cli2, mypy, oxlint, phpstan, pylint, pyright, rubocop,
            ruff, rustc, shellcheck, staticcheck, stylelint, svelte-check, swiftlint, tflint, tsc, vue-tsc, yamllint",
        ),
        List("compileall, py_compile, pre-commit run"),
    ),
    (
        Effect::Runs,
        List(
            "bash, bazel, biome, bun, bundle, bunx, cabal, cargo, cmake, composer, conda, cypress, dart, dbt, deno,
            docker, docker-compose, dotnet, env, fastlane, flutter, go, gradle, gradlew, hatch, helm, java, just,
            lein, make, meson, mise, mix, mkdocs, mvn, mvnw, ng, ninja, nix, node, npm, npx, nx, openspec, pdm, perl,
            php, pip, pip3, pipenv, planc, playwright, pnpm, podman, poetry, pre-commit, prettier, prisma, pwsh,
            python, python3, rails, rake, ruby, sbt, sh, sqlfluff, stack, swift, task, terraform, timeout, tofu, tsx,
            turbo, uv, uvx, vite, xcodebuild, xcrun, yarn, zig, zsh",
        ),
        List(""),
    ),
    (
        Effect::Prepares,
        List("black, isort, rustfmt"),
        List("., chmod, cp, ln, mkdir, source, tar, touch, trap, unzip, ruff format"),
    ),
    (
        Effect::Installs,
        List(""),
        List(
            "bun install, bundle install, composer install, npm ci, npm i, npm install, pip install, pip3 install,
            pnpm i, pnpm install, poetry install, uv pip, uv sync, yarn install",
        ),
    ),
    (Effect::Deletes, List(""), List("rimraf, rm, rmdir, shred, truncate, unlink")),
    (
        Effect::Edits,
        List("git"),
        List(
            "mv, patch, bun add, cargo add, cargo init, cargo new, cargo remove, cargo update, go get, npm init,
            npm pkg, npm uninstall, npm update, npm version, openspec archive, pnpm add, pnpm remove, poetry add,
            uv add, uv init, uv remove, yarn add, yarn remove",
        ),
    ),
    (Effect::Commits, List(""), List("git add, git commit")),
    (Effect::Requests, List("curl"), List("wget")),
    (
        Effect::ReachesOut,
        List("alembic, gh, kubectl"),
        List(
            "apt, apt-get, aws, az, brew, chown, claude, codex, corepack, dd, dig, doas, dropdb, eval, firebase, fly,
            flyctl, gcloud, heroku, hf, kill, killall, mysql, netlify, open, pkill, psql, redis-cli, rsync, scp, ssh,
            su, sudo, systemctl, twine, vercel, wrangler, xdg-open, docker exec, docker inspect, docker manifest,
            git fetch, git pull, git push, planc apply, planc done, planc run, pre-commit autoupdate, pre-commit install,
            xcrun simctl",
        ),
    ),
    (
        Effect::NeverEnds,
        List(""),
        List("gunicorn, htop, less, nodemon, streamlit, top, uvicorn, watch, docker events, docker stats"),
    ),
];

/// These run every operand as a target. For other tools, what follows a checking word is what is checked.
pub(super) const TARGET_RUNNERS: List = List("gradle, gradlew, just, make, mvn, mvnw, rake, sbt");

/// The effect of a program or subcommand, and whether it is a familiar tool.
pub(super) fn listed(name: &str) -> Option<(Effect, bool)> {
    static INDEX: LazyLock<HashMap<&str, (Effect, bool)>> = LazyLock::new(|| {
        let rows = TABLE
            .into_iter()
            .flat_map(|(effect, tools, others)| [(effect, tools, true), (effect, others, false)]);
        rows.flat_map(|(effect, names, is_tool)| names.entries().map(move |name| (name, (effect, is_tool))))
            .collect()
    });
    INDEX.get(name).copied()
}

/// What a program does, whatever its arguments.
pub fn effect_of_name(program: &str) -> Effect {
    listed(program).map_or(Effect::Runs, |(effect, _)| effect)
}

/// Whether `word` is a widely used developer tool.
pub fn is_familiar(word: &str) -> bool {
    let name = path::file_name(word).trim_end_matches(".cmd").trim_end_matches(".exe");
    listed(name).is_some_and(|(_, is_tool)| is_tool) && (!word.contains('/') || word.contains("bin/"))
}

pub(super) fn effect(command: &Command) -> Effect {
    let invocation = command.invocation();
    let name = invocation.name();
    if name.is_empty() {
        return Effect::Shows;
    }
    let of_subcommand = listed(&format!("{name} {}", invocation.subcommand()));
    let is_a_projects_file = invocation.program.contains('/') && !invocation.program.contains("bin/");
    let of_program = listed(name).filter(|_| !is_a_projects_file);
    let listed = of_subcommand.or(of_program).map_or(Effect::Runs, |(effect, _)| effect);
    match listed {
        Effect::Shows | Effect::Inspects => of_reader(invocation).unwrap_or(listed),
        _ if command.assignments.iter().chain(&command.words).any(|word| accepts_snapshots(word)) => {
            Effect::Edits
        }
        Effect::Installs if invocation.has("-g, --global, --user") => Effect::ReachesOut,
        // With a package's name, it changes the manifest.
        Effect::Installs if name.ends_with("npm") && invocation.operands().count() > 1 => Effect::Edits,
        Effect::ReachesOut
            if name == "kill" && invocation.plain_arguments().all(|job| job.starts_with(['$', '%'])) =>
        {
            Effect::Prepares
        }
        Effect::Runs => of_options(invocation).unwrap_or_else(|| of_operands(invocation)),
        Effect::Tests | Effect::Checks | Effect::Prepares => of_options(invocation).unwrap_or(listed),
        _ => listed,
    }
}

/// `UPDATE_GOLDEN=1` makes a test rewrite what it should compare with.
fn accepts_snapshots(word: &str) -> bool {
    let is_a_switch = word.split_once('=').is_some_and(|(name, value)| {
        List("1, all, always, true").has(value)
            && name.split('_').any(|part| List("BLESS, REGEN, REGENERATE, UPDATE").has(part))
    });
    is_a_switch || List("--bless, --snapshot-update, --update, --updateSnapshot, -update").opens(word)
}

/// Where an option makes a reader judge, write or wait.
fn of_reader(invocation: Invocation<'_>) -> Option<Effect> {
    let has_status = "--check, --error-unmatch, --exit-code, --is-ancestor, --quiet, --verify";
    match invocation.name() {
        "git" if invocation.has(has_status) => Some(Effect::Inspects),
        "awk" if invocation.arguments.iter().any(|code| code.contains("exit")) => Some(Effect::Inspects),
        // Without a file to parse or `-e`, it prints a part of its input and succeeds even on none.
        "jq" if invocation.operands().count() == 1
            && !invocation.has("., empty")
            && !invocation.has_short_option('e') =>
        {
            Some(Effect::Shows)
        }
        "find" if invocation.has("-delete, rm, mv, -i") => Some(Effect::Deletes),
        "find" if invocation.has("-exec, -execdir") && !invocation.has("cat, grep, ls, wc") => {
            Some(Effect::Runs)
        }
        "sed" | "yq" if invocation.has_short_option('i') || invocation.has("--in-place") => {
            Some(Effect::Edits)
        }
        "gofmt" if invocation.has("-w") => Some(Effect::Prepares),
        "tail" | "docker" if invocation.has("-f, -F, --follow") => Some(Effect::NeverEnds),
        _ => None,
    }
}

fn of_options(invocation: Invocation<'_>) -> Option<Effect> {
    const REMOVING_CALLS: List = List("os.remove(, rmSync(, rmtree(, unlink(, unlinkSync(");
    let name = invocation.name();
    Some(match name {
        "chmod" | "cp" | "ln" | "mkdir" | "tar" | "touch" => return None,
        "trap" if invocation.subcommand().contains("rm ") && !invocation.subcommand().contains('$') => {
            Effect::ReachesOut
        }
        _ if invocation.has("--looponfail, --reload, --ui, --watch, --watchAll") => Effect::NeverEnds,
        "tsc" | "vitest" if invocation.has("-w, watch") => Effect::NeverEnds,
        "jest" | "vitest" | "npm" | "pnpm" | "yarn" if invocation.has("-u") => Effect::Edits,
        "perl" if invocation.has_short_option('i') => Effect::Edits,
        _ if invocation.arguments.iter().any(|code| REMOVING_CALLS.is_in(code)) => Effect::ReachesOut,
        _ if invocation.has("--exit-zero") => Effect::Shows,
        _ if invocation.has("--help, --version") => Effect::Runs,
        _ if invocation.has("--test") && !TARGET_RUNNERS.has(name) && name != "cargo" => Effect::Tests,
        _ if invocation.has("--check, --noEmit, --verify-no-changes") => Effect::Checks,
        _ if invocation.is_shell() && invocation.has("-n") => Effect::Checks,
        "prettier" if invocation.has("-w, --write") => Effect::Prepares,
        _ => return None,
    })
}

fn of_operands(invocation: Invocation<'_>) -> Effect {
    /// For these, `run` starts the project's own program.
    const APP_RUNNERS: List =
        List("cabal, cargo, docker, dotnet, flask, flutter, go, gradle, gradlew, just, make, swift");
    let is_the_app = |file: &str| List("app, index, main").has(path::stem(file));
    let name = invocation.name();
    let mut meanings = names::meanings(invocation);
    let effect = match (name, invocation.subcommand()) {
        ("yarn", "") => Effect::Installs,
        ("python" | "python3" | "node", file) if is_the_app(file) && invocation.arguments.len() == 1 => {
            Effect::NeverEnds
        }
        (_, "") if is_the_app(name) && invocation.is_launched && invocation.arguments.is_empty() => {
            Effect::NeverEnds
        }
        (_, "run") if APP_RUNNERS.has(name) && !invocation.has("--") => Effect::NeverEnds,
        ("cargo" | "cabal" | "nix" | "stack", "run") => meanings
            .find(|effect| matches!(effect, Effect::ReachesOut | Effect::NeverEnds))
            .unwrap_or_default(),
        _ if TARGET_RUNNERS.has(name) => {
            meanings.max_by_key(|&effect| names::weight(effect)).unwrap_or_default()
        }
        _ => meanings.next().unwrap_or_default(),
    };
    if effect == Effect::ReachesOut && invocation.has("--dry-run") { Effect::Runs } else { effect }
}
