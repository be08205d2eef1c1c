//! A checkout in which agents and checks run: the project's own, or a lane.

use std::path::PathBuf;

#[derive(Debug, Clone)]
pub struct Tree {
    /// The project root in this checkout. Absolute, with links resolved.
    pub root: PathBuf,
    /// Set for every program that is started in it.
    pub environment: Vec<(String, String)>,
}

impl Tree {
    pub fn at(root: PathBuf) -> Self {
        Self { root, environment: Vec::new() }
    }
}
