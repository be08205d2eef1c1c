//! Reads the deprecated Markdown form of an edit plan.

use std::ops::Range;

use super::Problem;
use super::Task;
use super::assemble::{Draft, Fields, TYPES};
use crate::text::lexicon;
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, command, path, prose};
use crate::{Error, ErrorCode};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Label {
    File,
    Type,
    Before,
    After,
    Change,
    Acceptance,
    Dependencies,
    Other,
}

/// A label, and what follows it up to the next.
struct Field {
    label: Label,
    line: Span,
    value: Span,
    blocks: Vec<BlockId>,
}

/// Whether a Markdown file is an edit plan rather than a checklist.
pub fn has_edit_tasks(outline: &Outline<'_>) -> bool {
    tasks(outline).any(|(_, blocks)| {
        fields(outline, blocks)
            .iter()
            .any(|field| field.label == Label::After && block(outline, field).is_some())
    })
}

pub(super) fn read(text: &str, draft: &mut Draft) {
    let outline = match Outline::parse(text) {
        Ok(outline) => outline,
        Err(error) => return draft.fail(Span::default(), error),
    };
    let notice = "Markdown edit plans are deprecated; `planc compile --to-toml` converts this one";
    draft.warnings.push(Problem { error: Error::new(ErrorCode::Deprecated, notice), span: Span::default() });
    draft.title = outline.title();
    let (mut between_tasks, mut start) = (Vec::new(), 0);
    for (mut task, blocks) in tasks(&outline) {
        between_tasks.push(std::mem::replace(&mut start, blocks.end)..blocks.start);
        read_task(&outline, &fields(&outline, blocks), &mut task, draft);
        draft.tasks.push(task);
    }
    between_tasks.push(start..outline.blocks.len());
    let mut strays = between_tasks.into_iter().flat_map(|blocks| fields(&outline, blocks));
    let stray = strays.find(|field| field.label == Label::After && block(&outline, field).is_some());
    if let Some(stray) = stray {
        let error = Error::invalid("this After is under no heading such as `TASK-1: …`");
        draft.fail(stray.line, error.hint("Give it such a heading, or another label if it is no change."));
    }
    if draft.tasks.is_empty() && outline.all().any(|id| outline.checkbox(id).is_some()) {
        let error =
            Error::invalid("this is a checklist, not an edit plan: it has no heading such as `TASK-1: …`");
        draft.fail(Span::default(), error.hint("Use `planc run` or `planc spec` for it."));
    }
}

fn tasks<'o>(outline: &'o Outline<'_>) -> impl Iterator<Item = (Task, Range<BlockId>)> + 'o {
    let heading = |(id, level): (BlockId, u8)| {
        let text = outline.block_text(id);
        let (name, description) =
            split_id(text.trim_start_matches(['*', '`'])).filter(|_| (2..=4).contains(&level))?;
        let task = Task {
            id: name.to_owned(),
            description: description.to_owned(),
            span: outline.blocks[id].span,
            ..Task::default()
        };
        Some((id, task))
    };
    let mut headings = outline.headings().filter_map(heading).peekable();
    std::iter::from_fn(move || {
        let (id, task) = headings.next()?;
        let section = outline.section(id);
        Some((task, section.start..headings.peek().map_or(section.end, |(next, _)| section.end.min(*next))))
    })
}

/// Splits `TASK-1: description`.
fn split_id(heading: &str) -> Option<(&str, &str)> {
    let end = heading
        .find(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter))
        .unwrap_or(heading.len());
    let (id, rest) = heading.split_at(end);
    let (prefix, number) = id.rsplit_once('-')?;
    let rest = rest.trim_start_matches(['*', '`', ' ']);
    let is_usual = ["task", "issue", "fix"].contains(&prefix.to_lowercase().as_str());
    let is_id = prefix.starts_with(char::is_alphabetic)
        && number.contains(|digit: char| digit.is_ascii_digit())
        && (is_usual || rest.starts_with(':'));
    is_id.then(|| (id.trim_end_matches('.'), rest.trim_start_matches([':', '—', '–', '-', ' '])))
}

fn fields(outline: &Outline<'_>, blocks: Range<BlockId>) -> Vec<Field> {
    let mut fields = vec![Field {
        label: Label::Other,
        line: Span::default(),
        value: Span::default(),
        blocks: Vec::new(),
    }];
    for id in blocks {
        let is_text = matches!(outline.blocks[id].kind, BlockKind::Paragraph | BlockKind::Heading { .. });
        let count = fields.len();
        for line in outline.lines(id).take_while(|_| is_text) {
            match (label(outline, id, line), fields.len() > count) {
                (Some((label, value)), _) => fields.push(Field { label, line, value, blocks: Vec::new() }),
                (None, true) => fields.last_mut().into_iter().for_each(|field| field.value.end = line.end),
                (None, false) => {}
            }
        }
        if fields.len() == count {
            fields[count - 1].blocks.push(id);
        }
    }
    fields
}

/// Only a label's first word counts: `**Before** (lines 4–8):` and `**Change 1 — title**` are labels.
/// Before and After may also follow a dash, as in `**Edit A — Before:**`.
fn label(outline: &Outline<'_>, id: BlockId, line: Span) -> Option<(Label, Span)> {
    let text = outline.slice(line);
    let plain = outline.label(line);
    let is_marked = text.starts_with("**") || outline.heading_level(id).is_some();
    if !is_marked && plain.as_ref().is_none_or(|(name, _)| name.contains(' ')) {
        return None;
    }
    let mut words = prose::words(text).map(str::to_lowercase);
    let name = text.trim_start_matches('*').split(['*', ':']).next().unwrap_or_default();
    let side = name.rsplit_once(['—', '–']).or_else(|| name.rsplit_once(" - "));
    let side = side.map(|(_, side)| side.trim().to_lowercase());
    let side = side.filter(|side| text.starts_with("**") && ["before", "after"].contains(&side.as_str()));
    let label = match side.or_else(|| words.next())?.as_str() {
        "file" | "files" => Label::File,
        "type" => Label::Type,
        "before" => Label::Before,
        "after" => Label::After,
        "change"
            if words
                .next()
                .is_some_and(|number| number.starts_with(|digit: char| digit.is_ascii_digit())) =>
        {
            Label::Change
        }
        "acceptance" | "verification" | "verify" => Label::Acceptance,
        "depends" | "dependencies" => Label::Dependencies,
        _ if is_marked => Label::Other,
        _ => return None,
    };
    Some((label, plain.map_or((line.end..line.end).into(), |(_, value)| value)))
}

fn read_task(outline: &Outline<'_>, fields: &[Field], task: &mut Task, draft: &mut Draft) {
    let mut types = fields
        .iter()
        .take_while(|field| field.label != Label::Change)
        .filter(|field| field.label == Label::Type);
    task.declared_type = types.next().and_then(|field| declared_type(outline, field));
    let (mut task_file, mut file, mut is_in_group) = (None, None, false);
    let mut declared = task.declared_type.clone();
    let mut before: Option<(&Field, String)> = None;
    let mut unlabelled_code = None;
    let end =
        Field { label: Label::Change, line: Span::default(), value: Span::default(), blocks: Vec::new() };
    for field in fields.iter().chain([&end]) {
        let change = |before, after| Fields {
            file: file.clone(),
            before,
            after,
            declared_type: declared.clone(),
            ..Fields::default()
        };
        if let Some((opening, text)) =
            before.take_if(|_| matches!(field.label, Label::Before | Label::Change | Label::File))
        {
            match declared.as_deref() {
                Some("delete" | "manual") => draft.add_change(task, change(Some(text), None), opening.line),
                _ => draft.fail(
                    opening.line,
                    Error::invalid(format!("{}: this Before has no After", task.id))
                        .hint("Add an After block; an empty one removes the text."),
                ),
            }
        }
        match field.label {
            Label::Before => before = Some((field, block(outline, field).unwrap_or_default())),
            Label::After => {
                let (opening, text) =
                    before.take().map_or((field, None), |(opening, text)| (opening, Some(text)));
                match (
                    block(outline, field)
                        .or_else(|| says_all_is_removed(outline.slice(field.line)).then(String::new)),
                    unlabelled_code.take().filter(|_| text.is_none()),
                ) {
                    (Some(after), None) => draft.add_change(task, change(text, Some(after)), opening.line),
                    (None, _) => draft.fail(
                        field.line,
                        Error::invalid(format!("{}: no code block follows this After", task.id)),
                    ),
                    (_, Some(span)) => draft.fail(
                        span,
                        Error::invalid(format!(
                            "{}: this code has no label, and the After below has no Before",
                            task.id
                        ))
                        .hint("Label it **Before:**."),
                    ),
                }
            }
            Label::File => {
                file = named_file(outline, field, &task.id, draft);
                task_file = if is_in_group { task_file } else { file.clone() };
            }
            Label::Change => {
                (file, declared, is_in_group, unlabelled_code) =
                    (task_file.clone(), task.declared_type.clone(), true, None)
            }
            Label::Type => declared = declared_type(outline, field),
            Label::Acceptance => task.acceptance.extend(commands(outline, field)),
            Label::Dependencies => {
                let ids = outline.slice(field.value).split([',', ' ', '`']).filter_map(split_id);
                draft
                    .dependencies
                    .extend(ids.map(|(id, _)| [(task.id.clone(), task.span), (id.to_owned(), field.line)]));
            }
            Label::Other => {}
        }
        if matches!(field.label, Label::Before | Label::After) {
            if let Some(span) = second_block(outline, field) {
                let error =
                    Error::invalid(format!("{}: this is a second code block under one label", task.id));
                draft.fail(
                    span,
                    error.hint("Give it its own **Change N:**, or a **Note:** if it is no change."),
                );
            }
        } else if field.label != Label::Acceptance {
            let code = field.blocks.iter().find(|&&id| outline.code_block(id).is_some());
            unlabelled_code = code.map(|&id| outline.blocks[id].span).or(unlabelled_code);
        }
    }
}

/// "(delete entirely)" stands for an empty block; "remove the second argument" does not.
fn says_all_is_removed(line: &str) -> bool {
    let clauses = line.split(['(', ')', '—', ';', '.']).flat_map(|part| part.split("--"));
    let mut clauses = clauses.map(|clause| clause.to_lowercase().replacen("after", "", 1));
    let clause = clauses.find(|clause| prose::words(clause).next().is_some()).unwrap_or_default();
    let count = prose::words(&clause).count();
    let is_whole =
        count == 1 || (count <= 3 && lexicon::TheText.is_in(&clause)) || lexicon::WholeText.is_in(&clause);
    is_whole && !clause.contains('`') && lexicon::TextRemoved.is_in(&clause)
}

/// More code in the language of a label's block is a part of the change that would be left out.
fn second_block(outline: &Outline<'_>, field: &Field) -> Option<Span> {
    let mut fences = field.blocks.iter().filter_map(|&id| Some((id, outline.code_block(id)?.0)));
    let (_, language) = fences.next()?;
    fences.find(|(_, other)| *other == language).map(|(id, _)| outline.blocks[id].span)
}

fn declared_type(outline: &Outline<'_>, field: &Field) -> Option<String> {
    prose::words(outline.slice(field.value))
        .next()
        .map(str::to_lowercase)
        .filter(|name| TYPES.contains(&name.as_str()))
}

/// The fence after a label, or the code that is the label's whole value.
fn block(outline: &Outline<'_>, field: &Field) -> Option<String> {
    let fence = field
        .blocks
        .iter()
        .find_map(|&id| outline.code_block(id))
        .map(|(_, code)| code.replace("\r\n", "\n"));
    let value = outline.slice(field.value);
    let inline = || {
        outline
            .code_spans(field.value)
            .next()
            .map(|code| outline.slice(code))
            .filter(|code| value.trim_matches(['`', ' ']) == *code)
    };
    fence.or_else(|| inline().map(str::to_owned))
}

fn named_file(outline: &Outline<'_>, field: &Field, id: &str, draft: &mut Draft) -> Option<String> {
    let mut codes = outline.code_spans(field.value).map(|code| outline.slice(code));
    let first = codes.next().or_else(|| outline.slice(field.value).split_whitespace().next())?;
    if let Some(second) = codes.find_map(path::as_path) {
        let error = Error::invalid(format!("{id}: this File field names two paths, {first} and {second}"));
        draft.fail(field.line, error.hint("Give each its own **Change N:** group with one **File:**."));
    }
    Some(
        first
            .split_once(':')
            .filter(|(_, lines)| lines.starts_with(|digit: char| digit.is_ascii_digit()))
            .map_or(first, |(file, _)| file)
            .to_owned(),
    )
}

/// Code that stands alone on a line is a command; within a sentence, only code that looks like one.
fn commands(outline: &Outline<'_>, field: &Field) -> Vec<String> {
    let inline = |span: Span| -> Vec<String> {
        let whole = outline.slice(span).trim_matches(['`', ' ']);
        let codes = outline.code_spans(span).map(|code| outline.text(code));
        codes.filter(|code| code == whole || command::looks_like_command(code)).collect()
    };
    let mut found = inline(field.value);
    for &id in &field.blocks {
        match outline.code_block(id) {
            Some((language, script)) if command::is_shell_language(language) => {
                found.extend(command::script_lines(&script))
            }
            None if outline.blocks[id].kind == BlockKind::Paragraph
                && (found.is_empty() || outline.blocks[id].parent.is_some()) =>
            {
                found.extend(inline(outline.blocks[id].span));
            }
            _ => {}
        }
    }
    found
}
