//! Findings as a compiler prints them.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rayon::prelude::*;

use crate::cli::output::{BOLD, DIM};
use crate::ops::check::{Checked, Diagnostic};
use crate::rules::Severity;
use crate::text::prose::{self, counted};

pub(super) fn render(checked: &Checked) -> String {
    let count = |severity: Severity| {
        checked.findings.iter().filter(|diagnostic| diagnostic.finding.severity == severity).count()
    };
    // Notes come first and take a line each, so that what matters most is left on the screen.
    let (notes, faults): (Vec<&Diagnostic>, Vec<&Diagnostic>) =
        checked.findings.iter().partition(|diagnostic| diagnostic.finding.severity == Severity::Info);
    let notes: String = notes.into_iter().map(note).collect();
    let gap = if notes.is_empty() { "" } else { "\n" };
    let faults: String = faults.into_par_iter().map(snippet).collect();
    let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warn, "warning")]
        .map(|(severity, noun)| counted(count(severity), noun));
    let unlisted = if checked.notes > count(Severity::Info) { " (--all lists them)" } else { "" };
    let note_count = counted(checked.notes, "note") + unlisted;
    let help = if checked.findings.is_empty() { "" } else { ". `planc explain CODE` says more" };
    format!(
        "{notes}{gap}{faults}{BOLD}Checked {}{BOLD:#}: {errors}, {warnings}, {note_count}{help}\n",
        counted(checked.plans, "plan")
    )
}

fn note(Diagnostic { path, line, finding, .. }: &Diagnostic) -> String {
    format!("{DIM}note[{}]{DIM:#} {}\n", finding.code, safe(&format!("{path}:{line}: {}", finding.message)))
}

fn snippet(diagnostic: &Diagnostic) -> String {
    let Diagnostic { finding, .. } = diagnostic;
    let line = prose::printable(&diagnostic.source_line);
    let offset = |column: usize| prose::first_chars(&line, column - 1).len();
    let source = Snippet::source(&line).line_start(diagnostic.line).path(safe(&diagnostic.path));
    let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    // In a CI log, a line that opens with `::` would be a command.
    let help = prose::printable(&finding.suggested_action).replace('\n', "\n| ");
    let report =
        level.primary_title(safe(&finding.message)).id(finding.code).element(source.annotation(
            AnnotationKind::Primary.span(offset(diagnostic.column)..offset(diagnostic.end_column)),
        ));
    Renderer::styled().render(&[report.element(Level::HELP.message(help))]) + "\n\n"
}

fn safe(text: &str) -> String {
    prose::printable(text).replace('\n', " ")
}
