//! Searches the project for files that may be plans.

mod execplans;
mod names;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use foldhash::HashSet;
use ignore::{WalkBuilder, WalkState};

pub use execplans::{DEFAULT_EXECPLAN_FOLDER, Found, execplan_folders, execplans};
pub use names::{
    is_a_plan_folder, is_archived, is_in_plan_folder, is_planning_paper, is_toml, may_be_a_plan,
};

use super::{git::Git, threads};
use crate::plan::tasks::formats;
use crate::{Error, ErrorCode, Project};

/// A file that may be a plan.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub name: String,
    /// The user named this very file, so it is a plan whatever it holds.
    pub is_named: bool,
}

/// The files among `paths`, and those in a usual place for plans under the folders among them.
/// With no path, the whole project is searched. What git ignores is left out, unless it is tracked.
pub fn candidates(project: &Project, paths: &[PathBuf]) -> (Vec<Candidate>, Vec<Error>) {
    let names = if paths.is_empty() {
        vec![String::new()]
    } else {
        paths.iter().map(|path| project.locate_folder(path)).collect()
    };
    let (folders, files): (Vec<String>, Vec<String>) =
        names.into_iter().partition(|name| project.path(name).is_dir());
    let found = Mutex::new((
        files.into_iter().map(|name| Candidate { name, is_named: true }).collect::<Vec<_>>(),
        Vec::new(),
    ));
    let is_in_git = !folders.is_empty() && project.is_in_git();
    let tracked = thread::scope(|scope| {
        let tracked =
            is_in_git.then(|| scope.spawn(|| Git::at(&project.root).tracked_files().unwrap_or_default()));
        for folder in &folders {
            walker(project, folder).build_parallel().run(|| {
                Box::new(|entry| {
                    let lock = || found.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
                    match entry {
                        Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                            let name = project.name_of(entry.path());
                            if may_be_a_plan(project, &name, folder) {
                                lock().0.push(Candidate { name, is_named: false });
                            }
                        }
                        Ok(_) => {}
                        Err(cause) => lock().1.push(walk_error(&cause)),
                    }
                    WalkState::Continue
                })
            });
        }
        tracked.map(threads::join).unwrap_or_default()
    });
    let (mut candidates, mut errors) = found.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
    let walked: HashSet<String> = candidates.iter().map(|it| it.name.clone()).collect();
    let is_sought = |name: &String| {
        !walked.contains(name)
            && folders.iter().any(|folder| {
                crate::text::path::is_under(name, folder) && may_be_a_plan(project, name, folder)
            })
            && Path::new(name).ancestors().all(is_the_projects)
            && project.path(name).symlink_metadata().is_ok_and(|it| it.is_file())
    };
    candidates.extend(tracked.into_iter().filter(is_sought).map(|name| Candidate { name, is_named: false }));
    for candidate in &mut candidates {
        candidate.name.truncate(formats::plan_of(&candidate.name).unwrap_or(&candidate.name).len());
    }
    candidates.sort_unstable_by(|a, b| (&a.name, b.is_named).cmp(&(&b.name, a.is_named)));
    candidates.dedup_by(|later, earlier| later.name == earlier.name);
    errors.sort_by(|a: &Error, b| a.message.cmp(&b.message));
    (candidates, errors)
}

/// Walks the project's own files: hidden ones too, but not what git ignores or tools generate.
pub fn walker(project: &Project, folder: &str) -> WalkBuilder {
    let mut walker = WalkBuilder::new(project.path(folder));
    walker.hidden(false).ignore(false).current_dir(&project.root);
    // Outside a repository, the ignore files above the project are not its own.
    walker.parents(!folder.is_empty() || project.is_in_git());
    walker.require_git(project.root.join(".git").exists());
    walker.filter_entry(|entry| is_the_projects(entry.path()));
    walker
}

fn is_the_projects(path: &Path) -> bool {
    const GENERATED: [&str; 5] = [".git", ".planc", "node_modules", ".venv", ".worktrees"];
    !path.file_name().is_some_and(|name| GENERATED.iter().any(|it| name == *it))
        && !path.ends_with(".claude/worktrees")
}

fn walk_error(cause: &ignore::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read the folder: {cause}"))
}
