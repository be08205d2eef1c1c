//! The one stream of events behind the live view, the plain lines and `--events`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::TaskReport;
use crate::repo::progress::Event;
use crate::repo::secrets;

/// Hears a run, from any of its threads.
pub trait Watcher: Sync {
    /// Takes each event as it happens. The thread that sent it waits meanwhile.
    fn hear(&self, event: &RunEvent);

    /// Whether the task may be committed with this diff. Asked only with [`super::Options::confirm`].
    fn confirm(&self, _task: &str, _diff: &str) -> bool {
        false
    }
}

impl<F: Fn(&RunEvent) + Sync> Watcher for F {
    fn hear(&self, event: &RunEvent) {
        self(event);
    }
}

/// One thing that happened in a run.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct RunEvent {
    /// When it happened.
    #[cfg_attr(feature = "schemas", schemars(with = "String", extend("format" = "date-time")))]
    pub time: Timestamp,
    /// What happened, and so which other fields are set.
    pub kind: EventKind,
    /// The id of the task that it is about.
    pub task: Option<String>,
    /// The number of the lane in which the task runs, where there are lanes.
    pub lane: Option<usize>,
    /// The plan's name, the task's title, the command or the message, by its kind.
    pub text: String,
    /// With `phase`.
    pub phase: Option<Phase>,
    /// With `attempt`, counted from 1.
    pub attempt: Option<u32>,
    /// With `progress`: how many of the plan's tasks are done, and how many it has.
    pub progress: Option<[usize; 2]>,
    /// With `cost`: what the whole run has spent so far, in US dollars.
    pub cost_usd: Option<f64>,
    /// With `finished`.
    pub report: Option<TaskReport>,
}

/// What an event of a run tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// The run begins, or a task has been ticked.
    Progress,
    /// A task is taken up.
    Started,
    /// An agent is asked.
    Attempt,
    /// A task enters another phase.
    Phase,
    /// A command from the plan or the project is about to run.
    Command,
    /// What the agent is doing now.
    Activity,
    /// The run has spent more.
    Cost,
    /// A remark that needs no action.
    Note,
    /// Something that the user should know, and that does not stop the run.
    Warning,
    /// A task has ended, in any way.
    Finished,
}

/// Where a task stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Its lane is set up, and its checks run on the tree as it is.
    #[default]
    Preparing,
    /// The work is being done.
    Working,
    /// It waits for a rate limit.
    Waiting,
    /// Its checks run on the work.
    Checking,
    /// A second agent, or the user, reads the change.
    Reviewing,
    /// It is ticked and committed.
    Landing,
}

/// Sends events that carry one task and lane, or none.
#[derive(Clone, Copy)]
pub(super) struct Reporter<'a> {
    pub watcher: &'a dyn Watcher,
    pub task: Option<&'a str>,
    pub lane: Option<usize>,
}

impl<'a> Reporter<'a> {
    pub fn new(watcher: &'a dyn Watcher) -> Self {
        Self { watcher, task: None, lane: None }
    }

    pub fn event(&self, kind: EventKind, text: &str) -> RunEvent {
        RunEvent {
            time: Timestamp::now(),
            kind,
            task: self.task.map(str::to_owned),
            lane: self.lane,
            text: secrets::mask(text).into_owned(),
            phase: None,
            attempt: None,
            progress: None,
            cost_usd: None,
            report: None,
        }
    }

    pub fn say(&self, kind: EventKind, text: &str) {
        self.watcher.hear(&self.event(kind, text));
    }

    pub fn warn(&self, text: &str) {
        self.say(EventKind::Warning, text);
    }

    /// For the layers below, which know nothing of tasks.
    pub fn observer(self) -> impl Fn(Event<'_>) + Sync + 'a {
        move |event| match event {
            Event::Step(text) => self.say(EventKind::Note, text),
            Event::Command(text) => self.say(EventKind::Command, text),
            Event::Activity(text) => self.say(EventKind::Activity, text),
            Event::Warning(text) => self.warn(text),
            Event::Transcript(_) | Event::Spent(_) => {}
        }
    }
}
