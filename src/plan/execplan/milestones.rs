//! Finds a plan's milestones, and the Progress items that belong to each.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, SectionKind, Sections, acceptance};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::pattern::Pattern;
use crate::text::{Span, prose};

#[derive(Debug)]
pub struct Milestone {
    pub title: String,
    pub source: MilestoneSource,
    pub body: Option<String>,
    /// Indexes of the Progress items that refer to it.
    pub items: Vec<usize>,
    /// True where the plan records that it was accepted, false where it says that it was not.
    pub acceptance: Option<bool>,
    /// Whether a later done item, or Outcomes, records a check of the whole.
    pub is_covered_later: bool,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MilestoneSource {
    Heading,
    Inferred,
}

static REFERENCE: Pattern = Pattern::new(
    r"\b(?:milestones? |m)\d+[a-z]?\b(?:\s*(?:-|–|through|to|and|,|/|\+|&)\s*m?\d+\b)*|\bmilestone [a-h]\b",
);

/// A range such as "M1–M999999" is a typing error, not a million references.
const WIDEST_RANGE: u32 = 50;

pub(super) fn read(outline: &Outline<'_>, sections: &Sections, items: &[Item]) -> Vec<Milestone> {
    let (mut milestones, by_id) = declared(outline, sections);
    if milestones.is_empty() {
        return milestones;
    }
    let referred = |text: &str| -> Vec<usize> {
        let lookup = |id: String| {
            by_id.get(&id).or_else(|| by_id.get(id.trim_end_matches(char::is_alphabetic))).copied()
        };
        references(text).into_iter().filter_map(lookup).collect()
    };
    let mut last_whole_check = None;
    let groups = groups_in_progress(outline, sections);
    // The last word stands, so going backwards spares most items the reading.
    for (index, item) in items.iter().enumerate().rev() {
        let own = opening_id(super::items::without_stamp(&item.prose)).and_then(|id| by_id.get(&id));
        let inherited = groups.get(&item.block).and_then(|id| by_id.get(id));
        let owners = match (referred(&item.prose), own, inherited) {
            (named, Some(&own), _) if !is_list_of_milestones(&item.prose, &named) => vec![own],
            (_, None, Some(&inherited)) => vec![inherited],
            (named, ..) => named,
        };
        let may_cover =
            last_whole_check.is_none() && (owners.is_empty() || is_check_of_the_whole(&item.prose));
        let matters = may_cover || owners.iter().any(|&owner| milestones[owner].acceptance.is_none());
        let verdict = (item.done && matters).then(|| acceptance::verdict(&item.prose)).flatten();
        if may_cover && verdict == Some(true) {
            last_whole_check = Some(index);
        }
        for owner in owners {
            milestones[owner].items.push(index);
            milestones[owner].acceptance = milestones[owner].acceptance.or(verdict);
        }
    }
    let are_all_accepted = milestones.iter().all(|milestone| milestone.acceptance == Some(true));
    let record = [SectionKind::Progress, SectionKind::Outcomes, SectionKind::Discoveries]
        .map(|kind| sections.ranges(kind));
    for paragraph in
        record.into_iter().flatten().filter(|_| !are_all_accepted).flat_map(|range| outline.paragraphs(range))
    {
        if outline.ancestors(paragraph).any(|id| outline.checkbox(id).is_some()) {
            continue;
        }
        let text = outline.block_prose(paragraph);
        if REFERENCE.is_in(&text) {
            let sentences = prose::sentences(&text)
                .map(|span| &text[span])
                .filter(|it| REFERENCE.is_in(it) && acceptance::verdict(it) == Some(true));
            sentences.flat_map(&referred).for_each(|index| milestones[index].acceptance = Some(true));
        }
    }
    let outcomes = sections.ranges(SectionKind::Outcomes).flat_map(|range| outline.paragraphs(range));
    // Outcomes speak for the whole only once no milestone has work left.
    let is_worth_reading = if items.iter().all(|item| item.done) {
        milestones.iter().any(|milestone| milestone.acceptance == Some(false))
    } else {
        milestones.iter().all(|milestone| milestone.is_done(items))
    };
    let outcomes_record_a_check = is_worth_reading
        && outcomes.filter(|&id| !super::template::is_filler(outline, id)).any(|id| {
            let text = outline.block_prose(id);
            !REFERENCE.is_in(&text) && acceptance::verdict(&text) == Some(true)
        });
    for milestone in &mut milestones {
        milestone.items.reverse();
        milestone.is_covered_later =
            outcomes_record_a_check || last_whole_check > milestone.items.last().copied();
    }
    milestones
}

impl Milestone {
    /// Whether it has items among the plan's `items`, and all are done.
    pub fn is_done(&self, items: &[Item]) -> bool {
        !self.items.is_empty() && self.items.iter().all(|&item| items[item].done)
    }
}

/// A section and the milestones that follow it under headings of its own level.
pub(super) fn extend_over(outline: &Outline<'_>, mut section: Range<BlockId>) -> Range<BlockId> {
    while section.end < outline.blocks.len()
        && outline.heading_level(section.end).is_some()
        && opening_id(outline.raw(section.end)).is_some()
    {
        section.end = outline.section(section.end).end.max(section.end + 1);
    }
    section
}

/// A check made under one milestone can still cover those before it.
fn is_check_of_the_whole(text: &str) -> bool {
    prose::has_any(text, &["full", "final", "whole", "entire", "end-to-end", "all tests", "test suite"])
        || (prose::has_phrase(text, "all") && prose::has_phrase(text, "tests"))
}

/// Whether an item opens with several milestones, as in "M1–M3 done".
fn is_list_of_milestones(text: &str, named: &[usize]) -> bool {
    named.len() > 1 && REFERENCE.find(text).is_some_and(|first| references(&text[first]).len() > 1)
}

/// One for each id: a heading, else a paragraph's opening, else a heading in a living section, which only
/// reports on it, else a bullet of Plan of Work.
fn declared(outline: &Outline<'_>, sections: &Sections) -> (Vec<Milestone>, HashMap<String, usize>) {
    let mut is_living = vec![false; outline.blocks.len()];
    for range in
        SectionKind::ALL.into_iter().filter(|kind| kind.is_living()).flat_map(|kind| sections.ranges(kind))
    {
        is_living[range].fill(true);
    }
    let mut is_work = vec![false; outline.blocks.len()];
    sections.ranges(SectionKind::PlanOfWork).for_each(|range| is_work[range].fill(true));
    let mut candidates = Vec::new();
    for id in outline.all() {
        let block = &outline.blocks[id];
        let rank = match block.kind {
            BlockKind::Heading { .. } => u8::from(is_living[id]) * 2,
            BlockKind::Paragraph if !is_living[id] && block.parent.is_none() => 1,
            BlockKind::Paragraph if is_work[id] && block.parent.is_some_and(|item| item + 1 == id) => 3,
            _ => continue,
        };
        candidates.extend(opening_id(outline.raw(id)).map(|name| (rank, id, name)));
    }
    candidates.sort_unstable();
    let mut seen = HashSet::default();
    candidates.retain(|(_, _, name)| seen.insert(name.clone()));
    candidates.sort_unstable_by_key(|&(_, id, _)| id);
    let milestones = candidates.iter().map(|&(_, id, _)| milestone(outline, id)).collect();
    (milestones, candidates.into_iter().enumerate().map(|(index, (_, _, name))| (name, index)).collect())
}

fn milestone(outline: &Outline<'_>, id: BlockId) -> Milestone {
    let span = outline.blocks[id].span;
    let (source, title, body) = if outline.blocks[id].kind == BlockKind::Paragraph {
        let text = outline.block_text(id);
        let bold =
            text.strip_prefix("**").and_then(|rest| rest.split_once("**")).map(|(bold, _)| bold.to_owned());
        let first_sentence =
            || prose::sentences(&text).next().map_or_else(String::new, |span| text[span].to_owned());
        (MilestoneSource::Inferred, bold.unwrap_or_else(first_sentence), Some(text))
    } else {
        let section = if outline.heading_level(id).is_some() { outline.section(id) } else { id..id };
        let body = outline.paragraphs(section).next().map(|paragraph| outline.block_text(paragraph));
        (MilestoneSource::Heading, outline.block_text(id), body)
    };
    Milestone { title, source, body, items: Vec::new(), acceptance: None, is_covered_later: false, span }
}

/// The milestone under whose heading, lead-in line or parent item each Progress box stands.
fn groups_in_progress(outline: &Outline<'_>, sections: &Sections) -> HashMap<BlockId, String> {
    let mut groups: HashMap<BlockId, String> = HashMap::default();
    for range in sections.ranges(SectionKind::Progress) {
        let mut current = None;
        for id in range {
            let block = &outline.blocks[id];
            match block.kind {
                BlockKind::Heading { .. } => current = opening_id(outline.raw(id)),
                BlockKind::Paragraph if block.parent.is_none() => {
                    current = opening_id(outline.raw(id)).or(current)
                }
                BlockKind::Item { .. } if block.end > id + 1 => {
                    let own = opening_id(super::items::without_stamp(outline.raw(id + 1)));
                    let parent = || outline.ancestors(id).find_map(|ancestor| groups.get(&ancestor)).cloned();
                    let group = own.or_else(parent).or_else(|| current.clone());
                    groups.extend(group.map(|group| (id, group)));
                }
                _ => {}
            }
        }
    }
    groups
}

/// The id in an opening `Milestone 2b`, `Milestone A` or `M2`.
fn opening_id(text: &str) -> Option<String> {
    let text = prose::from_first_word(text);
    let rest = prose::after_phrase(text, "milestone").map(str::trim_start).unwrap_or(text);
    if let [letter @ (b'A'..=b'H' | b'a'..=b'h'), after @ ..] = rest.as_bytes()
        && rest.len() < text.len()
        && !after.first().is_some_and(u8::is_ascii_alphanumeric)
    {
        return Some(char::from(letter.to_ascii_lowercase()).to_string());
    }
    let rest = rest.strip_prefix(['M', 'm']).or((rest.len() < text.len()).then_some(rest))?;
    let id = rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?;
    let suffix = id.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number: u32 = id[..id.len() - suffix.len()].parse().ok()?;
    (suffix.len() <= 1).then(|| format!("{number}{}", suffix.to_ascii_lowercase()))
}

fn references(text: &str) -> Vec<String> {
    let mut ids = Vec::new();
    for found in REFERENCE.find_all(text) {
        if text[found].bytes().all(|byte| !byte.is_ascii_digit()) {
            ids.extend(opening_id(&text[found]));
            continue;
        }
        let mut previous: Option<u32> = None;
        let mut is_range = false;
        for token in text[found].split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()) {
            let word = token.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
            if let Some(id) = opening_id(&format!("m{}", word.trim_start_matches('m'))) {
                let number = id.parse().ok();
                if let (Some(from), Some(to), true) = (previous, number, is_range) {
                    ids.extend(
                        (from..to).skip(1).take_while(|_| to - from <= WIDEST_RANGE).map(|it| it.to_string()),
                    );
                }
                (previous, is_range) = (number, false);
                ids.push(id);
            }
            is_range |= token.ends_with(['-', '–']) || word == "to" || word == "through";
        }
    }
    ids
}
