//! What a plan's headings say about the statements under them.

use crate::text::lexicon::{self, Meaning};
use crate::text::prose;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Unmarked,
    Work,
    Constraints,
    Acceptance,
    Dependencies,
    Context,
    Questions,
    OutOfScope,
}

/// The first match wins, so "Steps to reproduce" is context and "Out of scope" is not work.
const HEADINGS: [(Part, Meaning); 7] = [
    (Part::OutOfScope, lexicon::OutOfScopeHeading),
    (Part::Questions, lexicon::DoubtsHeading),
    (Part::Acceptance, lexicon::CriteriaHeading),
    (Part::Constraints, lexicon::ConstraintsHeading),
    (Part::Dependencies, lexicon::PrerequisitesHeading),
    (Part::Context, lexicon::BackgroundHeading),
    (Part::Work, lexicon::RequirementsHeading),
];

pub(super) fn part_under(heading: &str) -> Part {
    // "Step 2: Pass the context" is work, whatever else it says.
    if lexicon::PieceOfWork.opens(prose::from_first_word(heading)) {
        return Part::Work;
    }
    HEADINGS.iter().find(|(_, meaning)| meaning.is_in(heading)).map_or(Part::Unmarked, |&(part, _)| part)
}
