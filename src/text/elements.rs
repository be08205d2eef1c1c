//! Tags around text that is not XML: it holds bare `<` and `&`, and code with tags of its own. So only a tag that is
//! asked for by name is looked for.

use super::{Span, source};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Element<'t> {
    file: &'t str,
    /// Where its opening tag starts.
    pub start: usize,
    content: Span,
}

impl<'t> Element<'t> {
    /// A part of a file, as if it had tags around it.
    pub fn around(file: &'t str, content: Span) -> Self {
        Self { file, start: content.start, content }
    }

    /// The elements of this name in it. Fails for one that is not closed before the next opens.
    pub fn children(&self, name: &str) -> Result<Vec<Self>> {
        let mut children = Vec::new();
        let mut from = self.content.start;
        while let Some(child) = self.next(name, from) {
            let child = child?;
            from = child.content.end;
            children.push(child);
        }
        Ok(children)
    }

    pub fn child(&self, name: &str) -> Option<Self> {
        self.next(name, self.content.start)?.ok()
    }

    pub fn attribute(&self, name: &str) -> Option<&'t str> {
        let (_, value) = self.file[self.start..self.content.start].split_once(&format!(" {name}="))?;
        match value.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(&value[..1]).next(),
            None => value.split([' ', '>']).next(),
        }
    }

    /// Without its indentation, and with LF line ends.
    pub fn text(&self) -> String {
        let text = &self.file[self.content];
        let text = text.trim().strip_circumfix("<![CDATA[", "]]>").unwrap_or(text);
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin =
            text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
        let lines: Vec<&str> = text.lines().map(|line| &line[indent(line).min(margin)..]).collect();
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
        entities
            .iter()
            .fold(lines.join("\n").trim().to_owned(), |text, (entity, sign)| text.replace(entity, sign))
    }

    /// Empty where it has no such child.
    pub fn text_of(&self, name: &str) -> String {
        self.child(name).map(|child| child.text()).unwrap_or_default()
    }

    fn next(&self, name: &str, from: usize) -> Option<Result<Self>> {
        let start = self.opening(name, from)?;
        let inner =
            self.file[start..self.content.end].find('>').map_or(self.content.end, |at| start + at + 1);
        let end = self.tag(&format!("</{name}"), inner, self.content.end);
        let opens_again = |&end: &usize| {
            let again = self.tag(&format!("<{name}"), inner, end);
            again.is_some_and(|at| self.file[..at].trim_end_matches([' ', '\t']).ends_with('\n'))
        };
        Some(match end.filter(|end| !opens_again(end)) {
            Some(end) => Ok(Self { file: self.file, start, content: (inner..end).into() }),
            None => Err(Error::invalid(format!("this <{name}> is never closed"))
                .at_line(source::line_of(self.file, start))
                .hint(format!("End it with </{name}>."))),
        })
    }

    /// The next opening tag that is not commented out.
    fn opening(&self, name: &str, mut from: usize) -> Option<usize> {
        let mut start = self.tag(&format!("<{name}"), from, self.content.end)?;
        while let Some(comment) = self.file[from..start].find("<!--").map(|at| from + at) {
            let before = self.file[..comment].trim_end_matches([' ', '\t']);
            from = comment + "<!--".len();
            if before.ends_with(['\n', '>']) {
                let Some(length) = self.file[from..self.content.end].find("-->") else { break };
                from += length;
            }
            if from > start {
                start = self.tag(&format!("<{name}"), from, self.content.end)?;
            }
        }
        Some(start)
    }

    /// An opening tag starts a line or follows another tag. Elsewhere, or in code marks, it is only spoken of.
    fn tag(&self, opening: &str, from: usize, to: usize) -> Option<usize> {
        let mut found = self.file[from..to].match_indices(opening).map(|(at, _)| from + at);
        found.find(|&at| {
            let before = self.file[..at].trim_end_matches([' ', '\t']);
            let is_placed = match opening.starts_with("</") {
                true => !self.file[at..].get(opening.len() + 1..).is_some_and(|after| after.starts_with('`')),
                false => source::without_bom(before).is_empty() || before.ends_with(['\n', '>']),
            };
            is_placed && self.file[at + opening.len()..].starts_with(['>', ' ', '\t', '\r', '\n'])
        })
    }
}
