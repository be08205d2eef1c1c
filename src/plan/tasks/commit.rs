//! The commit message that a unit asks for.

use super::{TaskPlan, Unit};
use crate::text::outline::BlockId;
use crate::text::{lexicon, prose, shell};

impl TaskPlan<'_> {
    /// From a `Commit:` field, or from a `git commit -m` in the unit's code.
    pub fn commit_message(&self, unit: &Unit) -> Option<String> {
        let blocks = || unit.scope.iter().cloned().flatten();
        let message = blocks()
            .find_map(|id| self.commit_field(id))
            .or_else(|| blocks().rev().find_map(|id| self.commit_command(id)));
        message.filter(|message| !message.trim().is_empty())
    }

    fn commit_field(&self, id: BlockId) -> Option<String> {
        let outline = &self.outline;
        let mut labels = outline
            .paragraphs(id..id + 1)
            .flat_map(|id| outline.lines(id))
            .filter_map(|line| outline.label(line));
        let (_, value) = labels.find(|(name, _)| lexicon::CommitLabel.is(name))?;
        let text = outline.slice(value);
        if lexicon::NoCommit.opens(prose::from_first_word(text)) {
            return None;
        }
        let message =
            outline.text(outline.code_spans(value).next().filter(|_| text.starts_with('`')).unwrap_or(value));
        if message.starts_with("git ") {
            message_argument(&message)
        } else {
            // Quotes around the whole of it are no part of it.
            let quoted = message.strip_circumfix('"', '"').filter(|inner| !inner.contains('"'));
            Some(quoted.unwrap_or(&message).to_owned())
        }
    }

    fn commit_command(&self, id: BlockId) -> Option<String> {
        let (_, script) = self
            .outline
            .code_block(id)
            .filter(|(language, _)| crate::text::command::is_shell_language(language))?;
        message_argument(&script[script.rfind("git commit")?..].replace("\r\n", "\n"))
    }
}

fn message_argument(script: &str) -> Option<String> {
    // The lines after it may be no shell syntax.
    let mut ends = script.match_indices('\n').map(|(at, _)| at).take(100).chain([script.len()]);
    let commit = ends
        .find_map(|end| shell::Script::parse(&script[..end]))?
        .commands
        .into_iter()
        .find(|command| command.words.get(1).is_some_and(|word| word == "commit"))?;
    let flag = commit.words.iter().position(|word| word == "-m" || word == "-am")?;
    commit.words.get(flag + 1).filter(|message| !message.contains("$(")).cloned()
}
