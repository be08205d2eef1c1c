//! Ticks a task and commits it where it was done: both or neither.

use std::collections::BTreeSet;

use super::checking::Accepted;
use super::{Attempted, Job};
use crate::evidence::change::{Change, ChangedFile};
use crate::evidence::split::Part;
use crate::evidence::{Evidence, Refusal, listed};
use crate::ops::run::journal::{DueCommit, Stage, TickedFile};
use crate::ops::run::{resume, shelf};
use crate::plan::list::Scope;
use crate::plan::tasks::TickedBy;
use crate::repo::threads::lock;
use crate::repo::transaction::Writer;
use crate::repo::{process, secrets, task_list};
use crate::text::{hash, prose};
use crate::{Error, Result};

impl Job<'_> {
    pub(super) fn tick_and_commit(&mut self, accepted: &Accepted) -> Attempted {
        let Accepted { change, evidence, .. } = accepted;
        let message = self.message(change, evidence);
        let ticked = self.tick(&message)?;
        let is_ignored = |file: &String| {
            self.place
                .status
                .ignored
                .iter()
                .any(|it| file == it || (it.ends_with('/') && file.starts_with(it)))
        };
        let own =
            self.place.uncommitted_own_files().into_iter().chain(ticked).filter(|file| !is_ignored(file));
        let incidental =
            self.place.incidental.keys().filter(|it| self.place.status.entries.contains_key(*it)).cloned();
        let files: BTreeSet<String> =
            change.paths().map(str::to_owned).chain(own).chain(incidental).collect();
        let staged = self.stage(&files);
        // Git can be stopped after it has made the commit.
        if let Err(error) = staged.clone().and_then(|()| self.place.git().commit_staged(&message))
            && !resume::was_committed(&self.place.project.clone(), self.runner.name, self.place.in_hand())?
        {
            task_list::refresh(&self.place.project, &mut lock(&self.runner.list))?;
            return staged.and_then(|()| self.blame(error));
        }
        if self.task.fingerprint.is_some() {
            task_list::refresh(&self.place.project, &mut lock(&self.runner.list))?;
        }
        let changed_tests = self.place.journal.task.take().map(|it| it.changed_tests).unwrap_or_default();
        self.place.journal.byproducts.extend(change.strays.iter().map(|stray| stray.shown_as.clone()));
        self.place.incidental.clear();
        self.report.commit = self.place.objects.id("HEAD")?;
        self.report.files = files.into_iter().collect();
        (self.report.evidence, self.report.tests) = (Some(evidence.grade()), evidence.clone());
        self.report.changed_tests = changed_tests;
        Ok(Ok(()))
    }

    /// Once the commit is safely on its branch.
    pub(super) fn tidy_up(&mut self, Accepted { change, evidence, after }: Accepted) -> Result<()> {
        let strays: BTreeSet<String> =
            change.strays.iter().map(|it| format!("{}, as {}", it.shown_as, it.reason)).collect();
        strays.iter().for_each(|stray| self.reporter.warn(&format!("left out of the commit: {stray}")));
        for (kind, names) in evidence.cautions() {
            let news: Vec<&String> =
                names.iter().filter(|name| self.runner.is_news(&format!("{kind} {name}"))).collect();
            if !news.is_empty() {
                self.reporter.warn(&format!("{kind}: {}", listed(&news)));
            }
        }
        if !evidence.added_failing.is_empty() {
            lock(&self.runner.planned_failures).add(evidence.added_failing, &self.checks);
        }
        if self.is_from_shelf {
            self.place.git().delete_ref(&shelf::ref_for(self.runner.name, &self.task.id))?;
        }
        self.place.seen = after;
        self.place.look()?;
        let left: Vec<&str> = self.place.uncommitted_work().collect();
        if left.is_empty() {
            return Ok(());
        }
        // They would go into the next task's commit.
        let (id, names) = (&self.task.id, listed(&left));
        Err(Error::refused(format!(
            "there are uncommitted changes that are not in the commit of task {id}: {names}"
        ))
        .hint("A commit hook made them. Commit them, then run again."))
    }

    /// Records first what it is about to do, so that a later run can finish or undo it. Returns the files.
    fn tick(&mut self, message: &str) -> Result<Vec<String>> {
        let project = self.place.project.clone();
        let writer = Writer::lock_reporting(&project, &self.reporter.observer())?;
        let mut list = lock(&self.runner.list);
        task_list::refresh(&project, &mut list)?;
        let index = list.find(&self.task.id)?;
        let files = task_list::tick(&project, &mut list, index, TickedBy::Checks)?;
        let record = |(name, after): &(String, String)| {
            Ok(TickedFile {
                name: name.clone(),
                text_before: project.read_optional(name)?.unwrap_or_default(),
                hash_after: hash::sha256(after.as_bytes()),
            })
        };
        let due = DueCommit {
            message: message.to_owned(),
            ticked: files.iter().map(record).collect::<Result<_>>()?,
        };
        let in_hand = self.place.in_hand();
        (in_hand.stage, in_hand.guarded) = (Stage::Ticked(due), Default::default());
        self.place.journal.store_with(&writer)?;
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        task_list::save(&writer, files)?;
        task_list::refresh(&project, &mut list).map(|()| names)
    }

    fn stage(&self, files: &BTreeSet<String>) -> Result<()> {
        let (git, entries) = (self.place.git(), &self.place.status.entries);
        let unwanted = entries.iter().filter(|(path, entry)| entry.is_staged && !files.contains(*path));
        git.unstage(&unwanted.map(|(path, _)| path.as_str()).collect::<Vec<_>>())?;
        let is_staged_already =
            |file: &&String| entries.get(*file).is_some_and(|entry| entry.is_staged_deletion);
        git.stage(
            &files.iter().filter(|file| !is_staged_already(file)).map(String::as_str).collect::<Vec<_>>(),
        )
    }

    /// An agent can mend only what the hook that sees its files objects to.
    fn blame(&mut self, error: Error) -> Attempted {
        process::check_interrupted()?;
        let (git, is_work) = (self.place.git(), task_list::is_work(self.runner.name));
        // A formatter fails once, having rewritten the files.
        let has_rewritten = || git.unstaged_files().iter().any(|file| is_work(file));
        if has_rewritten() || !git.passes_pre_commit_hook() {
            self.guard_plan()?;
            return Ok(Err(Refusal::faulty(secrets::mask(&error.message))));
        }
        Err(error.hint("No agent can mend that. Fix it, or set commit_subject in planc.toml, and run again: the work is kept."))
    }

    fn message(&mut self, change: &Change, evidence: &Evidence) -> String {
        let are_all =
            |is_so: fn(&ChangedFile) -> bool| !change.files.is_empty() && change.files.iter().all(is_so);
        let scope = match () {
            () if change.files.is_empty() => Scope::Nothing,
            () if are_all(|file| matches!(file.part, Part::Document)) => Scope::Documents,
            () if !change.touches_code() => Scope::Tests,
            () => Scope::Code,
        };
        let mut trailers = vec![format!("Evidence: {}", evidence.grade())];
        trailers
            .extend((!evidence.proves.is_empty()).then(|| format!("Proves: {}", evidence.proves.join(", "))));
        trailers.extend(evidence.added_failing.iter().map(|test| format!("Failing: {test}")));
        trailers.extend(
            self.place
                .journal
                .task
                .iter()
                .flat_map(|it| &it.changed_tests)
                .map(|it| format!("Changed-test: {it}")),
        );
        let trailers: Vec<String> =
            trailers.iter().map(|line| prose::one_line(&secrets::mask(line))).collect();
        prose::printable(&format!(
            "{}\n\n{}\n{}",
            self.runner.subject_style.message_for(self.task, scope),
            task_list::trailers(self.runner.name, self.runner.overview.trailers.as_deref(), self.task),
            trailers.join("\n")
        ))
    }
}
