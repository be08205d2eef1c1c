//! Takes a shell block apart into its lines, with their comments and folders.

use super::line::Line;
use super::wording;
use crate::text::shell::Script;
use crate::text::{command, path};

/// A longer block is a file's content, not a list of things to run.
const MOST_LINES: usize = 120;

/// A line with what the comments say of it.
pub(super) struct Commented {
    pub line: Line,
    /// The comment above it, in lower case.
    pub heading: String,
    /// The comment beside it, or an expectation below it.
    pub remark: String,
}

/// Nothing for a block that is no list of commands.
pub(super) fn lines(language: &str, content: &str) -> Vec<Commented> {
    let is_a_shell = command::is_shell_language(language) || command::is_powershell(language);
    if !is_a_shell || content.starts_with("#!") || content.lines().count() > MOST_LINES {
        return Vec::new();
    }
    // A block with prompts, or of no stated shell, may also hold output.
    let has_prompts = content.lines().any(|line| line.trim_start().starts_with("$ "));
    let mut found: Vec<Commented> = Vec::new();
    let mut heading = String::new();
    let mut rest = content.lines();
    while let Some(written) = rest.next().map(str::trim) {
        let text = written.trim_start_matches("$ ");
        if let Some(comment) = written.strip_prefix('#') {
            match found.last_mut().filter(|_| wording::is_expectation(comment)) {
                Some(above) => above.remark = comment.to_owned(),
                None => heading = comment.trim().to_ascii_lowercase(),
            }
        } else if text.is_empty() {
            heading.clear();
        } else if text != written || !has_prompts && command::is_one_in_block(language, text) {
            let (line, remark) = whole_command(text, &mut rest);
            found.push(Commented { line, heading: heading.clone(), remark });
        }
    }
    found
}

/// Takes as many more lines as the command needs, and splits off the comment at its end.
fn whole_command(first: &str, rest: &mut std::str::Lines<'_>) -> (Line, String) {
    let mut text = first.to_owned();
    let mut ahead = rest.clone();
    loop {
        if !text.ends_with('\\')
            && let Some(script) = Script::parse(&text)
        {
            *rest = ahead;
            let comment = text.split_off(script.statements.last().map_or(0, |last| last.span.end));
            let comment = comment.split_once('#').map_or("", |(_, comment)| comment);
            return (Line::parsed(text, Some(script)), comment.to_owned());
        }
        // What ends in a placeholder would take the next line for a file's name.
        let Some(next) = ahead.next().filter(|_| !first.ends_with('>')) else {
            return (Line::parsed(first.to_owned(), None), String::new());
        };
        let is_one_line = !text.contains('\n') && (text.ends_with(['\\', '|']) || text.ends_with("&&"));
        text = match is_one_line {
            true => format!("{} {}", text.trim_end_matches('\\').trim_end(), next.trim()),
            false => format!("{text}\n{next}"),
        };
    }
}

/// Gives each line the folder that the `cd` lines above it lead to, and drops those.
///
/// A plan names each folder from where the block starts, and means `cd a && …` for that line alone, unless
/// what follows climbs out of it.
pub(super) fn place_in_folders(lines: &mut Vec<Line>) {
    let (mut top, mut current) = (String::new(), String::new());
    let mut aside = None;
    let mut is_used = false;
    lines.retain_mut(|line| {
        let target = line.opening_cd().map(str::to_owned);
        if target.as_ref().map_or_else(|| line.text.contains(" ../"), |target| target.starts_with("..")) {
            current = aside.take().unwrap_or_else(|| current.clone());
        } else if target.is_some() && is_used {
            current.clone_from(&top);
        }
        let next = target.map(|target| joined(&current, &target));
        is_used = next.is_none() || line.script.as_ref().is_some_and(|script| script.commands.len() > 1);
        line.folder = Some(current.clone()).filter(|folder| !folder.is_empty());
        match next {
            Some(next) if is_used => aside = Some(next),
            Some(next) if next.starts_with(['/', '~']) && top.is_empty() => {
                (top, current) = (next.clone(), next)
            }
            Some(next) => current = next,
            None => {}
        }
        is_used
    });
}

fn joined(folder: &str, step: &str) -> String {
    if step.starts_with(['/', '~']) {
        return step.to_owned();
    }
    step.split('/').filter(|part| !matches!(*part, "" | ".")).fold(folder.to_owned(), |folder, part| {
        match part {
            ".." | "-" if !folder.is_empty() && !folder.ends_with("..") => path::parent(&folder).to_owned(),
            _ => path::join(&folder, part),
        }
    })
}
