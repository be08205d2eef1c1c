//! The tasks of an edit plan. They have no boxes: a task is done when its commit is made.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{Files, Kind, Leeway, NewTexts, Overview, Place, State, Task, Tasks};
use crate::Result;
use crate::plan::edits::EditPlan;
use crate::plan::tasks::TickedBy;
use crate::plan::tasks::checks::Check;

struct Edits {
    plan: EditPlan,
    /// The ids of the tasks that have a commit.
    committed: BTreeSet<String>,
}

pub(super) fn read(name: &str, text: &str, files: &dyn Files) -> Result<Box<dyn Tasks>> {
    let plan = EditPlan::read(name, text).map_err(|mut problems| problems.swap_remove(0).error)?;
    Ok(Box::new(Edits { plan, committed: files.commits(name)?.into_iter().map(|it| it.task).collect() }))
}

impl Tasks for Edits {
    fn is_an_edit_plan(&self) -> bool {
        true
    }

    fn overview(&self) -> Overview {
        Overview::default()
    }

    fn is_ticked_by_commits(&self) -> bool {
        true
    }

    fn places(&self) -> Vec<Place> {
        let needs = |needs: &[usize]| needs.iter().map(|&need| need..need + 1).collect();
        self.plan
            .tasks
            .iter()
            .enumerate()
            .map(|(index, task)| Place {
                state: self.state(index),
                needs: needs(&task.depends_on),
                ..Place::default()
            })
            .collect()
    }

    /// Exact edits show in the files themselves.
    fn state(&self, index: usize) -> State {
        let task = &self.plan.tasks[index];
        if task.skip_reason().is_some() && self.committed.contains(&task.id) {
            State::Done
        } else {
            State::Open
        }
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.plan.find_task(id).ok()
    }

    fn tasks(&self, indices: &[usize]) -> Vec<Task> {
        let task = |&index: &usize| {
            let task = &self.plan.tasks[index];
            let files: Vec<String> = task.changes.iter().map(|change| change.file.clone()).collect();
            let title = task.description.lines().map(str::trim).find(|line| !line.is_empty());
            Task {
                id: task.id.clone(),
                title: title.unwrap_or(&task.id).to_owned(),
                body: task.description.clone(),
                context: self.plan.title.clone().unwrap_or_else(|| self.plan.path.clone()),
                kind: if task.skip_reason().is_none() { Kind::ExactEdit } else { Kind::Change },
                files_to_change: files.clone(),
                files,
                checks: task.acceptance.iter().map(|script| Check::passing(script)).collect(),
                has_own_checks: !task.acceptance.is_empty(),
                leeway: Leeway::of(title.unwrap_or_default(), &task.description, ""),
                ..Task::default()
            }
        };
        indices.iter().map(task).collect()
    }

    fn tick(&mut self, _: usize, _: TickedBy, _: Date, _: &dyn Files) -> Result<NewTexts> {
        Ok(Vec::new())
    }
}
