//! One small interface to coding agents: a prompt in; an answer, or a classified failure, out.
//!
//! No adapter passes a model flag, or switches an agent's permission checks off.

mod claude;
mod codex;
mod command;
mod failure;
mod typed;

use std::ops::ControlFlow;
use std::process::Command;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use failure::{Failure, FailureKind};

use crate::repo::process::{End, Finished, Job, Limits};
use crate::repo::progress::{Event, Observer};
use crate::repo::tree::Tree;

/// Set for every agent that planc starts, so that planc's own hooks keep quiet inside it.
pub const MARKER_VARIABLE: &str = "PLANC_INSIDE_AGENT";

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30 * 60);

#[derive(Debug, Clone)]
pub struct Agent {
    pub program: Program,
    /// The user's own, passed on as they are.
    pub arguments: Vec<String>,
    /// For each request.
    pub limits: Limits,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Program {
    Claude,
    Codex,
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Null where the agent does not say.
    pub cost_usd: Option<f64>,
}

/// What is particular to one agent program.
trait Adapter {
    fn command(&mut self, request: &Request<'_>, arguments: &[String]) -> std::io::Result<Command>;

    fn prompt(&self, request: &Request<'_>) -> String {
        request.prompt.to_owned()
    }

    /// Reads one line of its output. Returns what it is doing, or breaks where it cannot succeed.
    fn read_line(&mut self, line: &[u8]) -> ControlFlow<(), Option<String>>;

    fn usage(&self) -> Usage;

    /// For a program that exited by itself, or that `read_line` stopped.
    fn answer(&mut self, finished: &Finished) -> Result<String, Failure>;
}

impl Agent {
    /// Whether its replies say what they cost, so that a budget can be kept.
    pub fn reports_cost(&self) -> bool {
        self.program == Program::Claude
    }

    pub fn send(&self, tree: &Tree, request: &Request<'_>, observer: Observer<'_>) -> Reply {
        let mut adapter: Box<dyn Adapter> = match &self.program {
            Program::Claude => Box::<claude::Claude>::default(),
            Program::Codex => Box::<codex::Codex>::default(),
            Program::Command(line) => Box::new(command::AnyCommand(line.clone())),
        };
        let prompt = adapter.prompt(request);
        observer(Event::Activity("waiting for the agent"));
        let finished = adapter.command(request, &self.arguments).and_then(|mut command| {
            command.env(MARKER_VARIABLE, "1").envs(tree.environment.iter().cloned());
            let mut on_line = |line: &[u8]| {
                observer(Event::Transcript(line));
                adapter.read_line(line).map_continue(|activity| {
                    activity.into_iter().for_each(|text| observer(Event::Activity(&text)))
                })
            };
            let job = Job::new(command, &tree.root, self.limits.time);
            Job { input: prompt.as_bytes(), limits: self.limits, on_line: Some(&mut on_line), ..job }.run()
        });
        let finished = match finished {
            Ok(finished) => finished,
            Err(cause) => {
                return Reply {
                    answer: Err(Failure::of_start(&self.program, &cause)),
                    usage: Usage::default(),
                    transcript: String::new(),
                };
            }
        };
        let answer = match finished.end {
            End::Exited(_) | End::Dismissed => adapter.answer(&finished),
            End::TimedOut(_) | End::Silent(_) => {
                Err(Failure::new(FailureKind::TimedOut, format!("it {}", finished.end)))
            }
            End::Interrupted => Err(Failure::new(FailureKind::Interrupted, "")),
        };
        Reply { answer, usage: adapter.usage(), transcript: finished.output + &finished.stderr }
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
