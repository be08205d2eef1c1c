//! Reads Outcomes & Retrospective.

use schemars::JsonSchema;
use serde::Serialize;

use super::{SectionKind, Sections, retrospective, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, prose};

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Outcomes {
    pub filled: bool,
    pub summary: Option<String>,
    pub gaps: Vec<String>,
    pub lessons: Vec<String>,
}

#[derive(Clone, Copy)]
enum Topic {
    Gaps,
    Lessons,
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Outcomes {
    let mut outcomes = Outcomes::default();
    for range in sections.ranges(SectionKind::Outcomes) {
        if !outcomes.filled
            && let Some(first) = retrospective::opening(outline, range.clone())
        {
            outcomes.filled = true;
            outcomes.summary = Some(first);
        }
        collect_topics(outline, outline.siblings(range), None, &mut outcomes);
    }
    outcomes
}

fn collect_topics(
    outline: &Outline<'_>,
    blocks: impl Iterator<Item = BlockId>,
    mut of_heading: Option<Topic>,
    outcomes: &mut Outcomes,
) {
    let mut of_lead_in = None;
    for id in blocks {
        let lead_in = of_lead_in.take();
        match outline.blocks[id].kind {
            BlockKind::Heading { .. } => of_heading = topic(&outline.block_prose(id)),
            BlockKind::Paragraph => {
                let text = outline.block_prose(id);
                let span = outline.blocks[id].span;
                let label = outline.label(span).or_else(|| run_in_heading(outline, id));
                let opening = label.and_then(|(name, value)| Some((topic(&name)?, value)));
                let first = opening.as_ref().map(|(topic, value)| (*topic, 0, value.start - span.start));
                let mut fields = inline_fields(&text);
                fields.retain(|&(_, label, _)| first.is_none_or(|(.., value)| label >= value));
                if !fields.is_empty() {
                    fields.splice(..0, first);
                    of_lead_in = outcomes.add_fields(outline, span, &fields);
                    continue;
                }
                match opening {
                    Some((topic, value)) if !value.is_empty() => outcomes.add(topic, outline.text(value)),
                    Some((topic, _)) => of_lead_in = Some(topic),
                    None if text.trim_end().ends_with(':') || is_bare_title(&text) => {
                        of_lead_in = prose::sentences(&text).last().and_then(|last| topic(&text[last]));
                    }
                    None => {
                        if let Some(topic) =
                            lead_in.or(of_heading).filter(|_| !template::is_filler(outline, id))
                        {
                            outcomes.add(topic, outline.block_text(id));
                        } else if text.contains("lesson") {
                            let start = outline.blocks[id].span.start;
                            for span in prose::sentences(&text).filter(|span| states_a_lesson(&text[*span])) {
                                outcomes.add(
                                    Topic::Lessons,
                                    outline.text((start + span.start..start + span.end).into()),
                                );
                            }
                        }
                    }
                }
            }
            BlockKind::List => {
                for item in outline.children(id) {
                    match lead_in.or(of_heading) {
                        Some(topic) => {
                            outcomes.add(topic, outline.paragraph_text(item..outline.blocks[item].end))
                        }
                        None => collect_topics(
                            outline,
                            outline.children(item).collect::<Vec<_>>().into_iter(),
                            None,
                            outcomes,
                        ),
                    }
                }
            }
            _ => {}
        }
    }
}

/// The labels of a few words that open a sentence or a line and name a topic, as in "Shipped. Gaps: ranking."
/// Each has the offsets of the label and of its value.
fn inline_fields(text: &str) -> Vec<(Topic, usize, usize)> {
    const LONGEST_LABEL: usize = 24;
    let field = |(colon, _): (usize, &str)| {
        let mut before = text[..colon].bytes().rev().take(LONGEST_LABEL);
        let length =
            before.position(|byte| b".\n".contains(&byte)).or((colon < LONGEST_LABEL).then_some(colon))?;
        let (lead, name) = text[..colon].split_at(colon - length);
        let name = name.trim();
        let is_wrapped = lead.trim_end().ends_with(|letter: char| letter.is_alphanumeric() || letter == ',');
        let is_plural = prose::opens_with_any(name, &["gaps", "lessons"]);
        let value = colon + 1;
        let is_label = prose::words(name).count() <= 2 && (!is_wrapped || is_plural);
        Some((topic(name).filter(|_| is_label)?, colon - length, value))
    };
    text.match_indices(':').filter_map(field).collect()
}

/// A few words with no full stop, such as "What we learned", head the list below them.
fn is_bare_title(text: &str) -> bool {
    text.len() <= 30 && !text.contains('.') && prose::words(text).count() <= 3 && topic(text).is_some()
}

/// An opening such as `**Lessons.**`, and the text after it.
fn run_in_heading(outline: &Outline<'_>, id: BlockId) -> Option<(String, Span)> {
    let (heading, rest) = outline.raw(id).strip_prefix("**")?.split_once("**")?;
    let end = outline.blocks[id].span.end;
    (heading.ends_with('.') && prose::words(heading).count() <= 4)
        .then(|| (prose::lower_words(heading, " "), (end - rest.trim_start().len()..end).into()))
}

fn states_a_lesson(sentence: &str) -> bool {
    prose::has_any(
        &prose::one_line(sentence),
        &["lesson is", "lesson was", "lesson:", "lessons:", "lesson learned"],
    )
}

fn topic(phrase: &str) -> Option<Topic> {
    const GAPS: [&str; 12] = [
        "gap",
        "gaps",
        "remaining",
        "remains",
        "not done",
        "follow-ups",
        "follow ups",
        "follow up",
        "deferred",
        "left undone",
        "residual risk",
        "residual risks",
    ];
    const LESSONS: [&str; 6] = ["lesson", "lessons", "learned", "learnings", "retro", "retrospective"];
    if prose::opens_with_any(prose::from_first_word(phrase), &["no", "nothing"])
        && !prose::has_any(phrase, &["but", "except"])
    {
        None
    } else if prose::has_any(phrase, &GAPS) {
        Some(Topic::Gaps)
    } else {
        prose::has_any(phrase, &LESSONS).then_some(Topic::Lessons)
    }
}

impl Outcomes {
    /// Returns the topic of a last label with no value, which leads the list below.
    fn add_fields(
        &mut self,
        outline: &Outline<'_>,
        paragraph: Span,
        fields: &[(Topic, usize, usize)],
    ) -> Option<Topic> {
        let ends = fields.iter().skip(1).map(|&(_, label, _)| label).chain([paragraph.iter().len()]);
        let mut lead_in = None;
        for (&(topic, _, start), end) in fields.iter().zip(ends) {
            let written = outline.slice((paragraph.start + start..paragraph.start + end.max(start)).into());
            let value = prose::one_line(written.trim_start_matches(['*', '_']));
            lead_in = value.is_empty().then_some(topic);
            if !value.is_empty() {
                self.add(topic, value);
            }
        }
        lead_in
    }

    fn add(&mut self, topic: Topic, text: String) {
        let opening = prose::from_first_word(&text);
        let is_none = prose::opens_with(opening, "none") && !prose::opens_with(opening, "none of");
        if is_none || (prose::words(opening).count() <= 1 && template::is_blank_value(opening)) {
            return;
        }
        match topic {
            Topic::Gaps => self.gaps.push(text),
            Topic::Lessons => self.lessons.push(text),
        }
    }
}
