//! Sorts each verification that a plan offers into checks, checks left out, and what is no check at all.

use foldhash::HashSet;

use super::recognition::{self, Purpose};
use super::wording::Cue;
use super::{Check, Checks, Expectation, LeftOut, Reason, block, folder, one_line, safety};
use crate::text::Span;
use crate::text::outline::BlockId;
use crate::text::shell::{Command, Effect, Joint, Script};

/// One piece of inline code, or one whole command of a block.
pub(super) struct Line {
    pub text: String,
    pub script: Option<Script>,
    pub folder: Option<String>,
    pub expectation: Result<Expectation, Reason>,
    pub span: Span,
}

/// Commands that a plan offers together: a block, a field, or a list in a sentence.
pub(super) struct Verification<'t> {
    pub lines: Vec<Line>,
    /// Whether they share one shell.
    pub is_a_block: bool,
    pub cue: Cue,
    pub folder: Option<&'t str>,
    pub step: Option<BlockId>,
}

impl Line {
    pub fn new(text: String) -> Self {
        let script = Script::parse(&text);
        Self::parsed(text, script)
    }

    /// Without a `git add` and `git commit` at its end, which are planc's own step.
    pub fn parsed(text: String, script: Option<Script>) -> Self {
        let commands = script.as_ref().map_or(&[][..], |script| &script.commands);
        let last_kept =
            commands.iter().rposition(|command| !commits(command) && !command.place.is_substituted);
        let cut = last_kept.and_then(|at| commands[at + 1..].iter().find(|command| commits(command)));
        match cut.filter(|cut| cut.joint == Joint::And && !cut.place.is_nested).and_then(Command::start) {
            Some(start) => Self::new(text[..start].trim_end_matches([' ', '&']).to_owned()),
            None => Self {
                text,
                script,
                folder: None,
                expectation: Ok(Expectation::Passes),
                span: Span::default(),
            },
        }
    }

    /// The folder of the `cd` with which it opens.
    pub fn opening_cd(&self) -> Option<&str> {
        match &self.commands().first().filter(|first| !first.place.is_nested)?.words[..] {
            [cd, folder] if cd == "cd" => Some(folder),
            _ => None,
        }
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.commands().iter().any(|command| command.effect == effect)
    }

    fn commands(&self) -> &[Command] {
        self.script.as_ref().map_or(&[], |script| &script.commands)
    }

    fn only_commits(&self) -> bool {
        self.commands().iter().any(commits)
            && self
                .commands()
                .iter()
                .all(|it| commits(it) || it.place.is_substituted || it.invocation().name() == "cd")
    }

    /// Whether it says something about the work.
    fn judges(&self) -> bool {
        self.expectation != Ok(Expectation::Passes) || self.script.as_ref().is_none_or(Script::can_fail)
    }

    /// Whether it leaves nothing in its shell or in a file that a later line may need.
    fn stands_alone(&self) -> bool {
        self.commands().iter().all(|command| {
            let sets_up = command.words.is_empty()
                || matches!(command.invocation().name(), "export" | "pushd" | "set" | "unset");
            let makes = matches!(command.effect, Effect::Runs | Effect::Prepares | Effect::Deletes);
            let is_a_windows_setting = command
                .words
                .first()
                .is_some_and(|word| word.starts_with('$') || word.ends_with("-Location"));
            !(sets_up
                || makes
                || is_a_windows_setting
                || command.place.is_background
                || writes_a_file(command))
        }) && !self.opening_cd().is_some_and(|folder| folder.contains('$'))
    }

    /// Whether it is a part of the work, which the agent does once, and not of checking it.
    fn is_work(&self, cue: Cue) -> bool {
        let shapes_files = |command: &Command| {
            command.effect == Effect::Deletes || (command.effect == Effect::Shows && writes_a_file(command))
        };
        match cue {
            _ if self.commands().iter().any(|command| command.effect.is_a_checker()) => false,
            Cue::Criteria | Cue::VerifyField => false,
            Cue::Place | Cue::Wording if self.commands().iter().any(shapes_files) => true,
            _ => self.has(Effect::Edits),
        }
    }
}

/// The tree is not yet committed when checks run, so `git status` belongs to that step too.
fn commits(command: &Command) -> bool {
    let is_status = matches!(&command.words[..], [git, status, ..] if git == "git" && status == "status");
    command.effect == Effect::Commits
        || (is_status && !command.place.is_piped && !command.place.is_substituted)
}

fn writes_a_file(command: &Command) -> bool {
    command.writes.iter().any(|file| !file.starts_with("/dev/")) || command.invocation().name() == "tee"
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
        let mut work = lines
            .iter()
            .rposition(|line| line.is_work(cue) && !line.text.contains("/tmp/") && !line.text.contains('$'))
            .map_or(0, |last| last + 1);
        lines.retain(|line| {
            let is_done_by_the_agent = work > 0 && (line.opening_cd().is_none() || line.commands().len() > 1);
            work = work.saturating_sub(1);
            !is_done_by_the_agent
        });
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
        self.commands.sort_by_key(|(check, _)| check.span.start);
        let mut is_overtaken =
            !self.commands.iter().any(|(check, _)| check.expectation == Expectation::Fails);
        let mut seen = HashSet::default();
        let mut commands = Vec::new();
        for (check, step) in self.commands.into_iter().rev() {
            let is_red = check.expectation == Expectation::Fails;
            // Of two statements about one script, the later holds.
            if !(is_red && (is_overtaken || step < last_step))
                && seen.insert((check.script.clone(), check.folder.clone()))
            {
                is_overtaken = is_overtaken || (!is_red && check.runs_tests());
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
