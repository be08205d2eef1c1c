use crate::plan::lifecycle::{Life, Lifecycle};
use crate::plan::tasks::{TaskPlan, Unit};
use crate::rules::{Check, Finding, Severity};
use crate::text::prose;

rule! {
    /// The plan is shipped with boxes open, or what some open tasks create has been committed. One warning a plan;
    /// a note where the files do not show all of the work, the plan has no boxes or is left behind, or
    /// most finished plans of the repository were never ticked.
    ///
    /// The next agent would do the work again. Check the tasks and tick them, or put this under the title:
    ///
    /// ```markdown
    /// Status: done
    /// ```
    WORK_DONE_BUT_UNTICKED => Check::Reported(Severity::Warn)
}

/// Whether a repository's finished plans mostly have their boxes ticked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ticking {
    Usual,
    Unusual,
}

impl Ticking {
    pub fn among(lifecycles: impl Iterator<Item = Lifecycle> + Clone) -> Self {
        const ENOUGH_PLANS: usize = 3;
        let count = |wanted| lifecycles.clone().filter(|&it| it == wanted).count();
        let shipped = count(Lifecycle::Shipped);
        if shipped >= ENOUGH_PLANS && shipped > count(Lifecycle::Closed) {
            Self::Unusual
        } else {
            Self::Usual
        }
    }
}

pub fn finding(plan: &TaskPlan<'_>, life: &Life, ticking: Ticking) -> Option<Finding> {
    let open = plan.items.iter().find(|item| item.is_open())?;
    let tasks: Vec<&str> =
        life.committed.iter().map(|it| it.task.as_str()).filter(|id| !id.is_empty()).collect();
    let files: Vec<&str> = life.committed.iter().flat_map(|it| &it.files).map(String::as_str).collect();
    let listed = |names: &[&str]| prose::shorten(&names.join(", "), 120);
    let message = match (life.lifecycle, &tasks[..]) {
        (Lifecycle::Shipped, _) => {
            let open = plan.units.iter().filter(|unit| !plan.is_done(unit)).count();
            format!("The plan's work has been committed, but it has {}", prose::counted(open, "open task"))
        }
        (Lifecycle::Live, [task]) => {
            format!("Task {task} is open, but what it creates has been committed: {}", listed(&files))
        }
        (Lifecycle::Live, [_, ..]) => {
            format!(
                "Tasks {} are open, but what they create has been committed: {}",
                listed(&tasks),
                listed(&files)
            )
        }
        _ => return None,
    };
    // A task with a tick in it may have been ticked as far as it got.
    let has_no_tick = |unit: &&Unit| !unit.boxes.iter().any(|&item| plan.items[item].is_done);
    let is_unticked = || plan.units.iter().filter(has_no_tick).any(|unit| tasks.contains(&unit.id.as_str()));
    let is_sure = plan.has_boxes() && (life.is_traced || life.lifecycle == Lifecycle::Live && is_unticked());
    let severity = if is_sure && ticking == Ticking::Usual && !life.is_left_behind {
        Severity::Warn
    } else {
        Severity::Info
    };
    let span = *life.committed.first().map_or(&open.span, |first| &first.span);
    let finding = RULE.finding(severity, span, message, "Tick what is done, or say what is left");
    Some(finding.with("task", tasks.first()).with("tasks", &tasks).with("files", files))
}
