//! Reads the boxes of a task plan: id, marks, and who can tick each.

use super::heading::{self, Kind, split_code};
use super::{Scope, Section, manual, sections, struck};
use crate::text::outline::{BlockId, BlockKind, Mark, Outline};
use crate::text::{Span, lexicon, prose};

#[derive(Debug, Default)]
pub struct Item {
    pub block: BlockId,
    /// The id as the plan writes it, such as `T001` or `1.2`.
    pub label: Option<String>,
    /// Its first paragraph.
    pub span: Span,
    /// That paragraph without the id and the marks.
    pub title: Span,
    /// What stands between the brackets. It may be empty.
    pub mark: Span,
    pub is_done: bool,
    /// Struck out or cancelled: it is not open, is never given to an agent, and is never ticked.
    pub is_struck: bool,
    pub is_optional: bool,
    /// Marked `[P]`.
    pub is_parallel: bool,
    /// Only a person can do it: a manual verification, opening a pull request, or putting the plan away.
    pub is_manual: bool,
    /// It is manual only because no runner may be given its command.
    pub has_unusable_check: bool,
    /// The box in which it is nested.
    pub parent: Option<usize>,
    pub section: usize,
}

impl Item {
    /// An open task whose box, if it has one, is never written to.
    pub(super) fn new(block: BlockId, span: Span, section: usize) -> Self {
        Self { block, span, title: span, mark: (span.start..span.start).into(), section, ..Self::default() }
    }

    /// Neither ticked nor struck out.
    pub fn is_open(&self) -> bool {
        !self.is_done && !self.is_struck
    }
}

/// With `progress`, only the boxes in those sections.
pub(super) fn read(outline: &Outline<'_>, sections: &[Section], progress: Option<&Scope>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (section, Section { blocks, .. }) in sections.iter().enumerate() {
        if progress.is_some_and(|scope| {
            !scope.iter().any(|range| range.start <= blocks.start + 1 && blocks.start < range.end)
        }) {
            continue;
        }
        let is_manual_section = is_for_a_person(sections, section);
        let is_struck_section = sections::lineage(sections, section)
            .any(|above| struck::reads_as_struck(&sections[above].heading.title));
        let mut lead_in = None;
        for id in blocks.clone() {
            let block = &outline.blocks[id];
            if block.kind == BlockKind::Paragraph && block.parent.is_none() {
                lead_in = lead_in_after(outline, id, lead_in);
            }
            let Some(checkbox) = outline.checkbox(id) else {
                continue;
            };
            let mut enclosing =
                std::iter::successors(items.len().checked_sub(1), |&index| items[index].parent);
            let parent = enclosing.find(|&index| outline.blocks[items[index].block].end > id);
            let span = outline.blocks[id + 1].span;
            let (label, title, is_parallel) = split_opening(outline.slice(span));
            let is_manual = is_manual_section
                || lead_in == Some(Kind::ManualCriteria)
                || parent.is_some_and(|parent| items[parent].is_manual)
                || manual::reads_as_manual(title, outline.raw(id));
            let is_struck = is_struck_section
                || parent.is_some_and(|parent| items[parent].is_struck)
                || struck::reads_as_struck(title);
            items.push(Item {
                block: id,
                label: label.map(str::to_owned),
                title: (span.end - title.len()..span.end).into(),
                span,
                mark: (checkbox.start..checkbox.end).into(),
                is_struck,
                is_done: checkbox.mark == Mark::Done,
                is_optional: checkbox.is_optional,
                is_parallel,
                is_manual,
                has_unusable_check: false,
                parent,
                section,
            });
        }
    }
    items
}

/// The lead-in that holds after a paragraph: its own, else the earlier one unless another label ends that.
pub(super) fn lead_in_after(
    outline: &Outline<'_>,
    paragraph: BlockId,
    earlier: Option<Kind>,
) -> Option<Kind> {
    let has_label = || outline.label(outline.blocks[paragraph].span).is_some();
    lead_in_kind(outline, paragraph).or(earlier.filter(|_| !has_label()))
}

/// The kind of checks that a line such as `**Manual**` introduces.
fn lead_in_kind(outline: &Outline<'_>, paragraph: BlockId) -> Option<Kind> {
    let line = outline.lines(paragraph).last()?;
    outline
        .label(line)
        .filter(|(_, value)| value.is_empty())
        .and_then(|_| heading::criteria_kind(outline.slice(line)))
}

pub(super) fn is_for_a_person(sections: &[Section], index: usize) -> bool {
    sections::lineage(sections, index).map(|index| &sections[index]).any(|section| {
        let title = &section.heading.title;
        section.level > 1
            && (heading::criteria_kind(title) == Some(Kind::ManualCriteria)
                || lexicon::AfterTheWork.opens(title))
    })
}

/// The id, the title, and whether a `[P]` stands between them.
fn split_opening(text: &str) -> (Option<&str>, &str, bool) {
    let unmarked = text.trim_start_matches(['*', '[']);
    let named = prose::after_phrase(unmarked, "task").map(str::trim_start);
    let id = split_code(unmarked).or_else(|| split_code(named?)).or_else(|| {
        // "3 tests pass" has no id, but "3. Tests", "3.1 Tests" and "Task 3" have.
        heading::split_number(named.unwrap_or(unmarked)).filter(|(number, rest)| {
            named.is_some()
                || rest.starts_with([')', ':'])
                || unmarked[..unmarked.len() - rest.len()].contains('.') && !number.ends_with('x')
        })
    });
    let (label, mut rest) = match id {
        Some((label, rest)) if rest.starts_with(['*', ']']) => {
            (Some(label), rest.trim_start_matches(['*', ']']))
        }
        Some((label, rest)) => (Some(label), rest),
        None => (None, text),
    };
    if label.is_some() {
        rest = rest
            .trim_start_matches([':', '：', '、', ')', '.'])
            .trim_start()
            .trim_start_matches(['-', '–', '—'])
            .trim_start();
    }
    let mut is_parallel = false;
    while let Some((tag, after)) = rest.strip_prefix('[').and_then(|inner| inner.split_once("] ")) {
        let is_story =
            tag.strip_prefix("US").is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
        if tag != "P" && !is_story {
            break;
        }
        is_parallel |= tag == "P";
        rest = after.trim_start();
    }
    (label, if rest.is_empty() { text } else { rest }, is_parallel)
}
