//! Runs the `planc` binary as a user would, in sealed temporary projects.
#![allow(clippy::disallowed_methods)]

mod agents;
mod check;
mod confinement;
mod digest;
mod docs;
mod edits;
mod formats;
mod hook;
mod mcp;
mod real_agents;
mod results;
mod review;
mod run;
mod support;
mod synth;
mod tasks;
