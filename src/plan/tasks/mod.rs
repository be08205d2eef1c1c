//! Task plans: Markdown checklists in any dialect.
//!
//! Reading finds the sections, boxes, units and dependencies. Files and checks cost more, and are read
//! only for the part that is asked about.

pub mod checks;
mod claims;
mod commit;
mod conflict;
mod dependencies;
mod dialect;
mod fault;
mod files;
pub mod guard;
mod heading;
mod items;
mod manual;
mod nesting;
mod schedule;
mod sections;
pub mod spec;
mod strays;
mod struck;
mod summary;
mod tick;
mod unclosed;
mod units;
mod verbs;

use std::ops::Range;
use std::sync::OnceLock;

pub use checks::Checks;
pub use claims::{Act, AddedName, Claim};
pub use dependencies::Dependency;
pub use dialect::Dialect;
pub use fault::Fault;
pub use files::{FileMention, Intent};
pub use items::Item;
pub use sections::Section;
pub use summary::PlanState;
pub use tick::Voucher;
pub use units::Unit;

use super::execplan::{SectionKind, Sections};
use super::frontmatter::Frontmatter;
use super::settings::Settings;
use crate::text::outline::{BlockId, Outline};
use crate::text::{path, source};
use crate::{Error, Result};

/// Some blocks of a plan, in document order.
pub type Scope = Vec<Range<BlockId>>;

#[derive(Debug)]
pub struct TaskPlan<'a> {
    /// Relative to the project root.
    pub path: &'a str,
    pub outline: Outline<'a>,
    pub dialect: Dialect,
    /// The text before any heading, then one for each heading.
    pub sections: Vec<Section>,
    /// Every box; for an ExecPlan, its Progress items.
    pub items: Vec<Item>,
    /// The pieces of work that are done one at a time, in plan order.
    pub units: Vec<Unit>,
    /// Conflict markers, unclosed blocks that hide boxes, then dependencies that name nothing or go round.
    pub faults: Vec<Fault>,
    execplan_sections: Option<Sections>,
    frontmatter: OnceLock<Result<Frontmatter>>,
    check_folders: OnceLock<checks::Folders>,
}

impl<'a> TaskPlan<'a> {
    pub fn read(path: &'a str, text: &'a str, settings: &Settings) -> Result<Self> {
        let outline = Outline::parse(text).map_err(|error| error.in_file(path))?;
        let execplan = Some(Sections::find(&outline, settings)).filter(Sections::are_an_execplan);
        let mut sections = sections::read(&outline);
        let progress: Option<Scope> =
            execplan.as_ref().map(|found| found.ranges(SectionKind::Progress).collect());
        let mut items = items::read(&outline, &sections, progress.as_ref());
        let dialect = if execplan.is_some() {
            Dialect::ExecPlan
        } else {
            dialect::detect(path, &outline, &sections, &items)
        };
        sections::assign(&mut sections, &mut items);
        let mut units = units::read(&outline, dialect, &sections, &items);
        let mut faults = Vec::from_iter(conflict::fault(&outline));
        faults.extend(unclosed::faults(&outline));
        faults.extend(dependencies::resolve(&outline, &sections, &mut units));
        let mut plan = Self {
            path,
            outline,
            dialect,
            sections,
            items,
            units,
            faults,
            execplan_sections: execplan,
            frontmatter: OnceLock::new(),
            check_folders: OnceLock::new(),
        };
        plan.hand_over_unusable_criteria();
        Ok(plan)
    }

    /// Read on first use, since most commands need none of it.
    pub fn frontmatter(&self) -> &Result<Frontmatter> {
        self.frontmatter.get_or_init(|| Frontmatter::read(&self.outline))
    }

    /// The first H1; else the file's name, or its folder's where every plan's file has the same one.
    pub fn title(&self) -> String {
        let folder = path::file_name(path::parent(self.path));
        let name = Some(path::stem(self.path))
            .filter(|&stem| stem != "tasks" || folder.is_empty())
            .unwrap_or(folder);
        self.outline.title().filter(|title| !title.is_empty()).unwrap_or_else(|| name.to_owned())
    }

    /// Whether a generator wrote it, and so only guessed at its files and checks.
    pub fn is_generated(&self) -> bool {
        self.outline.frontmatter.is_some_and(|span| self.outline.slice(span).contains("generated: auto"))
    }

    pub fn done_count(&self) -> usize {
        self.items.iter().filter(|item| item.is_done).count()
    }

    /// An error at an offset in this plan.
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::invalid(message).in_file(self.path).at_line(source::line_of(self.outline.source, offset))
    }

    pub fn require_tasks(&self) -> Result<()> {
        if self.items.is_empty() {
            let place = if self.dialect == Dialect::ExecPlan {
                "under Progress"
            } else {
                "outside code and comments"
            };
            let error = self.error_at(0, format!("the plan has no task: it holds no checkbox {place}"));
            return Err(error.hint("Write each task as `- [ ] what to do`."));
        }
        Ok(())
    }

    /// Fails unless the plan has tasks, all in sight, and an order in which they can be done.
    pub fn require_workable(&self) -> Result<()> {
        self.faults.first().map_or_else(|| self.require_tasks(), |fault| Err(self.error_for(fault)))
    }

    fn error_for(&self, fault: &Fault) -> Error {
        self.error_at(fault.span().start, fault.message()).hint(fault.help())
    }

    /// Whether the counts cannot be trusted, for a conflict or a block that is never closed.
    pub fn hides_boxes(&self) -> bool {
        matches!(self.faults.first(), Some(Fault::Conflict { .. } | Fault::Unclosed { .. }))
    }
}
