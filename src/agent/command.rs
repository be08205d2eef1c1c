//! Any other agent: a shell command with the prompt on stdin and the answer on stdout.

use std::process::Command;

use super::{Adapter, Errand, Failure, FailureKind, Start, Usage};
use crate::repo::platform;
use crate::repo::process::{End, Finished, Manner, Response};

/// `EX_TEMPFAIL` and `EX_NOPERM` of `sysexits.h`, and the shell's "not found".
const TRY_LATER: i32 = 75;
const NOT_PERMITTED: i32 = 77;
pub(super) const NOT_FOUND: i32 = 127;

pub(super) struct AnyCommand<'a> {
    pub line: &'a str,
    pub errand: Errand<'a>,
}

/// The user's command line, with their further arguments at its end.
pub(super) fn of_line(line: &str, arguments: &[String], errand: Errand<'_>) -> Command {
    let mut command =
        platform::shell(&if arguments.is_empty() { line.to_owned() } else { format!("{line} \"$@\"") });
    command.arg("agent").args(arguments);
    command.env("PLANC_ACCESS", if errand.is_read_only() { "read-only" } else { "edit" });
    command
}

impl Adapter for AnyCommand<'_> {
    fn start(&mut self, arguments: &[String]) -> std::io::Result<Start> {
        let input = format!("{}{}", self.errand.request.prompt, self.errand.ask_for_schema());
        Ok(Start { command: of_line(self.line, arguments, self.errand), input, manner: Manner::Batch })
    }

    /// Only the last whole line of what came at once, so that a flood of lines is no flood of events.
    fn glance(&mut self, bytes: &[u8]) {
        let whole = bytes[..memchr::memrchr(b'\n', bytes).unwrap_or(0)].trim_ascii_end();
        if let Some(line) = whole.rsplit(|&byte| byte == b'\n').next().filter(|line| !line.is_empty()) {
            self.errand.shows(&String::from_utf8_lossy(line));
        }
    }

    fn read_line(&mut self, _: &[u8]) -> Response {
        Response::Listen
    }

    fn usage(&self) -> Usage {
        Usage::default()
    }

    fn answer(&mut self, finished: &Finished) -> Result<String, Failure> {
        let kind = match finished.end {
            End::Exited(0) => return Ok(finished.output.clone()),
            End::Exited(TRY_LATER) => FailureKind::RateLimited { reset: None },
            End::Exited(NOT_PERMITTED) => FailureKind::NotLoggedIn,
            End::Exited(NOT_FOUND) => FailureKind::NotInstalled,
            _ => FailureKind::Other,
        };
        Err(Failure::of_ending(kind, finished))
    }
}
