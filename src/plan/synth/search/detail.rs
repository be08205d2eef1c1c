//! Looks into the best-ranked files for the lines and the definitions that match.

use indexmap::IndexSet;

use super::Repository;
use super::rank::{Index, Query};
use super::role::Role;
use super::scan::{self, Scanned};
use crate::plan::synth::{Definition, Origin, RelevantFile};
use crate::text::definition;

const FILES_EXAMINED: usize = 24;
const DEFINITIONS_SHOWN: usize = 3;
const WORDS_SHOWN: usize = 4;
/// A file that scores below this share of the best is noise.
const LEAST_SHARE: f64 = 0.3;

/// A file that defines what the goal names beats one that only mentions it.
pub(super) fn best(
    project: &dyn Repository,
    index: &Index<'_>,
    query: &Query<'_>,
    roles: &[Role],
    count: usize,
) -> Vec<RelevantFile> {
    let rescore = |(file, score): (&Scanned, f64)| {
        let (found, of_lines) = examine(project, file, query);
        (found, score + of_lines * query.likelihood(file))
    };
    let mut examined: Vec<(RelevantFile, f64)> =
        index.rank(query, roles, FILES_EXAMINED).into_iter().map(rescore).collect();
    examined.sort_by(|a, b| b.1.total_cmp(&a.1));
    let least = examined.first().map_or(0.0, |(_, best)| best * LEAST_SHARE);
    examined.into_iter().take(count).filter(|(_, score)| *score >= least).map(|(file, _)| file).collect()
}

/// Also returns the weight of its best definition and its best line.
pub(super) fn examine(project: &dyn Repository, file: &Scanned, query: &Query<'_>) -> (RelevantFile, f64) {
    let mut held: Vec<usize> =
        file.counts.iter().map(|&(term, _)| term).filter(|&term| query.weights[term] > 0.0).collect();
    held.sort_by(|&a, &b| query.weights[b].total_cmp(&query.weights[a]));
    held.truncate(12);
    let weight_of = |text: &str| {
        let lower = text.to_ascii_lowercase();
        let holds = |term: &str| {
            lower.contains(term)
                && lower.match_indices(term).any(|(at, _)| scan::starts_a_word(text.as_bytes(), at))
        };
        held.iter().filter(|&&term| holds(&query.terms[term])).map(|&term| query.weights[term]).sum::<f64>()
    };
    let is_source = file.language.is_some();
    let (mut best_line, mut definitions) = ((0.0, 1), Vec::new());
    // In Rust, a file's own tests follow its code.
    for (text, line) in project.text(&file.path).lines().take_while(|text| *text != "mod tests {").zip(1..) {
        let weight = weight_of(text);
        best_line = if weight > best_line.0 { (weight, line) } else { best_line };
        let name = (weight > 0.0 && is_source).then(|| definition::defined_name(text)).flatten();
        definitions.extend(
            name.map(|name| (weight_of(name), Definition { name: name.to_owned(), line }))
                .filter(|(weight, _)| *weight > 0.0),
        );
    }
    definitions.sort_by(|a, b| b.0.total_cmp(&a.0));
    let of_definition = definitions.first().map_or(0.0, |(weight, _)| *weight);
    let mut names = IndexSet::new();
    // A name that shares only a weak word with the goal would send the reader astray.
    let least = f64::max(of_definition * 0.6, best_line.0 * 0.5);
    definitions.retain(|(weight, found)| *weight >= least && names.insert(found.name.clone()));
    let words: IndexSet<&str> = held.iter().map(|&term| query.spellings[term].as_str()).collect();
    let matched: Vec<&str> = words.into_iter().take(WORDS_SHOWN).collect();
    let found = RelevantFile {
        path: file.path.clone(),
        line: definitions.first().map_or(best_line.1, |(_, definition)| definition.line),
        origin: Origin::Search,
        why: if matched.is_empty() {
            "its path matches the goal".to_owned()
        } else {
            format!("matches {}", matched.join(", "))
        },
        definitions: definitions
            .into_iter()
            .take(DEFINITIONS_SHOWN)
            .map(|(_, definition)| definition)
            .collect(),
        is_test: file.role == Role::Test,
    };
    (found, of_definition + best_line.0)
}
