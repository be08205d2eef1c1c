//! The parts of a Makefile, a justfile or an INI file that run the tests.

use std::collections::HashSet;

use super::names_tests;
use super::pieces::{self, Piece, Role};

pub fn mix_ini(code: &str, tests: &str) -> Option<String> {
    let [code, tests] = [code, tests].map(|text| {
        let sections = blocks(text, |_, line| line.starts_with('['));
        let piece = |text| {
            let key = str::lines(text).next().unwrap_or_default();
            piece(key, text, key.starts_with('[') && (names_tests(key) || key.starts_with("[coverage:")))
        };
        sections.into_iter().map(piece).collect::<Vec<_>>()
    });
    Some(pieces::mix(&code, &tests))
}

/// A rule belongs to the tests if it is named for them or runs them, and a variable if only such rules use it.
pub fn mix_rules(code: &str, tests: &str) -> Option<String> {
    let opens = |before: &str, line: &str| {
        !line.starts_with([' ', '\t', '\r', '\n']) && !before.trim_end().ends_with('\\')
    };
    let [code, tests] = [code, tests].map(|text| blocks(text, opens));
    let rules = || code.iter().chain(&tests).filter_map(|block| Some((rule_name(block)?, *block)));
    let test_rules: HashSet<&str> =
        rules().filter(|&(name, block)| is_test_rule(name, block)).map(|(name, _)| name).collect();
    let (for_tests, others): (Vec<_>, Vec<_>) = rules().partition(|(name, _)| test_rules.contains(name));
    let [used_by_tests, used_by_others] = [for_tests, others]
        .map(|rules| rules.into_iter().flat_map(|(_, block)| names(block)).collect::<HashSet<_>>());
    let [code, tests] = [&code, &tests].map(|blocks| {
        let classify = |block| match (rule_name(block), variable_name(block)) {
            (Some(name), _) => piece(name, block, test_rules.contains(name)),
            (_, Some(name)) => piece(
                name,
                block,
                names_tests(name) || (used_by_tests.contains(name) && !used_by_others.contains(name)),
            ),
            _ => piece("", block, false),
        };
        blocks.iter().copied().map(classify).collect::<Vec<_>>()
    });
    Some(pieces::mix(&code, &tests))
}

fn piece<'t>(key: &str, text: &'t str, is_test: bool) -> Piece<'t> {
    Piece { key: key.to_owned(), text, role: if is_test { Role::Test } else { Role::Code } }
}

/// `text` cut before each line that `opens` a block, given the line before it.
fn blocks(text: &str, opens: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let mut found = Vec::new();
    let (mut start, mut end, mut before) = (0, 0, "");
    for line in text.split_inclusive('\n') {
        if end > 0 && opens(before, line) {
            found.push(&text[start..end]);
            start = end;
        }
        end += line.len();
        before = line;
    }
    found.push(&text[start..]);
    found
}

fn rule_name(block: &str) -> Option<&str> {
    let (name, rest) = block.lines().next()?.split_once(':')?;
    (!name.starts_with(['#', '.']) && variable_name(block).is_none() && !rest.starts_with('='))
        .then_some(name)
}

fn variable_name(block: &str) -> Option<&str> {
    let name = block.lines().next()?.split_once('=')?.0.trim_end_matches([':', '?', '+', '!', ' ', '\t']);
    let name = name.strip_prefix("export ").unwrap_or(name);
    names(name).eq([name]).then_some(name)
}

fn is_test_rule(name: &str, block: &str) -> bool {
    let recipe = block.split_once('\n').map_or("", |(_, recipe)| recipe);
    // `test -f` is the shell's own.
    let runs_tests =
        |line: &str| names_tests(line.trim_start_matches(['\t', ' ', '@', '-']).trim_start_matches("test "));
    names_tests(name) || matches!(name.trim(), "check" | "verify" | "ci") || recipe.lines().any(runs_tests)
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|name| !name.is_empty())
}
