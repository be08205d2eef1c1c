//! Shows an operation's events on stderr, with a live line where stderr is a terminal.

use std::time::Instant;

use super::live::{self, Line, Live, Picture};
use super::output::{self, CYAN, DIM, YELLOW};
use crate::Result;
use crate::repo::process;
use crate::repo::progress::{Event, Observer};
use crate::text::date;

/// What an agent is doing, and since when it has been at work.
#[derive(Default)]
struct Activity(Option<(String, Instant)>);

impl Picture for Activity {
    fn lines(&self) -> Vec<Line> {
        let line = |(text, since): &(String, Instant)| {
            let (mark, time) = (live::spinner(since.elapsed()), date::duration_text(since.elapsed()));
            vec![(CYAN, format!("  {mark} {time} ")), (DIM, text.clone())]
        };
        self.0.iter().map(line).collect()
    }
}

/// Runs an operation that may run commands: its events are shown, and a signal stops it in order.
pub fn watch<T>(operation: impl FnOnce(Observer<'_>) -> Result<T>) -> Result<T> {
    process::catch_signals()?;
    let live = Live::<Activity>::start();
    operation(&|event| match event {
        Event::Activity(text) => {
            live.update(|Activity(now)| {
                now.get_or_insert_with(|| (String::new(), Instant::now())).0 = text.to_owned()
            });
        }
        Event::Transcript(_) | Event::Spent(_) => {}
        _ => {
            live.update(|activity| activity.0 = None);
            live.aside(|| print(event));
        }
    })
}

pub fn print(event: Event<'_>) {
    match event {
        Event::Step(text) => output::note(CYAN, "==>", text),
        Event::Command(command) => output::note(DIM, "  $", command),
        Event::Warning(text) => output::note(YELLOW, "warning:", text),
        Event::Activity(_) | Event::Transcript(_) | Event::Spent(_) => {}
    }
}
