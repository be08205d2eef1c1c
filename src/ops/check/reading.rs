//! Reads a file as the kind of plan that it is, and applies the rules that need no history.

use crate::plan::edits::{self, EditPlan};
use crate::plan::execplan::ExecPlan;
use crate::plan::frontmatter::Frontmatter;
use crate::plan::lifecycle::Signs;
use crate::plan::project_files::Files;
use crate::plan::tasks::Source;
use crate::plan::tasks::spec::{self, Spec};
use crate::plan::tasks::{self, TaskPlan};
use crate::repo::edits::{Routes, Staging};
use crate::repo::find::{self, Candidate};
use crate::repo::plans;
use crate::rules::{self, Finding, files::Fault};
use crate::text::{Span, source};
use crate::{Error, Project, Result};

#[derive(Debug)]
pub enum Reading<'a> {
    Tasks {
        plan: Box<TaskPlan<'a>>,
        execplan: Option<Box<ExecPlan>>,
    },
    /// With, for each task, whether its changes are in the files.
    Edits {
        plan: EditPlan,
        is_applied: Vec<bool>,
    },
    Unreadable,
}

/// How much of a plan is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    ForFindings,
    Whole,
}

pub(super) struct Read<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub reading: Reading<'a>,
    pub signs: Signs,
    /// The faults that hide some of its content.
    pub hidden: Vec<Finding>,
    /// The other findings that need no history.
    pub findings: Vec<Finding>,
}

/// `None` for a file that turns out to be no plan.
pub(super) fn read<'a>(
    project: &Project,
    files: &dyn Files,
    candidate: &'a Candidate,
    source: &'a Result<Source>,
    depth: Depth,
) -> Option<Read<'a>> {
    let path = candidate.name.as_str();
    let unreadable = |error: &Error| Read {
        path,
        text: "",
        reading: Reading::Unreadable,
        signs: Signs::of_place(path),
        hidden: vec![super::unreadable(error)],
        findings: Vec::new(),
    };
    let (source, text) = match source {
        Ok(source) => (source, source.text.as_str()),
        Err(error) => return Some(unreadable(error)),
    };
    let (reading, findings) = if find::is_toml(path) {
        (candidate.is_named || text.contains("[tasks.")).then(|| edit_plan(project, path, text))?
    } else {
        match source.parse(files) {
            Ok(plan) if plans::is_markdown_edit_plan(&plan) => edit_plan(project, path, text),
            Ok(plan) if !candidate.is_named && !plans::is_a_plan(project, &plan) => return None,
            Ok(plan) => match plan.with_commits(files) {
                Ok(plan) => task_plan(project, plan, depth),
                Err(error) => return Some(unreadable(&error)),
            },
            Err(error) => return Some(unreadable(&error)),
        }
    };
    let (signs, hidden) = match &reading {
        Reading::Tasks { plan, execplan } => (Signs::of(plan, execplan.as_deref()), hidden_content(plan)),
        _ => (Signs::of_place(path), Vec::new()),
    };
    Some(Read { path, text, reading, signs, hidden, findings })
}

fn hidden_content(plan: &TaskPlan<'_>) -> Vec<Finding> {
    if let (true, Err(error)) = (plan.hides_boxes(), plan.require_workable()) {
        let fault = if matches!(plan.faults[0], tasks::Fault::Conflict { .. }) {
            Fault::Conflict
        } else {
            Fault::Unclosed
        };
        return vec![fault.finding(error, plan.faults[0].span())];
    }
    let malformed = plan.faults.iter().filter(|fault| matches!(fault, tasks::Fault::Malformed { .. }));
    let mut findings: Vec<Finding> =
        malformed.map(|it| Finding { span: it.span(), ..super::unreadable(&plan.error_for(it)) }).collect();
    let strays = plan.stray_boxes();
    let finding = |first: &Span| {
        let error = plan.require_no_stray_box().err()?;
        let more = if strays.len() > 1 { format!(" (and {} more)", strays.len() - 1) } else { String::new() };
        let lines = source::Lines::new(plan.outline.source);
        let finding = Fault::StrayBox.finding(Error { message: error.message + &more, ..error }, *first);
        Some(finding.with("lines", Vec::from_iter(strays.iter().map(|line| lines.number(line.start)))))
    };
    findings.extend(strays.first().and_then(finding));
    findings
}

fn task_plan<'a>(project: &Project, plan: TaskPlan<'a>, depth: Depth) -> (Reading<'a>, Vec<Finding>) {
    let mut findings = Vec::new();
    // The rest of a finished ExecPlan matters only to a rule that the settings name.
    let is_wanted = depth == Depth::Whole || !plan.is_finished() || !project.settings.rules.is_empty();
    let execplan = is_wanted.then(|| plan.as_execplan()).flatten().map(Box::new);
    let frontmatter = plan.frontmatter().clone().unwrap_or_else(|error| {
        let text = plan.outline.source;
        let offset = text.split_inclusive('\n').take(error.line.unwrap_or(1) - 1).map(str::len).sum();
        findings.push(Fault::Frontmatter.finding(error, source::line_span(text, offset)));
        Frontmatter::default()
    });
    let spec_name = spec::path_for(plan.path);
    let spec = project
        .read_optional(&spec_name)
        .and_then(|text| text.as_deref().map(Spec::parse).transpose())
        .unwrap_or_else(|error| {
            findings.push(super::unreadable(&Error {
                message: format!("{spec_name}: {}", error.message),
                ..error
            }));
            None
        });
    findings.extend(
        plan.require_tasks()
            .err()
            .filter(|_| execplan.is_none())
            .map(|error| Fault::NoTasks.finding(error, Span::default())),
    );
    findings.extend(rules::tasks::findings(&rules::tasks::Facts {
        plan: &plan,
        frontmatter: &frontmatter,
        spec: spec.as_ref(),
    }));
    (Reading::Tasks { plan: Box::new(plan), execplan }, findings)
}

fn edit_plan<'a>(project: &Project, path: &str, text: &str) -> (Reading<'a>, Vec<Finding>) {
    let reported = |fault: Fault, problems: Vec<edits::Problem>| {
        problems.into_iter().map(move |problem| fault.finding(problem.error, problem.span))
    };
    let plan = match EditPlan::read(path, text) {
        Ok(plan) => plan,
        Err(problems) => return (Reading::Unreadable, reported(Fault::MalformedEdits, problems).collect()),
    };
    let routes = Routes::new(project, &plan);
    let mut staging = match Staging::new(project, &routes) {
        Ok(staging) => staging,
        Err(error) => return (Reading::Unreadable, vec![super::unreadable(&error)]),
    };
    let (mut is_applied, mut findings) = (vec![false; plan.tasks.len()], Vec::new());
    for &task in &plan.order {
        let effect = staging.apply(task);
        is_applied[task] =
            effect.already_applied > 0 && effect.files.is_empty() && effect.problems.is_empty();
        findings.extend(reported(Fault::EditDoesNotMatch, effect.problems));
    }
    drop(staging);
    drop(routes);
    (Reading::Edits { plan, is_applied }, findings)
}

impl Reading<'_> {
    pub fn execplan(&self) -> Option<&ExecPlan> {
        if let Self::Tasks { execplan, .. } = self { execplan.as_deref() } else { None }
    }

    /// Where a comment may silence a finding.
    pub(super) fn comments(&self, text: &str) -> Vec<Span> {
        match self {
            Self::Tasks { plan, .. } => plan.outline.comments().collect(),
            _ => ["# planc", "<!-- planc"]
                .iter()
                .flat_map(|opening| text.match_indices(opening))
                .map(|(at, _)| (at..source::line_span(text, at).end).into())
                .collect(),
        }
    }
}
