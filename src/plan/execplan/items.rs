//! Reads the checkboxes under Progress.

use jiff::civil::Date;

use super::{SectionKind, Sections, blocked};
use crate::text::outline::{BlockId, Mark, Outline};
use crate::text::{Span, date, lexicon, prose};

#[derive(Debug)]
pub struct Item {
    pub text: String,
    pub done: bool,
    /// The date with which it opens.
    stamp: Option<Date>,
    dates: Vec<Date>,
    /// The words by which it continues an earlier item.
    pub split_from: Option<String>,
    /// Open, and marked as blocked.
    pub is_blocked: bool,
    pub span: Span,
    pub(super) block: BlockId,
    /// Its text as masked prose.
    pub(super) prose: String,
}

impl Item {
    /// Its leading stamp, else the last date in its text that is not after `today`.
    pub fn date(&self, today: Date) -> Option<Date> {
        self.stamp.or_else(|| self.dates.iter().copied().rfind(|&day| day <= today))
    }

    /// The days on which it may have been worked on. In an open item's text, a date is a deadline.
    pub fn days_of_work(&self) -> impl Iterator<Item = Date> {
        let in_text = self.dates.iter().copied().filter(|_| self.done && self.stamp.is_none());
        self.stamp.into_iter().chain(in_text)
    }

    /// The last of them that is not after `today`.
    pub fn worked_on(&self, today: Date) -> Option<Date> {
        self.days_of_work().filter(|&day| day <= today).last()
    }
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Vec<Item> {
    let boxes = sections
        .ranges(SectionKind::Progress)
        .flatten()
        .filter_map(|id| Some((id, outline.checkbox(id)?.mark)));
    boxes.filter(|&(_, mark)| mark != Mark::Partial).map(|(id, mark)| item(outline, id, mark)).collect()
}

fn item(outline: &Outline<'_>, id: BlockId, mark: Mark) -> Item {
    let text = outline.paragraph_text(outline.own_blocks(id));
    let paragraphs = outline.own_blocks(id).flat_map(|block| outline.paragraphs(block..block + 1));
    let masked = paragraphs.map(|paragraph| outline.block_prose(paragraph)).collect::<Vec<_>>().join("\n");
    let span = outline.blocks[id + 1].span;
    let done = mark == Mark::Done;
    let opening = prose::from_first_word(date::without_stamp(&masked));
    let continuation =
        lexicon::Continuation.after(opening).map(|rest| &opening[..opening.len() - rest.len()]);
    Item {
        done,
        stamp: date::leading_date(prose::from_first_word(&masked)),
        dates: date::dates(&masked).map(|(_, day)| day).collect(),
        split_from: continuation.map(|words| prose::one_line(words.trim_end_matches(':'))),
        is_blocked: !done && blocked::is_blocked(&masked, outline.slice(span)),
        text,
        span,
        block: id,
        prose: masked,
    }
}
