//! Whether work is done, decided by running checks and comparing what they show.

pub mod check;
