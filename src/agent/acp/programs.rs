//! How each known program is started, and what it says outside the protocol's own terms.

use std::io;
use std::process::Command;
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::agent::{Errand, Program, command, text};
use crate::repo::process::End;

pub(super) fn command(program: &Program, arguments: &[String], errand: Errand<'_>) -> io::Result<Command> {
    let mut command = match program {
        Program::Acp(line) => return Ok(command::of_line(line, arguments, errand)),
        Program::Gemini => gemini(errand),
        Program::Opencode => opencode(errand)?,
        _ => copilot(errand),
    };
    command.args(arguments);
    Ok(command)
}

/// Whether it runs the hooks or plugins of the repository that it starts in, with no way to switch that off.
pub(super) fn runs_what_its_folder_holds(program: &Program) -> bool {
    matches!(program, Program::Opencode | Program::Copilot)
}

/// copilot reports a failed turn as a last piece of its answer, and ends the turn as usual.
pub(super) fn is_error(program: &Program, chunk: &str) -> bool {
    *program == Program::Copilot && chunk.strip_prefix("Error: ").is_some_and(|rest| !rest.is_empty())
}

/// copilot mixes its own notices into the model's words.
pub(super) fn is_notice(program: &Program, chunk: &str) -> bool {
    *program == Program::Copilot && chunk.starts_with("Info: ")
}

/// Why the program refused a tool call by itself, without asking.
pub(super) fn own_refusal<'u>(program: &Program, update: &'u Value) -> Option<&'u str> {
    let opening = match program {
        Program::Gemini => "Path not in workspace",
        Program::Opencode => "The user has specified a rule",
        _ => return None,
    };
    let message = text(&update["content"][0]["content"]["text"]);
    let sentence = message.split([':', '.']).next();
    sentence.filter(|_| update["status"] == "failed" && message.starts_with(opening))
}

fn gemini(errand: Errand<'_>) -> Command {
    let mut command = Command::new("gemini");
    command.arg("--acp");
    if errand.is_read_only() {
        // The user's settings may have it edit unasked, or trust the repository's hooks.
        command.args(["--approval-mode", "default"]).env("GEMINI_CLI_TRUST_WORKSPACE", "false");
    }
    command
}

fn copilot(errand: Errand<'_>) -> Command {
    let mut command = Command::new("copilot");
    command.arg("--acp");
    if errand.is_read_only() {
        command.env_remove("COPILOT_ALLOW_ALL");
    }
    command
}

/// opencode asks for nothing unless it is told to. The last rule that matches decides, and these come after
/// the user's own, so those are repeated. A name with one more `*` means the same tool, and is a new key.
fn opencode(errand: Errand<'_>) -> io::Result<Command> {
    let mut rules = json!({
        "edit*": "ask", "bash*": "ask", "web*": "ask", "*_*": "ask", "task*": "deny",
        // By default it would ask a person about these, and planc's policy allows any read in the project.
        "read*": {"*.env": "deny", "*.env.*": "deny", "*.env.example": "allow"},
    });
    let mut command = Command::new("opencode");
    if errand.is_read_only() {
        rules["external_directory*"] = json!({format!("{}/*", errand.tree.root.display()): "allow"});
    } else {
        for (tool, rule) in opencode_rules(errand)? {
            let mut patterns =
                rule.as_object().cloned().unwrap_or_else(|| Map::from_iter([("*".to_owned(), rule)]));
            patterns.retain(|pattern, action| pattern != "*" || action != "allow");
            rules[format!("{tool}**")] = patterns.into();
        }
    }
    command.arg("acp").env("OPENCODE_PERMISSION", rules.to_string());
    Ok(command)
}

/// The permission rules of the user's and the project's settings, by tool.
fn opencode_rules(errand: Errand<'_>) -> io::Result<Map<String, Value>> {
    let mut command = Command::new("opencode");
    command.args(["debug", "config"]);
    let finished = errand.job(command, Duration::from_mins(2)).run()?;
    let settings = finished.output.find("{\n").filter(|_| finished.end == End::Exited(0)).and_then(|start| {
        serde_json::Deserializer::from_str(&finished.output[start..]).into_iter::<Value>().next()?.ok()
    });
    // Its output is not shown, since settings hold keys.
    let unreadable =
        || io::Error::other(format!("`opencode debug config` {} and gave no settings", finished.end));
    Ok(match settings.ok_or_else(unreadable)?["permission"].take() {
        Value::Object(rules) => rules,
        Value::Null => Map::new(),
        rule => Map::from_iter([("*".to_owned(), rule)]),
    })
}
