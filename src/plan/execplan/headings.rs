//! Tells which of the nine required sections a heading names.

use serde::Deserialize;

use crate::text::prose;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    Purpose,
    Progress,
    Discoveries,
    Decisions,
    Outcomes,
    Context,
    PlanOfWork,
    ConcreteSteps,
    Validation,
}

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
        match self {
            Self::Purpose => "Purpose / Big Picture",
            Self::Progress => "Progress",
            Self::Discoveries => "Surprises & Discoveries",
            Self::Decisions => "Decision Log",
            Self::Outcomes => "Outcomes & Retrospective",
            Self::Context => "Context and Orientation",
            Self::PlanOfWork => "Plan of Work",
            Self::ConcreteSteps => "Concrete Steps",
            Self::Validation => "Validation and Acceptance",
        }
    }

    /// Whether the section changes as the work goes on.
    pub fn is_living(self) -> bool {
        matches!(self, Self::Progress | Self::Discoveries | Self::Decisions | Self::Outcomes)
    }

    /// Words that make a heading this section's, whatever follows them.
    pub(super) fn openings(self) -> &'static [&'static str] {
        match self {
            Self::Discoveries => &["surprises"],
            Self::Outcomes => &["outcomes retrospective"],
            Self::Validation => &["validation", "verification", "acceptance", "testing"],
            _ => &[],
        }
    }

    /// Whether a heading is a usual Chinese name of this section, alone or joined to another by "and".
    fn is_named_in_chinese(self, key: &str) -> bool {
        let names: &[&str] = match self {
            Self::Purpose => &["目的", "目标"],
            Self::Progress => &["进度", "进展"],
            Self::Discoveries => &["意外", "发现"],
            Self::Decisions => &["决策日志", "决策记录"],
            Self::Outcomes => &["结果", "成果", "复盘"],
            Self::Context => &["上下文", "背景"],
            Self::PlanOfWork => &["工作计划", "里程碑"],
            Self::ConcreteSteps => &["具体步骤"],
            Self::Validation => &["验证", "验收"],
        };
        key.split(['与', '和']).next().is_some_and(|first| names.contains(&first))
    }

    /// In "Purpose and outcome" the second half is a hope, and "Sources and decisions" lists sources.
    fn is_named_by_half(self, position: usize, halves: &[String]) -> bool {
        let half = halves[position].as_str();
        let may_be_second = match self {
            Self::Outcomes => false,
            Self::Decisions => {
                half.ends_with("log") || Self::Discoveries.keys().contains(&halves[0].as_str())
            }
            _ => true,
        };
        (position == 0 || may_be_second) && (self.keys().contains(&half) || self.openings().contains(&half))
    }

    /// Whether a heading is the standard one, give or take a typing error.
    fn is_standard(self, key: &str) -> bool {
        let standard = self.keys()[0];
        let may_be_mistyped = standard.len() > 10
            && key.len().abs_diff(standard.len()) <= 1
            && key.as_bytes()[..2] == standard.as_bytes()[..2];
        key == standard || (may_be_mistyped && strsim::osa_distance(key, standard) <= 1)
    }

    /// Headings as [`heading_key`] spells them, the standard one first.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Purpose => {
                &["purpose big picture", "purpose", "big picture", "goal", "goals", "objective", "objectives"]
            }
            Self::Progress => &[
                "progress",
                "progress log",
                "progress checklist",
                "progress ledger",
                "progress tracker",
                "progress tracking",
                "implementation progress",
            ],
            Self::Discoveries => &["surprises discoveries", "discoveries", "surprises", "discovery log"],
            Self::Decisions => &["decision log", "decisions", "decisions log", "key decisions"],
            Self::Outcomes => &[
                "outcomes retrospective",
                "outcome retrospective",
                "outcomes",
                "outcome",
                "retrospective",
                "final outcome",
                "completion summary",
                "closeout",
                "final closure",
            ],
            Self::Context => &[
                "context orientation",
                "context",
                "orientation",
                "existing context",
                "relevant context",
                "context references",
                "background",
                "current state",
                "repository orientation",
            ],
            Self::PlanOfWork => &[
                "plan of work",
                "work plan",
                "implementation plan",
                "execution plan",
                "milestones",
                "implementation milestones",
                "implementation phases",
                "implementation units",
                "phases",
            ],
            Self::ConcreteSteps => {
                &["concrete steps", "steps", "implementation steps", "implementation tasks"]
            }
            Self::Validation => &["validation acceptance", "test plan", "final validation"],
        }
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

pub(super) struct Heading {
    pub key: String,
    halves: Vec<String>,
    level: u8,
}

impl Heading {
    pub fn new(text: &str, level: u8) -> Self {
        Self { key: heading_key(text), halves: if level == 2 { halves(text) } else { Vec::new() }, level }
    }

    pub fn namings(&self) -> impl Iterator<Item = (SectionKind, Naming)> {
        let english = without_translation(&self.key);
        SectionKind::ALL.into_iter().filter_map(move |kind| {
            let naming = if kind.is_standard(english) {
                Naming::Standard
            } else if kind.keys().contains(&english)
                || (english.is_empty() && kind.is_named_in_chinese(&self.key))
                // A title such as "Validation of forms" opens no section.
                || (self.level > 1 && prose::opens_with_any(english, kind.openings()))
            {
                Naming::Alias
            } else if (0..self.halves.len()).any(|at| kind.is_named_by_half(at, &self.halves)) {
                Naming::Joined
            } else {
                return None;
            };
            Some((kind, naming))
        })
    }
}

/// The keys of the two names that a heading joins, or none.
fn halves(heading: &str) -> Vec<String> {
    // After a colon stands a milestone's own title, or a gloss.
    let (name, is_glossed) = heading.split_once(':').map_or((heading, false), |(name, _)| (name, true));
    match [" and ", " And ", " & ", " / "].iter().find_map(|joiner| name.split_once(joiner)) {
        Some((first, second)) => vec![heading_key(first), heading_key(second)],
        None if is_glossed => vec![heading_key(name)],
        None => Vec::new(),
    }
}

/// The words of a two-language heading that stand before those in another script.
pub(super) fn without_translation(key: &str) -> &str {
    key.find(|letter: char| !letter.is_ascii()).map_or(key, |at| key[..at].trim_end())
}

/// A heading without case, emphasis, "and", numbering or a trailing parenthesis.
pub(super) fn heading_key(heading: &str) -> String {
    let name = heading.split(['(', '（']).find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    let words = prose::words(name).skip_while(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    Vec::from_iter(words.filter(|word| !word.eq_ignore_ascii_case("and") && *word != "amp"))
        .join(" ")
        .to_lowercase()
}
