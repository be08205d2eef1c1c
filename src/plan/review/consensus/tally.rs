//! Puts together what a round's files say, and finds the verdict words that no step accounts for.

use std::collections::BTreeMap;

use super::passage::Passage;
use super::words::{Quantifier, Role, Word};
use super::{Context, Note, Review, StepReview, Verdict, notes};
use crate::plan::review::steps::StepId;
use crate::text::{lexicon, prose};

/// Each verdict on unlisted steps goes over all of them, so later ones cover none. That keeps the time linear.
const MOST_BLANKETS: usize = 100;

#[derive(Debug, Default)]
pub struct Tally {
    steps: BTreeMap<StepId, StepReview>,
    pub(super) concerns: Vec<String>,
    /// Steps that are spoken of. "The rest" does not cover them.
    pub(super) mentioned: Vec<StepId>,
    /// Nor those that may be meant by a rank or a title's word.
    pub(super) alluded_to: Vec<StepId>,
    /// Steps that are announced, and so need a verdict.
    pub(super) expected: Vec<StepId>,
    /// Verdicts on the unlisted ones among some steps: "all five", "the rest".
    blankets: Vec<(Verdict, Quantifier, Vec<StepId>, String)>,
    /// The verdict words that were not taken as a verdict, each with the steps that may account for it, and its text.
    loose: Vec<(Word, Vec<StepId>, String)>,
}

impl Tally {
    pub(super) fn add(&mut self, passage: Passage, context: &Context<'_>) {
        let Passage { headline, title, verdicts, mut notes, .. } = passage;
        // What passed for a title may be the request itself.
        let known = context.titles.get(&headline.steps[0]).copied().unwrap_or(&title).to_lowercase();
        if prose::words(&title.to_lowercase()).any(|word| headline.steps.len() > 1 || !known.contains(word)) {
            notes.insert(0, Note::prose(title.clone()));
        }
        notes.retain(|note| notes::has_words(&note.text));
        // What is said of several accepted steps is kept once.
        if headline.steps.len() > 1 && verdicts == [Verdict::Accept] {
            let numbers = headline.steps.iter().map(StepId::to_string).collect::<Vec<_>>().join(", ");
            let kept = notes.drain(..).filter(Note::is_a_reservation);
            self.concerns.extend(kept.map(|note| format!("Steps {numbers}: {}", note.text)));
        }
        for &id in &headline.steps {
            let step = self
                .steps
                .entry(id)
                .or_insert_with(|| StepReview { title: title.clone(), ..StepReview::default() });
            step.verdicts.extend(&verdicts);
            step.verdicts.sort_unstable();
            step.verdicts.dedup();
            step.notes.extend_from_slice(&notes);
        }
    }

    pub(super) fn add_blanket(&mut self, word: &Word, scope: &[StepId], left_out: &[StepId], text: &str) {
        let all = word.quantifier.unwrap_or_default();
        // "All three", in a file that covers five, are some other three.
        let is_void = !all.is_rest && all.count.is_some_and(|it| it != scope.len())
            || self.blankets.len() > MOST_BLANKETS;
        let steps = scope.iter().copied().take_while(|_| !is_void).filter(|id| !left_out.contains(id));
        self.blankets.push((word.verdict, all, steps.collect(), prose::shorten(text, 300)));
    }

    /// `holders` are the steps of the passage in which the words stand. A loose acceptance accepts nothing.
    pub(super) fn add_loose(&mut self, words: Vec<Word>, text: &str, holders: &[StepId]) {
        for mut word in words.into_iter().filter(|word| word.verdict != Verdict::Accept) {
            if word.is_label()
                && word.is_alone
                && notes::opens_with(text, lexicon::ReviewSummary)
                && holders.is_empty()
            {
                word.role = Role::Count;
            }
            let start = text.floor_char_boundary(word.span.start.saturating_sub(100));
            let own = if word.steps.is_empty() { holders } else { &word.steps }.to_vec();
            self.loose.push((word, own, prose::shorten(&text[start..], 300)));
        }
    }

    pub fn finish(mut self, context: &Context<'_>) -> Review {
        let mut leftover = None;
        let gravest = self.steps.values().filter_map(|step| step.verdicts.last().copied()).max();
        for (word, steps, text) in std::mem::take(&mut self.loose) {
            // In a request, a word that names no step may be about the code.
            let may_be_about_code = matches!(word.role, Role::Unclear | Role::Tag) && word.steps.is_empty();
            let needed = if may_be_about_code { Verdict::Modify } else { word.verdict };
            let lacks_it =
                |id: &StepId| self.steps.get(id).is_none_or(|it| it.verdicts.last() < Some(&needed));
            let lacking = Vec::from_iter(steps.iter().copied().filter(lacks_it));
            let is_bare = word.is_alone && word.opens_a_sentence && self.blankets.is_empty();
            let is_pointed = !word.steps.is_empty() || word.role == Role::Label && word.is_alone;
            match word.role {
                Role::Count if word.steps.is_empty() && gravest >= Some(word.verdict) => {}
                // A bare verdict is one on the whole plan, unless some steps are accepted unseen.
                Role::Label if steps.is_empty() && is_bare && gravest >= Some(word.verdict) => {}
                _ if steps.is_empty() => _ = leftover.get_or_insert(text),
                _ if is_pointed && lacking.iter().all(|&id| context.knows(id)) => {
                    let object =
                        |id| _ = self.steps.entry(id).or_default().objection.get_or_insert(text.clone());
                    lacking.into_iter().for_each(object);
                }
                _ => leftover = leftover.or((!lacking.is_empty()).then_some(text)),
            }
        }
        for (verdict, all, mut steps, text) in std::mem::take(&mut self.blankets) {
            // "All five" leaves no room for a step that was only discussed; "all" and "the rest" do.
            let is_exhaustive = !all.is_rest && all.count.is_some();
            if all.is_rest {
                let spoken_of = self.mentioned.drain(..).chain(self.alluded_to.drain(..));
                spoken_of
                    .filter(|&id| context.knows(id))
                    .for_each(|id| _ = self.steps.entry(id).or_default());
            }
            steps
                .retain(|id| self.steps.get(id).is_none_or(|step| is_exhaustive && step.verdicts.is_empty()));
            // A verdict that is left over may be about any of them.
            if steps.is_empty()
                || leftover.is_some()
                || all.is_rest && all.count.is_some_and(|it| it != steps.len())
            {
                leftover = leftover.or((verdict != Verdict::Accept).then_some(text));
            } else {
                steps.into_iter().for_each(|id| self.steps.entry(id).or_default().verdicts.push(verdict));
            }
        }
        // Later rounds go over the disputed steps only.
        let planned = context.titles.keys().copied().filter(|_| context.round == 1);
        let named = self.mentioned.into_iter().chain(self.expected).filter(|&id| context.knows(id));
        planned.chain(named).for_each(|id| _ = self.steps.entry(id).or_default());
        Review { steps: self.steps, concerns: self.concerns, leftover }
    }
}

impl Review {
    /// Moves what an accepted step's notes hold beyond approval to the concerns.
    pub fn keep_reservations(&mut self) {
        for (id, step) in self.steps.iter_mut().filter(|(_, step)| step.verdicts == [Verdict::Accept]) {
            let kept = step.notes.drain(..).filter(Note::is_a_reservation);
            self.concerns.extend(kept.map(|note| format!("Step {id} (accepted): {}", note.text)));
        }
    }
}
