//! Writes a table's rows as a reviewer would write lines: `Step 3 **title** — Verdict: MODIFY`.

use super::lines::{Kind, Line};
use super::notes::has_words;
use super::vocabulary::{FIELDS, HISTORY};
use super::{numbers, words};
use crate::text::outline::{BlockId, Outline};
use crate::text::prose;

pub(super) fn read(outline: &Outline<'_>, table: BlockId, depth: usize) -> Vec<Line> {
    let cells = |row: BlockId| -> Vec<String> {
        let text = |cell| outline.block_text(cell).replace("\\|", "|").replace("<br>", " ");
        // Markdown drops cells past the header's last, so they join that one.
        let mut texts: Vec<String> = outline.children(row).map(text).collect();
        let end = outline.children(row).map(|cell| outline.blocks[cell].span.end).max().unwrap_or(0);
        let excess =
            outline.source.get(end..).and_then(|it| it.lines().next()).filter(|it| end > 0 && has_words(it));
        if let Some((last, excess)) = texts.last_mut().zip(excess) {
            last.push_str(excess);
        }
        texts
    };
    let rows: Vec<Vec<String>> = outline.children(table).map(cells).collect();
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let names: Vec<String> = header.iter().map(|name| prose::lower_words(name, " ")).collect();
    let has_numbers = |at: usize| {
        body.iter()
            .filter_map(|row| row.get(at))
            .any(|it| numbers::named(it).or(numbers::numbered(it)).is_some())
    };
    let is_about_steps = |at: &usize| prose::has_any(&names[*at], &["step", "steps"]);
    let numbered = || (0..names.len()).filter(|&at| has_numbers(at));
    let step = numbered()
        .find(is_about_steps)
        .or_else(|| numbered().find(|&at| at == 0 && words::stem(&names[0]).is_none()));
    let title = (0..names.len())
        .find(|at| Some(*at) != step && (is_about_steps(at) || ["title", "name"].contains(&&*names[*at])));
    let is_past = |at: usize| prose::has_any(&names[at], HISTORY);
    let has_round = |at: usize| prose::has_phrase(&names[at], "round");
    let field =
        (0..names.len()).rfind(|&at| (prose::has_any(&names[at], FIELDS) || has_round(at)) && !is_past(at));

    let sentences = header.iter().filter(|name| prose::words(name).count() > 2);
    let mut lines: Vec<Line> = sentences.map(|text| Line::new(text.clone(), Kind::Remark, depth)).collect();
    for row in body {
        let cell = |at: Option<usize>| row.get(at?).filter(|cell| !cell.is_empty());
        // A mark in a column that is named for a verdict is that verdict.
        let is_marked = |at: &usize| {
            words::stem(&names[*at]).is_some() && row[*at].chars().count() <= 3 && !"-—–".contains(&row[*at])
        };
        let is_label = |at: &usize| words::stem(&prose::lower_words(&row[*at], " ")).is_some();
        let others = || (0..row.len().min(names.len())).filter(|&at| Some(at) != step && Some(at) != title);
        let Some(subject) = cell(step).or(cell(title)) else {
            let named = others().map(|at| {
                if is_marked(&at) { format!("{}: {}", header[at], row[at]) } else { row[at].clone() }
            });
            lines.push(Line::new(
                named.collect::<Vec<_>>().join(if row.len() == 2 { ": " } else { " — " }),
                Kind::Row,
                depth,
            ));
            continue;
        };
        let marked: Vec<usize> = others().filter(is_marked).collect();
        let verdict = field
            .or_else(|| others().filter(|&at| !is_past(at)).find(is_label))
            .filter(|_| marked.is_empty());
        let subject = subject.trim_matches('*');
        let keyword = if subject.starts_with(|it: char| it.is_ascii_digit()) { "Step " } else { "" };
        let name =
            cell(title).filter(|_| cell(step).is_some()).map(|it| format!(" **{}**", it.replace("**", "")));
        // The column's name may say that it is an earlier round's.
        let named =
            |at: usize| format!("{}: {}", if has_round(at) { &header[at] } else { "Verdict" }, row[at]);
        let verdicts = marked.iter().map(|&at| format!("Verdict: {}", header[at])).chain(verdict.map(named));
        let verdicts = verdicts.map(|text| format!(" — {text}"));
        let text = [keyword.to_owned(), subject.to_owned()].into_iter().chain(name).chain(verdicts).collect();
        lines.push(Line::new(text, Kind::Row, depth));
        let remarks =
            others().filter(|at| Some(*at) != verdict && !marked.contains(at) && has_words(&row[*at]));
        let remark = |at: usize| {
            if is_past(at) || is_label(&at) {
                format!("{}: {}", header[at], row[at])
            } else {
                row[at].clone()
            }
        };
        lines.extend(remarks.map(|at| Line::new(remark(at), Kind::Remark, depth)));
    }
    lines
}
