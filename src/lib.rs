//! planc treats a coding agent's plan as source code: it reads, checks, converts and runs it.
//!
//! Each command of the `planc` program is one module of [`ops`]. An operation takes a [`Project`],
//! returns a typed result, and never prints.
//!
//! ```
//! use planc::{Project, ops::digest};
//!
//! let project = Project::at(".".as_ref())?;
//! let options = digest::Options { plan: Some("examples/1-search-notes.md".into()), ..Default::default() };
//! let progress = digest::run(&project, &options).plans[0].status.progress;
//! assert!(progress.done < progress.total);
//! # Ok::<(), planc::Error>(())
//! ```

#![cfg_attr(not(feature = "internals"), warn(missing_docs, unnameable_types))]
// Some helpers serve only the command line. The build with it finds the code that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
#[cfg(feature = "cli")]
mod hook;
#[cfg(feature = "cli")]
mod mcp;
pub mod ops;

cfg_select! {
    feature = "internals" => {
        pub mod agent;
        pub mod evidence;
        pub mod plan;
        pub mod repo;
        pub mod rules;
        pub mod text;
    }
    _ => {
        mod agent;
        mod evidence;
        mod plan;
        mod repo;
        mod rules;
        mod text;
    }
}

pub use error::{Error, ErrorCode, Result};
pub use repo::project::Project;
