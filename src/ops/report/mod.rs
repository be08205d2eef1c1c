//! `planc report`: every plan on one self-contained HTML page.

mod chart;
mod grades;
mod names;
mod row;
mod tasks;
mod view;

use std::path::Path;
use std::sync::LazyLock;

use super::check;
use crate::repo::{find, git::Git, transaction::Writer};
use crate::text::{date, order::OrderBy, path};
use crate::{Error, Project, Result};
use grades::Grades;
use row::Row;

/// The page, with what the caller should tell of it.
#[derive(Debug)]
pub struct Report {
    /// A whole document, which needs no other file.
    pub html: String,
    /// How many plans it shows.
    pub plans: usize,
    /// What could not be checked, and why.
    pub warnings: Vec<String>,
}

/// Checks the plans as `check` does, and puts them on a page.
pub fn run(project: &Project, options: &check::Options) -> Result<Report> {
    let (candidates, errors) = find::candidates(project, &options.paths);
    // Where git fails, so does the check.
    let commits = || Git::at(&project.root).task_commits("HEAD").unwrap_or_default();
    let grades = LazyLock::new(|| Grades::from_commits(commits()));
    let (mut plans, mut warnings) =
        check::examine(project, &candidates, options, check::Depth::Whole, |plan| {
            Row::of(plan, || &*grades)
        })?;
    warnings.extend(errors.iter().map(Error::to_string));
    plans.order_by(Row::urgency);
    names::give(&mut plans);
    let root = project.root.to_string_lossy();
    let searched = options.paths.iter().map(|path| project.locate_folder(path));
    let html = view::page(&view::Page {
        project: path::file_name(&root),
        today: options.today.unwrap_or_else(date::today),
        plans: &plans,
        warnings: &warnings,
        searched: searched.filter(|name| !name.is_empty()).collect(),
        plans_dirs: &project.settings.plans_dirs,
    });
    Ok(Report { html, plans: plans.len(), warnings })
}

/// Returns the name of the file. Only an earlier report, or any other HTML file, is replaced.
pub fn save(project: &Project, report: &Report, file: &Path) -> Result<String> {
    let name = project.locate(file);
    if project.path(&name).exists() && !["html", "htm"].contains(&path::extension(&name)) {
        return Err(Error::refused("this exists, and is no HTML file")
            .in_file(name)
            .hint("Choose a name that ends in .html."));
    }
    let (writer, inner) = Writer::for_output(project, &name)?;
    writer.write(&inner, report.html.as_bytes()).map(|()| name)
}
