//! Lands accepted work: in place at once, and from a lane through the queue, on the branch's tip.

use super::checking::Accepted;
use super::{Attempted, Job};
use crate::evidence::judge::{self, Judgement};
use crate::evidence::{Refusal, checker};
use crate::ops::run::journal::Stage;
use crate::ops::run::lanes::{Lanes, Queue, Tip};
use crate::ops::run::{Phase, guard, shelf};
use crate::plan::list::with_notes;
use crate::plan::tasks::checks::Check;
use crate::repo::task_list;
use crate::repo::threads::lock;
use crate::repo::transaction::Writer;
use crate::{Error, Result};

impl Job<'_> {
    pub(super) fn land(&mut self, mut accepted: Accepted) -> Attempted {
        self.enter(Phase::Landing);
        self.place.in_hand().stage = Stage::Accepted;
        let mut queue = self.runner.lanes.map(|lanes| (lanes, lock(&lanes.queue)));
        if let Some((lanes, queue)) = &mut queue
            && let Err(refusal) = self.catch_up(lanes, queue, &mut accepted)?
        {
            return Ok(Err(refusal));
        }
        if let Err(refusal) = self.tick_and_commit(&accepted)? {
            return Ok(Err(refusal));
        }
        if let Some(((lanes, mut queue), commit)) = queue.zip(self.report.commit.clone()) {
            let own = checker::checks_for(&self.place.project, self.task, accepted.change.paths());
            lanes.publish(&mut queue, commit, own, &accepted.after, self.reporter)?;
        }
        self.tidy_up(accepted).map(Ok)
    }

    /// Moves the work onto the tip, and checks that tree: with this task's checks, and with those of each task
    /// that landed while it ran.
    fn catch_up(&mut self, lanes: &Lanes, queue: &mut Queue, accepted: &mut Accepted) -> Attempted {
        let tip = lanes.follow_checkout(queue)?;
        if self.place.status.head.as_ref() == Some(&tip.commit) {
            return Ok(Ok(()));
        }
        let others = queue.checks_since(self.landed_before);
        self.move_to(&tip, accepted)?;
        let own = self.checks.clone();
        let verdict = match self.place.in_hand().last_failure.clone() {
            Some(conflict) => Err(Refusal::faulty(conflict)),
            None => {
                let is_new = |check: &&Check| own.iter().all(|it| it.to_string() != check.to_string());
                self.checks.extend(batched(others.iter().filter(is_new)));
                let mut before = accepted.after.clone();
                before.extend(self.checks.iter().filter_map(|check| queue.last_seen(check)));
                let Judgement { verdict, after } = self.before_judge(&accepted.change, |checker, case| {
                    judge::nothing_is_worse(checker, case, &before)
                })?;
                accepted.after = after;
                verdict.map(drop).map_err(|it| {
                    Refusal::faulty(format!("with the tasks that landed meanwhile, {}", it.message))
                })
            }
        };
        self.checks = own;
        if verdict.is_err() {
            checker::add_checks(&mut self.checks, others);
        }
        Ok(verdict)
    }

    /// Leaves a conflict as the task's last failure, with its markers in the tree.
    fn move_to(&mut self, tip: &Tip, accepted: &mut Accepted) -> Result<()> {
        let (project, plan) = (self.place.project.clone(), self.runner.name);
        let base = self.place.status.head.clone().unwrap_or_default();
        // Ticks on neighbouring lines conflict in git, so the agent's notes are merged apart from its work.
        let noted = self.place.uncommitted_own_files();
        let notes = noted.iter().map(|file| project.read_optional(file)).collect::<Result<Vec<_>>>()?;
        let incidental = std::mem::take(&mut self.place.incidental)
            .into_keys()
            .filter(|it| self.place.status.entries.contains_key(it));
        let dropped: Vec<String> = noted.iter().cloned().chain(incidental).collect();
        self.place.git().discard(&dropped.iter().map(String::as_str).collect::<Vec<_>>())?;
        dropped.iter().for_each(|file| drop(self.place.status.entries.remove(file)));
        self.place.in_hand().last_failure = None;
        if self.place.git().carry_to(&tip.commit).is_ok() {
            self.place.status.head = Some(tip.commit.clone());
        } else {
            shelf::save(self.place, self.task, &accepted.change)?;
            self.is_from_shelf = true;
            self.place.git().force_to(&tip.commit)?;
            let work = shelf::find(self.place, self.task)?
                .ok_or_else(|| Error::refused("its saved work is gone"))?;
            shelf::bring_back(self.place, &work)?;
            let place = &*self.place;
            accepted.change = crate::evidence::change::Change::read(
                &project,
                &place.objects,
                &place.status,
                self.task,
                place.is_work_on(self.task),
            )?;
        }
        (self.place.in_hand().base, self.landed_before) = (Some(tip.commit.clone()), tip.landed);
        self.place.seen.clear();
        self.place.note_surroundings()?;
        self.place.in_hand().guarded = guard::texts(&project, plan)?;
        for (file, noted) in noted.iter().zip(notes) {
            let (before, now) = (self.place.objects.text(&base, file)?, project.read_optional(file)?);
            if let Some(noted) = noted {
                let merged = with_notes(&before.unwrap_or_default(), &noted, &now.unwrap_or_default());
                task_list::save(&Writer::lock(&project)?, vec![(file.clone(), merged)])?;
            }
        }
        if !noted.is_empty() {
            // The ticks that this takes back are the merge's doing, not the agent's.
            guard::take_back(&project, &self.place.in_hand().guarded, &|_| ())?;
            self.place.look()?;
        }
        self.runner
            .lanes
            .iter()
            .try_for_each(|lanes| lanes.set_up(self.place, self.runner.options, self.reporter))
    }
}

/// Plain looks at files become one check, since starting a shell costs more than each of them.
fn batched<'c>(checks: impl Iterator<Item = &'c Check>) -> Vec<Check> {
    let is_plain = |check: &Check| {
        check.only_inspects() && check.to_string() == check.script && !check.script.contains(['\n', '#', ';'])
    };
    let (plain, mut others): (Vec<Check>, Vec<Check>) = checks.cloned().partition(is_plain);
    let scripts: Vec<String> = plain.iter().map(|check| format!("( {} )", check.script)).collect();
    others.extend((!plain.is_empty()).then(|| Check::passing(&scripts.join(" && "))));
    others
}
