//! Cuts a file of notes into entries: a list item, a table row or a paragraph each.

use super::entry::{Entry, Shape};
use super::{Notes, questions};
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
    for id in outline.siblings(outline.all()) {
        match outline.heading_level(id).or(is_lead_in(outline, id).then_some(LEAD_IN)) {
            Some(1) if id == 0 && !questions::is_their_heading(outline.raw(id)) => {}
            Some(level) => reader.enter(level, outline.block_text(id)),
            None => reader.block(id),
        }
    }
    reader.entries
}

impl Reader<'_> {
    fn enter(&mut self, level: u8, text: String) {
        self.headings.retain(|&(above, _)| above < level);
        self.headings.push((level, topic_name(&prose::shorten(&text, LONGEST_HEADING))));
        // Topics are merged, so a heading that asks, names code or gives a count is a finding too.
        let has_a_count = prose::words(&text).skip(1).any(|word| word.parse::<u32>().is_ok());
        let asks = text.contains('?') && self.headings.iter().any(|it| questions::is_their_heading(&it.1));
        if asks || text.contains('`') || has_a_count || text.len() > LONGEST_HEADING {
            self.add(text, Shape::Heading);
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
            // Questions may stand on a line each, with no list around them.
            BlockKind::Paragraph if outline.lines(id).all(|line| outline.slice(line).ends_with('?')) => {
                outline.lines(id).for_each(|line| self.add(outline.text(line), Shape::Paragraph));
            }
            _ => return self.add(whole_text(outline, id), Shape::Paragraph),
        }
        self.headings.pop_if(|(level, _)| *level == LEAD_IN);
    }

    /// An item is one entry, with all that is nested in it but questions.
    fn item(&mut self, item: BlockId) {
        let outline = self.outline;
        let nested = |id: BlockId| match outline.blocks[id].kind {
            BlockKind::List => Vec::from_iter(outline.children(id)),
            _ => vec![id],
        };
        let parts = outline.children(item).flat_map(nested).map(|id| whole_text(outline, id));
        let mut texts: Vec<String> = Vec::new();
        for part in parts {
            let asks = |text: &str| text.trim_end_matches('*').ends_with('?');
            match texts.first_mut().filter(|own| own.contains('?') || !asks(&part)) {
                Some(own) => append(own, &part),
                None => texts.push(part),
            }
        }
        let is_ticked = outline.checkbox(item).is_some_and(|checkbox| checkbox.mark == Mark::Done);
        texts
            .into_iter()
            .for_each(|text| self.add(text, if is_ticked { Shape::TickedItem } else { Shape::Item }));
    }

    fn table(&mut self, id: BlockId) {
        let outline = self.outline;
        let cells = |row| outline.children(row).map(|cell| outline.block_text(cell)).collect::<Vec<_>>();
        let names = cells(id + 1);
        for row in outline.children(id).skip(1) {
            // A number means nothing without its column's name.
            let named = cells(row).into_iter().zip(&names).map(|(cell, name)| match cell.parse::<u32>() {
                Ok(_) => format!("{cell} {}", name.to_lowercase()),
                Err(_) => cell,
            });
            self.add(Vec::from_iter(named.filter(|it| !it.is_empty())).join(" — "), Shape::Item);
        }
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
    let block = &outline.blocks[id];
    let is_a_label = outline.label(block.span).is_some_and(|(_, value)| value.is_empty());
    block.kind == BlockKind::Paragraph && is_a_label && !outline.raw(id).contains('?')
}

/// `[Codex: Edge cases]` is about edge cases.
fn topic_name(heading: &str) -> String {
    let name = heading.trim_matches(['[', ']', '*', ':', ' ']);
    let name = lexicon::AgentName.after(name).and_then(|it| it.strip_prefix([':', ']'])).unwrap_or(name);
    name.replace(['[', ']'], "").trim().to_owned()
}
