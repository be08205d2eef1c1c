//! Sorts the code that a plan offers into checks, checks left out, and what is no check at all.

use foldhash::HashSet;

use super::recognition::{self, Purpose};
use super::wording::Cue;
use super::{Check, Checks, LeftOut, Reason, safety};
use crate::text::outline::{BlockId, Outline};
use crate::text::{Span, prose};

#[derive(Default)]
pub(super) struct Found {
    checks: Checks,
    kept: HashSet<String>,
    pub steps_with_commands: HashSet<Option<BlockId>>,
    /// A `Verify:` field in which no command has been found so far.
    open_field: Option<Span>,
}

impl Found {
    /// Whether it is a check, usable or not.
    pub fn offer(&mut self, written: &str, span: Span, cue: Cue, expectation: Result<(), Reason>) -> bool {
        if cue == Cue::None {
            return false;
        }
        let purpose = recognition::purpose(written);
        if !cue.admits(purpose) {
            return false;
        }
        let command = recognition::without_output_filters(written);
        let safety = safety::judge(&command);
        // `Run: npm install` is a step. Were it a check left out, its task would need a person.
        let changes_things = [expectation, safety].contains(&Err(Reason::ChangesThings));
        if matches!(cue, Cue::Acceptance | Cue::RunField) && purpose < Purpose::Inspects && changes_things {
            return false;
        }
        // Validation prose also tells how to try the product, which may wait for input or do anything.
        let is_a_trial =
            cue == Cue::Acceptance && purpose == Purpose::Other && !recognition::runs_a_script(written);
        let safety = safety.and(if is_a_trial { Err(Reason::Manual) } else { Ok(()) });
        self.open_field = None;
        match expectation.and(safety) {
            Ok(()) if self.kept.insert(command.clone()) => {
                self.checks.commands.push(Check { span, ..Check::passing(&command) });
            }
            Ok(()) => {}
            Err(reason) => {
                let is_in_verify_field = cue == Cue::VerifyField;
                self.checks.left_out.push(LeftOut { text: command, reason, span, is_in_verify_field });
            }
        }
        true
    }

    pub fn open_field(&mut self, outline: &Outline<'_>, span: Span) {
        self.close_field(outline);
        self.open_field = Some(span);
    }

    pub fn close_field(&mut self, outline: &Outline<'_>) {
        if let Some(span) = self.open_field.take() {
            let text = prose::shorten(&outline.text(span.clone()), 80);
            self.checks.left_out.push(LeftOut {
                text,
                reason: Reason::Prose,
                span,
                is_in_verify_field: true,
            });
        }
    }

    pub fn finish(mut self, outline: &Outline<'_>) -> Checks {
        self.close_field(outline);
        // A test that fails first and passes later is not left out.
        self.checks.left_out.retain(|check| !self.kept.contains(&check.text));
        self.checks.commands.sort_by_key(|check| check.span.start);
        self.checks
    }
}
