//! Decides whether an Outcomes section looks back on any work.

use std::ops::Range;

use super::template;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::prose::Clause;
use crate::text::{label, lexicon, prose};

/// The section's first paragraph that is neither a placeholder nor a promise.
pub(super) fn opening(outline: &Outline<'_>, section: Range<BlockId>) -> Option<String> {
    // Code beside a placeholder is a form to fill in, but code alone is the report.
    if !section.is_empty() && outline.paragraphs(section.clone()).next().is_none() {
        return report_in_code(&outline.code_block(section.start)?.1);
    }
    let (mut follows_prompt, mut is_under_hopes) = (false, false);
    let candidates = outline.siblings(section).filter(|&id| {
        let kind = &outline.blocks[id].kind;
        if matches!(kind, BlockKind::Heading { .. }) {
            is_under_hopes = lexicon::Hope.is_in(outline.raw(id));
        }
        let is_prompt = *kind == BlockKind::Paragraph && is_prompt(outline, id);
        let is_prompted = std::mem::replace(&mut follows_prompt, is_prompt) && *kind == BlockKind::List;
        !is_prompted && !is_under_hopes
    });
    let mut texts = candidates
        .flat_map(|id| id..outline.blocks[id].end)
        .filter(|&id| matches!(outline.blocks[id].kind, BlockKind::Paragraph | BlockKind::Cell));
    let mut follows_blank = false;
    let first = texts.find(|&id| {
        // After "Outcome: not started", what remains is the whole plan.
        let names_the_rest =
            || outline.label(outline.blocks[id].span).is_some_and(|it| lexicon::Remaining.is_in(&it.0));
        !(std::mem::replace(&mut follows_blank, true) && names_the_rest()) && is_content(outline, id)
    });
    first.map(|id| outline.block_text(id))
}

fn report_in_code(code: &str) -> Option<String> {
    let lines: Vec<&str> = code.trim().lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    let is_blank =
        |line: &&str| template::is_blank_value(&line[label::label(line).map_or(0, |it| it.value_start)..]);
    Some(lines.join(" ")).filter(|text| !lines.iter().all(is_blank) && !template::is_filler_text(text))
}

fn is_content(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.block_prose(id);
    let first = prose::first_sentence(prose::from_first_word(&text));
    let leads_a_list = outline.blocks.get(id + 1).is_some_and(|next| next.kind == BlockKind::List);
    let is_a_title =
        leads_a_list && text.is_ascii() && prose::words(&text).count() <= 2 && !text.contains('.');
    if template::is_filler(outline, id) {
        // "In progress." is a placeholder only until a result is written after it.
        return lexicon::Interim.opens(first) && reports_a_result(&text);
    }
    let looks_ahead = lexicon::Unfinished.is_in(first) || lexicon::Hope.is_in(first);
    !is_a_title && !template::is_blank_field(outline, id) && (!looks_ahead || reports_a_result(&text))
}

/// A list under "Pending. Record here:" or "Expected outcomes:" is part of that placeholder.
fn is_prompt(outline: &Outline<'_>, id: BlockId) -> bool {
    let text = outline.block_prose(id);
    let looks_ahead = [lexicon::Hope, lexicon::Intent, lexicon::OrderToWrite];
    text.trim_end().ends_with([':', '：'])
        && looks_ahead.iter().any(|it| it.is_in(&text))
        && !reports_a_result(prose::first_clause(&text))
}

fn reports_a_result(text: &str) -> bool {
    let is_reported = |clause: Clause<'_>| {
        clause.is_asserted() && !clause.follows(lexicon::Relative, 6) && !lexicon::Intent.is_in(clause.before)
    };
    lexicon::Happened.clauses(text).any(is_reported)
}
