//! Phase 1: a task for each of the goal's requirements.

use indexmap::IndexSet;

use super::{commit, design, is_fix, place, verify};
use crate::plan::quality::Kind;
use crate::plan::synth::statement::{self, Work};
use crate::plan::synth::{DraftFile, DraftTask, Findings, Origin, TaskKind};

/// With more requirements than this, a task takes several.
const MOST_TASKS: usize = 12;
const MOST_CANDIDATES: usize = 3;

/// The requirements that one task meets, by their indices.
struct Part<'p> {
    indices: &'p [usize],
    work: Work,
    is_first: bool,
    /// No later task changes code.
    completes_the_code: bool,
}

/// Code first, then the documents that describe it. Tests wait for phase 3, unless they are the whole goal.
pub(super) fn tasks(findings: &Findings) -> Vec<DraftTask> {
    let requirements = &findings.goal.requirements;
    let mut code = asking_for(findings, &[Work::Behaviour, Work::Restructuring]);
    if code.is_empty() {
        code = asking_for(findings, &[Work::Tests]);
    }
    let documents = asking_for(findings, &[Work::Documents]);
    let size = requirements.len().div_ceil(MOST_TASKS).max(1);
    let mut tasks = Vec::new();
    for indices in code.chunks(size).chain(documents.chunks(size)) {
        let part = Part {
            indices,
            work: Work::of(&requirements[indices[0]]),
            is_first: tasks.is_empty(),
            completes_the_code: tasks.len() + 1 >= code.len().div_ceil(size),
        };
        tasks.push(task(findings, &part, &tasks));
    }
    tasks
}

/// The indices of the requirements that ask for these kinds of work.
pub(super) fn asking_for(findings: &Findings, kinds: &[Work]) -> Vec<usize> {
    let requirements = &findings.goal.requirements;
    (0..requirements.len()).filter(|&index| kinds.contains(&Work::of(&requirements[index]))).collect()
}

pub(super) fn requirement_id(index: usize) -> String {
    format!("FR-{}", index + 1)
}

fn task(findings: &Findings, part: &Part<'_>, earlier: &[DraftTask]) -> DraftTask {
    let statements = || part.indices.iter().map(|&index| findings.goal.requirements[index].clone());
    let title = statement::first_sentence(&findings.goal.requirements[part.indices[0]]);
    let found = &findings.exploration.files_by_requirement[part.indices[0]];
    let stated = stated_files(findings, part.indices, earlier);
    let is_guessed = stated.is_empty();
    let files = if is_guessed { likely_files(findings, part, earlier) } else { stated };

    let mut steps = if part.is_first { diagnosis(findings) } else { Vec::new() };
    steps.extend(match found.first() {
        Some(file) if files.iter().any(|own| own.path == file.path) => Some(format!("Read {}", place(file))),
        Some(file) => Some(format!("For the project's patterns, see {}", place(file))),
        None => Some("Find where this belongs, as no file holds its words".to_owned()),
    });
    steps.extend(statements().map(|text| as_step(findings, text)));
    if is_guessed && !files.is_empty() {
        steps.push("The files below are candidates: change only those that need it".to_owned());
    }
    // A task that finds its work done already cannot be ticked.
    if !part.completes_the_code {
        steps.push("Leave the other requirements to their own tasks".to_owned());
    }

    let ids: Vec<String> = part.indices.iter().copied().map(requirement_id).collect();
    DraftTask {
        phase: 1,
        kind: TaskKind::Work,
        must_be_proven: false,
        title: statement::capitalised(statement::abridged(title, 100)),
        steps,
        done_when: done_when(findings, part, &ids.join(", ")),
        verify: check(findings, part),
        commit: Some(commit::message(commit_type(findings, part.work), &files, title)),
        files,
        requirements: ids,
        design: vec![design::WHERE.to_owned(), design::LIMITS.to_owned()],
    }
}

/// A report such as "Totals are wrong" is no instruction until it is made one.
fn as_step(findings: &Findings, requirement: String) -> String {
    match is_fix(findings) && !statement::asks_for_work(statement::first_sentence(&requirement)) {
        true => format!("Remove the cause of this fault: {requirement}"),
        false => statement::capitalised(&requirement),
    }
}

fn diagnosis(findings: &Findings) -> Vec<String> {
    let Some(check) = &findings.reality_check else {
        return Vec::new();
    };
    let site = findings.exploration.files.iter().find(|file| file.origin == Origin::Failure);
    let start = site.map(|file| format!(", starting at `{}:{}`", file.path, file.line)).unwrap_or_default();
    vec![match check.reproduced {
        true => {
            format!("Trace the errors under Reality Check (BEFORE) in .progress.md to their cause{start}")
        }
        false => "Reproduce the fault first, as no command has shown it yet".to_owned(),
    }]
}

/// The files that the requirements name themselves.
pub(super) fn stated_files(findings: &Findings, indices: &[usize], earlier: &[DraftTask]) -> Vec<DraftFile> {
    let exploration = &findings.exploration;
    let new: IndexSet<&String> =
        indices.iter().flat_map(|&index| &exploration.new_files_by_requirement[index]).collect();
    let found = indices.iter().flat_map(|&index| &exploration.files_by_requirement[index]);
    let existing: IndexSet<&String> =
        found.filter(|file| file.origin == Origin::Goal).map(|file| &file.path).collect();
    let new = new.into_iter().map(|path| created_once(path, earlier));
    new.chain(existing.into_iter().map(|path| DraftFile { path: path.clone(), is_new: false })).collect()
}

fn likely_files(findings: &Findings, part: &Part<'_>, earlier: &[DraftTask]) -> Vec<DraftFile> {
    let exploration = &findings.exploration;
    let mut paths: IndexSet<&String> =
        exploration.files_by_requirement[part.indices[0]].iter().map(|file| &file.path).collect();
    // A requirement often builds on the one before without naming it, above all where that made a file.
    let previous = earlier.last().and_then(|task| task.files.first());
    if let Some(previous) = previous.filter(|_| part.work != Work::Documents) {
        let is_created =
            !exploration.files_by_requirement.iter().flatten().any(|file| file.path == previous.path);
        paths
            .insert_before(if is_created { 0 } else { paths.len().min(MOST_CANDIDATES - 1) }, &previous.path);
    }
    let mut files: Vec<DraftFile> = paths
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(|path| DraftFile { path: path.clone(), is_new: false })
        .collect();
    // A fault is in code that exists, so only new behaviour may start a file.
    if files.is_empty() && part.work == Work::Behaviour && !is_fix(findings) {
        files.extend(exploration.unused_source_name.iter().map(|path| created_once(path, earlier)));
    }
    files
}

fn created_once(path: &str, earlier: &[DraftTask]) -> DraftFile {
    let is_new = !earlier.iter().flat_map(|task| &task.files).any(|file| file.path == path);
    DraftFile { path: path.to_owned(), is_new }
}

fn done_when(findings: &Findings, part: &Part<'_>, ids: &str) -> String {
    match part.work {
        Work::Documents => "The text matches what the code does".to_owned(),
        Work::Tests => "The new tests run and pass".to_owned(),
        Work::Restructuring => "Nothing refers to the old code".to_owned(),
        Work::Behaviour if is_fix(findings) && part.completes_the_code => {
            "What showed the fault no longer does".to_owned()
        }
        Work::Behaviour => format!("The code does what {ids} says, seen by trying it once"),
    }
}

fn check(findings: &Findings, part: &Part<'_>) -> String {
    match verify::reproduction(findings) {
        // Until a fix's last part is in, its tests may well fail.
        _ if is_fix(findings) && !part.completes_the_code => {
            verify::first_of(findings, &[Kind::Typecheck, Kind::Build, Kind::Lint])
        }
        Some(command) => command.to_owned(),
        None => verify::tests(findings),
    }
}

fn commit_type(findings: &Findings, work: Work) -> &'static str {
    match work {
        Work::Documents => "docs",
        Work::Tests => "test",
        _ if is_fix(findings) => "fix",
        Work::Restructuring => "refactor",
        Work::Behaviour => "feat",
    }
}
