//! The words within a name in code.

use super::words;

/// `parseHTTPDate`, `parse_http_date` and `parse-http-date` have the same three parts.
pub fn split_identifier(name: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for word in words(name) {
        let bytes = word.as_bytes();
        let starts_part = |&at: &usize| {
            bytes[at].is_ascii_uppercase()
                && (bytes[at - 1].is_ascii_lowercase()
                    || (at > 1
                        && bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
                        && at + 2 < bytes.len()))
        };
        let mut start = 0;
        for end in (1..bytes.len()).filter(starts_part).chain([bytes.len()]) {
            parts.push(&word[std::mem::replace(&mut start, end)..end]);
        }
    }
    parts
}
