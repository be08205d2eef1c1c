//! Why an agent gave no answer.

use std::{fmt, io};

use jiff::{Timestamp, ZonedDateTime};

use super::{Program, service_error};
use crate::repo::process::Finished;
use crate::text::prose;
use crate::{Error, ErrorCode};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    pub detail: String,
}

/// Taken from an agent's error events, never from words in its ordinary output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    NotInstalled,
    NotLoggedIn,
    /// Its account has run out of money, which no wait and no other attempt mends.
    OutOfCredit,
    /// Over its account's limit, or its service is overloaded.
    RateLimited {
        reset: Option<Timestamp>,
    },
    TimedOut,
    InvalidAnswer,
    /// Its stream was malformed or cut off.
    Protocol,
    Interrupted,
    Other,
}

impl Failure {
    pub(super) fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }

    pub(super) fn of_start(program: &Program, cause: &io::Error) -> Self {
        let name = match program {
            Program::Claude => "claude",
            Program::Codex => "codex",
            Program::Gemini => "gemini",
            Program::Opencode => "opencode",
            Program::Copilot => "copilot",
            Program::Acp(_) | Program::Command(_) => "the shell",
        };
        let kind = if cause.kind() == io::ErrorKind::NotFound {
            FailureKind::NotInstalled
        } else {
            FailureKind::Other
        };
        Self::new(kind, format!("cannot start {name}: {cause}"))
    }

    /// For an error from its model's service, with the HTTP status where the agent gives one.
    pub(super) fn of_message(status: Option<u64>, message: &str) -> Self {
        Self::new(
            service_error::classify(status, message, &ZonedDateTime::now()),
            prose::shorten(message, 1000),
        )
    }

    /// For a program that ended without saying why.
    pub(super) fn of_ending(kind: FailureKind, finished: &Finished) -> Self {
        let stderr = prose::last_lines(&finished.stderr, 10);
        Self::new(kind, format!("it {}{}{stderr}", finished.end, if stderr.is_empty() { "" } else { ": " }))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            FailureKind::NotInstalled => out.write_str("the agent is not installed"),
            FailureKind::NotLoggedIn => out.write_str("the agent is not logged in"),
            FailureKind::OutOfCredit => out.write_str("the agent is out of credit"),
            FailureKind::RateLimited { reset: Some(reset) } => {
                write!(out, "the agent is rate limited until {reset:.0}")
            }
            FailureKind::RateLimited { reset: None } => out.write_str("the agent is rate limited"),
            FailureKind::TimedOut => out.write_str("the agent timed out"),
            FailureKind::InvalidAnswer => out.write_str("the agent's answer is invalid"),
            FailureKind::Protocol => out.write_str("the agent broke the Agent Client Protocol"),
            FailureKind::Interrupted => out.write_str("the agent was interrupted"),
            FailureKind::Other => out.write_str("the agent failed"),
        }?;
        if self.detail.is_empty() { Ok(()) } else { write!(out, ": {}", self.detail) }
    }
}

impl Failure {
    /// Not `From`, which would make this type part of the library's exports.
    pub fn into_error(self) -> Error {
        let code =
            if self.kind == FailureKind::Interrupted { ErrorCode::Interrupted } else { ErrorCode::Agent };
        let error = Error::new(code, self.to_string());
        match self.kind {
            FailureKind::NotInstalled => error.hint("Install it, or put it on PATH."),
            FailureKind::NotLoggedIn => error.hint("Log in with the agent's own command, then run again."),
            FailureKind::OutOfCredit => error.hint("Add credit to its account, then run again."),
            FailureKind::TimedOut => error.hint("Allow it longer with --timeout."),
            _ => error,
        }
    }
}
