//! Whose failure should fail a script, whatever the shell would make of it.

use super::{Command, Effect, Joint, Script};

impl Script {
    /// The commands of one statement.
    pub fn commands_of(&self, statement: usize) -> &[Command] {
        &self.commands[self.statements[statement].commands.clone()]
    }

    /// Whether the shell itself reports every failure: the script is one chain of `&&`.
    pub fn is_plain(&self) -> bool {
        let is_linked = |(at, command): (usize, &Command)| {
            command.place == super::Place::default() && (at == 0 || command.joint == Joint::And)
        };
        self.commands.iter().enumerate().all(is_linked)
    }

    /// Whether the script should end where this statement fails. `a; b` goes on, unless `a` judges.
    pub fn stops_at(&self, statement: usize) -> bool {
        let is_awaited = self.commands_of(statement).iter().any(|command| !command.place.is_background);
        let is_meant = self.statements[statement].ends_its_line || self.shows_a_failure(statement);
        is_awaited && is_meant && !self.is_handled(statement)
    }

    /// The commands whose failure fails the script, even in a pipeline, a loop or before `|| true`.
    pub fn decisive_commands(&self) -> Vec<usize> {
        let mut decisive = Vec::new();
        for (index, statement) in self.statements.iter().enumerate() {
            let (commands, is_handled) = (self.commands_of(index), self.is_handled(index));
            let is_decisive = |&at: &usize| {
                let (command, later) = (&commands[at], &commands[at + 1..]);
                let place = command.place;
                let is_a_checker = command.effect.is_a_checker() || command.invocation().name() == "make";
                if place.is_background {
                    false
                } else if place.is_piped {
                    // A search of a program's complaints expects it to fail, and `head` cuts it short.
                    let mut filters = later.iter().take_while(|next| next.joint == Joint::Pipe);
                    let only_shortens =
                        filters.all(|next| matches!(next.invocation().name(), "cat" | "tail" | "tee"));
                    is_a_checker || (command.effect == Effect::Runs && only_shortens)
                } else if is_a_checker {
                    let has_a_stand_in =
                        later.iter().any(|next| next.joint == Joint::Or && next.effect.is_a_checker());
                    !(place.is_negated || is_handled || has_a_stand_in)
                } else if let [between @ .., complaint] =
                    &later[..later.iter().position(|next| next.joint == Joint::Or).map_or(0, |at| at + 1)]
                {
                    // `a || echo "a is missing"` fails in words.
                    let is_one_chain = between.iter().all(|next| next.joint != Joint::Sequence)
                        && !commands.iter().any(|it| it.place.is_negated);
                    command.judges()
                        && is_one_chain
                        && !place.is_substituted
                        && !is_handled
                        && complaint.invocation().echoed().is_some()
                } else {
                    let stands_alone = later
                        .first()
                        .is_none_or(|next| next.joint == Joint::Sequence && !next.reads_a_status());
                    let is_hidden =
                        place.is_nested && !(place.is_negated || place.is_condition || place.is_substituted);
                    command.judges() && stands_alone && is_hidden && !is_handled
                }
            };
            decisive.extend((0..commands.len()).filter(is_decisive).map(|at| statement.commands.start + at));
        }
        decisive
    }

    /// Whether anything that it finds can make it fail.
    pub fn can_fail(&self) -> bool {
        (0..self.statements.len()).any(|statement| self.shows_a_failure(statement))
            || self.commands.iter().any(Command::exits_with_failure)
            || !self.decisive_commands().is_empty()
    }

    /// The two texts of each `… && echo A || echo B`.
    pub fn verdicts(&self) -> Vec<(String, String)> {
        let pairs = self
            .commands
            .array_windows()
            .filter(|[yes, no]| yes.joint == Joint::And && no.joint == Joint::Or);
        pairs.filter_map(|[yes, no]| yes.invocation().echoed().zip(no.invocation().echoed())).collect()
    }

    /// A statement's status is that of its last chain of `&&`, and in a pipeline that of the last command.
    fn shows_a_failure(&self, statement: usize) -> bool {
        let commands = self.commands_of(statement);
        let chain =
            commands.iter().rposition(|command| command.joint == Joint::Or && !command.place.is_substituted);
        commands[chain.unwrap_or(0)..].iter().any(|command| {
            let place = command.place;
            command.judges()
                && !(place.is_piped || place.is_substituted || place.is_condition || place.is_background)
        })
    }

    /// Whether the script itself says what a statement's status means.
    fn is_handled(&self, statement: usize) -> bool {
        let next =
            self.statements.get(statement + 1).map_or(&[][..], |next| &self.commands[next.commands.clone()]);
        self.commands_of(statement).iter().any(Command::exits_with_failure)
            || next.iter().any(Command::reads_a_status)
    }
}

impl Command {
    /// Whether its status says something about the work.
    pub fn judges(&self) -> bool {
        matches!(
            self.effect,
            Effect::Inspects | Effect::Tests | Effect::Checks | Effect::Runs | Effect::Requests
        )
    }

    fn exits_with_failure(&self) -> bool {
        matches!(&self.words[..], [exit, status] if exit == "exit" && status != "0")
    }

    /// To print a status is not to act on it.
    fn reads_a_status(&self) -> bool {
        let mut words = self.assignments.iter().chain(&self.words);
        words.any(|word| word.contains("$?") || word.contains("PIPESTATUS"))
            && self.invocation().echoed().is_none()
    }
}
