//! What a plan says about itself: its identity, and whether it was given up.

use schemars::JsonSchema;
use serde::Serialize;

use super::{SectionKind, Sections};
use crate::plan::frontmatter::Frontmatter;
use crate::text::outline::{Block, BlockId, Outline};
use crate::text::{date, path, prose};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Identity {
    pub path: String,
    pub number: Option<u64>,
    pub slug: String,
    pub title: Option<String>,
    pub intention_id: Option<String>,
}

const GIVEN_UP: [&str; 7] =
    ["abandoned", "superseded", "cancelled", "canceled", "withdrawn", "obsolete", "dropped"];

pub(super) fn identity(plan_path: &str, outline: &Outline<'_>, frontmatter: &Frontmatter) -> Identity {
    let (number, slug) = number_and_slug(path::stem(plan_path));
    let header_intention = || {
        let value = header_paragraphs(outline).flat_map(|id| values(outline, id, "intention")).next()?;
        Some(value.split_whitespace().next()?.trim_matches(['`', '*']).to_owned())
    };
    Identity {
        path: plan_path.to_owned(),
        number,
        slug: slug.to_owned(),
        title: outline.title().or_else(|| frontmatter.title.clone()),
        intention_id: frontmatter.intention.clone().filter(|id| !id.is_empty()).or_else(header_intention),
    }
}

fn number_and_slug(stem: &str) -> (Option<u64>, &str) {
    let rest = stem.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &stem[..stem.len() - rest.len()];
    let is_date = date::leading_date(&stem.replace('_', "-")).is_some()
        || (digits.len() >= 8
            && digits.starts_with("20")
            && digits[..8].parse::<jiff::civil::Date>().is_ok());
    let slug = rest.trim_start_matches(['-', '_', '.', ' ']);
    match digits.parse() {
        Ok(number) if !is_date && (rest.is_empty() || slug != rest) => {
            (Some(number), if slug.is_empty() { stem } else { slug })
        }
        _ => (None, stem),
    }
}

/// The paragraphs above the first section.
fn header_paragraphs(outline: &Outline<'_>) -> impl Iterator<Item = BlockId> {
    let end = outline.headings().enumerate().find(|(index, (_, level))| *level > 1 || *index > 0);
    outline.paragraphs(0..end.map_or(outline.blocks.len(), |(_, (id, _))| id))
}

/// The values of a paragraph's lines that carry this label.
fn values<'a>(outline: &Outline<'a>, paragraph: BlockId, name: &str) -> impl Iterator<Item = &'a str> {
    let labelled = outline.lines(paragraph).filter_map(|line| outline.label(line));
    labelled.filter(move |(label, _)| label == name).map(|(_, value)| outline.slice(value))
}

pub(super) fn declares_abandoned(
    outline: &Outline<'_>,
    sections: &Sections,
    frontmatter: &Frontmatter,
) -> bool {
    let is_notice = |id: BlockId| {
        let text = prose::from_first_word(outline.raw(id));
        let after = |text, phrases: &[&str]| phrases.iter().find_map(|it| prose::after_phrase(text, it));
        let predicate = after(text, &["this plan ", "this execplan "])
            .and_then(|rest| after(rest, &["is now ", "is ", "was ", "has been "]));
        values(outline, id, "status").any(gives_up)
            || is_stamped_as_given_up(text, &outline.blocks[id])
            || predicate.is_some_and(gives_up)
    };
    let purpose_opening =
        sections.ranges(SectionKind::Purpose).flat_map(|range| outline.paragraphs(range)).next();
    let status_section =
        outline.headings().find(|&(id, level)| level <= 2 && outline.raw(id).eq_ignore_ascii_case("status"));
    let title_label = outline.title().and_then(|title| Some(title.split_once([':', ']', ')'])?.0.to_owned()));
    frontmatter.status.as_deref().is_some_and(gives_up)
        || frontmatter.superseded_by.as_deref().is_some_and(names_a_successor)
        || header_paragraphs(outline).chain(purpose_opening).any(is_notice)
        || status_section
            .and_then(|(id, _)| outline.paragraphs(outline.section(id)).next())
            .is_some_and(|id| gives_up(outline.raw(id)))
        || title_label.is_some_and(|label| prose::words(&label).count() == 1 && gives_up(&label))
}

/// "Superseded by plan 9", "ABANDONED (2026-03-01).", but not "Superseded: plan 3" or "Cancelled by the user, …".
fn is_stamped_as_given_up(notice: &str, block: &Block) -> bool {
    const MARKS: [char; 8] = [' ', '*', '_', '(', ')', '—', '–', '-'];
    let Some(rest) = GIVEN_UP.iter().find_map(|word| prose::after_phrase(notice, word)) else {
        return false;
    };
    let rest = rest.trim_start_matches(MARKS);
    let dated = prose::after_phrase(rest, "on ").unwrap_or(rest);
    let rest = if date::leading_date(dated).is_some() { dated[10..].trim_start_matches(MARKS) } else { rest };
    match prose::after_phrase(rest, "by") {
        Some(successor) => prose::opens_with(notice, "superseded") && names_a_successor(successor),
        // In a list, the bare word is one of several states.
        None => (rest.is_empty() || rest.starts_with('.')) && (block.parent.is_none() || block.is_quoted),
    }
}

/// Whether a status gives up the whole plan, and on no condition.
fn gives_up(status: &str) -> bool {
    let status = prose::from_first_word(status).trim_start_matches('`');
    GIVEN_UP.iter().any(|word| {
        prose::after_phrase(status, word).is_some_and(|rest| {
            let rest = prose::from_first_word(rest.split(['.', '\n']).next().unwrap_or_default());
            let is_partial = prose::opens_with_any(rest, &["in part", "partly", "partially", "only"])
                || (*word == "superseded" && prose::opens_with(rest, "for"));
            !is_partial && !prose::opens_with_any(rest, &["if", "when", "once", "unless"])
        })
    })
}

/// A template's "Superseded by: none" names none.
fn names_a_successor(value: &str) -> bool {
    let name = prose::from_first_word(value.trim_start().lines().next().unwrap_or_default());
    !name.is_empty() && !prose::opens_with_any(name, &["none", "nothing", "n/a", "null", "tbd"])
}
