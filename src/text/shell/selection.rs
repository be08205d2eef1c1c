//! Whether a test command selects some tests, or runs a suite.

use super::programs::TARGET_RUNNERS;
use super::{Command, Effect, names};
use crate::text::list::List;
use crate::text::path;

const FILTERS: List = List(
    "-Dtest, -E, -R, -g, -k, -only-testing, -run, -t, --example, --grep, --spec, --test-name-pattern,
    --testNamePattern, --testPathPattern, --testPathPatterns, --tests",
);
/// After any other option, a word may be its value.
const SWITCHES: List =
    List("--, -q, -v, -vv, -x, --exact, --lib, --locked, --nocapture, --quiet, --release, --run");
/// Subcommands and folders that stand for all tests.
const WHOLE: List = List("., all, discover, run, spec, src, test, tests");

impl Command {
    /// Whether it runs only the tests of some file, name or filter. A folder or a package is a suite.
    pub fn picks_tests(&self) -> bool {
        if self.effect != Effect::Tests {
            return false;
        }
        let invocation = self.invocation();
        let (name, arguments) = (invocation.name(), invocation.arguments);
        let is_a_runner = super::programs::listed(name).is_some_and(|(effect, _)| effect == Effect::Tests);
        // Before the word that asks for tests, the arguments are the launcher's.
        let asks = |word: &String| {
            word == "nextest" || (!word.contains('.') && names::meaning(word) == Some(Effect::Tests))
        };
        let first = if is_a_runner { Some(0) } else { arguments.iter().position(asks).map(|at| at + 1) };
        let own = &arguments[first.unwrap_or(arguments.len())..];
        let filters = |word: &String| {
            let option = word.split(['=', ':']).next().unwrap_or(word);
            FILTERS.has(option) || option == "--filter" || (option == "--test" && name == "cargo")
        };
        let names_a_test = |(at, word): (usize, &String)| {
            let is_a_value = at > 0 && own[at - 1].starts_with('-') && !SWITCHES.has(&own[at - 1]);
            !(is_a_value || word.starts_with('-') || word.contains(['/', '=', '*']) || WHOLE.has(word))
        };
        let takes_names =
            !TARGET_RUNNERS.has(name) && !List("ctest, dotnet, go, nox, nx, tox, turbo").has(name);
        own.iter().any(filters)
            || arguments
                .iter()
                .any(|word| word.starts_with("-Dtest=") || word.starts_with("--test-name-pattern"))
            || (takes_names && own.iter().enumerate().any(names_a_test))
            || invocation.plain_arguments().chain([invocation.program]).any(is_one_file_of_tests)
    }
}

fn is_one_file_of_tests(word: &str) -> bool {
    let file = word.split("::").next().unwrap_or(word);
    let name = path::file_name(file);
    let is_code = List("bats, cjs, dart, exs, go, js, jsx, lua, mjs, php, py, rb, sh, ts, tsx")
        .has(path::extension(name));
    let is_a_test = names::is_among_tests(file) || names::meaning(name) == Some(Effect::Tests);
    let runs_others =
        WHOLE.has(path::stem(name)) || List("run, runtests").opens(name) || name.contains("config");
    is_code && is_a_test && !runs_others && !word.contains('*')
}
