//! Which tasks of a plan can start: the one scheduler, behind `next`, `status` and `run`.

use std::collections::BTreeSet;
use std::ops::Range;

/// What a plan says of one task's place among the others. Tasks are known by their index in the plan.
#[derive(Debug, Clone, Default)]
pub struct Place {
    pub state: State,
    /// The tasks that it states it depends on.
    pub needs: Vec<Range<usize>>,
    /// Its subtasks.
    pub nested: Range<usize>,
    /// Optional work is taken after all the rest, and holds no parent up.
    pub is_optional: bool,
    /// Tasks of one group may run together.
    pub group: Option<usize>,
    pub wave: Option<Wave>,
}

/// A task waits for all that is listed in an earlier wave, but for optional work and a person's.
#[derive(Debug, Clone, Copy)]
pub struct Wave {
    pub number: usize,
    /// One that is not listed only takes its turn, and holds nothing up.
    pub is_listed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Open,
    Done,
    /// Only a person can do it, so those that depend on it wait.
    ForAPerson,
    /// Its work is done, and holds nothing up, but a person has yet to confirm some of it.
    LeftToConfirm,
}

#[derive(Debug, Clone)]
pub struct Schedule {
    places: Vec<Place>,
    /// The open tasks that have not been set aside, in the order in which to take them.
    queue: BTreeSet<Turn>,
    undone: BTreeSet<usize>,
    running: BTreeSet<usize>,
    /// The wave and the index of each undone task that holds later waves up.
    in_waves: BTreeSet<(usize, usize)>,
}

/// Optional work last, and a parent after its subtasks.
type Turn = (bool, usize, std::cmp::Reverse<usize>);

impl Schedule {
    pub fn new(places: Vec<Place>) -> Self {
        let undone = (0..places.len())
            .filter(|&task| matches!(places[task].state, State::Open | State::ForAPerson))
            .collect();
        let open = (0..places.len()).filter(|&task| places[task].state == State::Open);
        let queue = open.map(|task| turn(&places, task)).collect();
        let holds_up = |(task, place): (usize, &Place)| {
            let is_work = place.state == State::Open && !place.is_optional && place.nested.is_empty();
            place.wave.filter(|wave| wave.is_listed && is_work).map(|wave| (wave.number, task))
        };
        let in_waves = places.iter().enumerate().filter_map(holds_up).collect();
        Self { places, queue, undone, running: BTreeSet::new(), in_waves }
    }

    /// The task to take when they are taken one at a time.
    pub fn first(&self) -> Option<usize> {
        self.queued().find(|&task| self.waits_for(task).is_none())
    }

    /// Up to `most` tasks that can start beside those that are running, and beside each other. A plan runs in
    /// order but for groups and stated dependencies, and two tasks that name the same file never run together.
    pub fn startable<F: AsRef<[String]>>(&self, most: usize, files_of: impl Fn(usize) -> F) -> Vec<usize> {
        let mut chosen = Vec::new();
        let mut busy: BTreeSet<String> =
            self.running.iter().flat_map(|&task| files_of(task).as_ref().to_vec()).collect();
        // The group of all the unfinished tasks so far, once there is such a task.
        let mut ahead: Option<Option<usize>> = None;
        for task in self.queued() {
            if chosen.len() == most {
                break;
            }
            let Place { group, needs, .. } = &self.places[task];
            let is_running = self.running.contains(&task);
            let is_its_turn =
                ahead.is_none_or(|ahead| ahead.is_some() && ahead == *group) || !needs.is_empty();
            if !is_running && self.waits_for(task).is_some() {
                continue;
            }
            ahead = Some(group.filter(|_| ahead.is_none_or(|ahead| ahead == *group)));
            if is_its_turn && !is_running {
                let files = files_of(task);
                if files.as_ref().iter().all(|file| !busy.contains(file)) {
                    chosen.push(task);
                }
                busy.extend(files.as_ref().iter().cloned());
            }
        }
        chosen
    }

    /// A task that must be done before this one.
    pub fn waits_for(&self, task: usize) -> Option<usize> {
        let Place { needs, nested, wave, .. } = &self.places[task];
        let undone =
            |tasks: &Range<usize>| self.undone.range(tasks.start..tasks.end.max(tasks.start)).copied();
        let is_required = |task: usize| !self.places[task].is_optional;
        // An optional task is waited for only where it is named itself.
        let needed =
            |tasks: &Range<usize>| undone(tasks).find(|&task| task == tasks.start || is_required(task));
        let subtask =
            || undone(nested).find(|&task| is_required(task) && self.places[task].state == State::Open);
        let earlier = || self.in_waves.first().filter(|first| wave.is_some_and(|it| first.0 < it.number));
        needs.iter().find_map(needed).or_else(subtask).or_else(|| earlier().map(|first| first.1))
    }

    pub fn start(&mut self, task: usize) {
        self.running.insert(task);
    }

    pub fn finish(&mut self, task: usize) {
        self.set_aside(task);
        self.undone.remove(&task);
        self.in_waves.remove(&(self.places[task].wave.map_or(0, |wave| wave.number), task));
    }

    /// It is not done, and is not offered again. Only those that state a need of it wait.
    pub fn set_aside(&mut self, task: usize) {
        self.running.remove(&task);
        self.queue.remove(&turn(&self.places, task));
    }

    /// The open tasks that are neither finished nor set aside, in order.
    pub fn queued(&self) -> impl Iterator<Item = usize> {
        self.queue.iter().map(|turn| turn.2.0)
    }

    pub fn place(&self, task: usize) -> &Place {
        &self.places[task]
    }
}

fn turn(places: &[Place], task: usize) -> Turn {
    (places[task].is_optional, places[task].nested.end.max(task + 1), std::cmp::Reverse(task))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One word a task: `-` plain, `P` in a group, `H` a person's, a digit for a dependency, `f` for a shared file.
    fn check(plan: &str, running: &[usize], expected: &[usize]) {
        let words: Vec<&str> = plan.split(' ').collect();
        let place = |word: &&str| Place {
            state: if word.contains('H') { State::ForAPerson } else { State::Open },
            needs: word
                .chars()
                .filter_map(|it| it.to_digit(10))
                .map(|it| it as usize..it as usize + 1)
                .collect(),
            group: word.contains('P').then_some(0),
            ..Place::default()
        };
        let mut schedule = Schedule::new(words.iter().map(place).collect());
        running.iter().for_each(|&task| schedule.start(task));
        let files = |task: usize| Vec::from_iter(words[task].contains('f').then(|| "f".to_owned()));
        assert_eq!(schedule.startable(usize::MAX, files), expected, "{plan}");
    }

    #[test]
    fn only_what_the_plan_allows_runs_together() {
        check("- - -", &[], &[0]);
        check("- - -", &[0], &[]);
        check("P P - P", &[], &[0, 1]);
        check("P P P -", &[1], &[0, 2]);
        check("- P P", &[], &[0]);
        check("Pf P Pf", &[], &[0, 1]);
        check("Pf P Pf", &[2], &[1]);
        check("2 - -", &[], &[1]);
        check("H 0 -", &[], &[2]);
    }
}
