//! Decides whether an Outcomes section looks back on any work.

use std::ops::Range;

use super::{forecast, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{label, prose};

/// The section's first paragraph that is neither a placeholder nor a promise, nor the bare title of a list.
pub(super) fn opening(outline: &Outline<'_>, section: Range<BlockId>) -> Option<String> {
    let mut content = content(outline, section.clone());
    let Some(first) = content.next() else {
        return report_in_code(outline, section);
    };
    let is_bare_title = outline.blocks.get(first + 1).is_some_and(|next| next.kind == BlockKind::List)
        && outline.raw(first).is_ascii()
        && prose::words(outline.raw(first)).count() <= 2
        && !outline.raw(first).contains(['.', '!']);
    Some(outline.block_text(if is_bare_title { content.next().unwrap_or(first) } else { first }))
}

/// Code beside a placeholder is a form to fill in, but code alone is the report.
fn report_in_code(outline: &Outline<'_>, section: Range<BlockId>) -> Option<String> {
    if section.is_empty() || outline.paragraphs(section.clone()).next().is_some() {
        return None;
    }
    let (_, code) = outline.code_block(section.start)?;
    let lines: Vec<&str> = code.trim().lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    let is_blank =
        |line: &&str| template::is_blank_value(label::label(line).map_or(line, |it| &line[it.value_start..]));
    let text = lines.join(" ");
    let lower = text.to_lowercase();
    let is_filler = lines.iter().all(is_blank)
        || template::is_placeholder(&lower)
        || template::is_guidance(&lower)
        || forecast::is_forecast(&lower);
    (!is_filler).then_some(text)
}

fn content(outline: &Outline<'_>, section: Range<BlockId>) -> impl Iterator<Item = BlockId> {
    let mut follows_prompt = false;
    let mut is_under_hopes = false;
    let candidates = outline.siblings(section).filter(move |&id| {
        let block = &outline.blocks[id];
        if matches!(block.kind, BlockKind::Heading { .. }) {
            is_under_hopes = forecast::names_a_hope(&outline.block_prose(id));
        }
        let is_prompt = block.kind == BlockKind::Paragraph && is_prompt(outline, id);
        let is_prompted = std::mem::replace(&mut follows_prompt, is_prompt) && block.kind == BlockKind::List;
        !is_prompted && !is_under_hopes
    });
    let mut follows_blank = false;
    let texts = candidates
        .flat_map(|id| id..outline.blocks[id].end)
        .filter(|&id| matches!(outline.blocks[id].kind, BlockKind::Paragraph | BlockKind::Cell));
    texts.filter(move |&id| {
        let is_content = has_own_words(outline, id)
            && !forecast::is_forecast(&outline.block_prose(id).replace('_', " "))
            && !(follows_blank && names_next_steps(outline, id));
        follows_blank |= !is_content;
        is_content
    })
}

/// After "Outcome: not started", what remains is the whole plan.
fn names_next_steps(outline: &Outline<'_>, id: BlockId) -> bool {
    let label = outline.label(outline.blocks[id].span);
    label.is_some_and(|(name, _)| prose::has_any(&name, &["remains", "remaining", "next"]))
}

fn has_own_words(outline: &Outline<'_>, id: BlockId) -> bool {
    is_all_as_planned(outline, id)
        || ((!template::is_filler(outline, id) || is_interim_report(outline, id))
            && !template::is_blank_field(outline, id))
}

/// "No surprises" is a placeholder in a log, but here it is a result.
fn is_all_as_planned(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.raw(id);
    prose::opens_with(text, "no surprises") && !prose::has_any(text, &["yet", "so far"])
}

/// "In progress." and guidance about the section are placeholders, unless a result was written after them.
fn is_interim_report(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.block_prose(id);
    let words = prose::from_first_word(&text);
    (prose::opens_with(words, "in progress") && !forecast::is_forecast(&text))
        || (prose::opens_with(words, "this section") && prose::has_any(words, &["is now", "are now"]))
}

/// A list under "Pending. Record here:" or "Expected outcomes:" is part of that placeholder.
fn is_prompt(outline: &Outline<'_>, id: BlockId) -> bool {
    if !outline.raw(id).trim_end_matches('*').ends_with([':', '：']) {
        return false;
    }
    let text = outline.block_prose(id);
    (forecast::promises(&text) && forecast::is_forecast(&text))
        || ((prose::has_any(&text, &["pending", "tbd", "to be", "will", "should"])
            || text.contains("时记录"))
            && template::is_filler(outline, id))
}
