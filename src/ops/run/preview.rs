//! A dry run: the same schedule, with every task taking one round and passing.

use std::collections::BTreeMap;

use super::board::{self, Board, Tasks};
use super::{Options, Outcome, Run, TaskReport, runner};
use crate::evidence::checker::checks_for;
use crate::plan::list::{Kind, TaskList};
use crate::repo::task_list;
use crate::{Project, Result};

pub(super) fn run(project: &Project, name: &str, options: &Options) -> Result<Run> {
    let list = task_list::read(project, name)?;
    runner::require_runnable(project, &list)?;
    let tasks = board::read_tasks(&list, options);
    let new_board = || Board::new(&list, &tasks, options, &options.only);
    let mut board = new_board()?;
    for round in 1.. {
        let together: Vec<usize> =
            std::iter::from_fn(|| board.take()).take(options.lanes.unwrap_or(1)).collect();
        if together.is_empty() {
            break;
        }
        for index in together {
            let task = &tasks[&index];
            let checks: Vec<String> =
                checks_for(project, task, std::iter::empty()).iter().map(ToString::to_string).collect();
            let report = match task.kind {
                Kind::Parent if !task.has_own_checks => None,
                kind if checks.is_empty() && kind != Kind::ExactEdit && !task.may_set_up_project() => {
                    let (report, error) = board::unverifiable(task);
                    board.fall_short(error);
                    Some(report)
                }
                _ => Some(TaskReport {
                    checks,
                    round: options.lanes.map(|_| round),
                    ..TaskReport::new(task, Outcome::WouldRun)
                }),
            };
            board.finish(index, report);
        }
    }
    let longest_chain =
        if options.lanes.is_some() { longest_chain(&list, &tasks, new_board()?) } else { Vec::new() };
    Ok(Run { longest_chain, ..board.close(&list) })
}

/// With a lane for every task, each one starts when some task of the round before has ended.
fn longest_chain(list: &TaskList, tasks: &Tasks, mut board: Board) -> Vec<String> {
    let places = list.places();
    let mut freed_by: BTreeMap<usize, usize> = BTreeMap::new();
    let mut previous: Vec<usize> = Vec::new();
    while let round = board.take_all()
        && !round.is_empty()
    {
        for &index in &round {
            let is_needed = |other: &&usize| places[index].needs.iter().any(|needs| needs.contains(other));
            freed_by.extend(previous.iter().find(is_needed).or(previous.last()).map(|&other| (index, other)));
            board.finish(index, None);
        }
        previous = round;
    }
    let backwards = std::iter::successors(previous.last(), |index| freed_by.get(index));
    let mut chain: Vec<String> = backwards.map(|index| tasks[index].id.clone()).collect();
    chain.reverse();
    chain
}
