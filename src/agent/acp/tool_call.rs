//! What an agent has said about one tool call. Each message may repeat, replace or leave out any field.

use serde_json::Value;

use crate::agent::policy::Action;
use crate::agent::{items, text};

#[derive(Debug, Clone, Default)]
pub(super) struct ToolCall {
    kind: String,
    title: String,
    command: Option<String>,
    folder: String,
    /// Every file that any message named.
    paths: Vec<String>,
}

impl ToolCall {
    pub fn update(&mut self, fields: &Value) {
        let input = &fields["rawInput"];
        let replace = |field: &mut String, value: Option<&str>| {
            value.into_iter().for_each(|value| value.clone_into(field));
        };
        // copilot asks to "read" a path outside its folder before it writes there, or runs a command on it.
        let kind = fields["kind"]
            .as_str()
            .filter(|&kind| !matches!((&*self.kind, kind), ("edit" | "execute", "read")));
        replace(&mut self.kind, kind);
        replace(&mut self.title, fields["title"].as_str());
        replace(&mut self.folder, input["workdir"].as_str().or(input["cwd"].as_str()));
        match &input["command"] {
            Value::String(line) => self.command = Some(line.clone()),
            Value::Array(words) => self.command = Some(line_of(&words.iter().map(text).collect::<Vec<_>>())),
            _ => {}
        }
        let places = items(&fields["locations"]).iter().chain(items(&fields["content"]));
        // opencode gives a patch's destinations only in its input.
        let moves = items(&input["files"]).iter().map(|file| &file["movePath"]);
        for path in places.map(|place| &place["path"]).chain(moves).filter_map(Value::as_str) {
            if !self.paths.iter().any(|known| known == path) {
                self.paths.push(path.to_owned());
            }
        }
    }

    pub fn action(&self) -> Action<'_> {
        let paths = self.paths.iter().map(String::as_str).collect();
        match self.kind.as_str() {
            "read" | "search" | "think" => Action::Read(paths),
            "edit" | "delete" | "move" => Action::Change(paths),
            // gemini gives the command only as the title.
            "execute" => {
                Action::Run { line: self.command.as_ref().unwrap_or(&self.title), folder: &self.folder }
            }
            _ => Action::Other,
        }
    }

    pub fn describe(&self) -> String {
        match (self.action(), self.paths.first()) {
            (Action::Run { line, .. }, _) => line.to_owned(),
            (Action::Other, Some(path)) => format!("access {path}"),
            (_, Some(path)) => format!("{} {path}", self.kind),
            _ if self.title.is_empty() => self.kind.clone(),
            _ => self.title.clone(),
        }
    }
}

fn line_of(words: &[&str]) -> String {
    match words {
        ["sh" | "bash" | "zsh" | "/bin/sh" | "/bin/bash" | "/bin/zsh", "-c" | "-lc", line] => {
            (*line).to_owned()
        }
        _ => shlex::try_join(words.iter().copied()).unwrap_or_default(),
    }
}
