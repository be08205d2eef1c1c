//! What a file is for, by its path alone.

use crate::text::{definition, path};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Test,
    /// Examples, benchmarks and test data.
    Aside,
    Document,
    Other,
}

const ASIDE_FOLDERS: [&str; 7] =
    ["examples", "example", "benchmarks", "benches", "fixtures", "testdata", "mocks"];
/// `1` is a manual page.
const DOCUMENT_EXTENSIONS: [&str; 6] = ["md", "mdx", "rst", "txt", "adoc", "1"];

impl Role {
    pub fn of(name: &str) -> Self {
        Self::with_language(name, definition::language(name))
    }

    pub fn with_language(name: &str, language: Option<&str>) -> Self {
        let is_source = language.is_some();
        let is_in = |folders: &[&str]| path::parent(name).split('/').any(|folder| folders.contains(&folder));
        if is_source && path::is_test_file(name) && !is_in(&["testdata"]) {
            Self::Test
        } else if is_in(&ASIDE_FOLDERS) {
            Self::Aside
        } else if is_source {
            Self::Source
        } else if DOCUMENT_EXTENSIONS.contains(&path::extension(name)) {
            Self::Document
        } else {
            Self::Other
        }
    }
}

/// What a test file is named after: `cart` for `test_cart.py` and for `cart.spec.ts`.
pub(super) fn tested_stem(test: &str) -> &str {
    let stem = path::stem(test).trim_start_matches("test_");
    path::TEST_ENDINGS.iter().find_map(|ending| stem.strip_suffix(ending)).unwrap_or(stem)
}
