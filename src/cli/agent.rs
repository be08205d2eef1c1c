//! The flags by which a user, and only a user, names an agent.

use std::time::Duration;

use clap::ValueEnum;

use crate::agent::{self, Agent, Program};
use crate::repo::process::Limits;
use crate::text::date;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Agent")]
#[group(skip)]
pub struct Arguments {
    /// The agent CLI to use [env: PLANC_AGENT]
    #[arg(long, value_name = "NAME", group = "program")]
    agent: Option<Name>,
    /// A shell command that starts an agent of the Agent Client Protocol [env: PLANC_AGENT_ACP]
    #[arg(long, value_name = "CMD", group = "program")]
    agent_acp: Option<String>,
    /// Any other agent: a shell command that reads the prompt on stdin [env: PLANC_AGENT_COMMAND]
    #[arg(long, value_name = "CMD", group = "program")]
    agent_command: Option<String>,
    /// An argument for the agent; may be repeated [env: PLANC_AGENT_ARGS]
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    agent_arg: Vec<String>,
    /// The time limit of each agent request and each command [default: 30m and 10m]
    #[arg(long, value_name = "TIME", value_parser = date::parse_duration)]
    timeout: Option<Duration>,
    /// The longest that an agent may print nothing
    #[arg(long, value_name = "TIME", default_value = "15m", value_parser = date::parse_duration)]
    idle_timeout: Duration,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Name {
    Claude,
    Codex,
    Gemini,
    Opencode,
    Copilot,
}

/// A second agent, which only reads. It takes none of the first one's arguments.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Reviewer {
    /// An agent CLI that reviews each task's change
    #[arg(long, value_name = "NAME", conflicts_with = "reviewer_command")]
    reviewer: Option<Name>,
    /// Any other reviewer: a shell command that reads the prompt on stdin
    #[arg(long, value_name = "CMD")]
    reviewer_command: Option<String>,
}

impl Reviewer {
    pub fn resolve(&self, time_limit: Duration) -> Option<Agent> {
        let program =
            self.reviewer.map(named).or_else(|| self.reviewer_command.clone().map(Program::Command))?;
        Some(Agent { program, arguments: Vec::new(), limits: Limits { time: time_limit, silence: None } })
    }
}

fn named(name: Name) -> Program {
    match name {
        Name::Claude => Program::Claude,
        Name::Codex => Program::Codex,
        Name::Gemini => Program::Gemini,
        Name::Opencode => Program::Opencode,
        Name::Copilot => Program::Copilot,
    }
}

impl Arguments {
    pub fn command_time_limit(&self) -> Duration {
        self.timeout.unwrap_or(crate::evidence::check::DEFAULT_TIME_LIMIT)
    }

    /// A flag beats every variable.
    pub fn resolve(&self) -> Result<Option<Agent>> {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let chosen = self
            .agent
            .map(named)
            .or_else(|| self.agent_acp.clone().map(Program::Acp))
            .or_else(|| self.agent_command.clone().map(Program::Command))
            .or_else(|| variable("PLANC_AGENT_COMMAND").map(Program::Command))
            .or_else(|| variable("PLANC_AGENT_ACP").map(Program::Acp));
        let program = match (chosen, variable("PLANC_AGENT")) {
            (Some(program), _) => program,
            (None, Some(name)) => named(Name::from_str(&name, true).map_err(|_| {
                Error::invalid(format!(
                    "PLANC_AGENT is {name}, not claude, codex, gemini, opencode or copilot"
                ))
            })?),
            (None, None) => return Ok(None),
        };
        let arguments = match variable("PLANC_AGENT_ARGS").filter(|_| self.agent_arg.is_empty()) {
            Some(line) => {
                shlex::split(&line).ok_or_else(|| Error::invalid("PLANC_AGENT_ARGS has an unclosed quote"))?
            }
            None => self.agent_arg.clone(),
        };
        let limits = Limits {
            time: self.timeout.unwrap_or(agent::DEFAULT_TIME_LIMIT),
            silence: Some(self.idle_timeout),
        };
        Ok(Some(Agent { program, arguments, limits }))
    }
}
