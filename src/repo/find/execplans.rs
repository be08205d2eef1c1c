//! Lists the folders of ExecPlans, in which every Markdown file is taken for one.

use ignore::WalkBuilder;

use super::names::is_index_or_template;
use super::walk_error;
use crate::text::path;
use crate::{Error, ErrorCode, Project};

pub const DEFAULT_EXECPLAN_FOLDER: &str = "docs/plans";

const OTHER_EXECPLAN_FOLDERS: [&str; 12] = [
    "docs/exec-plans",
    "docs/execplans",
    "docs/exec_plans",
    ".agent/execplans",
    ".agent/exec-plans",
    ".agent/plans",
    ".agents/exec-plans",
    ".agents/execplans",
    ".agents/plans",
    "execplans",
    "exec-plans",
    "plans",
];

/// File names in order, and the folders that could not be read.
#[derive(Debug, Default)]
pub struct Found {
    pub files: Vec<String>,
    pub errors: Vec<Error>,
}

/// The folders of the settings; else `docs/plans`; else every other usual folder that exists.
pub fn execplan_folders(project: &Project) -> Vec<String> {
    if !project.settings.plans_dirs.is_empty() {
        return project
            .settings
            .plans_dirs
            .iter()
            .map(|folder| project.locate_folder(&project.path(folder)))
            .collect();
    }
    let others =
        || OTHER_EXECPLAN_FOLDERS.into_iter().filter_map(|folder| as_spelt(project, folder)).collect();
    let folders: Vec<String> =
        as_spelt(project, DEFAULT_EXECPLAN_FOLDER).map_or_else(others, |folder| vec![folder]);
    if folders.is_empty() { vec![DEFAULT_EXECPLAN_FOLDER.to_owned()] } else { folders }
}

/// The name that a folder has on disk, in whatever case.
fn as_spelt(project: &Project, folder: &str) -> Option<String> {
    folder.split('/').try_fold(String::new(), |above, part| {
        let entries = project.path(&above).read_dir().ok()?.flatten();
        let spellings = entries.filter(|it| it.file_name().eq_ignore_ascii_case(part) && it.path().is_dir());
        Some(path::join(&above, spellings.map(|it| it.file_name()).max()?.to_str()?))
    })
}

/// Every Markdown file under `folders` but indexes and templates, whether git ignores it or not.
pub fn execplans(project: &Project, folders: &[String]) -> Found {
    let mut found = Found::default();
    for folder in folders {
        if let Err(error) = project.check_inside(folder) {
            found.errors.push(error);
            continue;
        }
        if !project.path(folder).is_dir() {
            let hint = "Name the folder with --plans-dir, or with plans_dirs in planc.toml.";
            found
                .errors
                .push(Error::new(ErrorCode::NotFound, "there is no such folder").in_file(folder).hint(hint));
            continue;
        }
        for entry in WalkBuilder::new(project.path(folder)).standard_filters(false).build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| !kind.is_dir()) => {
                    let name = project.name_of(entry.path());
                    let inner = name.strip_prefix(folder.as_str()).unwrap_or(&name);
                    if path::is_markdown(&name) && !is_index_or_template(inner) {
                        found.files.push(name);
                    }
                }
                Ok(_) => {}
                Err(cause) => found.errors.push(walk_error(&cause).in_file(folder)),
            }
        }
    }
    found.files.sort_unstable();
    found.files.dedup();
    found
}
