//! A plan's tasks as the page lists them. Each names what it depends on, which no size of plan can garble.

use std::ops::Range;

use foldhash::HashSet;

use crate::evidence::Grade;
use crate::plan::list::{Place, Schedule, State};

/// What the page needs to know of a task, whatever its plan's format.
pub(super) struct Known {
    pub id: String,
    pub title: String,
    pub place: Place,
    pub is_cancelled: bool,
    pub hold: Option<String>,
}

pub(super) struct Line {
    pub id: String,
    pub title: String,
    pub mark: Mark,
    /// Why its tool keeps agents from it.
    pub hold: Option<String>,
    /// Only for a task that is done.
    pub grade: Option<Grade>,
    /// How many tasks it is nested in.
    pub depth: usize,
    /// What follows the plan's path in its address. Only a task that another names has one.
    pub anchor: Option<String>,
    pub needs: Vec<Need>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Open,
    /// The one that `planc next` gives.
    Next,
    /// What is left of it is for a person.
    Person,
    Done,
    Cancelled,
}

/// One task with its subtasks, or a run of tasks such as a phase.
pub(super) struct Need {
    pub label: String,
    pub anchor: String,
    pub is_met: bool,
}

pub(super) fn lines(tasks: &[Known], grade_of: impl Fn(&str) -> Option<Grade>) -> Vec<Line> {
    let next = Schedule::new(tasks.iter().map(|task| task.place.clone()).collect()).first();
    let needs_of = |task: &'_ Known| task.place.needs.clone().into_iter().filter(|range| !range.is_empty());
    let anchors = anchors(tasks, tasks.iter().flat_map(needs_of).map(|range| range.start));
    let holds_up = |&index: &usize| matches!(tasks[index].place.state, State::Open | State::ForAPerson);
    let required: Vec<usize> =
        (0..tasks.len()).filter(|index| holds_up(index) && !tasks[*index].place.is_optional).collect();
    let need = |Range { start, end }| {
        let (first, last): (&Known, &Known) = (&tasks[start], &tasks[end - 1]);
        let is_one = end <= first.place.nested.end.max(start + 1);
        let undone = required.get(required.partition_point(|&index| index < start));
        Need {
            label: if is_one { first.id.clone() } else { format!("{} to {}", first.id, last.id) },
            anchor: anchors[start].clone().unwrap_or_default(),
            is_met: !holds_up(&start) && undone.is_none_or(|&index| index >= end),
        }
    };
    let mut parents_end: Vec<usize> = Vec::new();
    let line = |(index, task): (usize, &Known)| {
        parents_end.retain(|&end| end > index);
        parents_end.push(task.place.nested.end);
        let mark = match task.place.state {
            State::Done if task.is_cancelled => Mark::Cancelled,
            State::Done => Mark::Done,
            State::ForAPerson | State::LeftToConfirm => Mark::Person,
            State::Open if next == Some(index) => Mark::Next,
            State::Open => Mark::Open,
        };
        Line {
            id: task.id.clone(),
            title: task.title.clone(),
            mark,
            hold: task.hold.clone(),
            grade: (mark == Mark::Done).then(|| grade_of(&task.id)).flatten(),
            depth: parents_end.len() - 1,
            anchor: anchors[index].clone(),
            needs: needs_of(task).map(need).collect(),
        }
    };
    tasks.iter().enumerate().map(line).collect()
}

/// A task's id, and its position too where another has taken that id.
fn anchors(tasks: &[Known], needed: impl Iterator<Item = usize>) -> Vec<Option<String>> {
    let (mut anchors, mut taken) = (vec![None; tasks.len()], HashSet::default());
    for index in needed {
        let id = &tasks[index].id;
        anchors[index]
            .get_or_insert_with(|| if taken.insert(id) { id.clone() } else { format!("{id}:{index}") });
    }
    anchors
}
