//! A few lines under the rest of stderr that are drawn anew as work goes on.
//!
//! The cursor rests at their start, so that erasing them needs no count of their rows. A count goes wrong when
//! the terminal is made narrower, or echoes a key.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::table::{self, Fit};
use crate::repo::process;
use crate::repo::threads::lock;
use crate::text::prose;

const REDRAW_PERIOD: Duration = Duration::from_millis(100);
const ERASE_TO_END: &str = "\r\x1b[J";

/// The pieces of one line.
pub type Line = Vec<(Style, String)>;

pub trait Picture: Default + Send + 'static {
    fn lines(&self) -> Vec<Line>;
}

pub struct Live<P> {
    /// `None` where nothing is drawn: stderr is no terminal, or the work has ended.
    picture: Arc<Mutex<Option<P>>>,
    _stop: Option<mpsc::Sender<()>>,
}

impl<P: Picture> Live<P> {
    pub fn start() -> Self {
        let can_draw = size().is_some() && std::env::var_os("TERM").is_some_and(|name| name != "dumb");
        let picture = Arc::new(Mutex::new(can_draw.then(P::default)));
        let draw_until_stopped = || {
            let ((stop, stopped), drawn, paused) =
                (mpsc::channel(), Arc::clone(&picture), Arc::clone(&picture));
            process::pause_drawing_with(move |job| aside(&paused, job));
            std::thread::spawn(move || {
                while stopped.recv_timeout(REDRAW_PERIOD) == Err(RecvTimeoutError::Timeout) {
                    lock(&drawn).iter().for_each(draw);
                }
            });
            stop
        };
        Self { _stop: can_draw.then(draw_until_stopped), picture }
    }

    pub fn update(&self, change: impl FnOnce(&mut P)) {
        lock(&self.picture).as_mut().map(change);
    }

    /// Gives the terminal to `other`, and to no other thread meanwhile.
    pub fn aside<T>(&self, other: impl FnOnce() -> T) -> T {
        aside(&self.picture, other)
    }
}

impl<P> Drop for Live<P> {
    fn drop(&mut self) {
        lock(&self.picture).take().iter().for_each(|_| write(ERASE_TO_END));
    }
}

/// A mark that turns as time passes.
pub fn spinner(elapsed: Duration) -> String {
    const FRAMES: [char; 4] = ['◐', '◓', '◑', '◒'];
    FRAMES[(elapsed.as_millis() / 200) as usize % FRAMES.len()].to_string()
}

fn aside<P: Picture, T>(picture: &Mutex<Option<P>>, other: impl FnOnce() -> T) -> T {
    let picture = lock(picture);
    picture.iter().for_each(|_| write(ERASE_TO_END));
    let result = other();
    picture.iter().for_each(draw);
    result
}

fn draw(picture: &impl Picture) {
    let (columns, rows) = size().unwrap_or((80, 24));
    let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let render = |line: Line| {
        let mut room = columns - 1;
        let piece = |(style, text): (Style, String)| {
            let text = table::cut(&prose::printable(&text).replace(['\n', '\t'], " "), room, Fit::CutEnd);
            let (style, is_shown) = (if has_colour { style } else { Style::new() }, room > 0);
            room = room.saturating_sub(text.width());
            is_shown.then(|| format!("{style}{text}{style:#}"))
        };
        line.into_iter().filter_map(piece).collect::<String>() + "\n"
    };
    let lines: Vec<String> = picture.lines().into_iter().take(rows - 1).map(render).collect();
    if !lines.is_empty() {
        write(&format!("{ERASE_TO_END}{}\x1b[{}A", lines.concat(), lines.len()));
    }
}

fn size() -> Option<(usize, usize)> {
    terminal_size::terminal_size_of(io::stderr()).map(|(width, height)| (width.0.into(), height.0.into()))
}

fn write(text: &str) {
    // With stderr gone there is nowhere left to report to.
    let _ = io::stderr().write_all(text.as_bytes());
}
