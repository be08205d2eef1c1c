//! Reads a goal, or a page-long plan, into the statements that it makes.

mod goal_type;
mod headings;

pub use goal_type::GoalType;

use serde::Serialize;

use super::statement;
use crate::text::outline::{BlockId, BlockKind, Mark, Outline};
use crate::text::{lexicon, prose, source};
use crate::{Error, ErrorCode, Result};
use headings::Part;

/// Far above any real plan, and small enough that each statement can be searched for.
const LONGEST: usize = 256 << 10;
/// A line such as `Steps:` acts as a heading below all real ones.
const LEAD_IN_LEVEL: u8 = 7;

/// A goal, sorted into the statements that it makes.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Goal {
    /// As the user gave it.
    pub verbatim: String,
    /// The goal in one line.
    pub headline: String,
    /// What is to be done; never empty.
    pub requirements: Vec<String>,
    /// What must hold, without being work of its own.
    pub constraints: Vec<String>,
    /// How its author will judge the result.
    pub acceptance: Vec<String>,
    /// What the work needs from elsewhere.
    pub dependencies: Vec<String>,
    /// Background, which asks for no work.
    pub context: Vec<String>,
    /// What its author leaves open.
    pub questions: Vec<String>,
    /// What is not to be done.
    pub out_of_scope: Vec<String>,
    /// Whether it has code or tables, which only `verbatim` keeps.
    pub has_samples: bool,
}

impl Goal {
    /// A goal is plain text; a plan is Markdown. With both, the goal is the headline.
    pub fn read(goal: Option<&str>, plan: Option<&str>) -> Result<Self> {
        let plan = plan.map(source::without_bom);
        let verbatim =
            goal.into_iter().chain(plan).collect::<Vec<_>>().join("\n\n").trim().replace("\r\n", "\n");
        if verbatim.len() > LONGEST {
            return Err(Error::new(ErrorCode::TooLarge, "the goal is over the limit of 256 KiB"));
        }
        let outline = Outline::parse(plan.unwrap_or_default())?;
        let mut lines = goal.unwrap_or_default().lines().map(sentences_of).filter(|line| !line.is_empty());
        let mut first_line = lines.next().unwrap_or_default().into_iter();
        let headline = first_line.next().or_else(|| headline_of(&outline)).ok_or_else(|| {
            Error::invalid("the goal is empty")
                .hint("Say what to do: planc synth \"Add rate limiting to the API\"")
        })?;

        let mut read = Self { verbatim, headline, ..Self::default() };
        if plan.is_none() {
            read.requirements.push(read.headline.clone());
        }
        read.add_paragraph(first_line, Part::Unmarked, read.requirements.len().checked_sub(1));
        lines.for_each(|line| read.add_paragraph(line, Part::Unmarked, None));
        read.add_plan(&outline);
        read.context.retain(|sentence| *sentence != read.headline);
        if read.requirements.is_empty() {
            read.requirements.push(read.headline.clone());
        }
        Ok(read)
    }

    fn add_plan(&mut self, outline: &Outline<'_>) {
        self.has_samples = outline
            .blocks
            .iter()
            .any(|block| matches!(block.kind, BlockKind::Code { .. } | BlockKind::Table));
        let mut headings: Vec<(u8, Part)> = Vec::new();
        for id in outline.siblings(outline.all()) {
            let mut parts = headings.iter().rev().map(|&(_, part)| part);
            let part = parts.find(|&part| part != Part::Unmarked).unwrap_or(Part::Unmarked);
            let block = &outline.blocks[id];
            let is_lead_in = outline.label(block.span).is_some_and(|(_, value)| value.is_empty());
            match (&block.kind, outline.heading_level(id).or(is_lead_in.then_some(LEAD_IN_LEVEL))) {
                (BlockKind::List, _) => {
                    outline.children(id).for_each(|item| self.add_item(outline, item, part));
                }
                (_, Some(level)) => {
                    let part =
                        if level == 1 { Part::Unmarked } else { headings::part_under(outline.raw(id)) };
                    headings.retain(|&(above, _)| above < level);
                    headings.push((level, part));
                }
                (BlockKind::Paragraph | BlockKind::Quote, _) => {
                    self.add_paragraph(sentences_of(&outline.paragraph_text(id..block.end)), part, None);
                }
                _ => {}
            }
        }
    }

    /// A list item is work, however it is worded, unless its place or its wording says otherwise.
    fn add_item(&mut self, outline: &Outline<'_>, item: BlockId, part: Part) {
        let text = item_text(outline, item);
        let is_done = outline.checkbox(item).is_some_and(|checkbox| checkbox.mark == Mark::Done);
        match self.list_for(&text, part) {
            _ if text.is_empty() || statement::is_a_placeholder(&text) => {}
            _ if is_done => self.context.push(format!("Already done: {text}")),
            Some(list) => list.push(text),
            None => self.requirements.push(text),
        }
    }

    /// `topic` is the requirement that the sentence before belongs to.
    fn add_paragraph(
        &mut self,
        sentences: impl IntoIterator<Item = String>,
        part: Part,
        mut topic: Option<usize>,
    ) {
        for sentence in sentences {
            if let Some(list) = self.list_for(&sentence, part) {
                list.push(sentence);
            } else if let Some(topic) = topic.filter(|_| statement::elaborates(&sentence)) {
                self.requirements[topic].extend([" ", &sentence]);
            } else if statement::asks_for_work(&sentence) {
                topic = Some(self.requirements.len());
                self.requirements.push(sentence);
            } else {
                self.context.push(sentence);
            }
        }
    }

    /// `None` for a statement that may be work.
    fn list_for(&mut self, text: &str, part: Part) -> Option<&mut Vec<String>> {
        Some(match part {
            Part::OutOfScope => &mut self.out_of_scope,
            _ if part == Part::Questions || text.ends_with('?') => &mut self.questions,
            Part::Acceptance => &mut self.acceptance,
            Part::Dependencies => &mut self.dependencies,
            // Background that opens with "No" or "Existing" describes; only an order forbids.
            Part::Context if !lexicon::Prohibition.opens(text) => &mut self.context,
            _ if part == Part::Constraints || statement::is_a_limit(text) => &mut self.constraints,
            _ => return None,
        })
    }
}

/// The title or, where that says nothing, the first sentence.
fn headline_of(plan: &Outline<'_>) -> Option<String> {
    let without_label = |title: String| {
        lexicon::EmptyTitle
            .after(&title)
            .and_then(|it| it.strip_prefix(':'))
            .unwrap_or(&title)
            .trim()
            .to_owned()
    };
    let title = plan.title().map(without_label);
    let says_something =
        |it: &String| !(it.is_empty() || lexicon::EmptyTitle.is(it) || statement::is_a_placeholder(it));
    title.filter(says_something).or_else(|| {
        plan.paragraphs(plan.all()).find_map(|id| sentences_of(&plan.block_text(id)).into_iter().next())
    })
}

/// An item with the items nested in it, as "item: first; second".
fn item_text(outline: &Outline<'_>, item: BlockId) -> String {
    let mut paragraphs = outline.paragraphs(item..outline.blocks[item].end).map(|id| outline.block_text(id));
    let own = paragraphs.next().unwrap_or_default();
    let nested: Vec<String> = paragraphs.map(|text| statement::without_stop(&text).to_owned()).collect();
    if nested.is_empty() { own } else { format!("{}: {}", statement::without_stop(&own), nested.join("; ")) }
}

fn sentences_of(line: &str) -> Vec<String> {
    let line = line.trim().trim_start_matches("- ").trim_start_matches("* ");
    prose::sentences(line)
        .map(|span| prose::one_line(&line[span]))
        .filter(|sentence| sentence.contains(char::is_alphabetic) || !sentence.is_ascii())
        .filter(|sentence| !sentence.is_empty() && !statement::is_a_placeholder(sentence))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(text: &str) -> Goal {
        Goal::read(None, Some(text)).unwrap()
    }

    #[test]
    fn details_stay_with_their_requirement() {
        let goal = Goal::read(Some("Add coupons. They should expire. Document them. Never log one."), None);
        let goal = goal.unwrap();
        assert_eq!(goal.requirements, ["Add coupons. They should expire.", "Document them."]);
        assert_eq!(goal.constraints, ["Never log one."]);
        assert_eq!(
            plan("- Send mail\n  - on order.\n  - on refund").requirements,
            ["Send mail: on order; on refund"]
        );
    }

    #[test]
    fn a_bug_reports_steps_are_not_work() {
        let goal =
            plan("# Empty cart crashes\n## Steps to reproduce\n1. Open it\n## Expected\nA hint shows.");
        assert_eq!(goal.requirements, ["Empty cart crashes"]);
        assert_eq!((goal.context, goal.acceptance), (vec!["Open it".into()], vec!["A hint shows.".into()]));
    }

    #[test]
    fn a_plans_own_placeholders_are_dropped() {
        let goal = plan("# Coupons\n## Risks\n- TBD\n\n[List them]");
        assert!(goal.questions.is_empty(), "{:?}", goal.questions);
    }

    #[test]
    fn a_title_that_says_nothing_is_passed_over() {
        assert_eq!(plan("# Plan\n\nAdd coupons. Soon.").headline, "Add coupons.");
    }
}
