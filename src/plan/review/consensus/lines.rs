//! Flattens a review into lines that know how deep they stand.

use super::{records, tables, words};
use crate::Result;
use crate::plan::review::steps::StepId;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::prose;

/// The rank of a line outside any list. A heading's is its level, and a rule's is 0. The first line of an item, or a
/// row, ranks one deeper than the text around it, and the rest of it one deeper again.
pub(super) const BODY: usize = 7;

#[derive(Debug, Clone)]
pub(super) struct Line {
    /// Its Markdown.
    pub text: String,
    pub rank: usize,
    /// The number of the ordered item that it opens.
    pub ordinal: Option<StepId>,
    pub kind: Kind,
}

/// A verdict is taken only from the reviewer's own text. The rest is kept, and its verdict words need accounting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Own,
    /// Another cell of a row.
    Remark,
    Quote,
    Code,
}

impl Line {
    pub fn new(text: String, rank: usize, kind: Kind) -> Self {
        Self { text, rank, ordinal: None, kind }
    }

    pub fn is_heading(&self) -> bool {
        self.rank < BODY
    }
}

pub(super) fn read(text: &str) -> Result<Vec<Line>> {
    if let Some(lines) = records::read(text) {
        return Ok(lines);
    }
    let (outline, mut lines) = (&Outline::parse(text)?, Vec::new());
    for (id, block) in outline.blocks.iter().enumerate() {
        let items =
            outline.ancestors(id).filter(|&it| matches!(outline.blocks[it].kind, BlockKind::Item { .. }));
        let rank = BODY + 2 * items.count();
        let kind =
            if block.is_quoted || outline.raw(id).starts_with("<!--") { Kind::Quote } else { Kind::Own };
        match block.kind {
            BlockKind::Heading { level } if is_meant_as_heading(outline, id) => {
                lines.push(Line::new(outline.block_text(id), level.into(), kind));
            }
            BlockKind::Heading { .. } | BlockKind::Paragraph | BlockKind::Html => {
                lines.extend(paragraph(outline, id, rank, kind));
            }
            BlockKind::Rule => lines.push(Line::new(String::new(), 0, kind)),
            BlockKind::Table => lines.extend(tables::read(outline, id, rank + 1, kind)),
            _ => lines.extend(outline.code_block(id).map(|(_, code)| {
                Line::new(format!("```\n{}\n```", code.trim_end().replace('\r', "")), rank, Kind::Code)
            })),
        }
    }
    Ok(lines)
}

/// A rule right under a paragraph makes a heading of it.
fn is_meant_as_heading(outline: &Outline<'_>, id: BlockId) -> bool {
    let has_hashes = outline.source[..outline.blocks[id].span.start].trim_end_matches(' ').ends_with('#');
    has_hashes || !(outline.raw(id).contains('\n') || outline.raw(id).ends_with('.'))
}

fn paragraph(outline: &Outline<'_>, id: BlockId, rank: usize, kind: Kind) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for text in outline.lines(id).map(|span| outline.text(span)) {
        let text = if outline.blocks[id].kind == BlockKind::Html { without_tags(&text) } else { text };
        match lines.last_mut() {
            Some(last) if is_one_sentence(&last.text, &text) => last.text.extend([" ", &text]),
            _ => lines.push(Line::new(text, rank, kind)),
        }
    }
    if let Some(first) =
        lines.first_mut().filter(|_| rank > BODY && outline.blocks[id].parent == Some(id - 1))
    {
        let marker = outline.raw(id - 1).trim_start().split(['.', ')', ' ']).next();
        (first.rank, first.ordinal) = (rank - 1, marker.and_then(|it| it.parse().ok()));
    }
    lines
}

/// Hard wrapping can put "accept." or "step 3" at the start of a line.
fn is_one_sentence(line: &str, next: &str) -> bool {
    let first = next.split(' ').next().unwrap_or_default();
    let goes_on = first.starts_with(char::is_lowercase) || prose::words(first).any(words::is_verdict);
    line.ends_with(char::is_lowercase) && line.len() > 55 && goes_on && !first.ends_with(':')
}

/// A name in capitals, as in `Vec<Row>`, is no tag.
fn without_tags(html: &str) -> String {
    let text = |piece: &str| match piece.trim_prefix('/').split_once('>') {
        Some((tag, rest)) if tag.starts_with(char::is_lowercase) => rest.to_owned(),
        _ => format!("<{piece}"),
    };
    let mut pieces = html.split('<');
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(text)).collect()
}
