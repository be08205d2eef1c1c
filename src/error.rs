//! The one error type: a cause, its place, and what to do next.

use std::{fmt, io};

use serde::Serialize;

/// The result of every fallible operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Error {
    /// The class of the fault.
    pub code: ErrorCode,
    /// The file at fault, where there is one.
    pub path: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The cause, for a person. Its wording may change.
    pub message: String,
    /// What the user can do about it.
    pub hint: Option<String>,
}

/// The class of an [`Error`], for programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ErrorCode {
    /// `digest` was given neither a plan nor `--all`.
    ScopeRequired,
    /// `digest` was given both a plan and `--all`.
    ScopeConflict,
    /// Something that was named does not exist.
    NotFound,
    /// The system refused a read or a write.
    Io,
    /// Not UTF-8 text with LF or CRLF line ends.
    NotText,
    /// Past a stated limit of size or nesting.
    TooLarge,
    /// Text that does not have the form that it must have.
    Invalid,
    /// Doing it would lose work, or leave the project.
    Refused,
    /// git is missing, or failed.
    Git,
    /// An agent gave no usable answer.
    Agent,
    /// A signal, such as Ctrl-C, stopped the work.
    Interrupted,
    /// Only in a warning: the input is in a form that a later release may not read.
    Deprecated,
}

impl Error {
    /// An error with no place and no hint.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, path: None, line: None, message: message.into(), hint: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Refused, message)
    }

    /// `action` completes "cannot …", as in "read the file".
    pub(crate) fn io(action: &str, cause: &io::Error) -> Self {
        let code = if cause.kind() == io::ErrorKind::NotFound { ErrorCode::NotFound } else { ErrorCode::Io };
        Self::new(code, format!("cannot {action}: {cause}"))
    }

    /// Names the file, unless a deeper layer already has.
    #[must_use]
    pub(crate) fn in_file(mut self, path: impl Into<String>) -> Self {
        self.path.get_or_insert_with(|| path.into());
        self
    }

    #[must_use]
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    #[must_use]
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// The error and its hint on one line, for places that hold a single string.
    pub fn with_hint(&self) -> String {
        self.hint.as_ref().map_or_else(|| self.to_string(), |hint| format!("{self}. {hint}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(out, "{path}:{line}: ")?,
            (Some(path), None) => write!(out, "{path}: ")?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
