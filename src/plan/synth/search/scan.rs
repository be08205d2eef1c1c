//! Counts a goal's terms in a file.

use aho_corasick::{AhoCorasick, MatchKind};
use indexmap::IndexSet;

use super::role::Role;
use crate::text::{definition, path};

/// What a search knows of one file.
#[derive(Debug)]
pub struct Scanned {
    pub(super) path: String,
    pub(super) role: Role,
    pub(super) language: Option<&'static str>,
    pub(super) size: usize,
    /// The terms that it holds, each with how often.
    pub(super) counts: Vec<(usize, u32)>,
}

/// Finds all of a goal's terms in one pass over a file.
#[derive(Debug)]
pub struct Counter {
    finder: Option<AhoCorasick>,
    /// Only the longest term at a place is found, so each stands for those inside it too.
    contained: Vec<Vec<usize>>,
}

impl Counter {
    pub(super) fn new(terms: &IndexSet<String>) -> Self {
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(terms).ok();
        let within =
            |outer: &String| (0..terms.len()).filter(|&inner| outer.contains(&terms[inner])).collect();
        Self { finder, contained: terms.iter().map(within).collect() }
    }

    /// Whether the file with this name is worth reading.
    pub fn wants(&self, name: &str) -> bool {
        is_worth_reading(name)
    }

    /// Of the file at `path`.
    pub fn count(&self, path: String, text: &[u8]) -> Scanned {
        let (lower, mut tally) = (text.to_ascii_lowercase(), vec![0; self.contained.len()]);
        let matches = self.finder.iter().flat_map(|finder| finder.find_iter(&lower));
        for found in matches.filter(|found| starts_a_word(text, found.start())) {
            self.contained[found.pattern().as_usize()].iter().for_each(|&term| tally[term] += 1);
        }
        let counts = tally.into_iter().enumerate().filter(|&(_, count)| count > 0).collect();
        let language = definition::language(&path);
        Scanned { role: Role::with_language(&path, language), language, path, size: text.len(), counts }
    }
}

/// "rate" is in `maxRate` and `max_rate`, but not in "generate".
pub(super) fn starts_a_word(text: &[u8], at: usize) -> bool {
    at == 0 || !text[at - 1].is_ascii_alphabetic() || text[at].is_ascii_uppercase()
}

/// Leaves out what nobody edits for a goal: generated files, secrets, other people's code, and plans.
fn is_worth_reading(name: &str) -> bool {
    const FOLDERS: [&str; 6] = ["vendor", "third_party", "dist", "target", "plans", "openspec"];
    const EXTENSIONS: [&str; 9] = ["lock", "lockb", "sum", "svg", "map", "snap", "pem", "key", "csv"];
    let file = path::file_name(name);
    let is_a_spec = name.starts_with("specs/") && definition::language(name).is_none();
    let is_generated =
        file.contains(".min.") || file.contains("-lock.") || EXTENSIONS.contains(&path::extension(name));
    !is_a_spec
        && !is_generated
        && !file.starts_with(".env")
        && !path::parent(name).split('/').any(|folder| FOLDERS.contains(&folder))
}
