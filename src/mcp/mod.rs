//! The MCP server. It sits outside an agent's sandbox and permission prompts, so its tools only read, stay
//! inside the project, and run no command from a plan.

mod rpc;
mod tools;

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::{Error, Result};
use rpc::Refusal;

/// The revisions in which a client opens with `initialize`, oldest first.
const WITH_HANDSHAKE: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
/// The revision in which each request names the revision and its client's capabilities in `_meta`.
const STATELESS: &str = "2026-07-28";

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";
const SERVER_KEY: &str = "io.modelcontextprotocol/serverInfo";
const UNSUPPORTED_VERSION: i32 = -32022;

struct Server {
    root: PathBuf,
    is_initialized: bool,
}

/// Serves on stdin and stdout until either is closed.
pub fn serve(root: PathBuf) -> Result<()> {
    let mut server = Server { root, is_initialized: false };
    rpc::serve(|method, params| server.answer(method, params))
        .map_err(|cause| Error::io("talk to the client", &cause))
}

impl Server {
    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let version = params["_meta"][VERSION_KEY].as_str();
        if method == "initialize" {
            return self.initialize(params);
        }
        if version.is_some_and(|version| !versions().contains(&version)) {
            return Err(Refusal::new(UNSUPPORTED_VERSION, "Unsupported protocol version")
                .with(json!({"requested": version, "supported": versions()})));
        }
        let is_stateless = version == Some(STATELESS) || method == "server/discover";
        if method == "ping" && !is_stateless {
            return Ok(json!({}));
        }
        let describes_its_client = version.is_some() && params["_meta"][CAPABILITIES_KEY].is_object();
        if (is_stateless || !self.is_initialized) && !describes_its_client {
            return Err(Refusal::invalid_params(format!(
                "without `initialize`, a request's _meta needs {VERSION_KEY} and {CAPABILITIES_KEY}"
            )));
        }
        let mut result = match method {
            "server/discover" => json!({"supportedVersions": versions(), "capabilities": capabilities()}),
            "tools/list" => list_tools(params)?,
            "tools/call" => self.call_tool(params)?,
            _ => return Err(Refusal::no_method(method)),
        };
        if is_stateless {
            result["resultType"] = json!("complete");
            result["_meta"] = json!({SERVER_KEY: identity()});
            if method != "tools/call" {
                // Asking again costs nothing, and a new planc may have other tools.
                (result["ttlMs"], result["cacheScope"]) = (json!(0), json!("private"));
            }
        }
        Ok(result)
    }

    /// A client that asks for an unknown revision is offered the newest, and may then leave.
    fn initialize(&mut self, params: &Value) -> Result<Value, Refusal> {
        let asked = params["protocolVersion"].as_str();
        let asked = asked.ok_or_else(|| Refusal::invalid_params("`protocolVersion` is required"))?;
        let [.., newest] = WITH_HANDSHAKE;
        let version = if WITH_HANDSHAKE.contains(&asked) { asked } else { newest };
        self.is_initialized = true;
        Ok(json!({"protocolVersion": version, "capabilities": capabilities(), "serverInfo": identity()}))
    }

    /// A tool's failure, bad arguments included, is a result, so that the model reads it and can try again.
    fn call_tool(&self, params: &Value) -> Result<Value, Refusal> {
        let name = params["name"].as_str().ok_or_else(|| Refusal::invalid_params("`name` is required"))?;
        let tool = tools::ALL.iter().find(|tool| tool.name == name);
        let tool = tool.ok_or_else(|| Refusal::invalid_params(format!("there is no tool {name}")))?;
        let outcome = match &params["arguments"] {
            Value::Null => tool.call(&self.root, &json!({})),
            arguments @ Value::Object(_) => tool.call(&self.root, arguments),
            _ => return Err(Refusal::invalid_params("`arguments` must be an object")),
        };
        let is_error = outcome.is_err();
        let text = outcome.unwrap_or_else(|error| error.with_hint());
        Ok(json!({"content": [{"type": "text", "text": text}], "isError": is_error}))
    }
}

fn list_tools(params: &Value) -> Result<Value, Refusal> {
    if params["cursor"].as_str().is_some_and(|cursor| !cursor.is_empty()) {
        return Err(Refusal::invalid_params("there is one page of tools, so no cursor is valid"));
    }
    let describe = |tool: tools::Tool| {
        json!({
            "name": tool.name,
            "description": tool.description,
            "inputSchema": (tool.schema)(),
            "annotations": {"readOnlyHint": true, "openWorldHint": false},
        })
    };
    Ok(json!({"tools": tools::ALL.map(describe)}))
}

fn versions() -> Vec<&'static str> {
    [&WITH_HANDSHAKE[..], &[STATELESS]].concat()
}

fn capabilities() -> Value {
    json!({"tools": {}})
}

fn identity() -> Value {
    json!({"name": "planc", "version": env!("CARGO_PKG_VERSION")})
}
