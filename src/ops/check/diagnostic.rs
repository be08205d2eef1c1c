//! Gives a finding its place in the file, and applies the settings and comments that silence it.

use serde::Serialize;

use crate::plan::settings::{Level, Settings};
use crate::plan::tasks::TaskPlan;
use crate::rules::{self, Finding, Severity};
use crate::text::source::{self, Lines};
use crate::text::{Span, order::OrderBy, prose};

/// A finding, with its place in a plan.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Diagnostic {
    /// The file that it is in.
    pub path: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The column after its last character on that line.
    pub end_column: usize,
    /// What was found there.
    #[serde(flatten)]
    pub finding: Finding,
    /// The line's text.
    #[serde(skip)]
    pub source_line: String,
}

/// A `planc-ignore CODE` comment, for its own line and the next; or `planc-ignore-file CODE`.
struct Silence {
    code: &'static str,
    lines: std::ops::RangeInclusive<usize>,
}

/// How far the line of the last finding has been measured.
#[derive(Default)]
struct Place {
    line: usize,
    whole: Span,
    offset: usize,
    column: usize,
}

pub(super) fn place(
    path: &str,
    text: &str,
    mut findings: Vec<Finding>,
    comments: &[Span],
    settings: &Settings,
) -> Vec<Diagnostic> {
    if findings.is_empty() {
        return Vec::new();
    }
    let lines = Lines::new(text);
    let silences: Vec<Silence> =
        comments.iter().flat_map(|comment| silences(text, *comment, &lines)).collect();
    findings.order_by(|finding| (finding.span.start, finding.code));
    let mut place = Place::default();
    let diagnostic = |mut finding: Finding| {
        let level = settings
            .rules
            .iter()
            .find(|(code, _)| rules::find(code).is_some_and(|rule| rule.code == finding.code));
        finding.severity = match level.map(|(_, level)| level) {
            Some(Level::Off) => return None,
            Some(Level::Info) => Severity::Info,
            Some(Level::Warn) => Severity::Warn,
            Some(Level::Error) => Severity::Error,
            None => finding.severity,
        };
        let line = lines.number(finding.span.start);
        // Findings come in order, so a long line is measured once.
        if line != place.line {
            let whole = source::line_span(text, finding.span.start);
            place = Place { line, offset: whole.start, column: 1, whole };
        }
        let [start, end] =
            [finding.span.start, finding.span.end].map(|at| at.clamp(place.offset, place.whole.end));
        (place.column, place.offset) = (place.column + text[place.offset..start].chars().count(), start);
        let (column, end_column) = (place.column, place.column + text[start..end.max(start)].chars().count());
        let is_silenced =
            silences.iter().any(|silence| silence.code == finding.code && silence.lines.contains(&line));
        (!is_silenced).then(|| Diagnostic {
            path: path.to_owned(),
            line,
            column,
            end_column,
            finding,
            source_line: prose::first_chars(&text[place.whole], 2000).to_owned(),
        })
    };
    findings.into_iter().filter_map(diagnostic).collect()
}

fn silences<'t>(text: &'t str, comment: Span, lines: &Lines) -> impl Iterator<Item = Silence> + 't {
    let request = text[comment].split_once("planc-ignore").map_or("", |(_, request)| request);
    let stands_alone = text[source::line_span(text, comment.start).start..comment.start].trim().is_empty();
    let next_text = source::trim(text, (comment.end..text.len()).into()).start;
    let last_line = lines.number(if stands_alone { next_text } else { comment.end });
    let lines =
        if request.starts_with("-file") { 0..=usize::MAX } else { lines.number(comment.start)..=last_line };
    let words = request.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter_map(rules::find).map(move |rule| Silence { code: rule.code, lines: lines.clone() })
}

impl Diagnostic {
    /// Where it lies in a translation, moves it to its task's line in the tool's own file.
    pub(super) fn trace_back(&mut self, plan: &TaskPlan<'_>) {
        if let Some((name, text, line)) = plan.translation.and_then(|it| it.origin(self.finding.span.start)) {
            (self.path, self.line) = (name.to_owned(), source::line_of(text, line.start));
            self.source_line = prose::first_chars(&text[line], 2000).to_owned();
            (self.column, self.end_column) = (1, self.source_line.chars().count() + 1);
        }
    }
}

/// One line, for an agent.
impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Finding { code, severity, message, suggested_action, .. } = &self.finding;
        let line = format!(
            "{}:{}: {}[{code}] {message}. {suggested_action}",
            self.path,
            self.line,
            crate::text::json::variant_name(severity)
        );
        out.write_str(&prose::shorten(&prose::one_line(&line), 600))
    }
}
