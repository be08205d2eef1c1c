//! The landing queue: the tip on which the next task lands, and how that reaches the user's branch.

use super::Lanes;
use crate::evidence::checker::add_checks;
use crate::evidence::judge::Observations;
use crate::evidence::observation::Observation;
use crate::ops::run::events::Reporter;
use crate::ops::run::shelf;
use crate::plan::tasks::checks::{Check, Expectation};
use crate::repo::git::{Git, Objects};
use crate::repo::threads::lock;
use crate::{Error, Project, Result};

/// Whoever holds it is the only one who lands.
#[derive(Debug)]
pub(in crate::ops::run) struct Queue {
    /// The branch that the user's checkout was on when the run began.
    branch: Option<String>,
    /// The checks of each task that has landed, in order.
    landed: Vec<Vec<Check>>,
    last_seen: Observations,
    /// The tip is on a branch of planc's own, as the user's could not move.
    pub(super) is_waiting: bool,
}

#[derive(Debug, Clone)]
pub(in crate::ops::run) struct Tip {
    pub commit: String,
    /// How many tasks this run has landed up to it.
    pub landed: usize,
}

impl Queue {
    pub(super) fn new(branch: Option<String>, is_waiting: bool) -> Self {
        Self { branch, landed: Vec::new(), last_seen: Observations::new(), is_waiting }
    }

    pub fn checks_since(&self, landed: usize) -> Vec<Check> {
        let mut checks = Vec::new();
        add_checks(
            &mut checks,
            self.landed[landed..].iter().flatten().filter(|it| it.expectation != Expectation::Fails).cloned(),
        );
        checks
    }

    pub fn last_seen(&self, check: &Check) -> Option<(String, Observation)> {
        self.last_seen
            .get_key_value(&check.to_string())
            .map(|(command, seen)| (command.clone(), seen.clone()))
    }
}

impl Lanes {
    /// The tip, which moves on with any commit that the user has made meanwhile.
    pub fn follow_checkout(&self, queue: &mut Queue) -> Result<Tip> {
        let name =
            queue.branch.as_ref().map_or_else(|| "HEAD".to_owned(), |branch| format!("refs/heads/{branch}"));
        let tip = self.tip().commit;
        if let Some(now) = self.objects.id(&name)?
            && now != tip
            && Git::at(&self.project.root).is_ancestor(&tip, &now)
        {
            lock(&self.tip).commit = now;
        }
        Ok(self.tip())
    }

    /// Makes `commit` the tip, and moves the user's branch and checkout to it where that overwrites nothing.
    pub fn publish(
        &self,
        queue: &mut Queue,
        commit: String,
        checks: Vec<Check>,
        seen: &Observations,
        reporter: Reporter<'_>,
    ) -> Result<()> {
        let (git, waiting) =
            (Git::at(&self.project.root), format!("refs/heads/{}", waiting_branch(&self.plan)));
        let is_free = git.branch() == queue.branch && self.objects.operation()?.is_none();
        let moved = if is_free {
            git.fast_forward(&commit)
        } else {
            Err(Error::refused("the checkout is busy with something else"))
        };
        match &moved {
            Ok(()) if queue.is_waiting => git.delete_ref(&waiting)?,
            Ok(()) => {}
            Err(_) => git.set_ref(&waiting, &commit)?,
        }
        if let Some(error) = moved.as_ref().err().filter(|_| !queue.is_waiting) {
            reporter.warn(&format!(
                "your branch cannot move, so commits wait on {}: {}",
                waiting_branch(&self.plan),
                error.message
            ));
        }
        queue.is_waiting = moved.is_err();
        queue.last_seen.extend(
            checks
                .iter()
                .filter_map(|it| seen.get_key_value(&it.to_string()))
                .map(|(key, it)| (key.clone(), it.clone())),
        );
        queue.landed.push(checks);
        *lock(&self.tip) = Tip { commit, landed: queue.landed.len() };
        Ok(())
    }
}

/// Lands the commits that an earlier run left waiting. Returns their tip where they must wait on.
pub(super) fn land_waiting(project: &Project, objects: &Objects, plan: &str) -> Result<Option<String>> {
    let (git, name) = (Git::at(&project.root), format!("refs/heads/{}", waiting_branch(plan)));
    let Some(waiting) = objects.id(&name)? else {
        return Ok(None);
    };
    if git.fast_forward(&waiting).is_ok() {
        return git.delete_ref(&name).map(|()| None);
    }
    if git.is_ancestor("HEAD", &waiting) { Ok(Some(waiting)) } else { Err(waiting_error(plan)) }
}

fn waiting_branch(plan: &str) -> String {
    format!("planc/{}", shelf::slug(plan))
}

pub(super) fn waiting_error(plan: &str) -> Error {
    let branch = waiting_branch(plan);
    Error::refused(format!("finished tasks wait on the branch {branch}, as yours could not move"))
        .hint(format!("Commit or stash your changes, then: git merge {branch}"))
}
