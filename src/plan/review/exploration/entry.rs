//! One entry of a file of notes.

#[derive(Debug, Clone)]
pub(super) struct Entry {
    /// Its Markdown, on one line.
    pub text: String,
    pub shape: Shape,
    /// The headings above it, innermost first.
    pub headings: Vec<String>,
    pub is_reply: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Heading,
    Paragraph,
    Item,
    TickedItem,
    Code,
}

/// With code and emphasis blanked out, so that only the writer's own words are matched.
pub(super) fn own_words(text: &str) -> String {
    let text = text.replace("``", "`");
    let outside: Vec<&str> = text.split('`').step_by(2).collect();
    outside.join("`").replace('*', "")
}
