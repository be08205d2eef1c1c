//! Ranks files for some words: BM25 over their text, more for a match in the path, less for what is not source.

use indexmap::IndexSet;

use super::Repository;
use super::role::Role;
use super::scan::Scanned;
use crate::plan::synth::{statement, terms};
use crate::text::{lexicon, path, prose};

const COMMAND_LINE_FILES: [&str; 6] = ["cli", "main", "__main__", "args", "flags", "options"];

pub(super) struct Index<'t> {
    pub files: Vec<Scanned>,
    terms: &'t IndexSet<String>,
    spellings: &'t [String],
    /// For each term, how many files hold it.
    holders: Vec<usize>,
    /// For each file, the terms in its path, each with the weight of its place there.
    in_path: Vec<Vec<(usize, f64)>>,
    mean_size: f64,
    main_language: Option<&'static str>,
}

pub(super) struct Query<'t> {
    pub terms: &'t IndexSet<String>,
    /// For each term, the word that it came from.
    pub spellings: &'t [String],
    /// For each term: its rarity, times its weight in the text asked about.
    pub weights: Vec<f64>,
    wants_tests: bool,
    wants_documents: bool,
    /// It names an option, such as `--quiet`.
    wants_command_line: bool,
    main_language: Option<&'static str>,
}

impl<'t> Index<'t> {
    pub fn new(
        files: Vec<Scanned>,
        terms: &'t IndexSet<String>,
        spellings: &'t [String],
        main_language: Option<&'static str>,
    ) -> Self {
        let mut holders = vec![0; terms.len()];
        files.iter().flat_map(|file| &file.counts).for_each(|&(term, _)| holders[term] += 1);
        let mean_size = files.iter().map(|file| file.size).sum::<usize>() as f64 / files.len().max(1) as f64;
        let in_path = files.iter().map(|file| terms_in_path(&file.path, terms)).collect();
        Self { files, terms, spellings, holders, in_path, mean_size: mean_size.max(1.0), main_language }
    }

    pub fn query(&self, texts: &[(&str, f64)]) -> Query<'t> {
        let mut weights = vec![0.0; self.terms.len()];
        for &(text, weight) in texts {
            // Else a name of three words would outweigh all the rest of its sentence.
            let parts = terms::only_in_names(text);
            for term in terms::of(text).iter().filter_map(|term| self.terms.get_index_of(term)) {
                let (all, holders) = (self.files.len() as f64, self.holders[term] as f64);
                let weight = if parts.contains(&self.terms[term]) { weight / 2.0 } else { weight };
                weights[term] += weight * (1.0 + (all - holders + 0.5) / (holders + 0.5)).ln();
            }
        }
        let text = texts.first().map_or("", |(text, _)| text);
        let opening = prose::first_chars(text, 80);
        let wants_documents = lexicon::AboutDocuments.is_in(opening) || lexicon::Documenting.opens(opening);
        Query {
            terms: self.terms,
            spellings: self.spellings,
            weights,
            wants_tests: is_about_tests(text),
            wants_command_line: text.contains(" --") || text.contains("`--"),
            main_language: self.main_language,
            wants_documents,
        }
    }

    /// The files in these roles that match at all, best first.
    pub fn rank(&self, query: &Query<'_>, roles: &[Role], count: usize) -> Vec<(&Scanned, f64)> {
        let score = |(file, in_path): (&Scanned, &Vec<(usize, f64)>)| {
            // Large files are where most changes go, so size counts against them only a little.
            let damping = 1.5 * (0.7 + 0.3 * file.size as f64 / self.mean_size);
            let of_text = file.counts.iter().map(|&(term, count)| {
                query.weights[term] * 2.5 * f64::from(count) / (f64::from(count) + damping)
            });
            of_text.chain(in_path.iter().map(|&(term, place)| query.weights[term] * place)).sum::<f64>()
        };
        let candidates = self.files.iter().zip(&self.in_path).filter(|(file, _)| roles.contains(&file.role));
        let mut ranked: Vec<_> = candidates
            .map(|(file, in_path)| (file, score((file, in_path)) * query.likelihood(file)))
            .filter(|(_, score)| *score > 0.0)
            .collect();
        // Equal scores go by path, so that the order is the same every time.
        let order = |a: &(&Scanned, f64), b: &(&Scanned, f64)| {
            b.1.total_cmp(&a.1).then_with(|| a.0.path.cmp(&b.0.path))
        };
        if count < ranked.len() {
            ranked.select_nth_unstable_by(count, order);
        }
        ranked.truncate(count);
        ranked.sort_by(order);
        ranked
    }

    /// The file with this path, or the only one whose path ends so.
    pub fn find(&self, project: &dyn Repository, name: &str) -> Option<&Scanned> {
        let name = project.name_of(name.trim_start_matches("./"));
        let exact = self.files.binary_search_by(|file| file.path.cmp(&name)).ok().map(|at| &self.files[at]);
        let ending = format!("/{name}");
        let mut namesakes =
            self.files.iter().take_while(|_| name.contains('.')).filter(|file| file.path.ends_with(&ending));
        exact.or_else(|| namesakes.next().filter(|_| namesakes.next().is_none()))
    }

    /// The words of `text` that no file holds, apart from its verbs and the reason that it gives.
    pub fn unmatched(&self, text: &str) -> Vec<String> {
        let is_absent =
            |term: &String| self.terms.get_index_of(term).is_some_and(|term| self.holders[term] == 0);
        let wish = statement::before_reason(text);
        let words = prose::words(wish)
            .filter(|word| !statement::is_an_order(word) && terms::of(word).first().is_some_and(is_absent));
        words.map(str::to_owned).collect::<IndexSet<_>>().into_iter().collect()
    }
}

impl Query<'_> {
    /// How likely a file of this kind is to be what changes.
    pub fn likelihood(&self, file: &Scanned) -> f64 {
        match file.role {
            Role::Source if file.language != self.main_language => 0.8,
            Role::Source
                if self.wants_command_line && COMMAND_LINE_FILES.contains(&path::stem(&file.path)) =>
            {
                1.4
            }
            Role::Source => 1.0,
            Role::Test if self.wants_tests => 1.1,
            Role::Document if self.wants_documents => 1.5,
            Role::Test | Role::Other => 0.6,
            Role::Aside => 0.5,
            Role::Document => 0.4,
        }
    }
}

fn terms_in_path(name: &str, terms: &IndexSet<String>) -> Vec<(usize, f64)> {
    let lower = name.to_ascii_lowercase();
    let name_start = name.len() - path::file_name(name).len();
    let place = |term: &String| {
        let at = lower
            .contains(term.as_str())
            .then(|| lower.rfind(term.as_str()))
            .flatten()
            .filter(|&at| super::scan::starts_a_word(name.as_bytes(), at))?;
        // In `etag/index.ts`, the folder is the module's name.
        let names_the_module = || lower[at + term.len()..].starts_with("/index.");
        Some(if at >= name_start || names_the_module() { 2.0 } else { 1.5 })
    };
    terms.iter().enumerate().filter_map(|(index, term)| Some((index, place(term)?))).collect()
}

/// A goal about tests that fail is about the code under them.
fn is_about_tests(text: &str) -> bool {
    let opening = prose::first_chars(text, 40);
    lexicon::TestsTopic.is_in(opening) && !lexicon::FixWord.find_all(opening).any(|word| word.start > 0)
}
