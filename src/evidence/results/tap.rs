//! The Test Anything Protocol, as `node --test`, tape, node-tap and bats write it.

use super::output::{Groups, Output};
use super::{Status, indented, node, number};

#[derive(Default)]
struct Stream<'o> {
    groups: Groups<'o>,
    planned: Option<usize>,
    reported: usize,
    last_indent: usize,
    has_failed_inside: bool,
    /// tape names a test in a comment, and each of its assertions by kind alone.
    comment: &'o str,
}

pub fn read(output: &mut Output<'_>) {
    let mut stream = Stream::default();
    let mut yaml_indent = None;
    while let Some(line) = output.next_line() {
        let (indent, text) = indented(line);
        yaml_indent = yaml_indent.filter(|&start| text.is_empty() || indent >= start);
        if yaml_indent.is_some() {
            continue;
        } else if text == "---" && indent > 0 {
            yaml_indent = Some(indent);
        } else if line.starts_with("TAP version ") {
            output.begin_anew();
            stream = Stream::default();
        } else if let Some(group) = text.strip_prefix("# Subtest: ") {
            stream.groups.enter(indent, group);
            stream.comment = "";
        } else if let Some(comment) = line.strip_prefix("# ") {
            stream.comment = &comment[..comment.floor_char_boundary(300)];
        } else if let Some(planned) = line.strip_prefix("1..").and_then(|it| number(it.split(' ').next()?)) {
            stream.planned = Some(planned);
        } else if let Some((test, status)) = result(text) {
            if stream.planned.is_some() {
                output.begin();
            }
            stream.record(output, indent, test, status);
        }
        // Without a plan, lines that open with "ok" are some script's own words.
        if let Some(planned) = stream.planned
            && (stream.reported >= planned || (stream.reported > 0 && line.starts_with("1..")))
        {
            output.run.is_cut_short |= stream.reported < planned;
            output.end();
            stream = Stream::default();
        }
    }
}

impl Stream<'_> {
    fn record(&mut self, output: &mut Output<'_>, indent: usize, test: &str, status: Status) {
        let mut details = output.ahead().iter().take(3);
        let is_group = self.last_indent > indent
            || details.any(|line| line.trim() == "type: 'suite'" && indented(line).0 == indent + 2);
        if !is_group || (status == Status::Failed && !self.has_failed_inside) {
            let mut name = self.groups.name(indent, test).replace("\\#", "#");
            if !self.comment.is_empty() && output.has_begun() && self.planned.is_none() {
                name = format!("{} > {name}", self.comment);
            }
            node::add(&mut output.run, name, status);
        }
        self.has_failed_inside = indent > 0 && (self.has_failed_inside || status == Status::Failed);
        self.last_indent = indent;
        self.reported += usize::from(indent == 0);
    }
}

fn result(text: &str) -> Option<(&str, Status)> {
    let (rest, status) = match text.strip_prefix("not ") {
        Some(rest) => (rest, Status::Failed),
        None => (text, Status::Passed),
    };
    let rest = rest.strip_prefix("ok").filter(|rest| rest.is_empty() || rest.starts_with(' '))?;
    let (described, directive) = rest.split_once(" # ").unwrap_or((rest, ""));
    let is_skipped = directive
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("skip") || word.eq_ignore_ascii_case("todo"));
    let test = described.trim_start().trim_start_matches(|it: char| it.is_ascii_digit()).trim_start();
    let test = test.strip_prefix("- ").unwrap_or(test);
    Some((
        if test.is_empty() { described.trim() } else { test },
        if is_skipped { Status::Skipped } else { status },
    ))
}
