//! Takes out of a section what would change no plan: empty answers, bare lists of files and general knowledge.

use super::entry::{Entry, Shape};
use super::{BLAST_RADIUS, inventories, lessons, questions, topic_called};
use crate::plan::review::{citations, says_nothing};
use crate::text::prose;

/// The entries of which something is left, each with what is left of it.
pub(super) fn substance(section: &[Entry]) -> impl Iterator<Item = (&Entry, String)> {
    let gives_a_role = section[0].headings.iter().any(|it| topic_called(it) == Some(BLAST_RADIUS));
    let lists_files = !gives_a_role && inventories::is_their_section(section);
    let teaches = lessons::is_their_section(&section[0]);
    section.iter().filter_map(move |entry| {
        let is_listed = |text: &str| !gives_a_role && inventories::is_listing(text.trim());
        let is_empty = says_nothing(&entry.text) || questions::denies_any(entry);
        let text = match entry.shape {
            _ if questions::is_open(entry) && !teaches => entry.text.clone(),
            _ if is_empty && citations(&entry.text).next().is_none() => return None,
            _ if lists_files && inventories::is_captioned(&entry.text) => return None,
            Shape::Code if is_listed(&entry.text) => return None,
            Shape::Code if !teaches => entry.text.clone(),
            _ => {
                // A lesson often ends in its bearing on the project, so it lasts only until then.
                let mut is_lesson = teaches;
                let is_kept = |sentence: &&str| {
                    is_lesson =
                        (is_lesson || lessons::is_opened_by(sentence)) && !lessons::is_ended_by(sentence);
                    !is_lesson && !is_listed(sentence)
                };
                let sentences = prose::sentences(&entry.text).map(|span| &entry.text[span]);
                sentences.filter(is_kept).collect::<String>().trim().to_owned()
            }
        };
        (!text.is_empty()).then_some((entry, text))
    })
}
