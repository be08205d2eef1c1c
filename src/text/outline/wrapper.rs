//! Finds the Markdown inside what wraps it: a byte-order mark, one outer fence, and frontmatter.

use crate::text::{Span, source};

/// The frontmatter's YAML, and the body.
pub fn split(text: &str) -> (Option<Span>, Span) {
    let whole = Span::from(source::content_start(text)..text.len());
    let content = inside_outer_fence(text, whole).unwrap_or(whole);
    match frontmatter(text, content) {
        Some((yaml, body_start)) => (Some(yaml), (body_start..content.end).into()),
        None => (None, content),
    }
}

fn inside_outer_fence(text: &str, whole: Span) -> Option<Span> {
    let span = source::trim(text, whole);
    let (opening, rest) = text[span].split_once('\n')?;
    let language = opening.strip_prefix("```")?.trim_start_matches('`').trim();
    let (inner, closing) = rest.rsplit_once('\n')?;
    let is_wrapper = ["md", "markdown"].contains(&language)
        && closing.starts_with("```")
        && closing.trim_matches('`').is_empty();
    let start = span.end - rest.len();
    is_wrapper.then(|| (start..start + inner.len() + 1).into())
}

fn frontmatter(text: &str, content: Span) -> Option<(Span, usize)> {
    let start = source::trim(text, content).start;
    let mut lines = text[start..content.end].split_inclusive('\n');
    let yaml_start = start + lines.next().filter(|line| line.trim_end() == "---")?.len();
    let mut offset = yaml_start;
    let mut follows_blank = true;
    for line in lines {
        if matches!(line.trim_end(), "---" | "...") {
            return Some(((yaml_start..offset).into(), offset + line.len()));
        }
        // Markdown before any closing line: the opening was a rule, or the closing line is missing.
        if (follows_blank && line.starts_with("## "))
            || line.starts_with("- [ ] ")
            || line.starts_with("- [x] ")
        {
            break;
        }
        follows_blank = line.trim().is_empty();
        offset += line.len();
    }
    None
}
