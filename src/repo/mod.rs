//! The outside world: files, git and other processes.

pub mod contents;
pub mod edits;
pub mod files;
pub mod find;
pub mod git;
pub mod plan_files;
pub mod plans;
pub mod platform;
pub mod process;
pub mod progress;
pub mod project;
pub mod quality;
pub mod secrets;
mod sources;
pub mod task_list;
pub(crate) mod threads;
pub mod transaction;
pub mod tree;
