//! ExecPlans: living design documents with Progress, Discoveries, a Decision Log and Outcomes.

mod acceptance;
mod activity;
mod assessment;
mod blocked;
mod decisions;
mod discoveries;
mod entries;
mod fields;
mod habits;
mod header;
mod headings;
mod items;
mod milestones;
mod outcomes;
mod purpose;
mod resolution;
mod retrospective;
mod revisions;
mod sections;
mod stance;
mod suspects;
mod template;

pub use activity::{Activity, has_linked_work};
pub use assessment::Assessment;
pub use decisions::Decision;
pub use discoveries::Discovery;
pub use habits::Habits;
pub use header::Identity;
pub use items::Item;
pub use milestones::{Milestone, MilestoneSource};
pub use outcomes::Outcomes;
pub use purpose::Purpose;
pub use sections::Sections;
pub use stance::Stance;

use super::declared::{self, Declared};
pub use super::section_kind::SectionKind;
use super::{frontmatter::Frontmatter, settings::Settings};
use crate::text::{Span, outline::Outline};
use crate::{Error, Result};

/// All that an ExecPlan's own text says.
#[derive(Debug)]
pub struct ExecPlan {
    pub identity: Identity,
    pub purpose: Purpose,
    pub milestones: Vec<Milestone>,
    pub items: Vec<Item>,
    pub discoveries: Vec<Discovery>,
    pub decisions: Vec<Decision>,
    pub outcomes: Outcomes,
    pub sections: Sections,
    pub title_span: Span,
    /// The files that Plan of Work names, sorted.
    pub work_files: Vec<String>,
    pub has_revision_note: bool,
    pub is_abandoned: bool,
    /// False for a file of another kind that was only read as one.
    pub is_an_execplan: bool,
    /// Faults that did not stop the reading.
    pub problems: Vec<Error>,
}

impl ExecPlan {
    /// `path` is relative to the project root.
    pub fn read(path: &str, outline: &Outline<'_>, settings: &Settings) -> Self {
        Self::of_parts(path, outline, &Frontmatter::read(outline), Sections::find(outline, settings))
    }

    /// For a caller that has read some of the file already.
    pub(super) fn of_parts(
        path: &str,
        outline: &Outline<'_>,
        frontmatter: &Result<Frontmatter>,
        sections: Sections,
    ) -> Self {
        let gist = Self::gist(path, outline, frontmatter, sections);
        Self {
            milestones: milestones::read(outline, &gist.sections, &gist.items),
            discoveries: discoveries::read(outline, &gist.sections, &gist.decisions),
            work_files: work_files(outline, &gist.sections),
            has_revision_note: revisions::has_note(outline),
            ..gist
        }
    }

    /// Only what its state and its lifecycle rest on: no milestones, discoveries, files or revision note.
    pub fn gist(
        path: &str,
        outline: &Outline<'_>,
        frontmatter: &Result<Frontmatter>,
        sections: Sections,
    ) -> Self {
        let problems =
            frontmatter.as_ref().err().map(|error| error.clone().in_file(path)).into_iter().collect();
        let none = Frontmatter::default();
        let frontmatter = frontmatter.as_ref().unwrap_or(&none);
        let is_an_execplan = sections.are_an_execplan();
        let sections = sections.with_stand_ins(outline);
        let identity = header::identity(path, outline, frontmatter);
        let items = items::read(outline, &sections);
        let decisions = decisions::read(outline, &sections);
        let is_abandoned = declared::by_text(outline, frontmatter, sections.purpose_opening(outline))
            == Some(Declared::GivenUp)
            || decisions.iter().any(|decision| decision.stance == Some(Stance::Abandons));
        Self {
            purpose: purpose::read(outline, &sections),
            milestones: Vec::new(),
            discoveries: Vec::new(),
            outcomes: outcomes::read(outline, &sections),
            work_files: Vec::new(),
            has_revision_note: false,
            title_span: outline.headings().next().map_or(Span::default(), |(id, _)| outline.blocks[id].span),
            identity,
            items,
            decisions,
            sections,
            is_abandoned,
            is_an_execplan,
            problems,
        }
    }

    pub fn done_count(&self) -> usize {
        self.items.iter().filter(|item| item.done).count()
    }

    pub fn open_count(&self) -> usize {
        self.items.len() - self.done_count()
    }

    /// A section's heading, or the title where there is none.
    pub fn span_of(&self, kind: SectionKind) -> Span {
        self.sections.heading_span(kind).unwrap_or(self.title_span)
    }
}

fn work_files(outline: &Outline<'_>, sections: &Sections) -> Vec<String> {
    let mut end = 0;
    let ranges = sections.ranges(SectionKind::PlanOfWork).filter_map(|range| {
        let unread = (range.start >= end).then(|| milestones::extend_over(outline, range))?;
        end = unread.end;
        Some(unread)
    });
    let spans = ranges.map(|range| outline.span_of(range));
    let mut files: Vec<&str> = spans.flat_map(|span| outline.paths(span)).map(|(_, path)| path).collect();
    files.sort_unstable();
    files.dedup();
    files.into_iter().map(str::to_owned).collect()
}
