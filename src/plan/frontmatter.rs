//! The frontmatter keys that planc reads.

use serde::Deserialize;

use crate::text::{outline::Outline, source};
use crate::{Error, Result};

/// Every value is text, since untyped YAML reads `no` as false and `007` as 7.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Frontmatter {
    pub title: Option<String>,
    pub intention: Option<String>,
    status: Option<String>,
    /// Another name for `status`, which some files give to a whole mapping.
    state: Option<serde_json::Value>,
    pub superseded_by: Option<String>,
    pub total_tasks: Option<String>,
}

impl Frontmatter {
    pub fn status(&self) -> Option<&str> {
        self.status.as_deref().or_else(|| self.state.as_ref()?.as_str())
    }

    pub fn read(outline: &Outline<'_>) -> Result<Self> {
        let Some(span) = outline.frontmatter else {
            return Ok(Self::default());
        };
        let parsed: Result<Option<Self>, _> = serde_saphyr::from_str(outline.slice(span));
        parsed.map(Option::unwrap_or_default).map_err(|error| {
            let inner_line = error.location().map_or(1, |location| location.line() as usize);
            let cause = error.without_snippet().to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            Error::invalid(format!("the frontmatter is not valid YAML: {cause}"))
                .at_line(source::line_of(outline.source, span.start) + inner_line.saturating_sub(1))
                .hint("Correct it; quote any value that holds a colon. The rest of the plan was read.")
        })
    }
}
