//! Recognises evidence that is not set as code.

use crate::text::{prose, shell};

/// Whether the text after an `Evidence:` label is more than a blank.
pub(super) fn is_given(value: &str) -> bool {
    let value = prose::first_chars(value, 40).split(['.', '\n']).find(|part| !part.trim().is_empty());
    let value = value.unwrap_or_default().trim_matches([' ', '_', '(', ')', '\r', '…']);
    !["", "none", "none yet", "n/a", "tbd", "todo", "pending"].contains(&value)
}

/// Whether masked prose quotes a command or a log line, or sets lines apart by indenting them.
pub(super) fn is_quoted(text: &str) -> bool {
    let is_output = |quote: &str| {
        quote.split_once(' ').is_some_and(|(program, _)| shell::is_familiar(program))
            || prose::has_any(quote, &["error", "warning", "failed", "fatal", "panic", "exception"])
    };
    // Inside a bullet, four spaces are too few for Markdown to see code.
    let is_set_apart = |(above, line): (&str, &str)| {
        let words = line.trim_start();
        let is_indented = line.starts_with("    ") && !words.is_empty() && !words.starts_with(['-', '+']);
        let indent = |line: &str| line.len() - line.trim_start().len();
        words.starts_with("> ")
            || (is_indented
                && (above.trim().is_empty() || (above.ends_with(':') && indent(above) < indent(line))))
    };
    text.split(['"', '“', '”']).skip(1).step_by(2).any(is_output)
        || text.lines().zip(text.lines().skip(1)).any(is_set_apart)
}
