//! Runs a program that planc cannot trust to end: in its own process group, within time limits, with
//! bounded output, and leaving no child behind.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::pipes::{Input, Listener, Pipes};
use super::{signals, terminal};
use crate::repo::platform::{self, Stop};

/// How long a job has to end by itself once it is asked to.
const GRACE: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_millis(20);

pub struct Job<'a> {
    pub command: Command,
    pub input: &'a [u8],
    pub limits: Limits,
    /// With it, stderr is kept apart from stdout.
    pub listener: Option<&'a mut dyn Listener>,
    pub manner: Manner,
    /// How long it may go on once planc is asked to stop.
    pub reprieve: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// It reads its input to the end, and has no terminal.
    Batch,
    /// Its stdin stays open for the listener's responses, and it has no terminal.
    Dialogue,
    /// It may ask the user something, such as a passphrase, where planc is in the foreground of a terminal.
    Attended,
}

/// How long a program may run before planc ends it.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// From its start to its end.
    pub time: Duration,
    /// The longest that it may print nothing.
    pub silence: Option<Duration>,
}

#[derive(Debug)]
pub struct Finished {
    pub end: End,
    /// The start and the end of stdout; of stderr too, unless it was kept apart.
    pub output: String,
    pub stderr: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    TimedOut(Duration),
    Silent(Duration),
    /// planc itself was asked to stop.
    Interrupted,
    /// Its reader had seen enough.
    Dismissed,
}

/// The name of a variable that every job of this process has in its environment.
pub fn job_family() -> &'static str {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        format!("PLANC_JOB_{}_{}", std::process::id(), jiff::Timestamp::now().as_microsecond())
    });
    &NAME
}

/// Ends the jobs that an earlier planc left running when it was killed.
pub fn stop_family(family: &str) {
    if family.starts_with("PLANC_JOB_") {
        stop_all(None, &|| platform::marked_processes(&format!("{family}="), 0), Stop::POLITELY, &mut || ());
    }
}

impl<'a> Job<'a> {
    pub fn new(mut command: Command, folder: &Path, time: Duration) -> Self {
        command.current_dir(folder);
        let limits = Limits { time, silence: None };
        Self { command, input: b"", limits, listener: None, manner: Manner::Batch, reprieve: Duration::ZERO }
    }

    pub fn shell(line: &str, folder: &Path, time: Duration) -> Self {
        Self::new(platform::shell(line), folder, time)
    }

    /// Fails only where the program cannot be started.
    pub fn run(self) -> io::Result<Finished> {
        match (self.manner == Manner::Attended).then(terminal::to_lend).flatten() {
            Some(lent) => terminal::lend(|| self.run_with(Some(lent))).ok_or(io::ErrorKind::ResourceBusy)?,
            None => self.run_with(None),
        }
    }

    fn run_with(self, terminal: Option<File>) -> io::Result<Finished> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let Self { mut command, input, limits, listener, manner, reprieve } = self;
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let has_terminal = terminal.is_some();
        let (stdout, stdout_end) = io::pipe()?;
        let stderr_end: Stdio =
            if listener.is_some() { Stdio::piped() } else { stdout_end.try_clone()?.into() };
        let (stdin_end, stdin) = io::pipe()?;
        // ssh asks for a passphrase in a window unless its stdin is a terminal.
        let stdin_end: Stdio = terminal.filter(|_| input.is_empty()).map_or(stdin_end.into(), Stdio::from);
        command.stdin(stdin_end).stdout(stdout_end).stderr(stderr_end).env(job_family(), number.to_string());
        let mut input = Input::new(platform::into_file(stdin), input)?;
        input.stays_open = manner == Manner::Dialogue;
        let mut pipes = Pipes::new(platform::into_file(stdout), input, listener)?;
        // The input goes in first, so that a job which outlives a killed planc does not act on half of it.
        pipes.pump();
        if !has_terminal {
            terminal::detach(&mut command)?;
        }
        let mut child = command.spawn()?;
        // The command holds the pipes' writing ends, which would never close.
        drop(command);
        pipes.readers[1] = child.stderr.take().map(platform::into_file);

        let started = Instant::now();
        let end = pipes.readers[1]
            .iter()
            .try_for_each(platform::set_nonblocking)
            .and_then(|()| watch(&mut child, &mut pipes, limits, reprieve));
        let has_exited = matches!(end, Ok(End::Exited(_)));
        let group = (!has_terminal).then_some(child.id());
        if !has_exited && (has_terminal || manner == Manner::Dialogue) {
            wind_down(&mut child, group, &mut pipes);
        }
        // What a prompt started stays, such as the gpg-agent that remembers the passphrase.
        if !(has_terminal && has_exited) {
            // Process ids only wrap round during a long job.
            let first_id = if started.elapsed() < Duration::from_secs(1) { child.id() } else { 0 };
            let mark = format!("{}={number}\0", job_family());
            let how = signals::received().map_or(Stop::POLITELY, Stop::Ask);
            stop_all(group, &|| platform::marked_processes(&mark, first_id), how, &mut || {
                pipes.pump();
                let _ = child.try_wait();
            });
            // It may have left its group and its environment.
            let _ = child.kill();
        }
        child.wait()?;
        let (output, stderr) = pipes.finish();
        Ok(Finished { end: end?, output, stderr })
    }
}

/// Stops it as a person would, with Ctrl-C, so that it can tidy up and say what it has spent.
fn wind_down(child: &mut Child, group: Option<u32>, pipes: &mut Pipes<'_>) {
    if !matches!(child.try_wait(), Ok(None)) {
        return;
    }
    platform::stop(group, group.is_none().then_some(child.id()).as_slice(), Stop::AS_BY_KEY);
    pipes.input.hang_up();
    let asked = Instant::now();
    while asked.elapsed() < GRACE && matches!(child.try_wait(), Ok(None)) {
        if !pipes.pump() {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

fn watch(child: &mut Child, pipes: &mut Pipes<'_>, limits: Limits, reprieve: Duration) -> io::Result<End> {
    let started = Instant::now();
    let mut last_output = started;
    let mut signalled = None;
    let mut pause = Duration::from_micros(20);
    loop {
        if pipes.pump() {
            last_output = Instant::now();
        }
        if signals::received().is_some() && signalled.get_or_insert_with(Instant::now).elapsed() >= reprieve {
            return Ok(End::Interrupted);
        }
        if let Some(status) = child.try_wait()? {
            return Ok(End::Exited(platform::exit_code(status)));
        }
        if pipes.input.is_dismissed || pipes.input.hung_up.is_some_and(|moment| moment.elapsed() > GRACE) {
            return Ok(End::Dismissed);
        }
        if pipes.input.hung_up.is_none() {
            if started.elapsed() > limits.time {
                return Ok(End::TimedOut(limits.time));
            }
            let patience = pipes.listener.as_ref().and_then(|listener| listener.patience());
            let shortest = limits.silence.into_iter().chain(patience).min();
            if let Some(silence) = shortest.filter(|&silence| last_output.elapsed() > silence) {
                return Ok(End::Silent(silence));
            }
        }
        let readers: Vec<&File> = pipes.readers.iter().flatten().collect();
        if readers.is_empty() {
            // A program closes its pipes a moment before its exit can be seen.
            std::thread::sleep(pause);
            pause = (pause * 2).min(LONGEST_WAIT);
        } else {
            platform::wait_for_pipes(&readers, pipes.input.waiting(), LONGEST_WAIT);
        }
    }
}

/// Asks, waits, then kills. An agent that is asked first stops its own tools.
fn stop_all(group: Option<u32>, find_others: &dyn Fn() -> Vec<u32>, how: Stop, meanwhile: &mut dyn FnMut()) {
    let mut others = find_others();
    for how in [how, Stop::Kill] {
        if !platform::stop(group, &others, how) && others.is_empty() {
            return;
        }
        let asked = Instant::now();
        while asked.elapsed() < GRACE {
            std::thread::sleep((asked.elapsed() / 2).clamp(Duration::from_millis(1), LONGEST_WAIT));
            meanwhile();
            others = find_others();
            if others.is_empty() && !group.is_some_and(platform::is_group_running) {
                return;
            }
        }
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        use crate::text::date::duration_text;
        match *self {
            Self::Exited(code) => write!(out, "exited with {code}"),
            Self::TimedOut(limit) => write!(out, "timed out after {}", duration_text(limit)),
            Self::Silent(limit) => {
                write!(out, "timed out, having printed nothing for {}", duration_text(limit))
            }
            Self::Dismissed => out.write_str("was stopped"),
            Self::Interrupted => out.write_str("was interrupted"),
        }
    }
}
