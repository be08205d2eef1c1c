//! Tells code from comments and strings, in the common programming languages.

use crate::text::path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    Python,
    JavaScript,
    Go,
    /// C, Java and the others with `//`, `/* */` and braces.
    LikeC,
    /// Shell, Ruby, YAML and the others whose comments open with `#`.
    LikeShell,
    /// SQL, Lua and Haskell.
    Dashed,
    Css,
    Markup,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Comment,
    Quoted,
    Word,
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

impl Language {
    pub fn of(file: &str, text: &str) -> Option<Self> {
        let first_line = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        Some(match path::extension(file) {
            "rs" => Self::Rust,
            "py" | "pyi" => Self::Python,
            "js" | "jsx" | "cjs" | "mjs" | "ts" | "tsx" | "cts" | "mts" => Self::JavaScript,
            "go" => Self::Go,
            "c" | "h" | "cc" | "cpp" | "hpp" | "cs" | "java" | "kt" | "kts" | "scala" | "swift" | "dart"
            | "php" | "zig" | "proto" | "groovy" | "gradle" | "jsonc" => Self::LikeC,
            "sh" | "bash" | "zsh" | "bats" | "fish" | "rb" | "pl" | "ex" | "exs" | "r" | "R" | "yml"
            | "yaml" | "toml" | "mk" | "tf" | "nix" | "cmake" | "cfg" | "ini" => Self::LikeShell,
            "sql" | "lua" | "hs" => Self::Dashed,
            "css" | "scss" | "less" => Self::Css,
            "html" | "xml" | "svg" | "vue" | "svelte" => Self::Markup,
            _ if first_line.contains("python") => Self::Python,
            _ if first_line.contains("node") => Self::JavaScript,
            _ if !first_line.is_empty() => Self::LikeShell,
            _ if ["Makefile", "Dockerfile", "justfile"].contains(&path::file_name(file)) => Self::LikeShell,
            _ => return None,
        })
    }

    /// The length of the comment that `rest` opens with. `before` is the text up to it.
    fn comment(self, before: &str, rest: &str) -> Option<usize> {
        let line = || rest.find('\n').unwrap_or(rest.len());
        let until = |close: &str| rest[2..].find(close).map_or(rest.len(), |at| 2 + at + close.len());
        match self {
            _ if before.is_empty() && rest.starts_with("#!") => None,
            Self::Python => rest.starts_with('#').then(line),
            Self::LikeShell => (rest.starts_with('#')
                && before.chars().next_back().is_none_or(char::is_whitespace))
            .then(line),
            Self::Markup => rest.starts_with("<!--").then(|| until("-->")),
            Self::Rust if rest.starts_with("/*") => Some(nested_comment(rest)),
            _ if rest.starts_with("/*") => Some(until("*/")),
            Self::Css => None,
            Self::Dashed => rest.starts_with("--").then(line),
            // These instruct the compiler.
            Self::Go if rest.starts_with("//go:") => None,
            _ => rest.starts_with("//").then(line),
        }
    }

    /// The length of the string, character or pattern that `rest` opens with.
    fn quoted(self, rest: &str, previous: Option<&Token<'_>>) -> Option<usize> {
        let until = |close: &str| rest[close.len()..].find(close).map(|at| at + 2 * close.len());
        match (self, *rest.as_bytes().first()?) {
            (Self::Markup, _) => None,
            (Self::Rust, b'r' | b'b' | b'c') => raw_string(rest),
            (Self::Rust, b'"') => Some(escaped(rest, "\"", rest.len())),
            // Otherwise it is a lifetime.
            (Self::Rust, b'\'') => (rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\''))
                .then(|| escaped(rest, "'", 0)),
            (Self::Python | Self::LikeC, _) if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                Some(escaped(rest, &rest[..3], rest.len()))
            }
            (Self::Go, b'`') => Some(until("`").unwrap_or(rest.len())),
            (Self::JavaScript, b'`') => Some(escaped(rest, "`", rest.len())),
            (Self::JavaScript, b'/') => previous
                .is_none_or(|token| {
                    token.text == "return" || (token.kind == Kind::Mark && !")]}<".contains(token.text))
                })
                .then(|| escaped(rest, "/", 0)),
            (_, b'"' | b'\'') => Some(escaped(rest, &rest[..1], 0)),
            _ => None,
        }
    }
}

/// All of `text` but its white space.
pub fn tokens(language: Language, text: &str) -> Vec<Token<'_>> {
    let mut found: Vec<Token<'_>> = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (kind, length) = if let Some(length) = language.comment(&text[..start], rest) {
            (Kind::Comment, length)
        } else if let Some(length) = language.quoted(rest, found.last()) {
            (Kind::Quoted, length)
        } else if is_in_word(first) {
            (Kind::Word, rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()))
        } else {
            (Kind::Mark, first.len_utf8())
        };
        found.push(Token { kind, text: &rest[..length], start });
        rest = rest[length..].trim_start();
    }
    found
}

/// The length up to the closing `quote`. A line's end closes it too once `line_ends_from` is passed,
/// so that a stray quote misleads no further.
fn escaped(rest: &str, quote: &str, line_ends_from: usize) -> usize {
    let bytes = rest.as_bytes();
    let mut at = quote.len();
    while at < bytes.len() {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return at + quote.len();
        } else if bytes[at] == b'\n' && at >= line_ends_from {
            return at;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    rest.len()
}

fn raw_string(rest: &str) -> Option<usize> {
    let after_prefix = rest.strip_prefix(['b', 'c']).unwrap_or(rest).strip_prefix('r')?;
    let hashes = after_prefix.len() - after_prefix.trim_start_matches('#').len();
    let inside = after_prefix[hashes..].strip_prefix('"')?;
    let close = format!("\"{}", &after_prefix[..hashes]);
    Some(inside.find(&close).map_or(rest.len(), |at| rest.len() - inside.len() + at + close.len()))
}

fn nested_comment(rest: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < rest.len() {
        match &rest.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// The index after the bracket that closes the one at `open`, or the end.
pub fn after_closing(tokens: &[Token<'_>], open: usize) -> usize {
    let mut depth = 0_usize;
    let closes = |token: &Token<'_>| {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len(), |length| open + length + 1)
}
