//! One module a command. Each returns a typed result and never prints.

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
