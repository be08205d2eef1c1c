//! The codex CLI. It reports no cost, and a failed turn has only a message.

use std::process::Command;

use super::{Adapter, Errand, Failure, FailureKind, Start, Usage, event, text};
use crate::repo::process::{End, Finished, Manner, Response};
use crate::repo::transaction;

pub(super) struct Codex<'a> {
    errand: Errand<'a>,
    schema_file: Option<tempfile::NamedTempFile>,
    last_message: String,
    /// How the turn ended; a signal leaves no such event.
    turn: Option<Result<Usage, String>>,
}

impl<'a> Codex<'a> {
    pub fn new(errand: Errand<'a>) -> Self {
        Self { errand, schema_file: None, last_message: String::new(), turn: None }
    }
}

impl Adapter for Codex<'_> {
    fn start(&mut self, arguments: &[String]) -> std::io::Result<Start> {
        let request = self.errand.request;
        let mut command = Command::new("codex");
        command.args(["exec", "--json", "--skip-git-repo-check", "-c", r#"approval_policy="never""#]);
        command.args(["--disable", "unbounded_connection_retries", "-s"]);
        command.arg(if self.errand.is_read_only() { "read-only" } else { "workspace-write" });
        self.schema_file =
            request.schema.map(|schema| transaction::scratch_file(&schema.to_string())).transpose()?;
        if let Some(file) = &self.schema_file {
            command.arg("--output-schema").arg(file.path());
        }
        command.args(arguments).arg("-");
        Ok(Start { command, input: request.prompt.to_owned(), manner: Manner::Batch })
    }

    fn read_line(&mut self, line: &[u8]) -> Response {
        let event = event(line);
        let item = &event["item"];
        // `error` events can be mere warnings, so only the turn's own end counts.
        match text(&event["type"]) {
            "turn.completed" => {
                let tokens = |name: &str| event["usage"][name].as_u64().unwrap_or(0);
                self.turn = Some(Ok(Usage {
                    input_tokens: tokens("input_tokens"),
                    output_tokens: tokens("output_tokens"),
                    cost_usd: None,
                }));
            }
            "turn.failed" => self.turn = Some(Err(text(&event["error"]["message"]).to_owned())),
            "item.completed" if item["type"] == "agent_message" => {
                self.last_message = text(&item["text"]).to_owned()
            }
            "item.completed" if item["aggregated_output"] == "Command denied by sandbox" => {
                self.errand.was_denied(text(&item["command"]), "its sandbox forbids that")
            }
            _ => {}
        }
        let activity = [&item["command"], &item["changes"][0]["path"], &item["text"]]
            .into_iter()
            .find_map(|value| value.as_str());
        self.errand.shows(activity.unwrap_or_default());
        Response::Listen
    }

    fn usage(&self) -> Usage {
        self.turn.clone().and_then(Result::ok).unwrap_or_default()
    }

    fn answer(&mut self, finished: &Finished) -> Result<String, Failure> {
        // A refused patch has no event, only this line in its log.
        for (_, reason) in
            finished.stderr.lines().filter_map(|line| line.split_once("error=patch rejected: "))
        {
            self.errand.was_denied("apply_patch", reason);
        }
        match &self.turn {
            Some(Ok(_)) if finished.end == End::Exited(0) => Ok(std::mem::take(&mut self.last_message)),
            Some(Err(message)) => Err(Failure::of_message(None, message)),
            _ => Err(Failure::of_ending(FailureKind::Other, finished)),
        }
    }
}
