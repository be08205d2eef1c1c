//! Compares the files that a receipt declares with those that changed.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use super::scope::{Scope, inside};
use super::{consumers, renames};
use crate::ops::review::{Folder, PLAN_FILE};
use crate::plan::history::ChangeKind;
use crate::plan::review::receipt::{Category, ChangeType, Finding, Receipt};
use crate::plan::review::steps::Step;
use crate::repo::{files, git::Git, platform, transaction};
use crate::text::order::OrderBy;
use crate::{Project, Result};

pub(super) struct Comparison {
    pub findings: Vec<Finding>,
    /// What the tree was compared with, in words.
    pub base: String,
    /// The changed files of this step.
    pub own: Vec<String>,
    /// Declared files whose change git cannot confirm.
    pub ignored: Vec<String>,
    /// Changed files that are not this step's: steps run in parallel.
    pub others: Vec<String>,
    pub consumers: Vec<String>,
}

type Changes = BTreeMap<String, ChangeKind>;

pub(super) fn compare(
    folder: &Folder<'_>,
    receipt: &Receipt,
    step: Option<&Step>,
    base: Option<&str>,
) -> Result<Comparison> {
    let project = folder.project;
    let git = Git::at(&project.root);
    let mut findings = Vec::new();
    let mut declared: BTreeMap<String, ChangeType> = BTreeMap::new();
    for file in &receipt.files_changed {
        match inside(project, &file.path) {
            Ok(name) => drop(declared.insert(name, file.change_type)),
            Err(error) => findings.push(Finding::high(
                Category::Other,
                format!("A declared file is outside the project: {}", file.path),
                error.message,
            )),
        }
    }
    let planned = step.map_or(&[][..], |step| &step.files);
    let scope = Scope::of(project, planned, declared.keys().cloned());
    let is_in_scope = |name: &str| step.is_none() || scope.contains(name);
    let paths = scope.paths();

    let named_base = base.map(|revision| git.commit_named(revision)).transpose()?;
    let find_consumers = |base: &str| consumers::find(project, base, &paths);
    let (uncommitted, mut consumers) =
        rayon::join(|| git.uncommitted(), || find_consumers(named_base.as_deref().unwrap_or("HEAD")));
    let is_the_reviews_own = |name: &str| match folder.name.as_str() {
        "" => {
            !name.contains('/') && (name == PLAN_FILE || name.trim_start_matches('.').starts_with("codex-"))
        }
        own => Path::new(name).starts_with(own),
    };
    let is_work = |name: &String| !is_the_reviews_own(name) || declared.contains_key(name);
    let mut changes: Changes = uncommitted?
        .into_iter()
        .filter(|change| is_work(&change.path))
        .map(|change| (change.path, change.kind))
        .collect();
    let is_clean = !changes.keys().any(|name| is_in_scope(name));
    let inferred = (named_base.is_none() && is_clean && !paths.is_empty())
        .then(|| base_before_last_commit(folder, git, &paths, &declared))
        .flatten();
    if let Some(base) = named_base.as_ref().or(inferred.as_ref()) {
        changes.retain(|_, kind| *kind == ChangeKind::Added);
        changes.extend(
            git.changed_since(base)?
                .into_iter()
                .filter(|change| is_work(&change.path))
                .map(|change| (change.path, change.kind)),
        );
    }
    if let Some(base) = &inferred {
        consumers = find_consumers(base);
    }
    consumers.retain(|name| !changes.contains_key(name));

    let ignored = written_but_ignored(folder, git, receipt, &changes)?;
    changes.extend(ignored.iter().map(|name| (name.clone(), ChangeKind::Added)));

    let (own, mut others): (Changes, Changes) = changes.into_iter().partition(|(name, _)| is_in_scope(name));
    let renamed: Vec<&str> = declared
        .iter()
        .filter(|(name, kind)| **kind == ChangeType::Renamed && own.contains_key(*name))
        .map(|(name, _)| name.as_str())
        .collect();
    let mut deleted: Vec<&str> = own
        .iter()
        .chain(&others)
        .filter(|(_, kind)| **kind == ChangeKind::Deleted)
        .map(|(name, _)| name.as_str())
        .collect();
    // Where sources look alike, a rename must not excuse the deletion that would be a finding.
    deleted.order_by(|name| own.contains_key(*name) && !declared.contains_key(*name));
    let revision = named_base.as_deref().or(inferred.as_deref()).unwrap_or("HEAD");
    let sources = renames::sources(project, revision, &renamed, &deleted)?;
    findings.extend(renamed.iter().filter(|name| !sources.contains_key(*name)).map(|name| {
        Finding::high(
            Category::Other,
            format!("{name} is declared renamed, but no deleted file resembles it"),
            "Declare a copy as added, and a file that was moved and rewritten as one deleted and one added.",
        )
        .in_file(name)
    }));
    let sources: Vec<String> = sources.into_values().map(str::to_owned).collect();
    others.retain(|name, _| !sources.contains(name));
    findings.extend(mismatches(&own, &declared, &sources));
    if own.is_empty() && receipt.files_changed.is_empty() && step.is_none_or(|step| !step.files.is_empty()) {
        findings.push(Finding::high(
            Category::IncompleteWork,
            format!("No file changed for this step: {}", planned.join(", ")),
            "The receipt declares none, and git shows none.",
        ));
    }
    let base = match (base, named_base.or(inferred)) {
        (Some(revision), Some(sha)) if !sha.starts_with(revision) => format!("{revision} ({})", &sha[..8]),
        (_, Some(sha)) => sha[..8].to_owned(),
        (_, None) => "HEAD".to_owned(),
    };
    let (own, others) = (own.into_keys().collect(), others.into_keys().collect());
    Ok(Comparison { findings, base, own, ignored, others, consumers })
}

/// Git has no earlier state of these, so the receipt's hash and the file's time must stand in for one.
fn written_but_ignored(
    folder: &Folder<'_>,
    git: Git<'_>,
    receipt: &Receipt,
    changes: &Changes,
) -> Result<Vec<String>> {
    let planned = folder.modified(PLAN_FILE).unwrap_or(SystemTime::UNIX_EPOCH);
    let unseen: Vec<String> = receipt
        .files_changed
        .iter()
        .filter(|file| file.sha256_after.is_some())
        .filter_map(|file| Some((inside(folder.project, &file.path).ok()?, file.change_type)))
        .filter(|(name, kind)| {
            !changes.contains_key(name) && written(folder.project, name, *kind) >= Some(planned)
        })
        .map(|(name, _)| name)
        .collect();
    if unseen.is_empty() {
        return Ok(unseen);
    }
    let mut ignored = git.ignored_among(&unseen.iter().map(String::as_str).collect::<Vec<_>>());
    let tracked = git.tracked_files()?;
    ignored.retain(|name| !tracked.contains(name));
    Ok(ignored)
}

/// When a file last changed in the declared way. A rename moves only the time of its status.
fn written(project: &Project, name: &str, kind: ChangeType) -> Option<SystemTime> {
    let metadata = project.path(name).metadata().ok()?;
    if kind == ChangeType::Renamed { platform::status_changed(&metadata) } else { metadata.modified().ok() }
}

fn mismatches(
    changed: &Changes,
    declared: &BTreeMap<String, ChangeType>,
    rename_sources: &[String],
) -> Vec<Finding> {
    let undeclared =
        changed.keys().filter(|name| !declared.contains_key(*name) && !rename_sources.contains(name));
    let mut findings: Vec<Finding> = undeclared
        .map(|name| {
            Finding::high(
                Category::Other,
                format!("{name} changed, but the receipt does not declare it"),
                "Work that is not declared was not checked.",
            )
            .in_file(name)
        })
        .collect();
    let unchanged = declared.keys().filter(|name| !changed.contains_key(*name));
    let why = "Git shows no change in it. If the work is in several commits, or in one older than plan.json, pass --base. \
        A file that git ignores needs a hash, and must be newer than plan.json.";
    findings.extend(unchanged.map(|name| {
        Finding::high(Category::IncompleteWork, format!("{name} is declared, but did not change"), why)
            .in_file(name)
    }));
    findings
}

/// The parent of the last commit that touched the files, unless that commit is older than the plan.
fn base_before_last_commit(
    folder: &Folder<'_>,
    git: Git<'_>,
    paths: &[&str],
    declared: &BTreeMap<String, ChangeType>,
) -> Option<String> {
    let commit = git.last_commit_touching(paths)?;
    let is_possible = commit.parent.is_some()
        || (!git.is_shallow() && declared.values().all(|kind| *kind == ChangeType::Added));
    let planned = folder.modified(PLAN_FILE).unwrap_or(SystemTime::UNIX_EPOCH);
    let planned_second =
        i64::try_from(planned.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs()).ok()?;
    // Git keeps whole seconds. Within the plan's own second, the files' times and kinds must tell.
    let was_written_since = |(name, kind): (&String, &ChangeType)| {
        written(folder.project, name, *kind).is_none_or(|time| time >= planned)
    };
    let is_newer = commit.time > planned_second
        || (commit.time == planned_second && declared.iter().any(was_written_since));
    (is_newer && is_possible).then(|| commit.parent.or_else(|| git.empty_tree().ok())).flatten()
}

/// The findings, and the files for which the receipt gives no hash.
pub(super) fn check_hashes(project: &Project, receipt: &Receipt) -> (Vec<Finding>, Vec<String>) {
    let (mut findings, mut unchecked) = (Vec::new(), Vec::new());
    for file in &receipt.files_changed {
        let name = &file.path;
        let place = transaction::resolve(&project.root, name).map(|real| project.path(&real));
        let fault = match (file.change_type, &file.sha256_after, place) {
            (.., Err(_)) => Some("cannot be hashed, being outside the project"),
            (ChangeType::Deleted, _, Ok(place)) => {
                place.exists().then_some("is declared deleted, but is still there")
            }
            (_, _, Ok(place)) if !place.exists() => Some("does not exist"),
            (_, Some(claimed), Ok(place)) => (!files::sha256(&place)
                .is_ok_and(|actual| actual.eq_ignore_ascii_case(claimed)))
            .then_some("does not have the hash that the receipt gives"),
            (_, None, Ok(_)) => {
                unchecked.push(name.clone());
                None
            }
        };
        let rationale = "The file was touched after the receipt was written, or the receipt is wrong.";
        findings.extend(fault.map(|fault| {
            Finding::high(Category::Other, format!("{name} {fault}"), rationale)
                .in_file(name.trim_start_matches("./"))
        }));
    }
    (findings, unchecked)
}

/// `None` for what is no file of the project, such as a submodule.
pub(super) fn sha256(project: &Project, name: &str) -> Option<String> {
    files::sha256(&project.path(&transaction::resolve(&project.root, name).ok()?)).ok()
}
