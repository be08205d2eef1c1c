//! One command that a plan offers, before it is known to be a check.

use super::expectation::{self, Remarks};
use super::wording::Cue;
use super::{Expectation, Reason};
use crate::text::Span;
use crate::text::shell::{Command, Effect, Joint, Script};

/// One piece of inline code, or one whole command of a block.
pub(super) struct Line {
    pub text: String,
    pub script: Option<Script>,
    pub folder: Option<String>,
    pub expectation: Result<Expectation, Reason>,
    pub span: Span,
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
        if let Some(start) =
            cut.filter(|it| it.joint == Joint::And && !it.place.is_nested).and_then(Command::start)
        {
            return Self::new(text[..start].trim_end_matches([' ', '&']).to_owned());
        }
        Self { text, script, folder: None, expectation: Ok(Expectation::Passes), span: Span::default() }
    }

    /// With what the plan's remarks expect of it.
    pub fn expecting(self, remarks: Remarks<'_>, span: Span) -> Self {
        let expectation =
            self.script.as_ref().ok_or(Reason::Script).and_then(|it| expectation::read(it, remarks));
        Self { expectation, span, ..self }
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

    pub fn commands(&self) -> &[Command] {
        self.script.as_ref().map_or(&[], |script| &script.commands)
    }

    pub fn only_commits(&self) -> bool {
        let is_idle = |it: &Command| commits(it) || it.place.is_substituted || it.invocation().name() == "cd";
        self.commands().iter().any(commits) && self.commands().iter().all(is_idle)
    }

    /// Whether it says something about the work.
    pub fn judges(&self) -> bool {
        self.expectation != Ok(Expectation::Passes) || self.script.as_ref().is_none_or(Script::can_fail)
    }

    /// Whether it leaves nothing in its shell or in a file that a later line may need.
    pub fn stands_alone(&self) -> bool {
        self.commands().iter().all(|command| {
            let sets_up = matches!(command.invocation().name(), "" | "export" | "pushd" | "set" | "unset");
            let makes = matches!(command.effect, Effect::Runs | Effect::Prepares | Effect::Deletes);
            !(sets_up || makes || command.place.is_background || writes_a_file(command))
        }) && !self.opening_cd().is_some_and(|folder| folder.contains('$'))
    }

    /// Whether it is a part of the work, which the agent does once, and not of checking it.
    pub fn is_work(&self, cue: Cue) -> bool {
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
