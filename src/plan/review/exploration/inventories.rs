//! Finds lists of files that are announced as such, and about which nothing is said that would change a plan.

use super::entry::{Entry, Shape, own_words};
use crate::plan::review::citations;
use crate::text::{lexicon, path};

/// Whether a section is there to list files, and neither its heading nor its prose gives them a role.
pub(super) fn is_their_section(section: &[Entry]) -> bool {
    let is_theirs =
        |heading: &String| lexicon::FileList.is_in(&words_around_names(heading)) && !matters(heading);
    let explains = |entry: &Entry| entry.shape == Shape::Paragraph && matters(&entry.text);
    section[0].headings.first().is_some_and(is_theirs) && !section.iter().any(explains)
}

/// Names of files with at most a caption each: an entry of a section that lists files.
pub(super) fn is_captioned(text: &str) -> bool {
    let (files, words) = count(text);
    files > 0 && words <= 3 + files && says_no_more(text)
}

/// "Top-level files: a.rs, b.rs, c.rs", "a.rs (20 lines)", or the output of `tree`: an inventory wherever it stands.
pub(super) fn is_listing(text: &str) -> bool {
    let ((files, words), own) = (count(text), words_around_names(text));
    let announces = |lead: &str| lexicon::FileList.ends(lead.trim_end_matches([' ', ':']));
    let is_announced = files > 1 && words <= 6 && own.split('`').next().is_some_and(announces);
    let is_measured = files > 0 && words <= 1 && lexicon::FileSize.is_in(&own);
    (is_announced || is_measured || text.contains("├──")) && says_no_more(text)
}

fn says_no_more(text: &str) -> bool {
    citations(text).next().is_none() && !matters(&text.replace("``", ""))
}

fn matters(text: &str) -> bool {
    lexicon::FileMatters.is_in(&words_around_names(text))
}

/// How many files it names, and how many other words it has.
fn count(text: &str) -> (usize, usize) {
    let is_word =
        |word: &&str| !is_file(word) && !word.starts_with('`') && word.contains(char::is_alphabetic);
    (text.split(' ').filter(|word| is_file(word)).count(), text.split(' ').filter(is_word).count())
}

fn is_file(word: &str) -> bool {
    let name = word.trim_end_matches('.').trim_matches(['`', ',', '(', ')', '*', ':', ';']);
    name.ends_with('/') && name.len() > 1 || path::as_path(name).is_some()
}

/// The writer's own words. A file called update.rs says nothing about updating.
fn words_around_names(text: &str) -> String {
    let blanked: Vec<&str> =
        text.split(' ').map(|word| if !word.contains('`') && is_file(word) { "`_`" } else { word }).collect();
    own_words(&blanked.join(" "))
}
