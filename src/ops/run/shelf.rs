//! Keeps a task's unfinished work under a ref, and brings such work back into a tree.

use std::collections::BTreeMap;

use super::journal::Stage;
use super::workplace::Workplace;
use crate::evidence::change::Change;
use crate::evidence::listed;
use crate::plan::list::{Task, is_own_file};
use crate::repo::git::Git;
use crate::text::{hash, prose};
use crate::{Project, Result};

const ACCEPTED: &str = "Accepted: yes";
const REASON: &str = "Changed-test: ";

/// A commit that holds one task's work.
#[derive(Debug, Clone)]
pub(super) struct Shelved {
    commit: String,
    /// A judge has accepted it, so it needs no agent unless it fails here.
    is_accepted: bool,
    message: String,
}

/// A name that git accepts, and that no other plan or task gets.
pub(super) fn slug(text: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_./".contains(it);
    let words = prose::lower_words(&deunicode::deunicode(text), "-");
    let is_usable =
        text.chars().all(is_plain) && text.split(['/', '.']).all(|part| !part.is_empty() && part != "lock");
    if is_usable {
        text.to_owned()
    } else {
        format!("{}-{}", prose::first_chars(&words, 60), &hash::sha256(text.as_bytes())[..8])
    }
}

pub(super) fn ref_for(plan: &str, task: &str) -> String {
    format!("refs/planc/{}/{}", slug(plan), slug(task))
}

/// Saves the work on the task in hand, and takes it out of the tree. Returns the ref, unless there was no work.
pub(super) fn put_away(place: &mut Workplace, task: &Task) -> Result<Option<String>> {
    place.look()?;
    let change = Change::read(&place.project, &place.objects, &place.status, task, place.is_work_on(task))?;
    let saved = (!change.files.is_empty()).then(|| save(place, task, &change)).transpose()?;
    let incidental = std::mem::take(&mut place.incidental);
    let dirty = change.paths().chain(incidental.keys().map(String::as_str));
    place.git().discard(&dirty.filter(|it| place.status.entries.contains_key(*it)).collect::<Vec<_>>())?;
    place.journal.byproducts.extend(change.strays.into_iter().map(|stray| stray.shown_as));
    place.journal.task = None;
    place.journal.store(&place.project)?;
    place.look().map(|()| saved)
}

/// Returns the ref.
pub(super) fn save(place: &mut Workplace, task: &Task, change: &Change) -> Result<String> {
    let in_hand = place.in_hand();
    let state = match in_hand.stage {
        Stage::Unfinished => in_hand.last_failure.clone().unwrap_or_default(),
        Stage::Accepted | Stage::Ticked(_) => ACCEPTED.to_owned(),
    };
    let reasons: String = in_hand.changed_tests.iter().map(|reason| format!("\n{REASON}{reason}")).collect();
    let message = prose::printable(&format!("Unfinished work on task {}\n\n{state}{reasons}", task.id));
    let git = place.git();
    git.unstage(
        &change
            .strays
            .iter()
            .map(|it| &*it.path)
            .filter(|it| place.status.entries[*it].is_staged)
            .collect::<Vec<_>>(),
    )?;
    let name = ref_for(&place.journal.plan, &task.id);
    git.set_ref(&name, &git.snapshot(&change.paths().collect::<Vec<_>>(), &message)?).map(|()| name)
}

/// The work that was put away for a task.
pub(super) fn find(place: &Workplace, task: &Task) -> Result<Option<Shelved>> {
    let Some(commit) = place.objects.id(&ref_for(&place.journal.plan, &task.id))? else {
        return Ok(None);
    };
    let object = String::from_utf8_lossy_owned(place.objects.read(&commit, u64::MAX)?.unwrap_or_default());
    let message = object.splitn(3, "\n\n").nth(2).unwrap_or_default().to_owned();
    Ok(Some(Shelved { commit, is_accepted: message.starts_with(ACCEPTED), message }))
}

/// Merges work into the tree, uncommitted, as the task in hand's. Its ticks stay out.
pub(super) fn bring_back(place: &mut Workplace, work: &Shelved) -> Result<()> {
    let (is_own, noted) = (is_own_file(&place.journal.plan), place.uncommitted_own_files());
    let mut conflicts = place.git().merge_change(&work.commit)?;
    place.look()?;
    let ticked: Vec<String> =
        place.uncommitted_own_files().into_iter().filter(|it| !noted.contains(it)).collect();
    if !ticked.is_empty() {
        place.git().discard(&ticked.iter().map(String::as_str).collect::<Vec<_>>())?;
        place.look()?;
    }
    conflicts.retain(|file| !is_own(file));
    let in_hand = place.in_hand();
    in_hand.changed_tests =
        work.message.lines().filter_map(|it| it.strip_prefix(REASON)).map(str::to_owned).collect();
    (in_hand.stage, in_hand.last_failure) = match conflicts[..] {
        [] if work.is_accepted => (Stage::Accepted, None),
        [] => (Stage::Unfinished, Some(work.message.trim().to_owned()).filter(|it| !it.is_empty())),
        _ => (
            Stage::Unfinished,
            Some(format!(
                "its work conflicts with what has landed since, and {} now has conflict markers to resolve",
                listed(&conflicts)
            )),
        ),
    };
    Ok(())
}

/// The commit of each task that these branches have done and HEAD has not.
pub(super) fn arrivals(
    project: &Project,
    plan: &str,
    branches: &[String],
) -> Result<BTreeMap<String, Shelved>> {
    let git = Git::at(&project.root);
    let mut arrivals = BTreeMap::new();
    for branch in branches {
        let tip = git.commit_named(branch)?;
        let commits = git.commits_for(plan, &format!("HEAD..{tip}"))?;
        for commit in commits {
            let id = commit.trailer("Task").map(str::to_owned);
            arrivals.extend(
                id.map(|id| (id, Shelved { commit: commit.id, is_accepted: true, message: commit.message })),
            );
        }
    }
    Ok(arrivals)
}
