//! Sorts each verification that a plan offers into checks, checks left out, and what is no check at all.

use foldhash::HashSet;

use super::line::Line;
use super::recognition::{self, Purpose};
use super::wording::Cue;
use super::{Check, Checks, Expectation, LeftOut, Reason, block, folder, one_line, safety};
use crate::text::outline::BlockId;
use crate::text::shell::Effect;
use crate::text::{Span, order::OrderBy};

/// Commands that a plan offers together: a block, a field, or a list in a sentence.
pub(super) struct Verification<'t> {
    pub lines: Vec<Line>,
    /// Whether they share one shell.
    pub is_a_block: bool,
    pub cue: Cue,
    pub folder: Option<&'t str>,
    pub step: Option<BlockId>,
}

/// The verdicts so far, each with the step that it stands in.
#[derive(Default)]
pub(super) struct Found {
    commands: Vec<(Check, Option<BlockId>)>,
    left_out: Vec<LeftOut>,
    pub steps_with_commands: HashSet<Option<BlockId>>,
    /// While it is set, what is left out is a box for a person, and holds up no other.
    pub is_in_a_criterion: bool,
}

impl Found {
    pub fn offer(&mut self, Verification { mut lines, is_a_block, cue, folder, step }: Verification<'_>) {
        lines.retain(|line| !line.only_commits());
        // The agent does the work in a block, and the lines after it check that. The `cd` above still holds.
        let is_work =
            |line: &Line| line.is_work(cue) && !line.text.contains("/tmp/") && !line.text.contains('$');
        let work = lines.iter().rposition(is_work).map_or(0, |last| last + 1);
        lines
            .extract_if(..work, |line| line.opening_cd().is_none() || line.commands().len() > 1)
            .for_each(drop);
        let purposes = lines.iter().map(|line| recognition::purpose(&line.text, line.script.as_ref()));
        let Some(purpose) = purposes.max().filter(|&purpose| cue.admits(purpose)) else {
            return;
        };
        // `Run: npm install` is a step. Were it a check left out, its task would need a person.
        let is_a_step = |line: &Line| {
            line.expectation == Err(Reason::ChangesThings)
                || (line.script.is_some()
                    && !line.commands().iter().any(|it| it.judges() || it.effect == Effect::NeverEnds))
        };
        let changes = |line: &Line| line.commands().iter().any(|command| !command.effect.only_reads());
        if matches!(cue, Cue::Acceptance | Cue::RunField)
            && lines.iter().all(is_a_step)
            && lines.iter().any(changes)
        {
            return;
        }
        self.steps_with_commands.insert(step);
        if is_a_block && lines.len() > 1 && !lines.iter().all(Line::stands_alone) {
            lines = vec![as_one(lines)];
        } else if is_a_block {
            block::place_in_folders(&mut lines);
        }
        let has_a_judge = lines.iter().any(Line::judges);
        for line in lines {
            let verdict = safety::unattended(&line.text, line.script.as_ref()).and(line.expectation.clone());
            let verdict = match verdict {
                // Validation prose also tells how to try the product, which may wait for input or do anything.
                Ok(_) if cue == Cue::Acceptance && purpose == Purpose::Other => Err(Reason::Manual),
                Ok(_) if !line.judges() && !(has_a_judge && changes(&line)) => Err(Reason::CannotFail),
                verdict => verdict,
            };
            match verdict {
                Ok(expectation) => {
                    let folder = folder::of_line(&line, folder);
                    self.commands
                        .push((Check { script: line.text, folder, expectation, span: line.span }, step));
                }
                Err(reason) => {
                    let is_needed = match reason {
                        // It only shows something, so nothing is lost where another command judges.
                        Reason::CannotFail => cue == Cue::VerifyField && !has_a_judge,
                        Reason::Unclear => {
                            cue == Cue::VerifyField || (changes(&line) && cue != Cue::Acceptance)
                        }
                        _ => cue != Cue::Acceptance || purpose == Purpose::Checks,
                    };
                    self.leave_out(&line.text, line.span, reason).is_needed &= is_needed;
                }
            }
        }
    }

    pub fn leave_out(&mut self, text: &str, span: Span, reason: Reason) -> &mut LeftOut {
        self.left_out
            .push_mut(LeftOut { is_needed: !self.is_in_a_criterion, ..LeftOut::new(text, span, reason) })
    }

    /// `last_step` is the last that does more than commit. A red check before it is not expected to stay red.
    pub fn finish(mut self, last_step: Option<BlockId>) -> Checks {
        self.commands.order_by(|(check, _)| check.span.start);
        let (mut seen, mut commands) = (HashSet::default(), Vec::<Check>::new());
        for (check, step) in self.commands.into_iter().rev() {
            let turns_green = |later: &Check| later.expectation != Expectation::Fails && later.runs_tests();
            let is_overtaken = check.expectation == Expectation::Fails
                && (step < last_step || commands.iter().rev().take(20).any(turns_green));
            // Of two statements about one script, the later holds.
            if !is_overtaken && seen.insert((check.script.clone(), check.folder.clone())) {
                commands.push(check);
            }
        }
        commands.reverse();
        Checks { commands, left_out: self.left_out, is_own: false }
    }
}

/// The lines of a block as one script. What is expected of an earlier line is written into that line.
fn as_one(lines: Vec<Line>) -> Line {
    let is_red = lines.iter().any(|line| line.expectation == Ok(Expectation::Fails));
    let mut expectation = Ok(if is_red { Expectation::Fails } else { Expectation::Passes });
    let mut texts = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut text = Some(line.text.clone());
        match (&line.expectation, &line.script) {
            (Ok(Expectation::Passes | Expectation::Fails), _) | (_, None) => {}
            (Err(reason), _) => expectation = Err(*reason),
            (Ok(own), _) if index + 1 == lines.len() && !is_red => {
                expectation = expectation.map(|_| own.clone())
            }
            (Ok(own), Some(script)) => text = one_line::judging(&line.text, script, own),
        }
        expectation =
            expectation.and_then(|expectation| text.is_some().then_some(expectation).ok_or(Reason::Unclear));
        texts.push(text.unwrap_or_else(|| line.text.clone()));
    }
    Line { expectation, span: lines[0].span, ..Line::new(texts.join("\n")) }
}
