//! Tells an edit plan that was carried out, and then outlived by the code, from one that never fitted.

use memchr::memmem;

use crate::Result;
use crate::plan::edits::{Edit, EditPlan};
use crate::plan::history::{History, Origin};
use crate::repo::git::Git;

/// A plan is applied soon after it is written.
const VERSIONS_READ: usize = 10;

/// For each plan: whether every task that is not in the files now once left its mark in one.
pub(super) fn among(git: Git<'_>, history: &History, plans: &[(&EditPlan, &[bool])]) -> Result<Vec<bool>> {
    let (mut versions, mut sought) = (Vec::new(), Vec::new());
    let mut is_seen: Vec<Vec<bool>> = plans.iter().map(|(_, is_applied)| is_applied.to_vec()).collect();
    for (index, (plan, is_applied)) in plans.iter().enumerate() {
        let Origin::Created(written) = history.lineage(&plan.path).origin else {
            continue;
        };
        for (number, task) in plan.tasks.iter().enumerate().filter(|(number, _)| !is_applied[*number]) {
            is_seen[index][number] = task.automatic_changes().is_empty();
            for change in task.automatic_changes() {
                let since = history.touching(&change.file).iter().rev().filter(|&&id| id <= written);
                for &id in since.take(VERSIONS_READ) {
                    versions.push(format!("{}:./{}", history.commits[id].header.sha, change.file));
                    sought.push((index, number, &change.edit));
                }
            }
        }
    }
    git.visit_objects(&versions, |version, content| {
        let (plan, task, edit) = sought[version];
        let holds = |text: &str| memmem::find(content, text.trim().as_bytes()).is_some();
        is_seen[plan][task] |= match edit {
            Edit::Replace { before, after, .. } if before.contains(after.as_str()) => !holds(before),
            Edit::Replace { after: new, .. }
            | Edit::Create { content: new, .. }
            | Edit::Append { text: new } => holds(new),
        };
    })?;
    Ok(is_seen.into_iter().map(|tasks| tasks.into_iter().all(|is_seen| is_seen)).collect())
}
