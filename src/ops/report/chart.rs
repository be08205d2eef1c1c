//! The geometry of the chart of items done over time, in percent of its box.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::text::date;

pub(super) struct Chart {
    /// An SVG path that steps up on each day on which items were done.
    pub line: String,
    pub total: usize,
    /// From the top down.
    pub levels: [usize; 3],
    /// From left to right.
    pub dates: [Date; 3],
}

pub(super) fn of(mut done_on: Vec<Date>) -> Option<Chart> {
    done_on.sort_unstable();
    let last = done_on.last()?.saturating_add(1.day());
    // An even number of days puts a whole day in the middle.
    let days = (date::days_between(done_on[0], last) + 1).next_multiple_of(2);
    let first = last.saturating_sub(i64::from(days).days());
    // The top of the scale is a round, even number.
    let step = 10_usize.pow(done_on.len().ilog10().saturating_sub(1)) * 2;
    let top = done_on.len().next_multiple_of(step);
    let mut line = "M0 100".to_owned();
    let mut so_far = 0;
    for same_day in done_on.chunk_by(Date::eq) {
        so_far += same_day.len();
        let x = f64::from(date::days_between(first, same_day[0])) * 100.0 / f64::from(days);
        line.push_str(&format!("H{x:.2}V{:.2}", 100.0 - so_far as f64 * 100.0 / top as f64));
    }
    Some(Chart {
        line: line + "H100",
        total: so_far,
        levels: [top, top / 2, 0],
        dates: [first, first.saturating_add(i64::from(days / 2).days()), last],
    })
}
