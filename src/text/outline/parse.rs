//! Builds the outline's blocks from the CommonMark parser's events.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Block, BlockId, BlockKind, Checkbox, Literal, LiteralKind, Mark};
use crate::text::{Span, source};
use crate::{Error, ErrorCode, Result};

/// How deeply blocks may nest. A list and its item are two levels.
pub const MAX_DEPTH: usize = 128;

pub(super) fn parse(text: &str, body: Span) -> Result<(Vec<Block>, Vec<Literal>)> {
    // Real plans have about one block and one piece of code in every hundred bytes.
    let expected = body.iter().len() / 100;
    let mut tree = Tree {
        text,
        blocks: Vec::with_capacity(expected),
        literals: Vec::with_capacity(expected),
        open: Vec::new(),
    };
    // Pasted text has no-break spaces after its `#` and `-`. Two spaces fill the same bytes, but
    // before a box they would indent the item past its children; a span never starts within a character.
    let markdown = &text[body];
    let spaced = super::has_no_break_space(markdown)
        .then(|| markdown.replace("\u{a0}[", " ,[").replace('\u{a0}', "  "));
    for (event, range) in
        Parser::new_ext(spaced.as_deref().unwrap_or(markdown), Options::ENABLE_TABLES).into_offset_iter()
    {
        let span = Span::from(
            text.ceil_char_boundary(body.start + range.start)
                ..text.ceil_char_boundary(body.start + range.end),
        );
        match event {
            Event::Start(tag) => match block_kind(&tag, text, &span) {
                Some(kind) => tree.open(kind, span)?,
                None => tree.inline(span)?,
            },
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
            | Event::Html(_)
            | Event::SoftBreak
            | Event::HardBreak => {}
            Event::End(TagEnd::Item) => {
                tree.close_tight_paragraph();
                tree.close();
            }
            Event::End(_) => tree.close(),
            Event::Rule => {
                tree.open(BlockKind::Rule, span)?;
                tree.close();
            }
            Event::Code(_) => {
                tree.literals.push(Literal { span, kind: LiteralKind::CodeSpan });
                tree.inline(span)?;
            }
            Event::InlineHtml(_) => {
                tree.note_comments(span);
                tree.inline(span)?;
            }
            _ => tree.inline(span)?,
        }
    }
    Ok((tree.blocks, tree.literals))
}

fn block_kind(tag: &Tag<'_>, text: &str, span: &Span) -> Option<BlockKind> {
    Some(match tag {
        Tag::Paragraph => BlockKind::Paragraph,
        Tag::Heading { level, .. } => BlockKind::Heading { level: *level as u8 },
        Tag::BlockQuote(_) => BlockKind::Quote,
        Tag::CodeBlock(kind) => {
            let language = match kind {
                CodeBlockKind::Fenced(_) => fence_language(text, span),
                CodeBlockKind::Indented => (span.start..span.start).into(),
            };
            BlockKind::Code { language, pieces: Vec::new() }
        }
        Tag::HtmlBlock => BlockKind::Html,
        Tag::List(_) => BlockKind::List,
        Tag::Item => BlockKind::Item { checkbox: None },
        Tag::Table(_) => BlockKind::Table,
        Tag::TableHead | Tag::TableRow => BlockKind::Row,
        Tag::TableCell => BlockKind::Cell,
        _ => return None,
    })
}

fn fence_language(text: &str, fence: &Span) -> Span {
    let info = text[*fence].trim_start_matches(['`', '~', ' ', '\t']);
    let start = fence.end - info.len();
    (start..start + info.find(|letter: char| letter.is_whitespace() || letter == ',').unwrap_or(info.len()))
        .into()
}

struct Tree<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    literals: Vec<Literal>,
    open: Vec<Open>,
}

struct Open {
    id: BlockId,
    /// The parser gives a tight item's text no paragraph; the outline does.
    is_implied: bool,
    content: Option<Span>,
}

impl Tree<'_> {
    fn open(&mut self, kind: BlockKind, span: Span) -> Result<()> {
        self.close_tight_paragraph();
        if self.open.len() >= MAX_DEPTH {
            return Err(Error::new(
                ErrorCode::TooLarge,
                format!("blocks are nested more than {MAX_DEPTH} deep"),
            )
            .at_line(source::line_of(self.text, span.start))
            .hint("Flatten the lists or quotes here."));
        }
        match kind {
            BlockKind::Code { .. } => self.literals.push(Literal { span, kind: LiteralKind::CodeBlock }),
            BlockKind::Html => self.note_comments(span),
            _ => {}
        }
        let parent = self.open.last().map(|open| open.id);
        let is_quoted = kind == BlockKind::Quote || parent.is_some_and(|id| self.blocks[id].is_quoted);
        self.open.push(Open { id: self.blocks.len(), is_implied: false, content: None });
        self.blocks.push(Block { kind, span, parent, end: 0, is_quoted });
        Ok(())
    }

    fn inline(&mut self, span: Span) -> Result<()> {
        let Some(id) = self.open.last().map(|open| open.id) else {
            return Ok(());
        };
        let is_implied = match &mut self.blocks[id].kind {
            BlockKind::Code { pieces, .. } => {
                match pieces.last_mut().filter(|last| last.end == span.start) {
                    Some(last) => last.end = span.end,
                    None => pieces.push(span),
                }
                return Ok(());
            }
            kind => matches!(kind, BlockKind::Item { .. }),
        };
        if is_implied {
            self.open(BlockKind::Paragraph, span)?;
        }
        if let Some(open) = self.open.last_mut() {
            open.is_implied |= is_implied;
            // The event for an escaped character starts after its backslash.
            let start = || span.start - usize::from(self.text[..span.start].ends_with('\\'));
            let content = open.content.get_or_insert_with(|| (start()..span.end).into());
            content.end = content.end.max(span.end);
        }
        Ok(())
    }

    fn close_tight_paragraph(&mut self) {
        if self.open.last().is_some_and(|open| open.is_implied) {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(Open { id, content, .. }) = self.open.pop() else {
            return;
        };
        let end = self.blocks.len();
        let block = &mut self.blocks[id];
        block.end = end;
        if matches!(block.kind, BlockKind::Paragraph | BlockKind::Heading { .. } | BlockKind::Cell) {
            block.span = content.unwrap_or((block.span.start..block.span.start).into());
            self.take_checkbox(id);
        }
    }

    /// Moves a box from the start of an item's first text to the item.
    fn take_checkbox(&mut self, id: BlockId) {
        let Block { span, parent, kind, .. } = &self.blocks[id];
        let Some(item) =
            parent.filter(|&item| item + 1 == id && matches!(self.blocks[item].kind, BlockKind::Item { .. }))
        else {
            return;
        };
        if *kind != BlockKind::Paragraph && self.text[self.blocks[item].span.start..span.start].contains('#')
        {
            return;
        }
        let Some((mark, rest)) = split_checkbox(&self.text[*span]) else {
            return;
        };
        let after_star = rest.strip_prefix("\\*").or_else(|| rest.strip_prefix('*'));
        let text = after_star.unwrap_or(rest);
        if !text.is_empty() && !text.starts_with(char::is_whitespace) {
            return;
        }
        let checkbox = Checkbox {
            start: span.start + 1,
            end: span.end - rest.len() - 1,
            mark,
            is_optional: after_star.is_some(),
        };
        self.blocks[id].span.start = span.end - text.trim_start().len();
        self.blocks[id].kind = BlockKind::Paragraph;
        self.blocks[item].kind = BlockKind::Item { checkbox: Some(checkbox) };
    }

    fn note_comments(&mut self, html: Span) {
        let mut offset = html.start;
        while let Some(found) = self.text[offset..html.end].find("<!--") {
            let start = offset + found;
            offset = self.text[start..html.end].find("-->").map_or(html.end, |length| start + length + 3);
            self.literals.push(Literal { span: (start..offset).into(), kind: LiteralKind::Comment });
        }
    }
}

/// A capital, a digit or a word in brackets is a tag or a footnote: `[P]`, `[1]`, `[API]`.
fn split_checkbox(text: &str) -> Option<(Mark, &str)> {
    const LONGEST_EMOJI: usize = 16;
    let (inside, rest) = text.strip_prefix('[')?.split_once(']')?;
    let mark = match inside.trim().trim_end_matches('\u{fe0f}') {
        "" => Mark::Open,
        "x" | "X" | "✓" | "✔" | "✅" | "☑" => Mark::Done,
        sign if sign.len() == 1
            && !sign.contains(|it: char| it.is_ascii_uppercase() || it.is_ascii_digit()) =>
        {
            Mark::Partial
        }
        sign if sign.len() <= LONGEST_EMOJI
            && !sign.contains(|it: char| it.is_ascii() || it.is_alphanumeric()) =>
        {
            Mark::Partial
        }
        _ => return None,
    };
    (!inside.contains('\n')).then_some((mark, rest))
}
