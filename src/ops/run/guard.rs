//! Takes back an agent's edits to the files that say what is asked of it, and its ticks in other plans.

use std::collections::BTreeSet;

use super::journal::Texts;
use crate::plan::list::{Task, own_files};
use crate::plan::ralph::PROGRESS_FILE;
use crate::plan::settings::Settings;
use crate::plan::tasks::guard::{without_forbidden_edits, without_new_ticks};
use crate::repo::git::Objects;
use crate::repo::git::status::Status;
use crate::repo::progress::{Event, Observer};
use crate::repo::project::SETTINGS_FILE;
use crate::repo::transaction::{Content, Writer};
use crate::repo::{files, task_list};
use crate::text::path;
use crate::{Project, Result};

/// The text of each such file now. A companion that is not there is no concern; missing settings are.
pub(super) fn texts(project: &Project, plan: &str) -> Result<Texts> {
    let mut texts = Texts::new();
    for file in files(plan) {
        let text = project.read_optional(&file)?;
        if text.is_some() || file == SETTINGS_FILE {
            texts.insert(file, text);
        }
    }
    Ok(texts)
}

/// The progress file is for the agent's notes.
pub(super) fn files(plan: &str) -> impl Iterator<Item = String> + use<> {
    let own = own_files(plan).into_iter().filter(|file| path::file_name(file) != PROGRESS_FILE);
    own.chain([SETTINGS_FILE.to_owned()])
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
    for (file, original) in guarded {
        let edited = project.read_text(file).ok();
        if edited == *original {
            continue;
        }
        let was = original.as_deref().unwrap_or_default();
        let allowed = edited.as_deref().and_then(|edited| match later.contains(file) {
            true if path::is_markdown(file) => Some(without_new_ticks(file, was, edited, &project.settings)),
            true => Some(edited.to_owned()),
            false => allowed_part(project, file, was, edited),
        });
        replace(project, file, edited, allowed.or_else(|| original.clone()), observer)?;
    }
    Ok(())
}

/// Opens each box again that was ticked in a Markdown file which the task does not name.
pub(super) fn untick_other_plans(
    project: &Project,
    objects: &Objects,
    status: &Status,
    (plan, task): (&str, &Task),
    observer: Observer<'_>,
) -> Result<()> {
    let is_work = task_list::is_work(plan);
    for (file, entry) in
        status.entries.iter().filter(|(it, _)| path::is_markdown(it) && is_work(it) && !task.mentions(it))
    {
        let (Some((id, _)), Ok(edited)) = (&entry.old, project.read_text(file)) else {
            continue;
        };
        let original =
            String::from_utf8_lossy_owned(objects.read(id, files::MAX_TEXT_SIZE)?.unwrap_or_default());
        if original.contains("[ ]") {
            let allowed = without_new_ticks(file, &original, &edited, &project.settings);
            replace(project, file, Some(edited), Some(allowed), observer)?;
        }
    }
    Ok(())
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
    let has_boxes =
        || task_list::parse(project, file, original.to_owned()).is_ok_and(|it| !it.is_ticked_by_commits());
    (path::is_markdown(file) && has_boxes())
        .then(|| without_forbidden_edits(file, original, edited, &project.settings))
}
