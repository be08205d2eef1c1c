//! Takes back an agent's edits to the files that say what is asked of it, and its ticks in other plans.

use std::collections::{BTreeMap, BTreeSet};

use super::journal::Texts;
use crate::plan::list::{State, Task, TaskList};
use crate::plan::project_files::Files;
use crate::plan::ralph::PROGRESS_FILE;
use crate::plan::settings::Settings;
use crate::plan::tasks::formats;
use crate::plan::tasks::guard::{without_forbidden_edits, without_new_ticks};
use crate::repo::git::Objects;
use crate::repo::git::status::Status;
use crate::repo::plan_files::PlanFiles;
use crate::repo::progress::{Event, Observer};
use crate::repo::project::SETTINGS_FILE;
use crate::repo::transaction::{Content, Writer};
use crate::repo::{files, task_list};
use crate::text::path;
use crate::{Project, Result};

/// The text of each such file now. Another runner's file that is not there is no concern; missing settings are, and
/// so is a file in which the plan's tool would keep its progress. Progress files are for the agent's notes.
pub(super) fn texts(project: &Project, plan: &str) -> Result<Texts> {
    let of_tool = formats::of(plan).map(|format| format.companions(plan)).unwrap_or_default();
    let is_for_notes =
        |file: &String| path::file_name(file) == PROGRESS_FILE || path::extension(file) == "txt";
    let mut texts = Texts::new();
    for file in task_list::own_files(project, plan).into_iter().chain([SETTINGS_FILE.to_owned()]) {
        let text = project.read_optional(&file)?;
        if (text.is_some() || file == SETTINGS_FILE || of_tool.contains(&file))
            && (file == plan || !is_for_notes(&file))
        {
            texts.insert(file, text);
        }
    }
    Ok(texts)
}

pub(super) fn take_back(project: &Project, guarded: &Texts, observer: Observer<'_>) -> Result<()> {
    take_back_after_stop(project, guarded, &BTreeSet::new(), observer)
}

/// The user has edited the `later` files since the run was killed, so those lose only their new ticks.
pub(super) fn take_back_after_stop(
    project: &Project,
    guarded: &Texts,
    later: &BTreeSet<String>,
    observer: Observer<'_>,
) -> Result<()> {
    // In a plan that is a folder, a new file is a new task.
    let folders: BTreeSet<&str> = guarded.keys().filter_map(|it| formats::plan_of(it)).collect();
    let present = folders.into_iter().flat_map(|plan| task_list::own_files(project, plan));
    let is_a_task = |file: &String| formats::plan_of(file).is_some_and(formats::is_a_folder);
    let added: Texts = present
        .filter(|it| is_a_task(it) && !guarded.contains_key(it) && !later.contains(it))
        .map(|it| (it, None))
        .collect();
    for (file, original) in added.iter().chain(guarded) {
        let edited = project.read_text(file).ok();
        if edited == *original {
            continue;
        }
        let was = original.as_deref().unwrap_or_default();
        let allowed = edited.as_deref().and_then(|edited| match later.contains(file) {
            true if path::is_markdown(file) => Some(without_new_ticks(file, was, edited, &project.settings)),
            true => Some(edited.to_owned()),
            false => allowed_part(project, file, was, edited).filter(|_| !added.contains_key(file)),
        });
        replace(project, file, edited, allowed.or_else(|| original.clone()), observer)?;
    }
    Ok(())
}

/// Opens each task again that was ticked in a file which the task does not name.
pub(super) fn untick_other_plans(
    project: &Project,
    objects: &Objects,
    status: &Status,
    (plan, task): (&str, &Task),
    observer: Observer<'_>,
) -> Result<()> {
    let is_work = task_list::is_work(plan);
    for (file, entry) in status.entries.iter().filter(|(it, _)| {
        (path::is_markdown(it) || formats::plan_of(it).is_some()) && is_work(it) && !task.mentions(it)
    }) {
        let Ok(edited) = project.read_text(file) else {
            continue;
        };
        let Some((id, _)) = &entry.old else {
            if finishes_a_plan(project, file) {
                replace(project, file, Some(edited), None, observer)?;
            }
            continue;
        };
        let original =
            String::from_utf8_lossy_owned(objects.read(id, files::MAX_TEXT_SIZE)?.unwrap_or_default());
        let done_with = |text: &str| {
            let list = plan_with(project, formats::plan_of(file)?, (file, text))?;
            Some(list.places().iter().filter(|place| place.state == State::Done).count())
        };
        if done_with(&original).is_some_and(|before| Some(before) < done_with(&edited)) {
            replace(project, file, Some(edited), Some(original), observer)?;
        } else if path::is_markdown(file) && original.contains("[ ]") {
            let allowed = without_new_ticks(file, &original, &edited, &project.settings);
            replace(project, file, Some(edited), Some(allowed), observer)?;
        }
    }
    Ok(())
}

/// Whether it is the summary by which a plan beside it, which has no ticks, counts as done.
fn finishes_a_plan(project: &Project, file: &str) -> bool {
    let files = PlanFiles::now(project);
    let has_it =
        |plan: &&String| formats::of(plan).is_some_and(|it| it.companions(plan).iter().any(|it| it == file));
    let beside = files.names_in(path::parent(file));
    beside
        .iter()
        .filter(has_it)
        .any(|plan| TaskList::read(plan, &files).is_ok_and(|it| it.is_ticked_by_commits()))
}

/// The agent's own version is kept.
fn replace(
    project: &Project,
    file: &str,
    edited: Option<String>,
    allowed: Option<String>,
    observer: Observer<'_>,
) -> Result<()> {
    if edited == allowed {
        return Ok(());
    }
    let writer = Writer::lock(project)?;
    let is_same_lines = edited.as_ref().zip(allowed.as_ref()).is_some_and(|(a, b)| a.lines().eq(b.lines()));
    if !is_same_lines {
        let copy = edited.map(|text| writer.rescue(file, &Content::new(text.into(), None))).transpose()?;
        let copy = copy.map(|copy| format!("; its version is in {copy}")).unwrap_or_default();
        observer(Event::Warning(&format!(
            "the agent's edits to the ticks, tasks or checks of {file} were taken back{copy}"
        )));
    }
    allowed.map_or_else(|| writer.write_derived(file, None), |text| writer.write(file, text))
}

/// `None` where no part of the edit may stay.
fn allowed_part(project: &Project, file: &str, original: &str, edited: &str) -> Option<String> {
    if file == SETTINGS_FILE {
        let terms = |text| {
            Settings::parse(text).ok().map(|it| (it.default_verify, it.headings, it.require, it.setup))
        };
        return (terms(edited) == terms(original)).then(|| edited.to_owned());
    }
    let plan = formats::plan_of(file).unwrap_or(file);
    let before = plan_with(project, plan, (file, original)).filter(|it| !it.is_ticked_by_commits())?;
    // Only in Markdown can one edit be told from another.
    let kept =
        path::is_markdown(file).then(|| without_forbidden_edits(file, original, edited, &project.settings));
    if formats::of(plan).is_none() {
        return kept;
    }
    let kept = kept.unwrap_or_else(|| edited.to_owned());
    asks_the_same(&before, &plan_with(project, plan, (file, &kept))?).then_some(kept)
}

/// The plan, with this text in one of its files.
fn plan_with(project: &Project, plan: &str, (file, text): (&str, &str)) -> Option<TaskList> {
    let texts = BTreeMap::from([(file.to_owned(), text.to_owned())]);
    TaskList::read(plan, &PlanFiles::now(project).with_texts(&texts)).ok()
}

/// Whether two versions of a plan have the same tasks, as far on. Notes may have been added.
fn asks_the_same(before: &TaskList, after: &TaskList) -> bool {
    let [was, now] = [before, after].map(TaskList::places);
    let open: Vec<usize> = (0..was.len()).filter(|&index| was[index].state != State::Done).collect();
    let is_the_same = |(was, now): (Task, Task)| {
        let lines: BTreeSet<&str> = now.body.lines().collect();
        (&was.id, &was.needs_a_person) == (&now.id, &now.needs_a_person)
            && was.asks_the_same_as(&now)
            && was.body.lines().all(|line| lines.contains(line))
    };
    was.iter().map(|it| (it.state, &it.needs)).eq(now.iter().map(|it| (it.state, &it.needs)))
        && before.tasks(&open).into_iter().zip(after.tasks(&open)).all(is_the_same)
}
