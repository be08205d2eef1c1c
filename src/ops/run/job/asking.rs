//! Asks an agent, within the limits on cost and rate.

use std::time::Duration;

use jiff::Timestamp;

use super::answer::Answer;
use super::log::Log;
use super::{Job, prompt};
use crate::agent::{Access, Failure, FailureKind, Request, Usage};
use crate::ops::run::{EventKind, Phase, RunEvent};
use crate::repo::process;
use crate::repo::progress::{Event, Observer};
use crate::repo::secrets;
use crate::repo::threads::lock;
use crate::text::date;
use crate::{Error, Result};

/// The waits for a rate limit with no known end double from the first to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_mins(10);

impl Job<'_> {
    /// One attempt by a fresh agent. Fails where another attempt could not help.
    pub(super) fn ask(&mut self) -> Result<Answer> {
        let agent = self.runner.options.agent.as_ref().ok_or_else(|| {
            let cause =
                self.place.in_hand().last_failure.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
            Error::refused(format!("task {} needs an agent{cause}", self.task.id)).hint(
                "Name one with --agent, as in `--agent claude`, or give a program with --agent-command.",
            )
        })?;
        let attempt = self.report.attempts + 1;
        let prompt = prompt::for_task(self);
        let log = Log::start(self.runner.project, &self.task.id, attempt, &prompt)?;
        let event = self.reporter.event(EventKind::Attempt, &self.task.title);
        self.reporter.watcher.hear(&RunEvent { attempt: Some(attempt), ..event });
        let mut commands: Vec<String> =
            self.checks.iter().flat_map(|it| [vec![it.script.clone()], it.commands()].concat()).collect();
        commands.dedup();
        let (tree, mut has_begun) = (self.place.tree.clone(), false);
        let answer = self.request(Phase::Working, |budget, observer| {
            let request =
                Request { prompt: &prompt, access: Access::Edit { checks: &commands }, schema: None, budget };
            let reply = request.send(agent, &tree, &|event| match event {
                Event::Transcript(bytes) => log.write(bytes),
                event => observer(event),
            });
            log.finish(&reply.transcript);
            has_begun |= !matches!(
                reply.answer,
                Err(Failure { kind: FailureKind::RateLimited { .. } | FailureKind::OutOfCredit, .. })
            );
            (reply.answer, reply.usage)
        });
        self.report.attempts += u32::from(has_begun);
        self.log = Some(log);
        Ok(match answer? {
            Ok(text) => Answer::read(&secrets::mask(&text), &prompt),
            Err(failure) => Answer {
                failure: Some(secrets::mask(&failure.to_string()).into_owned()),
                ..Answer::default()
            },
        })
    }

    /// Calls `send` with its share of the budget, and waits out rate limits, which cost no attempt.
    pub(super) fn request<T>(
        &mut self,
        phase: Phase,
        mut send: impl FnMut(Option<f64>, Observer<'_>) -> (Result<T, Failure>, Usage),
    ) -> Result<Result<T, Failure>> {
        let (runner, reporter, lane) = (self.runner, self.reporter, self.place.lane.unwrap_or(0));
        let report_cost = |dollars: f64| {
            let cost_usd = Some(lock(&runner.budget).note_spending(lane, dollars));
            reporter.watcher.hear(&RunEvent { cost_usd, ..reporter.event(EventKind::Cost, "") });
        };
        let mut waited = Duration::ZERO;
        loop {
            let pause = lock(&runner.budget).pause_left();
            if !pause.is_zero() {
                self.enter(Phase::Waiting);
            }
            process::sleep(pause).and_then(|()| process::check_interrupted())?;
            let at_work = runner.options.max_cost.map_or(1, |_| lock(&runner.board).at_work());
            let budget = lock(&runner.budget).reserve(lane, at_work)?;
            self.enter(phase);
            let (answer, usage) = send(budget, &|event| match event {
                Event::Spent(dollars) => report_cost(dollars),
                event => reporter.observer()(event),
            });
            self.report.usage += usage;
            lock(&runner.budget).settle(lane, usage);
            usage.cost_usd.iter().for_each(|_| report_cost(0.0));
            process::check_interrupted()?;
            let failure = match answer {
                Ok(answer) => return Ok(Ok(answer)),
                Err(failure) => failure,
            };
            let reset = match failure.kind {
                FailureKind::RateLimited { reset } => reset,
                FailureKind::NotInstalled
                | FailureKind::NotLoggedIn
                | FailureKind::OutOfCredit
                | FailureKind::Interrupted => {
                    return Err(failure.into_error());
                }
                _ => return Ok(Err(failure)),
            };
            let until_reset =
                reset.and_then(|reset| Duration::try_from(reset.duration_since(Timestamp::now())).ok());
            let wait = until_reset.unwrap_or_default().max(waited.clamp(FIRST_WAIT, LONGEST_WAIT));
            waited += wait;
            if waited > runner.options.max_wait {
                return Err(failure
                    .into_error()
                    .hint("Run again later, or allow a longer wait with --max-wait."));
            }
            reporter.warn(&format!("{failure}; waiting {}", date::duration_text(wait)));
            lock(&runner.budget).pause(wait);
        }
    }
}
