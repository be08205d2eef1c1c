//! Writes a listing as a Markdown checklist, and finds the way back to the tool's own files.

use super::listing::Tick;
use super::{Listing, Status};
use crate::Result;
use crate::plan::project_files::NewTexts;
use crate::text::{Span, json_edit, order::OrderBy, prose, source};

/// A listing with a box for each entry, all at the margin: no fence in one entry's text can swallow another.
#[derive(Debug, Clone)]
pub struct Translation {
    pub dialect: &'static str,
    pub listing: Listing,
    /// Where each entry starts in the checklist.
    starts: Vec<usize>,
}

impl Translation {
    /// Also returns the checklist.
    pub fn new(dialect: &'static str, mut listing: Listing) -> (Self, String) {
        let mut text = format!("# {}\n\n", prose::one_line(&listing.title));
        let mut starts = Vec::with_capacity(listing.entries.len());
        for entry in &mut listing.entries {
            starts.push(text.len());
            let title = prose::one_line(if entry.title.trim().is_empty() { &entry.id } else { &entry.title });
            let mark = if entry.status == Status::Done { "x" } else { " " };
            text.extend(["- [", mark, "] ", &title, "\n\n"]);
            let body = std::mem::take(&mut entry.body);
            for line in body.lines().flat_map(|line| line.split('\r')) {
                text.extend([if line.is_empty() { "" } else { "  " }, line, "\n"]);
            }
            text.push('\n');
        }
        if !listing.verification.is_empty() {
            text.extend(["## Verification\n\n", &listing.verification, "\n"]);
        }
        (Self { dialect, listing, starts }, text)
    }

    /// Where each entry's box starts in the checklist.
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// The name and the text of the file from which an offset in the checklist came, and its entry's line there.
    pub fn origin(&self, offset: usize) -> Option<(&str, &str, Span)> {
        let entry =
            self.listing.entries.get(self.starts.partition_point(|&at| at <= offset).saturating_sub(1))?;
        let (name, text) = &self.listing.files[entry.file];
        Some((name, text, source::line_span(text, entry.offset)))
    }

    pub fn is_ticked_by_commits(&self) -> bool {
        self.listing.entries.first().is_some_and(|entry| matches!(entry.tick, Tick::InCommits))
    }

    /// Each file that changes once these entries are done.
    pub fn with_ticks(&self, entries: &[usize]) -> Result<NewTexts> {
        let mut entries: Vec<_> = entries.iter().map(|&index| &self.listing.entries[index]).collect();
        // From the end, so that no tick moves the place of another.
        entries.order_by(|entry| (entry.file, std::cmp::Reverse(entry.offset)));
        let ticked = |entries: &[&super::Entry]| {
            let (name, mut text) = self.listing.files[entries[0].file].clone();
            for entry in entries {
                match &entry.tick {
                    _ if let Some(problem) = &entry.problem => return Err(problem.clone().in_file(name)),
                    Tick::InCommits => {}
                    Tick::Replace(span, new) => text.replace_range(*span, new),
                    Tick::Json(path, value) => {
                        let path: Vec<&str> = path.iter().map(String::as_str).collect();
                        text = json_edit::with_value(&text, &path, value.clone())?;
                    }
                }
            }
            Ok((name, text))
        };
        entries.chunk_by(|a, b| a.file == b.file).map(ticked).collect()
    }
}
