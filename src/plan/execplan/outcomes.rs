//! Reads Outcomes & Retrospective.

use std::ops::Range;

use serde::Serialize;

use super::{SectionKind, Sections, retrospective, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, lexicon, prose};

/// What the Outcomes & Retrospective section says.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Outcomes {
    /// Whether it holds more than a placeholder.
    pub filled: bool,
    /// Its opening statement.
    pub summary: Option<String>,
    /// What it says is left to do.
    pub gaps: Vec<String>,
    /// What it says was learned.
    pub lessons: Vec<String>,
}

#[derive(Clone, Copy)]
enum Topic {
    Gaps,
    Lessons,
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Outcomes {
    let ranges = || sections.ranges(SectionKind::Outcomes);
    let summary = ranges().find_map(|range| retrospective::opening(outline, range));
    let mut outcomes = Outcomes { filled: summary.is_some(), summary, ..Outcomes::default() };
    ranges().for_each(|range| outcomes.collect(outline, range));
    outcomes
}

impl Outcomes {
    /// Takes in the gaps and lessons: under a heading, after a lead-in, or after a label within a paragraph.
    fn collect(&mut self, outline: &Outline<'_>, blocks: Range<BlockId>) {
        let (mut of_heading, mut of_lead_in) = (None, None);
        for id in outline.siblings(blocks) {
            let block = &outline.blocks[id];
            match (&block.kind, of_lead_in.take().or(of_heading)) {
                (BlockKind::Heading { .. }, _) => of_heading = topic(outline.raw(id)),
                (BlockKind::Paragraph, inherited) => of_lead_in = self.add_paragraph(outline, id, inherited),
                (BlockKind::List, Some(topic)) => {
                    let text = |item: BlockId| outline.paragraph_text(item..outline.blocks[item].end);
                    outline.children(id).for_each(|item| self.add(topic, text(item)));
                }
                (BlockKind::List | BlockKind::Item { .. }, None) => self.collect(outline, id + 1..block.end),
                _ => {}
            }
        }
    }

    /// Returns the topic with which the paragraph leads into the next block.
    fn add_paragraph(
        &mut self,
        outline: &Outline<'_>,
        id: BlockId,
        inherited: Option<Topic>,
    ) -> Option<Topic> {
        let (Span { start, end }, text) = (outline.blocks[id].span, outline.block_prose(id));
        let sentences =
            Vec::from_iter(prose::sentences(&text).map(|it| Span::from(start + it.start..start + it.end)));
        let field = |sentence: &Span| {
            let written = outline.slice(*sentence).trim_start();
            let (name, value) = match outline.label((sentence.end - written.len()..end).into()) {
                Some((name, value)) if value.start <= sentence.end + 4 => (name, value),
                // A few words in bold, such as "**Lessons.**", are a title.
                _ if written.starts_with("**") && prose::words(written).count() <= 3 => {
                    (written.to_owned(), Span { start: sentence.end, end })
                }
                _ => return None,
            };
            Some((topic(&name)?, sentence.start, value.start))
        };
        let fields: Vec<(Topic, usize, usize)> = sentences.iter().filter_map(field).collect();
        let ends = fields.iter().skip(1).map(|&(_, label, _)| label).chain([end]);
        for (&(topic, _, value), end) in fields.iter().zip(ends) {
            self.add(
                topic,
                outline.text((value..end.max(value)).into()).trim_start_matches(['*', ' ']).to_owned(),
            );
        }
        match (fields.last(), inherited) {
            (Some(&(topic, _, value)), _) => {
                return prose::from_first_word(&outline.source[value..end]).is_empty().then_some(topic);
            }
            _ if text.trim_end().ends_with(':') => return topic(prose::last_sentence(&text)),
            (None, Some(topic)) => self.add(topic, outline.block_text(id)),
            _ => {
                let lessons =
                    sentences.into_iter().filter(|&it| lexicon::StatedLesson.is_in(outline.slice(it)));
                lessons.for_each(|sentence| self.add(Topic::Lessons, outline.text(sentence)));
            }
        }
        None
    }

    fn add(&mut self, topic: Topic, text: String) {
        if !lexicon::NoneAtAll.opens(prose::from_first_word(&text)) && !template::is_blank_value(&text) {
            match topic {
                Topic::Gaps => self.gaps.push(text),
                Topic::Lessons => self.lessons.push(text),
            }
        }
    }
}

fn topic(phrase: &str) -> Option<Topic> {
    let topics = [(lexicon::Remaining, Topic::Gaps), (lexicon::Lesson, Topic::Lessons)];
    let (_, topic) = topics.into_iter().find(|(words, _)| words.is_in(phrase))?;
    (!lexicon::Blank.opens(prose::from_first_word(phrase))).then_some(topic)
}
