//! What each tick rests on, as the trailers of the branch's commits record it.

use foldhash::HashMap;

use crate::evidence::Grade;
use crate::plan::project_files::TaskCommit;

/// By plan, then by task id.
#[derive(Default)]
pub(super) struct Grades(HashMap<String, HashMap<String, Grade>>);

impl Grades {
    /// `commits` come oldest first.
    pub fn from_commits(commits: Vec<TaskCommit>) -> Self {
        let mut grades = Self::default();
        for TaskCommit { plan, task, evidence, proves, .. } in commits {
            let of_plan = grades.0.entry(plan).or_default();
            of_plan.extend(evidence.as_deref().and_then(named).map(|grade| (task, grade)));
            of_plan.extend(proves.into_iter().map(|task| (task, Grade::Proven)));
        }
        grades
    }

    /// `paths` are those that the plan has had, the present one first.
    pub fn of(&self, paths: &[String], task: &str) -> Option<Grade> {
        paths.iter().find_map(|path| self.0.get(path)?.get(task).copied())
    }
}

fn named(name: &str) -> Option<Grade> {
    [Grade::Proven, Grade::Checked, Grade::Vouched].into_iter().find(|grade| grade.to_string() == name)
}
