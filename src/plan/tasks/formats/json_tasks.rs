//! What the tools that keep tasks in JSON have in common.

use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

/// A number or a string, which knows where it stands.
#[derive(Debug, Clone, Copy)]
pub(super) struct Id<'t>(&'t str);

impl<'t> Id<'t> {
    /// As it is written: `1.10` is not `1.1`.
    pub fn text(self) -> &'t str {
        self.0.trim_matches('"').trim()
    }

    pub fn offset_in(self, file: &str) -> usize {
        file.substr_range(self.0).map_or(0, |span| span.start)
    }
}

impl<'de: 't, 't> Deserialize<'de> for Id<'t> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let id = Self(<&RawValue>::deserialize(reader)?.get());
        let is_an_id = id.0.starts_with(|it: char| it == '"' || it.is_ascii_digit()) && !id.text().is_empty();
        is_an_id.then_some(id).ok_or_else(|| de::Error::custom("an id must be a number or a name"))
    }
}

/// Text, which agents also write as a list of lines or as null.
#[derive(Debug, Default, Deserialize)]
#[serde(untagged, expecting = "expected text, or a list of texts")]
pub(super) enum Lines {
    #[default]
    None,
    One(String),
    Many(Vec<String>),
}

impl Lines {
    pub fn markdown(&self) -> String {
        match self {
            Self::None => String::new(),
            Self::One(text) => text.clone(),
            Self::Many(lines) => lines.iter().map(|line| format!("- {line}\n")).collect(),
        }
    }
}
