//! One module a command. Each returns a typed result and never prints.
//!
//! The types that several commands share are here. Paths in a result are relative to the project root, unless
//! they lie outside it or their field says otherwise.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use planc::Project;
//! use planc::ops::{self, Agent, Limits, Program, run};
//!
//! ops::catch_signals()?;
//! let limits = Limits { time: Duration::from_mins(30), silence: None };
//! let agent = Agent { program: Program::Claude, arguments: Vec::new(), limits };
//! let options = run::Options { plan: "plan.md".into(), agent: Some(agent), ..Default::default() };
//! let watcher = |event: &run::RunEvent| eprintln!("{}", event.text);
//! let report = run::run(&Project::around(".".as_ref())?, &options, &watcher)?;
//! println!("{} tasks were taken", report.tasks.len());
//! # Ok::<(), planc::Error>(())
//! ```

pub mod apply;
pub mod check;
pub mod compile;
pub mod demo;
pub mod digest;
pub mod done;
pub mod explain;
pub mod in_hand;
pub mod next;
pub mod prove;
pub mod report;
pub mod review;
pub mod run;
pub mod spec;
pub mod status;
pub mod synth;
pub mod undo;

pub use crate::agent::{Agent, Program};
pub use crate::evidence::check::CheckRun;
pub use crate::evidence::{Evidence, Grade};
pub use crate::plan::settings::Requirement;
pub use crate::repo::process::{Limits, catch_signals};
pub use crate::repo::progress::{Event, Observer};
pub use crate::rules::{Finding, Severity};
