//! Searches a repository for a goal: its stack, its tests, and the files most relevant to the goal's words.

mod detail;
mod layout;
mod named;
mod rank;
mod role;
mod scan;
mod test_place;

use indexmap::IndexSet;

use crate::plan::synth::statement::Work;
use crate::plan::synth::{Exploration, Goal, Origin, RelevantFile, name, reproduction, terms};
use named::Named;
use rank::Index;
use role::Role;
pub use scan::{Counter, Scanned};

/// More would only slow the search: a goal's first words say what it is about.
const MOST_TERMS: usize = 200;
const MOST_SEARCHES: usize = 60;
const ERRORS_SEARCHED: usize = 5;
const FILES_SHOWN: usize = 8;
const FILES_A_REQUIREMENT: usize = 3;

const ANY_ROLE: &[Role] = &[Role::Source, Role::Test, Role::Aside, Role::Document, Role::Other];

/// The files that a search looks at. Each name is relative to the project's root.
pub trait Repository {
    /// Gives `counter` each file that it wants, and returns what it made of them, in any order.
    fn scan(&self, counter: &Counter) -> Vec<Scanned>;
    /// Empty where the file cannot be read as source.
    fn text(&self, name: &str) -> String;
    fn has(&self, name: &str) -> bool;
    /// Whether a task could create this file.
    fn is_free(&self, name: &str) -> bool;
    /// The name of a path that may be absolute.
    fn name_of(&self, path: &str) -> String;
}

struct Search<'s> {
    project: &'s dyn Repository,
    index: &'s Index<'s>,
    headline: &'s str,
    /// The failure's error lines, and the goal's context.
    background: &'s str,
    in_failure: Vec<Named<'s>>,
}

/// `failure` is the output of a reproduction that failed; the files that it names come first.
/// `goal_file` holds every word of the goal and none of the work, so it is passed over.
pub fn run(project: &dyn Repository, goal: &Goal, goal_file: Option<&str>, failure: &str) -> Exploration {
    let asked = [&goal.headline].into_iter().chain(&goal.requirements);
    let whole = asked.map(String::as_str).collect::<Vec<_>>().join("\n");
    // "Fix the failing test" says nothing to search for, but the errors do.
    let background =
        [reproduction::key_errors(failure, ERRORS_SEARCHED), goal.context.clone()].concat().join("\n");
    let (all_terms, spellings): (IndexSet<String>, Vec<String>) =
        terms::with_spellings(&format!("{whole}\n{background}")).into_iter().take(MOST_TERMS).unzip();
    let mut scanned = project.scan(&Counter::new(&all_terms));
    scanned.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    scanned.retain(|file| Some(file.path.as_str()) != goal_file);
    let languages = layout::languages(&scanned);
    let language = languages.first().map(|&(language, _)| language);
    let index = Index::new(scanned, &all_terms, &spellings, language);
    let in_failure = named::in_failure(project, &index, failure);
    let search =
        Search { project, index: &index, headline: &goal.headline, background: &background, in_failure };

    let files = search.best(&whole, ANY_ROLE, FILES_SHOWN);
    let mut files_by_requirement: Vec<Vec<RelevantFile>> = Vec::new();
    for text in &goal.requirements {
        files_by_requirement.push(match files_by_requirement.len() {
            0 if goal.requirements.len() == 1 => search.for_work(&whole, Work::of(text)),
            ..MOST_SEARCHES => search.for_work(text, Work::of(text)),
            _ => files_by_requirement[0].clone(),
        });
    }
    let new_files_by_requirement: Vec<Vec<String>> =
        goal.requirements.iter().map(|text| named::to_create(project, &index, text)).collect();

    let created = new_files_by_requirement.iter().flatten();
    let mut changed = created.chain(files_by_requirement.iter().flatten().map(|file| &file.path));
    let main_source = changed.find(|file| Role::of(file) == Role::Source);
    let nearest_test = || search.best(&whole, &[Role::Test], 1).pop().map(|file| file.path);

    let stem = name::infer(&goal.headline).unwrap_or_else(|| "feature".to_owned());
    Exploration {
        stack: layout::stack(project, &languages),
        language,
        guides: layout::guides(project),
        test_layout: layout::tests(&index.files),
        test_file: test_place::choose(project, &index.files, main_source.map(String::as_str), nearest_test),
        unused_source_name: files_by_requirement
            .iter()
            .any(Vec::is_empty)
            .then(|| layout::unused_source_name(project, &index.files, language, &stem))
            .flatten(),
        unmatched_terms: index.unmatched(&goal.headline),
        files,
        files_by_requirement,
        new_files_by_requirement,
    }
}

impl Search<'_> {
    fn for_work(&self, text: &str, work: Work) -> Vec<RelevantFile> {
        let roles: &[Role] = match work {
            Work::Tests => &[Role::Test],
            Work::Documents => &[Role::Document],
            Work::Behaviour | Work::Restructuring => &[Role::Source, Role::Aside, Role::Other],
        };
        let found = self.best(text, roles, FILES_A_REQUIREMENT);
        if found.is_empty() { self.best(text, ANY_ROLE, FILES_A_REQUIREMENT) } else { found }
    }

    /// Files in these roles. One that `text` names is given whatever its role, and however many it names.
    fn best(&self, text: &str, roles: &[Role], count: usize) -> Vec<RelevantFile> {
        // The headline says what every requirement is about, but a requirement's own words count for more.
        let query = self.index.query(&[(text, 1.0), (self.headline, 0.5), (self.background, 0.25)]);
        let in_goal = named::in_goal(self.project, self.index, text);
        let count = count.max(in_goal.len().min(FILES_SHOWN));
        let in_failure = self.in_failure.iter().copied().filter(|named| roles.contains(&named.file.role));
        let mut files: Vec<RelevantFile> = Vec::new();
        for Named { file, line, origin } in in_failure.chain(in_goal) {
            if files.len() < count && !files.iter().any(|known| known.path == file.path) {
                let found = detail::examine(self.project, file, &query).0;
                let why = match origin {
                    Origin::Failure => "named in the failure",
                    Origin::FailingTest => "named like the test that failed",
                    Origin::Goal | Origin::Search => "named in the goal",
                };
                files.push(RelevantFile {
                    line: line.unwrap_or(found.line),
                    origin,
                    why: why.to_owned(),
                    ..found
                });
            }
        }
        let mut ranked = detail::best(self.project, self.index, &query, roles, count);
        ranked.retain(|found| !files.iter().any(|known| known.path == found.path));
        files.into_iter().chain(ranked).take(count).collect()
    }
}
