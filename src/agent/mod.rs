//! One small interface to coding agents: a prompt in; an answer, or a classified failure, out.
//!
//! No adapter passes a model flag, or switches an agent's permission checks off.

mod acp;
mod claude;
mod codex;
mod command;
mod failure;
mod policy;
mod service_error;
mod typed;

use std::process::Command;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

pub use failure::{Failure, FailureKind};

use crate::repo::process::{End, Finished, Job, Limits, Listener, Manner, Response};
use crate::repo::progress::{Event, Observer};
use crate::repo::tree::Tree;
use crate::text::prose;

/// Set for every agent that planc starts, so that planc's own hooks keep quiet inside it.
pub const MARKER_VARIABLE: &str = "PLANC_INSIDE_AGENT";

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30 * 60);

/// A coding agent, as planc starts it afresh for each request.
#[derive(Debug, Clone)]
pub struct Agent {
    /// What is started.
    pub program: Program,
    /// The user's own, passed on as they are.
    pub arguments: Vec<String>,
    /// For each request.
    pub limits: Limits,
}

/// An agent CLI that planc knows, found on PATH, or a command of the user's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Program {
    /// Claude Code's `claude`.
    Claude,
    /// The Codex CLI, `codex`.
    Codex,
    /// The Gemini CLI, `gemini`, over the Agent Client Protocol.
    Gemini,
    /// `opencode`, over the Agent Client Protocol.
    Opencode,
    /// GitHub's `copilot`, over the Agent Client Protocol.
    Copilot,
    /// A shell command that speaks the Agent Client Protocol on stdio.
    Acp(String),
    /// A shell command that reads the prompt on stdin and answers on stdout.
    Command(String),
}

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// Must open with planc's own words: to claude, a leading `/` is a command.
    pub prompt: &'a str,
    pub access: Access<'a>,
    /// The JSON Schema of the answer, where it is typed.
    pub schema: Option<&'a Value>,
    /// The most that it may spend, in US dollars, for an agent that can be told.
    pub budget: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
pub enum Access<'a> {
    ReadOnly,
    /// It may edit the project, and run these commands.
    Edit {
        checks: &'a [String],
    },
}

#[derive(Debug)]
pub struct Reply {
    pub answer: Result<String, Failure>,
    pub usage: Usage,
    /// The start and the end of all that it printed.
    pub transcript: String,
}

/// What agents used, as they report it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Usage {
    /// The tokens that the model read.
    pub input_tokens: u64,
    /// The tokens that the model wrote.
    pub output_tokens: u64,
    /// Null where the agent does not say.
    pub cost_usd: Option<f64>,
}

/// What is particular to one agent program.
trait Adapter {
    fn start(&mut self, arguments: &[String]) -> std::io::Result<Start>;

    /// Reads one line of its output.
    fn read_line(&mut self, line: &[u8]) -> Response;

    /// See [`Listener::patience`].
    fn patience(&self) -> Option<Duration> {
        None
    }

    /// Sees its output as it comes, in pieces of any size.
    fn glance(&mut self, _bytes: &[u8]) {}

    fn usage(&self) -> Usage;

    /// What its output and its end amount to. It is called however the program ended.
    fn answer(&mut self, finished: &Finished) -> Result<String, Failure>;
}

struct Start {
    command: Command,
    /// What it first reads on stdin.
    input: String,
    manner: Manner,
}

/// One request, where it is served, and who is told about it.
#[derive(Clone, Copy)]
struct Errand<'a> {
    tree: &'a Tree,
    request: &'a Request<'a>,
    observer: Observer<'a>,
}

struct Relay<'a> {
    adapter: Box<dyn Adapter + 'a>,
    observer: Observer<'a>,
}

impl Agent {
    /// Whether its replies say what they cost, so that a budget can be kept.
    pub fn reports_cost(&self) -> bool {
        self.program == Program::Claude
    }
}

impl Request<'_> {
    /// Starts `agent` afresh in `tree`, and waits for its end. Several threads may do so at once.
    pub fn send(&self, agent: &Agent, tree: &Tree, observer: Observer<'_>) -> Reply {
        let errand = Errand { tree, request: self, observer };
        let adapter: Box<dyn Adapter> = match &agent.program {
            Program::Claude => Box::new(claude::Claude::new(errand)),
            Program::Codex => Box::new(codex::Codex::new(errand)),
            Program::Command(line) => Box::new(command::AnyCommand { line, errand }),
            Program::Gemini | Program::Opencode | Program::Copilot | Program::Acp(_) => {
                Box::new(acp::Client::new(&agent.program, errand))
            }
        };
        let mut relay = Relay { adapter, observer };
        errand.shows("waiting for the agent");
        let finished = relay.adapter.start(&agent.arguments).and_then(|Start { command, input, manner }| {
            let job = errand.job(command, agent.limits.time);
            Job { input: input.as_bytes(), limits: agent.limits, listener: Some(&mut relay), manner, ..job }
                .run()
        });
        let finished = match finished {
            Ok(finished) => finished,
            Err(cause) => {
                return Reply {
                    answer: Err(Failure::of_start(&agent.program, &cause)),
                    usage: Usage::default(),
                    transcript: String::new(),
                };
            }
        };
        let answer = relay.adapter.answer(&finished);
        let answer = match finished.end {
            End::Exited(_) | End::Dismissed => answer,
            End::TimedOut(_) | End::Silent(_) => {
                Err(Failure::new(FailureKind::TimedOut, format!("it {}", finished.end)))
            }
            End::Interrupted => Err(Failure::new(FailureKind::Interrupted, "")),
        };
        let usage = relay.adapter.usage();
        usage.cost_usd.into_iter().for_each(|cost| observer(Event::Spent(cost)));
        Reply { answer, usage, transcript: finished.output + &finished.stderr }
    }
}

impl Errand<'_> {
    fn job<'j>(&self, mut command: Command, time_limit: Duration) -> Job<'j> {
        let folder = command.get_current_dir().unwrap_or(&self.tree.root).to_owned();
        // A stale PWD would have some agents work in the folder that planc was started in.
        command.env(MARKER_VARIABLE, "1").env("PWD", &folder).envs(self.tree.environment.iter().cloned());
        Job::new(command, &folder, time_limit)
    }

    fn is_read_only(&self) -> bool {
        matches!(self.request.access, Access::ReadOnly)
    }

    /// For an agent that cannot be handed a schema in any other way.
    fn ask_for_schema(&self) -> String {
        self.request.schema.map_or_default(|schema| {
            format!("\n\nAnswer with one JSON value that fits this schema, and nothing else:\n{schema}\n")
        })
    }

    fn shows(&self, activity: &str) {
        if !activity.trim().is_empty() {
            (self.observer)(Event::Activity(&self.brief(activity)));
        }
    }

    fn was_denied(&self, action: &str, reason: &str) {
        (self.observer)(Event::Warning(&format!("the agent was denied `{}`: {reason}", self.brief(action))));
    }

    /// One short line, with the project's paths made relative.
    fn brief(&self, text: &str) -> String {
        let text = prose::first_chars(text, 2000).replace(&format!("{}/", self.tree.root.display()), "");
        prose::shorten(&prose::one_line(&text), 200)
    }
}

impl Listener for Relay<'_> {
    fn hear(&mut self, bytes: &[u8]) {
        (self.observer)(Event::Transcript(bytes));
        self.adapter.glance(bytes);
    }

    fn read_line(&mut self, line: &[u8]) -> Response {
        self.adapter.read_line(line)
    }

    fn patience(&self) -> Option<Duration> {
        self.adapter.patience()
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cost_usd = self.cost_usd.into_iter().chain(other.cost_usd).reduce(|sum, cost| sum + cost);
    }
}

/// One line of a stream of JSON events; null for any other line.
fn event(line: &[u8]) -> Value {
    if line.starts_with(b"{") { serde_json::from_slice(line).unwrap_or_default() } else { Value::Null }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or_default(Vec::as_slice)
}
