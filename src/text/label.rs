//! Field labels that open a line: `Rationale:`, `**Files**:`, `**Before (old form):**`.

use super::prose;

/// A label and the place where its value starts.
#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    /// Lower-case words, without any parenthesis.
    pub name: String,
    /// An offset into the text that was read.
    pub value_start: usize,
}

/// Reads the label with which `text` opens. A bold phrase alone on its line needs no colon.
pub fn label(text: &str) -> Option<Label> {
    const LONGEST: usize = 80;
    let window = prose::first_chars(text, LONGEST);
    let window =
        memchr::memchr(b'\n', window.as_bytes()).map_or(window, |end| window[..end].trim_end_matches('\r'));
    // The second is the first byte of a full-width colon.
    if memchr::memchr2(b':', 0xef, window.as_bytes()).is_none() && !window.starts_with("**") {
        return None;
    }
    let (head, rest) = match window.split_once([':', '：']) {
        Some((head, rest)) => (head, &text[window.len() - rest.len()..]),
        None if is_bold(window.trim_end()) => (window, &text[window.len()..]),
        None => return None,
    };
    let name = head.split('(').next()?;
    let is_inside_a_token = rest.starts_with(['/', ':']) || count(head, b'`') % 2 == 1;
    if is_inside_a_token || name.contains(['`', ',']) {
        return None;
    }
    let name = prose::lower_words(name, " ");
    let value = rest.trim_start_matches(['*', '_']).trim_start();
    (!name.is_empty() && count(&name, b' ') < 5)
        .then(|| Label { name, value_start: text.len() - value.len() })
}

fn count(text: &str, mark: u8) -> usize {
    text.bytes().filter(|&byte| byte == mark).count()
}

fn is_bold(line: &str) -> bool {
    line.len() > 4 && line.starts_with("**") && line.ends_with("**") && line.matches("**").count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_labels_in_every_style() {
        let check = |text: &str, expected: Option<(&str, &str)>| {
            let found = label(text);
            assert_eq!(found.as_ref().map(|l| (l.name.as_str(), &text[l.value_start..])), expected, "{text}");
        };
        check("**Files**: `a.rs`", Some(("files", "`a.rs`")));
        check("**Before** (lines 4–8):", Some(("before", "")));
        check("Date/Author: today", Some(("date author", "today")));
        check("**Automated**", Some(("automated", "")));
        check("理由：快", Some(("理由", "快")));
        check("See https://example.com", None);
        check("Run `a: b`", None);
    }
}
