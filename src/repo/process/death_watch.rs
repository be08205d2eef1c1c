//! Notes the moment at which a killed planc, and every job that outlived it, was gone.

use std::io::{self, PipeWriter};
use std::path::Path;
use std::process::{Child, Stdio};

use crate::repo::platform;

/// A shell that waits on a pipe which planc and its children hold open, and then touches a file.
/// When it is dropped, as on any orderly end, it touches nothing.
#[derive(Debug)]
pub struct DeathWatch {
    watcher: Child,
    _pipe: PipeWriter,
}

impl DeathWatch {
    pub fn start(stamp: &Path) -> io::Result<Self> {
        let (reader, pipe) = io::pipe()?;
        let mut command = platform::shell(r#"read -r _; : > "$0""#);
        platform::lead_own_group(
            command.arg(stamp).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null()),
        );
        let watcher = command.spawn()?;
        platform::pass_to_children(&pipe)?;
        Ok(Self { watcher, _pipe: pipe })
    }
}

impl Drop for DeathWatch {
    fn drop(&mut self) {
        let _ = self.watcher.kill().and_then(|()| self.watcher.wait());
    }
}
