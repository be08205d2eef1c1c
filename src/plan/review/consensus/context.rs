//! The plan's steps, and the ways in which a review can name one by its title.

use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use super::words;
use crate::plan::review::steps::{StepId, StepPlan};
use crate::text::{lexicon, prose};

/// Which of a round's files is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole,
    Batch { number: usize, of: usize },
    CrossCutting,
}

/// What is known before a round's files are read.
#[derive(Debug)]
pub struct Context<'p> {
    pub(super) round: u32,
    pub(super) titles: BTreeMap<StepId, &'p str>,
    with_verdict_words: Option<AhoCorasick>,
    /// By whole titles and by their words, in lower case. `None` for one that two steps share.
    by_name: HashMap<String, Option<StepId>>,
}

impl<'p> Context<'p> {
    pub fn new(plan: Option<&'p StepPlan>, round: u32) -> Self {
        let steps = plan.iter().flat_map(|plan| &plan.steps);
        let titles: BTreeMap<_, _> = steps.map(|step| (step.id, step.title.as_str())).collect();
        let (mut by_name, mut with_verdict_words) = (HashMap::default(), Vec::new());
        for (&id, &title) in titles.iter().filter(|(_, title)| title.contains(' ')) {
            let (name, has_a_verdict) =
                (prose::lower_words(title, " "), prose::words(title).any(words::is_verdict));
            with_verdict_words.extend(has_a_verdict.then_some(title));
            // The first word is a verb, and the words after "Reject" are what the code rejects.
            for key in name.split(' ').skip(1).filter(|it| it.len() > 4 && !has_a_verdict).chain([&*name]) {
                let step = by_name.entry(key.to_owned()).or_insert(Some(id));
                *step = step.filter(|&known| known == id);
            }
        }
        let mut search = AhoCorasick::builder();
        search.match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true);
        let with_verdict_words = Some(with_verdict_words).filter(|it| !it.is_empty());
        Self {
            round,
            titles,
            with_verdict_words: with_verdict_words.and_then(|it| search.build(it).ok()),
            by_name,
        }
    }

    /// The steps that a file covers, as far as its name tells.
    pub(super) fn steps_in(&self, part: Part) -> Vec<StepId> {
        const BATCH_SIZE: usize = 5;
        let steps = Vec::from_iter(self.titles.keys().copied());
        match part {
            Part::Whole => steps,
            // Later rounds, and another number of files, are batched in some other way.
            Part::Batch { number, of } if self.round == 1 && of == steps.len().div_ceil(BATCH_SIZE) => {
                steps.chunks(BATCH_SIZE).nth(number.wrapping_sub(1)).unwrap_or_default().to_vec()
            }
            _ => Vec::new(),
        }
    }

    /// Without a plan, every number may be a step's.
    pub(super) fn knows(&self, step: StepId) -> bool {
        self.titles.is_empty() || self.titles.contains_key(&step)
    }

    /// The one step that has this title, or this word in its title.
    pub(super) fn step_called(&self, name: &str) -> Option<StepId> {
        *self.by_name.get(&prose::lower_words(name, " "))?
    }

    /// By its rank, or by a word of its title.
    pub(super) fn step_meant(&self, word: &str) -> Option<StepId> {
        lexicon::Ordinal.position(word).map(|place| place as StepId + 1).or_else(|| self.step_called(word))
    }

    /// Blanks out the titles that hold a verdict word, such as "Reject bad rows".
    pub(super) fn without_titles(&self, text: &str) -> String {
        let mut plain = text.to_owned();
        for found in self.with_verdict_words.iter().flat_map(|titles| titles.find_iter(text)) {
            plain.replace_range(found.range(), &"x".repeat(found.len()));
        }
        plain
    }
}
