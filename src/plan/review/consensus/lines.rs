//! Flattens a review's outline into lines that know where they stand.

use super::line::{Kind, Line, Place};
use super::{tables, words};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::prose;

pub(super) fn read(outline: &Outline<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (id, block) in outline.blocks.iter().enumerate() {
        let above = || outline.ancestors(id).map(|above| &outline.blocks[above].kind);
        let depth = above().filter(|kind| matches!(kind, BlockKind::Item { .. })).count();
        let first = lines.len();
        match &block.kind {
            BlockKind::Heading { level } if is_meant_as_heading(outline, id) => {
                lines.push(Line::new(outline.block_text(id), Kind::Heading(*level), depth));
            }
            BlockKind::Heading { .. } | BlockKind::Paragraph => lines.extend(paragraph(outline, id, depth)),
            BlockKind::Rule => lines.push(Line::new(String::new(), Kind::Rule, depth)),
            BlockKind::Code { .. } => lines.extend(outline.code_block(id).map(|(_, code)| {
                Line::new(format!("```\n{}\n```", code.trim_end().replace('\r', "")), Kind::Code, depth)
            })),
            BlockKind::Html => {
                let texts = outline.lines(id).map(|span| without_tags(outline.slice(span)));
                lines.extend(texts.map(|text| Line::new(text, Kind::Paragraph, depth)));
            }
            BlockKind::Table => lines.extend(tables::read(outline, id, depth + 1)),
            _ => {}
        }
        let is_comment = block.kind == BlockKind::Html && outline.raw(id).starts_with("<!--");
        if is_comment || above().any(|kind| *kind == BlockKind::Quote) {
            lines[first..].iter_mut().for_each(|line| line.is_quoted = true);
        }
    }
    lines
}

/// A rule right under a paragraph makes a heading of it.
fn is_meant_as_heading(outline: &Outline<'_>, id: BlockId) -> bool {
    let has_hashes = outline.source[..outline.blocks[id].span.start].trim_end_matches(' ').ends_with('#');
    let text = outline.raw(id);
    has_hashes || !(text.contains('\n') || text.ends_with('.') || text.len() > 100)
}

fn paragraph(outline: &Outline<'_>, id: BlockId, depth: usize) -> Vec<Line> {
    let is_item =
        |&item: &BlockId| item + 1 == id && matches!(outline.blocks[item].kind, BlockKind::Item { .. });
    let item = outline.blocks[id].parent.filter(is_item);
    let mut lines: Vec<Line> = Vec::new();
    for text in outline.lines(id).map(|span| outline.text(span)) {
        match lines.last_mut() {
            Some(last) if is_one_sentence(&last.text, &text) => last.text.extend([" ", &text]),
            _ => lines.push(Line::new(text, Kind::Paragraph, depth)),
        }
    }
    if let (Some(item), Some(first)) = (item, lines.first_mut()) {
        let marker = outline.raw(item).trim_start().split(['.', ')', ' ']).next();
        first.place = Place { kind: Kind::Item, depth, ordinal: marker.and_then(|it| it.parse().ok()) };
    }
    lines
}

/// Hard wrapping can put "accept." or "step 3" at the start of a line.
fn is_one_sentence(line: &str, next: &str) -> bool {
    let is_field = next.split(' ').next().is_some_and(|word| word.ends_with(':'));
    let is_unfinished = line.ends_with(char::is_lowercase) && line.len() > 55;
    let goes_on =
        next.starts_with(char::is_lowercase) || prose::words(next).next().is_some_and(words::is_verdict);
    is_unfinished && goes_on && !is_field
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
