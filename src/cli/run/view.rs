//! Shows a run's events: as lines on stderr, under which a terminal has a live view, and as JSON Lines if asked.

use std::io;
use std::sync::mpsc;
use std::time::Duration;

use super::board::Board;
use crate::cli::live::Live;
use crate::cli::output::{self, BOLD, CYAN, DIM, GREEN, YELLOW};
use crate::evidence::listed;
use crate::ops::run::{EventKind, Outcome, RunEvent, Watcher};
use crate::repo::process;
use crate::text::{date, prose};

/// What goes to stdout while the run lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    None,
    Json,
}

pub struct View {
    stream: Stream,
    live: Live<Board>,
}

impl View {
    pub fn new(stream: Stream) -> Self {
        Self { stream, live: Live::start() }
    }
}

impl Watcher for View {
    fn hear(&self, event: &RunEvent) {
        self.live.update(|board| board.note(event));
        let is_passing = matches!(event.kind, EventKind::Phase | EventKind::Activity | EventKind::Cost);
        if self.stream == Stream::Json {
            // A reader that has gone must not stop the work.
            let _ =
                self.live.aside(|| output::exact((serde_json::json!(event).to_string() + "\n").as_bytes()));
        }
        if !is_passing {
            self.live.aside(|| print(event));
        }
    }

    fn confirm(&self, task: &str, diff: &str) -> bool {
        self.live.aside(|| {
            let (diff, task) = (prose::printable(diff), prose::printable(task));
            output::to_stderr(&format!("{diff}{BOLD}Commit task {task}? [y/N]{BOLD:#} "));
            read_answer().trim().to_ascii_lowercase().starts_with('y')
        })
    }
}

fn print(event: &RunEvent) {
    let (id, text) = (event.task.as_deref().unwrap_or_default(), &event.text);
    // Lanes' lines come mixed, so each says whose it is.
    let whose = if event.lane.is_some() && !id.is_empty() { format!("[{id}] ") } else { String::new() };
    match (event.kind, &event.report) {
        (EventKind::Started, _) => output::note(CYAN, "==>", &format!("{id} {}", prose::shorten(text, 100))),
        (EventKind::Attempt, _) if let Some(attempt @ 2..) = event.attempt => {
            output::note(CYAN, "==>", &format!("{id}, attempt {attempt}"));
        }
        (EventKind::Command, _) => output::note(DIM, "  $", &format!("{whose}{text}")),
        (EventKind::Note, _) => output::note(DIM, "  #", &format!("{whose}{text}")),
        (EventKind::Warning, _) => output::note(YELLOW, "warning:", &format!("{whose}{text}")),
        (EventKind::Finished, Some(report)) if report.outcome == Outcome::Done => {
            let (grade, time) =
                (report.evidence.unwrap_or_default(), Duration::from_secs_f64(report.seconds));
            let mut lines = vec![format!("{id} is done, {grade}, in {}", date::duration_text(time))];
            let tests = &report.tests;
            for (label, names) in [
                ("proven by", &tests.proving),
                ("also proves", &tests.proves),
                ("changed tests", &tests.changed),
            ] {
                lines.extend((!names.is_empty()).then(|| format!("{label}: {}", listed(names))));
            }
            lines.push(format!("committed: {}", report.files.join(", ")));
            output::note(GREEN, "==>", &lines.join("\n    "));
        }
        _ => {}
    }
}

/// Empty at the end of the input, or on a signal, which a plain read would sleep through.
fn read_answer() -> String {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        sender.send(io::stdin().lines().next().and_then(Result::ok).unwrap_or_default())
    });
    loop {
        match lines.recv_timeout(Duration::from_millis(100)) {
            Err(mpsc::RecvTimeoutError::Timeout) if process::check_interrupted().is_ok() => {}
            answer => return answer.unwrap_or_default(),
        }
    }
}
