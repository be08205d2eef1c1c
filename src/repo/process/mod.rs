//! The one place that starts other programs.
#![allow(clippy::disallowed_methods)]

mod capture;
mod death_watch;
mod job;
mod pipes;
mod server;
mod signals;
mod terminal;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::thread;

pub use death_watch::DeathWatch;
pub use job::{End, Finished, Job, Limits, Manner, job_family, stop_family};
pub use pipes::{Listener, Response};
pub use server::Server;
pub use signals::{catch_signals, check_interrupted, sleep};
pub use terminal::pause_drawing_with;

/// How a program that only reads ended.
#[derive(Debug)]
pub struct Queried {
    /// Also true when the reader stopped it.
    pub succeeded: bool,
    pub stderr: String,
}

/// Runs a trusted program that only reads, and hands its output to `read` as it comes.
/// The program is killed when `read` breaks.
pub fn query(
    command: &mut Command,
    input: &[u8],
    read: impl FnOnce(&mut dyn BufRead) -> io::Result<ControlFlow<()>>,
) -> io::Result<Queried> {
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    let mut child = command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (mut stdout, mut stderr) = stdout.zip(stderr).ok_or(io::ErrorKind::BrokenPipe)?;
    thread::scope(|scope| {
        if let Some(mut stdin) = stdin {
            scope.spawn(move || stdin.write_all(input));
        }
        let complaints = scope.spawn(move || {
            let mut bytes = Vec::new();
            stderr.read_to_end(&mut bytes).map(|_| String::from_utf8_lossy(&bytes).trim().to_owned())
        });
        let flow = read(&mut BufReader::with_capacity(1 << 16, &mut stdout));
        let was_stopped = !matches!(flow, Ok(ControlFlow::Continue(())));
        if was_stopped {
            child.kill()?;
        }
        drop(stdout);
        let status = child.wait()?;
        let stderr = super::threads::join(complaints)?;
        flow.map(|_| Queried { succeeded: was_stopped || status.success(), stderr })
    })
}
