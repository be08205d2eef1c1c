//! Walks some blocks of a plan, and gathers the code that they offer as checks.

mod fenced;
mod inline;

use super::line::Line;
use super::surroundings::Surroundings;
use super::verification::{Found, Verification};
use super::wording::{self, Cue};
use super::{Checks, Reason, folder};
use crate::plan::tasks::{Scope, TaskPlan, verbs};
use crate::text::command::is_command;
use crate::text::outline::{Block, BlockId, BlockKind, Outline};
use crate::text::{Span, lexicon, path, prose};

/// Words further from a command than this many characters are about something else.
const REACH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Tasks, where code is a check only when the text says so.
    Work,
    /// Prose about how the whole is validated, which mixes checks with things to try by hand.
    Narrative,
}

pub(super) fn read(plan: &TaskPlan<'_>, scope: &Scope, setting: Setting) -> Checks {
    let outline = &plan.outline;
    let (surroundings, found, goals, fields) = Default::default();
    let mut reader = Reader { plan, outline, setting, surroundings, found, goals, fields };
    let (mut last_step, mut instructions_end) = (None, 0);
    for id in scope.iter().cloned().flatten() {
        instructions_end = instructions_end.max(end_of_instructions(outline, id).unwrap_or(0));
        if id < instructions_end {
            continue;
        }
        let Some(of_place) = reader.surroundings.enter(plan, id) else {
            continue;
        };
        reader.found.is_in_a_criterion = reader.surroundings.is_in_a_criterion(id);
        let of_place = if setting == Setting::Narrative { Cue::Wording } else { of_place };
        let cue =
            reader.surroundings.introduced.filter(|&(_, end)| id < end).map_or(of_place, |(cue, _)| cue);
        match outline.blocks[id].kind {
            BlockKind::Paragraph => reader.paragraph(id, cue),
            BlockKind::Code { .. } => reader.code_block(id, cue),
            _ => {}
        }
        if reader.surroundings.step == Some(id)
            && !lexicon::Commit.opens(verbs::from_verb(&reader.titles(cue).0))
        {
            last_step = Some(id);
        }
    }
    reader.read_what_is_left();
    reader.found.finish(last_step)
}

/// Where the `Do:` entry that opens here ends, if a `Verify:` entry beside it has a command. Its code is then what
/// to write or to do, and no check.
fn end_of_instructions(outline: &Outline<'_>, entry: BlockId) -> Option<BlockId> {
    let blocks = &outline.blocks;
    let field = |entry: BlockId| {
        let paragraph = outline.paragraphs(entry + 1..blocks[entry].end.min(entry + 2)).next()?;
        outline.label(blocks[paragraph].span)
    };
    field(entry).filter(|(name, _)| {
        name == "do" && matches!(blocks[entry].kind, BlockKind::Item { checkbox: None })
    })?;
    let list_end = blocks[blocks[entry].parent?].end;
    let later = std::iter::successors(Some(entry), |&at| Some(blocks[at].end).filter(|&end| end < list_end));
    let mut fields = later.skip(1).filter_map(field).take_while(|(name, _)| name != "do");
    let is_a_check = |(name, value): (String, Span)| {
        wording::of_label(&name) == Some(Cue::VerifyField) && opens_with_a_command(outline.slice(value))
    };
    fields.any(is_a_check).then_some(blocks[entry].end)
}

struct Reader<'o, 'a> {
    plan: &'o TaskPlan<'a>,
    outline: &'o Outline<'a>,
    setting: Setting,
    surroundings: Surroundings,
    found: Found,
    /// Each `Done when:` field, with its step.
    goals: Vec<(Option<BlockId>, Statement)>,
    /// Each text that announces a check, with its step and whether that is a criterion.
    fields: Vec<(Option<BlockId>, Span, bool)>,
}

/// A labelled line of a paragraph with the lines that continue it, or what stands before the first.
struct Statement {
    block: BlockId,
    span: Span,
    /// What its label says, if that says anything.
    field: Option<Cue>,
    is_goal: bool,
    /// The `Expected:` text that applies to it.
    expected: String,
}

impl Reader<'_, '_> {
    fn paragraph(&mut self, id: BlockId, inherited: Cue) {
        let mut last_cue = inherited;
        let mut is_sample = false;
        for statement in self.statements(id) {
            let text = self.outline.prose(statement.span);
            is_sample = statement.field == Some(Cue::None);
            last_cue = match statement.field {
                // With nothing expected of it, a command to run is more often a step than a check.
                Some(Cue::RunField)
                    if statement.expected.is_empty() && !lexicon::ExpectedLabel.is_in(&text) =>
                {
                    inherited.max(Cue::Wording)
                }
                Some(cue) => cue,
                None => inherited.max(wording::of_statement(&text)),
            };
            let is_a_gate = self.surroundings.step == Some(id)
                && text.contains("[verify]")
                && text.trim_end().contains(": ");
            if statement.field == Some(Cue::VerifyField) || is_a_gate {
                self.fields.push((self.surroundings.step, statement.span, self.found.is_in_a_criterion));
            }
            if !is_sample {
                self.unmarked_code(&statement, &text, if is_a_gate { Cue::VerifyField } else { last_cue });
                self.inline_code(&statement, &text, last_cue);
            }
            if wording::is_manual(&text) {
                (last_cue, is_sample) = (Cue::None, true);
            } else if last_cue == Cue::None && !is_sample && !wording::asks_to_write(&text) {
                last_cue = Cue::Place;
            }
            if statement.is_goal {
                self.goals.push((self.surroundings.step, statement));
            }
        }
        let next = self.outline.blocks.get(id + 1);
        if next.is_some_and(|it| matches!(it.kind, BlockKind::Code { .. }))
            && wording::of_statement(&self.outline.block_prose(id)) >= Cue::Wording
        {
            last_cue = self.firmed(last_cue);
        }
        // Its cue holds for the code or the list after it. A step's body may follow its box unindented.
        let ends_in_a_colon = self.outline.raw(id).trim_end_matches('*').ends_with([':', '：']);
        let is_introduced = |next: &&Block| match next.kind {
            BlockKind::List => ends_in_a_colon && last_cue >= Cue::Wording,
            _ => matches!(next.kind, BlockKind::Code { .. }),
        };
        if let Some(next) = next.filter(is_introduced)
            && (last_cue > inherited || is_sample)
        {
            self.surroundings.introduced = Some((last_cue, next.end));
        }
    }

    /// In prose about validation, to be offered at all is to be offered as a check.
    fn firmed(&self, cue: Cue) -> Cue {
        if self.setting == Setting::Narrative && cue == Cue::Wording { Cue::Acceptance } else { cue }
    }

    /// A goal often names a check in short, so it counts only where its step gives no other command.
    /// A field that announces a check is prose, if its step still has no command.
    fn read_what_is_left(&mut self) {
        for (step, statement) in std::mem::take(&mut self.goals) {
            if !self.found.steps_with_commands.contains(&step) {
                self.surroundings.step = step;
                self.inline_code(&statement, &self.outline.prose(statement.span), Cue::None);
            }
        }
        for (step, span, is_in_a_criterion) in std::mem::take(&mut self.fields) {
            if self.found.steps_with_commands.insert(step) {
                self.found.is_in_a_criterion = is_in_a_criterion;
                self.found.leave_out(&prose::shorten(&self.outline.text(span), 80), span, Reason::Prose);
            }
        }
    }

    fn statements(&self, id: BlockId) -> Vec<Statement> {
        let outline = self.outline;
        let opens_a_box = outline.checkbox(id.saturating_sub(1)).is_some();
        let mut statements: Vec<Statement> = Vec::new();
        for line in outline.lines(id) {
            let label = outline.label(line);
            if let (None, Some(last)) = (&label, statements.last_mut()) {
                last.span.end = line.end;
                continue;
            }
            // A box that opens with "Verify:" is a task of its own, and "Verify: `a.md`" lists a file.
            let is_title = opens_a_box && statements.is_empty();
            let is_goal = label.as_ref().is_some_and(|(name, _)| lexicon::GoalLabel.is(name));
            let field = label.and_then(|(name, value)| match wording::of_label(&name)? {
                Cue::VerifyField if opens_with_a_command(outline.slice(value)) => Some(Cue::VerifyField),
                Cue::VerifyField if is_title || names_only_a_file(outline.slice(value)) => None,
                cue => Some(cue),
            });
            statements.push(Statement { block: id, span: line, field, is_goal, expected: String::new() });
        }
        // Several `Run:` lines may share the one expectation that follows them.
        let mut expected = self.expectation_after(id);
        for statement in statements.iter_mut().rev() {
            statement.expected.clone_from(&expected);
            if wording::is_expectation(outline.slice(statement.span)) {
                expected = self.expectation(id, statement.span);
            } else if statement.field != Some(Cue::RunField) {
                expected.clear();
            }
        }
        statements
    }

    fn offer(&mut self, id: BlockId, lines: Vec<Line>, cue: Cue, folder: Option<&str>) {
        if cue != Cue::None {
            let is_a_block = self.outline.blocks[id].kind != BlockKind::Paragraph;
            let folder = folder.or_else(|| self.plan.folder_around(id));
            self.found.offer(Verification { lines, is_a_block, cue, folder, step: self.surroundings.step });
        }
    }

    /// The `Done when:` text of the box above, which may stand before its check or after it.
    fn goal(&self) -> String {
        const MOST_BLOCKS_READ: usize = 64;
        let outline = self.outline;
        let item = self.surroundings.step.and_then(|step| outline.blocks.get(step)?.parent);
        let blocks = item.map_or(0..0, |item| item..outline.blocks[item].end.min(item + MOST_BLOCKS_READ));
        let goal = outline.paragraphs(blocks).find_map(|id| {
            outline.label(outline.blocks[id].span).filter(|(name, _)| lexicon::GoalLabel.is(name))
        });
        goal.map(|(_, value)| prose::first_chars(outline.slice(value), REACH).to_ascii_lowercase())
            .unwrap_or_default()
    }

    /// The title above, as the `step` and as the `task` of [`super::expectation::Remarks`].
    fn titles(&self, cue: Cue) -> (String, String) {
        let outline = self.outline;
        let Some(Block { span, .. }) = self.surroundings.step.and_then(|id| outline.blocks.get(id)) else {
            return Default::default();
        };
        let title = prose::first_chars(outline.slice(*span), REACH).lines().next().unwrap_or_default();
        // A `Verify:` field checks a whole task, and "Fix the failing test" does not expect it to fail.
        let step = if cue == Cue::VerifyField { 0..0 } else { span.start..span.start + title.len() };
        (outline.prose(step.into()), title.to_ascii_lowercase())
    }

    fn paragraphs_after(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        self.outline.paragraphs(id + 1..(id + 4).min(self.outline.blocks.len()))
    }

    fn is_folder_field(&self, paragraph: BlockId) -> bool {
        folder::is_field(self.outline, self.outline.blocks[paragraph].span)
    }

    /// The expectation that opens the next paragraph.
    fn expectation_after(&self, id: BlockId) -> String {
        let outline = self.outline;
        let next = self.paragraphs_after(id).find(|&next| !self.is_folder_field(next));
        next.filter(|&next| wording::is_expectation(outline.raw(next)))
            .map(|next| self.expectation(next, outline.blocks[next].span))
            .unwrap_or_default()
    }

    /// An expectation's text, with the output or the list that a bare `Expected:` introduces.
    fn expectation(&self, paragraph: BlockId, span: Span) -> String {
        let outline = self.outline;
        let written = prose::first_chars(outline.slice(span), REACH);
        // What holds only before the work is a red step, whatever it says.
        if written.split_once(':').is_some_and(|(label, _)| lexicon::BeforeTheWork.is_in(label)) {
            return "fails".to_owned();
        }
        let text = without_label(written);
        if !text.is_empty() || paragraph + 1 == outline.blocks.len() {
            return text.to_owned();
        }
        match outline.code_block(paragraph + 1) {
            Some((_, output)) if output.trim().lines().count() == 1 => format!("`{}`", output.trim()),
            Some((_, output)) => prose::first_chars(&output, REACH).to_owned(),
            None => prose::first_chars(outline.raw(paragraph + 1), REACH).to_owned(),
        }
    }
}

fn without_label(text: &str) -> &str {
    let value = text
        .split_once([':', '：'])
        .filter(|(label, _)| wording::is_expectation(label) && !label.contains('`'));
    value.map_or(text, |(_, value)| value).trim_matches(['*', ' '])
}

fn opens_with_a_command(value: &str) -> bool {
    let code = value.strip_prefix('`').and_then(|rest| rest.split_once('`'));
    code.is_some_and(|(code, _)| is_command(code))
}

fn names_only_a_file(value: &str) -> bool {
    let code = value.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    code.is_some_and(|code| path::as_path(code).is_some())
}
