//! Reads the Decision Log.

use jiff::civil::Date;

use super::entries::{self, Entry};
use super::fields::{self, Field};
use super::stance::{self, Stance};
use super::{SectionKind, Sections};
use crate::text::prose::{self, Clause};
use crate::text::{Span, date, lexicon, outline::Outline};

#[derive(Debug)]
pub struct Decision {
    pub summary: String,
    /// The text under a `Rationale:` label.
    pub rationale: Option<String>,
    pub date: Option<Date>,
    pub stance: Option<Stance>,
    pub span: Span,
    /// The whole entry as masked prose.
    pub(super) prose: String,
}

impl Decision {
    /// Whether it speaks of something that holds the work up.
    pub fn mentions_blocker(&self) -> bool {
        lexicon::Hindrance.is_in(&self.prose)
    }
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Vec<Decision> {
    entries::of_log(outline, sections, SectionKind::Decisions)
        .iter()
        .map(|entry| decision(outline, entry))
        .collect()
}

fn decision(outline: &Outline<'_>, entry: &Entry) -> Decision {
    let (text, start) = (outline.prose(entry.span), entry.span.start);
    let is_a_field = |&(field, _): &(Field, Span)| match field {
        Field::Decision => entry.field == Some(Field::Date),
        _ => !matches!(field, Field::Observation | Field::Aside),
    };
    let fields: Vec<(Field, Span)> =
        fields::find(&text, outline.slice(entry.span)).filter(is_a_field).collect();
    let value = |wanted: Field| {
        entry.cell(wanted).or_else(|| {
            let index = fields.iter().position(|(field, _)| *field == wanted)?;
            let (from, to) = (fields[index].1.end, fields.get(index + 1).map_or(text.len(), |it| it.1.start));
            Some(fields::between_labels(outline.source, (start + from..start + to.max(from)).into()))
        })
    };
    let labelled_date = value(Field::Date).and_then(|span| date::dates(outline.slice(span)).next());
    let stamp = || date::dates(&text).find(|&(at, _)| is_a_stamp(&text, at));
    let first_label = fields.iter().map(|(_, label)| start + label.start).find(|&at| at > entry.head.start);
    let summary = value(Field::Decision).filter(|span| !span.is_empty());
    let summary = summary.unwrap_or_else(|| entry.summary(outline, first_label));
    Decision {
        summary: outline.text(summary),
        rationale: value(Field::Rationale)
            .map(|it| outline.text(it))
            .filter(|it| it.contains(char::is_alphanumeric)),
        date: labelled_date.or_else(stamp).map(|(_, date)| date).or(entry.day),
        stance: stance::of(&outline.prose(summary)),
        span: entry.head,
        prose: text,
    }
}

/// Whether an unlabelled date says when the decision was made, unlike that in "keep it until 2026-06-01".
fn is_a_stamp(text: &str, at: usize) -> bool {
    let line = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let before = Clause::around(&text[line..], (at - line..at - line).into()).before;
    let is_set_off = prose::words(before).count() <= 1 + usize::from(lexicon::Decided.is_in(before));
    is_set_off && !lexicon::Article.is_in(before) && !lexicon::Deadline.is_in(before)
}
