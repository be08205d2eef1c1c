//! The heading tree of a task plan, with criteria folded into the work that they check.

use std::ops::Range;

use foldhash::HashMap;

use super::heading::{Heading, Kind};
use super::{Item, Scope};
use crate::text::outline::{BlockId, Outline};
use crate::text::{Span, prose};

#[derive(Debug, Default)]
pub struct Section {
    /// Unique among the sections that have boxes; empty for the others.
    pub id: String,
    pub heading: Heading,
    /// 0 for the text before any heading.
    pub level: u8,
    pub span: Span,
    pub parent: Option<usize>,
    /// Its heading and its text up to the next heading.
    pub(super) blocks: Range<BlockId>,
    /// The section whose text this is: itself, unless it is folded into another.
    pub owner: usize,
    /// Its own blocks and those folded into it.
    pub scope: Scope,
    /// Its boxes, those of its criteria included.
    pub items: Vec<usize>,
}

pub(super) fn read(outline: &Outline<'_>) -> Vec<Section> {
    let mut sections = vec![Section { blocks: outline.all(), ..Section::default() }];
    for (id, level) in outline.headings() {
        let previous = sections.len() - 1;
        sections[previous].blocks.end = id;
        let parent = lineage(&sections, previous).find(|&index| sections[index].level < level);
        sections.push(Section {
            heading: Heading::parse(&outline.block_text(id)),
            level,
            span: outline.blocks[id].span,
            parent,
            blocks: id..outline.blocks.len(),
            ..Section::default()
        });
    }
    sections
}

/// A section, then each one above it.
pub(super) fn lineage(sections: &[Section], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| sections[index].parent)
}

/// Gives every box and every stretch of text to its section, and every section with boxes its id.
pub(super) fn assign(sections: &mut [Section], items: &mut [Item]) {
    fold_criteria(sections);
    for (index, item) in items.iter_mut().enumerate() {
        item.section = sections[item.section].owner;
        sections[item.section].items.push(index);
    }
    let mut ids = UniqueIds::default();
    for index in 0..sections.len() {
        let section = &sections[index];
        // A subheading without boxes describes the work above it, unless that is the whole plan.
        let above = section.parent.map(|parent| sections[parent].owner);
        let host = above.filter(|&above| sections[above].level > 1 && !sections[above].items.is_empty());
        let owner = match host {
            Some(host) if section.owner == index && section.items.is_empty() => host,
            _ if section.owner == index => index,
            _ => sections[section.owner].owner,
        };
        let blocks = section.blocks.clone();
        sections[index].owner = owner;
        sections[owner].scope.push(blocks);
        if !sections[index].items.is_empty() {
            sections[index].id = ids.claim(id(sections, index));
        }
    }
}

fn fold_criteria(sections: &mut [Section]) {
    let is_work = |section: &Section| matches!(section.heading.kind, Kind::Task | Kind::Phase);
    // Criteria that stand beside each task, not under it, check that task; standing once, the whole.
    let mut work_before: Vec<Option<usize>> = vec![None; sections.len()];
    let mut latest_work: HashMap<Option<usize>, usize> = HashMap::default();
    let mut repeats: HashMap<(Option<usize>, String), usize> = HashMap::default();
    for (index, section) in sections.iter().enumerate() {
        if section.heading.is_criteria() {
            work_before[index] = latest_work.get(&section.parent).copied();
            *repeats.entry((section.parent, section.heading.title.clone())).or_default() += 1;
        } else if is_work(section) {
            latest_work.insert(section.parent, index);
        }
    }
    for index in 0..sections.len() {
        let section = &sections[index];
        let above = section.parent.map(|parent| sections[parent].owner);
        let sibling =
            work_before[index].filter(|_| repeats[&(section.parent, section.heading.title.clone())] > 1);
        let checked =
            sibling.or(above.filter(|&above| sections[above].level > 1 || is_work(&sections[above])));
        sections[index].owner = checked.filter(|_| section.heading.is_criteria()).unwrap_or(index);
    }
}

fn id(sections: &[Section], index: usize) -> String {
    let heading = &sections[index].heading;
    let own = match (&heading.number, heading.kind) {
        (Some(number), Kind::Category) => format!("cat{number}"),
        (Some(number), _) => number.clone(),
        (None, _) => slug(&heading.title),
    };
    let phase = lineage(sections, index)
        .skip(1)
        .map(|above| &sections[above].heading)
        .find(|above| above.kind == Kind::Phase);
    match phase.and_then(|phase| phase.number.as_ref()) {
        Some(number) if heading.kind != Kind::Phase => format!("p{number}.{own}"),
        _ => own,
    }
}

fn slug(title: &str) -> String {
    let slug = prose::lower_words(&deunicode::deunicode(prose::from_first_word(title)), "-");
    if slug.is_empty() { "tasks".to_owned() } else { slug }
}

/// Adds `-2`, `-3`, … to an id that is taken.
#[derive(Default)]
pub(super) struct UniqueIds(HashMap<String, usize>);

impl UniqueIds {
    pub fn claim(&mut self, wanted: String) -> String {
        let mut id = wanted.clone();
        while self.0.contains_key(&id) {
            let uses = self.0.entry(wanted.clone()).and_modify(|uses| *uses += 1).or_default();
            id = format!("{wanted}-{uses}");
        }
        self.0.insert(id.clone(), 1);
        id
    }
}
