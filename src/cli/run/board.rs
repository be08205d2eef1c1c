//! The live view of a run: the plan's progress, and what each running task is doing.

use std::time::Instant;

use anstyle::Style;

use crate::cli::live::{self, Line, Picture};
use crate::cli::output::{BOLD, CYAN, DIM, GREEN};
use crate::ops::run::{EventKind, Phase, RunEvent};
use crate::text::{date, json};

const BAR_WIDTH: usize = 20;

pub struct Board {
    plan: String,
    progress: [usize; 2],
    cost_usd: Option<f64>,
    started: Instant,
    tasks: Vec<RunningTask>,
}

struct RunningTask {
    id: String,
    title: String,
    phase: Phase,
    doing: String,
    started: Instant,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            plan: String::new(),
            progress: [0, 0],
            cost_usd: None,
            started: Instant::now(),
            tasks: Vec::new(),
        }
    }
}

impl Board {
    pub fn note(&mut self, event: &RunEvent) {
        let (id, text) = (event.task.clone().unwrap_or_default(), event.text.clone());
        match (event.kind, self.tasks.iter_mut().find(|task| task.id == id)) {
            (EventKind::Progress, _) => {
                (self.plan, self.progress) = (text, event.progress.unwrap_or_default())
            }
            (EventKind::Cost, _) => self.cost_usd = event.cost_usd,
            (EventKind::Started, _) => {
                let (phase, doing, started) = (Phase::Preparing, String::new(), Instant::now());
                self.tasks.push(RunningTask { id, title: text, phase, doing, started });
            }
            (EventKind::Phase, Some(task)) => {
                (task.phase, task.doing) = (event.phase.unwrap_or_default(), text)
            }
            (EventKind::Activity | EventKind::Command, Some(task)) => task.doing = text,
            (EventKind::Finished, _) => self.tasks.retain(|task| task.id != id),
            _ => {}
        }
    }
}

impl Picture for Board {
    fn lines(&self) -> Vec<Line> {
        let ([done, total], plain) = (self.progress, Style::new());
        let filled = (done * BAR_WIDTH).checked_div(total).unwrap_or(0);
        let cost = self.cost_usd.map(|cost| format!("  ${cost:.2}")).unwrap_or_default();
        let time = |started: Instant| {
            date::duration_text(std::time::Duration::from_secs(started.elapsed().as_secs().max(1)))
        };
        let progress = vec![
            (GREEN, "█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled)),
            (BOLD, format!(" {done}/{total} done  {}{cost}  ", time(self.started))),
            (DIM, self.plan.clone()),
        ];
        let of_task = |task: &RunningTask| {
            let (mark, phase) = (live::spinner(task.started.elapsed()), json::variant_name(&task.phase));
            [
                vec![(CYAN, mark), (BOLD, format!(" {} ", task.id)), (plain, task.title.clone())],
                vec![
                    (CYAN, format!("    {phase}")),
                    (plain, format!(" {}  ", time(task.started))),
                    (DIM, task.doing.clone()),
                ],
            ]
        };
        [Vec::new(), progress].into_iter().chain(self.tasks.iter().flat_map(of_task)).collect()
    }
}
