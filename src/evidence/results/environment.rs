//! The variables that make runners say more, with no change to the project.

use std::env;
use std::path::PathBuf;

use crate::repo::files;

/// pytest 8 and later name each test as it runs; `-r` names them in older ones, and under `-s`.
/// Without the last option, one file that does not load hides the results of all others.
const PYTEST_OPTIONS: &str = "-o verbosity_test_cases=1 -rpfE --continue-on-collection-errors";

/// Variables to set for a check, each with its whole value: the user's own comes first.
/// They add lines to a runner's output, and change neither its summary nor whether it fails.
pub fn environment() -> Vec<(String, String)> {
    let own = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let after =
        |own: Option<String>, added: &str| own.map_or(added.to_owned(), |own| format!("{own} {added}"));
    let variables = [
        ("PYTEST_ADDOPTS", after(own("PYTEST_ADDOPTS"), PYTEST_OPTIONS)),
        // Unlike `-v`, this means nothing to `go build`.
        ("GOFLAGS", after(own("GOFLAGS").or_else(saved_go_flags), "-test.v")),
        // Only a test's own output shows that it exited halfway.
        ("NEXTEST_SUCCESS_OUTPUT", own("NEXTEST_SUCCESS_OUTPUT").unwrap_or_else(|| "immediate".to_owned())),
    ];
    variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// What `go env -w` saved, which the variable would otherwise replace.
fn saved_go_flags() -> Option<String> {
    let from = |name: &str, rest: &str| Some(PathBuf::from(env::var_os(name)?).join(rest));
    let places = [
        env::var_os("GOENV").map(PathBuf::from),
        from("XDG_CONFIG_HOME", "go/env"),
        from("HOME", ".config/go/env"),
        from("HOME", "Library/Application Support/go/env"),
    ];
    let saved = places.into_iter().flatten().find_map(|file| files::read_text(&file).ok())?;
    saved.lines().find_map(|line| line.strip_prefix("GOFLAGS=")).map(str::to_owned)
}
