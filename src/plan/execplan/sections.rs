//! Finds the nine required sections, under any of their usual headings.

use std::ops::Range;

use super::SectionKind;
use super::headings::{self, Naming, key_of};
use crate::plan::settings::Settings;
use crate::text::outline::{BlockId, Outline};
use crate::text::{Span, order::OrderBy};

#[derive(Debug, Clone)]
pub struct Sections(Vec<Section>);

#[derive(Debug, Clone)]
struct Section {
    kind: SectionKind,
    level: u8,
    naming: Naming,
    heading_span: Span,
    /// The offset at which its text ends.
    end: usize,
    blocks: Range<BlockId>,
}

impl Section {
    fn under(outline: &Outline<'_>, (id, level): (BlockId, u8), kind: SectionKind, naming: Naming) -> Self {
        let (heading_span, blocks) = (outline.blocks[id].span, outline.section(id));
        Self { kind, level, naming, heading_span, end: outline.span_of(blocks.clone()).end, blocks }
    }
}

impl Sections {
    /// Only a kind's shallowest headings count: "Goal" under a milestone is the milestone's.
    pub fn find(outline: &Outline<'_>, settings: &Settings) -> Self {
        let aliases: Vec<(SectionKind, String)> = (settings.headings.iter())
            .flat_map(|(&kind, names)| names.iter().map(move |name| (kind, key_of(name))))
            .collect();
        let mut found = Vec::new();
        for (id, level) in outline.headings() {
            let text = outline.raw(id);
            let configured = || aliases.iter().filter(|(_, key)| *key == key_of(text)).map(|(kind, _)| *kind);
            let usual = headings::namings(text, level).filter(|_| configured().next().is_none());
            let namings = configured().map(|kind| (kind, Naming::Standard)).chain(usual);
            found.extend(namings.map(|(kind, naming)| Section::under(outline, (id, level), kind, naming)));
        }
        // "Progress and cancellation" may be about the design, so it counts only for want of a plainer name.
        let has_plain_name = SectionKind::ALL
            .map(|kind| found.iter().any(|it| it.kind == kind && it.naming != Naming::Joined));
        found.retain(|it| it.naming != Naming::Joined || !has_plain_name[it.kind as usize]);
        // Beside the real log, "Decisions" and "Outcome" describe the design; so does a milestone's "Outcome".
        for kind in [SectionKind::Decisions, SectionKind::Outcomes] {
            let has_standard = found.iter().any(|it| it.kind == kind && it.naming == Naming::Standard);
            found.retain(|it| {
                it.kind != kind || it.naming == Naming::Standard || !has_standard && it.level <= 2
            });
        }
        let shallowest = SectionKind::ALL
            .map(|kind| found.iter().filter(|section| section.kind == kind).map(|it| it.level).min());
        found.retain(|section| Some(section.level) == shallowest[section.kind as usize]);
        Self(found)
    }

    /// Fills the gaps with loosely named sections. They are good for a digest, but not for tasks and checks:
    /// "Tests" may describe code, and "結果" head a checklist's notes.
    pub(super) fn with_stand_ins(mut self, outline: &Outline<'_>) -> Self {
        let missing: Vec<SectionKind> = self.missing().collect();
        if missing.is_empty() {
            return self;
        }
        let is_main = |&(index, (_, level)): &(usize, (BlockId, u8))| level == 2 || (level == 1 && index > 0);
        for (_, heading) in outline.headings().enumerate().filter(is_main) {
            let key = key_of(outline.raw(heading.0));
            let named = missing.iter().filter(|&&kind| kind.has_stand_in(&key));
            self.0.extend(named.map(|&kind| Section::under(outline, heading, kind, Naming::Alias)));
        }
        self.0.order_by(|section| section.blocks.start);
        self
    }

    /// The blocks of each section of this kind.
    pub fn ranges(&self, kind: SectionKind) -> impl Iterator<Item = Range<BlockId>> {
        self.0.iter().filter(move |section| section.kind == kind).map(|section| section.blocks.clone())
    }

    /// The first paragraph of Purpose, where a notice about the whole plan may stand.
    pub fn purpose_opening(&self, outline: &Outline<'_>) -> Option<BlockId> {
        self.ranges(SectionKind::Purpose).flat_map(|range| outline.paragraphs(range)).next()
    }

    pub fn has(&self, kind: SectionKind) -> bool {
        self.heading_span(kind).is_some()
    }

    pub fn heading_span(&self, kind: SectionKind) -> Option<Span> {
        self.0.iter().find(|section| section.kind == kind).map(|section| section.heading_span)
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
        let living = SectionKind::ALL.iter().filter(|kind| kind.is_living() && self.has(**kind)).count();
        living >= 3 || (self.has(SectionKind::Progress) && living == 2 && self.missing().count() <= 5)
    }
}
