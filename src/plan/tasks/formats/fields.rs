//! The `key: value` lines that agents write as YAML. A strict parser would refuse many that their own tools accept,
//! for an unquoted colon or `@`, and would not say which bytes to change.

use super::listing::Tick;
use crate::text::{Span, prose, source};
use crate::{Error, Result};

/// One mapping.
pub(super) struct Fields<'t>(Vec<Field<'t>>);

#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    file: &'t str,
    pub key: &'t str,
    pub start: usize,
    /// From the colon to the next key.
    value: Span,
}

pub(super) fn error_at(file: &str, offset: usize, message: impl Into<String>) -> Error {
    Error::invalid(message).at_line(source::line_of(file, offset))
}

/// The lines that are neither blank nor comments, each with its column and without its indentation.
fn lines(file: &str, span: Span) -> impl Iterator<Item = (usize, Span)> {
    let lines = file[span]
        .lines()
        .map(str::trim)
        .filter(|line| !["", "---"].contains(line) && !line.starts_with('#'));
    lines
        .filter_map(|line| file.substr_range(line))
        .map(|line| (line.start.saturating_sub(source::line_span(file, line.start).start), line))
}

fn opens_an_item(line: &str) -> bool {
    line == "-" || line.starts_with("- ")
}

impl<'t> Fields<'t> {
    pub fn read(file: &'t str, span: Span) -> Result<Self> {
        let (mut fields, mut margin) = (Vec::<Field<'t>>::new(), None);
        for (column, line) in lines(file, span) {
            let (text, margin) = (&file[line], *margin.get_or_insert(column));
            match (fields.last_mut(), text.split_once(':')) {
                _ if file[line.start - column..].starts_with('\t') => {
                    return Err(error_at(
                        file,
                        line.start,
                        "YAML is indented with spaces, and this line with a tab",
                    ));
                }
                (Some(last), _) if column > margin || opens_an_item(text) || text == "]" => {
                    last.value.end = line.end
                }
                (_, Some((key, value))) if !opens_an_item(text) => fields.push(Field {
                    file,
                    key: key.trim_end().trim_matches(['"', '\'']),
                    start: line.start,
                    value: (line.end - value.len()..line.end).into(),
                }),
                _ => {
                    let found = prose::shorten(text, 40);
                    return Err(error_at(
                        file,
                        line.start,
                        format!("expected `key: value`, and found `{found}`"),
                    ));
                }
            }
        }
        Ok(Self(fields))
    }

    pub fn all(&self) -> &[Field<'t>] {
        &self.0
    }

    pub fn get(&self, key: &str) -> Option<Field<'t>> {
        self.0.iter().find(|field| field.key == key).copied()
    }

    /// Empty where the key is missing.
    pub fn word(&self, key: &str) -> &'t str {
        self.get(key).map_or("", |field| &field.file[field.word_span()])
    }

    pub fn text(&self, key: &str) -> String {
        self.get(key).map(|field| text(&field.file[field.value])).unwrap_or_default()
    }

    /// A list of short values, written either way.
    pub fn words(&self, key: &str) -> Vec<String> {
        let Some(Field { file, value, .. }) = self.get(key) else {
            return Vec::new();
        };
        let lines = lines(file, value).map(|(_, line)| without_comment(&file[line]));
        let words = lines.flat_map(|line| match line.strip_prefix("- ") {
            Some(item) => vec![item],
            None => line.strip_prefix('[').unwrap_or(line).trim_end_matches(']').split(',').collect(),
        });
        let words = words.map(|word| word.trim().trim_matches(['"', '\'']));
        words.filter(|word| !["", "null", "~"].contains(word)).map(str::to_owned).collect()
    }
}

impl<'t> Field<'t> {
    /// A short value, without quotes or a comment.
    pub fn word_span(&self) -> Span {
        let word = without_comment(&self.file[self.value]).trim().trim_matches(['"', '\'']);
        self.file.substr_range(word).unwrap_or(self.value)
    }

    /// Sets a short value, within any quotes that it has.
    pub fn set_to(&self, word: &str) -> Tick {
        let gap = if self.file[..self.word_span().start].ends_with(':') { " " } else { "" };
        Tick::Replace(self.word_span(), format!("{gap}{word}"))
    }

    pub fn mapping(&self) -> Result<Fields<'t>> {
        Fields::read(self.file, self.value)
    }

    /// A list of mappings.
    pub fn mappings(&self) -> Result<Vec<Fields<'t>>> {
        let (mut items, mut margin) = (Vec::<Span>::new(), None);
        for (column, line) in lines(self.file, self.value).filter(|(_, line)| &self.file[*line] != "[]") {
            let margin = *margin.get_or_insert(column);
            match items.last_mut() {
                Some(last) if column > margin => last.end = line.end,
                _ if opens_an_item(&self.file[line]) => items.push((line.start + 1..line.end).into()),
                _ => {
                    let message = format!("{} must be a list, with `- ` before each entry", self.key);
                    return Err(error_at(self.file, line.start, message));
                }
            }
        }
        items.into_iter().map(|item| Fields::read(self.file, item)).collect()
    }
}

fn without_comment(value: &str) -> &str {
    value.split_once(" #").map_or(value, |(value, _)| value.trim_end())
}

fn text(value: &str) -> String {
    let value = value.trim();
    let (first, rest) = value.split_once('\n').unwrap_or((value, ""));
    match first.trim_end() {
        ">" | ">-" | ">+" => prose::one_line(rest),
        "|" | "|-" | "|+" => rest.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        _ if value.starts_with(['"', '\'']) => {
            serde_saphyr::from_str(value).unwrap_or_else(|_| prose::one_line(value))
        }
        _ => prose::one_line(value),
    }
}
