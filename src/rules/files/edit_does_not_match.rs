use crate::rules::{Check, Severity};

rule! {
    /// A change of an edit plan neither matches its file nor is already applied. A warning.
    ///
    /// A plan that history shows was carried out is closed, and is spared. For one that is yet to be applied,
    /// copy `before` from the file as it is now, and try it:
    ///
    /// ```sh
    /// planc apply plans/rename.toml --dry-run
    /// ```
    EDIT_DOES_NOT_MATCH => Check::Reported(Severity::Warn)
}
