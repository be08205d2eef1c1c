//! `compiled/manifest.json`: the index that executors read.

use std::path::Path;

use serde::Serialize;

use crate::Project;
use crate::plan::edits::{EditPlan, Task};
use crate::text::{date, path};

/// The index of a plan's compiled scripts, for executors.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Manifest {
    /// The plan's absolute path.
    pub plan: String,
    /// When it was written, in RFC 3339.
    pub compiled_at: String,
    /// In plan order.
    pub tasks: Vec<CompiledTask>,
    /// The tasks that have no script.
    pub skipped: Vec<SkippedTask>,
}

/// A task that has a script.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct CompiledTask {
    /// The task's id in the plan.
    pub id: String,
    /// The name of its shell script, beside the manifest.
    pub script: String,
    /// The name of its Python runner, beside the manifest.
    pub runner: String,
    /// The first change's file.
    pub file: String,
    /// The type that the plan declares, else that of its first change.
    #[serde(rename = "type")]
    pub kind: String,
    /// How many changes it makes.
    pub changes: usize,
    /// What the plan says that it does.
    pub description: String,
    /// The commands that must pass afterwards.
    pub acceptance: Vec<String>,
}

/// A task that is manual, or has no changes.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct SkippedTask {
    /// The task's id in the plan.
    pub id: String,
    /// Why it has no script.
    pub reason: String,
    /// What the plan says that it does.
    pub description: String,
}

impl Manifest {
    pub(super) fn of(project: &Project, plan: &EditPlan) -> Self {
        let compiled = |task: &Task| {
            let first = task.automatic_changes().first()?;
            Some(CompiledTask {
                id: task.id.clone(),
                script: format!("{}.sh", task.id),
                runner: format!("{}.py", task.id),
                file: first.file.clone(),
                kind: task.declared_type.as_deref().unwrap_or(first.edit.type_name()).to_owned(),
                changes: task.changes.len(),
                description: task.description.clone(),
                acceptance: task.acceptance.clone(),
            })
        };
        let skipped = |task: &Task| {
            Some(SkippedTask {
                id: task.id.clone(),
                reason: task.skip_reason()?.to_owned(),
                description: task.description.clone(),
            })
        };
        Self {
            plan: project.path(&plan.path).to_string_lossy().into_owned(),
            compiled_at: date::timestamp(),
            tasks: plan.tasks.iter().filter_map(compiled).collect(),
            skipped: plan.tasks.iter().filter_map(skipped).collect(),
        }
    }

    /// Whether an earlier manifest was of this plan: as it is, before it became TOML, before the project moved,
    /// or in another checkout.
    pub(super) fn succeeds(&self, project: &Project, earlier_plan: Option<&str>) -> bool {
        let is_in_another_checkout = |earlier: &Path| {
            !earlier.starts_with(&project.root) && earlier.ends_with(project.name_of(Path::new(&self.plan)))
        };
        earlier_plan.is_some_and(|earlier| {
            path::stem(earlier) == path::stem(&self.plan)
                && (path::parent(earlier) == path::parent(&self.plan)
                    || !Path::new(earlier).exists()
                    || is_in_another_checkout(Path::new(earlier)))
        })
    }
}

pub(super) fn plan_of(manifest: &[u8]) -> Option<String> {
    Some(serde_json::from_slice::<serde_json::Value>(manifest).ok()?.get("plan")?.as_str()?.to_owned())
}
