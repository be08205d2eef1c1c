//! Cuts a file of notes into entries: a list item, a table row or a paragraph each.

use super::entry::{Entry, Shape};
use super::{Notes, inventories, questions};
use crate::plan::review::{append, citations};
use crate::text::outline::{BlockId, BlockKind, Mark, Outline};
use crate::text::{lexicon, prose};

/// A lead-in such as "**Callers:**" ranks below every heading.
const LEAD_IN: u8 = 7;
/// A rule right under a paragraph makes a heading of it, and each entry carries its headings.
const LONGEST_HEADING: usize = 150;

struct Reader<'o> {
    outline: &'o Outline<'o>,
    is_reply: bool,
    headings: Vec<(u8, String)>,
    entries: Vec<Entry>,
}

pub(super) fn read(notes: &Notes<'_>) -> Vec<Entry> {
    let outline = &notes.outline;
    let mut reader = Reader { outline, is_reply: notes.is_reply, headings: Vec::new(), entries: Vec::new() };
    // A heading that asks a question takes the text under it along.
    let mut question_level = None;
    for id in outline.siblings(outline.all()) {
        let level = outline.heading_level(id);
        question_level = question_level.filter(|&own| level.is_none_or(|level| level > own));
        match (level, reader.entries.last_mut()) {
            (_, Some(question)) if question_level.is_some() => {
                append(&mut question.text, &whole_text(outline, id))
            }
            (Some(1), _) if id == 0 && !questions::is_their_heading(outline.raw(id)) => {}
            (Some(level), _) => {
                let text = outline.block_text(id);
                reader.headings.retain(|&(above, _)| above < level);
                if reader.is_among_questions()
                    && (text.contains('?') || questions::without_label(&text) != text)
                {
                    question_level = Some(level);
                    reader.add(text, Shape::Item);
                } else {
                    reader.enter(level, &text);
                }
            }
            (None, _) if is_lead_in(outline, id) => {
                reader.headings.pop_if(|(level, _)| *level == LEAD_IN);
                reader.enter(LEAD_IN, &outline.block_text(id));
            }
            (None, _) => reader.block(id),
        }
    }
    reader.entries
}

impl Reader<'_> {
    fn enter(&mut self, level: u8, text: &str) {
        self.headings.push((level, topic_name(&prose::shorten(text, LONGEST_HEADING))));
        // Topics are merged, so a heading that names code or gives a count is a finding too.
        let has_count =
            text.split([' ', '(']).skip(1).any(|word| word.trim_end_matches(')').parse::<u32>().is_ok());
        if text.contains('`')
            || citations(text).next().is_some()
            || has_count
            || text.len() > LONGEST_HEADING
            || level == LEAD_IN && text.starts_with(|it: char| it.is_ascii_digit())
        {
            self.add(text.to_owned(), Shape::Heading);
        }
    }

    fn block(&mut self, id: BlockId) {
        let outline = self.outline;
        match outline.blocks[id].kind {
            BlockKind::List => outline.children(id).for_each(|item| self.item(item)),
            BlockKind::Table => self.table(id),
            BlockKind::Code { .. } => self.add(whole_text(outline, id), Shape::Code),
            BlockKind::Quote => outline.children(id).for_each(|child| self.block(child)),
            BlockKind::Html if citations(outline.raw(id)).next().is_none() => return,
            BlockKind::Paragraph => return self.paragraph(id),
            _ => self.add(whole_text(outline, id), Shape::Paragraph),
        }
        self.headings.pop_if(|(level, _)| *level == LEAD_IN);
    }

    /// Questions may stand on a line each, with no list around them.
    fn paragraph(&mut self, id: BlockId) {
        let mut texts: Vec<String> = Vec::new();
        for line in self.outline.lines(id).map(|span| self.outline.text(span)) {
            let is_new = |last: &str| {
                questions::without_label(&line) != line || last.ends_with('?') && line.ends_with('?')
            };
            match texts.last_mut().filter(|last| !is_new(last)) {
                Some(last) => last.extend([" ", &line]),
                None => texts.push(line),
            }
        }
        texts.into_iter().for_each(|text| self.add(text, Shape::Paragraph));
    }

    /// An item is one entry, unless its first line only heads questions or a list of files.
    fn item(&mut self, item: BlockId) {
        let outline = self.outline;
        let is_list = |&id: &BlockId| outline.blocks[id].kind == BlockKind::List;
        let nested: Vec<BlockId> =
            outline.children(item).filter(is_list).flat_map(|list| outline.children(list)).collect();
        let own: Vec<String> =
            outline.children(item).filter(|id| !is_list(id)).map(|id| whole_text(outline, id)).collect();
        let own = own.join(" ");
        let asks = |text: &str| text.trim_end_matches('*').ends_with('?');
        let is_name = own.len() < 60 && !own.contains(['?', '.']) && citations(&own).next().is_none();
        let heads_a_list = questions::is_their_heading(&own)
            || inventories::is_their_heading(&own)
            || self.is_among_questions() && nested.iter().all(|&id| asks(outline.raw(id).trim_end()))
            || self.headings.last().is_some_and(|(_, heading)| inventories::is_their_heading(heading));
        if !nested.is_empty() && is_name && heads_a_list {
            self.enter(LEAD_IN + 1, &own);
            nested.into_iter().for_each(|id| self.item(id));
            self.headings.pop();
            return;
        }
        let is_ticked = outline.checkbox(item).is_some_and(|checkbox| checkbox.mark == Mark::Done);
        let shape = if is_ticked { Shape::TickedItem } else { Shape::Item };
        let is_question = self.is_among_questions() || own.contains('?');
        let (mut text, mut asked) = (own, Vec::new());
        for child in nested.into_iter().map(|id| whole_text(outline, id)) {
            if asks(&child) && !is_question { asked.push(child) } else { append(&mut text, &child) }
        }
        std::iter::once(text).chain(asked).for_each(|text| self.add(text, shape));
    }

    fn table(&mut self, id: BlockId) {
        let outline = self.outline;
        let cells = |row| outline.children(row).map(|cell| outline.block_text(cell)).collect::<Vec<_>>();
        let names = cells(id + 1);
        for row in outline.children(id).skip(1) {
            // A number means nothing without its column's name.
            let named =
                cells(row).into_iter().zip(&names).filter_map(|(cell, name)| match cell.parse::<u32>() {
                    Ok(_) => {
                        name.contains(char::is_alphabetic).then(|| format!("{cell} {}", name.to_lowercase()))
                    }
                    Err(_) => Some(cell).filter(|cell| !cell.is_empty()),
                });
            self.add(named.collect::<Vec<_>>().join(" — "), Shape::Item);
        }
    }

    fn is_among_questions(&self) -> bool {
        self.headings.iter().any(|(_, heading)| questions::is_their_heading(heading))
    }

    fn add(&mut self, text: String, shape: Shape) {
        let headings = self.headings.iter().rev().map(|(_, name)| name.clone()).collect();
        self.entries.push(Entry { text, shape, headings, is_reply: self.is_reply });
    }
}

fn whole_text(outline: &Outline<'_>, id: BlockId) -> String {
    let mut text = String::new();
    for leaf in (id..outline.blocks[id].end).filter(|&id| outline.blocks[id].end == id + 1) {
        match outline.code_block(leaf) {
            Some((_, code)) => append(&mut text, &format!("`` {} ``", prose::one_line(&code))),
            None if outline.blocks[leaf].kind == BlockKind::Rule => {}
            None => append(&mut text, &outline.block_text(leaf)),
        }
    }
    text
}

fn is_lead_in(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.raw(id);
    let is_label = || outline.label(outline.blocks[id].span).is_some_and(|(_, value)| value.is_empty());
    outline.blocks[id].kind == BlockKind::Paragraph
        && text.len() < 80
        && prose::first_sentence(text) == text
        && !text.contains('?')
        && (is_label() || text.ends_with(':') && inventories::is_their_heading(text))
}

/// `[Codex: Edge cases]` is about edge cases.
fn topic_name(heading: &str) -> String {
    let name = heading.trim_matches(['[', ']', '*', ':', ' ']);
    let name = lexicon::AgentName.after(name).and_then(|it| it.strip_prefix([':', ']'])).unwrap_or(name);
    name.replace(['[', ']'], "").trim().to_owned()
}
