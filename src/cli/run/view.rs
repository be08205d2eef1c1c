//! Shows a run's events: as lines on stderr, under which a terminal has a live view, and as JSON Lines if asked.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::output::{self, BOLD, CYAN, DIM, GREEN, YELLOW};
use crate::evidence::listed;
use crate::ops::run::{EventKind, Outcome, RunEvent, Watcher};
use crate::repo::process;
use crate::repo::threads::lock;
use crate::text::{date, json, prose};

const REDRAW_PERIOD: Duration = Duration::from_millis(200);

/// What goes to stdout while the run lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    None,
    Json,
}

pub struct View {
    stream: Stream,
    /// Locked for each event, so that lanes do not mix their lines.
    live: Mutex<Option<Live>>,
}

struct Live {
    lines: MultiProgress,
    plan: ProgressBar,
    /// Each running task's title, and under it what it is doing.
    tasks: BTreeMap<String, [ProgressBar; 2]>,
}

impl View {
    pub fn new(stream: Stream) -> Self {
        let is_live = !ProgressDrawTarget::stderr().is_hidden()
            && !(stream == Stream::Json && io::stdout().is_terminal());
        let live = is_live.then(|| {
            let lines = MultiProgress::new();
            let paused = lines.clone();
            process::pause_drawing_with(move |job| paused.suspend(job));
            let plan = lines.add(line("[{bar:20}] {pos}/{len} done  {elapsed}  {prefix}{wide_msg:.dim}"));
            Live { lines, plan, tasks: BTreeMap::new() }
        });
        Self { stream, live: Mutex::new(live) }
    }
}

impl Watcher for View {
    fn hear(&self, event: &RunEvent) {
        let mut live = lock(&self.live);
        if self.stream == Stream::Json {
            // A reader that has gone must not stop the work.
            let _ = output::exact((serde_json::json!(event).to_string() + "\n").as_bytes());
        }
        match &mut *live {
            Some(live) => live.show(event),
            None => print(event),
        }
    }

    fn confirm(&self, task: &str, diff: &str) -> bool {
        let ask = || {
            output::to_stderr(&format!(
                "{}{BOLD}Commit task {}? [y/N]{BOLD:#} ",
                prose::printable(diff),
                prose::printable(task)
            ));
            read_answer().trim().to_ascii_lowercase().starts_with('y')
        };
        lock(&self.live).as_ref().map_or_else(ask, |live| live.lines.suspend(ask))
    }
}

impl Drop for View {
    fn drop(&mut self) {
        if let Some(live) = lock(&self.live).take() {
            live.tasks.values().flatten().chain([&live.plan]).for_each(ProgressBar::finish_and_clear);
        }
    }
}

impl Live {
    fn show(&mut self, event: &RunEvent) {
        let (id, text) =
            (event.task.clone().unwrap_or_default(), prose::printable(&prose::one_line(&event.text)));
        match (event.kind, self.tasks.get(&id)) {
            (EventKind::Progress, _) => {
                let [done, total] = event.progress.unwrap_or_default();
                self.plan.set_length(total as u64);
                self.plan.set_position(done as u64);
                self.plan.set_message(text);
                self.plan.enable_steady_tick(REDRAW_PERIOD);
            }
            (EventKind::Cost, _) => {
                self.plan.set_prefix(format!("${:.2}  ", event.cost_usd.unwrap_or_default()))
            }
            (EventKind::Started, _) => {
                let templates =
                    ["{spinner:.cyan} {elapsed:>3} {wide_msg}", "      {prefix:.cyan} {wide_msg:.dim}"];
                let lines = templates.map(|template| self.lines.insert_before(&self.plan, line(template)));
                lines[0].set_message(format!("{} {text}", prose::printable(&id)));
                lines[0].enable_steady_tick(REDRAW_PERIOD);
                self.tasks.insert(id, lines);
            }
            (EventKind::Phase, Some([_, doing])) => {
                doing.set_prefix(json::variant_name(&event.phase));
                doing.set_message("");
            }
            (EventKind::Activity | EventKind::Command, Some([_, doing])) => doing.set_message(text),
            (EventKind::Finished, _) => self.tasks.remove(&id).into_iter().flatten().for_each(|line| {
                line.finish_and_clear();
                self.lines.remove(&line);
            }),
            _ => {}
        }
        if !matches!(
            event.kind,
            EventKind::Progress | EventKind::Phase | EventKind::Activity | EventKind::Cost
        ) {
            self.lines.suspend(|| print(event));
        }
    }
}

fn line(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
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
        match lines.recv_timeout(REDRAW_PERIOD) {
            Err(mpsc::RecvTimeoutError::Timeout) if process::check_interrupted().is_ok() => {}
            answer => return answer.unwrap_or_default(),
        }
    }
}
