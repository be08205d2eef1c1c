//! A model server that speaks every agent's API from one script.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::dialects::Dialect;

#[derive(Clone)]
pub enum Turn {
    Text(&'static str),
    /// A typed answer.
    Answer(Value),
    /// Creates a file.
    Write(&'static str, &'static str),
    Read(&'static str),
    /// In a file, replaces one line with another.
    Edit(&'static str, &'static str, &'static str),
    Shell(&'static str),
    /// Calls one of planc's MCP tools, with no arguments.
    Mcp(&'static str),
    /// Loads a skill by its full name; claude only.
    Skill(&'static str),
    Status(u16),
    /// Never answers.
    Hang,
}

pub struct Model {
    pub url: String,
    state: Arc<Mutex<State>>,
}

struct State {
    script: VecDeque<Turn>,
    requests: Vec<Value>,
    root: PathBuf,
}

impl Model {
    /// After the script's end, its last turn repeats if that is a status, and otherwise the model says "Done."
    pub fn start(script: Vec<Turn>, root: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::new(Mutex::new(State { script: script.into(), requests: Vec::new(), root })),
        };
        let state = Arc::clone(&model.state);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                std::thread::spawn(move || serve(stream, &state));
            }
        });
        model
    }

    pub fn append(&self, script: Vec<Turn>) {
        self.state.lock().unwrap().script.extend(script);
    }

    pub fn requests(&self) -> Vec<Value> {
        self.state.lock().unwrap().requests.clone()
    }
}

fn serve(mut stream: TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream.try_clone()?);
    let head: Vec<String> =
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let request: Value = serde_json::from_slice(&body).unwrap_or_default();
    let path = head.first().and_then(|line| line.split([' ', '?']).nth(1)).unwrap_or_default();
    let mut state = state.lock().unwrap();
    let number = state.requests.len();
    let dialect = Dialect::of(path, &request);
    let turn = match (dialect, state.script.front()) {
        (None, _) => Turn::Status(404),
        // A request without tools is a side question, such as for a title or for which model to use.
        (Some(Dialect::Gemini | Dialect::Copilot), _) if !request["tools"].is_array() => Turn::Answer(
            json!({"complexity_reasoning": "Small", "complexity_score": 1, "next_speaker": "user"}),
        ),
        _ if !has_acceptable_schema(&request) => Turn::Status(400),
        (_, Some(Turn::Status(code))) if state.script.len() == 1 => Turn::Status(*code),
        _ => state.script.pop_front().unwrap_or(Turn::Text("Done.")),
    };
    state.requests.push(request);
    let root = state.root.clone();
    drop(state);
    let (status, kind, body) = match (&turn, dialect) {
        (Turn::Hang, _) => return std::io::copy(&mut reader, &mut std::io::sink()).map(drop),
        (&Turn::Status(code), _) => {
            let error = json!({"type": "api_error", "code": code, "message": "scripted"});
            (code, "application/json", json!({"type": "error", "error": error}).to_string())
        }
        (_, dialect) => {
            let events = dialect.unwrap().events(&turn, number, &root);
            let framed = events.iter().map(|event| {
                let name = event["type"].as_str().map_or_default(|name| format!("event: {name}\n"));
                format!("{name}data: {event}\n\n")
            });
            if path.ends_with(":generateContent") {
                (200, "application/json", events[0].to_string())
            } else {
                (200, "text/event-stream", framed.collect())
            }
        }
    };
    write!(
        stream,
        "HTTP/1.1 {status} Scripted\r\ncontent-type: {kind}\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}",
        body.len()
    )
}

/// The hosted APIs want an object at the top, every property required, no other allowed, and no `oneOf`.
fn has_acceptable_schema(request: &Value) -> bool {
    fn is_strict(schema: &Value) -> bool {
        let properties = schema["properties"].as_object();
        let is_closed = properties.is_none_or(|all| {
            schema["additionalProperties"] == false
                && all.keys().all(|name| {
                    schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)))
                })
        });
        let inner = properties
            .into_iter()
            .flat_map(|all| all.values())
            .chain(schema["anyOf"].as_array().into_iter().flatten())
            .chain(schema.get("items"));
        is_closed
            && ["oneOf", "allOf", "format", "default", "$schema"].iter().all(|key| schema.get(key).is_none())
            && inner.into_iter().all(is_strict)
    }
    let of_claude = request["tools"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|tool| tool["name"] == "StructuredOutput")
        .map(|tool| &tool["input_schema"]);
    of_claude
        .or(request.pointer("/text/format/schema"))
        .is_none_or(|schema| schema["type"] == "object" && is_strict(schema))
}

#[test]
fn a_loose_schema_is_refused() {
    let request = |schema: Value| json!({"text": {"format": {"schema": schema}}});
    assert!(has_acceptable_schema(&request(
        json!({"type": "object", "properties": {"a": {}}, "required": ["a"], "additionalProperties": false})
    )));
    assert!(!has_acceptable_schema(&request(
        json!({"type": "object", "properties": {"a": {}}, "required": [], "additionalProperties": false})
    )));
}
