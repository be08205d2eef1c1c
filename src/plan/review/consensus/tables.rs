//! Writes a table's rows as a reviewer would write lines: `Step 3 **title** — Verdict: MODIFY`.

use super::line::{Kind, Line};
use super::notes::has_words;
use super::{numbers, words};
use crate::text::outline::{BlockId, Outline};
use crate::text::{lexicon, prose};

pub(super) fn read(outline: &Outline<'_>, table: BlockId, depth: usize) -> Vec<Line> {
    let rows: Vec<Vec<String>> = outline.children(table).map(|row| cells(outline, row)).collect();
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let columns = || 0..header.len();
    let column = |at: usize| body.iter().filter_map(move |row| row.get(at));
    let is_verdict = |cell: &str| words::is_verdict(&prose::lower_words(cell, " "));
    let numbered = || {
        columns().filter(|&at| column(at).any(|it| numbers::named(it).or(numbers::numbered(it)).is_some()))
    };
    let is_about_steps = |at: &usize| lexicon::Step.is_in(&header[*at]);
    let step =
        numbered().find(is_about_steps).or_else(|| numbered().find(|&at| at == 0 && !is_verdict(&header[0])));
    let title =
        columns().find(|at| Some(*at) != step && (is_about_steps(at) || lexicon::TitleKey.is(&header[*at])));
    let is_past = |at: usize| lexicon::Earlier.is_in(&header[at]);
    let has_round = |at: usize| lexicon::Round.is_in(&header[at]);
    let field =
        columns().rfind(|&at| (lexicon::VerdictField.is_in(&header[at]) || has_round(at)) && !is_past(at));
    let verdict = field.or_else(|| columns().find(|&at| !is_past(at) && column(at).any(|it| is_verdict(it))));

    let sentences = header.iter().filter(|name| prose::words(name).count() > 2);
    let mut lines: Vec<Line> = sentences.map(|text| Line::new(text.clone(), Kind::Remark, depth)).collect();
    for row in body {
        let cell = |at: Option<usize>| row.get(at?).filter(|cell| !cell.is_empty());
        // A column's name may give a cell its meaning: an earlier round, or the verdict that a mark stands for.
        let named = |at: usize| match &header[at] {
            name if is_past(at) || has_round(at) || is_verdict(name) => format!("{name}: {}", row[at]),
            _ if Some(at) == verdict && step.or(title).is_some() => format!("Verdict: {}", row[at]),
            _ => row[at].clone(),
        };
        let others = (0..row.len().min(header.len())).filter(|&at| ![step, title].contains(&Some(at)));
        let others = others.filter(|&at| !"-—–".contains(&row[at]));
        let Some(subject) = cell(step).or(cell(title)).map(|it| it.trim_matches('*')) else {
            let text =
                others.map(named).collect::<Vec<_>>().join(if row.len() == 2 { ": " } else { " — " });
            lines.push(Line::new(text, Kind::Row, depth));
            continue;
        };
        let keyword = if subject.starts_with(|it: char| it.is_ascii_digit()) { "Step " } else { "" };
        let mut text = format!("{keyword}{subject}");
        text.extend(cell(step).and(cell(title)).map(|it| format!(" **{}**", it.replace("**", ""))));
        let (verdicts, remarks): (Vec<_>, Vec<_>) = others.partition(|&at| Some(at) == verdict);
        text.extend(verdicts.into_iter().map(|at| format!(" — {}", named(at))));
        lines.push(Line::new(text, Kind::Row, depth));
        lines.extend(remarks.into_iter().map(|at| Line::new(named(at), Kind::Remark, depth)));
    }
    lines
}

fn cells(outline: &Outline<'_>, row: BlockId) -> Vec<String> {
    let text = |cell| outline.block_text(cell).replace("\\|", "|").replace("<br>", " ");
    let mut texts: Vec<String> = outline.children(row).map(text).collect();
    // Markdown drops cells past the header's last, so they join that one.
    let end = outline.children(row).map(|cell| outline.blocks[cell].span.end).max().filter(|&end| end > 0);
    let excess = end.and_then(|end| outline.source.get(end..)?.lines().next()).filter(|it| has_words(it));
    texts.last_mut().into_iter().for_each(|last| last.extend(excess));
    texts
}
