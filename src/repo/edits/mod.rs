//! An edit plan against the project's files: staging its changes, their records, and taking them back.

mod acceptance;
mod records;
mod staging;
pub mod undo_log;

pub use acceptance::{Ending, Watch};
pub use staging::{Routes, Staging, TaskEffect};
