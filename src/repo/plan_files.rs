//! A project's files and commits, for the readers of plans.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::git::trailers::name_in_commits;
use super::git::{Git, Objects};
use super::{files, project::Project};
use crate::plan::project_files::{Files, TaskCommit};
use crate::plan::settings::Settings;
use crate::text::path;
use crate::{Error, ErrorCode, Result};

pub struct PlanFiles<'p> {
    project: &'p Project,
    commit: Option<(&'p Objects, &'p str)>,
    /// By name, texts in place of what the files hold.
    replaced: Option<&'p BTreeMap<String, String>>,
    /// Read once for all plans, and only if one needs them.
    commits: OnceLock<Result<Vec<TaskCommit>>>,
}

impl<'p> PlanFiles<'p> {
    /// The working tree, and HEAD.
    pub fn now(project: &'p Project) -> Self {
        Self { project, commit: None, replaced: None, commits: OnceLock::new() }
    }

    pub fn at(project: &'p Project, objects: &'p Objects, commit: &'p str) -> Self {
        Self { commit: Some((objects, commit)), ..Self::now(project) }
    }

    #[must_use]
    pub fn with_texts(self, texts: &'p BTreeMap<String, String>) -> Self {
        Self { replaced: Some(texts), ..self }
    }
}

impl Files for PlanFiles<'_> {
    fn settings(&self) -> &Settings {
        &self.project.settings
    }

    fn required(&self, name: &str) -> Result<String> {
        let missing = || Error::new(ErrorCode::NotFound, "the commit has no such file").in_file(name);
        match (self.replaced.and_then(|texts| texts.get(name)), self.commit) {
            (Some(text), _) => Ok(text.clone()),
            (_, Some((objects, commit))) if !path::is_outside(name) => {
                objects.text(commit, name)?.ok_or_else(missing)
            }
            _ => self.project.read_text(name),
        }
    }

    fn local_text(&self, name: &str) -> Result<Option<String>> {
        files::optional(self.project.in_own_checkout().read_text(name))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names = match self.commit.filter(|_| !path::is_outside(folder)) {
            Some((_, commit)) => Git::at(&self.project.root).names_at(commit, folder),
            None => {
                let entries = self
                    .project
                    .check_inside(folder)
                    .ok()
                    .and_then(|()| self.project.path(folder).read_dir().ok());
                let entries = entries.into_iter().flatten().flatten();
                entries.map(|entry| path::join(folder, &entry.file_name().to_string_lossy())).collect()
            }
        };
        names.sort_unstable();
        names
    }

    fn commits(&self, plan: &str) -> Result<Vec<TaskCommit>> {
        let all = self.commits.get_or_init(|| match self.project.is_in_git() {
            true => {
                Git::at(&self.project.root).task_commits(self.commit.map_or("HEAD", |(_, commit)| commit))
            }
            false => Ok(Vec::new()),
        });
        let name = name_in_commits(plan);
        Ok(all.as_ref().map_err(Clone::clone)?.iter().filter(|it| it.plan == name).cloned().collect())
    }
}
