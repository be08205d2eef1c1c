//! Splits a change into its tests, with whatever runs them, and its code.

mod manifest;
mod pieces;
mod rust;
mod sections;

use super::tokens::{self, Language};
use crate::text::list::List;
use crate::text::path;
pub use crate::text::path::is_test_file;
use crate::text::prose;

/// What the change to one file touches.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Code,
    /// Tests, their data, or what decides which of them run and how.
    Tests,
    Document,
    /// Both, with the file's content in each of the two mixed states.
    Both {
        old_tests_new_code: Vec<u8>,
        new_tests_old_code: Vec<u8>,
    },
}

/// Gives the code of one text with the tests of another. `None` where either cannot be read.
type Mix = fn(code: &str, tests: &str) -> Option<String>;

/// Which part the change from `old` to `new` belongs to. `None` stands for no such file.
pub fn part(file: &str, old: Option<&[u8]>, new: Option<&[u8]>) -> Part {
    if is_test_file(file) || is_runner_settings(file) {
        return Part::Tests;
    }
    if is_document(file) {
        return Part::Document;
    }
    let [Ok(old), Ok(new)] = [old, new].map(|bytes| str::from_utf8(bytes.unwrap_or_default())) else {
        return Part::Code;
    };
    let [old, new] = [old, new].map(crate::text::source::without_bom);
    let mix: Mix = match (path::file_name(path::parent(file)), path::file_name(file)) {
        (_, "Cargo.toml") => manifest::mix_cargo,
        (".cargo", "config" | "config.toml") => manifest::mix_cargo_config,
        (_, "pyproject.toml") => manifest::mix_pyproject,
        (_, "package.json") => manifest::mix_package,
        (_, "setup.cfg") => sections::mix_ini,
        (_, "Makefile" | "makefile" | "GNUmakefile" | "justfile" | "Justfile" | ".justfile") => {
            sections::mix_rules
        }
        (_, name) if name.starts_with("vite.config.") && vite_tests(old) != vite_tests(new) => {
            return Part::Tests;
        }
        _ => match path::extension(file) {
            "mk" | "just" => sections::mix_rules,
            "rs" => rust::mix,
            _ => return Part::Code,
        },
    };
    split(mix, old, new).unwrap_or(Part::Code)
}

fn split(mix: Mix, old: &str, new: &str) -> Option<Part> {
    let is_same = |one: &str, other: &str| {
        let filled = |line: &&str| !line.trim().is_empty();
        one.lines().filter(filled).eq(other.lines().filter(filled))
    };
    let (old_tests_new_code, new_tests_old_code) = (mix(new, old)?, mix(old, new)?);
    Some(if is_same(&old_tests_new_code, &mix(new, new)?) && is_same(&new_tests_old_code, &mix(old, old)?) {
        Part::Code
    } else if is_same(&mix(old, "")?, &mix(new, "")?) {
        Part::Tests
    } else {
        Part::Both {
            old_tests_new_code: old_tests_new_code.into(),
            new_tests_old_code: new_tests_old_code.into(),
        }
    })
}

/// Names of files that only a test runner reads, up to any further extension.
const RUNNER_SETTINGS: List = List(
    "pytest.ini, .pytest.ini, pytest.toml, .pytest.toml, tox.ini, tox.toml, noxfile.py, .coveragerc,
    sitecustomize.py, usercustomize.py, jest.config, jest.setup, vitest.config, vitest.setup,
    vitest.workspace, setupTests, .mocharc, ava.config, .taprc, .c8rc, .nycrc, karma.conf,
    playwright.config, cypress.config, nextest.toml, phpunit.xml, .rspec",
);

/// Whether only a test runner reads the file, or it is a script that starts one.
pub fn is_runner_settings(file: &str) -> bool {
    let name = path::file_name(file);
    let is_script = matches!(path::extension(file), "" | "sh" | "bash" | "ps1" | "bat");
    RUNNER_SETTINGS
        .entries()
        .filter_map(|known| name.strip_prefix(known))
        .any(|it| it.is_empty() || it.starts_with('.'))
        || (is_script && names_tests(path::stem(file)))
        || matches!(name, "check.sh" | "ci.sh")
        || matches!(path::stem(file), "runtests" | "run_tests" | "run-tests")
}

/// Whether a test runner could load the file by its name.
pub fn is_module(file: &str) -> bool {
    matches!(Language::of(file, ""), Some(Language::Python | Language::JavaScript))
}

/// The modules that a runner's settings may load: the values of options such as `--require` and `setupFiles`.
pub fn loaded_modules(settings: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(settings);
    let words = text.split(|it: char| it.is_whitespace() || "\"'[]:=,".contains(it));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let loads = |key: &str| key.starts_with('-') || key == "require" || key.to_lowercase().contains("setup");
    let values = words.array_windows().filter(|[key, _]| loads(key));
    values.map(|[_, value]| path::stem(value).to_owned()).collect()
}

/// Whether a script's or target's name, or its command, is about tests.
fn names_tests(text: &str) -> bool {
    const WORDS: List = List(
        "test, tests, pretest, posttest, pytest, unittest, doctest, nextest, ctest, jest, vitest, mocha,
        ava, tap, tape, bats, tox, nox, rspec, e2e",
    );
    prose::words(text).any(|word| WORDS.has(&word.to_ascii_lowercase()))
}

fn is_document(file: &str) -> bool {
    const NAMES: List = List(
        "readme, license, licence, copying, notice, authors, contributors, changelog, changes, history,
        news, todo, notes",
    );
    let lower = file.to_ascii_lowercase();
    match path::extension(&lower) {
        "md" | "markdown" | "mdx" | "rst" | "adoc" | "org" | "log" => true,
        "txt" => !["requirements", "constraints", "cmakelists"].iter().any(|name| lower.contains(name)),
        "" => prose::words(path::file_name(&lower)).next().is_some_and(|word| NAMES.has(word)),
        _ => false,
    }
}

/// The `test: {…}` of Vite's settings, which is Vitest's.
fn vite_tests(text: &str) -> Vec<&str> {
    let all = tokens::tokens(Language::JavaScript, text);
    let key = all.array_windows().position(|[key, colon, _]| key.text == "test" && colon.text == ":");
    let value = key.map_or(&[][..], |key| &all[key + 2..tokens::after_closing(&all, key + 2)]);
    value.iter().map(|token| token.text).collect()
}
