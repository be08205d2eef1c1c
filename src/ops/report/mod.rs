//! `planc report`: every plan on one self-contained HTML page.

mod chart;
mod graph;
mod row;

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::check;
use crate::repo::{find, transaction::Writer};
use crate::text::{date, path, template};
use crate::{Error, Project, Result};
use row::Row;

const SCRIPT: &str = include_str!("page.js");
const PLANS_NEEDING_ATTENTION: usize = 6;

#[derive(Debug)]
pub struct Report {
    pub html: String,
    pub plans: usize,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct Page<'r> {
    project: &'r str,
    today: String,
    totals: Totals,
    /// Indexes of the first plans that need it.
    attention: Vec<usize>,
    chart: Option<chart::Chart>,
    plans: &'r [Row],
    warnings: &'r [String],
    style: &'static str,
    script: &'static str,
    script_hash: String,
}

#[derive(Serialize)]
struct Totals {
    in_hand: usize,
    needing_attention: usize,
    done: usize,
    items: usize,
    errors: usize,
    warnings: usize,
}

pub fn run(project: &Project, options: &check::Options) -> Result<Report> {
    let (candidates, errors) = find::candidates(project, &options.paths);
    let (mut plans, mut warnings) =
        check::examine(project, &candidates, options, check::Depth::Whole, Row::of)?;
    warnings.extend(errors.iter().map(Error::to_string));
    plans.sort_by_key(Row::urgency);
    let sum = |of: fn(&Row) -> usize| plans.iter().map(of).sum();
    let totals = Totals {
        in_hand: sum(|plan| plan.is_in_hand.into()),
        needing_attention: sum(|plan| (plan.errors + plan.warnings > 0).into()),
        done: sum(|plan| plan.done),
        items: sum(|plan| plan.total),
        errors: sum(|plan| plan.errors),
        warnings: sum(|plan| plan.warnings),
    };
    let today = options.today.unwrap_or_else(date::today);
    let root = project.root.to_string_lossy();
    let page = Page {
        project: path::file_name(&root),
        today: today.to_string(),
        attention: (0..totals.needing_attention.min(PLANS_NEEDING_ATTENTION)).collect(),
        totals,
        chart: chart::of(
            plans.iter().flat_map(|plan| &plan.done_on).copied().filter(|day| *day <= today).collect(),
        ),
        plans: &plans,
        warnings: &warnings,
        style: include_str!("page.css"),
        script: SCRIPT,
        script_hash: BASE64_STANDARD.encode(Sha256::digest(SCRIPT)),
    };
    Ok(Report {
        html: template::render("page.html", include_str!("page.html.j2"), &page)?,
        plans: plans.len(),
        warnings,
    })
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
