//! Looks up refs and file contents through one git process.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

use super::Git;
use crate::repo::process::Server;
use crate::repo::threads::lock;
use crate::{Error, ErrorCode, Result};

#[derive(Debug)]
pub struct Objects {
    server: Mutex<Server>,
    /// Git's own folder for this checkout.
    folder: PathBuf,
    /// From the top of the checkout to the root, with a final slash unless it is empty.
    pub prefix: String,
}

impl Git<'_> {
    pub fn objects(self) -> Result<Objects> {
        let server = Server::start(&mut self.reader(&["cat-file", "--batch-command"])).map_err(lost)?;
        let places = self.output(&["rev-parse", "--absolute-git-dir", "--show-prefix"], b"")?;
        let places = String::from_utf8_lossy(&places);
        let (folder, prefix) = places.split_once('\n').unwrap_or_default();
        Ok(Objects {
            server: Mutex::new(server),
            folder: folder.into(),
            prefix: prefix.trim_end_matches('\n').to_owned(),
        })
    }
}

impl Objects {
    /// The hash of a ref, a revision or a `REVISION:./PATH`.
    pub fn id(&self, name: &str) -> Result<Option<String>> {
        Ok(header(&mut lock(&self.server), "info", name).map_err(lost)?.map(|(id, _)| id))
    }

    /// `None` where there is no such object, or it has more than `limit` bytes.
    pub fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let read = |server: &mut Server| {
            let Some((id, size)) = header(server, "info", name)?.filter(|&(_, size)| size <= limit) else {
                return Ok(None);
            };
            let answer = server.ask(&format!("contents {id}"))?;
            answer.skip_until(b'\n')?;
            let mut bytes = Vec::new();
            answer.by_ref().take(size).read_to_end(&mut bytes)?;
            answer.skip_until(b'\n').map(|_| Some(bytes))
        };
        read(&mut lock(&self.server)).map_err(lost)
    }

    /// The text of a file under the root, as a commit has it.
    pub fn text(&self, commit: &str, path: &str) -> Result<Option<String>> {
        let bytes = self.read(&format!("{commit}:./{path}"), crate::repo::files::MAX_TEXT_SIZE)?;
        Ok(bytes.map(String::from_utf8_lossy_owned))
    }

    /// When the index was last written.
    pub fn index_time(&self) -> Option<SystemTime> {
        self.modified("index")
    }

    /// When HEAD last moved, where git keeps a file that tells.
    pub fn head_log_time(&self) -> Option<SystemTime> {
        self.modified("logs/HEAD")
    }

    fn modified(&self, file: &str) -> Option<SystemTime> {
        self.folder.join(file).metadata().and_then(|metadata| metadata.modified()).ok()
    }

    /// What git is in the middle of, if a commit would conclude or disturb it.
    pub fn operation(&self) -> Result<Option<&'static str>> {
        // A reftable repository keeps these refs in no file.
        for (name, operation) in [("CHERRY_PICK_HEAD", "cherry-pick"), ("REVERT_HEAD", "revert")] {
            if self.id(name)?.is_some() {
                return Ok(Some(operation));
            }
        }
        let files = [
            ("MERGE_HEAD", "merge"),
            ("rebase-merge", "rebase"),
            ("rebase-apply", "rebase"),
            ("sequencer", "cherry-pick"),
            ("BISECT_LOG", "bisect"),
        ];
        Ok(files
            .into_iter()
            .find(|(name, _)| self.folder.join(name).exists())
            .map(|(_, operation)| operation))
    }
}

/// The hash and the size.
fn header(server: &mut Server, command: &str, name: &str) -> io::Result<Option<(String, u64)>> {
    let mut line = String::new();
    if server.ask(&format!("{command} {}", name.replace('\n', "?")))?.read_line(&mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let size = line.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
    Ok(line.split(' ').next().map(str::to_owned).zip(size))
}

fn lost(cause: io::Error) -> Error {
    Error::new(ErrorCode::Git, format!("git cat-file gave no answer: {cause}"))
        .hint("planc needs git 2.36 or later.")
}
