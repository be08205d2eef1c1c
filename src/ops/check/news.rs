//! What is new in a plan's findings: those that its earlier text did not have.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Diagnostic, Options};
use crate::plan::history::{self, Change, ChangeKind};
use crate::plan::tasks::formats;
use crate::repo::find::{self, Candidate};
use crate::repo::git::Git;
use crate::rules::Severity;
use crate::{Project, Result};

/// The errors and false ticks that an edit brought into the plans among `edited`.
/// Where no earlier text is given, it is HEAD's.
pub fn in_files(project: &Project, edited: BTreeMap<String, Option<String>>) -> Result<Vec<Diagnostic>> {
    among(project, edited, &[])
}

/// The same for every plan that differs from HEAD.
pub fn in_working_tree(project: &Project) -> Result<Vec<Diagnostic>> {
    let changes = if project.is_in_git() { Git::at(&project.root).uncommitted()? } else { Vec::new() };
    among(project, changes.iter().map(|change| (change.path.clone(), None)).collect(), &changes)
}

/// `changes` tell which plans were moved, and so bring their old faults with them.
fn among(
    project: &Project,
    edited: BTreeMap<String, Option<String>>,
    changes: &[Change],
) -> Result<Vec<Diagnostic>> {
    let plans =
        edited.keys().filter(|name| find::may_be_a_plan(project, name, "") && project.path(name).is_file());
    let plans: BTreeSet<&str> = plans.map(|name| formats::plan_of(name).unwrap_or(name)).collect();
    let candidates: Vec<Candidate> =
        plans.into_iter().map(|name| Candidate { name: name.to_owned(), is_named: false }).collect();
    let mut faults = super::run_on(project, &candidates, &Options::default())?.findings;
    faults.retain(|Diagnostic { finding, .. }| {
        let is_misleading = finding.code.starts_with("TICKED_") || finding.code == "BOX_NOT_COUNTED";
        finding.severity == Severity::Error || (finding.severity == Severity::Warn && is_misleading)
    });
    if !faults.is_empty() {
        let mut texts = texts_at(project, "HEAD", &candidates, changes).unwrap_or_default();
        texts.extend(edited.into_iter().filter_map(|(name, text)| Some((name, text?))));
        keep_new(project, &candidates, Options { texts, ..Options::default() }, &mut faults)?;
    }
    Ok(faults)
}

/// Keeps the findings that the plans, as they were at `revision`, do not have, and those about work committed since.
pub(super) fn keep_since(
    project: &Project,
    candidates: &[Candidate],
    options: &Options,
    revision: &str,
    findings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let git = Git::at(&project.root);
    let commit = git.commit_named(revision)?;
    let mut changes = git.changed_since(&commit)?;
    changes.extend(git.uncommitted()?);
    let is_added =
        |file: &serde_json::Value| changes.iter().any(|it| it.kind == ChangeKind::Added && *file == it.path);
    let is_about_new_work = |it: &mut Diagnostic| {
        it.finding
            .evidence
            .get("files")
            .and_then(|files| files.as_array())
            .is_some_and(|files| files.iter().any(is_added))
    };
    let of_new_work: Vec<Diagnostic> = findings.extract_if(.., is_about_new_work).collect();
    let texts = texts_at(project, &commit, candidates, &changes)?;
    keep_new(project, candidates, Options { texts, ..options.clone() }, findings)?;
    // A plan that has not changed has nothing new, even where its bytes are no text.
    findings.retain(|it| {
        it.finding.code != "PLAN_UNREADABLE" || changes.iter().any(|change| change.path == it.path)
    });
    findings.extend(of_new_work);
    findings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    Ok(())
}

/// The text that each plan had, under its present name. One that did not exist is left out.
fn texts_at(
    project: &Project,
    revision: &str,
    candidates: &[Candidate],
    changes: &[Change],
) -> Result<BTreeMap<String, String>> {
    let of_kind = |kind| changes.iter().filter(move |it| it.kind == kind).map(|change| change.path.as_str());
    let earlier_name = |name| {
        let is_new = of_kind(ChangeKind::Added).any(|added| added == name);
        is_new.then(|| history::moved_from(name, of_kind(ChangeKind::Deleted))).flatten().unwrap_or(name)
    };
    let parts = changes
        .iter()
        .map(|it| it.path.as_str())
        .filter(|it| formats::plan_of(it).is_some_and(|plan| plan != *it));
    let names: Vec<&str> = candidates.iter().map(|candidate| candidate.name.as_str()).chain(parts).collect();
    let earlier: Vec<&str> = names.iter().copied().map(earlier_name).collect();
    let texts = names.into_iter().zip(Git::at(&project.root).read_files(revision, &earlier)?);
    Ok(texts.filter_map(|(name, text)| Some((name.to_owned(), text?))).collect())
}

/// Lines and counts move with any edit, so a finding is known by its code and its subject, and by how often it occurs.
fn keep_new(
    project: &Project,
    candidates: &[Candidate],
    earlier: Options,
    findings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let existed: Vec<Candidate> =
        candidates.iter().filter(|it| earlier.texts.contains_key(&it.name)).cloned().collect();
    let identity = |Diagnostic { path, finding, .. }: &Diagnostic| {
        let subject = ["file", "name", "id"].map(|key| finding.evidence.get(key).map(ToString::to_string));
        let boxes = finding.evidence.get("lines").and_then(|lines| Some(lines.as_array()?.len()));
        (path.clone(), finding.code, subject, boxes)
    };
    let mut old: HashMap<_, Vec<String>> = HashMap::default();
    for finding in super::run_on(project, &existed, &earlier)?.findings {
        old.entry(identity(&finding)).or_default().push(finding.source_line);
    }
    // Of several alike, those on an unchanged line are the old ones.
    findings.retain(|finding| {
        let lines = old.get_mut(&identity(finding));
        lines
            .and_then(|lines| {
                Some(lines.swap_remove(lines.iter().position(|it| *it == finding.source_line)?))
            })
            .is_none()
    });
    findings.retain(|finding| old.get_mut(&identity(finding)).and_then(Vec::pop).is_none());
    Ok(())
}
