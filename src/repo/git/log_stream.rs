//! Reads the output of `git log -z`, with or without messages and changed paths.

use std::io::{self, BufRead};
use std::ops::ControlFlow;

use crate::plan::history::{Change, ChangeKind, Commit, CommitHeader, TaggedCommit};

/// A line of hash, date and parents, then the subject.
pub(super) const SUBJECTS: &str = "--format=%H %cs %P%n%s";
/// The same, then the whole message.
pub(super) const MESSAGES: &str = "--format=%H %cs %P%n%s%n%B";

#[derive(Debug)]
pub struct Record {
    pub commit: Commit,
    /// Where the log has messages, and this one names a plan.
    pub tagged: Option<TaggedCommit>,
}

pub fn read(
    log: &mut dyn BufRead,
    mut visit: impl FnMut(Record) -> ControlFlow<()>,
) -> io::Result<ControlFlow<()>> {
    let mut field = Vec::new();
    let mut current: Option<Record> = None;
    while next_field(log, &mut field)? {
        // A merge has a letter for each parent, and an empty field before them.
        let letters = field.trim_ascii_start();
        if letters.is_empty() {
            continue;
        }
        if let (true, Some(record)) = (letters.iter().all(u8::is_ascii_uppercase), &mut current) {
            let kind = ChangeKind::of_status(letters[0]);
            next_field(log, &mut field)?;
            record.commit.changes.push(Change { kind, path: String::from_utf8_lossy(&field).into_owned() });
            continue;
        }
        let finished = current.replace(record(&String::from_utf8_lossy(&field))?);
        if finished.is_some_and(|record| visit(record).is_break()) {
            return Ok(ControlFlow::Break(()));
        }
    }
    // The log has ended, so git's own exit status still counts.
    let _ = current.map(visit);
    Ok(ControlFlow::Continue(()))
}

fn next_field(log: &mut dyn BufRead, field: &mut Vec<u8>) -> io::Result<bool> {
    field.clear();
    let length = log.read_until(0, field)?;
    field.pop_if(|last| *last == 0);
    Ok(length > 0)
}

fn record(text: &str) -> io::Result<Record> {
    let mut lines = text.trim_start_matches('\n').splitn(3, '\n');
    let mut words = lines.next().unwrap_or_default().splitn(3, ' ');
    let (Some(sha), Some(date)) = (words.next(), words.next()) else {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "its log is not in the format asked for"));
    };
    // Git stores whatever date a committer claims; a broken one must not hide the rest of history.
    let date = date.parse().unwrap_or(jiff::civil::date(1970, 1, 1));
    let header =
        CommitHeader { sha: sha.to_owned(), date, subject: lines.next().unwrap_or_default().to_owned() };
    Ok(Record {
        tagged: lines.next().and_then(|message| TaggedCommit::from_message(&header, message)),
        commit: Commit {
            header,
            parents: words.next().unwrap_or_default().split_ascii_whitespace().map(str::to_owned).collect(),
            changes: Vec::new(),
        },
    })
}
