//! Tells a task that its owner has called off.

use crate::text::{lexicon, prose};

/// Whether a box's title, or a heading, is struck out or labelled as cancelled.
pub(super) fn reads_as_struck(title: &str) -> bool {
    is_struck_out(title.trim_start_matches(['*', '_']))
        || lexicon::CalledOff.is_in(title) && is_labelled(title)
}

/// "~~Add~~ Update the parser" and "~~Use Redis~~ Use Postgres" are reworded, and still to do.
fn is_struck_out(title: &str) -> bool {
    let marks = [("~~", "~~"), ("<del>", "</del>"), ("<s>", "</s>")];
    let parts = marks.iter().find_map(|(opening, closing)| title.strip_prefix(opening)?.split_once(closing));
    parts.is_some_and(|(struck, rest)| {
        let is_one_word = !struck.trim().contains(' ') && !struck.contains(|it: char| it.is_ascii_digit());
        let is_reworded = rest.trim_start().starts_with(char::is_alphabetic)
            && (is_one_word || prose::words(struck).next() == prose::words(rest).next());
        !is_reworded
    })
}

fn is_labelled(title: &str) -> bool {
    let line = title.lines().next().unwrap_or_default();
    let outside_code = line.split('`').step_by(2);
    outside_code.flat_map(|text| text.split(['(', '[', '—', '–'])).any(|aside| {
        let label =
            aside.split([')', ']', ':']).next().unwrap_or_default().trim_matches([' ', '*', '_', '.']);
        lexicon::CalledOff.is(label)
    })
}
