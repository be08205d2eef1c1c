//! Writes a table's rows as a reviewer would write lines: `Step 3 **title** — Verdict: MODIFY`.

use super::lines::{Kind, Line};
use super::notes::has_words;
use super::{numbers, words};
use crate::text::outline::{BlockId, Outline};
use crate::text::{lexicon, prose};

pub(super) fn read(outline: &Outline<'_>, table: BlockId, rank: usize, kind: Kind) -> Vec<Line> {
    let rows: Vec<Vec<String>> = outline.children(table).map(|row| cells(outline, row)).collect();
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let has = |at: usize, wanted: &dyn Fn(&str) -> bool| body.iter().any(|row| wanted(&row[at]));
    let is_verdict = |cell: &str| words::is_verdict(&prose::lower_words(cell, " "));
    let is_numbered = |&at: &usize| has(at, &|it| numbers::named(it).or(numbers::numbered(it)).is_some());
    let about_steps = || (0..header.len()).filter(|&at| lexicon::Step.is_in(&header[at]));
    let step = about_steps().chain((!is_verdict(&header[0])).then_some(0)).find(is_numbered);
    let titles = (0..header.len()).filter(|&at| lexicon::TitleKey.is(&header[at]));
    let title = about_steps().chain(titles).find(|&at| Some(at) != step);
    let current = || (0..header.len()).filter(|&at| !lexicon::Earlier.is_in(&header[at]));
    let is_a_field =
        |&at: &usize| lexicon::VerdictField.is_in(&header[at]) || lexicon::Round.is_in(&header[at]);
    let verdict = current().rfind(is_a_field).or_else(|| current().find(|&at| has(at, &is_verdict)));

    // A column's name may give a cell its meaning: an earlier round, or the verdict that a mark stands for.
    let named = |(cell, name): (&String, &String)| {
        let is_telling = lexicon::Earlier.is_in(name) || lexicon::Round.is_in(name) || is_verdict(name);
        if is_telling { format!("{name}: {cell}") } else { cell.clone() }
    };
    let sentences = header.iter().filter(|name| prose::words(name).count() > 2);
    let mut lines = Vec::from_iter(sentences.map(|text| Line::new(text.clone(), rank, Kind::Remark)));
    for row in body {
        let cell = |at: Option<usize>| Some(row[at?].trim_matches('*')).filter(|it| has_words(it));
        let keyword = cell(step).filter(|it| numbers::numbered(it).is_some()).map(|_| "Step ");
        let mut text = String::from_iter(keyword.into_iter().chain(cell(step)));
        text.extend(cell(title).map(|it| format!(" **{}**", it.replace("**", ""))));
        text.extend(verdict.map(|at| format!(" — Verdict: {}", named((&row[at], &header[at])))));
        lines.push(Line::new(text, rank, kind));
        let others = (0..header.len()).filter(|&at| ![step, title, verdict].contains(&Some(at)));
        let remarks = others.filter(|&at| !"-—–".contains(&row[at])).map(|at| named((&row[at], &header[at])));
        lines.extend(remarks.map(|text| Line::new(text, rank + 1, Kind::Remark)));
    }
    lines
}

/// As many as the header has. Markdown drops any further ones, so they join the last.
fn cells(outline: &Outline<'_>, row: BlockId) -> Vec<String> {
    let text = |cell| outline.block_text(cell).replace("\\|", "|").replace("<br>", " ");
    let mut texts: Vec<String> = outline.children(row).map(text).collect();
    let end = outline.children(row).map(|cell| outline.blocks[cell].span.end).max().filter(|&end| end > 0);
    let excess = end.and_then(|end| outline.source.get(end..)?.lines().next()).filter(|it| has_words(it));
    texts.last_mut().into_iter().for_each(|last| last.extend(excess));
    texts
}
