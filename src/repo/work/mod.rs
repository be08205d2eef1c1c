//! A plan of any kind as a list of work to be done, checked and ticked.

mod companions;
mod creations;
mod edits;
mod json_edit;
mod markdown;
mod spec;

use foldhash::HashSet;
use jiff::civil::Date;

pub use companions::{is_work, own_files};
pub use markdown::Checker;

use super::project::{self, Project};
use super::transaction::Writer;
use super::{find, plans};
use crate::plan::edits::EditPlan;
use crate::plan::tasks::spec::{Spec, VALIDATED};
use crate::plan::tasks::{TaskPlan, Voucher};
use crate::{Error, ErrorCode, Result};

/// One plan, as its text reads now.
#[derive(Debug)]
pub struct Sheet<'a> {
    project: &'a Project,
    pub name: &'a str,
    pub form: Form<'a>,
}

#[derive(Debug)]
pub enum Form<'a> {
    Markdown(Box<TaskPlan<'a>>),
    Spec(Spec),
    Edits(EditPlan),
}

/// One unit of work.
#[derive(Debug, Clone)]
pub struct Work {
    pub id: String,
    pub title: String,
    pub body: String,
    /// The part of the plan that it belongs to.
    pub context: String,
    /// While nothing has changed, a unit that has any is not done.
    pub files_to_change: Vec<String>,
    pub files_to_create: Vec<String>,
    /// It orders a change, and has no check of its own that would fail without one.
    pub asks_for_a_change: bool,
    pub checks: Result<Vec<String>, Unverifiable>,
    pub commit_message: Option<String>,
    /// An edit plan's task, which needs no agent.
    pub is_exact_edit: bool,
}

/// Why only a person can say that a unit is done.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unverifiable {
    Manual(String),
    /// One of its checks cannot be used. A person's word does not excuse the others.
    InPart {
        reason: String,
        usable: Vec<String>,
    },
    NoCheck,
}

/// How a unit that was asked for by its id stands.
#[derive(Debug)]
pub enum Standing {
    Done,
    Ready(Work),
    /// Another unit, with this id, must be done first.
    WaitsFor(String),
}

impl<'a> Sheet<'a> {
    pub fn read(project: &'a Project, name: &'a str, text: &'a str) -> Result<Self> {
        if project::is_outside(name) {
            return Err(Error::refused("the plan is outside the project")
                .in_file(name)
                .hint("Its ticks could not be committed with the work. Copy it into this project, or run planc in its own."));
        }
        let edit_plan = || {
            EditPlan::read(name, text).map(Form::Edits).map_err(|mut problems| problems.swap_remove(0).error)
        };
        let form = if name.ends_with(".json") {
            Form::Spec(spec::read(text).map_err(|error| error.in_file(name))?)
        } else if find::is_toml(name) {
            edit_plan()?
        } else {
            match TaskPlan::read(name, text, &project.settings)? {
                plan if plans::is_markdown_edit_plan(&plan) => edit_plan()?,
                plan => plan.require_workable().map(|()| Form::Markdown(Box::new(plan)))?,
            }
        };
        Ok(Self { project, name, form })
    }

    /// The first unit that can start, leaving out those with these ids as if they were done.
    pub fn next(&self, passed_over: &HashSet<String>) -> Option<Work> {
        match &self.form {
            Form::Markdown(plan) => plan
                .ready(|index| passed_over.contains(&plan.units[index].id))
                .first()
                .map(|&unit| markdown::work(self.project, plan, unit)),
            Form::Spec(spec) => spec::open(spec)
                .find(|section| !passed_over.contains(&section.id))
                .map(|section| spec::work(self.project, self.name, spec, section)),
            Form::Edits(plan) => plan
                .order
                .iter()
                .map(|&task| &plan.tasks[task])
                .find(|task| !passed_over.contains(&task.id))
                .map(|task| edits::work(self.project, plan, task)),
        }
    }

    pub fn find(&self, id: &str) -> Result<Standing> {
        let found = match &self.form {
            Form::Markdown(plan) => {
                plan.find_unit(id).map(|unit| markdown::standing(self.project, plan, unit))
            }
            Form::Spec(spec) => spec.sections.iter().find(|section| section.id == id).map(|section| {
                match section.state.as_str() {
                    VALIDATED => Standing::Done,
                    _ => Standing::Ready(spec::work(self.project, self.name, spec, section)),
                }
            }),
            Form::Edits(_) => {
                return Err(Error::invalid("an edit plan has no boxes to tick")
                    .in_file(self.name)
                    .hint("Use planc apply, or planc run. A manual task is done once a commit has its Plan: and Task: trailers."));
            }
        };
        found.ok_or_else(|| {
            Error::new(ErrorCode::NotFound, format!("the plan has no task {id}"))
                .in_file(self.name)
                .hint("planc next --all shows the ids of those that can start.")
        })
    }

    /// The id and the title of each unit whose open boxes are all a person's.
    pub fn awaiting_person(&self) -> Vec<(String, String)> {
        match &self.form {
            Form::Markdown(plan) => {
                let units = plan.units.iter().filter(|unit| plan.awaits_person(unit));
                units.map(|unit| (unit.id.clone(), plan.title_of(unit))).collect()
            }
            Form::Spec(spec) => {
                let sections = spec::awaiting_person(self.project, self.name, spec).into_iter();
                sections.map(|section| (section.id.clone(), section.title.clone())).collect()
            }
            Form::Edits(_) => Vec::new(),
        }
    }

    /// The new text of each file that finishing a unit changes, the plan's first. None where it is done already.
    pub fn finished(&self, id: &str, voucher: Voucher, today: Date) -> Result<Vec<(String, String)>> {
        match &self.form {
            Form::Markdown(plan) => plan
                .find_unit(id)
                .map_or(Ok(Vec::new()), |unit| markdown::finished(self.project, plan, unit, voucher, today)),
            Form::Spec(spec) => spec::finished(self.project, self.name, spec, id, voucher, today),
            Form::Edits(_) => Ok(Vec::new()),
        }
    }

    /// The trailers that link a commit to this plan.
    pub fn trailers(&self) -> String {
        let execplan = if let Form::Markdown(plan) = &self.form { plan.as_execplan() } else { None };
        match execplan.map(|execplan| execplan.identity.intention_id) {
            Some(Some(intention)) => {
                format!("ExecPlan: {}\nIntention: {}", self.name, crate::text::prose::one_line(&intention))
            }
            Some(None) => format!("ExecPlan: {}", self.name),
            None => format!("Plan: {}", self.name),
        }
    }
}

/// Writes all of the files or none.
pub fn save(writer: &Writer, mut files: Vec<(String, String)>) -> Result<()> {
    match files.pop() {
        Some((name, text)) if files.is_empty() => writer.write(&name, text),
        last => writer.commit(
            &files
                .into_iter()
                .chain(last)
                .map(|(name, text)| writer.replacement(&name, text))
                .collect::<Result<Vec<_>>>()?,
        ),
    }
}

/// A unit's own checks; else those of the settings; else the project's test command.
fn or_default(project: &Project, own: Vec<String>) -> Result<Vec<String>, Unverifiable> {
    let commands = if own.is_empty() { super::quality::default_checks(project) } else { own };
    if commands.is_empty() { Err(Unverifiable::NoCheck) } else { Ok(commands) }
}

impl Unverifiable {
    pub fn manual_boxes() -> Self {
        Self::Manual("its open boxes are for a person".to_owned())
    }
}

impl std::fmt::Display for Unverifiable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Manual(reason) | Self::InPart { reason, .. } => reason,
            Self::NoCheck => {
                "it states no check, planc.toml has no default_verify, and the project has no test command"
            }
        })
    }
}
