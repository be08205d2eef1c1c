//! `planc digest`: the state and health of ExecPlans, as one JSON envelope.

mod envelope;
mod health;

use std::path::PathBuf;

use jiff::civil::Date;
use rayon::prelude::*;

pub use envelope::*;
pub use health::{Attention, Health, Priority, Score};

use crate::plan::execplan::{Assessment, ExecPlan};
pub use crate::plan::execplan::{Identity, MilestoneSource, Outcomes, Purpose};
use crate::plan::lifecycle::Lifecycle;
pub use crate::plan::state::PlanState as State;
use crate::plan::{lifecycle::Signs, tasks::TaskPlan};
use crate::repo::{find, git::Git, plans};
use crate::text::{date, order::OrderBy, outline::Outline};
use crate::{Error, ErrorCode, Project, Result};

/// Which ExecPlans to digest, and in how much detail.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// One plan. Exactly one of this and `all` must be set.
    pub plan: Option<PathBuf>,
    /// Every ExecPlan in the folder of plans.
    pub all: bool,
    /// The folder of plans, in place of the project's own.
    pub plans_dir: Option<PathBuf>,
    /// Empties the Progress items, the rationales and the milestones' bodies.
    pub summary: bool,
    /// Read no history, so that no commit is linked to a plan.
    pub no_git: bool,
    /// Today in UTC by default.
    pub today: Option<Date>,
}

/// Never fails: every fault is an entry of [`Digest::errors`].
pub fn run(project: &Project, options: &Options) -> Digest {
    let folders = match &options.plans_dir {
        Some(folder) => vec![project.locate_folder(folder)],
        None => find::execplan_folders(project),
    };
    let mut digest = Digest::empty(project.root.to_string_lossy().into_owned(), folders[0].clone());
    let found = scope(project, options, &folders)
        .unwrap_or_else(|error| find::Found { files: Vec::new(), errors: vec![error] });
    digest.errors.extend(found.errors.into_iter().map(DigestError::from));
    digest.source.git_scan_enabled = !options.no_git;
    if found.files.is_empty() {
        digest.completeness =
            if digest.errors.is_empty() { Completeness::Whole } else { Completeness::NotRun };
        return digest;
    }

    // The worker that waits for git leaves it a whole core, and then joins the reading.
    let (past, readings): (_, Vec<_>) = rayon::join(
        || (!options.no_git).then(|| Git::at(&project.root).past_of(&found.files)),
        || found.files.par_iter().map(|name| read(project, name)).collect(),
    );
    let is_whole = digest.errors.is_empty() && readings.iter().all(|(_, _, failure)| failure.is_none());
    digest.completeness = if is_whole { Completeness::Whole } else { Completeness::Partial };
    for (plan, _, failure) in &readings {
        digest.errors.extend(failure.iter().chain(&plan.problems).cloned().map(DigestError::from));
    }
    let past = past.transpose().unwrap_or_else(|error| {
        digest.errors.push(error.hint("The commit fields are empty. Pass --no-git to skip the scan.").into());
        None
    });
    digest.source.git_scan_enabled = past.is_some();

    let today = options.today.unwrap_or_else(date::today);
    let read: Vec<&ExecPlan> = readings.iter().map(|(plan, ..)| plan).collect();
    let habits = plans::habits(project, read.iter().copied(), &read);
    let digest_of = |(plan, signs, _): (ExecPlan, Signs, _)| {
        let whole = PlanDigest::of(&Assessment {
            is_live: signs.life(past.as_ref().filter(|_| signs.needs_history()), today).unless_lapsed()
                == Lifecycle::Live,
            habits: habits.around(&plan),
            ..Assessment::of(&plan, past.as_ref().map(|past| &past.history), today)
        });
        if options.summary { whole.summarized() } else { whole }
    };
    digest.plans = readings.into_par_iter().map(digest_of).collect();
    digest
        .plans
        .order_by(|plan| (plan.identity.number.is_none(), plan.identity.number, plan.identity.slug.clone()));
    digest
}

fn scope(project: &Project, options: &Options, folders: &[String]) -> Result<find::Found> {
    match (&options.plan, options.all) {
        (None, true) => Ok(find::execplans(project, folders)),
        (Some(plan), false) => {
            let name = project.locate(plan);
            match project.path(&name) {
                path if path.is_dir() => Err(Error::new(ErrorCode::NotFound, "this is a folder, not a plan")
                    .in_file(name)
                    .hint("To digest its plans, pass --all --plans-dir.")),
                path if path.exists() => Ok(find::Found { files: vec![name], errors: Vec::new() }),
                _ => Err(Error::new(ErrorCode::NotFound, "there is no such plan").in_file(name)),
            }
        }
        (None, false) => Err(Error::new(
            ErrorCode::ScopeRequired,
            "exec-plan-digest requires either a plan path or --all. Refusing to default to all plans.",
        )),
        (Some(_), true) => {
            Err(Error::new(ErrorCode::ScopeConflict, "Give either a plan path or --all, not both."))
        }
    }
}

/// A plan that cannot be read still has its identity.
fn read(project: &Project, name: &str) -> (ExecPlan, Signs, Option<Error>) {
    let parse = |text: &str| {
        let plan = TaskPlan::read(name, text, &project.settings)?;
        let execplan = plan.as_execplan();
        let signs = Signs::of(&plan, execplan.as_ref());
        Ok((execplan.unwrap_or_else(|| ExecPlan::read(name, &plan.outline, &project.settings)), signs, None))
    };
    project.read_text(name).and_then(|text| parse(&text)).unwrap_or_else(|error| {
        let empty = ExecPlan::read(name, &Outline::default(), &project.settings);
        (empty, Signs::of_place(name), Some(error.in_file(name)))
    })
}
