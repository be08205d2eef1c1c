//! Tells which of the nine required sections a heading names.

use std::sync::LazyLock;

use crate::plan::section_kind::SectionKind;
use crate::text::lexicon::{self, Meaning};
use crate::text::prose;

impl SectionKind {
    pub const ALL: [Self; 9] = [
        Self::Purpose,
        Self::Progress,
        Self::Discoveries,
        Self::Decisions,
        Self::Outcomes,
        Self::Context,
        Self::PlanOfWork,
        Self::ConcreteSteps,
        Self::Validation,
    ];

    pub fn heading(self) -> &'static str {
        self.names().0
    }

    /// Whether the section changes as the work goes on.
    pub fn is_living(self) -> bool {
        matches!(self, Self::Progress | Self::Discoveries | Self::Decisions | Self::Outcomes)
    }

    /// Its standard heading, its plain aliases, and the headings that stand in where it has neither.
    fn names(self) -> (&'static str, Meaning, Meaning) {
        match self {
            Self::Purpose => ("Purpose / Big Picture", lexicon::PurposeHeading, lexicon::PurposeStandIn),
            Self::Progress => ("Progress", lexicon::ProgressHeading, lexicon::ProgressStandIn),
            Self::Discoveries => {
                ("Surprises & Discoveries", lexicon::DiscoveriesHeading, lexicon::DiscoveriesStandIn)
            }
            Self::Decisions => ("Decision Log", lexicon::DecisionsHeading, lexicon::DecisionsStandIn),
            Self::Outcomes => {
                ("Outcomes & Retrospective", lexicon::OutcomesHeading, lexicon::OutcomesStandIn)
            }
            Self::Context => ("Context and Orientation", lexicon::ContextHeading, lexicon::ContextStandIn),
            Self::PlanOfWork => ("Plan of Work", lexicon::PlanOfWorkHeading, lexicon::PlanOfWorkStandIn),
            Self::ConcreteSteps => ("Concrete Steps", lexicon::StepsHeading, lexicon::StepsStandIn),
            Self::Validation => {
                ("Validation and Acceptance", lexicon::ValidationHeading, lexicon::ValidationStandIn)
            }
        }
    }

    /// Whether a key is that of the standard heading, give or take a typing error.
    fn is_standard(self, key: &str) -> bool {
        static KEYS: LazyLock<[String; 9]> =
            LazyLock::new(|| SectionKind::ALL.map(|kind| key_of(kind.heading())));
        let standard = &KEYS[self as usize];
        let is_close = standard.len() > 10
            && key.len().abs_diff(standard.len()) <= 1
            && key.get(..2) == standard.get(..2);
        key == standard || is_close && strsim::osa_distance(key, standard) <= 1
    }

    /// `key` is that of a main heading other than the title.
    pub(super) fn has_stand_in(self, key: &str) -> bool {
        self.names().2.is(key)
    }
}

/// How closely a heading names its section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Standard,
    Alias,
    /// One half of a heading such as "Context and definitions".
    Joined,
}

/// The sections that a heading names.
pub(super) fn namings(heading: &str, level: u8) -> impl Iterator<Item = (SectionKind, Naming)> {
    let key = key_of(heading);
    let standard = SectionKind::ALL.into_iter().find(|kind| kind.is_standard(&key));
    let halves = (level == 2 && standard.is_none()).then(|| halves(heading)).flatten();
    SectionKind::ALL.into_iter().filter_map(move |kind| {
        // A title such as "Validation of forms" opens no section.
        let is_alias = |key: &str| {
            kind.names().1.is(key)
                || (kind == SectionKind::Validation && level > 1 && lexicon::ValidationOpening.opens(key))
        };
        let names_it = |key: &str| kind.is_standard(key) || is_alias(key);
        // In "Purpose and outcome" the second half is a hope, and "Sources and decisions" lists sources.
        let is_half = |(first, second): &(String, String)| match kind {
            SectionKind::Outcomes => names_it(first),
            SectionKind::Decisions if !lexicon::DiscoveriesHeading.is(first) => names_it(first),
            _ => names_it(first) || names_it(second),
        };
        match standard {
            Some(standard) => (kind == standard).then_some((kind, Naming::Standard)),
            None if is_alias(&key) => Some((kind, Naming::Alias)),
            None => halves.as_ref().is_some_and(is_half).then_some((kind, Naming::Joined)),
        }
    })
}

/// The keys of the two names that a heading joins. After a colon stands only a gloss.
fn halves(heading: &str) -> Option<(String, String)> {
    let name = heading.split(':').next()?;
    match lexicon::And.find(name) {
        Some(joiner) => Some((key_of(&name[..joiner.start]), key_of(&name[joiner.end..]))),
        None => (name != heading).then(|| (key_of(name), String::new())),
    }
}

/// A heading without case, emphasis, "and", numbering, a trailing parenthesis or a translation after it.
pub(super) fn key_of(heading: &str) -> String {
    let name = heading.split(['(', '（']).find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    let words = prose::words(name).filter(|word| !word.eq_ignore_ascii_case("and") && *word != "amp");
    let words = Vec::from_iter(words.skip_while(|word| word.bytes().all(|it| it.is_ascii_digit())));
    let own = words.iter().position(|word| words[0].is_ascii() && !word.is_ascii());
    words[..own.unwrap_or(words.len())].join(" ").to_lowercase()
}
