//! Which box each box is a subtask of.

use super::{Dialect, Item};
use crate::text::lexicon;
use crate::text::outline::Outline;

/// For each box, the one that it helps to finish: the box around it, or the box `2` above a box `2.1`.
pub(super) fn parents(outline: &Outline<'_>, dialect: Dialect, items: &[Item]) -> Vec<Option<usize>> {
    let mut above: Vec<Option<usize>> = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let mut open = std::iter::successors(index.checked_sub(1), |&at| above[at]);
        let by_number = open.find(|&at| dialect != Dialect::ExecPlan && is_numbered_under(item, &items[at]));
        above.push(by_number.or(item.parent));
    }
    // Kiro puts a task's tests under it as subtasks, and finishing those is not finishing the task.
    let is_about_tests = |item: &Item| lexicon::Tests.is_in(outline.slice(item.title));
    let mut is_made_of_subtasks = vec![false; items.len()];
    for (item, at) in items.iter().zip(&above).filter_map(|(item, at)| Some((item, (*at)?))) {
        let is_plainly_a_part = item.parent == Some(at) && (dialect != Dialect::Kiro || item.label.is_none());
        is_made_of_subtasks[at] |=
            is_plainly_a_part || (!item.is_optional && (!is_about_tests(item) || is_about_tests(&items[at])));
    }
    let parent_of =
        |&first| std::iter::successors(first, |&at: &usize| above[at]).find(|&at| is_made_of_subtasks[at]);
    above.iter().map(parent_of).collect()
}

fn is_numbered_under(item: &Item, other: &Item) -> bool {
    let extends = |(own, other): (&str, &str)| own.strip_prefix(other).is_some_and(|it| it.starts_with('.'));
    (item.section, item.parent) == (other.section, other.parent)
        && item.label.as_deref().zip(other.label.as_deref()).is_some_and(extends)
}
