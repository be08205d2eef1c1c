//! The files that are kept of an attempt, written as they come.

use std::fs::File;
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::Timestamp;

use crate::repo::secrets;
use crate::repo::threads::lock;
use crate::repo::transaction::{Content, Writer};
use crate::text::prose;
use crate::{Project, Result};

/// Past this, only the end of an agent's output is kept.
const MOST_BYTES: usize = 16 << 20;

pub(super) struct Log {
    folder: String,
    output: File,
    written: AtomicUsize,
    /// The start of a line, which waits for its end so that no secret is cut in two before it is masked.
    pending: Mutex<Vec<u8>>,
}

impl Log {
    pub fn start(project: &Project, task: &str, attempt: u32, prompt: &str) -> Result<Self> {
        let time = Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f");
        let folder = format!(
            ".planc/run/attempts/{time}-{}-{attempt}",
            prose::first_chars(&prose::lower_words(task, "."), 40)
        );
        let output = Writer::lock(project)?.start_log(&format!("{folder}/output.txt"))?;
        let log = Self { folder, output, written: AtomicUsize::new(0), pending: Mutex::default() };
        log.keep(project, "prompt.md", prompt).map(|()| log)
    }

    pub fn keep(&self, project: &Project, name: &str, text: &str) -> Result<()> {
        let content = Content::new(secrets::mask(text).into_owned().into(), None);
        Writer::lock(project)?.write_derived(&format!("{}/{name}", self.folder), Some(&content))
    }

    pub fn write(&self, bytes: &[u8]) {
        if self.written.fetch_add(bytes.len(), Ordering::Relaxed) < MOST_BYTES {
            let mut pending = lock(&self.pending);
            pending.extend_from_slice(bytes);
            if let Some(end) = memchr::memrchr(b'\n', bytes) {
                let whole = pending.len() - bytes.len() + end + 1;
                self.append(&String::from_utf8_lossy(pending.drain(..whole).as_slice()));
            }
        }
    }

    /// `transcript` has the start and the end of all that the agent printed.
    pub fn finish(&self, transcript: &str) {
        if self.written.load(Ordering::Relaxed) >= MOST_BYTES {
            self.append(&format!("[…]\n{}\n", prose::last_lines(&secrets::mask(transcript), 2000)));
        } else {
            self.append(&String::from_utf8_lossy(&lock(&self.pending)));
        }
    }

    /// A log that cannot be written must not cost the agent's work.
    fn append(&self, text: &str) {
        let _ = (&self.output).write_all(secrets::mask(text).as_bytes());
    }
}
