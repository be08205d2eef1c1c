//! Finds the nine required sections, under any of their usual headings.

use std::ops::Range;

use super::headings::{Heading, Naming, SectionKind, heading_key};
use super::near_names;
use crate::plan::settings::Settings;
use crate::text::Span;
use crate::text::outline::{BlockId, Outline};

#[derive(Debug)]
pub struct Sections(Vec<Section>);

#[derive(Debug)]
struct Section {
    kind: SectionKind,
    level: u8,
    naming: Naming,
    heading_span: Span,
    /// The offset at which its text ends.
    end: usize,
    blocks: Range<BlockId>,
}

impl Sections {
    /// Only a kind's shallowest headings count: "Goal" under a milestone is the milestone's.
    pub fn find(outline: &Outline<'_>, settings: &Settings) -> Self {
        let aliases: Vec<(SectionKind, String)> = (settings.headings.iter())
            .flat_map(|(&kind, names)| names.iter().map(move |name| (kind, heading_key(name))))
            .collect();
        let heading = |(id, level)| (id, level, Heading::new(outline.raw(id), level));
        let headings: Vec<(BlockId, u8, Heading)> = outline.headings().map(heading).collect();
        let title_count = usize::from(headings.first().is_some_and(|&(_, level, _)| level == 1));
        let section = |id: BlockId, level, kind, naming| {
            let (heading_span, blocks) = (outline.blocks[id].span.clone(), outline.section(id));
            Section { kind, level, naming, heading_span, end: outline.span_of(blocks.clone()).end, blocks }
        };
        let mut found = Vec::new();
        for (id, level, heading) in &headings {
            let configured = || aliases.iter().filter(|(_, key)| *key == heading.key).map(|(kind, _)| *kind);
            let usual = heading.namings().filter(|(kind, _)| !configured().any(|it| it == *kind));
            let namings = configured().map(|kind| (kind, Naming::Standard)).chain(usual);
            found.extend(namings.map(|(kind, naming)| section(*id, *level, kind, naming)));
        }
        // "Progress and cancellation" may be about the design, so it counts only for want of a plainer name.
        let has_plain_name = SectionKind::ALL
            .map(|kind| found.iter().any(|it| it.kind == kind && it.naming != Naming::Joined));
        found.retain(|it| it.naming != Naming::Joined || !has_plain_name[it.kind as usize]);
        // Beside the real log, "Decisions" and "Outcome" describe the design; so does a milestone's "Outcome".
        let progress_level =
            found.iter().filter(|it| it.kind == SectionKind::Progress).map(|it| it.level).min();
        for kind in [SectionKind::Decisions, SectionKind::Outcomes] {
            let has_standard = found.iter().any(|it| it.kind == kind && it.naming == Naming::Standard);
            let stands_in = |level| !has_standard && progress_level.is_none_or(|progress| level <= progress);
            found.retain(|it| it.kind != kind || it.naming == Naming::Standard || stands_in(it.level));
        }
        let shallowest = SectionKind::ALL
            .map(|kind| found.iter().filter(|section| section.kind == kind).map(|it| it.level).min());
        found.retain(|section| Some(section.level) == shallowest[section.kind as usize]);
        for kind in SectionKind::ALL.into_iter().filter(|&kind| shallowest[kind as usize].is_none()) {
            let near = headings[title_count..]
                .iter()
                .filter(|(_, level, heading)| *level <= 2 && near_names::stands_in(&heading.key, kind));
            found.extend(near.map(|&(id, level, _)| section(id, level, kind, Naming::Loose)));
        }
        found.sort_by_key(|section| section.blocks.start);
        Self(found)
    }

    /// The blocks of each section of this kind.
    pub fn ranges(&self, kind: SectionKind) -> impl Iterator<Item = Range<BlockId>> {
        self.0.iter().filter(move |section| section.kind == kind).map(|section| section.blocks.clone())
    }

    /// The same, but not under a loose name: "Tests" may describe code, and "結果" head a task plan's notes.
    pub fn sure_ranges(&self, kind: SectionKind) -> impl Iterator<Item = Range<BlockId>> {
        let sure = self.0.iter().filter(move |it| it.kind == kind && it.naming != Naming::Loose);
        sure.map(|section| section.blocks.clone())
    }

    pub fn has(&self, kind: SectionKind) -> bool {
        self.heading_span(kind).is_some()
    }

    pub fn heading_span(&self, kind: SectionKind) -> Option<Span> {
        self.0.iter().find(|section| section.kind == kind).map(|section| section.heading_span.clone())
    }

    /// The innermost section that holds an offset.
    pub fn kind_at(&self, offset: usize) -> Option<SectionKind> {
        self.0
            .iter()
            .rfind(|section| (section.heading_span.start..section.end).contains(&offset))
            .map(|it| it.kind)
    }

    pub fn missing(&self) -> impl Iterator<Item = SectionKind> {
        SectionKind::ALL.into_iter().filter(|&kind| !self.has(kind))
    }

    /// Whether one heading stands for both Discoveries and Decisions.
    pub(super) fn is_shared_log(&self, blocks: &Range<BlockId>) -> bool {
        let first = self.0.partition_point(|section| section.blocks.start < blocks.start);
        let kinds = self.0[first..].iter().take_while(|section| section.blocks == *blocks).map(|it| it.kind);
        kinds.filter(|kind| matches!(kind, SectionKind::Discoveries | SectionKind::Decisions)).count() == 2
    }

    /// Whether these sections make a file an ExecPlan, rather than a task plan with a Progress heading.
    pub fn are_an_execplan(&self) -> bool {
        let has = |kind: SectionKind| self.sure_ranges(kind).next().is_some();
        let present = || SectionKind::ALL.into_iter().filter(|&kind| has(kind));
        let living = present().filter(|kind| kind.is_living()).count();
        living >= 3 || (has(SectionKind::Progress) && living == 2 && present().count() >= 4)
    }
}
