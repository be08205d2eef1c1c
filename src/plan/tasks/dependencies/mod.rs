//! Reads what each unit says that it depends on, and finds those units.

mod cycle;

use std::ops::Range;

use foldhash::HashMap;

use super::heading::{self, Kind};
use super::{Fault, Section, Unit, sections};
use crate::plan::order;
use crate::text::outline::Outline;
use crate::text::{Span, lexicon};

#[derive(Debug, Clone)]
pub struct Dependency {
    /// The units that must be done first.
    pub units: Range<usize>,
    pub span: Span,
}

/// One name in a list of dependencies.
struct Reference<'t> {
    name: &'t str,
    is_phase: bool,
    /// Ends a range that the reference before it starts.
    ends_range: bool,
    span: Span,
}

pub(super) fn resolve(outline: &Outline<'_>, sections: &[Section], units: &mut [Unit]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut names = None;
    let mut points_forward = false;
    for index in 0..units.len() {
        let references = references(outline, &units[index]);
        let mut dependencies: Vec<Dependency> = Vec::new();
        for reference in references {
            let names = names.get_or_insert_with(|| Names::new(sections, units));
            let Some(found) = names.find(&reference, index, units) else {
                let (unit, name) = (units[index].id.clone(), reference.name.to_owned());
                let is_fault = names.could_hold(&reference);
                faults.extend(is_fault.then_some(Fault::Unknown { unit, name, span: reference.span }));
                continue;
            };
            // Naming one's own phase or parent says where the unit stands, not what it waits for.
            if found.contains(&index) && (reference.is_phase || found.start != index) {
                continue;
            }
            points_forward |= found.end > index;
            match dependencies
                .last_mut()
                .filter(|last| reference.ends_range && last.units.start <= found.start)
            {
                Some(last) => {
                    *last = Dependency {
                        units: last.units.start..found.end,
                        span: (last.span.start..reference.span.end).into(),
                    }
                }
                None => dependencies.push(Dependency { units: found, span: reference.span }),
            }
        }
        units[index].dependencies = dependencies;
    }
    faults.extend(points_forward.then(|| cycle_fault(units, |_| true)).flatten());
    faults
}

/// Only the units that `counts` accepts can be part of the cycle.
pub(super) fn cycle_fault(units: &[Unit], counts: impl Fn(usize) -> bool) -> Option<Fault> {
    let stated = |index: usize| {
        std::iter::successors(Some(index), |&at| units[at].parent).flat_map(|at| &units[at].dependencies)
    };
    let needs = |index: usize| {
        let nested = index + 1..units[index].end;
        stated(index)
            .map(|dependency| dependency.units.clone())
            .chain([nested])
            .filter(|_| counts(index))
            .collect()
    };
    let cycle = cycle::find(units.len(), needs)?;
    let span = cycle.iter().find_map(|&index| stated(index).next())?.span;
    Some(Fault::Cycle { description: order::describe_cycle(&cycle, |index| &units[index].id), span })
}

struct Names {
    /// Every unit with a label, in order.
    by_label: HashMap<String, Vec<usize>>,
    /// The units under each numbered heading, by whether it is a phase.
    by_heading: HashMap<(bool, String), Range<usize>>,
    has_phases: bool,
    has_dotted_labels: bool,
    /// Its units are headings, and none has an id such as `T001`.
    rules_out_codes: bool,
}

impl Names {
    fn new(sections: &[Section], units: &[Unit]) -> Self {
        let mut names = Self {
            by_label: HashMap::default(),
            by_heading: HashMap::default(),
            has_phases: sections.iter().any(|section| section.heading.kind == Kind::Phase),
            rules_out_codes: units
                .iter()
                .all(|unit| unit.item.is_none() && !unit.label.as_deref().is_some_and(is_code)),
            has_dotted_labels: units.iter().flat_map(|unit| &unit.label).any(|label| label.contains('.')),
        };
        for (index, unit) in units.iter().enumerate() {
            names.by_label.entry(key(unit.label.as_ref().unwrap_or(&unit.id))).or_default().push(index);
            for heading in sections::lineage(sections, unit.section).map(|above| &sections[above].heading) {
                if let Some(number) = &heading.number {
                    names
                        .by_heading
                        .entry((heading.kind == Kind::Phase, key(number)))
                        .or_insert(index..index)
                        .end = index + 1;
                }
            }
        }
        // A numbered heading without boxes exists, and leaves nothing to wait for.
        for heading in sections.iter().map(|section| &section.heading) {
            if let Some(number) = &heading.number {
                names.by_heading.entry((heading.kind == Kind::Phase, key(number))).or_insert(0..0);
            }
        }
        names
    }

    /// A name in a numbering that the plan does not use for its tasks points to something else.
    fn could_hold(&self, reference: &Reference<'_>) -> bool {
        if reference.is_phase {
            self.has_phases
        } else if is_code(reference.name) {
            !self.rules_out_codes
        } else {
            self.has_dotted_labels || !reference.name.contains('.')
        }
    }

    /// Of units that share a label, the nearest one before `from` is meant.
    fn find(&self, reference: &Reference<'_>, from: usize, units: &[Unit]) -> Option<Range<usize>> {
        let name = key(reference.name);
        let namesakes = self
            .by_label
            .get(&name)
            .or_else(|| self.by_label.get(&format!("t{name}")))
            .filter(|_| !reference.is_phase);
        let unit = namesakes.map(|all| all[all.partition_point(|&index| index < from).saturating_sub(1)]);
        unit.map(|index| index..units[index].end)
            .or_else(|| self.by_heading.get(&(reference.is_phase, name)).cloned())
    }
}

fn is_code(name: &str) -> bool {
    heading::split_code(name).is_some()
}

/// `T005` and `t5` are the same name.
fn key(label: &str) -> String {
    let (prefix, number) = label.split_at(label.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
    format!("{prefix}{}", number.trim_start_matches('0')).to_ascii_lowercase()
}

fn references<'t>(outline: &Outline<'t>, unit: &Unit) -> Vec<Reference<'t>> {
    let mut found = Vec::new();
    let is_text =
        |&id: &usize| outline.heading_level(id).is_some() || outline.paragraphs(id..id + 1).next().is_some();
    for id in unit.scope.iter().cloned().flatten().filter(is_text) {
        let raw = outline.raw(id);
        if !lexicon::DependsOn.is_in(raw) {
            continue;
        }
        let text = outline.block_prose(id);
        let start = outline.blocks[id].span.start;
        for Span { start: at, end: list } in lexicon::DependsOn.find_all(&text) {
            let before = text[..at].trim_end_matches(|it: char| it != '\n' && is_padding(it));
            let is_field = text[list..].trim_start_matches(is_padding).starts_with([':', '：']);
            let is_bracketed = before.ends_with(['(', '[', '（', '［', '【']);
            let is_aside =
                before.is_empty() || before.ends_with(['\n', ';', ',', '.', '—', '-', '；', '，', '。']);
            let has_subject = lexicon::ThisTask.ends(before);
            if (is_bracketed || is_aside || has_subject)
                && (is_field || text[at..list].contains(char::is_whitespace))
            {
                found.extend(read_list(raw, list, is_field || is_bracketed).into_iter().map(|reference| {
                    Reference {
                        span: (start + reference.span.start..start + reference.span.end).into(),
                        ..reference
                    }
                }));
            }
        }
    }
    found
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '_'
}

/// Reads names for as long as the text is a list of them. A bare number counts only where `is_marked`
/// says that a list is to be expected, and only when no other word follows it.
fn read_list(text: &str, start: usize, is_marked: bool) -> Vec<Reference<'_>> {
    let mut list = Vec::new();
    let mut rest =
        text[start..].trim_start_matches(|it: char| it != '\n' && is_padding(it) || "*:：".contains(it));
    let (mut keyword, mut ends_range) = (None, false);
    loop {
        rest = rest.trim_start().trim_start_matches(['`', '#', '*', '[']);
        if let Some(after) = lexicon::TasksOrPhases.after(rest).filter(|after| !after.starts_with('-')) {
            (keyword, rest) = (Some(lexicon::Phases.opens(rest)), after.trim_start());
        }
        let token = rest
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.')
            .next()
            .unwrap_or_default();
        let code = heading::split_code(rest).map(|(code, _)| code);
        let (is_code, name) = (code.is_some(), code.unwrap_or(token.trim_end_matches('.')));
        let after = rest[name.len()..].trim_start_matches(['`', '*', ']']);
        let next = after.trim_start_matches([' ', '\u{a0}', '\u{202f}', '\u{3000}']);
        let range_end = lexicon::Through.after(next).or(next.strip_prefix(".."));
        let joint = range_end.or(lexicon::And.after(next)).or(next.strip_prefix([',', '，', '、']));
        let is_number = heading::split_number(name).is_some()
            && (keyword.is_some()
                || ((is_marked || name.contains('.'))
                    && (joint.is_some() || !next.starts_with(char::is_alphanumeric))));
        if !is_code && !is_number {
            return list;
        }
        let offset = text.len() - rest.len();
        list.push(Reference {
            name,
            is_phase: keyword == Some(true) && !is_code,
            ends_range,
            span: (offset..offset + name.len()).into(),
        });
        let Some(joint) = joint else {
            return list;
        };
        ends_range = range_end.is_some();
        rest = lexicon::And.after(joint.trim_start()).unwrap_or(joint);
    }
}
