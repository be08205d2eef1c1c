//! Task plans: Markdown checklists in any dialect.
//!
//! Reading finds the sections, boxes, units and dependencies. Files and checks cost more, and are read
//! only for the part that is asked about.

pub mod checks;
mod claims;
mod commit;
mod committed;
mod conflict;
mod dependencies;
mod dialect;
mod fault;
mod files;
pub mod formats;
pub mod guard;
mod heading;
mod items;
mod listed;
mod manual;
mod nesting;
mod schedule;
mod sections;
mod source;
pub mod spec;
mod steps;
mod strays;
mod struck;
mod summary;
mod tick;
mod unclosed;
mod units;
mod verbs;
mod waves;

use std::ops::Range;
use std::sync::OnceLock;

pub use checks::Checks;
pub use claims::{AddedName, Claim};
pub use dependencies::Dependency;
pub use dialect::Dialect;
pub use fault::Fault;
pub use files::{Act, FileMention};
pub use items::Item;
pub(super) use manual::reads_as_manual;
pub use sections::Section;
pub use source::Source;
pub use steps::verification_in;
pub use tick::TickedBy;
pub use units::Unit;

use self::formats::Translation;
use super::execplan::{SectionKind, Sections};
use super::frontmatter::Frontmatter;
use super::settings::Settings;
pub use super::state::PlanState;
use crate::text::outline::{BlockId, Outline};
use crate::text::{path, source::line_of};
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
    /// It has no boxes, and its items are its numbered steps.
    pub has_steps: bool,
    /// What its tool says of the whole, which outranks the counts.
    pub stated: Option<PlanState>,
    /// Where its text is not a file's own, the way back to the files.
    pub translation: Option<&'a Translation>,
    /// The blocks in which its tasks stand, where that is not everywhere.
    task_scope: Option<Scope>,
    execplan_sections: Option<Sections>,
    frontmatter: OnceLock<Result<Frontmatter>>,
    check_folders: OnceLock<checks::Folders>,
}

impl<'a> TaskPlan<'a> {
    pub fn read(path: &'a str, text: &'a str, settings: &Settings) -> Result<Self> {
        let outline = Outline::parse(text).map_err(|error| error.in_file(path))?;
        let of_tool = formats::of(path).and_then(|it| Some((it.name(), it.boxes_in(path, &outline)?)));
        let execplan =
            Some(Sections::find(&outline, settings)).filter(|it| of_tool.is_none() && it.are_an_execplan());
        let mut sections = sections::read(&outline);
        let (dialect, task_scope) = match &execplan {
            Some(found) => (Some(Dialect::ExecPlan), Some(found.ranges(SectionKind::Progress).collect())),
            None => of_tool.map(|(name, scope)| (Dialect::Tool(name), scope)).unzip(),
        };
        let mut items = items::read(&outline, &sections, task_scope.as_ref());
        let dialect = dialect.unwrap_or_else(|| dialect::detect(path, &outline, &sections, &items));
        sections::assign(&mut sections, &mut items);
        let mut units = units::read(&outline, dialect, &sections, &items);
        let mut faults = Vec::from_iter(conflict::fault(&outline));
        faults.extend(unclosed::faults(&outline));
        faults.extend(dependencies::resolve(&outline, &sections, &mut units));
        faults.extend(waves::assign(&outline, &sections, &mut units));
        let empty = Self::empty(path, dialect, sections, outline);
        let mut plan = Self { items, units, faults, task_scope, execplan_sections: execplan, ..empty };
        plan.hand_over_unusable_criteria();
        Ok(plan)
    }

    fn empty(path: &'a str, dialect: Dialect, sections: Vec<Section>, outline: Outline<'a>) -> Self {
        Self {
            path,
            outline,
            dialect,
            sections,
            items: Vec::new(),
            units: Vec::new(),
            faults: Vec::new(),
            has_steps: false,
            stated: None,
            translation: None,
            task_scope: None,
            execplan_sections: None,
            frontmatter: OnceLock::new(),
            check_folders: OnceLock::new(),
        }
    }

    /// Whether it has tasks that are more than numbered steps.
    pub fn has_boxes(&self) -> bool {
        !self.items.is_empty() && !self.has_steps
    }

    /// Read on first use, since most commands need none of it.
    pub fn frontmatter(&self) -> &Result<Frontmatter> {
        // A tool's own frontmatter has been read by its format.
        let is_its_own = self.dialect.is_a_tools();
        self.frontmatter.get_or_init(|| {
            if is_its_own { Ok(Frontmatter::default()) } else { Frontmatter::read(&self.outline) }
        })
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
        let (name, line) = self.place_of(offset);
        Error::invalid(message).in_file(name).at_line(line)
    }

    /// The file and the line from which an offset in this plan came.
    pub fn place_of(&self, offset: usize) -> (&'a str, usize) {
        match self.translation.and_then(|it| it.origin(offset)) {
            Some((name, text, line)) => (name, line_of(text, line.start)),
            None => (self.path, line_of(self.outline.source, offset)),
        }
    }

    pub fn require_tasks(&self) -> Result<()> {
        if self.items.is_empty() {
            let place = if self.dialect == Dialect::ExecPlan {
                "under Progress"
            } else {
                "outside code and comments"
            };
            let message = match self.translation {
                Some(_) => return Err(self.error_at(0, "the plan has no task yet")),
                None => format!("the plan has no task: it holds no checkbox {place}"),
            };
            let error = self.error_at(0, message);
            return Err(error.hint("Write each task as `- [ ] what to do`."));
        }
        Ok(())
    }

    /// Fails unless the plan has tasks, all in sight, and an order in which they can be done.
    pub fn require_workable(&self) -> Result<()> {
        // In a standing list, a dependency that is gone holds up only its own task.
        let fault =
            self.faults.iter().find(|it| !(self.is_standing() && matches!(it, Fault::Unknown { .. })));
        fault.map_or_else(|| self.require_tasks(), |fault| Err(self.error_for(fault)))
    }

    pub fn error_for(&self, fault: &Fault) -> Error {
        let error = self.error_at(fault.span().start, fault.message()).hint(fault.help());
        match fault {
            Fault::Malformed { error: cause, .. } => Error { line: cause.line.or(error.line), ..error },
            _ => error,
        }
    }

    /// Whether the counts cannot be trusted, for a conflict or a block that is never closed.
    pub fn hides_boxes(&self) -> bool {
        matches!(self.faults.first(), Some(Fault::Conflict { .. } | Fault::Unclosed { .. }))
    }
}
