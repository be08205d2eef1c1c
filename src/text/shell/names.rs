//! What the name of a script, subcommand or target says that it does.

use super::{Effect, Invocation};
use crate::text::list::List;
use crate::text::{path, prose};

/// The first row that has a word of the name decides: `test:watch` never ends, and `format:check` checks.
const WORDS: [(Effect, List); 9] = [
    (Effect::ReachesOut, List("autoupdate, deploy, install, publish, uninstall")),
    (Effect::Edits, List("bless, record, update, updates")),
    (Effect::NeverEnds, List("watch")),
    (Effect::Prepares, List("clean, fix, prep, setup")),
    (Effect::Tests, List("bats, coverage, e2e, jest, mocha, pytest, rspec, test, tests, unittest, vitest")),
    (
        Effect::Checks,
        List(
            "analyze, assemble, audit, bench, build, check, checks, ci, clippy, compile, detekt, lint, mypy,
            precommit, pyright, smoke, tsc, validate, verify, vet",
        ),
    ),
    (
        Effect::ReachesOut,
        List(
            "apply, commit, delete, destroy, down, downgrade, drop, link, merge, migrate, prune, pull, push, release, reset,
            restart, restore, rm, rollback, seed, stop, sync, upgrade, upload",
        ),
    ),
    (Effect::Prepares, List("codegen, download, fetch, fmt, format, gen, generate, lock, regen, regenerate, tidy")),
    (
        Effect::NeverEnds,
        List("boot, dev, open, preview, repl, runserver, serve, server, start, storybook, studio, up"),
    ),
];

/// What a name such as `test:unit`, `check-fmt` or `testDebugUnitTest` says.
pub fn meaning(name: &str) -> Option<Effect> {
    let parts = parts(name);
    let has = |words: List| parts.iter().any(|part| words.has(part));
    // `test_update_user.py` is named for what it tests.
    if name.contains('.') && has(List("spec, test, tests")) && !has(List("prep")) {
        return Some(Effect::Tests);
    }
    if name.ends_with(":ui") {
        return Some(Effect::NeverEnds);
    }
    WORDS.into_iter().find(|&(_, words)| has(words)).map(|(effect, _)| effect)
}

/// What the program's name and its first operands say, in order.
pub(super) fn meanings(invocation: Invocation<'_>) -> impl Iterator<Item = Effect> {
    const OPERANDS_READ: usize = 8;
    let operands = invocation.operands().filter(|word| !word.contains(char::is_whitespace));
    std::iter::once(invocation.program).chain(operands.take(OPERANDS_READ)).filter_map(|word| {
        // A Gradle task stands after the path of its module, which may have any name.
        let name = if word.starts_with(':') { word.rsplit(':').next()? } else { path::file_name(word) };
        // A folder of tests also holds the scripts that make their data.
        let is_a_test = is_among_tests(word) && !List("gen, generate, regenerate, seed").opens(name);
        if is_a_test { Some(Effect::Tests) } else { meaning(name) }
    })
}

pub(super) fn is_among_tests(file: &str) -> bool {
    path::parent(file).split('/').any(|folder| matches!(folder, "test" | "tests"))
}

/// Of several targets, the weightiest speaks for the command.
pub(super) fn weight(effect: Effect) -> u8 {
    match effect {
        Effect::Prepares => 0,
        Effect::Checks => 1,
        Effect::Tests => 2,
        _ => 3,
    }
}

/// The words of a name in lower case. `typecheck` and `eslint` count as their endings.
fn parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let spaced = spaced.to_ascii_lowercase().replace("pre-commit", "precommit");
    let stem = |part: &str| {
        let ending =
            ["test", "lint", "check"].into_iter().find(|ending| part.ends_with(ending) && part != "latest");
        ending.unwrap_or(part).to_owned()
    };
    prose::words(&spaced).map(stem).collect()
}
