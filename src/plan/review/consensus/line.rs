//! A line of a review, and where it stands.

use crate::plan::review::steps::StepId;

#[derive(Debug, Clone)]
pub(super) struct Line {
    /// Its Markdown.
    pub text: String,
    pub place: Place,
    pub is_quoted: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub kind: Kind,
    /// How many list items enclose it.
    pub depth: usize,
    /// The number of the ordered item that it opens.
    pub ordinal: Option<StepId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Heading(u8),
    /// The first line of a list item.
    Item,
    /// Any other line of a paragraph.
    Paragraph,
    Row,
    /// A row's remarks, and code: kept, but never read for verdicts.
    Remark,
    Code,
    Rule,
}

impl Line {
    pub fn new(text: String, kind: Kind, depth: usize) -> Self {
        Self { text, place: Place { kind, depth, ordinal: None }, is_quoted: false }
    }

    /// Quotations and code are kept, but are not the reviewer's own words.
    pub fn is_aside(&self) -> bool {
        self.is_quoted || self.place.kind == Kind::Code
    }

    /// Whether a verdict may be taken from it.
    pub fn is_read(&self) -> bool {
        !self.is_aside() && self.place.kind != Kind::Remark
    }
}

impl Place {
    pub fn is_heading(self) -> bool {
        matches!(self.kind, Kind::Heading(_))
    }

    /// Whether the document's structure puts `other` outside what starts here.
    pub fn is_ended_by(self, other: Self) -> bool {
        match (self.kind, other.kind) {
            (Kind::Heading(own), Kind::Heading(level)) => level <= own,
            (_, Kind::Heading(_)) => true,
            (Kind::Row, kind) => kind != Kind::Remark,
            (Kind::Item, Kind::Item) => other.depth <= self.depth,
            _ => other.depth < self.depth && self.kind == Kind::Item,
        }
    }
}
