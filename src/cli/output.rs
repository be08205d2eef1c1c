//! Writes results to stdout and messages to stderr. Text from a plan never reaches a terminal as a command.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::text::prose;
use crate::{Error, Result};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();
pub const DIM: Style = Style::new().dimmed();

/// Prints text that may hold a plan's own words.
pub fn plain(text: &str) -> Result<()> {
    styled(&prose::printable(text))
}

/// Prints text that is already safe, and may be styled.
pub fn styled(text: &str) -> Result<()> {
    finish(anstream::stdout().write_all(text.as_bytes()))
}

/// Prints bytes for another program to read. Only a terminal gets a safe rendering instead.
pub fn exact(bytes: &[u8]) -> Result<()> {
    if io::stdout().is_terminal() {
        plain(&String::from_utf8_lossy(bytes))
    } else {
        finish(io::stdout().write_all(bytes))
    }
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from);
    finish(written.and_then(|()| out.write_all(b"\n")).and_then(|()| out.flush()))
}

/// A reader that has seen enough is no failure.
fn finish(written: io::Result<()>) -> Result<()> {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::io("write the output", &cause)),
        _ => Ok(()),
    }
}

pub fn error(error: &Error) {
    note(RED, "error:", &error.to_string());
    if let Some(hint) = &error.hint {
        note(BOLD, " help:", hint);
    }
}

pub fn warnings(messages: &[String]) {
    to_stderr(&messages.iter().map(|message| labelled(YELLOW, "warning:", message)).collect::<String>());
}

/// One labelled message on stderr.
pub fn note(style: Style, label: &str, message: &str) {
    to_stderr(&labelled(style, label, message));
}

fn labelled(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}{style:#} {}\n", prose::printable(message))
}

pub fn to_stderr(text: &str) {
    // With stderr gone there is nowhere left to report to.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// For a GitHub annotation. With no line break of its own, a plan's text cannot start a command.
pub fn for_github(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
