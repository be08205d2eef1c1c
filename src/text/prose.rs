//! Words, phrases and sentences in running text.

use super::Span;

/// Whether `phrase` stands in `text` as whole words. Both are lower case.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    find_phrase(text, phrase).is_some()
}

pub fn has_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| has_phrase(text, phrase))
}

pub fn find_phrase(text: &str, phrase: &str) -> Option<usize> {
    // `contains` is far cheaper to set up than a searcher, and most phrases are absent.
    if !text.contains(phrase) {
        return None;
    }
    text.match_indices(phrase).map(|(at, _)| at).find(|&at| {
        let joined_before = phrase.starts_with(is_word_char) && text[..at].ends_with(is_word_char);
        !joined_before && opens_with(&text[at..], phrase)
    })
}

/// Whether `text` starts with `phrase`, as whole words and in any ASCII case.
pub fn opens_with(text: &str, phrase: &str) -> bool {
    after_phrase(text, phrase).is_some()
}

pub fn opens_with_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| opens_with(text, phrase))
}

/// What follows `phrase`, when `text` opens with it.
#[inline]
pub fn after_phrase<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(phrase.len())?;
    let ends_a_word = || !(phrase.ends_with(is_word_char) && rest.starts_with(is_word_char));
    (head.eq_ignore_ascii_case(phrase) && ends_a_word()).then_some(rest)
}

fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric()
}

/// The text from its first letter or digit on: past emphasis, brackets, emoji and dashes.
pub fn from_first_word(text: &str) -> &str {
    text.trim_start_matches(|character: char| !character.is_alphanumeric() && character != '`')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of a name or heading in lower case, joined by `separator`.
pub fn lower_words(text: &str, separator: &str) -> String {
    join_in_lower_case(words(text), separator, text.len())
}

pub fn join_in_lower_case<'w>(
    words: impl Iterator<Item = &'w str>,
    separator: &str,
    capacity: usize,
) -> String {
    let mut joined = String::with_capacity(capacity);
    for word in words {
        joined.extend([if joined.is_empty() { "" } else { separator }, word]);
    }
    joined.make_ascii_lowercase();
    if joined.is_ascii() { joined } else { joined.to_lowercase() }
}

/// The sentences of masked prose (see [`super::outline::Outline::prose`]), which tile it.
pub fn sentences(prose: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &prose[start..];
        if rest.trim().is_empty() {
            return None;
        }
        let sentence = start..start + first_sentence_length(rest);
        start = sentence.end;
        Some(sentence.into())
    })
}

fn first_sentence_length(prose: &str) -> usize {
    const ABBREVIATIONS: [&str; 5] = ["e.g", "i.e", " vs", " cf", "approx"];
    let marks = ['.', '!', '?', '。', '！', '？'];
    // The last two are the first bytes of the wide marks.
    let leads =
        prose.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'.' | b'!' | b'?' | 0xe3 | 0xef));
    for (at, _) in leads {
        let Some(after) = prose[at..].strip_prefix(marks) else {
            continue;
        };
        let rest = after.trim_start_matches([')', '"', '\'', '”', '’', '_', '*']);
        let is_abbreviation = ABBREVIATIONS.iter().any(|short| prose[..at].ends_with(short));
        if !prose.as_bytes()[at].is_ascii() || (rest.starts_with(char::is_whitespace) && !is_abbreviation) {
            return prose.len() - rest.len();
        }
    }
    prose.len()
}

/// Every run of white space becomes one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first `count` characters.
pub fn first_chars(text: &str, count: usize) -> &str {
    match text.as_bytes().get(..count) {
        None => text,
        Some(head) if head.is_ascii() => &text[..count],
        Some(_) => text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end]),
    }
}

/// At most `count` characters, cut at a word and marked with an ellipsis.
pub fn shorten(text: &str, count: usize) -> String {
    if first_chars(text, count).len() == text.len() {
        return text.to_owned();
    }
    let head = first_chars(text, count.saturating_sub(1));
    let cut = head.rfind(' ').filter(|&space| space > head.len() / 2).unwrap_or(head.len());
    format!("{}…", head[..cut].trim_end())
}

/// "1 task", "2 tasks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The last `count` lines of a program's output, each of a readable length.
pub fn last_lines(output: &str, count: usize) -> String {
    let mut lines: Vec<String> =
        output.trim_end().lines().rev().take(count).map(|line| shorten(line, 500)).collect();
    lines.reverse();
    lines.join("\n")
}

/// The known word that `word` is probably a misspelling of.
pub fn did_you_mean<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let distances = known
        .into_iter()
        .map(|other| (strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase()), other));
    distances
        .min_by_key(|&(distance, _)| distance)
        .filter(|&(distance, _)| distance <= 1 + word.len() / 6)
        .map(|(_, other)| other)
}

/// Replaces what a terminal would obey rather than show. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let is_command = |character: char| {
        (character.is_control() && !matches!(character, '\n' | '\t'))
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace("\r\n", "\n").replace(is_command, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_whole_words() {
        assert!(has_phrase("it was fixed.", "fixed"));
        assert!(has_phrase("prefixed, then fixed", "fixed"));
        assert!(!has_phrase("prefixed fixedly", "fixed"));
    }

    #[test]
    fn sentences_pass_over_abbreviations_and_file_names() {
        let text = "see a.rs, e.g. here. (next one.) 完成。last";
        let found: Vec<_> = sentences(text).map(|span| text[span].trim()).collect();
        assert_eq!(found, ["see a.rs, e.g. here.", "(next one.)", "完成。", "last"]);
    }

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shorten("ééé ééé ééé", 9), "ééé ééé…");
        assert_eq!(shorten("ééé", 3), "ééé");
    }
}
