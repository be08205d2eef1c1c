//! Findings as GitHub Actions annotations.

use crate::cli::output::for_github as escaped;
use crate::ops::check::Diagnostic;
use crate::rules::Severity;

pub(super) fn annotation(Diagnostic { path, line, column, end_column, finding, .. }: &Diagnostic) -> String {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warn => "warning",
        Severity::Info => "notice",
    };
    let file = escaped(path).replace(':', "%3A").replace(',', "%2C");
    let message = escaped(&format!("{}\n{}", finding.message, finding.suggested_action));
    format!(
        "::{level} file={file},line={line},col={column},endColumn={end_column},title={}::{message}\n",
        finding.code
    )
}
