//! JSON-RPC 2.0 on stdin and stdout, one message a line.
//!
//! Each request is answered before the next line is read. A cancellation therefore always comes too late, and
//! MCP lets a server ignore it then.

use std::io::{self, BufRead, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde_json::{Value, json};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;

/// The `error` of a response.
#[derive(Serialize)]
pub(super) struct Refusal {
    code: i32,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Value>,
}

impl Refusal {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }

    pub fn invalid_params(message: impl Into<String>) -> Self {
        Self::new(INVALID_PARAMS, message)
    }

    pub fn no_method(method: &str) -> Self {
        Self::new(METHOD_NOT_FOUND, format!("there is no method {method}"))
    }

    pub fn with(self, data: Value) -> Self {
        Self { data: Some(data), ..self }
    }

    fn to(self, id: &Value) -> Value {
        json!({"jsonrpc": "2.0", "id": id, "error": self})
    }
}

/// Hands each request's method and parameters to `answer`, until stdin ends or stdout is closed.
pub(super) fn serve(mut answer: impl FnMut(&str, &Value) -> Result<Value, Refusal>) -> io::Result<()> {
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let response = match serde_json::from_slice(&line) {
            // Revision 2025-03-26 has batches.
            Ok(Value::Array(batch)) if !batch.is_empty() => {
                let responses: Vec<Value> =
                    batch.iter().filter_map(|one| respond(one, &mut answer)).collect();
                (!responses.is_empty()).then(|| responses.into())
            }
            Ok(message) => respond(&message, &mut answer),
            Err(_) if line.trim_ascii().is_empty() => None,
            Err(cause) => Some(Refusal::new(PARSE_ERROR, format!("Parse error: {cause}")).to(&Value::Null)),
        };
        let Some(response) = response else { continue };
        match io::stdout().write_all(format!("{response}\n").as_bytes()) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}

/// `None` for a notification or a response, neither of which is ever answered.
fn respond(
    message: &Value,
    answer: &mut impl FnMut(&str, &Value) -> Result<Value, Refusal>,
) -> Option<Value> {
    let has = |key| message.get(key).is_some();
    let (method, params) = (message["method"].as_str(), &message["params"]);
    let is_notification = method.is_some() && !has("id");
    if is_notification || has("result") || has("error") {
        return None;
    }
    let id = message.get("id").filter(|id| id.is_string() || id.is_number());
    let is_well_formed = message["jsonrpc"] == "2.0" && (params.is_object() || params.is_null());
    let (Some(id), Some(method), true) = (id, method, is_well_formed) else {
        let refusal =
            Refusal::new(INVALID_REQUEST, "Invalid request: this is no JSON-RPC 2.0 message of MCP");
        return Some(refusal.to(id.unwrap_or(&Value::Null)));
    };
    // A fault in one call must not take the tools away for the rest of the agent's work.
    let outcome = catch_unwind(AssertUnwindSafe(|| answer(method, params)))
        .unwrap_or_else(|_| Err(Refusal::new(INTERNAL_ERROR, "planc has a fault: its stderr says where")));
    Some(match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(refusal) => refusal.to(id),
    })
}
