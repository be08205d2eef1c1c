//! Whether work is done, decided by running checks and comparing what they show.

pub mod change;
pub mod check;
pub mod checker;
pub mod judge;
pub mod objection;
pub mod observation;
pub mod results;
pub mod split;
pub mod strays;
pub mod substance;
mod tokens;
mod verdict;

pub use verdict::{Cause, Evidence, Grade, Refusal, listed};

pub const NO_CHECK: &str =
    "it states no check, planc.toml has no default_verify, and the project has no test command";
pub const UNPROVEN: &str =
    "the change is checked but not proven: no test fails without it and passes with it";
