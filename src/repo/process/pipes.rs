//! Feeds a job's stdin and drains its output, without ever waiting on either.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use super::capture::{Capture, LONGEST_LINE, LineSplitter};
use crate::repo::platform;

/// In a dialogue, a line that has stayed unfinished for this long was cut off.
const LONGEST_STALL: Duration = Duration::from_secs(10);

/// Follows a job's output as it comes.
pub trait Listener {
    /// All of stdout and stderr, in pieces of any size.
    fn hear(&mut self, bytes: &[u8]);

    /// One line of stdout.
    fn read_line(&mut self, line: &[u8]) -> Response;

    /// The longest silence that makes sense just now, where that is shorter than the job's own limit.
    fn patience(&self) -> Option<Duration>;
}

#[derive(Debug)]
pub enum Response {
    Listen,
    /// Writes to the stdin of a dialogue.
    Say(String),
    /// Closes its stdin, and gives it a moment to end.
    HangUp,
    /// Stops it.
    Dismiss,
}

pub(super) struct Pipes<'a> {
    /// Stdout and stderr, until each ends.
    pub readers: [Option<File>; 2],
    captures: [Capture; 2],
    pub input: Input<'a>,
    pub listener: Option<&'a mut dyn Listener>,
    lines: LineSplitter,
    last_stdout: Instant,
    buffer: Vec<u8>,
}

pub(super) struct Input<'a> {
    pipe: Option<File>,
    bytes: Cow<'a, [u8]>,
    sent: usize,
    /// Whether more may be said once `bytes` are sent.
    pub stays_open: bool,
    pub hung_up: Option<Instant>,
    pub is_dismissed: bool,
}

impl<'a> Input<'a> {
    pub fn new(pipe: File, bytes: &'a [u8]) -> io::Result<Self> {
        platform::set_nonblocking(&pipe)?;
        let bytes = bytes.into();
        Ok(Self { pipe: Some(pipe), bytes, sent: 0, stays_open: false, hung_up: None, is_dismissed: false })
    }

    /// The pipe, while there is something to write to it.
    pub fn waiting(&self) -> Option<&File> {
        self.pipe.as_ref().filter(|_| self.sent < self.bytes.len())
    }

    pub fn hang_up(&mut self) {
        self.pipe = None;
        self.hung_up.get_or_insert_with(Instant::now);
    }

    fn send(&mut self) {
        match self.waiting().map(|mut pipe| pipe.write(&self.bytes[self.sent..])) {
            Some(Ok(count)) => self.sent += count,
            Some(Err(cause)) if !must_wait(&cause) && self.stays_open => self.hang_up(),
            Some(Err(cause)) if !must_wait(&cause) => self.pipe = None,
            _ => {}
        }
        if self.sent == self.bytes.len() {
            (self.bytes, self.sent) = (Cow::default(), 0);
            self.pipe.take_if(|_| !self.stays_open);
        }
    }

    fn act_on(&mut self, response: Response) {
        match response {
            Response::Listen => {}
            Response::Say(text) if self.bytes.len() < LONGEST_LINE => {
                self.bytes.to_mut().extend(text.bytes())
            }
            // A program that asks and asks, and reads no answer, would fill the memory.
            Response::Say(_) | Response::Dismiss => self.is_dismissed = true,
            Response::HangUp => self.hang_up(),
        }
    }
}

impl<'a> Pipes<'a> {
    pub fn new(stdout: File, input: Input<'a>, listener: Option<&'a mut dyn Listener>) -> io::Result<Self> {
        platform::set_nonblocking(&stdout)?;
        Ok(Self {
            readers: [Some(stdout), None],
            captures: Default::default(),
            input,
            listener,
            lines: LineSplitter::default(),
            last_stdout: Instant::now(),
            buffer: vec![0; 1 << 16],
        })
    }

    /// Moves what can be moved without waiting, and says whether there was output.
    pub fn pump(&mut self) -> bool {
        self.input.send();
        let has_output = [0, 1].map(|stream| self.drain(stream));
        if self.input.stays_open && !has_output[0] {
            let has_ended = self.readers[0].is_none();
            if has_ended || self.last_stdout.elapsed() > LONGEST_STALL {
                self.end_line();
            }
            if has_ended {
                self.input.hang_up();
            }
        }
        has_output.contains(&true)
    }

    pub fn finish(mut self) -> (String, String) {
        // A pipe holds at most 1 MiB; more would come from a process that could not be stopped.
        for _ in 0..32 {
            if !self.pump() {
                break;
            }
        }
        self.end_line();
        self.captures.map(Capture::into_text).into()
    }

    fn drain(&mut self, stream: usize) -> bool {
        let bytes = match self.readers[stream].as_mut().map(|reader| reader.read(&mut self.buffer)) {
            Some(Ok(count)) if count > 0 => &self.buffer[..count],
            Some(Err(cause)) if must_wait(&cause) => return false,
            _ => {
                self.readers[stream] = None;
                return false;
            }
        };
        self.captures[stream].push(bytes);
        if let Some(listener) = &mut self.listener {
            listener.hear(bytes);
            if stream == 0 {
                self.lines.push(bytes, &mut |line| self.input.act_on(listener.read_line(line)));
                self.last_stdout = Instant::now();
            }
        }
        true
    }

    fn end_line(&mut self) {
        if let Some(listener) = &mut self.listener {
            self.lines.finish(&mut |line| self.input.act_on(listener.read_line(line)));
        }
    }
}

fn must_wait(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
