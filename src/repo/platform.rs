//! All that depends on the operating system.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, SystemTime};

use cap_std::fs::{File, Metadata, MetadataExt, Permissions, PermissionsExt};
use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Signal};

/// Permission bits, as `chmod` takes them.
pub type Mode = u32;

pub const EXECUTABLE: Mode = 0o755;

pub fn mode(metadata: &Metadata) -> Mode {
    metadata.permissions().mode() & 0o7777
}

/// When a file's content, name or mode last changed.
pub fn status_changed(metadata: &std::fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let age = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(age)
}

/// Judged by the bits, so that it also holds for root.
pub fn is_read_only(mode: Mode) -> bool {
    mode & 0o200 == 0
}

/// Asks the system, so that it also sees a sandbox.
pub fn may_write(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

pub fn set_mode(file: &File, mode: Mode) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(mode))
}

/// Only root can give a file away, and only root would otherwise take it over, so a refusal is no fault.
pub fn keep_owner(file: &File, original: &Metadata) {
    let _ = std::os::unix::fs::fchown(file, Some(original.uid()), Some(original.gid()));
}

/// Where programs keep what they can make again.
pub fn cache_folder() -> Option<std::path::PathBuf> {
    let named =
        std::env::var_os("XDG_CACHE_HOME").map(std::path::PathBuf::from).filter(|it| it.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(".cache")))
}

/// The signals that ask planc to stop.
pub const STOP_SIGNALS: [i32; 3] =
    [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP];

/// A command line for the system's shell. Plans are written for bash, so it is used where it exists.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new(if Path::new("/bin/bash").exists() { "/bin/bash" } else { "/bin/sh" });
    command.args(["-c", "--", line]);
    command
}

pub fn lead_own_group(command: &mut Command) {
    command.process_group(0);
}

/// It also leads a group, and has no terminal.
pub fn lead_own_session(command: &mut Command) -> io::Result<()> {
    use process_wrap::std::{CommandWrap, CommandWrapper, ProcessSession};
    // The wrapper only prepares the command; the standard library has no stable way to.
    ProcessSession.pre_spawn(command, &CommandWrap::from(Command::new("")))
}

pub fn controlling_terminal() -> Option<std::fs::File> {
    use rustix::fs::{Mode, OFlags};
    rustix::fs::open("/dev/tty", OFlags::RDWR | OFlags::CLOEXEC, Mode::empty()).ok().map(into_file)
}

pub fn is_in_foreground(terminal: &std::fs::File) -> bool {
    rustix::termios::tcgetpgrp(terminal) == Ok(rustix::process::getpgrp())
}

/// The exit code, or 128 plus the signal as a shell reports it.
pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().or_else(|| status.signal().map(|signal| 128 + signal)).unwrap_or(-1)
}

#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// Asks, with this signal.
    Ask(i32),
    Kill,
}

impl Stop {
    pub const POLITELY: Self = Self::Ask(signal_hook::consts::SIGTERM);
    pub const AS_BY_KEY: Self = Self::Ask(signal_hook::consts::SIGINT);
}

/// Signals a process group and some other processes, and says whether the group has any member.
pub fn stop(group: Option<u32>, others: &[u32], how: Stop) -> bool {
    let pid = |id: u32| Pid::from_raw(id.try_into().ok()?);
    let signal = match how {
        Stop::Ask(number) => Signal::from_named_raw(number).unwrap_or(Signal::TERM),
        Stop::Kill => Signal::KILL,
    };
    // One that was stopped for touching the terminal acts on a signal only once it goes on.
    [signal, Signal::CONT].map(|signal| {
        others
            .iter()
            .filter_map(|&id| pid(id))
            .for_each(|other| _ = rustix::process::kill_process(other, signal));
        group.and_then(pid).is_some_and(|group| rustix::process::kill_process_group(group, signal).is_ok())
    })[0]
}

/// Whether a group has a member that still runs. A container may never reap those that have ended.
pub fn is_group_running(group: u32) -> bool {
    let Some(pid) = group.try_into().ok().and_then(Pid::from_raw) else {
        return false;
    };
    let is_running_member = |id: u32| {
        let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        let fields: Vec<&str> =
            stat.rsplit(')').next().unwrap_or_default().split_whitespace().take(3).collect();
        matches!(fields[..], [state, _, of] if state != "Z" && of.parse() == Ok(group))
    };
    rustix::process::test_kill_process_group(pid).is_ok()
        && (!cfg!(target_os = "linux") || process_ids().any(is_running_member))
}

/// The processes from id `first` on that have `mark` in their environment: a job's descendants, even those
/// that left its group. Only Linux can tell.
pub fn marked_processes(mark: &str, first: u32) -> Vec<u32> {
    let is_marked = |id: &u32| {
        std::fs::read(format!("/proc/{id}/environ"))
            .is_ok_and(|all| memchr::memmem::find(&all, mark.as_bytes()).is_some())
    };
    process_ids().filter(|&id| id >= first).filter(is_marked).collect()
}

fn process_ids() -> impl Iterator<Item = u32> {
    std::fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Lets every child that is started from now on hold the pipe too.
pub fn pass_to_children(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::fcntl_setfd(pipe, rustix::io::FdFlags::empty())?)
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// Waits until a pipe is ready, a signal arrives, or the time is up.
pub fn wait_for_pipes(readers: &[&std::fs::File], writer: Option<&std::fs::File>, longest: Duration) {
    let readable = readers.iter().map(|pipe| PollFd::new(*pipe, PollFlags::IN));
    let mut pipes: Vec<PollFd<'_>> =
        readable.chain(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT))).collect();
    // Whatever woke it, the caller looks at every pipe again.
    let _ = rustix::event::poll(&mut pipes, longest.try_into().ok().as_ref());
}

pub fn into_file(pipe: impl Into<OwnedFd>) -> std::fs::File {
    pipe.into().into()
}

/// Whether the system can tell, in one call, that an absolute path is there and passes through no link.
#[cfg(target_os = "linux")]
pub fn is_free_of_links(path: &Path) -> bool {
    use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
    openat2(CWD, path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty(), ResolveFlags::NO_SYMLINKS).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub fn is_free_of_links(_: &Path) -> bool {
    false
}
