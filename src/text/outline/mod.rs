//! The one Markdown parse: a flat tree of blocks with byte spans, on which every reader works.

mod parse;
mod wrapper;

use std::ops::Range;

use super::{Span, label, path, source};
use crate::Result;

pub use wrapper::split as split_frontmatter;

/// An index into [`Outline::blocks`].
pub type BlockId = usize;

/// A parsed Markdown file.
#[derive(Debug, Default)]
pub struct Outline<'a> {
    /// The whole file. Every span points into it.
    pub source: &'a str,
    /// The YAML between the two `---` lines.
    pub frontmatter: Option<Span>,
    /// In document order; a block's descendants follow it directly.
    pub blocks: Vec<Block>,
    /// Code and comments, in document order.
    literals: Vec<Literal>,
}

#[derive(Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// For a heading, a paragraph or a cell: its text alone, without markers.
    pub span: Span,
    pub parent: Option<BlockId>,
    /// The first block that is no descendant of this one.
    pub end: BlockId,
    pub is_quoted: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BlockKind {
    Heading {
        level: u8,
    },
    /// Also the text of a tight list item, after its checkbox.
    Paragraph,
    List,
    Item {
        checkbox: Option<Checkbox>,
    },
    /// `pieces` are the spans of its content, without indentation.
    Code {
        language: Span,
        pieces: Vec<Span>,
    },
    Quote,
    Table,
    /// A table's first row is its header.
    Row,
    Cell,
    Html,
    Rule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Checkbox {
    /// Where the mark between the brackets starts.
    pub start: usize,
    pub end: usize,
    pub mark: Mark,
    /// Written `[ ]*`.
    pub is_optional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Open,
    Done,
    /// Any other sign, such as `[-]`, `[?]` or an emoji.
    Partial,
}

#[derive(Debug)]
struct Literal {
    span: Span,
    kind: LiteralKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum LiteralKind {
    CodeSpan,
    CodeBlock,
    Comment,
}

impl<'a> Outline<'a> {
    /// Fails only for blocks nested deeper than [`parse::MAX_DEPTH`].
    pub fn parse(source: &'a str) -> Result<Self> {
        let (frontmatter, body) = wrapper::split(source);
        let (blocks, literals) = parse::parse(source, body)?;
        Ok(Self { source, frontmatter, blocks, literals })
    }

    pub fn all(&self) -> Range<BlockId> {
        0..self.blocks.len()
    }

    /// The outermost blocks of a range.
    pub fn siblings(&self, range: Range<BlockId>) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(range.start), |&id| self.blocks.get(id).map(|block| block.end))
            .take_while(move |&id| id < range.end)
    }

    pub fn children(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        self.siblings(id + 1..self.blocks[id].end)
    }

    pub fn ancestors(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(self.blocks[id].parent, |&id| self.blocks[id].parent)
    }

    /// The document's own headings with their levels: not those inside a list or a quote.
    pub fn headings(&self) -> impl Iterator<Item = (BlockId, u8)> {
        self.siblings(self.all()).filter_map(|id| Some((id, self.heading_level(id)?)))
    }

    pub fn heading_level(&self, id: BlockId) -> Option<u8> {
        match self.blocks[id] {
            Block { kind: BlockKind::Heading { level }, parent: None, .. } => Some(level),
            _ => None,
        }
    }

    /// The blocks under a heading, its subsections included.
    pub fn section(&self, heading: BlockId) -> Range<BlockId> {
        let level = self.heading_level(heading);
        let closes = |&id: &BlockId| self.heading_level(id).is_some_and(|other| Some(other) <= level);
        heading + 1..self.siblings(heading + 1..self.blocks.len()).find(closes).unwrap_or(self.blocks.len())
    }

    /// The text of the first level-one heading.
    pub fn title(&self) -> Option<String> {
        self.headings().find(|&(_, level)| level == 1).map(|(id, _)| self.block_text(id))
    }

    pub fn paragraphs(&self, range: Range<BlockId>) -> impl Iterator<Item = BlockId> {
        range.filter(|&id| self.blocks[id].kind == BlockKind::Paragraph)
    }

    pub fn checkbox(&self, id: BlockId) -> Option<Checkbox> {
        match self.blocks[id].kind {
            BlockKind::Item { checkbox } => checkbox,
            _ => None,
        }
    }

    /// The blocks of a list item that belong to no checkbox nested in it.
    pub fn own_blocks(&self, item: BlockId) -> impl Iterator<Item = BlockId> {
        let end = self.blocks[item].end;
        let mut next = item + 1;
        std::iter::from_fn(move || {
            while next < end && self.checkbox(next).is_some() {
                next = self.blocks[next].end;
            }
            next += 1;
            (next <= end).then_some(next - 1)
        })
    }

    /// The source that a range of blocks covers.
    pub fn span_of(&self, range: Range<BlockId>) -> Span {
        let start = self.blocks.get(range.start).map_or(self.source.len(), |block| block.span.start);
        (start..self.siblings(range).last().map_or(start, |last| self.blocks[last].span.end)).into()
    }

    pub fn slice(&self, span: Span) -> &'a str {
        &self.source[span]
    }

    /// The Markdown of a block as written.
    pub fn raw(&self, id: BlockId) -> &'a str {
        self.slice(self.blocks[id].span)
    }

    /// The lines of a paragraph, without indentation or quote marks.
    pub fn lines(&self, id: BlockId) -> impl Iterator<Item = Span> {
        let block = &self.blocks[id];
        self.lines_in(block.span).map(move |line| {
            let marks: &[char] = if block.is_quoted { &[' ', '\t', '>'] } else { &[] };
            let text = self.slice(line).trim_start_matches(marks);
            source::trim(self.source, (line.end - text.len()..line.end).into())
        })
    }

    fn lines_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let (first, mut start) = (span.start, span.start);
        let ends = memchr::memchr_iter(b'\n', self.slice(span).as_bytes());
        let lines = ends.map(move |at| first + at + 1).chain([span.end]);
        lines
            .map(move |end| Span::from(std::mem::replace(&mut start, end)..end))
            .filter(|line| !line.is_empty())
    }

    /// The Markdown of a heading, paragraph or cell, with wrapped lines joined by a space.
    pub fn block_text(&self, id: BlockId) -> String {
        self.joined(self.lines(id), self.blocks[id].span.iter().len())
    }

    /// The Markdown of the paragraphs among `blocks`, joined by spaces.
    pub fn paragraph_text(&self, blocks: impl Iterator<Item = BlockId>) -> String {
        let paragraphs = blocks.filter(|&id| self.blocks[id].kind == BlockKind::Paragraph);
        let mut paragraphs = paragraphs.peekable();
        let length = paragraphs.peek().map_or(0, |&id| self.blocks[id].span.iter().len());
        self.joined(paragraphs.flat_map(|id| self.lines(id)), length)
    }

    /// The Markdown in any span, with its lines joined by a space.
    pub fn text(&self, span: Span) -> String {
        self.joined(self.lines_in(span).map(|line| source::trim(self.source, line)), span.iter().len())
    }

    fn joined(&self, lines: impl Iterator<Item = Span>, capacity: usize) -> String {
        let mut text = String::with_capacity(capacity);
        for line in lines.filter(|line| !line.is_empty()) {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.slice(line));
        }
        if has_no_break_space(&text) { text.replace('\u{a0}', " ") } else { text }
    }

    /// A span's own words, for matching: ASCII in lower case, code as backticks, and comments and `*`
    /// as spaces. Offsets into it are offsets into the span.
    pub fn prose(&self, span: Span) -> String {
        let plain = |byte: u8| if byte == b'*' { b' ' } else { byte.to_ascii_lowercase() };
        let mut bytes: Vec<u8> = self.slice(span).bytes().map(plain).collect();
        for literal in self.literals_in(span) {
            let within =
                literal.span.start.max(span.start) - span.start..literal.span.end.min(span.end) - span.start;
            bytes[within].fill(if literal.kind == LiteralKind::Comment { b' ' } else { b'`' });
        }
        let prose = String::from_utf8(bytes).expect("only whole characters were replaced");
        if has_no_break_space(&prose) { prose.replace('\u{a0}', "  ") } else { prose }
    }

    pub fn block_prose(&self, id: BlockId) -> String {
        self.prose(self.blocks[id].span)
    }

    /// The label with which a span opens, and the span of its value.
    pub fn label(&self, span: Span) -> Option<(String, Span)> {
        let label = label::label(self.slice(span))?;
        Some((label.name, (span.start + label.value_start..span.end).into()))
    }

    /// The contents of the inline code in a span.
    pub fn code_spans(&self, span: Span) -> impl Iterator<Item = Span> {
        let all =
            self.literals_in(span).filter(|literal| literal.kind == LiteralKind::CodeSpan).map(|literal| {
                let code = self.slice(literal.span);
                let ticks = (code.len() - code.trim_start_matches('`').len()).min(code.len() / 2);
                source::trim(self.source, (literal.span.start + ticks..literal.span.end - ticks).into())
            });
        // A span may end between a code mark and the first word after it.
        all.take_while(move |code| code.start <= span.end)
    }

    pub fn has_code(&self, span: Span) -> bool {
        self.literals_in(span).any(|literal| literal.kind != LiteralKind::Comment)
    }

    /// The HTML comments of the whole file.
    pub fn comments(&self) -> impl Iterator<Item = Span> {
        self.literals
            .iter()
            .filter(|literal| literal.kind == LiteralKind::Comment)
            .map(|literal| literal.span)
    }

    /// The language and content of a code block.
    pub fn code_block(&self, id: BlockId) -> Option<(&'a str, String)> {
        let BlockKind::Code { language, pieces } = &self.blocks[id].kind else {
            return None;
        };
        Some((self.slice(*language), pieces.iter().map(|piece| self.slice(*piece)).collect()))
    }

    /// The paths that a span names, in code marks or bare, in order and with their offsets.
    pub fn paths(&self, span: Span) -> Vec<(usize, &'a str)> {
        let in_code =
            self.code_spans(span).filter_map(|code| Some((code.start, path::as_path(self.slice(code))?)));
        let mut paths: Vec<_> = in_code.collect();
        let mut start = span.start;
        let literals = self.literals_in(span).map(|literal| literal.span);
        for literal in literals.chain(std::iter::once((span.end..span.end).into())) {
            let between = self.slice((start.min(literal.start)..literal.start).into());
            paths.extend(path::bare_paths(between).map(|(offset, path)| (start + offset, path)));
            start = literal.end;
        }
        paths.sort_unstable();
        paths
    }

    fn literals_in(&self, span: Span) -> impl Iterator<Item = &Literal> {
        let first = self.literals.partition_point(|literal| literal.span.end <= span.start);
        self.literals[first..].iter().take_while(move |literal| literal.span.start < span.end)
    }
}

fn has_no_break_space(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(0xc2, bytes).any(|lead| bytes[lead + 1] == 0xa0)
}

#[cfg(test)]
mod tests;
