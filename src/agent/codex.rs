//! The codex CLI. It reports no cost, and a failed turn has only a message.

use std::ops::ControlFlow;
use std::process::Command;

use jiff::{Timestamp, ZonedDateTime, civil};

use super::{Access, Adapter, Failure, FailureKind, Request, Usage, event, text};
use crate::repo::process::{End, Finished};
use crate::repo::transaction;
use crate::text::prose;

#[derive(Debug, Default)]
pub(super) struct Codex {
    schema_file: Option<tempfile::NamedTempFile>,
    last_message: String,
    /// How the turn ended; a signal leaves no such event.
    turn: Option<Result<Usage, String>>,
}

impl Adapter for Codex {
    fn command(&mut self, request: &Request<'_>, arguments: &[String]) -> std::io::Result<Command> {
        let mut command = Command::new("codex");
        command.args(["exec", "--json", "--skip-git-repo-check", "-c", r#"approval_policy="never""#]);
        command.args(["--disable", "unbounded_connection_retries", "-s"]);
        command.arg(if matches!(request.access, Access::ReadOnly) { "read-only" } else { "workspace-write" });
        self.schema_file =
            request.schema.map(|schema| transaction::scratch_file(&schema.to_string())).transpose()?;
        if let Some(file) = &self.schema_file {
            command.arg("--output-schema").arg(file.path());
        }
        command.args(arguments).arg("-");
        Ok(command)
    }

    fn read_line(&mut self, line: &[u8]) -> ControlFlow<(), Option<String>> {
        let event = event(line);
        let item = &event["item"];
        // `error` events can be mere warnings, so only the turn's own end counts.
        match text(&event["type"]) {
            "turn.completed" => {
                let tokens = |name: &str| event["usage"][name].as_u64().unwrap_or(0);
                self.turn = Some(Ok(Usage {
                    input_tokens: tokens("input_tokens"),
                    output_tokens: tokens("output_tokens"),
                    cost_usd: None,
                }));
            }
            "turn.failed" => self.turn = Some(Err(text(&event["error"]["message"]).to_owned())),
            "item.completed" if item["type"] == "agent_message" => {
                self.last_message = text(&item["text"]).to_owned()
            }
            _ => {}
        }
        let activity = [&item["command"], &item["changes"][0]["path"], &item["text"]]
            .into_iter()
            .find_map(|value| value.as_str());
        ControlFlow::Continue(activity.map(|activity| prose::shorten(activity, 200)))
    }

    fn usage(&self) -> Usage {
        self.turn.clone().and_then(Result::ok).unwrap_or_default()
    }

    fn answer(&mut self, finished: &Finished) -> Result<String, Failure> {
        match &self.turn {
            Some(Ok(_)) if finished.end == End::Exited(0) => Ok(std::mem::take(&mut self.last_message)),
            Some(Err(message)) => Err(Failure::new(classify(message, &ZonedDateTime::now()), message)),
            _ => Err(Failure::of_ending(FailureKind::Other, finished)),
        }
    }
}

fn classify(message: &str, now: &ZonedDateTime) -> FailureKind {
    let message = message.to_lowercase();
    if prose::has_any(
        &message,
        &["401 unauthorized", "status 401", "not logged in", "sign in again", "missing environment variable"],
    ) {
        FailureKind::NotLoggedIn
    } else if prose::has_any(
        &message,
        &["429 too many", "status 429", "status: 429", "usage limit", "rate limit"],
    ) {
        FailureKind::RateLimited { reset: reset_time(&message, now) }
    } else {
        FailureKind::Other
    }
}

/// Reads "try again in 20s", "try again at 3:45 pm" or "try again at jan 3rd, 2027 3:45 pm", in local time.
fn reset_time(message: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let (preposition, rest) = message.split_once("try again ")?.1.split_once(' ')?;
    let moment = rest.split(". ").next()?.trim_end_matches('.');
    if preposition == "in" {
        return now.checked_add(moment.parse::<jiff::Span>().ok()?).ok().map(|then| then.timestamp());
    }
    let moment = ["st,", "nd,", "rd,", "th,"]
        .iter()
        .fold(moment.to_owned(), |text, ordinal| text.replace(ordinal, ","));
    let today = || civil::Time::strptime("%I:%M %p", &moment).map(|time| now.date().to_datetime(time));
    let local = civil::DateTime::strptime("%b %d, %Y %I:%M %p", &moment).or_else(|_| today()).ok()?;
    // The message drops the seconds.
    local
        .to_zoned_datetime(now.time_zone().clone())
        .ok()?
        .timestamp()
        .checked_add(jiff::SignedDuration::from_mins(1))
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_reset_time_of_a_limit() {
        let now =
            "2027-01-02T10:00:00Z".parse::<Timestamp>().unwrap().to_zoned_datetime(jiff::tz::TimeZone::UTC);
        for (ending, expected) in [
            ("in 20s. Visit", Some("2027-01-02T10:00:20Z")),
            ("at 3:45 PM.", Some("2027-01-02T15:46:00Z")),
            ("at Jan 3rd, 2027 1:05 AM.", Some("2027-01-03T01:06:00Z")),
            ("later.", None),
        ] {
            let reset = expected.map(|moment| moment.parse().unwrap());
            assert_eq!(
                classify(&format!("You've hit your usage limit. Try again {ending}"), &now),
                FailureKind::RateLimited { reset }
            );
        }
    }
}
