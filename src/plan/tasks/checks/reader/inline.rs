//! The commands in a paragraph, with code marks or without.

use super::{REACH, Reader, Statement};
use crate::plan::tasks::checks::expectation::Remarks;
use crate::plan::tasks::checks::line::Line;
use crate::plan::tasks::checks::wording::{self, Cue};
use crate::plan::tasks::checks::{Reason, folder, recognition};
use crate::text::command::is_command;
use crate::text::outline::Outline;
use crate::text::prose::{self, last_chars, last_sentence};
use crate::text::{Span, shell};

impl Reader<'_, '_> {
    pub(super) fn inline_code(&mut self, statement: &Statement, text: &str, cue: Cue) {
        let (outline, span) = (self.outline, &statement.span);
        let before = |code: &Span| last_chars(&text[..code.start.saturating_sub(span.start)], REACH);
        let is_ordered =
            |code: &Span| wording::ends_in_order_to_run(before(code).trim_end_matches(['`', ' ', '\n']));
        let is_one = |code: &Span| {
            is_command(outline.slice(*code))
                || recognition::is_shell_script(outline.slice(*code)) && is_ordered(code)
        };
        let codes = Vec::from_iter(outline.code_spans(*span).filter(is_one));
        if codes.is_empty() {
            return;
        }
        let ((step, task), goal) = (self.titles(cue), self.goal());
        let folder = folder::stated(outline, *span);
        // Each list of commands, with the firmest cue that any of them has, and where it ends.
        let mut lists: Vec<(Vec<Line>, Cue, usize)> = Vec::new();
        for (code, after) in codes.iter().zip(text_after_each(outline, &codes, span.end)) {
            let Some(of_neighbours) = wording::of_neighbours(before(code), &after.to_ascii_lowercase())
            else {
                continue;
            };
            let outcome = if statement.expected.is_empty() { after } else { &statement.expected };
            let remarks = Remarks {
                step: &step,
                task: &task,
                goal: &goal,
                before: last_sentence(before(code)),
                outcome,
            };
            let mut line = Line::new(outline.text(*code)).expecting(remarks, *code);
            // Wrapped code is one line, but not the lines of a program given to `python -c`.
            let written = outline.slice(*code);
            if wording::is_manual(text) {
                line.expectation = Err(Reason::Manual);
            } else if written.contains(" -c ")
                && written.contains('\n')
                && !shell::unquoted(written).contains('\n')
            {
                line.expectation = Err(Reason::Script);
            }
            let own_cue = wording::within_step(cue.max(self.firmed(of_neighbours)), &step);
            match lists.last_mut() {
                Some((lines, firmest, end))
                    if cue == Cue::VerifyField
                        || wording::continues_a_list(outline.slice((*end..code.start).into())) =>
                {
                    (*firmest, *end) = (own_cue.max(*firmest), code.end);
                    lines.push(line);
                }
                _ => lists.push((vec![line], own_cue, code.end)),
            }
        }
        for (lines, cue, _) in lists {
            self.offer(statement.block, lines, cue, folder);
        }
    }

    /// Commands with no code marks, after a colon or after "run".
    pub(super) fn unmarked_code(&mut self, statement: &Statement, text: &str, cue: Cue) {
        let is_a_title = self.surroundings.step == Some(statement.block);
        if !(is_a_title || statement.field.is_some()) || wording::asks_to_write(text) {
            return;
        }
        let written = self.outline.text(statement.span);
        let Some((_, commands, after)) =
            recognition::unmarked(&written).filter(|_| !wording::is_manual(text))
        else {
            return;
        };
        let ((step, task), goal) = (self.titles(cue), self.goal());
        let outcome = if statement.expected.is_empty() { after } else { &statement.expected };
        let remarks = Remarks { step: &step, task: &task, goal: &goal, before: "", outcome };
        let read = |command: &str| Line::new(command.to_owned()).expecting(remarks, statement.span);
        self.offer(statement.block, commands.into_iter().map(read).collect(), cue.max(Cue::Place), None);
    }
}

/// What follows each command. Commands that are listed together share it.
fn text_after_each<'a>(outline: &Outline<'a>, codes: &[Span], end: usize) -> Vec<&'a str> {
    let mut texts: Vec<&str> = Vec::with_capacity(codes.len());
    let mut next_start = end;
    for code in codes.iter().rev() {
        let own = prose::first_chars(outline.slice((code.end..next_start.max(code.end)).into()), REACH);
        texts.push(
            texts.last().copied().filter(|_| wording::only_joins(own)).unwrap_or(own.trim_start_matches('`')),
        );
        next_start = code.start;
    }
    texts.reverse();
    texts
}
