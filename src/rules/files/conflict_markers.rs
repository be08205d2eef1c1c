use crate::rules::{Check, Severity};

rule! {
    /// The plan holds the markers of a merge conflict. An error.
    ///
    /// Its tasks are counted twice, in two states, so `next`, `done` and `run` refuse it.
    ///
    /// ```text
    /// the plan holds the markers of a merge conflict
    /// ```
    CONFLICT_MARKERS => Check::Reported(Severity::Error)
}
