//! ISO dates in prose, the clock, and lengths of time.

use std::time::Duration;

use jiff::civil::Date;

/// Every valid `YYYY-MM-DD` with its offset. A time may follow directly.
pub fn dates(text: &str) -> impl DoubleEndedIterator<Item = (usize, Date)> {
    memchr::memchr_iter(b'-', text.as_bytes()).filter_map(|dash| {
        let start = dash.checked_sub(4)?;
        let stands_alone = start == 0 || !text.as_bytes()[start - 1].is_ascii_digit();
        Some((start, leading_date(text.get(start..).filter(|_| stands_alone)?)?))
    })
}

pub fn last_date(text: &str) -> Option<Date> {
    dates(text).next_back().map(|(_, date)| date)
}

/// The date with which `text` starts.
pub fn leading_date(text: &str) -> Option<Date> {
    let bytes = text.as_bytes();
    let is_shaped = bytes.get(..10)?.iter().enumerate().all(|(at, byte)| match at {
        4 | 7 => *byte == b'-',
        _ => byte.is_ascii_digit(),
    });
    if !is_shaped || bytes.get(10).is_some_and(u8::is_ascii_digit) {
        return None;
    }
    text[..10].parse().ok()
}

/// The text after an opening such as `**2026-03-05**: ` or `(2026-03-05 10:00Z) — `.
pub fn without_stamp(text: &str) -> &str {
    let dated = text.trim_start_matches([' ', '*', '_', '(', '[']);
    let Some(rest) = leading_date(dated).map(|_| &dated[10..]) else {
        return text;
    };
    let time = rest.trim_start_matches(['T', ' ']);
    let rest = match rest.split_once(')') {
        Some((_, rest)) if text.trim_start().starts_with('(') => rest,
        _ if time.get(2..3) == Some(":") => {
            time.trim_start_matches(|it: char| it.is_ascii_digit() || ":Z+".contains(it))
        }
        _ => rest,
    };
    rest.trim_start_matches(['*', '_', ')', ']', ':', '：', ','])
        .trim_start_matches([' ', '—', '–', '-', ':'])
}

/// Whole days from `earlier` to `later`, never below zero.
pub fn days_between(earlier: Date, later: Date) -> u32 {
    u32::try_from(later.duration_since(earlier).as_hours() / 24).unwrap_or(0)
}

/// Today in UTC.
pub fn today() -> Date {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date()
}

/// The present moment in UTC, to the second.
pub fn timestamp() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

/// Reads `90`, `90s`, `10m` or `1h30m`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let with_unit =
        if text.ends_with(|last: char| last.is_ascii_digit()) { format!("{text}s") } else { text.to_owned() };
    let duration =
        with_unit.parse::<jiff::SignedDuration>().ok().and_then(|duration| Duration::try_from(duration).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "expected a time above zero, such as 90s, 10m or 2h".to_owned())
}

/// `250ms`, `12s` or `1h 5m`.
pub fn duration_text(duration: Duration) -> String {
    let rounded = if duration.as_secs() > 0 {
        Duration::from_secs(duration.as_secs())
    } else {
        Duration::from_millis(duration.subsec_millis().into())
    };
    format!("{:#}", jiff::SignedDuration::try_from(rounded).unwrap_or(jiff::SignedDuration::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_last_valid_date() {
        let check = |text, expected: Option<&str>| {
            assert_eq!(last_date(text).map(|d| d.to_string()).as_deref(), expected)
        };
        check("(2026-04-19) then 2026-04-20T10:00Z", Some("2026-04-20"));
        check("2026-04-19, not 2026-02-30", Some("2026-04-19"));
        check("12026-04-19 2026-04-190 é-04-19", None);
    }
}
