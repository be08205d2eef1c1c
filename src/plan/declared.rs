//! What a plan's folder and its opening lines say has become of it.

use super::frontmatter::Frontmatter;
use crate::text::lexicon::{self, Meaning};
use crate::text::outline::{Block, BlockId, Outline};
use crate::text::{date, prose};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Declared {
    Parked,
    GivenUp,
    Done,
}

const STATUSES: [(Declared, Meaning); 3] = [
    (Declared::Parked, lexicon::PlanParked),
    (Declared::GivenUp, lexicon::PlanGivenUp),
    (Declared::Done, lexicon::PlanDone),
];

/// What a folder's name says of the plans in it.
pub fn of_folder_name(name: &str) -> Option<Declared> {
    let name = name.trim_matches(|letter: char| !letter.is_alphanumeric());
    STATUSES.iter().find(|(_, status)| status.is(name)).map(|&(declared, _)| declared)
}

/// By the frontmatter, the title, a Status section, or a line above the first section or in `purpose`.
pub fn by_text(
    outline: &Outline<'_>,
    frontmatter: &Frontmatter,
    purpose: Option<BlockId>,
) -> Option<Declared> {
    let of_notice = |id: BlockId| {
        let text = prose::from_first_word(outline.raw(id));
        let predicate = lexicon::ThisPlanIs.after(text);
        // "This plan is complete when…" is a definition.
        let stated = predicate.and_then(of_status).filter(|&it| it != Declared::Done);
        let stamped = is_stamped_as_given_up(text, &outline.blocks[id]).then_some(Declared::GivenUp);
        values(outline, id, "status").find_map(of_status).or(stated).or(stamped)
    };
    let title_label = outline.title().and_then(|title| of_folder_name(title.split_once([':', ']', ')'])?.0));
    let has_successor = frontmatter.superseded_by.as_deref().is_some_and(names_a_successor);
    [has_successor.then_some(Declared::GivenUp), title_label.filter(|&it| it == Declared::GivenUp)]
        .into_iter()
        .flatten()
        .chain(statuses(outline, frontmatter).filter_map(of_status))
        .chain(header_paragraphs(outline).chain(purpose).filter_map(of_notice))
        .min()
}

/// Whether its status says that work on it is under way, or still to come.
pub fn is_said_to_be_open(outline: &Outline<'_>, frontmatter: &Frontmatter) -> bool {
    let lines = header_paragraphs(outline).flat_map(|id| values(outline, id, "status"));
    let is_open =
        |status: &str| lexicon::PlanOpen.opens(prose::from_first_word(status).trim_start_matches('`'));
    statuses(outline, frontmatter).chain(lines).any(is_open)
}

/// That of the frontmatter, and the opening of a Status section, past any label.
fn statuses<'a>(outline: &Outline<'a>, frontmatter: &'a Frontmatter) -> impl Iterator<Item = &'a str> {
    let heading =
        outline.headings().find(|&(id, level)| level <= 2 && outline.raw(id).eq_ignore_ascii_case("status"));
    let opening = heading.and_then(|(id, _)| outline.paragraphs(outline.section(id)).next());
    let of_section = opening.and_then(|id| {
        let block = &outline.blocks[id];
        let value = outline
            .label(block.span)
            .filter(|(name, _)| lexicon::CurrentStatus.is(name))
            .map(|(_, value)| value);
        value.or(block.parent.is_none().then_some(block.span))
    });
    frontmatter.status().into_iter().chain(of_section.map(|span| outline.slice(span)))
}

/// The paragraphs above the first section and the first box.
pub(super) fn header_paragraphs(outline: &Outline<'_>) -> impl Iterator<Item = BlockId> {
    let section = outline.headings().enumerate().find(|(index, (_, level))| *level > 1 || *index > 0);
    let end = section.map_or(outline.blocks.len(), |(_, (id, _))| id);
    outline.paragraphs(0..(0..end).find(|&id| outline.checkbox(id).is_some()).unwrap_or(end))
}

/// The values of a paragraph's lines that carry this label.
pub(super) fn values<'a>(
    outline: &Outline<'a>,
    paragraph: BlockId,
    name: &str,
) -> impl Iterator<Item = &'a str> {
    let labelled = outline.lines(paragraph).filter_map(|line| outline.label(line));
    labelled.filter(move |(label, _)| label == name).map(|(_, value)| outline.slice(value))
}

/// A status counts where it speaks of the whole plan, and on no condition.
fn of_status(status: &str) -> Option<Declared> {
    let status = prose::from_first_word(status.trim_start_matches("[x]")).trim_start_matches('`');
    let (declared, rest) =
        STATUSES.iter().find_map(|&(declared, words)| Some((declared, words.after(status)?)))?;
    let rest = rest.split(['.', '\n']).next().unwrap_or_default();
    let next = prose::from_first_word(rest);
    let is_qualified = match declared {
        // "Completed phase 1" and "Done: 3 of 5" leave work.
        Declared::Done => {
            rest.trim_start().starts_with(|it: char| it.is_alphanumeric() || ":/".contains(it))
                && date::leading_date(next).is_none()
                && !lexicon::Circumstance.opens(next)
        }
        Declared::GivenUp => lexicon::Condition.opens(next) || lexicon::SupersededInPart.opens(status),
        Declared::Parked => false,
    };
    (!is_qualified && !lexicon::Partly.opens(next)).then_some(declared)
}

/// "Superseded by plan 9", "ABANDONED (2026-03-01).", but not "Superseded: plan 3" or "Cancelled by the user, …".
fn is_stamped_as_given_up(notice: &str, block: &Block) -> bool {
    const MARKS: [char; 8] = [' ', '*', '_', '(', ')', '—', '–', '-'];
    let Some(rest) = lexicon::PlanGivenUp.after(notice) else {
        return false;
    };
    let rest = rest.trim_start_matches(MARKS);
    let dated = lexicon::Circumstance.after(rest).map_or(rest, str::trim_start);
    let rest = if date::leading_date(dated).is_some() { dated[10..].trim_start_matches(MARKS) } else { rest };
    match lexicon::ByWhom.after(rest) {
        Some(successor) => lexicon::Superseded.opens(notice) && names_a_successor(successor),
        // In a list, the bare word is one of several states.
        None => (rest.is_empty() || rest.starts_with('.')) && (block.parent.is_none() || block.is_quoted),
    }
}

/// A template's "Superseded by: none" names none.
fn names_a_successor(value: &str) -> bool {
    let name = prose::from_first_word(value.trim_start().lines().next().unwrap_or_default());
    !name.is_empty() && !lexicon::Blank.opens(name)
}
