//! One attempt at a task: a fresh agent, then planc's own look at what it did.

use std::time::Duration;

use jiff::Timestamp;

use super::session::Session;
use super::{Runner, TaskReport, prompt};
use crate::agent::{Access, Agent, Failure, FailureKind, Request};
use crate::evidence::check;
use crate::repo::process;
use crate::repo::progress::Event;
use crate::repo::transaction::{Content, Writer};
use crate::repo::work::Work;
use crate::text::{date, json, prose};
use crate::{Error, Result};

/// The waits for a rate limit with no known end double from the first to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(10 * 60);

/// The files that are kept of an attempt: each one's name and text.
pub(super) type Log = Vec<(&'static str, String)>;

impl Runner<'_> {
    /// Returns why the task is not done, if it is not. Fails where another attempt could not help.
    pub(super) fn attempt(
        &mut self,
        agent: &Agent,
        session: &mut Session<'_>,
        work: &Work,
        report: &mut TaskReport,
    ) -> Result<Option<String>> {
        let prompt = prompt::for_task(self.name, work, &report.checks, session.last_failure());
        let mut log = vec![("prompt.md", prompt.clone())];
        let answer = self.ask(agent, &prompt, report, &mut log);
        let verdict = match answer.and_then(|answer| session.require_earlier_commits().map(|()| answer)) {
            // The checks must see the plan as it was.
            Ok(None) => session.guard().and_then(|()| self.verify(session, work, &report.checks, &mut log)),
            failed => session.end_guard().and(failed).map(|failure| failure.map(|it| it.to_string())),
        };
        self.keep(log, work, report.attempts).and(verdict)
    }

    fn keep(&self, log: Log, work: &Work, attempt: u32) -> Result<()> {
        let folder = format!(
            ".planc/run/attempts/{}-{}-{}",
            Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f"),
            prose::first_chars(&prose::lower_words(&work.id, "."), 40),
            attempt
        );
        let writer = Writer::lock(self.project)?;
        log.into_iter().try_for_each(|(file, text)| {
            writer.write_derived(&format!("{folder}/{file}"), Some(&Content::new(text.into(), None)))
        })
    }

    /// Waits out rate limits, which cost no attempt. Returns a failure that does cost one.
    fn ask(
        &mut self,
        agent: &Agent,
        prompt: &str,
        report: &mut TaskReport,
        log: &mut Log,
    ) -> Result<Option<Failure>> {
        let mut waited = Duration::ZERO;
        loop {
            process::check_interrupted()?;
            let request = Request {
                prompt,
                access: Access::Edit { checks: &report.checks },
                schema: None,
                budget: self.budget_left(),
            };
            let reply = agent.send(&self.project.tree(), &request, self.observer);
            report.usage += reply.usage;
            self.usage += reply.usage;
            log.truncate(1);
            log.push(("output.txt", reply.transcript));
            let Err(failure) = reply.answer else {
                return Ok(None);
            };
            let wait = match failure.kind {
                FailureKind::RateLimited { reset } => {
                    let until_reset = reset
                        .and_then(|reset| Duration::try_from(reset.duration_since(Timestamp::now())).ok());
                    until_reset.unwrap_or_default().max(waited.clamp(FIRST_WAIT, LONGEST_WAIT))
                }
                FailureKind::NotInstalled
                | FailureKind::NotLoggedIn
                | FailureKind::OutOfCredit
                | FailureKind::Interrupted => {
                    return Err(failure.into());
                }
                // What it was allowed to do may be enough; the checks will tell.
                FailureKind::Denied => {
                    (self.observer)(Event::Warning(&failure.to_string()));
                    return Ok(None);
                }
                FailureKind::TimedOut
                | FailureKind::InvalidAnswer
                | FailureKind::Protocol
                | FailureKind::Other => {
                    return Ok(Some(failure));
                }
            };
            waited += wait;
            if waited > self.options.max_wait {
                report.attempts -= 1;
                return Err(
                    Error::from(failure).hint("Run again later, or allow a longer wait with --max-wait.")
                );
            }
            (self.observer)(Event::Warning(&format!("{failure}; waiting {}", date::duration_text(wait))));
            process::sleep(wait)?;
        }
    }

    /// Returns why the task is not done, if it is not.
    pub(super) fn verify(
        &self,
        session: &mut Session<'_>,
        work: &Work,
        commands: &[String],
        log: &mut Log,
    ) -> Result<Option<String>> {
        // Asked before the checks run, since they may leave files of their own.
        let shortfall = self.shortfall(session, work)?;
        if shortfall.is_some() {
            return session.end_guard().map(|()| shortfall);
        }
        let results =
            check::run_scripts(&self.project.tree(), commands, self.options.check_time_limit, self.observer);
        // What they ran may be the agent's own code.
        let results = session.end_guard().and(results)?;
        log.push(("checks.json", json::pretty(&results)));
        Ok(check::failure(&results).map(ToString::to_string))
    }

    /// What shows, whatever the checks say, that the work was not done.
    fn shortfall(&self, session: &Session<'_>, work: &Work) -> Result<Option<String>> {
        let must_change = work.asks_for_a_change || !work.files_to_change.is_empty();
        if must_change && !session.has_changed_something()? && !session.has_created_already(work)? {
            let files = Some(work.files_to_change.join(", ")).filter(|files| !files.is_empty());
            let subject = files.as_deref().unwrap_or("the project");
            return Ok(Some(format!("the task is to change {subject}, and nothing has changed")));
        }
        let missing = work.missing_file(self.project)?;
        Ok(missing.map(|file| format!("the task is to create {file}, which is not there")))
    }
}
