//! The file by which an executor's hook learns which task is running, and how to check it.

use serde::Serialize;

use crate::plan::edits::EditPlan;
use crate::text::{date, path};
use crate::{Project, Result};

/// Tells an executor's hook which task is running, and how to check it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Sidecar {
    task_id: String,
    task_description: String,
    plan_path: String,
    plan_slug: String,
    acceptance_commands: Vec<String>,
    acceptance_prose: Vec<String>,
    all_task_ids: Vec<String>,
    timestamp: String,
}

/// The sidecar's path, the sidecar, and the prompt for the task.
pub(super) fn prepare(
    project: &Project,
    plan: &EditPlan,
    id: &str,
    folder: &str,
) -> Result<(String, Sidecar, String)> {
    let task = &plan.tasks[plan.find_task(id)?];
    let absolute = |name: &str| project.path(name).to_string_lossy().into_owned();
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let sidecar = Sidecar {
        task_id: task.id.clone(),
        task_description: task.description.clone(),
        plan_path: absolute(&plan.path),
        plan_slug: path::stem(&plan.path).to_lowercase().replace('_', "-"),
        acceptance_commands: task.acceptance.clone(),
        acceptance_prose: Vec::new(),
        all_task_ids: plan.tasks.iter().map(|task| task.id.clone()).collect(),
        timestamp: date::timestamp(),
    };
    let work = match task.skip_reason() {
        Some(_) => format!("This task has no script. Do it by hand:\n  {}", task.description),
        None => {
            format!("Apply the task:\n  bash {}", quoted(&absolute(&path::join(folder, &format!("{id}.sh")))))
        }
    };
    let checks: String = task.acceptance.iter().map(|command| format!("  {command}\n")).collect();
    let prompt = format!(
        "Your task is {id} of {plan_path}.\n\n\
         Step 1: Record the task for the verification hook (this has just been done):\n  planc compile {} --prepare {id}\n\n\
         Step 2: {work}\n\n\
         Step 3: If that failed, stop and pass on its error output unchanged. Otherwise run the acceptance commands:\n{}",
        quoted(&sidecar.plan_path),
        if checks.is_empty() { "  (the task has none)\n" } else { &checks },
        plan_path = sidecar.plan_path,
    );
    Ok((format!(".claude/hooks/current_task_{id}.json"), sidecar, prompt))
}
