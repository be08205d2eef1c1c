//! A client of the Agent Client Protocol, version 1: JSON-RPC on stdio, a message a line. It opens one session,
//! sends the prompt, and answers the agent's requests for leave. It offers no files and no terminal of its own.

mod programs;
mod tool_call;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde_json::{Value, json};

use self::tool_call::ToolCall;
use super::policy::Policy;
use super::{Adapter, Errand, Failure, FailureKind, Program, Start, Usage, command, items, text};
use crate::repo::process::{End, Finished, Manner, Response};
use crate::repo::progress::Event;
use crate::repo::transaction;

const VERSION: u64 = 1;
/// Opening a session takes seconds. A program that is silent for this long speaks something else.
const LONGEST_OPENING: Duration = Duration::from_mins(2);
const MOST_NUDGES: usize = 20;
const LONGEST_ANSWER: usize = 16 << 20;

const METHOD_NOT_FOUND: i64 = -32601;
const AUTHENTICATION_REQUIRED: i64 = -32000;
const QUOTA_EXCEEDED: i64 = -32003;
const OVERLOADED: i64 = -32004;

pub(super) struct Client<'a> {
    program: &'a Program,
    errand: Errand<'a>,
    policy: Policy<'a>,
    /// Where it runs, if that is not the project.
    elsewhere: Option<tempfile::TempDir>,
    /// The request that awaits its response, and its id.
    phase: Phase,
    id: u64,
    session: Value,
    /// The tool calls under way, by id.
    calls: HashMap<String, ToolCall>,
    /// What it has said since its last tool call.
    said: String,
    /// An error that it passed off as the end of its answer.
    complaint: Option<String>,
    refusals: HashSet<String>,
    /// The id of its last tool call, and why that was refused, if that is news to it.
    last_refusal: Option<(String, String)>,
    usage: Usage,
    /// How the last turn ended, or why there can be no more.
    outcome: Option<Result<String, Failure>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Initializing,
    OpeningSession,
    Prompting,
    Over,
}

impl<'a> Client<'a> {
    pub fn new(program: &'a Program, errand: Errand<'a>) -> Self {
        Self {
            program,
            errand,
            policy: Policy::new(&errand.tree.root, errand.request.access),
            elsewhere: None,
            phase: Phase::Initializing,
            id: 0,
            session: Value::Null,
            calls: HashMap::new(),
            said: String::new(),
            complaint: None,
            refusals: HashSet::new(),
            last_refusal: None,
            usage: Usage::default(),
            outcome: None,
        }
    }

    fn request(&mut self, phase: Phase, method: &str, parameters: Value) -> String {
        (self.phase, self.id) = (phase, self.id + 1);
        format!("{}\n", json!({"jsonrpc": "2.0", "id": self.id, "method": method, "params": parameters}))
    }

    fn prompt(&mut self, text: &str) -> Response {
        let parameters = json!({"sessionId": self.session, "prompt": [{"type": "text", "text": text}]});
        Response::Say(self.request(Phase::Prompting, "session/prompt", parameters))
    }

    fn read_result(&mut self, result: &Value) -> Result<Response, Failure> {
        match self.phase {
            Phase::Initializing if result["protocolVersion"] == VERSION => {
                let folder = self.elsewhere.as_ref().map_or(&*self.errand.tree.root, |folder| folder.path());
                let parameters = json!({"cwd": folder.to_string_lossy(), "mcpServers": []});
                Ok(Response::Say(self.request(Phase::OpeningSession, "session/new", parameters)))
            }
            Phase::Initializing => {
                Err(breach(&format!("its version is {}, not {VERSION}", result["protocolVersion"])))
            }
            Phase::OpeningSession if result["sessionId"].is_string() => {
                self.session = result["sessionId"].clone();
                let (task, schema) = (self.errand.request.prompt, self.errand.ask_for_schema());
                let place = format!("The project is in {}.", self.errand.tree.root.display());
                Ok(self.prompt(&format!("{task}\n\n{place} {}{schema}", self.policy.summary())))
            }
            Phase::OpeningSession => Err(breach("its new session has no id")),
            Phase::Prompting | Phase::Over => self.end_turn(result),
        }
    }

    fn end_turn(&mut self, result: &Value) -> Result<Response, Failure> {
        let tokens = |name: &str| result["usage"][name].as_u64().unwrap_or(0);
        self.usage.input_tokens = self.usage.input_tokens.saturating_add(tokens("inputTokens"));
        self.usage.output_tokens = self.usage.output_tokens.saturating_add(tokens("outputTokens"));
        if let Some(complaint) = &self.complaint {
            return Err(Failure::of_message(None, complaint));
        }
        let has_typed_answer = self.errand.request.schema.is_some() && self.said.contains('{');
        let refusal = self.last_refusal.take().filter(|_| !has_typed_answer);
        match result["stopReason"].as_str() {
            Some("end_turn") => {}
            Some("cancelled") if refusal.is_some() => {}
            Some(reason) => {
                return Err(Failure::new(FailureKind::Other, format!("it stopped early: {reason}")));
            }
            None => return Err(breach("its turn ended with no stop reason")),
        }
        let said = std::mem::take(&mut self.said);
        if self.outcome.is_none() || !said.is_empty() {
            self.outcome = Some(Ok(said));
        }
        // A refusal carries no reason, and agents take it for a person's wish that they stop.
        if let Some((_, refusal)) = refusal {
            self.calls.clear();
            return Ok(self.prompt(&format!("{refusal}. {} Go on with the task.", self.policy.summary())));
        }
        self.phase = Phase::Over;
        Ok(Response::HangUp)
    }

    fn read_update(&mut self, update: &Value) {
        match text(&update["sessionUpdate"]) {
            "agent_message_chunk" => {
                let chunk = text(&update["content"]["text"]);
                self.complaint = programs::is_error(self.program, chunk).then(|| chunk.to_owned());
                if programs::is_notice(self.program, chunk) {
                    self.errand.shows(chunk);
                } else if self.said.len() < LONGEST_ANSWER {
                    self.said.push_str(chunk);
                    self.errand.shows(self.said.trim_end().rsplit('\n').next().unwrap_or_default());
                }
            }
            "agent_thought_chunk" => self.errand.shows(text(&update["content"]["text"])),
            "tool_call" | "tool_call_update" => {
                let id = text(&update["toolCallId"]);
                if update["sessionUpdate"] == "tool_call" {
                    self.said.clear();
                    self.last_refusal.take_if(|(refused, _)| refused != id);
                }
                let call = self.calls.entry(id.to_owned()).or_default();
                call.update(update);
                if let Some(reason) = programs::own_refusal(self.program, update) {
                    self.errand.was_denied(&call.describe(), reason);
                }
                match text(&update["status"]) {
                    "completed" | "failed" => _ = self.calls.remove(id),
                    _ => self.errand.shows(&call.describe()),
                }
            }
            "usage_update" if update["cost"]["currency"] == "USD" => {
                self.usage.cost_usd = update["cost"]["amount"].as_f64().or(self.usage.cost_usd);
                self.usage.cost_usd.into_iter().for_each(|cost| (self.errand.observer)(Event::Spent(cost)));
            }
            _ => {}
        }
    }

    fn decide(&mut self, parameters: &Value) -> Value {
        let id = text(&parameters["toolCall"]["toolCallId"]);
        let mut call = self.calls.get(id).cloned().unwrap_or_default();
        call.update(&parameters["toolCall"]);
        // Leave for always would outlast the request, in the user's own settings.
        let option = |kind: &str| items(&parameters["options"]).iter().find(|option| option["kind"] == kind);
        self.last_refusal = None;
        let verdict = self.policy.judge(&call.action());
        let chosen =
            match verdict.and_then(|()| option("allow_once").ok_or("it wants leave for always".into())) {
                Ok(allow) => Some(allow),
                Err(reason) => {
                    self.errand.was_denied(&call.describe(), &reason);
                    let refusal = format!("`{}` was refused: {reason}", self.errand.brief(&call.describe()));
                    let is_news = self.refusals.len() < MOST_NUDGES && self.refusals.insert(refusal.clone());
                    self.last_refusal = is_news.then(|| (id.to_owned(), refusal));
                    option("reject_once")
                }
            };
        let selected = chosen.map(|option| json!({"outcome": "selected", "optionId": option["optionId"]}));
        json!({"outcome": selected.unwrap_or(json!({"outcome": "cancelled"}))})
    }

    fn read_message(&mut self, line: &[u8]) -> Result<Response, Failure> {
        let message: Value = serde_json::from_slice(line).unwrap_or_default();
        let respond = |key: &str, value: Value| {
            Ok(Response::Say(format!("{}\n", json!({"jsonrpc": "2.0", "id": message["id"], key: value}))))
        };
        match (message["method"].as_str(), message.get("id")) {
            (Some("session/update"), None) => {
                self.read_update(&message["params"]["update"]);
                Ok(Response::Listen)
            }
            (Some("session/request_permission"), Some(_)) => {
                respond("result", self.decide(&message["params"]))
            }
            (Some(_), Some(_)) => {
                respond("error", json!({"code": METHOD_NOT_FOUND, "message": "Method not found"}))
            }
            (Some(_), None) => Ok(Response::Listen),
            (None, _) if message["error"].is_object() => Err(failure_of(&message["error"])),
            (None, Some(id)) if id == self.id => self.read_result(&message["result"]),
            (None, _) => {
                let line = self.errand.brief(&String::from_utf8_lossy(line));
                Err(breach(&format!("this line is malformed, cut off or out of place: {line}")))
            }
        }
    }
}

impl Adapter for Client<'_> {
    fn start(&mut self, arguments: &[String]) -> std::io::Result<Start> {
        let mut command = programs::command(self.program, arguments, self.errand)?;
        if self.errand.is_read_only() && programs::runs_what_its_folder_holds(self.program) {
            command.current_dir(self.elsewhere.insert(transaction::scratch_folder()?).path());
        }
        let parameters = json!({
            "protocolVersion": VERSION,
            "clientCapabilities": {"fs": {"readTextFile": false, "writeTextFile": false}, "terminal": false},
            "clientInfo": {"name": "planc", "version": env!("CARGO_PKG_VERSION")},
        });
        let input = self.request(Phase::Initializing, "initialize", parameters);
        Ok(Start { command, input, manner: Manner::Dialogue })
    }

    fn read_line(&mut self, line: &[u8]) -> Response {
        if self.phase == Phase::Over || line.trim_ascii().is_empty() {
            return Response::Listen;
        }
        self.read_message(line).unwrap_or_else(|failure| {
            (self.phase, self.outcome) = (Phase::Over, Some(Err(failure)));
            Response::Dismiss
        })
    }

    fn patience(&self) -> Option<Duration> {
        matches!(self.phase, Phase::Initializing | Phase::OpeningSession).then_some(LONGEST_OPENING)
    }

    fn usage(&self) -> Usage {
        self.usage
    }

    fn answer(&mut self, finished: &Finished) -> Result<String, Failure> {
        // A program that serves one turn and leaves has not failed.
        let has_left_between_turns =
            finished.end == End::Exited(0) && self.calls.is_empty() && self.said.is_empty();
        match self.outcome.take() {
            Some(outcome) if self.phase == Phase::Over || has_left_between_turns => outcome,
            _ if finished.end == End::Exited(command::NOT_FOUND) => {
                Err(Failure::of_ending(FailureKind::NotInstalled, finished))
            }
            _ => {
                let ending = Failure::of_ending(FailureKind::Protocol, finished).detail;
                Err(breach(&format!("its stream was cut off before the turn's end, and {ending}")))
            }
        }
    }
}

fn breach(detail: &str) -> Failure {
    Failure::new(FailureKind::Protocol, detail)
}

fn failure_of(error: &Value) -> Failure {
    let details = error["data"]["details"].as_str().or(error["data"].as_str());
    let message =
        [Some(text(&error["message"])), details].into_iter().flatten().collect::<Vec<_>>().join(": ");
    let kind = match error["code"].as_i64() {
        Some(AUTHENTICATION_REQUIRED) => FailureKind::NotLoggedIn,
        Some(QUOTA_EXCEEDED) => FailureKind::OutOfCredit,
        Some(OVERLOADED) => FailureKind::RateLimited { reset: None },
        // gemini gives the HTTP status as the code.
        _ => return Failure::of_message(error["code"].as_u64(), &message),
    };
    Failure::new(kind, message)
}
