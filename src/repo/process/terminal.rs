//! Keeps jobs away from the user's terminal, and lends it to one that must ask the user something.

use std::fs::File;
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::repo::platform;

type Pause = Box<dyn Fn(&mut dyn FnMut()) + Send>;

static TERMINAL: LazyLock<Option<File>> = LazyLock::new(platform::controlling_terminal);
static PAUSE: Mutex<Option<Pause>> = Mutex::new(None);

/// For a program that draws on the terminal. `pause` clears the drawing, and draws nothing while it calls its
/// argument, in which a job may be asking for a passphrase.
pub fn pause_drawing_with(pause: impl Fn(&mut dyn FnMut()) + Send + 'static) {
    *PAUSE.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(pause));
}

/// A background group that touches its terminal is suspended, unseen. In a session of its own it has no
/// terminal, and gets an error instead. That takes a slower way to start it, so it is done only where needed.
pub(super) fn detach(command: &mut Command) -> std::io::Result<()> {
    if TERMINAL.is_some() {
        return platform::lead_own_session(command);
    }
    platform::lead_own_group(command);
    Ok(())
}

/// The terminal, unless planc has none or runs in its background.
pub(super) fn to_lend() -> Option<File> {
    TERMINAL.as_ref().filter(|terminal| platform::is_in_foreground(terminal))?.try_clone().ok()
}

/// Runs one borrower at a time, with nothing drawn over it.
pub(super) fn lend<T>(borrower: impl FnOnce() -> T) -> Option<T> {
    let (mut borrower, mut result) = (Some(borrower), None);
    let mut call = || result = borrower.take().map(|borrower| borrower());
    match &*PAUSE.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(pause) => pause(&mut call),
        None => call(),
    }
    result
}
