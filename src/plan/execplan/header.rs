//! What a plan calls itself.

use serde::Serialize;

use crate::plan::declared::{header_paragraphs, values};
use crate::plan::frontmatter::Frontmatter;
use crate::text::outline::Outline;
use crate::text::{date, path};

/// What a plan calls itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Identity {
    /// Its file, relative to the project root where it lies inside.
    pub path: String,
    /// The number with which its file name starts, unless that is a date.
    pub number: Option<u64>,
    /// Its file name, without that number and the extension.
    pub slug: String,
    /// From its heading, else from its frontmatter.
    pub title: Option<String>,
    /// From its frontmatter, or from an `Intention:` line in its header.
    pub intention_id: Option<String>,
}

pub(super) fn identity(plan_path: &str, outline: &Outline<'_>, frontmatter: &Frontmatter) -> Identity {
    let (number, slug) = number_and_slug(path::stem(plan_path));
    let header_intention = || {
        let value = header_paragraphs(outline).flat_map(|id| values(outline, id, "intention")).next()?;
        Some(value.split_whitespace().next()?.trim_matches(['`', '*']).to_owned())
    };
    Identity {
        path: plan_path.to_owned(),
        number,
        slug: slug.to_owned(),
        title: outline.title().or_else(|| frontmatter.title.clone()),
        intention_id: frontmatter.intention.clone().filter(|id| !id.is_empty()).or_else(header_intention),
    }
}

fn number_and_slug(stem: &str) -> (Option<u64>, &str) {
    let rest = stem.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &stem[..stem.len() - rest.len()];
    let is_date = digits.len() >= 8 || date::leading_date(&stem.replace('_', "-")).is_some();
    let slug = rest.trim_start_matches(['-', '_', '.', ' ']);
    match digits.parse() {
        Ok(number) if !is_date && (rest.is_empty() || slug != rest) => {
            (Some(number), if slug.is_empty() { stem } else { slug })
        }
        _ => (None, stem),
    }
}
