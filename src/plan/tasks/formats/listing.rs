//! A plan's tasks as its tool keeps them.

use crate::Error;
use crate::text::command::is_command;
use crate::text::{Span, lexicon, shell, template};

#[derive(Debug, Clone, Default)]
pub struct Listing {
    pub title: String,
    /// Markdown on the whole plan, for an agent's prompt.
    pub goal: String,
    /// Markdown on how the finished whole is checked.
    pub verification: String,
    /// The name and the text of each file that holds tasks.
    pub files: Vec<(String, String)>,
    /// In the order in which the tool would take them, each subtask after its task.
    pub entries: Vec<Entry>,
    /// A project's standing list of work, as opposed to the plan of one feature. Only stated dependencies order
    /// its tasks, and it never ships as a whole.
    pub is_standing: bool,
    /// Why none of its tasks can start yet.
    pub blocker: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub id: String,
    pub title: String,
    pub status: Status,
    /// Markdown, from which its files and checks are read.
    pub body: String,
    /// The ids of the tasks that it depends on.
    pub needs: Vec<String>,
    /// It is a part of the nearest earlier entry that is no subtask.
    pub is_subtask: bool,
    /// The tool says that it is a person's.
    pub is_manual: bool,
    /// An index into [`Listing::files`], and where in that file it stands.
    pub file: usize,
    pub offset: usize,
    pub tick: Tick,
    /// Why it could not be read.
    pub problem: Option<Error>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Open,
    Started,
    Done,
    Cancelled,
    /// Open, but not for an agent to take, and why.
    Held(String),
}

/// How an entry's file comes to say that it is done.
#[derive(Debug, Clone, Default)]
pub enum Tick {
    /// It has no place for that, so the commits say it.
    #[default]
    InCommits,
    Replace(Span, String),
    /// The keys and indices that lead to a value, and the new value.
    Json(Vec<String>, serde_json::Value),
}

impl Status {
    /// For a status that planc does not know, or one such as `deferred`.
    pub fn held_as(status: &str) -> Self {
        Self::Held(format!("its status is {status}"))
    }

    /// For a status that a project made up. Only one that plainly closes a task does so.
    pub fn of_own_column(status: &str) -> Self {
        match status {
            _ if lexicon::CalledOffStatus.is(&status.to_lowercase()) => Self::Cancelled,
            _ if lexicon::ReadyStatus.is(&status.to_lowercase()) => Self::Open,
            _ => Self::held_as(status),
        }
    }

    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Done | Self::Cancelled)
    }
}

impl Entry {
    /// Adds Markdown to the body, unless it is blank.
    pub fn add(&mut self, markdown: &str) {
        let markdown = markdown.trim_matches(['\r', '\n']).trim_end();
        if !markdown.is_empty() {
            self.body.extend([if self.body.is_empty() { "" } else { "\n\n" }, markdown]);
        }
    }

    /// Adds `Label: value`, unless the value is blank.
    pub fn add_field(&mut self, label: &str, value: &str) {
        let value = value.trim();
        if !value.is_empty() {
            let gap = if value.starts_with(['-', '*']) || value.starts_with("1. ") || value.starts_with("```")
            {
                "\n"
            } else {
                " "
            };
            self.add(&format!("{label}:{gap}{value}"));
        }
    }
}

/// Tools write a command bare, where Markdown would mark it as code. The words of a result stay outside the marks.
pub(super) fn with_code_marks(line: &str) -> String {
    let line = line.trim();
    let is_a_word_of_prose = |words: &Span| {
        line[..words.start].ends_with(' ')
            && (line[words.end..].starts_with([' ', ',', ';'])
                || line[words.end..].trim_matches('.').is_empty())
            && shell::open_quote(&line[..words.start]).is_none()
    };
    let end = lexicon::CommandResult
        .find_all(line)
        .take(8)
        .find(is_a_word_of_prose)
        .map_or(line.len(), |it| it.start);
    let (command, rest) = line.split_at(end);
    let command = command.trim_end_matches([' ', '-', '—', '–', ',']);
    let is_a_sentence = command.ends_with('.') && !command.ends_with(" .") && !command.ends_with("/...");
    if line.contains(['`', '\n']) || is_a_sentence || !is_command(command) {
        return line.to_owned();
    }
    format!("{} {rest}", template::code_span(command)).trim_end().to_owned()
}
