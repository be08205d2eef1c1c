//! The commands in a code block.

use super::{REACH, Reader, without_label};
use crate::plan::tasks::checks::expectation::Remarks;
use crate::plan::tasks::checks::line::Line;
use crate::plan::tasks::checks::wording::{self, Cue};
use crate::plan::tasks::checks::{Expectation, Reason, block, folder};
use crate::plan::tasks::verbs::from_verb;
use crate::text::lexicon;
use crate::text::outline::BlockId;
use crate::text::prose::{last_chars, last_sentence};
use crate::text::shell::Effect;

impl Reader<'_, '_> {
    pub(super) fn code_block(&mut self, id: BlockId, cue: Cue) {
        let outline = self.outline;
        let Some((language, content)) = outline.code_block(id).filter(|_| cue != Cue::None) else {
            return;
        };
        let (step, task) = self.titles(cue);
        let above = outline.paragraphs(id.saturating_sub(1)..id).next();
        let lead_in = above.map(|id| outline.block_prose(id));
        let lead_in = last_chars(lead_in.as_deref().unwrap_or_default(), REACH);
        let is_for_readers = wording::asks_to_write(&step) && lexicon::Documentation.is_in(&step);
        let found = block::lines(language, &content);
        if found.is_empty()
            || cue == Cue::Place && (wording::introduces_an_example(lead_in) || is_for_readers)
        {
            return;
        }
        let (goal, expected) = (self.goal(), self.expectation_after(id));
        let has_tests = found.iter().any(|it| it.line.has(Effect::Tests));
        let cue = match cue {
            // With nothing expected of it and no word of checking, a search is how the plan looks around.
            Cue::Wording
                if expected.is_empty()
                    && found.iter().all(|it| it.heading.is_empty() && it.remark.is_empty())
                    && !lexicon::Checking.is_in(&format!("{lead_in} {step}")) =>
            {
                Cue::Place
            }
            Cue::Wording if !expected.is_empty() && lexicon::Checking.opens(from_verb(&step)) => {
                Cue::Criteria
            }
            _ => wording::within_step(cue, &step),
        };
        let last = found.iter().rposition(|it| !it.line.only_commits() && !it.line.has(Effect::Deletes));
        let read = |(index, block::Commented { line, heading, remark }): (usize, block::Commented)| {
            let before = if heading.is_empty() { last_sentence(lead_in) } else { &heading };
            let outcome = if remark.is_empty() { &expected } else { without_label(&remark) };
            let remarks = Remarks { step: &step, task: &task, goal: &goal, before, outcome };
            let line = line.expecting(remarks, outline.blocks[id].span);
            // What is said of the whole block is about its tests, its searches, or what it prints last.
            let is_its_own = match &line.expectation {
                Ok(Expectation::Fails) if has_tests && remark.is_empty() => line.has(Effect::Tests),
                _ if !remark.is_empty() || Some(index) == last => true,
                Ok(Expectation::Fails) => false,
                Ok(Expectation::Prints(_)) => line.text.contains("echo "),
                Ok(Expectation::FindsNothing) => line.has(Effect::Inspects) || line.text.contains("find "),
                Ok(Expectation::Count(range)) if *range != (0..=0) => {
                    return Line { expectation: Err(Reason::Unclear), ..line };
                }
                _ => true,
            };
            if is_its_own { line } else { Line { expectation: Ok(Expectation::Passes), ..line } }
        };
        let lines = found.into_iter().enumerate().map(read).collect();
        let below = self.paragraphs_after(id).next().filter(|&next| self.is_folder_field(next));
        let mut around = above.into_iter().chain(below);
        self.offer(id, lines, cue, around.find_map(|id| folder::stated(outline, outline.blocks[id].span)));
    }
}
