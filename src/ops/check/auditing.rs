//! Gathers the facts for the audit. A first look uses only what is cheap; the dearer facts are fetched
//! for the plans that it suspects, each by one git process for all of them.

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Reading, versions};
use crate::plan::audit::{self, Audit, CloserLook, Search, Task};
use crate::plan::history::{History, Origin};
use crate::plan::lifecycle::{Life, Past};
use crate::plan::tasks::TaskPlan;
use crate::repo::contents::{self, NameFinder};
use crate::repo::{find, git::Git, project};
use crate::rules::{self, Finding};
use crate::text::{order::OrderBy, path};
use crate::{Project, Result};

/// What the plans claim, and what the working tree says to it. This needs no history.
pub(super) struct Claims<'p> {
    /// For each plan, its tasks, unless there is nothing to audit.
    plans: Vec<Option<(&'p TaskPlan<'p>, Vec<Task<'p>>)>>,
    /// The tracked files, and the others that git does not ignore.
    files: Vec<String>,
}

pub(super) fn claims<'p>(project: &Project, readings: Vec<&'p Reading<'p>>) -> Result<Claims<'p>> {
    let of = |reading: &'p Reading<'p>| match reading {
        Reading::Tasks { plan, execplan }
            if !execplan.as_ref().is_some_and(|it| it.is_abandoned) && !project::is_outside(plan.path) =>
        {
            Some((&**plan, audit::claims(plan))).filter(|(_, tasks)| !tasks.is_empty())
        }
        _ => None,
    };
    let mut plans: Vec<_> = readings.into_par_iter().map(of).collect();
    let is_needed = plans.iter().any(Option::is_some);
    let files = if is_needed { Git::at(&project.root).listed_files()? } else { Vec::new() };
    plans.par_iter_mut().flatten().flat_map(|(_, tasks)| tasks).for_each(|task| {
        task.searches.retain_mut(|search| fails_in_the_tree(project, &files, search));
    });
    Ok(Claims { plans, files })
}

/// The files that hold each name. Where every added name is soon found in code, the rest need not be read.
fn holders(
    project: &Project,
    history: &History,
    files: &[String],
    added: &[String],
    clues: &[String],
) -> HashMap<String, Vec<String>> {
    const FILES_AT_ONCE: usize = 128;
    let mut holders: HashMap<String, Vec<String>> = HashMap::default();
    let Some(finder) = NameFinder::new(added.iter().chain(clues).map(String::as_str)) else {
        return holders;
    };
    let is_code = |file: &str| !path::is_markdown(file) && path::extension(file) != "json";
    let mut work: Vec<&str> = files.iter().map(String::as_str).collect();
    work.order_by(|file| (!is_code(file), history.touching(file).first().copied().unwrap_or(usize::MAX)));
    for chunk in work.chunks(FILES_AT_ONCE) {
        let chunk: Vec<&str> =
            chunk.iter().copied().filter(|file| !find::is_planning_paper(project, file)).collect();
        for (name, found) in finder.in_files(project, &chunk) {
            holders.entry(name).or_default().extend(found);
        }
        let is_held = |name: &String| holders.get(name).is_some_and(|files| is_code(&files[0]));
        if clues.is_empty() && added.iter().all(is_held) {
            break;
        }
    }
    holders
}

/// A file that cannot be read, or a place that only git does not see, fails nothing.
fn fails_in_the_tree(project: &Project, files: &[String], search: &mut Search) -> bool {
    let mut content = Vec::new();
    let place = search.place.clone();
    let mut searched = files.iter().filter(|file| path::is_under(file, &place)).peekable();
    let is_there = project.path(&place).exists();
    search.was_found = is_there && searched.peek().is_some();
    if !search.was_found {
        return !is_there && !search.is_negated;
    }
    let is_a_match = |file: &String| {
        if contents::read_own_file(project, file, &mut content) {
            search.matches(&content)
        } else {
            *file == place && !search.is_negated
        }
    };
    searched.any(is_a_match) == search.is_negated
}

/// The findings of each plan.
pub(super) fn run(
    project: &Project,
    past: &mut Past,
    claims: Claims<'_>,
    lives: &[Life],
) -> Result<Vec<Vec<Finding>>> {
    let Claims { plans, files } = claims;
    past.paths.add_present(files.iter().filter(|file| !past.paths.is_present(file)).cloned().collect());
    let mut findings = vec![Vec::new(); plans.len()];
    let mut suspects: Vec<Suspect<'_>> = (plans.into_iter().zip(lives).enumerate())
        .filter_map(|(index, (claims, life))| {
            claims.map(|(plan, tasks)| Suspect { index, plan, tasks, life })
        })
        .collect();
    let mut closer = CloserLook::default();
    let sought = |suspect: &Suspect<'_>| {
        let audit = suspect.audit(past, &closer);
        (audit.added_names().map(str::to_owned).collect(), audit.clues().map(str::to_owned).collect())
    };
    let (added, clues): (Vec<Vec<String>>, Vec<Vec<String>>) = suspects.par_iter().map(sought).unzip();
    closer.holders = holders(project, &past.history, &files, &added.concat(), &clues.concat());
    let suspicions: Vec<_> =
        suspects.par_iter().map(|suspect| suspicion(&suspect.audit(past, &closer))).collect();
    let mut verdicts = suspicions.iter();
    suspects.retain(|_| verdicts.next().is_some_and(Option::is_some));
    if suspects.is_empty() {
        return Ok(findings);
    }

    let named: Vec<&str> = suspicions.iter().flatten().flatten().map(String::as_str).collect();
    let earlier = suspects.iter().flat_map(|suspect| {
        let before_idle_ticks = suspect.audit(past, &closer).version_before_idle_ticks();
        [first_version_name(&past.history, suspect.plan), before_idle_ticks.unwrap_or_else(|| ":".to_owned())]
    });
    let earlier: Vec<String> = earlier.collect();
    let mut texts = look_closer(project, past, &earlier, &named, &mut closer)?.into_iter();
    let answers =
        versions::ask(project, &suspects.iter().map(|it| it.audit(past, &closer)).collect::<Vec<_>>())?;
    for (suspect, answer) in suspects.iter().zip(answers) {
        closer = CloserLook {
            first_version: texts.next().flatten(),
            before_idle_ticks: texts.next().flatten(),
            never_held: answer.never_held,
            never_passed: answer.never_passed,
            ..closer
        };
        findings[suspect.index] = rules::audit::findings(&suspect.audit(past, &closer));
    }
    Ok(findings)
}

struct Suspect<'p> {
    index: usize,
    plan: &'p TaskPlan<'p>,
    tasks: Vec<Task<'p>>,
    life: &'p Life,
}

impl<'p> Suspect<'p> {
    fn audit(&self, past: &'p Past, closer: &'p CloserLook) -> Audit<'p> {
        Audit::new(self.plan, self.tasks.clone(), past, self.life, closer)
    }
}

/// Where a plan needs a closer look, the paths that it is about.
fn suspicion(audit: &Audit<'_>) -> Option<Vec<String>> {
    let findings = rules::audit::findings(audit);
    let reported = findings.iter().filter_map(|finding| finding.evidence.get("file")?.as_str());
    let searched = audit.failing_searches().map(|(_, search)| search.place.as_str());
    let files: Vec<String> = reported.chain(searched).map(str::to_owned).collect();
    (!findings.is_empty()
        || !files.is_empty()
        || !audit.absent_names().is_empty()
        || audit.version_before_idle_ticks().is_some())
    .then_some(files)
}

/// Reads the rest of history and the state of the tree. Returns the text of each of `versions`.
fn look_closer(
    project: &Project,
    past: &mut Past,
    versions: &[String],
    named: &[&str],
    closer: &mut CloserLook,
) -> Result<Vec<Option<String>>> {
    let git = Git::at(&project.root);
    let mut texts = vec![None; versions.len()];
    // A rule for folders ignores only what lies in one.
    let inside: Vec<String> = named.iter().map(|place| format!("{place}/")).collect();
    let places: Vec<&str> = inside.iter().map(String::as_str).chain(named.iter().copied()).collect();
    let known = past.history.commits.len();
    let keep = |index: usize, text: &[u8]| texts[index] = Some(String::from_utf8_lossy(text).into_owned());
    let ((completed, is_shallow), (read, ignored, uncommitted)) = rayon::join(
        || (git.complete(&mut past.history), git.is_shallow()),
        || (git.visit_objects(versions, keep), git.ignored_among(&places), git.uncommitted()),
    );
    completed.and(read)?;
    let older = past.history.commits[known..].iter().flat_map(|commit| &commit.changes);
    older.for_each(|change| past.paths.add_former(&change.path));
    closer.is_shallow = is_shallow;
    closer.uncommitted = Some(uncommitted?.into_iter().map(|change| change.path).collect());
    let unlisted =
        named.iter().copied().filter(|file| !past.paths.is_present(file) && project.path(file).is_file());
    closer.outside_git =
        ignored.iter().map(|it| it.trim_end_matches('/')).chain(unlisted).map(str::to_owned).collect();
    Ok(texts)
}

/// A name that matches nothing where the plan was never committed.
fn first_version_name(history: &History, plan: &TaskPlan<'_>) -> String {
    let lineage = history.lineage(plan.path);
    match (lineage.origin, lineage.paths.last()) {
        (Origin::Created(id), Some(path)) => format!("{}:./{path}", history.commits[id].header.sha),
        _ => ":".to_owned(),
    }
}
