//! What each tick rests on, as the trailers of the branch's commits record it.

use foldhash::HashMap;

use crate::evidence::Grade;

/// By plan, then by task id.
#[derive(Default)]
pub(super) struct Grades(HashMap<String, HashMap<String, Grade>>);

impl Grades {
    /// `messages` come newest first. One that squashes several commits holds each one's trailers in turn.
    pub fn from_messages(messages: &[String]) -> Self {
        let mut grades = Self::default();
        for message in messages.iter().rev() {
            let (mut plan, mut task) = (None, None);
            for (key, value) in message.lines().filter_map(|line| line.trim().split_once(": ")) {
                match (key, plan) {
                    ("Plan" | "ExecPlan", _) => (plan, task) = (Some(value), None),
                    ("Task", _) => task = Some(value),
                    ("Evidence", Some(plan)) => {
                        let graded = task.map(str::to_owned).zip(named(value));
                        grades.0.entry(plan.to_owned()).or_default().extend(graded);
                    }
                    ("Proves", Some(plan)) => {
                        let proven = value.split(", ").map(|task| (task.to_owned(), Grade::Proven));
                        grades.0.entry(plan.to_owned()).or_default().extend(proven);
                    }
                    _ => {}
                }
            }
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
