//! The plan's steps, and the ways in which a review can name one by its title.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use super::{Part, words};
use crate::plan::review::steps::{StepId, StepPlan};
use crate::text::prose;

/// What is known before a round's files are read.
#[derive(Debug)]
pub struct Context<'p> {
    pub(super) round: u32,
    pub(super) titles: BTreeMap<StepId, &'p str>,
    with_verdict_words: Option<AhoCorasick>,
    /// By whole titles and by their words. `None` for one that two steps share.
    by_title: OnceCell<HashMap<String, Option<StepId>>>,
}

impl<'p> Context<'p> {
    pub fn new(plan: Option<&'p StepPlan>, round: u32) -> Self {
        let steps = plan.iter().flat_map(|plan| &plan.steps);
        let titles = steps.clone().map(|step| &step.title);
        let titles: Vec<_> = titles.filter(|title| title.contains(' ') && has_verdict_word(title)).collect();
        let mut search = AhoCorasick::builder();
        search.match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true);
        Self {
            round,
            with_verdict_words: Some(titles).filter(|it| !it.is_empty()).and_then(|it| search.build(it).ok()),
            titles: steps.map(|step| (step.id, step.title.as_str())).collect(),
            by_title: OnceCell::new(),
        }
    }

    /// The steps that a file covers, as far as its name tells.
    pub(super) fn steps_in(&self, part: Part) -> Vec<StepId> {
        const BATCH_SIZE: usize = 5;
        let steps = self.titles.keys().copied();
        match part {
            Part::Whole => steps.collect(),
            // Later rounds, and another number of files, are batched in some other way.
            Part::Batch { number, of }
                if self.round == 1
                    && of == steps.len().div_ceil(BATCH_SIZE)
                    && (1..=of).contains(&number) =>
            {
                steps.skip((number - 1) * BATCH_SIZE).take(BATCH_SIZE).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Without a plan, every number may be a step's.
    pub(super) fn knows(&self, step: StepId) -> bool {
        self.titles.is_empty() || self.titles.contains_key(&step)
    }

    /// One word is too likely to be a heading of the reviewer's own.
    pub(super) fn step_titled(&self, text: &str) -> Option<StepId> {
        let words = Some(prose::lower_words(text, " ")).filter(|words| words.contains(' '))?;
        *self.by_title().get(&words)?
    }

    /// The one step whose title has this word.
    pub(super) fn step_with_word(&self, word: &str) -> Option<StepId> {
        *self.by_title().get(&word.to_lowercase())?
    }

    /// Blanks out the titles that hold a verdict word, such as "Reject bad rows".
    pub(super) fn without_titles(&self, text: &str) -> String {
        let mut plain = text.to_owned();
        for found in self.with_verdict_words.iter().flat_map(|titles| titles.find_iter(text)) {
            plain.replace_range(found.range(), &"x".repeat(found.len()));
        }
        plain
    }

    fn by_title(&self) -> &HashMap<String, Option<StepId>> {
        self.by_title.get_or_init(|| {
            let mut by_title = HashMap::default();
            for (&id, title) in &self.titles {
                let title = prose::lower_words(title, " ");
                // The first of several words is a verb, and the words after "Reject" are what the code rejects.
                let is_telling = |word: &&str| word.len() > 4 && !has_verdict_word(&title);
                for key in title.split(' ').skip(1).filter(is_telling).chain([title.as_str()]) {
                    let step = by_title.entry(key.to_owned()).or_insert(Some(id));
                    *step = step.filter(|&known| known == id);
                }
            }
            by_title
        })
    }
}

fn has_verdict_word(title: &str) -> bool {
    prose::words(title).any(words::is_verdict)
}
