//! Text as it is shown to a person: on one line, shortened, counted and safe for a terminal.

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

/// The last `count` characters.
pub fn last_chars(text: &str, count: usize) -> &str {
    text.char_indices().rev().take(count).last().map_or("", |(start, _)| &text[start..])
}
