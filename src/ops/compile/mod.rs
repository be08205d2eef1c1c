//! `planc compile`: turns an edit plan into one script a task, and a manifest for executors.

mod manifest;
pub(crate) mod script;
mod sidecar;

use std::path::PathBuf;

use foldhash::HashSet;

pub use manifest::{CompiledTask, Manifest, SkippedTask};
pub use sidecar::Sidecar;

use crate::plan::edits::{self, EditPlan};
use crate::repo::edits::{Routes, Staging};
use crate::repo::platform;
use crate::repo::transaction::{Content, Writer};
use crate::text::{json, path};
use crate::{Error, Project, Result};
use script::Known;

const MANIFEST: &str = "manifest.json";

/// What to make of an edit plan, and where.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The edit plan, in TOML or Markdown.
    pub plan: PathBuf,
    /// What is made of it.
    pub goal: Goal,
    /// `compiled`, beside the plan, by default.
    pub output_dir: Option<PathBuf>,
    /// Give the product, but write nothing.
    pub dry_run: bool,
    /// Replace what another plan or a person wrote.
    pub force: bool,
    /// The planc that the scripts call; they look on PATH where it is gone.
    pub program: Option<PathBuf>,
}

/// What `compile` is asked to make.
#[derive(Debug, Clone, Default)]
pub enum Goal {
    /// A script for each task, and their manifest.
    #[default]
    Scripts,
    /// The verification sidecar of the task with this id.
    Sidecar(String),
    /// The same plan in TOML.
    Toml,
}

/// What `compile` made, and where.
#[derive(Debug)]
pub struct Compiled {
    /// It matches the [`Goal`], unless the plan is malformed.
    pub product: Product,
    /// What was written, or would be.
    pub path: String,
    /// Among them, each change that would fail now.
    pub warnings: Vec<Error>,
}

/// What was made of the plan.
#[derive(Debug)]
pub enum Product {
    /// The index of the scripts.
    Scripts(Manifest),
    /// The prompt for the agent that executes the task.
    Prompt(String),
    /// The plan's text in TOML.
    Toml(String),
    /// The plan is malformed, and nothing was written.
    Problems(Vec<Error>),
}

/// Makes what [`Options::goal`] asks for. It makes none of the plan's changes.
pub fn run(project: &Project, options: &Options) -> Result<Compiled> {
    let name = project.locate(&options.plan);
    let stamp = script::Stamp::of(project, &name)?;
    let text = project.read_text(&name)?;
    let mut plan = match EditPlan::read(&name, &text) {
        Ok(plan) => plan,
        Err(problems) => {
            let product = Product::Problems(problems.into_iter().map(|problem| problem.error).collect());
            return Ok(Compiled { product, path: name, warnings: Vec::new() });
        }
    };
    let mut warnings = std::mem::take(&mut plan.warnings);
    let folder = options
        .output_dir
        .as_ref()
        .map_or_else(|| path::join(path::parent(&name), "compiled"), |folder| project.locate_folder(folder));
    let (product, path) = match &options.goal {
        Goal::Scripts => {
            let known = simulate(project, &plan, &mut warnings)?;
            let manifest = Manifest::of(project, &plan);
            if !options.dry_run {
                let origin = script::Origin::new(project, &folder, &name, stamp, &text);
                write_scripts(project, &plan, known, &manifest, &origin, &folder, options)?;
            }
            (Product::Scripts(manifest), folder)
        }
        Goal::Sidecar(id) => {
            let (path, sidecar, prompt) = sidecar::prepare(project, &plan, id, &folder)?;
            write_unless_dry(project, &path, &json::pretty(&sidecar), options)?;
            if !project.path(&path::join(&folder, MANIFEST)).exists() {
                warnings.push(
                    Error::invalid(
                        "nothing is compiled here yet; compile the plan, or pass its --output-dir",
                    )
                    .in_file(folder),
                );
            }
            (Product::Prompt(prompt), path)
        }
        Goal::Toml => {
            let path = path::join(path::parent(&name), &format!("{}.toml", path::stem(&name)));
            let toml = edits::to_toml(&plan);
            let is_in_the_way =
                !options.dry_run && project.read_optional(&path)?.is_some_and(|existing| existing != toml);
            if path == name || (is_in_the_way && !options.force) {
                return Err(Error::refused("this TOML plan exists already")
                    .in_file(path)
                    .hint("To replace it from a Markdown plan, pass --force."));
            }
            write_unless_dry(project, &path, &toml, options)?;
            warnings.retain(|warning| warning.code != crate::ErrorCode::Deprecated);
            (Product::Toml(toml), path)
        }
    };
    Ok(Compiled { product, path, warnings })
}

/// Warns of each change that would fail, and returns what each task's script may take for granted.
fn simulate(project: &Project, plan: &EditPlan, warnings: &mut Vec<Error>) -> Result<Vec<Known>> {
    let routes = Routes::new(project, plan);
    let mut staging = Staging::new(project, &routes)?;
    let mut known = vec![Known::default(); plan.tasks.len()];
    let at_start: Vec<_> = (0..plan.tasks.len()).map(|task| staging.fingerprints(task)).collect();
    let mut sound = Vec::new();
    for &task in &plan.order {
        let found = staging.fingerprints(task);
        let effect = staging.apply(task);
        if effect.problems.is_empty() {
            sound.push(task);
            if effect.already_applied == 0 {
                known[task].pending = found.into_iter().chain(at_start[task].clone()).collect();
            }
        }
        warnings.extend(effect.problems.into_iter().map(|problem| problem.error));
    }
    for task in sound {
        known[task].finished = staging.fingerprints(task).filter(|last| !known[task].pending.contains(last));
    }
    Ok(known)
}

fn write_unless_dry(project: &Project, name: &str, text: &str, options: &Options) -> Result<()> {
    if options.dry_run {
        Ok(())
    } else {
        Writer::for_output(project, name).and_then(|(writer, name)| writer.write(&name, text))
    }
}

fn write_scripts(
    project: &Project,
    plan: &EditPlan,
    known: Vec<Known>,
    manifest: &Manifest,
    origin: &script::Origin,
    folder: &str,
    options: &Options,
) -> Result<()> {
    let (writer, inner) = Writer::for_output(project, folder)?;
    let read = |file: &str| {
        writer.removal(&path::join(&inner, file)).map(|found| found.old.map(|content| content.bytes))
    };
    let in_the_way = |file: &str, what: String| {
        Error::refused(what)
            .in_file(path::join(folder, file))
            .hint("Choose another folder with --output-dir, or pass --force to replace it.")
    };
    let earlier: Option<Vec<u8>> = read(MANIFEST)?;
    let owner = earlier.as_deref().map(manifest::plan_of);
    if let Some(owner) =
        owner.as_ref().filter(|owner| !options.force && !manifest.succeeds(project, owner.as_deref()))
    {
        return Err(in_the_way(
            MANIFEST,
            format!("this belongs to {}", owner.as_deref().unwrap_or("something else")),
        ));
    }
    let wanted: HashSet<&str> =
        manifest.tasks.iter().flat_map(|task| [task.script.as_str(), task.runner.as_str()]).collect();
    let mut stale = Vec::new();
    for file in writer.list(&inner).into_iter().filter(|file| ["sh", "py"].contains(&path::extension(file))) {
        let is_ours = read(&file)
            .is_ok_and(|bytes: Option<Vec<u8>>| bytes.is_some_and(|bytes| script::is_generated(&bytes)));
        match (wanted.contains(file.as_str()), is_ours) {
            (false, true) => stale.push(file),
            (true, false) if owner.is_none() && !options.force => {
                return Err(in_the_way(&file, "planc did not write this script".to_owned()));
            }
            _ => {}
        }
    }
    // The manifest goes last, so that it never lists a script that is not there.
    let put = |file: &str, text: String| {
        writer.write_derived(
            &path::join(&inner, file),
            Some(&Content::new(text.into(), Some(platform::EXECUTABLE))),
        )
    };
    let scripted = plan.tasks.iter().zip(known).filter(|(task, _)| task.skip_reason().is_none());
    for ((task, known), entry) in scripted.zip(&manifest.tasks) {
        let (shell, python) = script::render(origin, task, known, options.program.as_deref());
        put(&entry.script, shell).and_then(|()| put(&entry.runner, python))?;
    }
    writer.write(&path::join(&inner, MANIFEST), json::pretty(manifest))?;
    stale.iter().try_for_each(|file| writer.write_derived(&path::join(&inner, file), None))
}
