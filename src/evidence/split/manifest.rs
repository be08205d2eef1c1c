//! The keys of a package's manifest that decide which tests run, and how.

use serde_json::{Map, Value};

use super::names_tests;
use crate::text::list::List;

// Paths of keys, in which `*` stands for any key or any element of a list.

/// Development dependencies go with the tests, which could not be built without them.
const CARGO: List = List(
    "test, dev-dependencies, target.*.dev-dependencies, profile.test, package.autotests, lib.test, lib.doctest,
    lib.harness, bin.*.test, bin.*.harness, workspace.default-members",
);
const CARGO_CONFIG: List = List("target.*.runner, alias, env");
const PYPROJECT: List =
    List("tool.pytest, tool.tox, tool.coverage, tool.hatch.envs, tool.pdm.scripts.test, tool.poe.tasks.test");
const PACKAGE: List = List("jest, mocha, ava, tap, c8, nyc");

pub fn mix_cargo(code: &str, tests: &str) -> Option<String> {
    mix_toml(code, tests, CARGO)
}

pub fn mix_cargo_config(code: &str, tests: &str) -> Option<String> {
    mix_toml(code, tests, CARGO_CONFIG)
}

pub fn mix_pyproject(code: &str, tests: &str) -> Option<String> {
    mix_toml(code, tests, PYPROJECT)
}

fn mix_toml(code: &str, tests: &str, keys: List) -> Option<String> {
    let (mut code, tests): (Value, Value) = (toml::from_str(code).ok()?, toml::from_str(tests).ok()?);
    keys.entries().for_each(|path| take_over(&mut code, &tests, &Vec::from_iter(path.split('.'))));
    toml::to_string(&code).ok()
}

pub fn mix_package(code: &str, tests: &str) -> Option<String> {
    let parse = |text: &str| serde_json::from_str::<Value>(if text.is_empty() { "{}" } else { text }).ok();
    let (mut code, tests) = (parse(code)?, parse(tests)?);
    for script in [test_scripts(&code), test_scripts(&tests)].concat() {
        take_over(&mut code, &tests, &["scripts", &script]);
    }
    PACKAGE.entries().for_each(|key| take_over(&mut code, &tests, &[key]));
    serde_json::to_string_pretty(&code).ok()
}

/// The scripts that are named for tests or run them.
fn test_scripts(package: &Value) -> Vec<String> {
    let scripts = package["scripts"].as_object().into_iter().flatten();
    let is_for_tests = |(name, script): &(&String, &Value)| {
        *name != "*" && (names_tests(name) || script.as_str().is_some_and(names_tests))
    };
    scripts.filter(is_for_tests).map(|(name, _)| name.clone()).collect()
}

/// Makes `code` hold at `path` what `tests` holds there, or nothing.
fn take_over(code: &mut Value, tests: &Value, path: &[&str]) {
    match (code, path) {
        (Value::Array(list), ["*", rest @ ..]) => {
            list.iter_mut().enumerate().for_each(|(index, element)| take_over(element, &tests[index], rest));
        }
        (Value::Object(table), ["*", rest @ ..]) => {
            let theirs = tests.as_object().into_iter().flat_map(Map::keys);
            for key in table.keys().chain(theirs).cloned().collect::<Vec<_>>() {
                take_over_key(table, &key, tests, rest);
            }
        }
        (Value::Object(table), [key, rest @ ..]) => take_over_key(table, key, tests, rest),
        _ => {}
    }
}

fn take_over_key(table: &mut Map<String, Value>, key: &str, tests: &Value, rest: &[&str]) {
    let value = table.entry(key).or_insert_with(|| Value::Object(Map::new()));
    if rest.is_empty() {
        value.clone_from(&tests[key]);
    } else {
        take_over(value, &tests[key], rest);
    }
    // A table that only held test settings is no trace of code.
    if value.is_null() || value.as_object().is_some_and(Map::is_empty) {
        table.shift_remove(key);
    }
}
