//! Shell scripts: their commands, what each does, and whose exit status is heard.
//!
//! `parse` flattens the syntax tree, `invocation` looks past launchers, `programs` is the table of what
//! each program does, and `status` follows exit statuses through a script.

mod invocation;
mod names;
mod parse;
mod programs;
mod selection;
mod status;

use std::borrow::Cow;
use std::ops::Range;

pub use invocation::Invocation;
pub use names::meaning;
pub use programs::{Effect, effect_of_name, is_familiar};

use super::Span;

/// A parsed script.
#[derive(Debug, Default)]
pub struct Script {
    /// Every simple command, at any depth. A substitution's stand before the command that holds it.
    pub commands: Vec<Command>,
    /// What stands between line ends, `;` and `&` at the top level.
    pub statements: Vec<Statement>,
    /// The variables that it reads before it sets them, and gives no default.
    pub free_variables: Vec<String>,
}

#[derive(Debug)]
pub struct Statement {
    /// Without the comment or the separator after it.
    pub span: Span,
    /// Indexes into [`Script::commands`].
    pub commands: Range<usize>,
    pub ends_its_line: bool,
}

/// One program and its arguments.
#[derive(Debug, Default)]
pub struct Command {
    /// Each `NAME=value` before the program.
    pub assignments: Vec<String>,
    /// Without quotes and redirections. Variables and substitutions stay as written.
    pub words: Vec<String>,
    /// Where each word stands in the script, unless quoting hides that.
    pub spans: Vec<Option<Span>>,
    /// The files that it redirects output to.
    pub writes: Vec<String>,
    /// What stands before it.
    pub joint: Joint,
    pub place: Place,
    pub effect: Effect,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    /// The start, a new line or `;`.
    #[default]
    Sequence,
    /// `&&` or `then`.
    And,
    /// `||` or `else`.
    Or,
    Pipe,
}

/// What the constructs around a command do with its input, output and status.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// It reads from a pipe, a file or a here-document.
    pub has_input: bool,
    /// It reads from a file or a here-document.
    pub is_redirected: bool,
    /// Its output goes on to another command.
    pub is_piped: bool,
    pub is_negated: bool,
    /// It stands after `if` or `while`.
    pub is_condition: bool,
    pub is_substituted: bool,
    pub is_background: bool,
    /// It stands in a group, a loop or a branch.
    pub is_nested: bool,
    pub is_looped: bool,
}

impl Script {
    /// `None` for what is incomplete, is no shell syntax, or is larger or deeper than a check ever is.
    pub fn parse(text: &str) -> Option<Self> {
        parse::script(text)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.commands.iter().any(|command| command.effect == effect)
    }

    /// The command whose output is the script's last.
    pub fn last(&self) -> Option<&Command> {
        self.commands.iter().rfind(|command| !command.place.is_substituted)
    }
}

impl Command {
    pub fn invocation(&self) -> Invocation<'_> {
        Invocation::of(&self.words)
    }

    /// Where its first word starts in the script.
    pub fn start(&self) -> Option<usize> {
        Some(self.spans.first()?.as_ref()?.start)
    }
}

/// `text` as one word of a shell line.
pub fn quote(text: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=:,@+%".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''")).into()
    }
}

/// The longest part of an echoed text that holds no variable.
pub fn fixed_part(text: &str) -> &str {
    let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || "_{}".contains(letter);
    let parts = text
        .split('$')
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { part.trim_start_matches(is_in_a_name) });
    parts.max_by_key(|part| part.len()).unwrap_or(text)
}

/// The text outside quotes, also of what is no valid script.
pub fn unquoted(text: &str) -> String {
    text.chars().zip(quotes(text)).filter(|(_, open)| open.is_none()).map(|(letter, _)| letter).collect()
}

/// The text in which the shell expands variables and substitutions.
pub fn outside_single_quotes(text: &str) -> String {
    text.chars().zip(quotes(text)).filter(|(_, open)| *open != Some('\'')).map(|(letter, _)| letter).collect()
}

/// The quote mark that is still open at the end of `text`.
pub fn open_quote(text: &str) -> Option<char> {
    quotes(text).last().flatten()
}

/// The quote mark that is open after each character.
fn quotes(text: &str) -> impl Iterator<Item = Option<char>> {
    text.chars().scan((None, false), |(open, is_escaped), letter| {
        match (letter, *open) {
            _ if std::mem::take(is_escaped) => {}
            ('\\', None | Some('"')) => *is_escaped = true,
            ('\'' | '"', None) => *open = Some(letter),
            _ if *open == Some(letter) => *open = None,
            _ => {}
        }
        Some(*open)
    })
}

/// Whether `word` sets a variable for the command after it.
pub fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    })
}

#[cfg(test)]
mod tests;
