//! Turns a goal and what was found in the repository into a spec. The part that needs thought is one [`Draft`].

pub mod builtin;
mod draft;
mod findings;
mod goal;
pub mod name;
pub mod render;
pub mod reproduction;
pub mod search;
pub mod statement;
pub mod terms;
mod validate;

pub use draft::*;
pub use findings::*;
pub use goal::{Goal, GoalType};
pub use validate::{faults, omissions};
