//! Reads the Decision Log.

use jiff::civil::Date;

use super::clause::Clause;
use super::entries::{self, Entry};
use super::fields::{self, Field};
use super::stance::{self, Stance};
use super::{SectionKind, Sections};
use crate::text::{Span, date, outline::Outline, prose};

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
        stance::mentions_blocker(&self.prose)
    }
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for range in sections.ranges(SectionKind::Decisions) {
        let is_shared = sections.is_shared_log(&range);
        let own = entries::read(outline, range)
            .into_iter()
            .filter(|entry| !is_shared || entry.reads_as_decision(outline));
        decisions.extend(own.map(|entry| decision(outline, &entry)));
    }
    decisions
}

fn decision(outline: &Outline<'_>, entry: &Entry) -> Decision {
    let text = outline.prose(entry.span);
    let start = entry.span.start;
    let is_a_field = |(field, label): &(Field, Span)| {
        let follows_its_date = *field == Field::Decision && entry.field() == Some(Field::Date);
        (follows_its_date
            || !(field.opens_an_entry() || matches!(field, Field::Aside | Field::Remedy | Field::Context)))
            && fields::is_set_off(&text, outline.slice(entry.span), *field, label)
    };
    let fields: Vec<(Field, Span)> = fields::find(&text).filter(is_a_field).collect();
    let value = |wanted: Field| {
        let index = fields.iter().position(|(field, _)| *field == wanted)?;
        let end = fields.get(index + 1).map_or(text.len(), |(_, next)| next.start);
        Some(Span::from(start + fields[index].1.end..start + end.max(fields[index].1.end)))
    };
    let rationale = (entry.cell(Field::Rationale).or_else(|| value(Field::Rationale)))
        .map(|span| outline.text(span).trim_matches(['*', '-', ' ']).to_owned())
        .filter(|rationale| rationale.contains(char::is_alphanumeric));
    let labelled_date = (entry.cell(Field::Date).or_else(|| value(Field::Date)))
        .and_then(|span| date::dates(outline.slice(span)).next());
    let stamp = || date::dates(&text).find(|&(at, _)| is_a_stamp(&text, at));
    let date = labelled_date.or_else(stamp).map(|(_, date)| date).or(entry.day);

    let summary_end = fields.iter().map(|(_, label)| start + label.start).find(|&at| at > entry.head.start);
    let labelled_summary = value(Field::Decision).map(|span| fields::between_labels(outline.source, span));
    let summary = labelled_summary.filter(|span| !span.is_empty()).unwrap_or_else(|| {
        entry.summary_span(outline, &[Field::Decision], summary_end.unwrap_or(entry.head.end))
    });
    let statement = outline.prose(summary);
    Decision {
        summary: outline.text(summary),
        rationale,
        date,
        stance: stance::of(prose::from_first_word(&statement).trim_end()),
        span: entry.head,
        prose: text,
    }
}

/// Whether an unlabelled date says when the decision was made, unlike that in "keep it until 2026-06-01".
fn is_a_stamp(text: &str, at: usize) -> bool {
    #[rustfmt::skip]
    const DECIDING: [&str; 8] =
        ["decided", "decision", "agreed", "approved", "confirmed", "recorded", "dated", "made"];
    let clause = Clause::around(text, (at..at).into());
    let is_a_deadline = ["by", "until", "before", "after", "since", "from"].contains(&clause.previous());
    let is_set_off = clause.before.len() <= 1 && clause.previous() != "the"
        || text[..at].trim_end_matches(' ').ends_with('\n');
    let leads_in = clause.previous() == "on" && text[at + 10..].starts_with([':', ',']);
    !is_a_deadline && (is_set_off || leads_in || clause.follows(&DECIDING, 5))
}
