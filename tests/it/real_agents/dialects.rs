//! One turn of the script, in each agent's API and with that agent's tools.

use std::path::Path;

use serde_json::{Value, json};

use super::Turn;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Claude,
    Codex,
    Gemini,
    Opencode,
    Copilot,
}

enum Output {
    Words(String),
    Call(String, Value),
}

impl Dialect {
    pub fn of(path: &str, request: &Value) -> Option<Self> {
        match path {
            "/v1/messages" => Some(Self::Claude),
            "/v1/responses" => Some(Self::Codex),
            "/v1/chat/completions" if request["tools"].to_string().contains("filePath") => {
                Some(Self::Opencode)
            }
            "/v1/chat/completions" => Some(Self::Copilot),
            _ => path.ends_with("enerateContent").then_some(Self::Gemini),
        }
    }

    pub fn events(self, turn: &Turn, number: usize, root: &Path) -> Vec<Value> {
        let (output, id) = (self.output(turn, root), format!("call_{number}"));
        match self {
            Self::Claude => messages(output, &id),
            Self::Codex => responses(output, &id),
            Self::Gemini => generated_content(output),
            Self::Opencode | Self::Copilot => chat_completion(output, &id),
        }
    }

    fn output(self, turn: &Turn, root: &Path) -> Output {
        use Dialect::{Claude, Codex, Copilot, Gemini, Opencode};
        let at = |file: &str| root.join(file);
        let patch = |body: String| ("apply_patch", json!(format!("*** Begin Patch\n{body}*** End Patch")));
        let (tool, input) = match (turn, self) {
            (Turn::Text(text), _) => return Output::Words((*text).to_owned()),
            (Turn::Answer(answer), Claude) => ("StructuredOutput", answer.clone()),
            (Turn::Answer(answer), _) => return Output::Words(answer.to_string()),

            (Turn::Write(file, text), Claude) => ("Write", json!({"file_path": at(file), "content": text})),
            (Turn::Write(file, text), Gemini) => {
                ("write_file", json!({"file_path": at(file), "content": text}))
            }
            (Turn::Write(file, text), Opencode) => ("write", json!({"filePath": at(file), "content": text})),
            (Turn::Write(file, text), Copilot) => ("create", json!({"path": at(file), "file_text": text})),
            (Turn::Write(file, text), Codex) => {
                let lines: String = text.lines().map(|line| format!("+{line}\n")).collect();
                patch(format!("*** Add File: {file}\n{lines}"))
            }

            (Turn::Read(file), Claude) => ("Read", json!({"file_path": at(file)})),
            (Turn::Read(file), Gemini) => ("read_file", json!({"file_path": at(file)})),
            (Turn::Read(file), Opencode) => ("read", json!({"filePath": at(file)})),
            (Turn::Read(file), Copilot) => ("view", json!({"path": at(file)})),
            (Turn::Read(file), Codex) => {
                ("exec_command", json!({"cmd": format!("cat {file}"), "login": false}))
            }

            (Turn::Edit(file, old, new), Claude) => {
                ("Edit", json!({"file_path": at(file), "old_string": old, "new_string": new}))
            }
            (Turn::Edit(file, old, new), Gemini) => (
                "replace",
                json!({"file_path": at(file), "old_string": old, "new_string": new, "instruction": "Edit"}),
            ),
            (Turn::Edit(file, old, new), Opencode) => {
                ("edit", json!({"filePath": at(file), "oldString": old, "newString": new}))
            }
            (Turn::Edit(file, old, new), Copilot) => {
                ("edit", json!({"path": at(file), "old_str": old, "new_str": new}))
            }
            (Turn::Edit(file, old, new), Codex) => {
                patch(format!("*** Update File: {file}\n@@\n-{old}\n+{new}\n"))
            }

            (Turn::Shell(line), Claude) => ("Bash", json!({"command": line})),
            (Turn::Shell(line), Gemini) => ("run_shell_command", json!({"command": line})),
            (Turn::Shell(line), Opencode) => ("bash", json!({"command": line})),
            (Turn::Shell(line), Copilot) => ("bash", json!({"command": line, "description": "Run it"})),
            (Turn::Shell(line), Codex) => ("exec_command", json!({"cmd": line, "login": false})),

            (Turn::Mcp(name), Claude) => {
                return Output::Call(format!("mcp__plugin_planc_planc__{name}"), json!({}));
            }
            (Turn::Mcp(name), _) => return Output::Call(format!("mcp__planc/{name}"), json!({})),
            (Turn::Skill(name), _) => ("Skill", json!({"skill": name})),
            (Turn::Status(_) | Turn::Hang, _) => unreachable!(),
        };
        Output::Call(tool.to_owned(), input)
    }
}

fn messages(output: Output, id: &str) -> Vec<Value> {
    let (block, delta, stop_reason) = match output {
        Output::Words(text) => {
            (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": text}), "end_turn")
        }
        Output::Call(name, input) => (
            json!({"type": "tool_use", "id": id, "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
    };
    let usage = json!({"input_tokens": 100, "output_tokens": 0});
    let message = json!({"id": id, "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage});
    vec![
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": 10}}),
        json!({"type": "message_stop"}),
    ]
}

fn responses(output: Output, id: &str) -> Vec<Value> {
    let item = match output {
        Output::Words(text) => {
            json!({"type": "message", "role": "assistant", "id": id, "content": [{"type": "output_text", "text": text}]})
        }
        Output::Call(name, Value::String(input)) => {
            json!({"type": "custom_tool_call", "name": name, "call_id": id, "input": input})
        }
        Output::Call(name, input) => {
            let (namespace, name) =
                name.split_once('/').map_or((None, &*name), |(space, name)| (Some(space), name));
            json!({"type": "function_call", "namespace": namespace, "name": name, "call_id": id, "arguments": input.to_string()})
        }
    };
    let usage = json!({"input_tokens": 100, "output_tokens": 10, "total_tokens": 110});
    vec![
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": id, "usage": usage}}),
    ]
}

fn generated_content(output: Output) -> Vec<Value> {
    let part = match output {
        Output::Words(text) => json!({"text": text}),
        Output::Call(name, input) => json!({"functionCall": {"name": name, "args": input}}),
    };
    let candidate = json!({"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"});
    let usage = json!({"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110});
    vec![json!({"candidates": [candidate], "usageMetadata": usage})]
}

fn chat_completion(output: Output, id: &str) -> Vec<Value> {
    let (delta, finish_reason) = match output {
        Output::Words(text) => (json!({"role": "assistant", "content": text}), "stop"),
        Output::Call(name, input) => {
            let function = json!({"name": name, "arguments": input.to_string()});
            let call = json!({"index": 0, "id": id, "type": "function", "function": function});
            (json!({"role": "assistant", "tool_calls": [call]}), "tool_calls")
        }
    };
    let choice = json!({"index": 0, "delta": delta, "finish_reason": finish_reason});
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110});
    vec![
        json!({"id": id, "object": "chat.completion.chunk", "created": 1, "model": "mock", "choices": [choice], "usage": usage}),
    ]
}
