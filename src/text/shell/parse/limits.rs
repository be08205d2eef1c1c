//! Keeps from the parser what it would not survive.

use brush_parser::{ParserOptions, Token};

const LONGEST_SCRIPT: usize = 64 << 10;
/// The parser recurses, and backtracks through every level that it cannot close.
pub(super) const DEEPEST: usize = 8;
/// Of what may nest, counted before anything is known about quotes.
const MOST_OPENINGS: usize = 100;

/// The tokens of a script that the parser can take without running out of stack or time.
pub(super) fn tokens(text: &str, options: &ParserOptions) -> Option<Vec<Token>> {
    // The tokenizer loses its way in an expansion that stands between a `<<` and its document.
    let has_a_tangled_document =
        |line: &str| line.replace("<<<", "").split_once("<<").is_some_and(|(_, rest)| expansions(rest) > 0);
    if text.len() > LONGEST_SCRIPT
        || expansions(text) > MOST_OPENINGS
        || text.lines().any(has_a_tangled_document)
    {
        return None;
    }
    // Without a last line to stop at, it never ends on an open document whose tag is empty.
    let (text, options) = (format!("{text}\n:"), options.tokenizer_options());
    let mut tokens =
        std::panic::catch_unwind(|| brush_parser::uncached_tokenize_str(&text, &options)).ok()?.ok()?;
    tokens.pop().filter(|_| tokens.last().is_some_and(|token| is_operator(token, &["\n"])))?;
    let count = |words: &[&str]| tokens.iter().filter(|token| words.contains(&token.to_str())).count();
    let mut depth = 0_usize;
    let mut brackets = tokens.iter().map(|token| {
        depth = (depth + usize::from(is_operator(token, &["("])))
            .saturating_sub(is_operator(token, &[")"]).into());
        depth
    });
    // The parser panics on a file descriptor that is too large for its type.
    let has_huge_descriptor = tokens.array_windows().any(|[number, next]| {
        let digits = number.to_str();
        digits.len() > 9
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && next.to_str().starts_with(['<', '>'])
    });
    let is_bounded = brackets.all(|depth| depth <= DEEPEST)
        && count(&["case"]) <= DEEPEST
        && tokens.iter().all(|token| {
            token.to_str().starts_with(['"', '\'']) || token.to_str().matches('[').count() <= MOST_OPENINGS
        })
        && count(&["!", "{", "&&", "||", "coproc", "for", "if", "until", "while"]) <= MOST_OPENINGS;
    (is_bounded && !has_huge_descriptor).then_some(tokens)
}

fn expansions(text: &str) -> usize {
    text.as_bytes().array_windows().filter(|pair| matches!(pair, [b'$', b'(' | b'{' | b'['])).count()
}

/// Whether a word's expansions, and the brackets in them, nest no deeper than they may.
pub(super) fn is_shallow(word: &str) -> bool {
    let mut depth = 0_usize;
    let mut depths = word.bytes().map(|byte| {
        depth = (depth + usize::from(b"({[".contains(&byte))).saturating_sub(b")}]".contains(&byte).into());
        depth
    });
    match expansions(word) {
        0 => true,
        count => count <= 2 * DEEPEST && depths.all(|depth| depth <= DEEPEST),
    }
}

pub(super) fn is_operator(token: &Token, operators: &[&str]) -> bool {
    matches!(token, Token::Operator(text, _) if operators.contains(&text.as_str()))
}
