//! The tests inside a Rust source file: items for tests only, test functions, and examples in doc comments.

use super::pieces::{self, Piece, Role};
use crate::evidence::tokens::{self, Kind, Language, Token, after_closing};

/// Modules deeper than this are taken as code.
const DEEPEST: usize = 16;

pub fn mix(code: &str, tests: &str) -> Option<String> {
    let [code, tests] = [code, tests].map(|text| {
        let (mut found, end) = items(text, &tokens::tokens(Language::Rust, text), 0, 0);
        found.push(Piece { key: String::new(), text: &text[end..], role: Role::Code });
        found
    });
    Some(pieces::mix(&code, &tests))
}

/// The items among `tokens`, each with the space and comments before it, and the offset where the last ends.
fn items<'t>(text: &'t str, tokens: &[Token<'t>], mut from: usize, depth: usize) -> (Vec<Piece<'t>>, usize) {
    let mut found = Vec::new();
    let mut rest = tokens;
    let mut is_all_tests = false;
    while !rest.is_empty() {
        let (preamble, after) = rest.split_at(preamble_length(rest));
        let is_inner =
            preamble.iter().any(|token| token.text.starts_with("//!")) || is_inner_attribute(preamble);
        let (item, after) = after.split_at(if is_inner { 0 } else { item_length(after) });
        rest = after;
        let end = item.last().or(preamble.last()).map_or(from, Token::end);
        let head =
            &item[..item.iter().position(|it| matches!(it.text, "{" | ";" | "=")).unwrap_or(item.len())];
        let key = key(head);
        let is_test = is_for_tests(preamble) || matches!(key.as_str(), "mod tests" | "mod test");
        is_all_tests |= is_test && is_inner;
        if is_test || is_all_tests {
            found.push(Piece { key, text: &text[from..end], role: Role::Test });
        } else {
            for example in examples(preamble) {
                let before = text[..example.start].trim_end().len().max(from);
                found.push(Piece { key: String::new(), text: &text[from..before], role: Role::Code });
                found.push(Piece { key: key.clone(), text: &text[before..example.end], role: Role::Example });
                from = example.end;
            }
            let is_holder = depth < DEEPEST
                && head.iter().take(6).any(|it| matches!(it.text, "mod" | "impl" | "trait"))
                && !head.iter().any(|it| it.text == "fn");
            found.push(match &item[head.len()..] {
                [open, inside @ .., close] if is_holder && open.text == "{" && close.text == "}" => {
                    let (inner, last) = items(text, inside, open.end(), depth + 1);
                    Piece {
                        key,
                        text: &text[from..open.end()],
                        role: Role::Holder { inner, closing: &text[last..end] },
                    }
                }
                _ => Piece { key, text: &text[from..end], role: Role::Code },
            });
        }
        from = end;
    }
    (found, from)
}

/// What names an item, without a function's parameters.
fn key(head: &[Token<'_>]) -> String {
    let function = head.iter().position(|token| token.text == "fn");
    let named = function.map_or(head, |at| &head[at..head.len().min(at + 2)]);
    named.iter().take(40).map(|token| token.text).collect::<Vec<_>>().join(" ")
}

/// The comments and attributes before an item. Those that are about the enclosing module stand alone.
fn preamble_length(tokens: &[Token<'_>]) -> usize {
    let mut at = 0;
    let mut is_module_doc = false;
    while let Some(token) = tokens.get(at) {
        if is_module_doc && !token.text.starts_with("//!") {
            break;
        }
        is_module_doc = token.text.starts_with("//!");
        match &tokens[at..] {
            [hash, bang, _, ..] if hash.text == "#" && bang.text == "!" => {
                return after_closing(tokens, at + 2);
            }
            [hash, _, ..] if hash.text == "#" => at = after_closing(tokens, at + 1),
            _ if token.kind == Kind::Comment => at += 1,
            _ => break,
        }
    }
    at
}

fn is_inner_attribute(preamble: &[Token<'_>]) -> bool {
    preamble.array_windows().any(|[hash, bang]| hash.text == "#" && bang.text == "!")
}

fn item_length(tokens: &[Token<'_>]) -> usize {
    let mut at = 0;
    let mut ends_at_semicolon = false;
    let mut is_function = false;
    while let Some(token) = tokens.get(at) {
        at = if matches!(token.text, "(" | "[" | "{") { after_closing(tokens, at) } else { at + 1 };
        match token.text {
            ";" => break,
            "{" if !ends_at_semicolon => break,
            "fn" | "impl" | "trait" | "struct" | "enum" => is_function = true,
            "use" | "=" => ends_at_semicolon |= !is_function,
            _ => {}
        }
    }
    at
}

/// `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[cfg(test)]` or `#[cfg(all(test, …))]`.
fn is_for_tests(preamble: &[Token<'_>]) -> bool {
    preamble.split(|token| token.text == "#").skip(1).any(|attribute| {
        let words: Vec<&str> =
            attribute.iter().filter(|it| it.kind != Kind::Comment).map(|it| it.text).collect();
        let name = words.iter().take_while(|word| !matches!(**word, "(" | "]" | "=")).last();
        match name.copied() {
            Some("cfg") => {
                words.contains(&"test")
                    && !words.contains(&"any")
                    && !words.array_windows().any(|row| *row == ["not", "(", "test"])
            }
            name => {
                name.is_some_and(|name| name.ends_with("test") || matches!(name, "test_case" | "quickcheck"))
            }
        }
    })
}

/// Where the fenced examples of the doc comments lie.
fn examples(preamble: &[Token<'_>]) -> Vec<std::ops::Range<usize>> {
    let is_fence = |token: &&Token<'_>| {
        let doc = token.text.strip_prefix("///").or_else(|| token.text.strip_prefix("//!"));
        doc.is_some_and(|doc| doc.trim_start().starts_with("```"))
    };
    let fences: Vec<_> = preamble.iter().filter(is_fence).collect();
    fences.as_chunks().0.iter().map(|[open, close]| open.start..close.end()).collect()
}
