//! Cuts a line into words that know what stands between them. A reference to steps is one word.

use super::numbers;
use crate::plan::review::steps::StepId;
use crate::text::Span;

#[derive(Debug)]
pub(super) struct Token<'t> {
    /// In lower case. A reference is `step`.
    pub word: &'t str,
    pub span: Span,
    /// The marks between the word before and this one.
    pub gap: &'t str,
    pub pause: Pause,
    /// What a reference names.
    pub steps: Vec<StepId>,
    pub is_in_code: bool,
}

/// How far a word is set off from the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pause {
    None,
    /// A comma or a bracket.
    Clause,
    /// A colon, a dash or an arrow.
    Phrase,
    Sentence,
}

/// `lower` is the line in ASCII lower case.
pub(super) fn read(lower: &str) -> Vec<Token<'_>> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '\'' || letter == '’';
    let mut references = numbers::located(lower).peekable();
    let (mut tokens, mut end, mut is_in_code) = (Vec::new(), 0, false);
    while let Some(start) = lower[end..].find(char::is_alphanumeric).map(|at| end + at) {
        let gap = &lower[end..start];
        end = lower[start..].find(|letter| !is_letter(letter)).map_or(lower.len(), |at| start + at);
        let (word, steps) = match references.next_if(|(_, span)| span.start <= start) {
            Some((steps, span)) => {
                end = end.max(span.end);
                ("step", steps)
            }
            None => (lower[start..end].trim_end_matches(['\'', '’']), Vec::new()),
        };
        is_in_code ^= gap.matches('`').count() % 2 == 1;
        let pause = if tokens.is_empty() { Pause::Sentence } else { pause(gap) };
        tokens.push(Token { word, span: (start..end).into(), gap, pause, steps, is_in_code });
    }
    tokens
}

fn pause(gap: &str) -> Pause {
    match gap {
        " " => Pause::None,
        _ if gap.contains(['.', '!', '?']) && gap.contains(' ') => Pause::Sentence,
        _ if gap.contains([':', '：', ';', '—', '–', '|', '=', '·', '•']) || gap.contains(" - ") => {
            Pause::Phrase
        }
        _ if is_arrow(gap) || gap.contains(['✅', '❌']) => Pause::Phrase,
        _ if gap.contains([',', '(', ')', '[', ']', '/', '~']) => Pause::Clause,
        _ => Pause::None,
    }
}

pub(super) fn is_arrow(gap: &str) -> bool {
    gap.contains(['→', '⇒', '➜', '➡']) || gap.contains("->") || gap.contains("=>")
}

/// The words on either side of the one at `index`, up to a pause of this length. The nearest come first.
pub(super) fn around<'a, 't>(tokens: &'a [Token<'t>], index: usize, stop: Pause) -> [Vec<&'a Token<'t>>; 2] {
    /// Keeps the time linear.
    const REACH: usize = 30;
    let pairs = tokens[..=index].windows(2).rev().take_while(|pair| pair[1].pause < stop);
    let after = tokens[index + 1..].iter().take_while(|token| token.pause < stop);
    [pairs.map(|pair| &pair[0]).take(REACH).collect(), after.take(REACH).collect()]
}

impl Token<'_> {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word)
    }

    pub fn number(&self) -> Option<usize> {
        numbers::count(self.word)
    }
}
