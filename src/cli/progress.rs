//! Shows an operation's events on stderr, with a live line where stderr is a terminal.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{self, CYAN, DIM, YELLOW};
use crate::Result;
use crate::repo::process;
use crate::repo::progress::{Event, Observer};
use crate::text::prose;

/// Runs an operation that may run commands: its events are shown, and a signal stops it in order.
pub fn watch<T>(operation: impl FnOnce(Observer<'_>) -> Result<T>) -> Result<T> {
    process::catch_signals()?;
    let live: OnceLock<ProgressBar> = OnceLock::new();
    let result = operation(&|event| match (event, live.get()) {
        (Event::Activity(text), _) => {
            live.get_or_init(spinner).set_message(prose::printable(&prose::one_line(text)))
        }
        (Event::Transcript(_) | Event::Spent(_), _) => {}
        (_, Some(line)) => {
            line.set_message("");
            line.suspend(|| print(event));
        }
        (_, None) => print(event),
    });
    live.get().into_iter().for_each(ProgressBar::finish_and_clear);
    result
}

pub fn print(event: Event<'_>) {
    match event {
        Event::Step(text) => output::note(CYAN, "==>", text),
        Event::Command(command) => output::note(DIM, "  $", command),
        Event::Warning(text) => output::note(YELLOW, "warning:", text),
        Event::Activity(_) | Event::Transcript(_) | Event::Spent(_) => {}
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("  {spinner} {elapsed} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let line = ProgressBar::new_spinner().with_style(style);
    if !line.is_hidden() {
        line.enable_steady_tick(Duration::from_millis(120));
        let paused = line.clone();
        process::pause_drawing_with(move |job| paused.suspend(job));
    }
    line
}
