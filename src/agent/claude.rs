//! The claude CLI, in the stream of JSON lines that its SDKs use: it asks planc wherever it would ask a person.
//! Its exit code and `subtype` both mislead, so its `result` event decides.

use std::collections::HashSet;
use std::process::Command;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::policy::{Action, Policy};
use super::{Adapter, Errand, Failure, FailureKind, Start, Usage, event, items, text};
use crate::repo::process::{End, Finished, Manner, Response};
use crate::repo::progress::Event;

const MOST_TURNS: &str = "200";

pub(super) struct Claude<'a> {
    errand: Errand<'a>,
    policy: Policy<'a>,
    result: Value,
    /// The class of its latest API error.
    error: String,
    refused_logins: usize,
    limit_reset: Option<Timestamp>,
    /// The tool calls whose denial has been reported.
    denied: HashSet<String>,
    /// Whether the model has answered at all.
    has_spent: bool,
    /// The latest cost that it stated before its result.
    cost: Option<f64>,
    cost_questions: usize,
}

impl<'a> Claude<'a> {
    pub fn new(errand: Errand<'a>) -> Self {
        Self {
            errand,
            policy: Policy::new(&errand.tree.root, errand.request.access),
            result: Value::Null,
            error: String::new(),
            refused_logins: 0,
            limit_reset: None,
            denied: HashSet::new(),
            has_spent: false,
            cost: None,
            cost_questions: 0,
        }
    }

    fn answer_question(&mut self, event: &Value) -> Response {
        let request = &event["request"];
        let mut response = json!({"subtype": "success", "request_id": event["request_id"]});
        if request["subtype"] != "can_use_tool" {
            (response["subtype"], response["error"]) = ("error".into(), "planc does not offer that".into());
        } else if let Err(reason) = self.judge(request) {
            self.report_denial(request, &request["input"], &reason);
            let message = format!("Refused: {reason}. {}", self.policy.summary());
            response["response"] = json!({"behavior": "deny", "message": message});
        } else {
            response["response"] = json!({"behavior": "allow", "updatedInput": request["input"]});
        }
        Response::Say(format!("{}\n", json!({"type": "control_response", "response": response})))
    }

    fn judge(&self, request: &Value) -> Result<(), String> {
        let input = &request["input"];
        let action = match text(&request["tool_name"]) {
            "Bash" => Action::Run { line: text(&input["command"]), folder: "" },
            "Edit" | "Write" => Action::Change(vec![text(&input["file_path"])]),
            _ => Action::Other,
        };
        let is_a_check = matches!(action, Action::Run { line, .. } if self.policy.is_a_check(line));
        match text(&request["decision_reason_type"]) {
            // claude wants a person's word on these, and planc is no person.
            "rule" | "hook" => Err("claude's settings leave that to a person".to_owned()),
            "safetyCheck" if !is_a_check => Err("claude leaves that to a person".to_owned()),
            _ if input["dangerouslyDisableSandbox"] == true => Err("it must keep to its sandbox".to_owned()),
            _ => self.policy.judge(&action),
        }
    }

    fn report_denial(&mut self, call: &Value, input: &Value, reason: &str) {
        if self.denied.insert(text(&call["tool_use_id"]).to_owned()) {
            self.errand.was_denied(&describe(text(&call["tool_name"]), input), reason);
        }
    }

    /// Its events hold no prices, and only the last one a cost.
    fn ask_for_cost(&mut self) -> Response {
        self.cost_questions += 1;
        let id = format!("cost-{}", self.cost_questions);
        let question =
            json!({"type": "control_request", "request_id": id, "request": {"subtype": "get_session_cost"}});
        Response::Say(format!("{question}\n"))
    }
}

impl Adapter for Claude<'_> {
    fn start(&mut self, arguments: &[String]) -> std::io::Result<Start> {
        let request = self.errand.request;
        let mut command = Command::new("claude");
        command.args(["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]);
        if self.errand.is_read_only() {
            command.args(["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob"]);
            // A repository's own settings could run its hooks or helpers unasked.
            command.args(["--setting-sources", "user", "--settings", r#"{"disableAllHooks":true}"#]);
        } else {
            command.args(["--permission-mode", "default", "--permission-prompt-tool", "stdio"]);
            command.args(["--tools", "Read,Grep,Glob,Edit,Write,Bash"]);
        }
        command.args(["--strict-mcp-config", "--max-turns", MOST_TURNS]);
        if let Some(schema) = request.schema {
            command.arg("--json-schema").arg(schema.to_string());
        }
        if let Some(budget) = request.budget {
            command.arg("--max-budget-usd").arg(budget.to_string());
        }
        command.args(arguments);
        let message = json!({"type": "user", "message": {"role": "user", "content": request.prompt}});
        Ok(Start { command, input: format!("{message}\n"), manner: Manner::Dialogue })
    }

    fn read_line(&mut self, line: &[u8]) -> Response {
        let event = event(line);
        match text(&event["type"]) {
            "result" => {
                for denial in items(&event["permission_denials"]) {
                    self.report_denial(denial, &denial["tool_input"], "claude's settings forbid that");
                }
                self.result = event;
                return Response::HangUp;
            }
            "control_request" => return self.answer_question(&event),
            "control_response" => {
                let report = text(&event["response"]["response"]["text"]);
                if let Some(cost) = first_amount(report).filter(|&cost| Some(cost) > self.cost) {
                    self.cost = Some(cost);
                    (self.errand.observer)(Event::Spent(cost));
                }
            }
            "rate_limit_event" if event["rate_limit_info"]["status"] == "rejected" => {
                self.limit_reset = event["rate_limit_info"]["resetsAt"]
                    .as_i64()
                    .and_then(|second| Timestamp::from_second(second).ok());
            }
            "system" if event["subtype"] == "api_retry" => {
                // It would retry a bad key for minutes. One refusal may be a token that it then renews.
                self.refused_logins = if event["error_status"] == 401 { self.refused_logins + 1 } else { 0 };
                if self.refused_logins > 2 {
                    return Response::Dismiss;
                }
                self.errand.shows("retrying");
            }
            "assistant" => {
                self.error = text(&event["error"]).to_owned();
                self.has_spent |= self.error.is_empty();
                if let Some(block) = items(&event["message"]["content"]).last() {
                    let tool = block["name"].as_str().map(|tool| describe(tool, &block["input"]));
                    self.errand.shows(tool.as_deref().unwrap_or(text(&block["text"])));
                }
                return self.ask_for_cost();
            }
            "user" => return self.ask_for_cost(),
            _ => {}
        }
        Response::Listen
    }

    fn usage(&self) -> Usage {
        let tokens = |name: &str| self.result["usage"][name].as_u64().unwrap_or(0);
        // Where it spent and never said how much, the whole budget counts as spent.
        let at_worst = self.errand.request.budget.filter(|_| self.has_spent);
        Usage {
            input_tokens: tokens("input_tokens")
                + tokens("cache_read_input_tokens")
                + tokens("cache_creation_input_tokens"),
            output_tokens: tokens("output_tokens"),
            cost_usd: self.result["total_cost_usd"].as_f64().or(self.cost).or(at_worst),
        }
    }

    fn answer(&mut self, finished: &Finished) -> Result<String, Failure> {
        let result = &self.result;
        if self.refused_logins > 2 {
            return Err(Failure::new(FailureKind::NotLoggedIn, "its key was refused"));
        }
        if result["is_error"] == true {
            let kind = match (result["api_error_status"].as_u64(), self.error.as_str()) {
                (Some(402), _) | (_, "billing_error") => FailureKind::OutOfCredit,
                (Some(401), _) | (_, "authentication_failed") => FailureKind::NotLoggedIn,
                (Some(429), _) | (_, "rate_limit") => FailureKind::RateLimited { reset: self.limit_reset },
                // An overload in the middle of a stream has no status.
                (Some(503 | 529), _) | (None, "server_error") => FailureKind::RateLimited { reset: None },
                _ if result["subtype"] == "error_max_structured_output_retries" => FailureKind::InvalidAnswer,
                _ => FailureKind::Other,
            };
            let detail = result["result"].as_str().or(result["errors"][0].as_str());
            return Err(Failure::new(kind, detail.unwrap_or(text(&result["subtype"]))));
        }
        if result.is_null() || !matches!(finished.end, End::Exited(0) | End::Dismissed) {
            return Err(Failure::of_ending(FailureKind::Other, finished));
        }
        match &result["structured_output"] {
            _ if self.errand.request.schema.is_none() => Ok(text(&result["result"]).to_owned()),
            Value::Null => Err(Failure::new(FailureKind::InvalidAnswer, "it ignored the schema")),
            answer => Ok(answer.to_string()),
        }
    }
}

/// Its report of the session opens with the total, as in "Estimated cost: $0.18".
fn first_amount(report: &str) -> Option<f64> {
    report
        .lines()
        .next()?
        .split_once('$')?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
        .filter(|&cost| cost > 0.0)
}

fn describe(tool: &str, input: &Value) -> String {
    let subject = ["file_path", "pattern"].into_iter().find_map(|key| input[key].as_str());
    input["command"].as_str().map_or_else(|| format!("{tool} {}", subject.unwrap_or_default()), str::to_owned)
}
