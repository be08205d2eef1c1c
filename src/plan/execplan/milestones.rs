//! Finds a plan's milestones, and the Progress items that belong to each.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use serde::Serialize;

use super::{Item, SectionKind, Sections, acceptance};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, date, lexicon, order::OrderBy, prose};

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

/// How a milestone was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum MilestoneSource {
    /// It has a heading of its own.
    Heading,
    /// A paragraph opens with it.
    Inferred,
}

/// A range such as "M1–M999999" is a typing error, not a million references.
const WIDEST_RANGE: usize = 50;

pub(super) fn read(outline: &Outline<'_>, sections: &Sections, items: &[Item]) -> Vec<Milestone> {
    let (mut milestones, by_id) = declared(outline, sections);
    if milestones.is_empty() {
        return milestones;
    }
    let indexes = |ids: Vec<String>| -> Vec<usize> {
        let lookup = |id: String| {
            by_id.get(&id).or_else(|| by_id.get(id.trim_end_matches(char::is_alphabetic))).copied()
        };
        ids.into_iter().filter_map(lookup).collect()
    };
    let mut last_whole_check = None;
    let groups = groups_in_progress(outline, sections);
    // The last word stands, so going backwards spares most items the reading.
    for (index, item) in items.iter().enumerate().rev() {
        // An item that opens with milestones belongs to those alone.
        let own = Some(indexes(opening_ids(date::without_stamp(&item.prose)))).filter(|it| !it.is_empty());
        let inherited = || groups.get(&item.block).and_then(|id| by_id.get(id)).map(|&owner| vec![owner]);
        let owners = own.or_else(inherited).unwrap_or_else(|| indexes(references(&item.prose)));
        let may_cover =
            last_whole_check.is_none() && (owners.is_empty() || lexicon::WholeCheck.is_in(&item.prose));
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
    let are_all_done = milestones.iter().all(|milestone| milestone.is_done(items));
    let mut outcomes_record_a_check = false;
    for kind in [SectionKind::Progress, SectionKind::Outcomes, SectionKind::Discoveries] {
        let paragraphs = sections.ranges(kind).flat_map(|range| outline.paragraphs(range));
        let is_needed = milestones.iter().any(|milestone| milestone.acceptance != Some(true));
        for id in paragraphs
            .filter(|&id| is_needed && outline.ancestors(id).all(|it| outline.checkbox(it).is_none()))
        {
            let text = outline.block_prose(id);
            for sentence in prose::sentences(&text).map(|span| &text[span]) {
                let named = indexes(references(sentence));
                // Outcomes speak for the whole only once no milestone has work left.
                let is_of_the_whole = named.is_empty() && are_all_done && kind == SectionKind::Outcomes;
                if (is_of_the_whole || !named.is_empty()) && acceptance::verdict(sentence) == Some(true) {
                    outcomes_record_a_check |= is_of_the_whole;
                    named.into_iter().for_each(|index| milestones[index].acceptance = Some(true));
                }
            }
        }
    }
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

/// One for each id: a heading, else a paragraph's opening, else a heading in a living section, which only
/// reports on it, else a bullet of Plan of Work.
fn declared(outline: &Outline<'_>, sections: &Sections) -> (Vec<Milestone>, HashMap<String, usize>) {
    let candidate = |id: BlockId| {
        let name = opening_id(outline.raw(id))?;
        let (block, section) = (&outline.blocks[id], sections.kind_at(outline.blocks[id].span.start));
        let is_living = section.is_some_and(SectionKind::is_living);
        match block.kind {
            BlockKind::Heading { .. } => Some((u8::from(is_living) * 2, id, name)),
            BlockKind::Paragraph if !is_living && block.parent.is_none() => Some((1, id, name)),
            BlockKind::Paragraph if section == Some(SectionKind::PlanOfWork) => Some((3, id, name)),
            _ => None,
        }
    };
    let mut candidates = Vec::from_iter(outline.all().filter_map(candidate));
    candidates.sort_unstable();
    let mut seen = HashSet::default();
    candidates.retain(|(_, _, name)| seen.insert(name.clone()));
    candidates.order_by(|&(_, id, _)| id);
    let milestones = candidates.iter().map(|&(_, id, _)| milestone(outline, id)).collect();
    (milestones, candidates.into_iter().enumerate().map(|(index, (_, _, name))| (name, index)).collect())
}

fn milestone(outline: &Outline<'_>, id: BlockId) -> Milestone {
    let span = outline.blocks[id].span;
    let (source, title, body) = if outline.blocks[id].kind == BlockKind::Paragraph {
        let text = outline.block_text(id);
        let bold = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let title = bold.map_or_else(|| prose::first_sentence(&text), |(bold, _)| bold).to_owned();
        (MilestoneSource::Inferred, title, Some(text))
    } else {
        let body = outline.paragraphs(outline.section(id)).next().map(|it| outline.block_text(it));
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
                    let own = opening_id(date::without_stamp(outline.raw(id + 1)));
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

fn opening_id(text: &str) -> Option<String> {
    split_id(prose::from_first_word(text), "m").map(|(id, _)| id)
}

/// Splits an opening `Milestone 2b`, `Milestone A` or `M2` into its id and the rest. A number with no word before
/// it needs `prefix`.
fn split_id<'t>(text: &'t str, prefix: &str) -> Option<(String, &'t str)> {
    let named = lexicon::Milestone.after(text).map(str::trim_start);
    let rest = named.unwrap_or(text);
    let (word, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    let word = Some(word).filter(|word| word.len() < 8)?.to_ascii_lowercase();
    let id = if named.is_some() { &word } else { word.strip_prefix(prefix)? }.trim_prefix('m');
    let number = id.strip_suffix(char::is_alphabetic).unwrap_or(id);
    match number.parse::<u32>() {
        Ok(parsed) => Some((format!("{parsed}{}", &id[number.len()..]), rest)),
        Err(_) => (named.is_some() && id.len() == 1 && id <= "h").then(|| (id.to_owned(), rest)),
    }
}

/// The ids in an opening such as "M1", "M1–M3" or "milestones 2 and 4".
fn opening_ids(text: &str) -> Vec<String> {
    let Some((first, mut rest)) = split_id(prose::from_first_word(text), "m") else {
        return Vec::new();
    };
    let mut ids = vec![first];
    while let Some(link) = lexicon::Through
        .after(rest.trim_start())
        .or(lexicon::And.after(rest.trim_start()))
        .or(rest.strip_prefix(','))
        && let Some((id, after)) = split_id(link.trim_start(), "")
    {
        if let (Ok(from), Ok(to)) = (ids[ids.len() - 1].parse::<u32>(), id.parse::<u32>())
            && lexicon::Through.opens(rest.trim_start())
        {
            ids.extend((from + 1..to).take(WIDEST_RANGE).map(|number| number.to_string()));
        }
        ids.push(id);
        rest = after;
    }
    ids
}

/// The ids that masked prose names anywhere.
fn references(text: &str) -> Vec<String> {
    let starts =
        memchr::memchr_iter(b'm', text.as_bytes()).filter(|&at| !text[..at].ends_with(char::is_alphanumeric));
    starts.flat_map(|at| opening_ids(&text[at..])).collect::<IndexSet<_>>().into_iter().collect()
}
