//! Writes a spec, commits it, and only then tells the loop to start.

use super::{Options, Synthesized};
use crate::plan::ralph::{self, PROGRESS_FILE, STATE_FILE};
use crate::plan::synth::{Draft, Findings, render};
use crate::repo::progress::{Event, Observer};
use crate::repo::{git::Git, transaction::Writer};
use crate::text::{date, json};
use crate::{Error, Project, Result};

fn file_of(name: &str, file: &str) -> String {
    format!("specs/{name}/{file}")
}

/// Fails where a spec is in the way, or its state cannot be read; otherwise returns that state.
pub(super) fn check_free(project: &Project, name: &str, options: &Options) -> Result<ralph::State> {
    let taken = ["tasks.md", "discovery.md"]
        .into_iter()
        .map(|file| file_of(name, file))
        .find(|file| project.path(file).exists());
    if let Some(file) = taken.filter(|_| !options.force) {
        return Err(Error::refused("this spec exists already")
            .in_file(file)
            .hint("Choose another --name, or pass --force to replace it."));
    }
    let state = file_of(name, STATE_FILE);
    project.read_optional(&state)?.map_or_else(
        || Ok(ralph::State::new()),
        |text| ralph::parse_state(&text).map_err(|error| error.in_file(state)),
    )
}

pub(super) fn write_and_commit(
    project: &Project,
    findings: &Findings,
    draft: &Draft,
    options: &Options,
    observer: Observer<'_>,
) -> Result<Synthesized> {
    let name = &findings.name;
    let rendered = render::spec(findings, draft, &date::timestamp())?;
    let [discovery, tasks, progress] =
        ["discovery.md", "tasks.md", PROGRESS_FILE].map(|file| file_of(name, file));
    let writer = Writer::lock_reporting(project, observer)?;
    let state = check_free(project, name, options)?;
    let notes = render::progress(project.read_optional(&progress)?.as_deref(), findings, draft)?;
    writer.commit(&[
        writer.replacement(&discovery, rendered.discovery)?,
        writer.replacement(&tasks, rendered.tasks)?,
        writer.replacement(&progress, notes)?,
    ])?;
    drop(writer);

    let hint = format!(
        "The spec is in specs/{name}, uncommitted, and no loop was told to start. Fix the cause, then run again with --force."
    );
    let committed = !options.no_commit
        && commit(project, name, &[&discovery, &tasks, &progress], observer)
            .map_err(|error| error.hint(hint))?;

    let writer = Writer::lock_reporting(project, observer)?;
    let state = json::pretty(&ralph::ready_to_execute(state, name, rendered.task_count));
    writer.commit(&[
        writer.replacement(&file_of(name, STATE_FILE), state)?,
        writer.replacement(crate::plan::list::CURRENT_SPEC, format!("{name}\n"))?,
    ])?;
    Ok(Synthesized {
        name: name.clone(),
        goal_type: findings.goal_type,
        decided_by: findings.decided_by.clone(),
        reproduced: findings.reality_check.as_ref().map(|check| check.reproduced),
        discovery,
        tasks,
        stories: draft.stories.len(),
        requirements: draft.requirements.len(),
        total_tasks: rendered.task_count,
        committed,
    })
}

/// False where there is nothing that git could commit.
fn commit(project: &Project, name: &str, files: &[&str], observer: Observer<'_>) -> Result<bool> {
    let git = Git::at(&project.root);
    let is_in_git = project.is_in_git();
    let wanted = if is_in_git { git.uncommitted_among(files)? } else { Vec::new() };
    if wanted.is_empty() {
        observer(Event::Warning(if is_in_git {
            "the spec is not committed: git ignores it, or has it already"
        } else {
            "the spec is not committed: this is no git repository"
        }));
        return Ok(false);
    }
    if git.is_read_only() {
        observer(Event::Warning("the spec is not committed: .git is read-only here"));
        return Ok(false);
    }
    let message = format!(
        "docs(spec): add spec for {name}\n\nSpec artifacts:\n- discovery.md: research + requirements summary\n\
         - tasks.md: design summary + POC-first implementation plan\n\nReady for implementation."
    );
    git.commit_only(&wanted, &message).map(|()| true)
}
