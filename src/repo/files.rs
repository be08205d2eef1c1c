//! Reads files, within stated limits.

use std::fs;
use std::io::Read;
use std::path::Path;

use crate::text::{hash, source};
use crate::{Error, ErrorCode, Result};

/// The largest plan, review or settings file, in bytes.
pub const MAX_TEXT_SIZE: u64 = 16 << 20;

/// Reads UTF-8 text of at most [`MAX_TEXT_SIZE`]. The caller names the file in the error.
pub fn read_text(path: &Path) -> Result<String> {
    source::decode(read_bytes(path, MAX_TEXT_SIZE)?)
}

/// Reads stdin as [`read_text`] does a file.
pub fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    let text = match std::io::stdin().take(MAX_TEXT_SIZE + 1).read_to_end(&mut bytes) {
        Ok(size) if size as u64 > MAX_TEXT_SIZE => {
            Err(Error::invalid(format!("the input is larger than {} MiB", MAX_TEXT_SIZE >> 20)))
        }
        Ok(_) => source::decode(bytes),
        Err(cause) => Err(Error::io("read the input", &cause)),
    };
    text.map_err(|error| error.in_file("stdin"))
}

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    check_size(path, limit)?;
    fs::read(path).map_err(|cause| Error::io("read the file", &cause))
}

/// Reads source code for a search, into a buffer that is used again. False for a file that is unreadable,
/// binary, or too large to have been written by hand.
pub fn read_source_into(path: &Path, buffer: &mut Vec<u8>) -> bool {
    const LARGEST: u64 = 1 << 20;
    buffer.clear();
    buffer.reserve(1 << 16);
    let length = fs::File::open(path).and_then(|file| file.take(LARGEST).read_to_end(buffer));
    length.is_ok_and(|length| (length as u64) < LARGEST)
        && memchr::memchr(0, &buffer[..buffer.len().min(4096)]).is_none()
}

/// The last `count` bytes of what a program wrote to a file, as text.
pub fn read_end(path: &Path, count: u64) -> Option<String> {
    use std::io::{Seek, SeekFrom};
    let mut file = fs::File::open(path).ok()?;
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(count))).ok()?;
    let mut bytes = Vec::new();
    file.take(count).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The SHA-256 of a file of any size.
pub fn sha256(path: &Path) -> Result<String> {
    check_size(path, u64::MAX)?;
    fs::File::open(path).and_then(hash::sha256_of_stream).map_err(|cause| Error::io("read the file", &cause))
}

/// Also refuses pipes and devices, which could block or never end.
pub fn check_size(path: &Path, limit: u64) -> Result<fs::Metadata> {
    let metadata = fs::metadata(path).map_err(|cause| Error::io("read the file", &cause))?;
    if !metadata.is_file() {
        let kind = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(Error::new(ErrorCode::Io, format!("this is {kind}, not a file")));
    }
    if metadata.len() > limit {
        let message = format!("the file has {} bytes, over the limit of {} MiB", metadata.len(), limit >> 20);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(metadata)
}

/// Turns "no such file" into `None`.
pub fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.code == ErrorCode::NotFound => Ok(None),
        other => other.map(Some),
    }
}
