//! Finds what looks like an open task, but is no box to Markdown and so is in no count.

use super::{Dialect, TaskPlan};
use crate::Result;
use crate::text::Span;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::source;

impl TaskPlan<'_> {
    /// The line of each. Of an ExecPlan only Progress is searched, since its tasks stand nowhere else.
    pub fn stray_boxes(&self) -> Vec<Span> {
        let outline = &self.outline;
        let scope = match &self.task_scope {
            _ if self.translation.is_some() || self.stated == Some(super::PlanState::Complete) => Vec::new(),
            Some(scope) => scope.clone(),
            None => vec![outline.all()],
        };
        let mut strays = Vec::new();
        let mut follows_a_nested_fence = false;
        for id in scope.into_iter().flatten() {
            let span = outline.blocks[id].span;
            let lines = || outline.lines(id).filter(|line| !line.is_empty());
            let tasks = || lines().filter(|line| is_an_open_task(outline.slice(*line)));
            match &outline.blocks[id].kind {
                BlockKind::Heading { .. } | BlockKind::Cell => {
                    let text = outline.slice(span);
                    let is_last = text.ends_with(" [ ]") && outline.heading_level(id).is_some();
                    strays.extend((opens_with_a_box(text) || is_last).then_some(span));
                }
                BlockKind::Paragraph => {
                    let is_bare = |line: &Span| {
                        let is_after_its_box =
                            line.start == span.start && outline.checkbox(id.saturating_sub(1)).is_some();
                        !is_after_its_box && opens_with_a_box(outline.slice(*line))
                    };
                    strays.extend(
                        lines().filter(|line| is_bare(line) || is_an_open_task(outline.slice(*line))),
                    );
                }
                BlockKind::Html => strays.extend(tasks()),
                // Only a fence stands before the place of the language.
                BlockKind::Code { language, .. } if language.start == span.start => {
                    // An ExecPlan shows its samples by indenting them, as does a line that ends in a colon.
                    // A fence that is indented shows Markdown itself.
                    let is_a_sample = self.dialect == Dialect::ExecPlan
                        || outline.raw(id).contains("```")
                        || id > 0 && outline.raw(id - 1).ends_with(':');
                    strays.extend(tasks().filter(|_| !is_a_sample));
                }
                BlockKind::Code { language, .. } => {
                    let nested = nested_fence(outline, id);
                    let is_a_sample = ["md", "markdown"].contains(&outline.slice(*language));
                    if follows_a_nested_fence && language.is_empty() {
                        strays.extend(tasks());
                    } else if let Some(fence) = nested.filter(|_| !is_a_sample) {
                        // The fence that should have closed this block is missing.
                        strays.extend(
                            tasks().filter(|line| line.start < fence && is_at_the_margin(outline, line)),
                        );
                    }
                    follows_a_nested_fence = nested.is_some();
                }
                _ => {}
            }
        }
        let comments: Vec<Span> = if strays.is_empty() { Vec::new() } else { outline.comments().collect() };
        strays.retain(|line| {
            let next = comments.partition_point(|comment| comment.end <= line.start);
            !comments.get(next).is_some_and(|comment| comment.contains(&line.start))
        });
        strays
    }

    /// Fails at the first of [`Self::stray_boxes`], for a caller that is about to call the plan complete.
    pub fn require_no_stray_box(&self) -> Result<()> {
        self.stray_boxes().first().map_or(Ok(()), |line| {
            Err(self.error_at(line.start, "this looks like an open task, but is not counted as one").hint(
                "Write it as `- [ ] what to do`, outside tables and HTML, and check that the code fences above it pair up.",
            ))
        })
    }
}

/// Where a code block holds a fence like its own that names a language: the author meant to open a block there.
fn nested_fence(outline: &Outline<'_>, id: BlockId) -> Option<usize> {
    let raw = outline.raw(id);
    let fence = &raw[..raw.len() - raw.trim_start_matches(['`', '~']).len()];
    let opens = |line: &Span| {
        outline.slice(*line).strip_prefix(fence).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    outline.lines(id).skip(1).find(opens).map(|line| line.start)
}

fn is_at_the_margin(outline: &Outline<'_>, line: &Span) -> bool {
    source::line_span(outline.source, line.start).start == line.start
}

/// A list marker and then an open box, with or without the spaces that Markdown asks for.
pub(super) fn is_an_open_task(line: &str) -> bool {
    let line = line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '>');
    let past_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let markers: &[char] =
        if past_number.len() < line.len() { &['.', ')'] } else { &['-', '*', '+', '–', '—', '•'] };
    past_number.strip_prefix(markers).is_some_and(|text| opens_with_a_box(text.trim_start()))
}

fn opens_with_a_box(text: &str) -> bool {
    let text = text.trim_start_matches(['*', '_', '\\']);
    let Some(inside) = text.strip_prefix(['[', '［']) else {
        return text.starts_with('☐');
    };
    let rest = inside.trim_start_matches(|it: char| it.is_whitespace() || "\\-~/!?>".contains(it));
    // `[](…)` is a link, and `[]string` a type.
    rest.strip_prefix([']', '］'])
        .is_some_and(|after| !after.starts_with('(') && (rest.len() < inside.len() || after.starts_with(' ')))
}
