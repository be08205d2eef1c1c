//! Lays out columns so that they fit the terminal.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::output::BOLD;
use crate::text::prose;

const GAP: usize = 2;

pub struct Column {
    pub heading: &'static str,
    pub fit: Fit,
}

/// What gives way where the terminal is narrow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Whole,
    CutEnd,
    /// For paths, whose end tells them apart.
    CutStart,
    /// The column goes first.
    Optional,
}

pub type Cell = (String, Style);

pub fn render(columns: &[Column], rows: Vec<Vec<Cell>>) -> String {
    let heading = columns.iter().map(|column| (column.heading.to_owned(), BOLD)).collect();
    let clean = |row: Vec<Cell>| {
        row.into_iter().map(|(text, style)| (prose::printable(&prose::one_line(&text)), style)).collect()
    };
    let rows: Vec<Vec<Cell>> = std::iter::once(heading).chain(rows).map(clean).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..columns.len()).map(widest).collect();
    narrow(columns, &mut widths);
    let mut table = String::new();
    for row in &rows {
        let shown = row.iter().zip(columns).zip(&widths).filter(|(_, width)| **width > 0);
        let mut padding = 0;
        for (((text, style), column), &width) in shown {
            let text = cut(text, width, column.fit);
            if !text.is_empty() {
                table.push_str(&format!("{:padding$}{style}{text}{style:#}", ""));
                padding = 0;
            }
            padding += width + GAP - text.width();
        }
        table.push('\n');
    }
    table
}

fn narrow(columns: &[Column], widths: &mut [usize]) {
    const READABLE: usize = 20;
    const NARROWEST: usize = 4;
    let from_environment: Option<usize> =
        std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let terminal = from_environment
        .or_else(|| terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into()));
    let can_be_cut = |index: &usize| matches!(columns[*index].fit, Fit::CutEnd | Fit::CutStart);
    // In a pipe nothing is cut, but a whole paragraph is no table cell either.
    (0..widths.len())
        .filter(|&index| columns[index].fit == Fit::CutEnd)
        .for_each(|index| widths[index] = widths[index].min(80));
    let Some(available) = terminal else {
        return;
    };
    while widths.iter().filter(|&&width| width > 0).map(|width| width + GAP).sum::<usize>() > available + GAP
    {
        let widest = (0..widths.len()).filter(can_be_cut).max_by_key(|&index| widths[index]);
        let optional =
            (0..widths.len()).rfind(|&index| columns[index].fit == Fit::Optional && widths[index] > 0);
        match (widest, optional) {
            (Some(index), _) if widths[index] > READABLE => widths[index] -= 1,
            (_, Some(index)) => widths[index] = 0,
            (Some(index), None) if widths[index] > NARROWEST => widths[index] -= 1,
            _ => return,
        }
    }
}

pub fn cut(text: &str, width: usize, fit: Fit) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    match fit {
        Fit::CutStart => std::iter::once('…')
            .chain(text.chars().rev().take_while(fits).collect::<Vec<_>>().into_iter().rev())
            .collect(),
        _ => text.chars().take_while(fits).chain(['…']).collect(),
    }
}
