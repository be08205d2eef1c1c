//! Classes the error that an agent got from its model's service. Most agents pass on only its words.

use jiff::{Timestamp, ZonedDateTime, civil};

use super::FailureKind;
use crate::text::{list::List, prose};

const NOT_LOGGED_IN: List =
    List("unauthorized, not logged in, sign in again, missing environment variable, api key, x-api-key");
const OUT_OF_CREDIT: List =
    List("quota exceeded, exceeded your current quota, out of credits, insufficient credits, credit balance");
const BUSY: List = List("usage limit, rate limit, too many requests, overloaded, at capacity");

/// `status` is the HTTP status, where the agent gives it apart from the message.
pub(super) fn classify(status: Option<u64>, message: &str, now: &ZonedDateTime) -> FailureKind {
    let message = message.to_lowercase();
    let says = |phrases: List| phrases.is_in(&message);
    let wait = FailureKind::RateLimited { reset: reset_time(&message, now) };
    match status.or_else(|| status_in(&message)) {
        Some(401) => FailureKind::NotLoggedIn,
        Some(402) => FailureKind::OutOfCredit,
        // A quota that comes back by itself is a rate limit.
        _ if says(OUT_OF_CREDIT) && says(List("retry in, try again")) => wait,
        _ if says(OUT_OF_CREDIT) => FailureKind::OutOfCredit,
        Some(429 | 503 | 529) => wait,
        _ if says(BUSY) => wait,
        _ if says(NOT_LOGGED_IN) => FailureKind::NotLoggedIn,
        _ => FailureKind::Other,
    }
}

fn status_in(message: &str) -> Option<u64> {
    let words: Vec<&str> =
        message.split_whitespace().map(|word| word.trim_matches(|it: char| !it.is_alphanumeric())).collect();
    words.array_windows().find_map(|[label, number]| {
        ["status", "http", "error"].contains(label).then(|| number.parse().ok()).flatten()
    })
}

/// Reads "try again in 20s", "try again at 3:45 pm" or "try again at jan 3rd, 2027 3:45 pm", in local time.
fn reset_time(message: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let (preposition, rest) = message.split_once("try again ")?.1.split_once(' ')?;
    let moment = prose::first_sentence(rest).trim_end_matches('.');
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
                classify(None, &format!("You've hit your usage limit. Try again {ending}"), &now),
                FailureKind::RateLimited { reset }
            );
        }
    }

    #[test]
    fn tells_what_a_wait_mends_from_what_it_does_not() {
        let wait = FailureKind::RateLimited { reset: None };
        for (message, expected) in [
            ("Quota exceeded. Check your plan and billing details.", FailureKind::OutOfCredit),
            ("Quota exceeded for requests a minute. Please retry in 9s.", wait),
            ("Internal error: Your credit balance is too low", FailureKind::OutOfCredit),
            ("Error: 402 no", FailureKind::OutOfCredit),
            ("Selected model is at capacity.", wait),
            ("unexpected status 529 <unknown status code>", wait),
            ("Authentication failed with provider (HTTP 401).", FailureKind::NotLoggedIn),
            ("cannot reach http://127.0.0.1:429/v1", FailureKind::Other),
            ("the prompt has 429 tokens too many", FailureKind::Other),
        ] {
            assert_eq!(classify(None, message, &ZonedDateTime::now()), expected, "{message}");
        }
    }
}
