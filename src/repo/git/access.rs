//! Whether git can write at all.

use super::Git;
use crate::repo::platform;

impl Git<'_> {
    /// As it is inside an agent's sandbox.
    pub fn is_read_only(self) -> bool {
        self.line(&["rev-parse", "--absolute-git-dir"])
            .is_ok_and(|folder| !platform::may_write(folder.as_ref()))
    }
}
