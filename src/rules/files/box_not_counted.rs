use crate::rules::{Check, Severity};

rule! {
    /// Something looks like an open task, but is no box to Markdown. One warning a plan; a note in a plan that is not live.
    ///
    /// It is mistyped, or stands in a heading, a table, an HTML block or indented code, or behind code fences that
    /// pair up wrongly. No count has it, and no agent gets it.
    ///
    /// ```markdown
    /// -[ ] Add the counter
    /// ```
    BOX_NOT_COUNTED => Check::Reported(Severity::Warn)
}
