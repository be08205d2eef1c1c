//! The files that a goal or a failure names outright. They come before any that a search finds.

use super::Repository;
use super::rank::Index;
use super::role::{self, Role};
use super::scan::Scanned;
use crate::plan::synth::{Origin, reproduction};
use crate::text::{definition, lexicon, path};

/// Each place costs a pass over the project's paths, and a failure's first places are the telling ones.
const MOST_PLACES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Named<'i> {
    pub file: &'i Scanned,
    pub line: Option<usize>,
    pub origin: Origin,
}

pub(super) fn in_failure<'i>(project: &dyn Repository, index: &'i Index<'_>, output: &str) -> Vec<Named<'i>> {
    let places = reproduction::places(output).filter(|(name, _)| name.contains('.')).take(MOST_PLACES);
    let known = |(name, line)| {
        Some(Named { file: index.find(project, name)?, line: Some(line), origin: Origin::Failure })
    };
    let mut named: Vec<Named<'i>> = places.filter_map(known).collect();
    // A failed assertion names only the test, and the fault is more often in what that tests.
    let failed_test = named.iter().find(|named| named.file.role == Role::Test);
    let tested = failed_test.and_then(|test| tested_by(index, &test.file.path));
    named.extend(tested.map(|file| Named { file, line: None, origin: Origin::FailingTest }));
    named
}

/// The source file of the same name beside a test, else the only one anywhere.
fn tested_by<'i>(index: &'i Index<'_>, test: &str) -> Option<&'i Scanned> {
    let stem = role::tested_stem(test);
    let namesakes: Vec<&Scanned> = index
        .files
        .iter()
        .filter(|file| file.role == Role::Source && path::stem(&file.path) == stem)
        .collect();
    let beside = namesakes.iter().find(|file| path::parent(&file.path) == path::parent(test));
    beside.or(namesakes.first().filter(|_| namesakes.len() == 1)).copied()
}

pub(super) fn in_goal<'i>(project: &dyn Repository, index: &'i Index<'_>, text: &str) -> Vec<Named<'i>> {
    let files = paths(text).take(MOST_PLACES).filter_map(|name| index.find(project, name));
    files.map(|file| Named { file, line: None, origin: Origin::Goal }).collect()
}

/// A missing path is a file to create only where the requirement says so: it may be a user's file, or a typo.
pub(super) fn to_create(project: &dyn Repository, index: &Index<'_>, requirement: &str) -> Vec<String> {
    let creates = lexicon::MakingAFile.is_in(requirement);
    let is_a_project_file = |name: &&str| {
        let is_written_by_hand = definition::language(name).is_some() || path::is_markdown(name);
        is_written_by_hand && name.contains('/') && !name.contains(['*', '{'])
    };
    let candidates = paths(requirement).filter(|_| creates).filter(is_a_project_file);
    candidates
        .filter(|name| project.is_free(name) && index.find(project, name).is_none())
        .map(str::to_owned)
        .collect()
}

fn paths(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter_map(|word| {
        let word = word.trim_start_matches(['`', '(', '"', '\'']);
        path::as_path(word.trim_end_matches(['`', ')', '"', '\'', '.', ',', ';', ':']))
    })
}
