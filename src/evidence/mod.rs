//! Whether work is done, decided by running checks and comparing what they show.

pub mod check;
pub mod results;
pub mod split;
pub mod substance;
mod tokens;
